"""Making a node what the config says."""

from lab_helpers.cluster.agent.statuses import healthy_node
from lab_helpers.cluster.config import NodeSpec
from lab_helpers.cluster.nodes import node_labels, simulated_node
from lab_helpers.kube import actions
from lab_helpers.kube.client import Kube
from lab_helpers.model.fields import merge_patch
from lab_helpers.model.marks import SIMULATED
from lab_helpers.model.objects import Obj, annotations_of, is_terminating, labels_of, name_of
from lab_helpers.model.taints import MANAGED_TAINTS, own_taints

_SYSTEM_NOTES = ("node.alpha.kubernetes.io/", "volumes.kubernetes.io/", "kubeadm.alpha.")
_SIZES = ("capacity", "allocatable")


def is_beyond_repair(node: Obj) -> bool:
    """Neither a deletion nor a provider's id can be taken back."""
    provider = node["spec"].get("providerID", "kind:")
    return is_terminating(node) or not provider.startswith("kind:")


def system_notes(node: Obj) -> dict[str, str]:
    return {
        key: text for key, text in annotations_of(node).items() if key.startswith(_SYSTEM_NOTES)
    }


def restore_node(kube: Kube, node: Obj, spec: NodeSpec, is_simulated: bool) -> None:
    status = node["status"]
    architecture = "amd64" if is_simulated else status["nodeInfo"]["architecture"] or "amd64"
    set_node(kube, node, node_labels(spec, architecture), spec.taints, cordoned=False)
    notes = system_notes(node) | ({SIMULATED: "true"} if is_simulated else {})
    if annotations_of(node) != notes or node["metadata"].get("finalizers"):
        metadata = {"annotations": merge_patch(annotations_of(node), notes), "finalizers": None}
        kube.patch("Node", spec.name, {"metadata": metadata})
    status_patch = _simulated_status if is_simulated else _real_status
    if patch := status_patch(status, spec):
        kube.patch("Node", spec.name, {"status": patch}, subresource="status")


def _simulated_status(status: Obj, spec: NodeSpec) -> Obj:
    wanted = simulated_node(spec, added=False)["status"]
    now = {key: status.get(key) for key in (*_SIZES, "images", "addresses") if key in status}
    now["nodeInfo"] = {key: status["nodeInfo"][key] for key in wanted["nodeInfo"]}
    patch: Obj = merge_patch(now, wanted)
    healthy = healthy_node()
    known = [condition["type"] for condition in healthy["conditions"]]
    # The agent sees to a node that is not ready, and to no other condition.
    others = (c for c in status.get("conditions", ()) if c["type"] != "Ready")
    is_ailing = any(c["status"] == "True" or c["type"] not in known for c in others)
    return patch | healthy if is_ailing else patch


def _real_status(status: Obj, spec: NodeSpec) -> Obj:
    """The kubelet would put its sizes back too, but seconds later. It keeps extended resources."""
    sizes = {key: status.get(key) or {} for key in _SIZES}
    wanted = {key: {k: v for k, v in sizes[key].items() if "/" not in k} for key in _SIZES}
    wanted["allocatable"] |= {key: spec.allocatable[key] for key in ("cpu", "memory")}
    patch: Obj = merge_patch(sizes, wanted)
    known = [condition["type"] for condition in healthy_node()["conditions"]]
    conditions = [c for c in status.get("conditions", ()) if c["type"] in known]
    return patch | (
        {"conditions": conditions} if conditions != status.get("conditions", []) else {}
    )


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
            kube, name, lambda old: [*taints, *(t for t in old if t["key"] in MANAGED_TAINTS)]
        )
