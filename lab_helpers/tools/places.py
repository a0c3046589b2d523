"""The most replicas that a cluster could hold.

Each figure is an upper bound, whichever way ties fall. So a workload that is above one is sure to
be stuck, and one that is within them all may still be.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lab_helpers.manifests.manifest import FieldPath
from lab_helpers.model.objects import Obj, labels_of, name_of, namespace_of, priority_of
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.requests import allocatable_of, requests_of
from lab_helpers.model.selectors import REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.inter_pod_affinity import NOT_NEAR, PodTerm, pod_terms
from lab_helpers.scheduler.plugins.pod_topology_spread import Spread, spreads_of
from lab_helpers.scheduler.preemption import may_preempt
from lab_helpers.scheduler.verdict import judge_cycle
from lab_helpers.text.wording import counted

# Volumes and wanted neighbours may come with the same release, and spread is counted apart.
_LASTING = ("NodeUnschedulable", "TaintToleration", "NodePorts", "InterPodAffinity")


class Bound(NamedTuple):
    most: int
    because: str
    path: FieldPath
    counts_old_pods: bool
    spread: Spread | None = None


class Places:
    def __init__(self, snapshot: Snapshot, pod: Obj, own: list[Obj], allowed: list[Obj]) -> None:
        """`own` are the pods that the workload has now, and `allowed` the nodes that it may use."""
        self._pod = pod
        gone = set(map(id, own))
        if may_preempt(pod) and (priority := priority_of(pod)) > 0:
            gone |= {id(other) for other in snapshot.pods if priority_of(other) < priority}
        rest = (obj for obj in snapshot.objects() if id(obj) not in gone)
        snapshot = Snapshot(rest, snapshot.unread, version=snapshot.version) if gone else snapshot
        cycle = Cycle(snapshot, pod)
        verdict = judge_cycle(cycle, only=list(map(name_of, allowed)))
        self.obstacles: list[Failure] = []
        self.usable: list[Obj] = []
        for node, judged in zip(allowed, verdict.nodes, strict=True):
            lasting = [f for f in judged.failures if f.rule in _LASTING and f.reason != NOT_NEAR]
            self.obstacles += lasting[:1]
            self.usable += [] if lasting else [node]
        self._slots = {name_of(n): _slots(pod, n, cycle) for n in self.usable}
        self.obstacles += (
            failure
            for judged in verdict.nodes
            for failure in judged.failures
            if failure.rule == "NodeResourcesFit" and judged.name in self._slots
        )
        self.roomy = [node for node in self.usable if self._slots[name_of(node)]]
        self.room = sum(self._slots.values())
        self.spreads = spreads_of(snapshot, pod)

    def bounds(self, nodes: list[Obj]) -> Iterator[Bound]:
        """What the pod's own rules allow on these nodes."""
        pod = self._pod
        for index, term in enumerate(pod_terms(pod, "podAntiAffinity")):
            key = term.topology_key
            # Anti-affinity sets no limit on a node that lacks the key.
            if _selects_itself(term, pod) and all(key in labels_of(node) for node in nodes):
                domains = len({labels_of(node)[key] for node in nodes})
                because = f"anti-affinity allows one pod for each `{key}`, and it can use {domains}"
                path = ("affinity", "podAntiAffinity", REQUIRED, index)
                yield Bound(domains, because, path, not term.source.get("matchLabelKeys"))
        if ports := host_ports_of(pod):
            usable = counted(len(nodes), "node")
            because = f"host port {ports[0]} allows one pod on a node, and it can use {usable}"
            yield Bound(len(nodes), because, ("containers",), True)
        for index, spread in enumerate(self.spreads):
            if spread.is_hard and spread.selector.matches(labels_of(pod)):
                yield from self._spread_bound(spread, nodes, ("topologySpreadConstraints", index))

    def closed_domains(self, spread: Spread, nodes: list[Obj]) -> list[str]:
        """Those that count for the skew, and have none of these nodes."""
        reached = {labels_of(node).get(spread.topology_key) for node in nodes}
        return [domain for domain in spread.counts if domain not in reached]

    def _spread_bound(self, spread: Spread, nodes: list[Obj], path: FieldPath) -> Iterator[Bound]:
        closed, key = self.closed_domains(spread, nodes), spread.topology_key
        if not spread.selector.requirements or not (closed or spread.lacks_domains):
            return
        if spread.lacks_domains:
            wanted = spread.constraint.get("minDomains", 1)
            floor, why = 0, f"there are fewer domains than minDomains {wanted}"
        else:
            emptiest = min(closed, key=spread.counts.__getitem__)
            floor, why = spread.counts[emptiest], f"`{emptiest}` counts, though it takes no pod"
        ceiling = floor + spread.max_skew
        free = Counter({d: ceiling - n for d, n in spread.counts.items() if d not in closed})
        because = f"{why}, so the spread stops at {counted(ceiling, 'pod')} for each `{key}`"
        counts_old = not spread.constraint.get("matchLabelKeys")
        yield Bound((+free).total(), because, path, counts_old, spread)


def _selects_itself(term: PodTerm, pod: Obj) -> bool:
    is_in_scope = namespace_of(pod) in term.namespaces or term.namespace_selector.requirements == ()
    return is_in_scope and term.selector.matches(labels_of(pod))


def _slots(pod: Obj, node: Obj, cycle: Cycle) -> float:
    """How many such pods the node has room for."""
    allocatable, used = allocatable_of(node), cycle.requested_on(name_of(node))
    if not allocatable:
        return math.inf
    wanted = requests_of(pod) | ({"pods": 1} if "pods" in allocatable else {})
    fits = ((allocatable.get(r, 0) - used.get(r, 0)) // n for r, n in wanted.items() if n > 0)
    return max(0, min(fits, default=math.inf))
