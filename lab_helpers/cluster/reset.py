"""Undoing whatever a lab or a learner did to a cluster."""

from lab_helpers.cluster.config import NodeSpec
from lab_helpers.cluster.nodes import node_labels
from lab_helpers.kube import actions
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.policies import POLICY_KINDS, await_policies
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import (
    SYSTEM_NAMESPACES,
    Obj,
    is_system,
    labels_of,
    name_of,
    namespace_of,
    taints_of,
)
from lab_helpers.model.resources import RESOURCES

# What could refuse a deletion goes first, and owners go before what they own.
LEARNER_KINDS = (
    "ValidatingAdmissionPolicyBinding",
    "ValidatingAdmissionPolicy",
    "MutatingAdmissionPolicyBinding",
    "MutatingAdmissionPolicy",
    "ValidatingWebhookConfiguration",
    "MutatingWebhookConfiguration",
    "HorizontalPodAutoscaler",
    "CronJob",
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "ReplicaSet",
    "ReplicationController",
    "PodDisruptionBudget",
    "Pod",
    "PersistentVolumeClaim",
    "PersistentVolume",
    "StorageClass",
    "PriorityClass",
    "RuntimeClass",
    "LimitRange",
    "ResourceQuota",
    "Service",
    "ConfigMap",
    "Secret",
)
_BUILT_IN = {
    ("Service", "kubernetes"),
    ("ConfigMap", "kube-root-ca.crt"),
    ("PriorityClass", "system-node-critical"),
    ("PriorityClass", "system-cluster-critical"),
}
_MADE_BY_CONTROLLERS = ("Job", "ReplicaSet", "Pod", "PersistentVolumeClaim")  # even meanwhile
_OUTSIDE_THE_SYSTEM = ",".join(f"metadata.namespace!={name}" for name in SYSTEM_NAMESPACES)
# Thousands of pods keep the API server so busy that a request for many outlasts its minute.
_MOST_IN_ONE_REQUEST = 500
_AT_ONCE = {"gracePeriodSeconds": 0, "propagationPolicy": "Background"}
# The node controller adds and removes these, to match a node's conditions and its cordon.
_MANAGED_TAINTS = {
    f"node.kubernetes.io/{name}" for name in ("not-ready", "unreachable", "unschedulable")
}


def empty_cluster(kube: Kube) -> None:
    """Deleting a namespace takes five seconds or more, so this empties them by kind."""
    now = WatchCache.shared(kube).confirmed(LEARNER_KINDS)
    kinds = [
        kind
        for kind in LEARNER_KINDS
        if kind in _MADE_BY_CONTROLLERS or any(map(_is_learners, now.of_kind(kind)))
    ]
    if sum(_clear(kube, kind) for kind in kinds if kind in POLICY_KINDS):
        await_policies(kube)  # a deleted policy goes on refusing for a moment

    # Until a pass finds nothing, since a controller may create one last pod.
    def is_empty() -> bool:
        kinds[:] = [kind for kind in kinds if _clear(kube, kind)]
        return not kinds

    poll(is_empty, "the last lab's objects to go", timeout=600)
    kube.send("DELETE", RESOURCES["Event"].path("default"))
    for namespace in kube.list("Namespace"):
        name = name_of(namespace)
        if name == "default" and len(labels_of(namespace)) > 1:
            kube.patch("Namespace", name, {"metadata": {"labels": None}})
        elif name not in ("default", *SYSTEM_NAMESPACES):
            _remove_empty_namespace(kube, name)


def _is_learners(obj: Obj) -> bool:
    return not is_system(obj) and (obj["kind"], name_of(obj)) not in _BUILT_IN


def _clear(kube: Kube, kind: str) -> bool:
    """Returns whether there was anything to delete."""
    resource = RESOURCES[kind]
    query = {"fieldSelector": _OUTSIDE_THE_SYSTEM} if resource.namespaced else {}
    found = list(filter(_is_learners, kube.list(kind, None, **query)))
    together = kind == "Pod" and len(found) <= _MOST_IN_ONE_REQUEST
    try:
        if together:
            for namespace in set(map(namespace_of, found)):
                kube.send("DELETE", resource.path(namespace), body=_AT_ONCE)
        for obj in found:
            if not together:
                kube.delete(kind, name_of(obj), namespace_of(obj), grace=0)
            if obj["metadata"].get("finalizers"):
                unblock = {"metadata": {"finalizers": None}}
                kube.patch(kind, name_of(obj), unblock, namespace_of(obj))
    except ApiError as error:
        if error.status not in (404, 409):
            raise
    return bool(found)


def _remove_empty_namespace(kube: Kube, name: str) -> None:
    kube.delete("Namespace", name)
    finished = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
    try:
        kube.send("PUT", f"{RESOURCES['Namespace'].path(name=name)}/finalize", body=finished)
    except ApiError as error:
        if error.status != 404:
            raise


def restore_node(kube: Kube, node: Obj, spec: NodeSpec) -> None:
    labels = node_labels(spec, node["status"]["nodeInfo"]["architecture"])
    set_node(kube, node, labels, spec.taints, cordoned=False)
    if extended := dict.fromkeys(key for key in node["status"]["capacity"] if "/" in key):
        status = {"capacity": extended, "allocatable": extended}
        kube.patch("Node", spec.name, {"status": status}, subresource="status")


def own_taints(node: Obj) -> list[Obj]:
    """The taints that somebody put there."""
    return [taint for taint in taints_of(node) if taint["key"] not in _MANAGED_TAINTS]


def set_node(
    kube: Kube, node: Obj, labels: dict[str, str], taints: list[Obj], cordoned: bool
) -> None:
    name = name_of(node)
    if labels_of(node) != labels:
        actions.label(kube, name, {**dict.fromkeys(labels_of(node)), **labels})
    if bool(node["spec"].get("unschedulable")) != cordoned:
        actions.cordon(kube, name, cordoned)
    if own_taints(node) != taints:
        actions.edit_taints(
            kube, name, lambda old: [*taints, *(t for t in old if t["key"] in _MANAGED_TAINTS)]
        )
