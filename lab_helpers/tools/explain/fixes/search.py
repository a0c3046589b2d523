"""Tries changes on the nodes that come nearest, and keeps those that the rules then accept."""

import heapq
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from lab_helpers.model.objects import Obj, controller_kind_of, is_terminating, labels_of, name_of
from lab_helpers.model.providers import virtual_marker
from lab_helpers.model.selectors import node_requirements
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import CORDON_TAINT
from lab_helpers.scheduler.device_phrases import NOT_EVALUATED
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.dynamic_resources import Stock, is_about_selectors
from lab_helpers.scheduler.plugins.inter_pod_affinity import pods_in_the_way
from lab_helpers.scheduler.plugins.node_affinity import named_nodes, scoring_error
from lab_helpers.scheduler.plugins.node_resources_fit import Shortage
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict, judge, judge_cycle
from lab_helpers.text.spelling import near_miss
from lab_helpers.tools.explain.fixes.costs import Costs, costs_of
from lab_helpers.tools.explain.fixes.delivery import (
    Command,
    commands_to_deliver,
    costs_of_a_patch,
)
from lab_helpers.tools.explain.fixes.fragment import patch_for, to_yaml
from lab_helpers.tools.explain.fixes.neighbour_changes import neighbour_changes
from lab_helpers.tools.explain.fixes.node_changes import node_changes
from lab_helpers.tools.explain.fixes.pod_changes import pod_changes, select_its_system
from lab_helpers.tools.explain.fixes.trial import FixTrial
from lab_helpers.tools.explain.machines import (
    is_off_limits,
    nodes_without_its_drivers,
    runs_another_system,
    system_of,
)
from lab_helpers.tools.explain.origin import Origin

MAX_FIXES = 4
MAX_TRIALS = 200
MAX_HARMFUL = 12  # judging a fix on the whole workload takes a pass over the cluster
_IF_A_DEVICE_SUITS = f"Only if a free device there suits the pod: {NOT_EVALUATED}."


@dataclass(frozen=True)
class Fix:
    """Changes that together let the pod land on `node`."""

    node: str
    kinds: tuple[str, ...]
    steps: tuple[str, ...]
    warnings: tuple[str, ...]
    commands: tuple[str, ...]
    patch: Obj | None
    """For the pod's workload, or for the pod's manifest if it has none."""
    preparations: tuple[str, ...] = ()
    """Commands to run before the patch. `commands` come after it."""

    @property
    def title(self) -> str:
        # A rollout chooses for itself which pod to take down.
        is_rollout = "max-unavailable" in self.kinds
        fits = "may fit" if _IF_A_DEVICE_SUITS in self.warnings else "fits"
        result = "a new pod takes an old one's place" if is_rollout else f"{self.node} {fits}"
        return f"{'. '.join(self.steps)}. Then {result}."

    @property
    def yaml(self) -> str:
        return to_yaml(self.patch) if self.patch else ""


def find_fixes(origin: Origin, verdict: Verdict, kubectl: str) -> list[Fix]:
    """Whole cures first. Then the fewest changes, and then the least risk."""
    if verdict.feasible or verdict.undecided:
        return []
    has_moved_on = origin.is_outdated and origin.kind in ("Deployment", "StatefulSet")
    if has_moved_on and not origin.is_below_partition(origin.pod):
        return _from_todays_template(origin, kubectl)
    found: dict[frozenset[str], tuple[FixTrial, Costs]] = {}
    for trial, costs in _successes(origin, verdict):
        as_good = (k for k, (_, known) in found.items() if costs.is_partial or not known.is_partial)
        if not any(kinds <= trial.kinds for kinds in as_good):
            found[trial.kinds] = trial, costs
    ranked = sorted(found.values(), key=lambda it: (it[1].is_partial, it[0].size, it[0].risk))
    return [_describe(origin, trial, costs, kubectl) for trial, costs in ranked[:MAX_FIXES]]


def _from_todays_template(origin: Origin, kubectl: str) -> list[Fix]:
    """A fix to the old pod's spec would be lost on a template that has moved on."""
    assert origin.stored_workload
    pod = pod_from_template(origin.snapshot, origin.stored_workload)
    verdict, commands = judge(origin.snapshot, pod), _typed(kubectl, commands_to_deliver(origin))
    if verdict.feasible:
        how = "Resume the rollout" if origin.kind == "Deployment" else "Delete the pod"
        title = f"{how}, so that a pod is made from today's template"
        fix = Fix(
            verdict.feasible[0],
            ("replace-pod",),
            (title,),
            tuple(costs_of_a_patch(origin)),
            commands,
            None,
        )
        return [fix] if commands else []
    fixes = find_fixes(Origin(origin.snapshot, pod, origin.workload), verdict, kubectl)
    return [fix if fix.patch else replace(fix, commands=fix.commands + commands) for fix in fixes]


def _typed(kubectl: str, commands: Iterable[Command]) -> tuple[str, ...]:
    return tuple(f"{kubectl} {shlex.join(arguments)}" for arguments in commands)


def _successes(origin: Origin, verdict: Verdict) -> Iterator[tuple[FixTrial, Costs]]:
    """Best first: a trial is worth its changes so far, plus the failures that it still has."""
    snapshot, order = origin.snapshot, count()
    first = FixTrial(origin.pod, {})  # what every fix begins with, on whichever node
    for change in select_its_system(origin):
        first = first.then(change)
    queue = [
        (len(_causes(verdict, node)), 0, next(order), replace(first, node=stored))
        for node, stored in _promising_nodes(origin, verdict)
    ]
    heapq.heapify(queue)

    smallest, kinds_found, harmful = None, set[frozenset[str]](), 0
    for _ in range(MAX_TRIALS):
        if not queue or len(kinds_found) >= MAX_FIXES or harmful >= MAX_HARMFUL:
            return
        estimate, _, _, trial = heapq.heappop(queue)
        if smallest is not None and estimate > smallest + 1:
            return
        if trial.kinds in kinds_found:
            continue
        cycle = Cycle(snapshot, trial.pod, trial.node, trial.deleted)
        now = judge_cycle(cycle, [name_of(trial.node)]) if trial.changes else verdict
        causes = _causes(now, now.node(name_of(trial.node)))
        if not causes and (error := scoring_error(trial.pod)):
            causes = [error]
        if causes:
            for longer in _next_trials(origin, cycle, trial, causes[0]):
                worth = longer.size + len(causes) - 1
                heapq.heappush(queue, (worth, longer.risk, next(order), longer))
        elif _is_judged(now.nodes[0]) and (costs := costs_of(origin, trial)):
            if now.undecided:
                costs = replace(costs, sentences=(_IF_A_DEVICE_SUITS, *costs.sentences))
            smallest = min(smallest or trial.size, trial.size)
            kinds_found.add(trial.kinds)
            yield trial, costs
        elif _is_judged(now.nodes[0]):
            harmful += 1


def _is_judged(node: NodeVerdict) -> bool:
    """Device selectors never are, and that alone must not rule out every fix."""
    return all(map(is_about_selectors, node.doubts))


def _next_trials(
    origin: Origin, cycle: Cycle, trial: FixTrial, cause: Failure
) -> Iterator[FixTrial]:
    for source in (partial(pod_changes, origin), neighbour_changes, node_changes):
        for change in source(cycle, trial.node, cause):
            longer = trial.then(change)
            is_repeat = any(step.title == change.title for step in trial.changes)
            is_lost = change.is_patch and origin.is_below_partition(origin.pod)
            if not (
                is_repeat or is_lost or origin.would_undo(trial.pod["spec"], longer.pod["spec"])
            ):
                yield longer


def _causes(verdict: Verdict, node: NodeVerdict | None) -> list[Failure]:
    assert node
    is_cordoned = node.first_rule == "NodeUnschedulable"
    own = [f for f in node.failures if not (is_cordoned and _is_cordon_taint(f))]
    return [*verdict.blockers, *own]


def _is_cordon_taint(failure: Failure) -> bool:
    return failure.rule == "TaintToleration" and failure.about["key"] == CORDON_TAINT["key"]


def _promising_nodes(origin: Origin, verdict: Verdict) -> list[tuple[NodeVerdict, Obj]]:
    """Of nodes that fail alike, the one that misses by least."""
    pod, system = origin.pod, system_of(origin.pod)
    driverless = nodes_without_its_drivers(origin.snapshot, pod)
    stored = {
        name_of(node): node
        for node in origin.snapshot.nodes
        if not runs_another_system(node, system) and not virtual_marker(node)
        if not is_off_limits(origin.snapshot, node) and name_of(node) not in driverless
    }
    is_daemon = controller_kind_of(pod) == "DaemonSet"
    own_node = named_nodes(pod) if is_daemon else None
    best: dict[tuple[str, ...], NodeVerdict] = {}
    for node in sorted(verdict.nodes, key=_shortfall):
        if _is_judged(node) and node.name in stored and (own_node is None or node.name in own_node):
            exact = ("TaintToleration", "NodeAffinity")
            likeness = tuple(f.detail if f.rule in exact else f.reason for f in node.failures)
            best.setdefault(likeness, node)
    # A selector for one hostname makes every node differ, and a few of those are enough.
    few: dict[tuple[str, ...], list[NodeVerdict]] = {}
    for node in sorted(best.values(), key=lambda node: not _nearly_matches(pod, stored[node.name])):
        few.setdefault(tuple(f.reason for f in node.failures), []).append(node)
    return [(node, stored[node.name]) for nodes in few.values() for node in nodes[:6]]


def _nearly_matches(pod: Obj, node: Obj) -> bool:
    labels = labels_of(node)
    return any(
        near_miss(labels[key], values) if key in labels else near_miss(key, labels)
        for key, _, values in node_requirements(pod)
    )


def _shortfall(node: NodeVerdict) -> float:
    shortfall = 0.0
    for failure in node.failures:
        if isinstance(failure.about, Shortage):
            shortfall += 1 - failure.about.free / failure.about.wanted
        elif isinstance(failure.about, Stock):
            shortfall -= len(failure.about.held)  # a rollout may free one
        elif failure.rule == "PodTopologySpread":
            shortfall += failure.about[1] or 0
        elif any(map(is_terminating, pods_in_the_way(failure))):
            shortfall -= 1
    return shortfall


def _describe(origin: Origin, trial: FixTrial, costs: Costs, kubectl: str) -> Fix:
    changes, patch = trial.changes, None
    commands = [args for change in changes for args in change.commands]
    if trial.is_patch:
        patched = FixTrial(origin.pod, trial.node)
        for change in changes:
            patched = patched.then(change) if change.is_patch else patched
        before, after = (origin.for_the_template(pod["spec"]) for pod in (origin.pod, patched.pod))
        patch = patch_for(origin.kind, before, after)
        commands += commands_to_deliver(origin)
    return Fix(
        name_of(trial.node),
        tuple(change.kind for change in changes),
        tuple(change.title for change in changes),
        tuple(dict.fromkeys(filter(None, (*(c.warning for c in changes), *costs.sentences)))),
        _typed(kubectl, commands),
        patch,
        _typed(kubectl, (args for change in changes for args in change.preparations)),
    )
