"""The pod that a workload would create next."""

import copy
from collections.abc import Iterable
from itertools import count

from lab_helpers.errors import SchedlabError
from lab_helpers.model.admission import as_stored, default_class_name
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import REVISION_HASH, TEMPLATE_HASH

_NEW_REVISION = "new-revision"
_DAEMON_TOLERATIONS = {
    "not-ready": "NoExecute",
    "unreachable": "NoExecute",
    "disk-pressure": "NoSchedule",
    "memory-pressure": "NoSchedule",
    "pid-pressure": "NoSchedule",
    "unschedulable": "NoSchedule",
}


def template_of(workload: Obj) -> Obj:
    spec = workload.get("spec") or {}
    if workload["kind"] == "CronJob":
        spec = (spec.get("jobTemplate") or {}).get("spec") or {}
    template: Obj = spec.get("template") or {}
    if not template.get("spec"):
        raise SchedlabError(
            f"{workload['kind']} {name_of(workload)} has no pod template. "
            "Check the indentation of `template` and of the `spec` inside it."
        )
    return template


def pod_from_template(snapshot: Snapshot, workload: Obj) -> Obj:
    """With the API server's defaults. A DaemonSet's pod is not yet pinned to a node."""
    template, kind, name = template_of(workload), workload["kind"], name_of(workload)
    metadata = template.get("metadata") or {}
    labels = dict(metadata.get("labels") or {})
    # No real pod has brackets in its name, so this one is never taken for one that exists.
    pod: Obj = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"{name}-(new)", "namespace": namespace_of(workload)},
        "spec": copy.deepcopy(template["spec"]),
    }
    pod["metadata"] |= {"labels": labels, "annotations": metadata.get("annotations") or {}}
    if kind == "Deployment":
        labels[TEMPLATE_HASH] = _current_hash(snapshot, workload)
    elif kind == "StatefulSet":
        _add_identity(snapshot, workload, pod)
    elif kind == "DaemonSet":
        add_daemon_tolerations(pod["spec"])
    elif kind in ("Job", "CronJob"):
        labels |= {"job-name": name, "batch.kubernetes.io/job-name": name}
    for volume in pod["spec"].get("volumes") or ():
        if claim := (volume.get("ephemeral") or {}).get("volumeClaimTemplate"):
            _plan_claim(snapshot, pod, f"{name_of(pod)}-{volume['name']}", claim)
    return as_stored(snapshot, pod)


def pod_of_next_revision(snapshot: Snapshot, workload: Obj) -> Obj:
    """As after `kubectl rollout restart`."""
    revised = copy.deepcopy(workload)
    revised["spec"]["template"]["metadata"]["annotations"] = {"revision": "next"}
    revised.get("status", {}).pop("updateRevision", None)
    return pod_from_template(snapshot, revised)


def copies_on(nodes: Iterable[str], pod: Obj, tag: str) -> list[Obj]:
    """The pod, as if one had landed on each of the nodes. `tag` goes into their names."""
    return [
        pod
        | {"metadata": pod["metadata"] | {"name": f"{name_of(pod)}-{tag}-{number}"}}
        | {"spec": pod["spec"] | {"nodeName": node}}
        for number, node in enumerate(nodes)
    ]


def _current_hash(snapshot: Snapshot, deployment: Obj) -> str:
    """The hash is the controller's own, so take it from the ReplicaSet with the same template."""
    wanted, namespace = template_of(deployment), namespace_of(deployment)
    replica_sets = [
        replica_set
        for replica_set in snapshot.of_kind("ReplicaSet", namespace)
        if (controller_of(replica_set) or {}).get("name") == name_of(deployment)
    ]
    for replica_set in replica_sets:
        if without_hash(template_of(replica_set)) == without_hash(wanted):
            return labels_of(replica_set).get(TEMPLATE_HASH, _NEW_REVISION)
    if replica_sets or "status" not in deployment:
        return _NEW_REVISION
    # Without its ReplicaSets, the best witness is the youngest pod that follows the template.
    siblings = [
        pod
        for pod in snapshot.of_kind("Pod", namespace)
        if (controller_of(pod) or {}).get("name")
        == f"{name_of(deployment)}-{labels_of(pod).get(TEMPLATE_HASH)}"
    ]
    witness = max(
        siblings,
        key=lambda p: (follows_template(p, deployment), p["metadata"].get("creationTimestamp", "")),
        default=None,
    )
    return labels_of(witness)[TEMPLATE_HASH] if witness else _NEW_REVISION


def follows_template(pod: Obj, workload: Obj) -> bool:
    """Whether the pod has all that the template says. Admission may have added more."""

    def has(found: object, wanted: object) -> bool:
        if isinstance(wanted, dict) and isinstance(found, dict):
            return all(has(found.get(key), value) for key, value in wanted.items())
        if isinstance(wanted, list) and isinstance(found, list):
            return all(any(has(each, item) for each in found) for item in wanted)
        return found == wanted or wanted in (None, {}, [])

    return has(pod, template_of(workload))


def without_hash(template: Obj) -> tuple[Obj, Obj, Obj]:
    """For comparing a Deployment's template with a ReplicaSet's."""
    metadata = template.get("metadata") or {}
    labels = (metadata.get("labels") or {}) | {TEMPLATE_HASH: ""}
    return labels, metadata.get("annotations") or {}, template["spec"]


def _add_identity(snapshot: Snapshot, stateful_set: Obj, pod: Obj) -> None:
    """The first ordinal that is not placed, with the claims that belong to it."""
    spec, name = stateful_set["spec"], name_of(stateful_set)
    for ordinal in count((spec.get("ordinals") or {}).get("start", 0)):
        existing = snapshot.get("Pod", f"{name}-{ordinal}", namespace_of(pod))
        if existing is None or not node_of(existing) or is_terminating(existing):
            break
    revision = (stateful_set.get("status") or {}).get("updateRevision") or _NEW_REVISION
    pod["metadata"]["labels"] |= {
        "statefulset.kubernetes.io/pod-name": f"{name}-{ordinal}",
        "apps.kubernetes.io/pod-index": str(ordinal),
        REVISION_HASH: revision,
    }
    for template in spec.get("volumeClaimTemplates") or ():
        claim = f"{name_of(template)}-{name}-{ordinal}"
        others = [v for v in pod["spec"].get("volumes") or () if v["name"] != name_of(template)]
        mounted = {"name": name_of(template), "persistentVolumeClaim": {"claimName": claim}}
        pod["spec"]["volumes"] = [*others, mounted]
        _plan_claim(snapshot, pod, claim, template)


def _plan_claim(snapshot: Snapshot, pod: Obj, name: str, template: Obj) -> None:
    spec = {"storageClassName": default_class_name(snapshot)} | (template.get("spec") or {})
    metadata = {"name": name, "namespace": namespace_of(pod)}
    pod.setdefault("plannedClaims", []).append(
        {"metadata": metadata, "spec": spec, "planned": True}
    )


def add_daemon_tolerations(spec: Obj) -> None:
    effects = dict(_DAEMON_TOLERATIONS)
    if spec.get("hostNetwork"):
        effects["network-unavailable"] = "NoSchedule"
    added = [
        {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": effect}
        for key, effect in effects.items()
    ]
    # The controller's own replace any that differ from them only in tolerationSeconds.
    own = [
        toleration
        for toleration in spec.get("tolerations") or ()
        if {key: toleration.get(key) for key in ("key", "operator", "effect")} not in added
    ]
    spec["tolerations"] = own + added
