"""Which pods a taint, a drain or a stopped node would hit, before anything is done."""

import time
from collections import defaultdict
from collections.abc import Sequence

from lab_helpers.board.controls.contract import PreviewLine, PreviewTone
from lab_helpers.board.controls.control import Action, Deadlines, Proposal, note
from lab_helpers.board.workloads import short_name
from lab_helpers.kube.drain import NEEDS, budgets_of, sort_for_drain
from lab_helpers.kube.removal import why_stuck
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_finished,
    is_ready,
    is_system,
    is_terminating,
    name_of,
    phase_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import UNREACHABLE, eviction_delay, keeps_timer
from lab_helpers.text.wording import listed

_UNREACHABLE = {"key": UNREACHABLE, "effect": "NoExecute"}
_NAMES_LISTED = 4


class Impact:
    """Pods, by what would become of them."""

    def __init__(self) -> None:
        self._fates: dict[tuple[PreviewTone, str], list[Obj]] = defaultdict(list)
        self._timed: list[tuple[Obj, float, bool]] = []

    def hits(self, fate: str, *pods: Obj) -> None:
        self._fates["impact", fate] += pods

    def warns(self, fate: str, *pods: Obj) -> None:
        """Of pods that would stay."""
        self._fates["warning", fate] += pods

    def leaves_timer(self, pod: Obj, node: Obj, deadlines: Deadlines) -> None:
        if deadline := deadlines.get(uid_of(pod)):
            self._timed.append((pod, max(0, deadline["at"] - time.time()), deadline["exact"]))
        else:
            self._timed.append((pod, eviction_delay(pod, node) or 0, False))

    def proposal(self, actions: Sequence[Action]) -> Proposal:
        fates = sorted(self._fates.items(), key=lambda fate: fate[0][0] != "warning")
        lines = [PreviewLine(tone=t, text=f"{fate}: {_names(pods)}") for (t, fate), pods in fates]
        timers = defaultdict(list)
        for pod, seconds, exact in self._timed:
            timers[round(seconds), exact].append(pod)
        for (seconds, exact), pods in sorted(timers.items()):
            text = f"A timer already runs for {_names(pods)}, and would not change. Eviction in"
            text += "" if exact else " at most"
            lines.append(PreviewLine(tone="impact", text=text, seconds=seconds))
        hit = [pod for (tone, _), pods in fates if tone == "impact" for pod in pods]
        hit += [pod for pod, _, _ in self._timed]
        return Proposal(actions, lines or note("No pod would be affected."), hit)


def of_taint(snapshot: Snapshot, nodes: list[Obj], taint: Obj, deadlines: Deadlines) -> Impact:
    impact = Impact()
    for node, pods in _with_pods(snapshot, nodes):
        tainted = _tainted(node, taint)
        for pod in (pod for pod in pods if not is_terminating(pod)):
            if keeps_timer(pod, node, tainted):
                impact.leaves_timer(pod, node, deadlines)
            elif (delay := eviction_delay(pod, tainted)) is not None:
                impact.hits(f"Would evict {_when(delay)}", pod)
    return impact


def of_stop(snapshot: Snapshot, nodes: list[Obj], deadlines: Deadlines) -> Impact:
    impact = Impact()
    for node in nodes:
        lost = _tainted(node, _UNREACHABLE)
        for pod in (pod for pod in snapshot.pods_on(name_of(node)) if not is_terminating(pod)):
            if keeps_timer(pod, node, lost):
                impact.leaves_timer(pod, node, deadlines)
            elif (delay := eviction_delay(pod, lost)) is not None:
                impact.hits(
                    f"Would be unreachable. Once that is noticed, would be evicted {_when(delay)}",
                    pod,
                )
            elif not is_system(pod):
                impact.hits("Would be unreachable, and never evicted", pod)
    return impact


def of_drain(snapshot: Snapshot, nodes: list[Obj], flags: Sequence[str]) -> Impact:
    impact = Impact()
    waits_at = ""  # the first node that the drain may never get past
    for node, pods in _with_pods(snapshot, nodes):
        leaving, lacking = sort_for_drain(snapshot, pods, flags)
        for flag, some in lacking.items():
            fate = f"Would evict nothing from {name_of(node)}. A pod with {NEEDS[flag]}"
            impact.warns(f"{fate} needs `{flag}`", *some)
        if lacking or not leaving:
            continue
        if waits_at:
            impact.warns(f"Would evict only after {waits_at} is drained", *leaving)
        elif sum(_add_eviction(impact, snapshot, pod) for pod in leaving):
            waits_at = name_of(node)
    return impact


def _add_eviction(impact: Impact, snapshot: Snapshot, pod: Obj) -> bool:
    """Whether the drain would wait for this pod, with no end in sight."""
    budgets, stuck = _budgets_asked(snapshot, pod), why_stuck(snapshot, pod)
    allowed = (budgets[0].get("status") or {}).get("disruptionsAllowed", 0) if budgets else 0
    if len(budgets) > 1:
        impact.warns("Can't evict a pod that two budgets select", pod)
        return False
    if budgets and not allowed:
        impact.warns(
            f"Would wait until the budget {name_of(budgets[0])} allows an eviction (0 now)", pod
        )
        return True
    if stuck:
        impact.hits(f"Would stay Terminating and block the drain, because {stuck}", pod)
    elif is_terminating(pod):
        impact.warns("Would wait for pods that are already Terminating", pod)
    elif budgets:
        impact.hits(f"Would evict as the budget {name_of(budgets[0])} allows ({allowed} now)", pod)
    else:
        impact.hits(
            "Would evict" if controller_of(pod) else "Would evict, with no replacement", pod
        )
    return bool(stuck)


def _budgets_asked(snapshot: Snapshot, pod: Obj) -> list[Obj]:
    """Those that the API would ask before it evicts the pod."""
    if is_finished(pod) or is_terminating(pod) or phase_of(pod) == "Pending":
        return []
    budgets = budgets_of(snapshot, pod)
    if len(budgets) == 1 and not is_ready(pod):
        status = budgets[0].get("status") or {}
        is_met = status.get("currentHealthy", 0) >= status.get("desiredHealthy", 0) > 0
        if is_met or budgets[0]["spec"].get("unhealthyPodEvictionPolicy") == "AlwaysAllow":
            return []
    return budgets


def _with_pods(snapshot: Snapshot, nodes: list[Obj]) -> list[tuple[Obj, list[Obj]]]:
    """Finished pods too, which `pods_on` leaves out."""
    pods: dict[str, list[Obj]] = {name_of(node): [] for node in nodes}
    for pod in snapshot.pods:
        if (name := pod["spec"].get("nodeName")) in pods:
            pods[name].append(pod)
    return [(node, pods[name_of(node)]) for node in nodes]


def _tainted(node: Obj, taint: Obj) -> Obj:
    others = [t for t in taints_of(node) if t["key"] != taint["key"]]
    return node | {"spec": {"taints": [taint, *others]}}


def _names(pods: list[Obj]) -> str:
    return listed(sorted(short_name(pod) for pod in pods), _NAMES_LISTED)


def _when(delay: int) -> str:
    return f"after {delay} s" if delay else "at once"
