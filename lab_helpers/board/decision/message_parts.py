"""The scheduler's own words, cut into parts that each name their nodes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lab_helpers.board.decision.contract import MessagePart
from lab_helpers.board.decision.filtering import Filtering
from lab_helpers.board.decision.preemption import NOT_HELPFUL, preemption_reasons
from lab_helpers.model.objects import Obj, key_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.node_affinity import NOT_NAMED
from lab_helpers.tools.explain.message import find_reasons
from lab_helpers.tools.explain.scores import Scores

_PREEMPTION = "preemption: "


def bound_parts(pod: Obj, scores: Scores, filtering: Filtering) -> list[MessagePart]:
    tried = sorted([*filtering.left, *filtering.unknown, *(n.name for n in filtering.dropped)])
    return [
        _part(f'"Successfully bound pod to node" pod="{key_of(pod)}" '),
        _part(f'node="{scores.chosen}"', [scores.chosen]),
        _part(" "),
        _part(
            f"evaluatedNodes={scores.evaluated}", tried if len(tried) == scores.evaluated else ()
        ),
        _part(" "),
        _part(f"feasibleNodes={len(filtering.left)}", filtering.left),
    ]


def waiting_parts(
    pod: Obj, then: Snapshot, message: str, filtering: Filtering
) -> list[MessagePart]:
    if not message.startswith(f"0/{len(then.nodes)} "):  # it speaks of other nodes than ours
        return [_part(message)]
    reasons = {node.name: node.reasons for node in filtering.dropped}
    reasons |= dict.fromkeys(filtering.skipped, (NOT_NAMED,))
    first, mark, second = message.partition(_PREEMPTION)
    parts = _tied(first + mark, reasons)
    if find_reasons(second):
        reasons = preemption_reasons(pod, then, filtering.dropped)
        reasons |= dict.fromkeys(filtering.skipped, (NOT_HELPFUL,))
    return parts + _tied(second, reasons)


def _tied(text: str, reasons: Mapping[str, Iterable[str]]) -> list[MessagePart]:
    """`reasons` are ours, by node. A part gets its nodes only if the counts agree."""
    nodes = defaultdict(list)
    for name in sorted(reasons):
        for reason in reasons[name]:
            nodes[reason].append(name)
    parts, done = [], 0
    for entry in find_reasons(text):
        start, end, ours = entry.start(), entry.end(2), nodes[entry[2]]
        parts.append(_part(text[done:start]))
        parts.append(_part(text[start:end], ours if len(ours) == int(entry[1]) else ()))
        done = end
    return [*parts, _part(text[done:])] if text else []


def _part(text: str, nodes: Iterable[str] = ()) -> MessagePart:
    return {"text": text, "nodes": list(nodes)}
