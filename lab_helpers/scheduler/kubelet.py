"""The checks that a kubelet repeats before it starts a pod, however the pod got there."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from lab_helpers.model.claims import CLAIM, Claim, claim_names_of, claims_of
from lab_helpers.model.devices import DEVICE_CLAIM, device_claims_of, devices_in
from lab_helpers.model.objects import (
    Obj,
    is_finished,
    is_static,
    key_of,
    name_of,
    namespace_of,
    node_of,
    phase_of,
)
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.requests import allocatable_of, requested_by, requests_of, shortages
from lab_helpers.model.selectors import matches_node
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import untolerated
from lab_helpers.scheduler.plugins.node_affinity import MISMATCH
from lab_helpers.scheduler.plugins.node_ports import PORT_TAKEN
from lab_helpers.scheduler.plugins.volume_binding import out_of_reach

_ONE_ARCHITECTURE = re.compile(r"-(amd64|arm64)(?::[^/]*)?$")  # as in `pause-arm64:3.10`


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
        return _failed("NodeAffinity", MISMATCH)
    ports = host_ports_of(pod)
    if any(p.clashes_with(taken) for p in ports for o in others for taken in host_ports_of(o)):
        return _failed("NodePorts", PORT_TAKEN)
    if not is_static(pod) and untolerated(pod, node, ("NoExecute",)):
        return _failed("TaintToleration", "node(s) had taints that the pod didn't tolerate")
    return None


def _failed(predicate: str, why: str) -> Rejection:
    return Rejection(predicate, f"Pod was rejected: Predicate {predicate} failed: {why}")


class HoldUp(NamedTuple):
    """Why a bound pod stays in ContainerCreating."""

    cause: Literal["unbound", "out of reach", "attached elsewhere", "no device"]
    claim: str
    reason: str  # this and the message are those of the event
    message: str


def what_holds_up(snapshot: Snapshot, pod: Obj) -> HoldUp | None:
    """The first volume or device that the pod's node can't give it."""
    node = snapshot.get("Node", node_of(pod) or "")
    if node is None or phase_of(pod) != "Pending":
        return None
    return next(chain(_volume_hold_ups(snapshot, pod, node), _device_hold_ups(snapshot, pod)), None)


def _volume_hold_ups(snapshot: Snapshot, pod: Obj, node: Obj) -> Iterator[HoldUp]:
    for claim in () if CLAIM in snapshot.unread else claims_of(snapshot, pod):
        volume = f'volume "{claim.volume_name}"'
        if not claim.is_bound:
            why = "PVC is not bound" if claim.stored else "failed to fetch PVC from API server"
            which = f"error processing PVC {namespace_of(pod)}/{claim.name}"
            message = f"Unable to attach or mount volumes: {which}: {why}"
            yield HoldUp("unbound", claim.name, "FailedMount", message)
        elif claim.volume and out_of_reach(claim.volume, node):
            message = f"MountVolume.NodeAffinity check failed for {volume}"
            yield HoldUp("out of reach", claim.name, "FailedMount", message)
        elif users := users_on_other_nodes(snapshot, pod, claim):
            used = f"Volume is already used by pod(s) {', '.join(map(name_of, users))}"
            message = f"Multi-Attach error for {volume} {used}"
            yield HoldUp("attached elsewhere", claim.name, "FailedAttachVolume", message)


def users_on_other_nodes(snapshot: Snapshot, pod: Obj, claim: Claim) -> list[Obj]:
    """A CSI volume that is ReadWriteOnce is attached to one node at a time."""
    spec = (claim.volume or {}).get("spec") or {}
    if "csi" not in spec or {"ReadWriteMany", "ReadOnlyMany"} & set(spec.get("accessModes") or ()):
        return []
    return [
        other
        for other in snapshot.of_kind("Pod", namespace_of(pod))
        if phase_of(other) == "Running" and node_of(other) != node_of(pod)
        if claim.name in claim_names_of(other)
    ]


def _device_hold_ups(snapshot: Snapshot, pod: Obj) -> Iterator[HoldUp]:
    for claim in () if DEVICE_CLAIM in snapshot.unread else device_claims_of(snapshot, pod):
        homes = {d.node for d in devices_in(snapshot) if claim.stored and d.claim is claim.stored}
        if not claim.allocation or homes - {None, node_of(pod)}:
            name = claim.name or claim.entry
            why = f"ResourceClaim {name} is not allocated for this node"
            message = f"Failed to prepare dynamic resources: {why}"
            yield HoldUp("no device", name, "FailedPrepareDynamicResources", message)


def foreign_images(pod: Obj, node: Obj) -> list[str]:
    """Those whose names say that they are built for another architecture than the node's."""
    own = ((node.get("status") or {}).get("nodeInfo") or {}).get("architecture")
    images = (container.get("image") or "" for container in pod["spec"].get("containers") or ())
    named = ((image, _ONE_ARCHITECTURE.search(image)) for image in images)
    return [image for image, match in named if own and match and match[1] != own]
