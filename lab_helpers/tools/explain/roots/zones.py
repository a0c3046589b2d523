"""Disks that exist in one zone, and so decide where their pods may go."""

from collections.abc import Iterator
from itertools import combinations

from lab_helpers.model.claims import Claim, claims_of
from lab_helpers.model.objects import ZONE, Obj, labels_of, name_of, node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.node_affinity import MISMATCH
from lab_helpers.scheduler.plugins.node_unschedulable import CORDONED
from lab_helpers.scheduler.plugins.node_volume_limits import AT_LIMIT
from lab_helpers.scheduler.plugins.pod_topology_spread import SKEWED
from lab_helpers.scheduler.plugins.taint_toleration import UNTOLERATED
from lab_helpers.scheduler.plugins.volume_binding import NO_VOLUME, OUT_OF_REACH
from lab_helpers.scheduler.plugins.volume_zone import OTHER_ZONE
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict
from lab_helpers.text.wording import listed
from lab_helpers.tools.explain.message import gist
from lab_helpers.tools.explain.roots.root import RootCause

_MOVE = (
    "A disk can't move. To use another zone, restore a snapshot of it there. "
    "Deleting the claim gives up its data."
)
_OWN_RULES = {"NodeAffinity", "TaintToleration"}


def zones_of(volume: Obj | None) -> list[str]:
    """Empty unless it is a zonal disk. A driver may have a zone key of its own."""
    if not volume:
        return []
    required = (volume["spec"].get("nodeAffinity") or {}).get("required") or {}
    terms = required.get("nodeSelectorTerms") or ()
    rules = [rule for term in terms for rule in term.get("matchExpressions") or ()]
    if not all(rule["key"].endswith(("/zone", "/region")) for rule in rules):
        return []
    zonal = (r for r in rules if r["key"].endswith("/zone") and r["operator"] == "In")
    zones = {zone for rule in zonal for zone in rule.get("values") or ()}
    return sorted(zones or filter(None, labels_of(volume).get(ZONE, "").split("__")))


def zone_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    if verdict.feasible or verdict.undecided or verdict.blockers or node_of(pod):
        return
    claims = claims_of(snapshot, pod)
    disks = [claim for claim in claims if claim.is_bound and zones_of(claim.volume)]
    near = {disk.name: [n for n in verdict.nodes if not _is_barred(n, disk)] for disk in disks}
    apart = [
        (one, other)
        for one, other in combinations(disks, 2)
        if set(zones_of(one.volume)).isdisjoint(zones_of(other.volume))
    ]
    if apart:
        yield _two_zones(*apart[0])
    elif stranded := [disk for disk in disks if not near[disk.name]]:
        yield RootCause(
            f"{_where(stranded[0])}, and no node is there. The pod can run only where its disk is.",
            f"Add a node in {_zones(stranded[0])}. {_MOVE}",
        )
    elif disks and any(len(nodes) < len(verdict.nodes) for nodes in near.values()):
        inside = [n for n in verdict.nodes if not any(_is_barred(n, disk) for disk in disks)]
        # If only a second claim fails there, its class is the cause.
        is_pinned = inside and not any(_reasons(node) == {NO_VOLUME} for node in inside)
        yield from [_pinned(disks[0], inside)] if is_pinned else []
    for claim in (claim for claim in claims if claim.waits_for_pod and not claim.selected_node):
        yield from _not_allowed(claim, disks, verdict)
    if full := [n.name for n in verdict.nodes if _reasons(n) == {AT_LIMIT}]:
        yield RootCause(
            f"The pod would fit on {listed(full)}, but a node can attach only so many disks. Its "
            "CSINode states the limit. Free CPU and memory do not help.",
            "Add a node that the pod may use, or move another pod that has a disk. Do not edit "
            "the limit: it is the machine's.",
        )


def _reasons(node: NodeVerdict) -> set[str]:
    return {failure.reason for failure in node.failures}


def _faults(nodes: list[NodeVerdict]) -> str:
    parts = []
    for node in nodes:
        reasons = [failure.reason for failure in node.failures]
        # A cordon brings a taint with it.
        shown = [r for r in reasons if r != UNTOLERATED or CORDONED not in reasons]
        parts.append(f"{node.name} ({', '.join(dict.fromkeys(map(gist, shown)))})")
    return listed(parts)


def _is_barred(node: NodeVerdict, claim: Claim) -> bool:
    reasons = (OUT_OF_REACH, OTHER_ZONE, NO_VOLUME)
    return any(f.reason in reasons and f.about.name == claim.name for f in node.failures)


def _zones(disk: Claim) -> str:
    return " or ".join(f"`{zone}`" for zone in zones_of(disk.volume))


def _where(disk: Claim) -> str:
    return f"The disk of the claim `{disk.name}` is in {_zones(disk)}"


def _is_immediate(claim: Claim) -> bool:
    storage_class = claim.storage_class
    return bool(storage_class and storage_class.get("volumeBindingMode") != "WaitForFirstConsumer")


def _made_blind(disk: Claim) -> str:
    return f"The class `{disk.class_name}` is `Immediate`, so it chose the zone without the pod."


def _two_zones(one: Claim, other: Claim) -> RootCause:
    blind = [disk for disk in (one, other) if _is_immediate(disk)]
    return RootCause(
        f"{_where(one)}, and that of `{other.name}` is in {_zones(other)}. No node is in both."
        + (f" {_made_blind(blind[0])}" if blind else ""),
        "Make one disk again in the other's zone, with a WaitForFirstConsumer class. If it holds "
        "data, restore it from a snapshot. Deleting the claim gives up its data.",
    )


def _pinned(disk: Claim, inside: list[NodeVerdict]) -> RootCause:
    """`inside` are the nodes that reach the disk, and each of them fails something else."""
    # A node that the pod selects is where it is meant to be.
    nearest = min(inside, key=lambda node: (MISMATCH in _reasons(node), len(node.failures)))
    rules, why = {failure.rule for failure in nearest.failures}, _faults(inside)
    problem = (
        f"{_where(disk)}, so free room in other zones is of no use. Each node there fails: {why}."
    )
    remedy = f"Make room in {_zones(disk)}, or add a node there."
    if "NodeUnschedulable" in rules:
        remedy = f"Uncordon {nearest.name} when it is ready, or add a node in {_zones(disk)}."
    elif rules & _OWN_RULES:
        remedy = f"Let the pod use a node in {_zones(disk)}, or add one there that suits it."
        if _is_immediate(disk):
            problem += f" {_made_blind(disk)}"
            remedy += " For new claims, use a WaitForFirstConsumer class."
    elif SKEWED in _reasons(nearest):
        problem += " The spread constraint wants another zone, but the disk's zone is decided."
        remedy = "Loosen the spread constraint, or let the emptier zones get their pods first."
    return RootCause(problem, f"{remedy} {_MOVE}")


def _not_allowed(claim: Claim, disks: list[Claim], verdict: Verdict) -> Iterator[RootCause]:
    """The class may make its disk only where the pod can't go."""
    storage_class = claim.storage_class or {}
    terms = storage_class.get("allowedTopologies") or ()
    rules = (rule for term in terms for rule in term.get("matchLabelExpressions") or ())
    places = listed(sorted({f"`{value}`" for rule in rules for value in rule.get("values") or ()}))
    is_alone = any(
        _is_barred(node, claim) and all(failure.reason == NO_VOLUME for failure in node.failures)
        for node in verdict.nodes
    )
    if not (places and is_alone and claim.provisioner):
        return
    inside = [node for node in verdict.nodes if not _is_barred(node, claim)]
    why = _faults(inside)
    other = "".join(f"{_where(disk)}. " for disk in disks[:1])
    is_skewed = any(_reasons(node) == {SKEWED} for node in inside)
    spread = " The spread constraint still counts the zones that the class leaves out." * is_skewed
    keep_out = (
        " Or keep the pod to the class's zones with node affinity: spread then counts only those."
    )
    yield RootCause(
        f"{other}The claim `{claim.name}` has no disk yet, and the `allowedTopologies` of its "
        f"class `{name_of(storage_class)}` allow one only in {places}. "
        + (f"Each node there fails: {why}.{spread}" if inside else "No node is there."),
        "Create the claim again, with a class that allows the pod's zone. It holds no data yet."
        + (keep_out if is_skewed else " Or give the pod a node where the class allows."),
    )
