"""Where device selectors decide, only the scheduler knows. Its word then stands in for the rule."""

import re
from dataclasses import replace

from lab_helpers.model.objects import Obj, node_of, scheduler_message_of
from lab_helpers.scheduler.device_phrases import NO_DEVICES, NOT_EVALUATED
from lab_helpers.scheduler.framework import Failure
from lab_helpers.scheduler.plugins.dynamic_resources import Stock
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict

_RULE = "DynamicResources"
_REFUSED = re.compile(rf"(\d{{1,9}}) {NO_DEVICES}")
# What comes before the error names the claim, whose name may be generated.
_ERROR = re.compile(rf'running "{_RULE}" filter plugin: (?:claim \S+?[:,] )?(.*)', re.DOTALL)


def refused_for_devices(pod: Obj) -> int:
    """On how many nodes the scheduler last failed to allocate the pod's claims."""
    found = _REFUSED.search(_message(pod))
    return int(found[1]) if found else 0


def with_schedulers_word(pod: Obj, verdict: Verdict) -> Verdict:
    """Settling must not use this: the word is the very thing that it has to check."""
    if verdict.blockers or verdict.feasible:
        return verdict
    if error := _ERROR.match(_message(pod)):
        detail = f"the scheduler stops with the error “{error[1].strip()}”. {NOT_EVALUATED}."
        return replace(verdict, blockers=(Failure(_RULE, detail, error[0], is_hearsay=True),))
    undecided = set(verdict.undecided)
    doubted = [node for node in verdict.nodes if node.name in undecided]
    # With more such nodes than it has refused, some are new to it.
    if not doubted or len(doubted) + verdict.reasons[NO_DEVICES] > refused_for_devices(pod):
        return verdict
    nodes = (_refused(node) if node.name in undecided else node for node in verdict.nodes)
    return replace(verdict, nodes=tuple(nodes))


def is_hearsay(verdict: Verdict) -> bool:
    return any(failure.is_hearsay for node in verdict.nodes for failure in node.failures)


def _refused(node: NodeVerdict) -> NodeVerdict:
    stock = next((doubt.about for doubt in node.doubts if isinstance(doubt.about, Stock)), None)
    said = f"the scheduler says “{NO_DEVICES}”"
    if stock:
        detail = f"{stock.summary}. But {said}, and {NOT_EVALUATED}."
    else:
        detail = f"{said}. That could not be checked: {node.doubts[0].detail}"
    failure = Failure(_RULE, detail, NO_DEVICES, stock, is_hearsay=True)
    return NodeVerdict(node.name, (failure,), (), _RULE, (NO_DEVICES,))


def _message(pod: Obj) -> str:
    return "" if node_of(pod) else scheduler_message_of(pod).partition("preemption:")[0]
