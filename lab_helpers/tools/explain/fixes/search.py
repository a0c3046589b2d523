"""Tries changes on the nodes that come nearest, and keeps those that the rules then accept."""

import heapq
import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from lab_helpers.model.objects import Obj, controller_of, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import CORDON_TAINT
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.node_affinity import named_nodes, scoring_error
from lab_helpers.scheduler.plugins.node_resources_fit import Shortage
from lab_helpers.scheduler.verdict import Failure, NodeVerdict, Verdict, judge_cycle
from lab_helpers.tools.explain.fixes.fragment import patch_for, to_yaml
from lab_helpers.tools.explain.fixes.neighbour_changes import neighbour_changes
from lab_helpers.tools.explain.fixes.node_changes import node_changes
from lab_helpers.tools.explain.fixes.pod_changes import pod_changes
from lab_helpers.tools.explain.fixes.step import FixStep

MAX_FIXES = 4
MAX_TRIALS = 200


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

    @property
    def title(self) -> str:
        # A rollout chooses for itself which pod to take down.
        where = "the node that this frees" if "max-unavailable" in self.kinds else self.node
        return f"{'. '.join(self.steps)}. Then {where} fits."

    @property
    def yaml(self) -> str:
        return to_yaml(self.patch) if self.patch else ""


@dataclass(frozen=True)
class _Trial:
    pod: Obj
    node: Obj
    changes: tuple[FixStep, ...] = ()

    def then(self, change: FixStep) -> "_Trial":
        pod, node = self.pod, self.node
        if change.edit_spec:
            pod = pod | {"spec": _copy(pod["spec"])}
            change.edit_spec(pod["spec"])
        if change.edit_node:
            node = node | {part: _copy(node.get(part) or {}) for part in ("metadata", "spec")}
            change.edit_node(node)
        return _Trial(pod, node, (*self.changes, change))

    @property
    def size(self) -> int:
        return sum(change.size for change in self.changes)

    @property
    def risk(self) -> int:
        return sum(change.risk for change in self.changes)


def _copy(obj: Obj) -> Obj:
    """Unlike deepcopy, this also parts what a YAML alias shares."""
    copy: Obj = json.loads(json.dumps(obj))
    return copy


def find_fixes(
    snapshot: Snapshot, pod: Obj, verdict: Verdict, kind: str = "Pod", kubectl: str = "kubectl"
) -> list[Fix]:
    """Fewest changes first, then least risk. `kind` is that of the object which a patch is for."""
    if verdict.feasible or verdict.undecided:
        return []
    found: dict[frozenset[str], _Trial] = {}
    for trial in _successes(snapshot, pod, verdict):
        kinds = frozenset(change.kind for change in trial.changes)
        if not any(known <= kinds for known in found):
            found[kinds] = trial
    ranked = sorted(found.values(), key=lambda trial: (trial.size, trial.risk))
    return [_describe(pod, trial, kind, kubectl) for trial in ranked[:MAX_FIXES]]


def _successes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[_Trial]:
    """Best first: a trial is worth its changes so far, plus the failures that it still has."""
    order = count()
    queue: list[tuple[int, int, int, _Trial]] = []
    for node in _promising_nodes(pod, verdict):
        stored = snapshot.get("Node", node.name)
        assert stored
        queue.append((len(_causes(verdict, node)), 0, next(order), _Trial(pod, stored)))
    heapq.heapify(queue)

    smallest, kinds_found = None, set[frozenset[str]]()
    for _ in range(MAX_TRIALS):
        if not queue or len(kinds_found) >= MAX_FIXES:
            return
        estimate, _, _, trial = heapq.heappop(queue)
        if smallest is not None and estimate > smallest + 1:
            return
        deleted = [victim for change in trial.changes for victim in change.deletes]
        cycle = Cycle(snapshot, trial.pod, trial.node, deleted)
        now = judge_cycle(cycle, [name_of(trial.node)]) if trial.changes else verdict
        causes = _causes(now, now.node(name_of(trial.node)))
        if not causes and (error := scoring_error(trial.pod)):
            causes = [error]
        if not causes:
            if now.feasible:
                smallest = min(smallest or trial.size, trial.size)
                kinds_found.add(frozenset(change.kind for change in trial.changes))
                yield trial
            continue
        for source in (pod_changes, neighbour_changes, node_changes):
            for change in source(cycle, trial.node, causes[0]):
                longer = trial.then(change)
                kinds = frozenset(step.kind for step in longer.changes)
                is_repeat = any(step.title == change.title for step in trial.changes)
                if not is_repeat and kinds not in kinds_found:
                    worth = longer.size + len(causes) - 1
                    heapq.heappush(queue, (worth, longer.risk, next(order), longer))


def _causes(verdict: Verdict, node: NodeVerdict | None) -> list[Failure]:
    assert node
    is_cordoned = node.first_rule == "NodeUnschedulable"
    own = [f for f in node.failures if not (is_cordoned and _is_cordon_taint(f))]
    return [*verdict.blockers, *own]


def _is_cordon_taint(failure: Failure) -> bool:
    return failure.rule == "TaintToleration" and failure.about["key"] == CORDON_TAINT["key"]


def _promising_nodes(pod: Obj, verdict: Verdict) -> list[NodeVerdict]:
    """Of nodes that fail alike, the one that misses by least."""
    is_daemon = (controller_of(pod) or {}).get("kind") == "DaemonSet"
    own_node = named_nodes(pod) if is_daemon else None
    best: dict[tuple[str, ...], NodeVerdict] = {}
    for node in sorted(verdict.nodes, key=_shortfall):
        if not node.doubts and (own_node is None or node.name in own_node):
            exact = ("TaintToleration", "NodeAffinity")
            likeness = tuple(f.detail if f.rule in exact else f.reason for f in node.failures)
            best.setdefault(likeness, node)
    # A selector for one hostname makes every node differ, and a few of those are enough.
    few: dict[tuple[str, ...], list[NodeVerdict]] = {}
    for node in sorted(best.values(), key=lambda node: not _is_near_miss(node)):
        few.setdefault(tuple(f.reason for f in node.failures), []).append(node)
    return [node for nodes in few.values() for node in nodes[:6]]


def _is_near_miss(node: NodeVerdict) -> bool:
    return any(word in f.detail for f in node.failures for word in ("case-sensitive", "spel"))


def _shortfall(node: NodeVerdict) -> float:
    shortfall = 0.0
    for failure in node.failures:
        if isinstance(failure.about, Shortage):
            shortfall += 1 - failure.about.free / failure.about.wanted
        elif failure.rule == "PodTopologySpread":
            shortfall += failure.about[1] or 0
        elif failure.rule == "InterPodAffinity" and _has_leaving_pod(failure):
            shortfall -= 1
    return shortfall


def _has_leaving_pod(failure: Failure) -> bool:
    return "(terminating)" in failure.detail


def _describe(pod: Obj, trial: _Trial, kind: str, kubectl: str) -> Fix:
    changes = trial.changes
    patched = _Trial(pod, trial.node)
    for change in changes:
        if change.edit_spec and not change.commands:
            patched = patched.then(change)
    return Fix(
        name_of(trial.node),
        tuple(change.kind for change in changes),
        tuple(change.title for change in changes),
        tuple(dict.fromkeys(change.warning for change in changes if change.warning)),
        tuple(f"{kubectl} {shlex.join(args)}" for change in changes for args in change.commands),
        patch_for(kind, pod["spec"], patched.pod["spec"]) if patched.changes else None,
    )
