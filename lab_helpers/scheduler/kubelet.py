"""The checks that a kubelet repeats before it starts a pod, however the pod got there."""

from collections.abc import Iterable
from typing import NamedTuple

from lab_helpers.model.objects import Obj, annotations_of, is_finished, key_of
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.requests import allocatable_of, requested_by, requests_of, shortages
from lab_helpers.model.selectors import matches_node
from lab_helpers.model.tolerations import untolerated


class Rejection(NamedTuple):
    """The `status.reason` and `status.message` of the Failed pod."""

    reason: str
    message: str


def admit(pod: Obj, node: Obj, neighbours: Iterable[Obj]) -> Rejection | None:
    """`neighbours` are the pods that the node has already admitted."""
    others = [p for p in neighbours if not is_finished(p) and key_of(p) != key_of(pod)]
    wanted, allocatable, used = requests_of(pod), allocatable_of(node), requested_by(others)
    for resource in shortages(wanted, allocatable, used):
        # An extended resource that the node has never heard of is left to cluster-level tools.
        if "/" in resource and resource not in allocatable:
            continue
        return Rejection(
            f"OutOf{resource}",
            f"Pod was rejected: Node didn't have enough resource: {resource}, "
            f"requested: {wanted.get(resource, 1)}, used: {used.get(resource, 0)}, "
            f"capacity: {allocatable.get(resource, 0)}",
        )
    if not matches_node(pod, node):
        return _failed("NodeAffinity", "node(s) didn't match Pod's node affinity/selector")
    ports = host_ports_of(pod)
    if any(p.clashes_with(taken) for p in ports for o in others for taken in host_ports_of(o)):
        return _failed("NodePorts", "node(s) didn't have free ports for the requested pod ports")
    is_static = "kubernetes.io/config.mirror" in annotations_of(pod)
    if not is_static and untolerated(pod, node, ("NoExecute",)):
        return _failed("TaintToleration", "node(s) had taints that the pod didn't tolerate")
    return None


def _failed(predicate: str, why: str) -> Rejection:
    return Rejection(predicate, f"Pod was rejected: Predicate {predicate} failed: {why}")
