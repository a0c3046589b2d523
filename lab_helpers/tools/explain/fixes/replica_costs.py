"""What a fix does to the workload's other replicas."""

from collections.abc import Iterator

from lab_helpers.model.claims import claim_names_of, claims_of
from lab_helpers.model.objects import Obj, controller_of, name_of, namespace_of, node_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.selectors import node_matcher
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import SCALED_KINDS
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.verdict import judge_cycle
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.explain.fixes.delivery import rolls
from lab_helpers.tools.explain.fixes.step import Harm
from lab_helpers.tools.explain.fixes.trial import FixTrial
from lab_helpers.tools.explain.machines import nodes_open_to
from lab_helpers.tools.explain.origin import Origin, revision_of
from lab_helpers.tools.places import Places

_NODES_AT_A_TIME = 50
_MOST_WITH_DISKS = 50  # each takes a pass over the nodes


def replaced_by(origin: Origin, trial: FixTrial) -> list[Obj]:
    """The running pods that go, in a new rollout or in one that the waiting pod holds up."""
    if not rolls(origin):
        return []
    rolled = [pod for pod in origin.running if not origin.is_below_partition(pod)]
    if trial.is_patch:
        return rolled
    ours = revision_of(origin.pod)
    is_newest = ours and not origin.is_outdated
    return [pod for pod in rolled if is_newest and revision_of(pod) not in (None, ours)]


def left_waiting(origin: Origin, trial: FixTrial) -> Iterator[str]:
    """By an upper bound, so a fix that gets no such warning may still leave some waiting."""
    waiting = [pod for pod in origin.replicas if not node_of(pod)]
    if not trial.is_patch and (origin.kind == "DaemonSet" or "ungate" in trial.kinds):
        if others := len(waiting[1:]):
            yield f"Not a complete fix: it does nothing for {counted(others, 'other waiting pod')}."
        return
    if origin.kind not in SCALED_KINDS:
        return
    is_rollout = (trial.is_patch and rolls(origin)) or bool(replaced_by(origin, trial))
    spec = (origin.stored_workload or {}).get("spec") or {}
    alike = sum(controller_of(pod) == controller_of(origin.pod) for pod in waiting)
    wanted = spec.get("replicas", len(origin.replicas)) if is_rollout else alike
    if wanted < 2:
        return
    most = min(wanted, _most_places(origin, trial, origin.replicas if is_rollout else []))
    if (
        is_rollout
        and most < min(len(origin.running), wanted)
        and _stops_before_starting(origin, trial)
    ):
        raise Harm
    if most < wanted:
        pods = counted(wanted, "replica" if is_rollout else "waiting pod")
        yield f"Not a complete fix: it leaves a place for at most {int(most):,} of the {pods}."


def costs_to_replicas(origin: Origin, trial: FixTrial) -> Iterator[str]:
    replaced = replaced_by(origin, trial)
    if origin.kind == "StatefulSet":
        _require_places_near_disks(origin, trial, replaced)
    if origin.kind == "DaemonSet":
        yield from _daemons_moved(origin, trial, replaced)
    if replaced and not trial.is_patch:
        yield f"Its rollout then continues, and replaces {counted(len(replaced), 'running pod')}."
    if "max-unavailable" in trial.kinds and len(origin.running) == 1:
        yield "Only one pod runs, so each rollout is then a short outage."
    yield from _shared_disks(origin, trial)


def fits_somewhere(cycle: Cycle, nodes: list[str]) -> bool:
    parts = (nodes[at : at + _NODES_AT_A_TIME] for at in range(0, len(nodes), _NODES_AT_A_TIME))
    return any(not node.failures for part in parts for node in judge_cycle(cycle, part).nodes)


def _most_places(origin: Origin, trial: FixTrial, lifted: list[Obj]) -> float:
    snapshot = origin.snapshot
    if any(change.edit_node for change in trial.changes):
        old = snapshot.get("Node", name_of(trial.node))
        objects = (trial.node if obj is old else obj for obj in snapshot.objects())
        snapshot = Snapshot(objects, snapshot.unread, version=snapshot.version)
    allowed = list(filter(node_matcher(trial.pod), snapshot.nodes))
    places = Places(snapshot, trial.pod, [*trial.deleted, *lifted], allowed)
    return min([places.room, *(bound.most for bound in places.bounds(places.roomy))])


def _stops_before_starting(origin: Origin, trial: FixTrial) -> bool:
    """A Deployment that may go without no pod only stalls, where it runs out of places."""
    deployment = origin.stored_workload if origin.kind == "Deployment" else None
    if not deployment or not deployment.get("spec") or "max-unavailable" in trial.kinds:
        return True
    return rollout_limits(deployment)[1] > 0


def _require_places_near_disks(origin: Origin, trial: FixTrial, replaced: list[Obj]) -> None:
    """Each replica comes back to its own claims, which may tie it to a node or a zone."""
    for old in list(filter(claim_names_of, replaced))[-_MOST_WITH_DISKS:]:
        spec = trial.pod["spec"] | {"volumes": old["spec"]["volumes"]}
        new = {"metadata": trial.pod["metadata"] | {"name": name_of(old)}, "spec": spec}
        cycle = Cycle(origin.snapshot, new, trial.node, [*trial.deleted, *replaced])
        if not fits_somewhere(cycle, [old["spec"]["nodeName"], *cycle.nodes]):
            raise Harm


def _daemons_moved(origin: Origin, trial: FixTrial, replaced: list[Obj]) -> Iterator[str]:
    """A DaemonSet follows its template at once, onto new nodes and off old ones."""
    nodes = [trial.node if name_of(n) == name_of(trial.node) else n for n in origin.snapshot.nodes]

    def homes(pod: Obj) -> set[str]:
        # Its controller replaces a pod's node affinity with the name of one node.
        written = {"affinity": (origin.template or {}).get("affinity")}
        spec = pod["spec"] | (written if controller_of(pod) else {})
        return set(map(name_of, nodes_open_to({"spec": spec}, nodes)))

    before, after = homes(origin.pod), homes(trial.pod)
    if set(map(node_of, replaced)) - after:
        raise Harm
    if more := sorted(after - before - {name_of(trial.node)}):
        yield f"The DaemonSet then starts pods on {listed(more)} too."


def _shared_disks(origin: Origin, trial: FixTrial) -> Iterator[str]:
    """The scheduler does not know that such a disk is attached elsewhere."""
    snapshot = origin.snapshot
    for claim in claims_of(snapshot, trial.pod):
        if claim.spec.get("accessModes") != ["ReadWriteOnce"]:
            continue
        others = snapshot.of_kind("Pod", namespace_of(trial.pod))
        users = (pod for pod in others if claim.name in claim_names_of(pod))
        homes = {node_of(pod) or "" for pod in users if pod not in trial.deleted} - {""}
        if homes and name_of(trial.node) not in homes:
            yield (
                f"The claim `{claim.name}` is ReadWriteOnce, and in use on {listed(sorted(homes))}."
                " On another node, the pod can't start until the pod that uses it has stopped."
            )
