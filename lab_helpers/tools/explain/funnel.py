"""How many nodes each rule removes, and which nodes fail alike."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from lab_helpers.scheduler.framework import Failure
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict

MAX_EXACT_GROUPS = 12


@dataclass(frozen=True)
class FunnelStep:
    rule: str
    removed: int
    """The nodes for which this is the first failure, which is all that the scheduler reports."""
    left: int
    failing: int
    """The nodes that fail this rule, first or not."""
    reasons: Counter[str]


@dataclass(frozen=True)
class Group:
    nodes: list[str]
    failures: tuple[Failure, ...]
    """Those of the first node, doubts included."""
    is_exact: bool
    """False if the other nodes fail the same rules with other values."""


def funnel(verdict: Verdict) -> list[FunnelStep]:
    """The rules that any node fails, in the scheduler's order."""
    failing = Counter(rule for node in verdict.nodes for rule in {f.rule for f in node.failures})
    steps, left = [], len(verdict.nodes)
    for rule in filter(failing.get, RULE_NAMES):
        removed = [node for node in verdict.nodes if node.first_rule == rule]
        left -= len(removed)
        reasons = Counter(reason for node in removed for reason in node.reasons)
        steps.append(FunnelStep(rule, len(removed), left, failing[rule], reasons))
    return steps


def group_nodes(verdict: Verdict) -> list[Group]:
    """Nearest to fitting first. Where the values differ too much, the reasons alone decide."""
    groups = _group(verdict.nodes, lambda failures: failures)
    if len(groups) > MAX_EXACT_GROUPS:
        groups = _group(verdict.nodes, lambda fs: frozenset((f.rule, f.reason) for f in fs))
    return sorted(groups, key=lambda group: (len(group.failures), -len(group.nodes), group.nodes))


def _group(
    nodes: Iterable[NodeVerdict], likeness: Callable[[tuple[Failure, ...]], Hashable]
) -> list[Group]:
    alike: dict[Hashable, dict[str, tuple[Failure, ...]]] = {}
    for node in nodes:
        failures = node.failures + node.doubts
        alike.setdefault(likeness(failures), {})[node.name] = failures
    groups = []
    for members in alike.values():
        first = next(iter(members.values()))
        groups.append(Group(list(members), first, all(f == first for f in members.values())))
    return groups
