"""A pod may not take its domain more than maxSkew above the emptiest one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab_helpers.model.objects import Obj, is_terminating, labels_of, name_of, namespace_of
from lab_helpers.model.selectors import Requirement, Selector, affinity_of, equalities, node_matcher
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import untolerated
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import labels_against
from lab_helpers.text.wording import counted

SKEWED = "node(s) didn't match pod topology spread constraints"
UNLABELLED = f"{SKEWED} (missing required label)"


@dataclass(frozen=True)
class Spread:
    """One of a pod's constraints, and the pods that it counts."""

    constraint: Obj
    selector: Selector
    counts: dict[str, int]
    """Matching pods in each eligible domain, the empty ones included."""
    eligible_nodes: frozenset[str]

    @property
    def topology_key(self) -> str:
        return str(self.constraint["topologyKey"])

    @property
    def max_skew(self) -> int:
        return int(self.constraint["maxSkew"])

    @property
    def is_hard(self) -> bool:
        return _is_hard(self.constraint)

    @property
    def lacks_domains(self) -> bool:
        return len(self.counts) < (self.constraint.get("minDomains") or 1)

    @cached_property
    def minimum(self) -> int:
        return 0 if self.lacks_domains else min(self.counts.values())

    @property
    def skew(self) -> int:
        """The fullest domain less the minimum."""
        return max(self.counts.values(), default=0) - self.minimum


def spreads_of(snapshot: Snapshot, pod: Obj) -> list[Spread]:
    """Each constraint, hard or soft, as things stand: a bound pod counts itself."""
    unnamed = pod | {"metadata": pod["metadata"] | {"name": ""}}
    cycle = Cycle(snapshot, unnamed)
    return [_count(cycle, c) for c in cycle.spec.get("topologySpreadConstraints") or ()]


def spread_selector(pod: Obj, constraint: Obj) -> Selector:
    """With the pod's own values for the `matchLabelKeys`."""
    own = labels_of(pod)
    same = {name: own[name] for name in constraint.get("matchLabelKeys") or () if name in own}
    return Selector.parse(constraint.get("labelSelector")).narrowed(equalities(same))


def _is_hard(constraint: Obj) -> bool:
    return constraint.get("whenUnsatisfiable") != "ScheduleAnyway"


def _count(cycle: Cycle, constraint: Obj) -> Spread:
    pod, key = cycle.pod, constraint["topologyKey"]
    selector = spread_selector(pod, constraint)

    # A node counts only if it has the keys of all the constraints that are as hard as this one.
    constraints = cycle.spec["topologySpreadConstraints"]
    keys = {c["topologyKey"] for c in constraints if _is_hard(c) == _is_hard(constraint)}
    selects_nodes = cycle.spec.get("nodeSelector") or affinity_of(pod, "nodeAffinity")
    honours_affinity = selects_nodes and constraint.get("nodeAffinityPolicy") != "Ignore"
    honours_taints = constraint.get("nodeTaintsPolicy") == "Honor"
    is_selected = node_matcher(pod)
    domains = {
        name: labels_of(node)[key]
        for name, node in cycle.nodes.items()
        if keys <= labels_of(node).keys()
        and (not honours_affinity or is_selected(node))
        and not (honours_taints and untolerated(pod, node))
    }
    counts = dict.fromkeys(sorted(domains.values()), 0)
    # Here alone, an empty selector counts no pods.
    for other in cycle.matching(selector) if selector.requirements else ():
        domain = domains.get(other["spec"]["nodeName"])
        counts_here = namespace_of(other) == cycle.namespace and not is_terminating(other)
        if domain is not None and counts_here:
            counts[domain] += 1
    return Spread(constraint, selector, counts, frozenset(domains))


class PodTopologySpread(Rule):
    """A failure is about a Spread, and the skew that the pod would cause (None without a label)."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        constraints = cycle.spec.get("topologySpreadConstraints") or ()
        self._spreads = [_count(cycle, c) for c in constraints if _is_hard(c)]
        self._floors: dict[int, str] = {}

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        labels = labels_of(node)
        for spread in self._spreads:
            key = spread.topology_key
            if key not in labels:
                lacks = labels_against(Requirement(key, "Exists"), labels)
                yield self.fail(
                    UNLABELLED, f"the pod spreads over `{key}`; {lacks}", (spread, None)
                )
                continue
            domain = labels[key]
            here, minimum = spread.counts.get(domain, 0), spread.minimum
            if coming := self._coming(spread, node, nominees):
                here += coming
                minimum = (
                    0 if spread.lacks_domains else min((spread.counts | {domain: here}).values())
                )
            itself = int(spread.selector.matches(labels_of(self.cycle.pod)))
            if (skew := here + itself - minimum) > spread.max_skew:
                where = "this node" if domain == name_of(node) else f"`{domain}`"
                nominated = f" ({coming} nominated)" if coming else ""
                detail = (
                    f"spread over `{key}`: {where} has {counted(here, 'pod')} matching "
                    f"`{spread.selector}`{nominated}, and {self._floor(spread)}. "
                    f"Skew would be {here} + {itself} − {minimum} = {skew}; "
                    f"maxSkew is {spread.max_skew}"
                )
                yield self.fail(SKEWED, detail, (spread, skew))

    def _coming(self, spread: Spread, node: Obj, nominees: Sequence[Obj]) -> int:
        if not nominees or name_of(node) not in spread.eligible_nodes:
            return 0
        same_namespace = (pod for pod in nominees if namespace_of(pod) == self.cycle.namespace)
        return sum(spread.selector.matches(labels_of(pod)) for pod in same_namespace)

    def _floor(self, spread: Spread) -> str:
        if id(spread) not in self._floors:
            self._floors[id(spread)] = self._describe_floor(spread)
        return self._floors[id(spread)]

    def _describe_floor(self, spread: Spread) -> str:
        """Where the minimum comes from, which is often a node that the pod cannot use."""
        if spread.lacks_domains:
            wanted = spread.constraint.get("minDomains") or 1
            domains = counted(len(spread.counts), "eligible domain")
            return f"the minimum counts as 0 with {domains} and minDomains {wanted}"
        emptiest = min(spread.counts, key=spread.counts.__getitem__)
        nodes = (self.cycle.nodes[name] for name in spread.eligible_nodes)
        inside = (node for node in nodes if labels_of(node)[spread.topology_key] == emptiest)
        tainted = all(untolerated(self.cycle.pod, node) for node in inside)
        note = " (tainted, but it still counts)" if tainted else ""
        return f"`{emptiest}`{note} has {spread.minimum}"
