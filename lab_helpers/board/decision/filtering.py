"""Which nodes dropped out, and why.

The scheduler logs no verdict for each node, so the reasons are our own. But it may have seen
another cluster than ours, with pods that it was still binding. So we keep a reason only where its
log or its message allows it.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from lab_helpers.board.decision.claims import before_binding
from lab_helpers.board.decision.pods import arrival_of, is_default, nominated_node, unbound
from lab_helpers.model.devices import Device, devices_of
from lab_helpers.model.objects import Obj, name_of, namespace_of, node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.device_phrases import NO_DEVICES
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.scheduler.plugins.dynamic_resources import is_about_selectors
from lab_helpers.scheduler.plugins.node_affinity import NOT_NAMED, named_nodes
from lab_helpers.scheduler.verdict import NodeVerdict, judge
from lab_helpers.tools.explain.hearsay import with_schedulers_word
from lab_helpers.tools.explain.scores import Scores

# The scheduler never ends its search before it has found this many feasible nodes.
_ENOUGH_NODES = 100

# Why a node met no filter: it came later, the pod names others, a nominated node passed first,
# or the search ended. "unsure" is for a node that either met none, or failed one.
Skip = Literal["newer", "unnamed", "nominated", "untried", "unsure"]


@dataclass
class Filtering:
    """Each node is in one of the first four fields."""

    left: list[str] = field(default_factory=list)
    skipped: dict[str, Skip] = field(default_factory=dict)
    dropped: list[NodeVerdict] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """These dropped out, and we don't know why."""
    is_complete: bool = True
    """False if a filter may have dropped more nodes than `dropped` shows."""


def filtering_of_waiting(pod: Obj, then: Snapshot, total: int, counts: Counter[str]) -> Filtering:
    """`total` and `counts` are those of the scheduler's message."""
    verdict = with_schedulers_word(pod, judge(then, pod))
    # If we count more nodes for a reason than the scheduler did, any of them may be the wrong one.
    refuted = set(verdict.reasons - counts)
    filtering = Filtering()
    for node in verdict.nodes:
        if not _is_explained(node, refuted):
            filtering.unknown.append(node.name)
        elif node.reasons == (NOT_NAMED,):
            filtering.skipped[node.name] = "unnamed"
        else:
            filtering.dropped.append(node)
    is_whole = total == len(verdict.nodes) and counts == verdict.reasons
    filtering.is_complete = is_whole and is_default(pod) and not filtering.unknown
    return filtering


def filtering_of_placed(
    pod: Obj, then: Snapshot, scores: Scores | None, witnessed: bool
) -> Filtering:
    chosen = pod["spec"]["nodeName"]
    feasible = set(scores.totals if scores else ()) | {chosen}
    past = then if witnessed else _rewound(then, pod, feasible if scores else None)
    skipped = _skipped(pod, then, past, scores)
    skipped = {name: why for name, why in skipped.items() if name not in feasible}
    verdicts = judge(before_binding(pod, past), unbound(pod)).nodes
    others = [node for node in verdicts if node.name not in feasible and node.name not in skipped]

    # A reason that we also find on a feasible node shows that the scheduler saw something else.
    refuted = {reason for node in verdicts if node.name in feasible for reason in node.reasons}
    dropped = [node for node in others if is_default(pod) and _is_explained(node, refuted)]
    rest = sorted({node.name for node in others} - {node.name for node in dropped})

    if scores is None:
        # With no log to judge by, we show no reason if the search may have ended early, or if our
        # rules refuse the very node that the pod got. Someone may have bound it by hand.
        if refuted or len(rest) + 1 >= _ENOUGH_NODES:
            return Filtering(sorted([chosen, *map(_name, others)]), skipped, is_complete=False)
        is_sure = not any(n.failures or n.doubts for n in verdicts if n.name in (chosen, *rest))
        is_complete = is_sure and witnessed and is_default(pod)
        return Filtering(sorted([chosen, *rest]), skipped, dropped, [], is_complete)

    failed = None if scores.evaluated is None else scores.evaluated - len(feasible)
    tried_all = len(feasible) < _ENOUGH_NODES if failed is None else failed >= len(others)
    if tried_all:
        suiting = devices_of(then, pod) if witnessed and is_default(pod) else []
        unsuited = [_unsuited(n) for n in others if suiting and _has_only_others(n, suiting)]
        dropped, rest = [*dropped, *unsuited], sorted(set(rest) - set(map(_name, unsuited)))
        is_complete = not rest and failed in (None, len(dropped)) and is_default(pod)
        return Filtering(sorted(feasible), skipped, dropped, rest, is_complete)
    # The log counts the nodes that failed, but it does not name them.
    why: Skip = "untried" if failed == 0 else "unsure"
    skipped |= dict.fromkeys(map(_name, others), why)
    return Filtering(sorted(feasible), skipped, is_complete=failed == 0 and is_default(pod))


def _name(node: NodeVerdict) -> str:
    return node.name


def _has_only_others(node: NodeVerdict, suiting: list[Device]) -> bool:
    """A free device like one that the pod got can't be why. It may have been taken just then."""
    if node.failures or not node.doubts or not all(map(is_about_selectors, node.doubts)):
        return False
    free = (device for doubt in node.doubts for device in doubt.about.free)
    return set(map(_sort_of, free)).isdisjoint(map(_sort_of, suiting))


def _sort_of(device: Device) -> str:
    return f"{device.driver} {device.attributes.get('model', device.attributes)}"


def _unsuited(node: NodeVerdict) -> NodeVerdict:
    """The log says that it failed, and its devices are all that it can have failed on."""
    failure = replace(node.doubts[0], reason=NO_DEVICES, certain=True, is_hearsay=True)
    return NodeVerdict(node.name, (failure,), (), failure.rule, (NO_DEVICES,))


def _is_explained(node: NodeVerdict, refuted: set[str]) -> bool:
    """A rule that we could not judge may have dropped the node before the one that it fails."""
    if node.first_rule is None or not refuted.isdisjoint(node.reasons):
        return False
    later = RULE_NAMES[RULE_NAMES.index(node.first_rule) :]
    return node.reasons == (NOT_NAMED,) or all(doubt.rule in later for doubt in node.doubts)


def _skipped(pod: Obj, then: Snapshot, past: Snapshot, scores: Scores | None) -> dict[str, Skip]:
    named = named_nodes(pod) if is_default(pod) else None
    before = then.get("Pod", name_of(pod), namespace_of(pod)) or pod
    is_nominated = node_of(pod) in (nominated_node(before), nominated_node(pod))
    took_nominated = is_nominated and (scores.evaluated == 1 if scores else is_default(pod))
    skipped: dict[str, Skip] = {}
    for name in map(name_of, then.nodes):
        if past.get("Node", name) is None:
            skipped[name] = "newer"
        elif named is not None and name not in named:
            skipped[name] = "unnamed"
        elif took_nominated:
            skipped[name] = "nominated"
    return skipped


def _rewound(now: Snapshot, pod: Obj, feasible: Collection[str] | None) -> Snapshot:
    """Without the nodes and pods that came after the pod was bound. What has gone stays gone."""
    bound = arrival_of(pod)

    def is_later(obj: Obj) -> bool:
        if not bound or obj["kind"] not in ("Pod", "Node"):
            return False
        if (arrival := arrival_of(obj)) != bound or obj["kind"] == "Node":
            return arrival > bound
        # Times are in whole seconds. Within one, keep only what may explain a node's dropping out.
        return feasible is None or node_of(obj) in feasible

    return Snapshot((obj for obj in now.objects() if not is_later(obj)), now.unread)
