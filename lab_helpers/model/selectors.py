"""Label selectors, nodeSelector and node affinity."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lab_helpers.model.objects import Obj, labels_of, name_of

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
NAME_FIELD = "metadata.name"
LABEL_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")
NODE_OPERATORS = (*LABEL_OPERATORS, "Gt", "Lt")

_INTEGER = re.compile(r"[0-9]{1,18}")


class Requirement(NamedTuple):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    @classmethod
    def parse(cls, expression: Obj) -> "Requirement":
        return cls(expression["key"], expression["operator"], tuple(expression.get("values") or ()))

    @property
    def is_valid(self) -> bool:
        """The API accepts Gt and Lt with any one value; the scheduler needs a whole number."""
        if self.operator not in ("Gt", "Lt"):
            return self.operator in LABEL_OPERATORS
        return len(self.values) == 1 and bool(_INTEGER.fullmatch(self.values[0]))

    def matches(self, labels: Mapping[str, str]) -> bool:
        key, operator, values = self
        value = labels.get(key)
        if operator == "In":
            return value in values
        if operator == "NotIn":
            return value not in values
        if operator == "Exists":
            return value is not None
        if operator == "DoesNotExist":
            return value is None
        if value is None or not _INTEGER.fullmatch(value) or not self.is_valid:
            return False
        return int(value) > int(values[0]) if operator == "Gt" else int(value) < int(values[0])

    def __str__(self) -> str:
        key, operator, values = self
        if operator == "In" and len(values) == 1:
            return f"{key}={values[0]}"
        if operator in ("In", "NotIn"):
            return f"{key} {operator} ({', '.join(values)})"
        return " ".join((key, operator, *values))


@dataclass(frozen=True)
class Selector:
    """A label selector. An empty one matches everything; a missing one (None) matches nothing."""

    requirements: tuple[Requirement, ...] | None

    @classmethod
    def parse(cls, label_selector: Obj | None) -> "Selector":
        if label_selector is None:
            return cls(None)
        pairs = label_selector.get("matchLabels") or {}
        expressions = label_selector.get("matchExpressions") or ()
        return cls((*equalities(pairs), *map(Requirement.parse, expressions)))

    def narrowed(self, more: list[Requirement]) -> "Selector":
        if self.requirements is None:
            return self
        return Selector(tuple(dict.fromkeys((*self.requirements, *more))))

    def matches(self, labels: Mapping[str, str]) -> bool:
        if self.requirements is None:
            return False
        for requirement in self.requirements:  # noqa: SIM110 - twice as fast as all()
            if not requirement.matches(labels):
                return False
        return True

    def __str__(self) -> str:
        if self.requirements is None:
            return "no labelSelector"
        return ", ".join(map(str, self.requirements)) or "any labels"


class NodeTerm(NamedTuple):
    """One of the alternatives in nodeSelectorTerms."""

    expressions: tuple[Requirement, ...]
    fields: tuple[Requirement, ...]

    @classmethod
    def parse(cls, term: Obj) -> "NodeTerm":
        return cls(
            tuple(map(Requirement.parse, term.get("matchExpressions") or ())),
            tuple(map(Requirement.parse, term.get("matchFields") or ())),
        )

    @property
    def is_empty(self) -> bool:
        return not self.expressions and not self.fields

    def unmet(self, node: Obj) -> list[Requirement]:
        labels, fields = labels_of(node), {NAME_FIELD: name_of(node)}
        return [r for r in self.expressions if not r.matches(labels)] + [
            r for r in self.fields if not r.matches(fields)
        ]

    def matches(self, node: Obj) -> bool:
        return not self.is_empty and not self.unmet(node)


def equalities(pairs: Mapping[str, str]) -> list[Requirement]:
    return [Requirement(key, "In", (value,)) for key, value in sorted(pairs.items())]


def affinity_of(pod: Obj, kind: str) -> Obj:
    """`kind` is nodeAffinity, podAffinity or podAntiAffinity."""
    return (pod["spec"].get("affinity") or {}).get(kind) or {}


def node_terms(pod: Obj) -> list[NodeTerm] | None:
    """The terms of the required node affinity, or None if the pod has none."""
    required = affinity_of(pod, "nodeAffinity").get(REQUIRED)
    if required is None:
        return None
    return [NodeTerm.parse(term or {}) for term in required.get("nodeSelectorTerms") or ()]


def node_requirements(pod: Obj) -> list[Requirement]:
    """Of its nodeSelector, and of every term of its required node affinity."""
    in_terms = (rule for term in node_terms(pod) or () for rule in term.expressions)
    return [*equalities(pod["spec"].get("nodeSelector") or {}), *in_terms]


def matches_labels(label_selector: Obj | None, labels: Mapping[str, str]) -> bool:
    return Selector.parse(label_selector).matches(labels)


def matches_node(pod: Obj, node: Obj) -> bool:
    """Both the nodeSelector and the required node affinity."""
    return node_matcher(pod)(node)


def node_matcher(pod: Obj) -> Callable[[Obj], bool]:
    """`matches_node` for many nodes, with the pod's terms parsed once."""
    pairs, terms = (pod["spec"].get("nodeSelector") or {}).items(), node_terms(pod)
    return lambda node: (
        pairs <= labels_of(node).items()
        and (terms is None or any(term.matches(node) for term in terms))
    )


def preference_of(pod: Obj, node: Obj) -> int:
    """The sum of the weights of its preferred node affinity that the node meets."""
    entries = affinity_of(pod, "nodeAffinity").get(PREFERRED) or ()
    return sum(e["weight"] for e in entries if NodeTerm.parse(e["preference"]).matches(node))


def label_key_requirements(owner: Obj, term: Obj) -> list[Requirement]:
    labels = labels_of(owner)
    return [
        Requirement(key, operator, (labels[key],))
        for keys, operator in (("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn"))
        for key in term.get(keys) or ()
        if key in labels
    ]


def pod_selecting_terms(spec: Obj) -> list[Obj]:
    """Each part of a spec that selects other pods."""
    terms = list(spec.get("topologySpreadConstraints") or ())
    for kind in ("podAffinity", "podAntiAffinity"):
        affinity = affinity_of({"spec": spec}, kind)
        terms += affinity.get(REQUIRED) or ()
        terms += (soft.get("podAffinityTerm") or {} for soft in affinity.get(PREFERRED) or ())
    return terms


def unmerge_label_keys(spec: Obj) -> None:
    """The API server merged these keys into the selector, and refuses a pod that has both."""
    for term in pod_selecting_terms(spec):
        keys = {*(term.get("matchLabelKeys") or ()), *(term.get("mismatchLabelKeys") or ())}
        if keys and (expressions := (term.get("labelSelector") or {}).get("matchExpressions")):
            kept = [expression for expression in expressions if expression["key"] not in keys]
            term["labelSelector"] = term["labelSelector"] | {"matchExpressions": kept}
