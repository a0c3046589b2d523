"""Every rule that keeps a pod off each node."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lab_helpers.model.objects import (
    Obj,
    is_finished,
    is_terminating,
    last_attempt_of,
    name_of,
    node_of,
    phase_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.plugins import LATER_RULES, RULES
from lab_helpers.scheduler.plugins.node_affinity import NOT_NAMED, named_nodes, scoring_error
from lab_helpers.scheduler.plugins.node_name import pinned_node
from lab_helpers.scheduler.profiles import (
    has_default_filters,
    is_for_fargate,
    scheduler_name,
)
from lab_helpers.scheduler.unknown_words import unknown_words

_ALL_RULES = {rule.__name__: rule for rule in (*RULES, *LATER_RULES)}
_REPORT_EVERY_REASON = {rule.__name__ for rule in RULES if rule.reports_every_reason}
_FARGATE = "Fargate makes a node for this pod alone"
_EVENTS = "If the pod waits, its events say why."


@dataclass(frozen=True)
class NodeVerdict:
    name: str
    failures: tuple[Failure, ...]
    """In filter order."""
    doubts: tuple[Failure, ...] = ()
    """The rules that could not be judged here."""
    first_rule: str | None = None
    """The rule at which the scheduler stops."""
    reasons: tuple[str, ...] = ()
    """What this node adds to the scheduler's `0/N nodes are available` message."""


@dataclass(frozen=True)
class Verdict:
    nodes: tuple[NodeVerdict, ...]
    blockers: tuple[Failure, ...] = ()
    """Causes that come before any filter."""
    caveats: tuple[str, ...] = ()
    """What was assumed for want of an object."""

    @property
    def passing(self) -> list[str]:
        """The nodes that pass every filter, whatever the blockers."""
        return [node.name for node in self.nodes if not node.failures and not node.doubts]

    @property
    def feasible(self) -> list[str]:
        """The nodes on which the scheduler could place the pod now, sorted."""
        return [] if self.blockers else self.passing

    @property
    def undecided(self) -> list[str]:
        """The nodes that fail no rule, but on which some rule could not be judged."""
        if self.blockers:
            return []
        return [node.name for node in self.nodes if node.doubts and not node.failures]

    @property
    def reasons(self) -> Counter[str]:
        """The counts that the scheduler's message would give."""
        return Counter(reason for node in self.nodes for reason in node.reasons)

    def node(self, name: str) -> NodeVerdict | None:
        return next((node for node in self.nodes if node.name == name), None)


def judge(snapshot: Snapshot, pod: Obj) -> Verdict:
    """A pod that is bound is judged as if it were lifted off its node."""
    return judge_cycle(Cycle(snapshot, pod))


def judge_cycle(cycle: Cycle, only: Sequence[str] | None = None) -> Verdict:
    """`only` saves time where few nodes are of interest."""
    names = cycle.nodes if only is None else only
    pinned = pinned_node(cycle)
    if is_for_fargate(cycle.pod) and not pinned:
        return _left_to_fargate(cycle, names)
    unknown = list(unknown_words(cycle))
    left_out = {rule for word in unknown for rule in word.rules}
    rules = [rule(cycle) for name, rule in _ALL_RULES.items() if name not in left_out]
    early = [] if pinned else [*_held_back(cycle), *(b for r in rules for b in r.blockers())]
    blockers = [failure for failure in early if failure.certain]
    doubts = [failure for failure in early if not failure.certain]
    doubts += (word.doubt for word in unknown)
    if "Pod" in cycle.snapshot.unread:
        detail = "not all pods were read, so room, ports, spread and pod affinity are not known."
        doubts.append(Failure("OtherPods", detail, certain=False))

    named = named_nodes(cycle.pod)
    nodes = tuple(
        _judge_node(cycle, rules, cycle.nodes[name], doubts, named is None or name in named)
        for name in names
    )
    is_scored = not pinned and sum(not node.failures for node in nodes) > 1
    if is_scored and (error := scoring_error(cycle.pod)):
        blockers.append(error)
    return Verdict(nodes, tuple(blockers), tuple(c for rule in rules for c in rule.caveats()))


def _left_to_fargate(cycle: Cycle, names: Iterable[str]) -> Verdict:
    doubt = Failure(
        "SchedulerName",
        f"{_FARGATE}, so these nodes say nothing about it. {_EVENTS}",
        certain=False,
    )
    nodes = tuple(NodeVerdict(name, (), (doubt,)) for name in names)
    return Verdict(nodes, tuple(_held_back(cycle)))


def _held_back(cycle: Cycle) -> Iterator[Failure]:
    """Why the scheduler would not even try."""
    pod = cycle.pod
    if not cycle.nodes and is_for_fargate(pod):
        yield Failure("NoNodes", f"there is no node yet. {_FARGATE}. {_EVENTS}")
    elif not cycle.nodes:
        yield Failure("NoNodes", "the cluster has no nodes.", "no nodes available to schedule pods")
    if node_of(pod):
        return
    if gates := cycle.spec.get("schedulingGates"):
        names = ", ".join(f"`{gate['name']}`" for gate in gates)
        yield Failure(
            "SchedulingGates",
            f"the pod is not tried until its scheduling gates are removed: {names}.",
            "Scheduling is blocked due to non-empty scheduling gates",
        )
    if not (has_default_filters(pod) or is_for_fargate(pod)):
        scheduler = scheduler_name(pod)
        # The API server writes the condition for a gate, and it stays when the gate has gone.
        attempt = last_attempt_of(pod)
        was_tried = attempt and attempt.get("reason") != "SchedulingGated" and not gates
        outlook = (
            "That one has tried it."
            if was_tried
            else "If none of that name runs, it waits for ever, with no event."
        )
        asks = f"the pod asks for the scheduler `{scheduler}`, so the default one ignores it."
        yield Failure("SchedulerName", f"{asks} {outlook}")
    if is_terminating(pod) or is_finished(pod):
        state = "being deleted" if is_terminating(pod) else f"in phase {phase_of(pod)}"
        yield Failure("NotWaiting", f"the pod is {state}, so the scheduler skips it.")


def _judge_node(
    cycle: Cycle, rules: list[Rule], node: Obj, doubts: list[Failure], is_looked_at: bool
) -> NodeVerdict:
    name = name_of(node)
    nominees = cycle.nominees.get(name, ())
    found = [failure for rule in rules for failure in rule.failures(node, nominees)]
    first_pass = [failure for failure in found if failure.certain]
    if nominees:
        # The pod must also fit if the nominees never come: it cannot lean on one for affinity.
        seen = {failure.reason for failure in found}
        found += [f for rule in rules for f in rule.failures(node, ()) if f.reason not in seen]
        found.sort(key=lambda failure: list(_ALL_RULES).index(failure.rule))
    if pinned_node(cycle) == name:
        found = first_pass = [failure for failure in found if _kubelet_checks(failure)]

    failures = tuple(failure for failure in found if failure.certain)
    unsure = (*doubts, *(failure for failure in found if not failure.certain))
    if not failures:
        return NodeVerdict(name, (), unsure)
    if not is_looked_at:
        return NodeVerdict(name, failures, unsure, "NodeAffinity", (NOT_NAMED,))
    reported = first_pass or failures
    rule = reported[0].rule
    reasons = tuple(dict.fromkeys(f.reason for f in reported if f.rule == rule))
    return NodeVerdict(
        name, failures, unsure, rule, reasons if rule in _REPORT_EVERY_REASON else reasons[:1]
    )


def _kubelet_checks(failure: Failure) -> bool:
    """A pinned pod skips the scheduler, so only what its kubelet checks can stop it."""
    if failure.rule == "TaintToleration":
        return not failure.certain or failure.about["effect"] == "NoExecute"
    return failure.rule in ("NodeAffinity", "NodePorts", "NodeResourcesFit", "NodeDeclaredFeatures")
