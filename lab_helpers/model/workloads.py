"""The kinds of workload: objects that make pods from a template."""

from lab_helpers.model.resources import SCHEDULING_KINDS

WORKLOAD_KINDS = (
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "CronJob",
    "Job",
    "ReplicaSet",
    "ReplicationController",
)
# Those that a lab's cluster is watched for, and whose controllers are waited for.
WATCHED_WORKLOAD_KINDS = tuple(kind for kind in WORKLOAD_KINDS if kind in SCHEDULING_KINDS)
# Those that `kubectl rollout` takes.
ROLLOUT_KINDS = ("Deployment", "StatefulSet", "DaemonSet")
# Those that have `replicas`.
SCALED_KINDS = ("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController")

# The label by which a Deployment tells its revisions' pods apart.
TEMPLATE_HASH = "pod-template-hash"
# The same for a StatefulSet and a DaemonSet.
REVISION_HASH = "controller-revision-hash"


def pod_spec_path(kind: str) -> tuple[str, ...]:
    above = {"Pod": (), "CronJob": ("spec", "jobTemplate", "spec", "template")}
    return (*above.get(kind, ("spec", "template")), "spec")
