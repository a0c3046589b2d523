"""Finding out that the API server refuses a workload's pods.

A ReplicaSet says so in its status. A DaemonSet, a StatefulSet and a Job only write an event, and
try again later and later, so they look like controllers with work still to do.
"""

from lab_helpers.kube.client import Kube
from lab_helpers.kube.policies import refusal_of
from lab_helpers.model.objects import Obj, name_of, namespace_of, uid_of
from lab_helpers.model.snapshot import Snapshot

SILENT_KINDS = ("DaemonSet", "StatefulSet", "Job")


def was_refused(kube: Kube, workload: Obj) -> bool:
    about_it = f"involvedObject.uid={uid_of(workload)},reason=FailedCreate"
    return bool(kube.list("Event", namespace_of(workload), fieldSelector=about_it))


def refusal_of_next_pod(kube: Kube, workload: Obj) -> str | None:
    template, claims = workload["spec"]["template"], workload["spec"].get("volumeClaimTemplates")
    metadata = {"generateName": f"{name_of(workload)}-", "namespace": namespace_of(workload)}
    stand_ins = [{"name": name_of(claim), "emptyDir": {}} for claim in claims or ()]
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": template["metadata"] | metadata,
        "spec": template["spec"] | {"volumes": template["spec"].get("volumes", []) + stand_ins},
    }
    return refusal_of(kube, pod)


def with_refusals(snapshot: Snapshot, refusals: dict[str, str]) -> Snapshot:
    """Gives each workload whose uid is in `refusals` the condition that a ReplicaSet would have."""

    def marked(obj: Obj) -> Obj:
        if uid_of(obj) not in refusals:
            return obj
        condition = {"type": "ReplicaFailure", "status": "True", "message": refusals[uid_of(obj)]}
        return obj | {"status": obj["status"] | {"conditions": [condition]}}

    return Snapshot(map(marked, snapshot.objects())) if refusals else snapshot
