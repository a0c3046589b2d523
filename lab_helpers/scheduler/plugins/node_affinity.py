"""A node must match all of the nodeSelector, and one term of the required node affinity."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj, labels_of
from lab_helpers.model.selectors import (
    PREFERRED,
    NodeTerm,
    Requirement,
    affinity_of,
    equalities,
    node_terms,
)
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import labels_against

MISMATCH = "node(s) didn't match Pod's node affinity/selector"
NOT_NAMED = "node(s) didn't satisfy plugin(s) [NodeAffinity]"


class NodeAffinity(Rule):
    """A failure is about one Requirement of the nodeSelector, or about the list of terms."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._selector = equalities(cycle.spec.get("nodeSelector") or {})
        self._terms = node_terms(cycle.pod)

    def blockers(self) -> Iterator[Failure]:
        if named_nodes(self.cycle.pod) == set():
            yield self.fail(
                "pod affinity terms conflict",
                "each term of the node affinity wants `metadata.name` to be two names at once. "
                "Give each node a term of its own",
                self._terms,
            )

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        labels = labels_of(node)
        for pair in self._selector:
            if not pair.matches(labels):
                detail = f"nodeSelector wants `{pair}`; {labels_against(pair, labels)}"
                yield self.fail(MISMATCH, detail, pair)
        terms = self._terms
        if terms is None or any(term.matches(node) for term in terms):
            return
        if len(terms) == 1:
            detail = f"node affinity {_complaint(terms[0], node)}"
        else:
            each = (f". Term {n} {_complaint(term, node)}" for n, term in enumerate(terms, 1))
            detail = f"node affinity needs one of its {len(terms)} terms to match{''.join(each)}"
        yield self.fail(MISMATCH, detail, terms)


def _complaint(term: NodeTerm, node: Obj) -> str:
    if term.is_empty:
        return "has no requirement, and an empty term matches no node"
    return ". It also ".join(
        f"wants the node's name to match `{unmet}`"
        if unmet in term.fields
        else f"wants `{unmet}`; {labels_against(unmet, labels_of(node))}"
        for unmet in term.unmet(node)
    )


def named_nodes(pod: Obj) -> set[str] | None:
    """When every term names its nodes, the scheduler does not look at the others at all."""
    terms = node_terms(pod)
    if not terms:
        return None
    named: set[str] = set()
    for term in terms:
        choices = [set(field.values) for field in term.fields if field.operator == "In"]
        if not choices:
            return None
        named |= set.intersection(*choices)
    return named


def scoring_error(pod: Obj) -> Failure | None:
    """A preference that the API accepts but the scheduler cannot parse ends the whole attempt."""
    for preference in affinity_of(pod, "nodeAffinity").get(PREFERRED) or ():
        for expression in (preference.get("preference") or {}).get("matchExpressions") or ():
            if not (requirement := Requirement.parse(expression)).is_valid:
                return Failure(
                    "NodeAffinity",
                    f"the preferred node affinity `{requirement}` needs a whole number. "
                    "The scheduler stops with an error when it comes to score the nodes.",
                    'running PreScore plugin "NodeAffinity"',
                    requirement,
                )
    return None
