"""Pods that are not where their rules would put them today."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from lab_helpers.model.objects import (
    CONTROL_PLANE,
    Obj,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.selectors import equalities, matches_node, node_matcher, node_terms
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints, lasting_taints
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import format_taint, untolerated
from lab_helpers.scheduler.phrases import labels_against
from lab_helpers.scheduler.plugins.inter_pod_affinity import PodTerm, pod_terms
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.census import Census, Family
from lab_helpers.tools.audit.pools import Pools
from lab_helpers.tools.findings.finding import Finding, Subject


def misplaced_pods(census: Census, pools: Pools) -> Iterator[Finding]:
    tainted = {name for name, node in census.nodes.items() if lasting_taints(node)}
    neighbours = _Neighbours(census)
    for family in census.families.values():
        found: dict[str, list[str]] = defaultdict(list)
        for pod in () if family.is_per_node else family.pods:
            node, spec = census.node_of(pod), pod["spec"]
            broken = []
            if spec.get("nodeSelector") or spec.get("affinity"):
                broken += [*_unmet_labels(pod, node), *neighbours.broken_terms(pod)]
            if name_of(node) in tainted:
                taints = (t for t in closing_taints(pod, node) if not pools.is_pool(t))
                broken += (f"it does not tolerate `{format_taint(taint)}`" for taint in taints)
            for why in broken[:1]:
                found[why].append(name_of(node))
        for why, nodes in found.items():
            yield _misplaced(family, why, nodes)


def _misplaced(family: Family, why: str, nodes: list[str]) -> Finding:
    return Finding(
        "misplaced-pod",
        "warning",
        family.subject,
        f"{counted(len(nodes), 'pod')} on {listed(sorted(set(nodes)))} would not be put there "
        f"today: {why}.",
        "The scheduler never moves a pod. Its replacement will go elsewhere, or stay Pending.",
        "Mend the node or the rule. If both are right, see that there is room, and restart it.",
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


def daemon_set_gaps(census: Census) -> Iterator[Finding]:
    snapshot = census.snapshot
    waiting = {
        (namespace_of(pod), owner["name"])
        for pod in snapshot.pods
        if not node_of(pod) and (owner := controller_of(pod)) and owner["kind"] == "DaemonSet"
    }
    for daemon_set in snapshot.of_kind("DaemonSet"):
        subject = Subject("DaemonSet", namespace_of(daemon_set), name_of(daemon_set))
        pod = pod_from_template(Snapshot([]), daemon_set)
        family = census.families.get(subject)
        served = set(map(node_of, family.pods)) if family else set()
        gaps: dict[str, list[str]] = defaultdict(list)
        for node in filter(node_matcher(pod), snapshot.nodes):
            # Leaving the control plane out is the default, and mostly meant.
            if name_of(node) in served or CONTROL_PLANE in labels_of(node):
                continue
            if taints := closing_taints(pod, node):
                gaps[format_taint(taints[0])].append(name_of(node))
            elif (family or subject[1:] in waiting) and not untolerated(pod, node):
                gaps[""].append(name_of(node))
        for taint, nodes in sorted(gaps.items()):
            why = (
                f"it does not tolerate `{taint}`" if taint else "its pod there has not been placed"
            )
            yield Finding(
                "daemonset-gap",
                "warning",
                subject,
                f"It has no pod on {listed(nodes)}: {why}.",
                "Those nodes go without it" + (", and no pod shows as Pending." if taint else "."),
                "Tolerate that taint's key, or leave those nodes out with node affinity."
                if taint
                else "Make room there, or give it a priority that may preempt.",
            )
