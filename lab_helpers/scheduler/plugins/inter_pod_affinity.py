"""Required pod affinity and anti-affinity: the pod's own, and that of the pods already placed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lab_helpers.model.objects import Obj, labels_of, name_of, namespace_of
from lab_helpers.model.selectors import (
    LABEL_OPERATORS,
    REQUIRED,
    Requirement,
    Selector,
    affinity_of,
    label_key_requirements,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import labels_against, name_pods
from lab_helpers.scheduler.unknown_words import describe
from lab_helpers.text.wording import listed

NOT_NEAR = "node(s) didn't match pod affinity rules"
TOO_NEAR = "node(s) didn't match pod anti-affinity rules"
REPELLED = "node(s) didn't satisfy existing pods anti-affinity rules"

_NAME_LABEL = "kubernetes.io/metadata.name"


@dataclass(frozen=True)
class PodTerm:
    topology_key: str
    selector: Selector
    namespaces: tuple[str, ...]
    namespace_selector: Selector
    source: Obj = field(compare=False)
    spans_all_namespaces: bool = False

    def __str__(self) -> str:
        return f"`{self.selector}`"

    @cached_property
    def unknown_operator(self) -> str | None:
        parts = (*(self.selector.requirements or ()), *(self.namespace_selector.requirements or ()))
        return next((r.operator for r in parts if r.operator not in LABEL_OPERATORS), None)


def pod_terms(pod: Obj, kind: str) -> list[PodTerm]:
    """The required terms. `kind` is podAffinity or podAntiAffinity."""
    return [parse_term(pod, term) for term in affinity_of(pod, kind).get(REQUIRED) or ()]


def parse_term(owner: Obj, term: Obj) -> PodTerm:
    selector = Selector.parse(term.get("labelSelector"))
    # The API server folds these keys into the selector when it stores a pod.
    if "uid" not in owner["metadata"]:
        folded = {requirement.key for requirement in selector.requirements or ()}
        more = label_key_requirements(owner, term)
        selector = selector.narrowed([r for r in more if r.key not in folded])
    namespaces = tuple(term.get("namespaces") or ())
    if not namespaces and term.get("namespaceSelector") is None:
        namespaces = (namespace_of(owner),)
    namespace_selector = Selector.parse(term.get("namespaceSelector"))
    return PodTerm(term["topologyKey"], selector, namespaces, namespace_selector, term)


def _own_terms(pod: Obj, kind: str) -> list[PodTerm]:
    """1.34 also tries the incoming pod's namespaceSelector on no labels at all.

    So one made only of NotIn and DoesNotExist takes in every namespace.
    """
    return [
        replace(term, spans_all_namespaces=term.namespace_selector.matches({}))
        for term in pod_terms(pod, kind)
    ]


class InterPodAffinity(Rule):
    """A failure is about a PodTerm (affinity), one with its rivals (anti-affinity), or pods."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._unknown_namespaces: set[str] = set()
        self._wanted = _own_terms(cycle.pod, "podAffinity")
        # One pod has to satisfy all the affinity terms at once.
        candidates = cycle.matching(self._wanted[0].selector) if self._wanted else []
        self._friends = [pod for pod in candidates if self._is_friend(pod)]
        self._near = [self._by_domain(term, self._friends) for term in self._wanted]
        self._is_first = not any(self._near) and self._is_friend(cycle.pod)

        self._avoided = []
        for term in _own_terms(cycle.pod, "podAntiAffinity"):
            rivals = [pod for pod in cycle.matching(term.selector) if self._in_scope(term, pod)]
            self._avoided.append((term, self._by_domain(term, rivals)))
        placed_terms = cycle.snapshot.memo("repelling", self._placed_terms).items()
        self._repelling = [
            (term, self._by_domain(term, cycle.present(owners)))
            for term, owners in placed_terms
            if self._selects(term, cycle.pod)
        ]
        self._may_repel = [
            (term, self._by_domain(term, cycle.present(owners)))
            for term, owners in placed_terms
            if term.unknown_operator
        ]
        self._names: dict[int, str] = {}
        # The scheduler then leaves this rule out, and so overlooks a nominee's anti-affinity.
        self._is_skipped = not (
            self._wanted or self._avoided or any(domains for _, domains in self._repelling)
        )

    def _placed_terms(self) -> dict[PodTerm, list[Obj]]:
        owners: dict[PodTerm, list[Obj]] = defaultdict(list)
        # Replicas carry the same terms, and comparing them is far quicker than parsing them.
        last_seen: dict[str, tuple[object, list[list[Obj]]]] = {}
        for pod in self.cycle.placed_pods():
            if not pod["spec"].get("affinity"):
                continue
            if not (terms := affinity_of(pod, "podAntiAffinity").get(REQUIRED)):
                continue
            family = f"{namespace_of(pod)} {labels_of(pod)}"
            if family not in last_seen or last_seen[family][0] != terms:
                parsed = dict.fromkeys(pod_terms(pod, "podAntiAffinity"))
                last_seen[family] = terms, [owners[term] for term in parsed]
            for pods in last_seen[family][1]:
                pods.append(pod)
        return owners

    def _by_domain(self, term: PodTerm, pods: list[Obj]) -> dict[str | None, list[Obj]]:
        domains: dict[str | None, list[Obj]] = {}
        for pod in pods:
            if (domain := self.cycle.labels_around(pod).get(term.topology_key)) is not None:
                domains.setdefault(domain, []).append(pod)
        return domains

    def _is_friend(self, pod: Obj) -> bool:
        return all(self._selects(term, pod) for term in self._wanted)

    def _selects(self, term: PodTerm, pod: Obj) -> bool:
        if term.unknown_operator:
            return False
        return term.selector.matches(labels_of(pod)) and self._in_scope(term, pod)

    def _in_scope(self, term: PodTerm, pod: Obj) -> bool:
        name = namespace_of(pod)
        if term.spans_all_namespaces or name in term.namespaces:
            return True
        namespace = self.cycle.snapshot.get("Namespace", name)
        requirements = term.namespace_selector.requirements or ()
        if namespace is None and any(r.key != _NAME_LABEL for r in requirements):
            self._unknown_namespaces.add(name)
            return False
        labels = labels_of(namespace) if namespace else {}
        return term.namespace_selector.matches(labels | {_NAME_LABEL: name})

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        if self._unknown_namespaces:
            names = listed([f"`{name}`" for name in sorted(self._unknown_namespaces)])
            yield self.doubt(f"a namespaceSelector needs the Namespace {names}, which was not read")
        elif "Pod" not in self.cycle.snapshot.unread:
            yield from self._affinity(node, nominees)
        if not self._is_skipped:
            yield from self._anti_affinity(node, nominees)
        for term, domains in self._may_repel:
            if owners := domains.get(labels_of(node).get(term.topology_key)):
                whose = f"the anti-affinity of {self._name(owners)}"
                yield self.doubt(describe(whose, "operator", str(term.unknown_operator)))

    def _affinity(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        labels = labels_of(node)
        for term, near in zip(self._wanted, self._near, strict=True):
            key = term.topology_key
            if key not in labels:
                lacks = labels_against(Requirement(key, "Exists"), labels)
                yield self.fail(NOT_NEAR, f"pod affinity goes by `{key}`; {lacks}", term)
            elif not (labels[key] in near or self._is_first or any(map(self._is_friend, nominees))):
                wanted = " and ".join(dict.fromkeys(map(str, self._wanted)))
                detail = f"pod affinity wants a pod matching {wanted} {_place(node, key)}"
                yield self.fail(NOT_NEAR, f"{detail}; {self._whereabouts(term, near)}", term)

    def _whereabouts(self, term: PodTerm, near: dict[str | None, list[Obj]]) -> str:
        if id(term) not in self._names:
            if near:
                found = f"there is one only in {listed(sorted(f'`{name}`' for name in near))}"
            elif self._friends:
                found = f"those that match are on nodes with no `{term.topology_key}` label"
            elif others := [
                p for p in self.cycle.matching(term.selector) if not self._in_scope(term, p)
            ]:
                who = name_pods(others, self.cycle.namespace)
                found = f"the term does not look in the namespace of {who}"
            else:
                found = "no placed pod matches" + " all the terms" * (len(self._wanted) > 1)
            self._names[id(term)] = found
        return self._names[id(term)]

    def _anti_affinity(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        labels = labels_of(node)
        for term, domains in self._avoided:
            if (domain := labels.get(term.topology_key)) is None:
                continue
            rivals = domains.get(domain, [])
            if coming := [pod for pod in nominees if self._selects(term, pod)]:
                rivals = rivals + coming
            if rivals:
                place = _place(node, term.topology_key)
                detail = f"anti-affinity avoids {term} {place}, and finds {self._name(rivals)}"
                yield self.fail(TOO_NEAR, detail, (term, rivals))

        repelling = [(t, domains.get(labels.get(t.topology_key))) for t, domains in self._repelling]
        repelling += [
            (term, [pod])
            for pod in nominees
            for term in pod_terms(pod, "podAntiAffinity")
            if term.topology_key in labels and self._selects(term, self.cycle.pod)
        ]
        for term, owners in repelling:
            if owners:
                place = _place(node, term.topology_key)
                detail = f"the anti-affinity of {self._name(owners)} allows no {term} pod {place}"
                yield self.fail(REPELLED, detail, owners)

    def _name(self, pods: list[Obj]) -> str:
        # Every node of a zone names the same pods, and sorting thousands each time would show.
        if len(pods) < 10 or "nodeName" not in pods[-1]["spec"]:
            return name_pods(pods, self.cycle.namespace)
        if id(pods) not in self._names:
            self._names[id(pods)] = name_pods(pods, self.cycle.namespace)
        return self._names[id(pods)]


def pods_in_the_way(failure: Failure) -> list[Obj]:
    """Those that the pod avoids, or that avoid it. Empty for any other failure."""
    if failure.reason == TOO_NEAR:
        return list(failure.about[1])
    return list(failure.about) if failure.reason == REPELLED else []


def _place(node: Obj, key: str) -> str:
    value = labels_of(node)[key]
    return "on this node" if value == name_of(node) else f"in `{key}={value}`"


def selects(term: PodTerm, pod: Obj, snapshot: Snapshot) -> bool:
    namespace = snapshot.get("Namespace", namespace_of(pod))
    in_scope = namespace_of(pod) in term.namespaces or bool(
        namespace and term.namespace_selector.matches(labels_of(namespace))
    )
    return in_scope and term.selector.matches(labels_of(pod))
