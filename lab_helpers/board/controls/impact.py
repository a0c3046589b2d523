"""Which pods a taint, a drain or a stopped node would hit, before anything is done."""

from collections import defaultdict

from lab_helpers.board.controls.control import Action, Proposal
from lab_helpers.board.workloads import short_name
from lab_helpers.kube.drain import pods_to_drain
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_system,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    taints_of,
)
from lab_helpers.model.selectors import matches_labels
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay
from lab_helpers.text.wording import listed

_UNREACHABLE = {"key": "node.kubernetes.io/unreachable", "effect": "NoExecute"}
_NAMES_LISTED = 6

Fates = dict[str, list[Obj]]  # pods, by what would become of them


def warning(actions: list[Action], fates: Fates) -> Proposal:
    note = "\n".join(f"{fate}: {names(pods)}" for fate, pods in fates.items())
    hit = [pod for pods in fates.values() for pod in pods]
    return Proposal(actions, note or "No pod would be hit.", hit)


def names(pods: list[Obj]) -> str:
    return listed(sorted(short_name(pod) for pod in pods), _NAMES_LISTED)


def of_taint(snapshot: Snapshot, nodes: list[Obj], taint: Obj) -> Fates:
    fates = defaultdict(list)
    for pod, delay in _delays(snapshot, nodes, taint):
        if delay is not None:
            fates[f"Would evict {_when(delay)}"].append(pod)
    return fates


def of_stop(snapshot: Snapshot, nodes: list[Obj]) -> Fates:
    fates = defaultdict(list)
    for pod, delay in _delays(snapshot, nodes, _UNREACHABLE):
        if delay is not None:
            fates[f"Would be cut off, and evicted {_when(delay)} once that is noticed"].append(pod)
        elif not is_system(pod):
            fates["Would be cut off, and never evicted"].append(pod)
    return fates


def of_drain(snapshot: Snapshot, nodes: list[Obj], force: bool) -> Fates:
    fates = defaultdict(list)
    for pod in (pod for node in nodes for pod in pods_to_drain(snapshot, name_of(node))):
        if not controller_of(pod):
            fate = "Would evict for good" if force else "Would stop the drain, having no controller"
        elif budget := _budget_of(snapshot, pod):
            allowed = (budget.get("status") or {}).get("disruptionsAllowed", 0)
            fate = f"Would evict as the budget {name_of(budget)} allows ({allowed} now)"
        else:
            fate = "Would evict"
        fates[fate].append(pod)
    return fates


def _delays(snapshot: Snapshot, nodes: list[Obj], taint: Obj) -> list[tuple[Obj, int | None]]:
    delays = []
    for node in nodes:
        others = [t for t in taints_of(node) if t["key"] != taint["key"]]
        tainted = node | {"spec": {"taints": [*others, taint]}}
        pods = [pod for pod in snapshot.pods_on(name_of(node)) if not is_terminating(pod)]
        delays += [(pod, eviction_delay(pod, tainted)) for pod in pods]
    return delays


def _when(delay: int) -> str:
    return f"after {delay} s" if delay else "at once"


def _budget_of(snapshot: Snapshot, pod: Obj) -> Obj | None:
    for budget in snapshot.of_kind("PodDisruptionBudget", namespace_of(pod)):
        if matches_labels(budget["spec"].get("selector"), labels_of(pod)):
            return budget
    return None
