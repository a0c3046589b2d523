"""Pods that are not where their rules would put them today."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from lab_helpers.model.objects import (
    Obj,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.selectors import equalities, matches_node, node_terms
from lab_helpers.model.taints import closing_taints, lasting_taints
from lab_helpers.model.tolerations import format_taint
from lab_helpers.scheduler.phrases import labels_against
from lab_helpers.scheduler.plugins.inter_pod_affinity import PodTerm, pod_terms
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.census import Census, Family
from lab_helpers.tools.audit.pools import Pools
from lab_helpers.tools.findings.finding import Finding


def misplaced_pods(census: Census, pools: Pools) -> Iterator[Finding]:
    tainted = {name for name, node in census.steady.items() if lasting_taints(node)}
    neighbours = _Neighbours(census)
    for family in census.families.values():
        found: dict[str, list[str]] = defaultdict(list)
        for pod in () if family.is_per_node else family.pods:
            node, spec = census.node_of(pod), pod["spec"]
            if name_of(node) in census.virtual:
                continue
            broken = []
            if spec.get("nodeSelector") or spec.get("affinity"):
                broken += [*_unmet_labels(pod, node), *neighbours.broken_terms(pod)]
            if name_of(node) in tainted:
                taints = (
                    t for t in closing_taints(pod, node) if t not in pools.taints_on(name_of(node))
                )
                broken += (f"it does not tolerate `{format_taint(taint)}`" for taint in taints)
            for why in broken[:1]:
                found[why].append(name_of(node))
        for why, nodes in found.items():
            yield _misplaced(census, family, why, nodes)


def _misplaced(census: Census, family: Family, why: str, nodes: list[str]) -> Finding:
    definition = census.definition_of(nodes)
    change = f"Change the rule, or {definition}." if definition else "Fix the node or the rule."
    return Finding(
        "misplaced-pod",
        "warning",
        family.subject,
        f"{counted(len(nodes), 'pod')} on {listed(sorted(set(nodes)))} would not be put there "
        f"today: {why}.",
        "The scheduler never moves a pod. Its replacement will go elsewhere, or stay Pending.",
        f"{change} If both are right, see that there is room, and restart it.",
    )


def _unmet_labels(pod: Obj, node: Obj) -> Iterator[str]:
    if matches_node(pod, node):
        return
    labels = labels_of(node)
    wanted = [r for r in equalities(pod["spec"].get("nodeSelector") or {}) if not r.matches(labels)]
    wanted += (r for term in node_terms(pod) or () for r in term.unmet(node))
    yield (
        f"it wants `{wanted[0]}`; {labels_against(wanted[0], labels)}" if wanted else "no term fits"
    )


class _Neighbours:
    def __init__(self, census: Census) -> None:
        self._census = census
        self._counts: dict[PodTerm, Counter[str | None]] = {}

    def broken_terms(self, pod: Obj) -> Iterator[str]:
        for kind in ("podAntiAffinity", "podAffinity"):
            for term in pod_terms(pod, kind):
                domain = self._census.domain_of(pod, term.topology_key)
                if domain is None or term.namespace_selector.requirements is not None:
                    continue
                is_own = namespace_of(pod) in term.namespaces and term.selector.matches(
                    labels_of(pod)
                )
                others = self._matching(term)[domain] - is_own
                if kind == "podAntiAffinity" and others:
                    yield f"its anti-affinity allows no other {term} pod in a `{term.topology_key}`"
                elif kind == "podAffinity" and not others and not is_own:
                    yield f"its affinity wants a {term} pod in the same `{term.topology_key}`"

    def _matching(self, term: PodTerm) -> Counter[str | None]:
        if term not in self._counts:
            pods = (
                p for name in term.namespaces for p in self._census.matching(term.selector, name)
            )
            self._counts[term] = Counter(
                self._census.domain_of(p, term.topology_key) for p in pods if not is_terminating(p)
            )
        return self._counts[term]
