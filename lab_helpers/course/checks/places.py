"""Judging a pod's node rules on every node that could exist."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Any

from lab_helpers.board.controls.notation import parse_selector
from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.pod_rules import SPREAD, rules_of
from lab_helpers.course.workload import SHORT_KEYS, Workload
from lab_helpers.model.objects import CONTROL_PLANE, HOSTNAME, ZONE, Obj, labels_of, name_of
from lab_helpers.model.selectors import (
    Requirement,
    Selector,
    equalities,
    matches_node,
    node_terms,
    preference_of,
)
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import format_taint
from lab_helpers.text.wording import joined

_NEW_NAME = "worker-new"
_NEW_VALUE = "other"
_LEAST_LEAD = 0.1  # of a preferred node's weight
_COMPARISONS = {">": "Gt", "<": "Lt"}

Labels = dict[str, str | None]  # None is for a label that the node lacks


class Nodes:
    """The nodes that match any of the selectors, today's and tomorrow's."""

    def __init__(self, name: str, *selectors: str, taints: Sequence[str] = ()) -> None:
        self.name = name
        self._terms = [_requirements(selector) for selector in selectors]
        self._keys = {requirement.key for term in self._terms for requirement in term}
        self._taints = [parse_taint(taint) for taint in taints]

    def __contains__(self, node: Any) -> bool:
        return any(Selector(term).matches(labels_of(node)) for term in self._terms)


def _requirements(text: str) -> tuple[Requirement, ...]:
    def spelt_out(requirement: Requirement) -> Requirement:
        key, operator, values = requirement
        if comparison := re.fullmatch(r"(.+)([<>])(\d+)", key):  # only nodes have these two
            key, operator, values = comparison[1], _COMPARISONS[comparison[2]], (comparison[3],)
        return Requirement(SHORT_KEYS.get(key, key), operator, values)

    return tuple(map(spelt_out, Selector.parse(parse_selector(text)).requirements or ()))


def taken_outside(work: Workload, place: Nodes) -> str | None:
    """A new node outside the place that its rules allow, in words."""
    for labels, node in _new_nodes(work, place, may_be_bare=True):
        if node not in place and matches_node(work.template, node):
            return _described(labels)
    return None


def refused_inside(work: Workload, place: Nodes) -> str | None:
    """A new node of the place that its rules do not allow, in words."""
    for labels, node in _new_nodes(work, place, may_be_bare=False):
        if node in place and not work.allows(node | {"spec": {"taints": place._taints}}):
            taints = " and ".join(f"`{format_taint(taint)}`" for taint in place._taints)
            return _described(labels) + (f", tainted {taints}," if work.allows(node) else "")
        if node in place and (lacking := set(_spread_keys(work)) - labels_of(node).keys()):
            return f"{_described(labels)}, which its spread by `{min(lacking)}` can't count,"
    return None


def _spread_keys(work: Workload) -> list[str]:
    """A hard spread rules out a node that lacks its key."""
    return [rule.term.topology_key for rule in rules_of(work.template, SPREAD, required=True)]


def _new_nodes(work: Workload, place: Nodes, may_be_bare: bool) -> Iterator[tuple[Labels, Obj]]:
    """One for each way in which the place and the rules can tell workers apart.

    Unless `may_be_bare`, a label that the place does not name, and that all its nodes have today,
    is on every new one too.
    """
    everyone = [labels_of(node) for node in work.snapshot.nodes]
    members = [labels_of(node) for node in work.snapshot.nodes if node in place]
    alike = {k: v for k, v in everyone[0].items() if all(o.get(k) == v for o in everyone)}
    asked = [*(r for term in place._terms for r in term), *_node_requirements(work.template)]
    asked += [Requirement(key, "Exists", ()) for key in _spread_keys(work)]
    choices = {}
    for key in dict.fromkeys([*(r.key for r in asked), HOSTNAME]):
        if key in alike or key == CONTROL_PLANE:  # such as the operating system
            continue
        requirements = [r for r in asked if r.key == key]
        values: list[str | None] = [*_values(key, requirements, everyone)]
        is_usual = key not in place._keys and all(key in labels for labels in members)
        if key != HOSTNAME and (may_be_bare or not is_usual):
            values.append(None)
        choices[key] = _one_of_each_sort(key, values, requirements)
    for values_ in product(*choices.values()):
        chosen: Labels = dict(zip(choices, values_, strict=True))
        labels = alike | {key: value for key, value in chosen.items() if value is not None}
        yield chosen, _new_node(labels, labels[HOSTNAME])


def _node_requirements(pod: Obj) -> Iterator[Requirement]:
    yield from equalities(pod["spec"].get("nodeSelector") or {})
    for term in node_terms(pod) or ():
        yield from term.expressions
        yield from (field._replace(key=HOSTNAME) for field in term.fields)


def _values(key: str, requirements: list[Requirement], nodes: list[dict[str, str]]) -> list[str]:
    """Those that are known, and then one that is not."""
    known = sorted({labels[key] for labels in nodes if key in labels})
    named = [value for requirement in requirements for value in requirement.values]
    if key == HOSTNAME:
        return [_NEW_NAME, *(name for name in named if name not in known)]
    numbers = sorted({int(value) for value in named if value.isdecimal()})
    named += [str(near) for number in numbers for near in (number + 1, number - 1) if near >= 0]
    fresh = (f"zone-{letter}" for letter in ascii_lowercase) if key == ZONE else ()
    new = next((value for value in fresh if value not in (*known, *named)), _NEW_VALUE)
    return [*known, *named, new]


def _one_of_each_sort(
    key: str, values: list[str | None], requirements: list[Requirement]
) -> list[str | None]:
    """Values that meet the same requirements get the same verdict, so the first stands for all."""
    sorts: dict[tuple[bool, ...], str | None] = {}
    for value in values:
        labels = {} if value is None else {key: value}
        sorts.setdefault(tuple(r.matches(labels) for r in requirements), value)
    return list(sorts.values())


def _described(labels: Labels) -> str:
    """Such as "A new node in zone-d with `disk=ssd` and no `spot` label"."""
    name, zone = labels[HOSTNAME], labels.get(ZONE)
    rest = [
        f"no `{key}` label" if value is None else f"`{key}={value}`"
        for key, value in labels.items()
        if key != HOSTNAME and not (key == ZONE and zone)
    ]
    named, where = f" named {name}" if name != _NEW_NAME else "", f" in {zone}" if zone else ""
    return f"A new node{named}{where}" + (f" with {joined(rest)}" if rest else "")


def require_preferred(work: Workload, place: Nodes, among: Sequence[str]) -> None:
    nodes = [node for node in work.snapshot.nodes if name_of(node) in among]
    require(
        work.replicas < 2 or place._keys.isdisjoint(_spread_keys(work)),
        f"a hard spread by `{min(place._keys)}` sends pods of `{work.name}` out of {place.name}.",
    )
    pairs = product((n for n in nodes if n in place), [n for n in nodes if n not in place])
    for inside, outside in pairs:
        weights = [preference_of(work.template, node) for node in (inside, outside)]
        require(
            weights[0] > weights[1],
            f"the preferred node affinity of `{work.name}` gives {name_of(inside)} a weight of "
            f"{weights[0]}, and {name_of(outside)} {weights[1]}. It has to favour {place.name}.",
        )
        require(
            weights[0] - weights[1] >= weights[0] * _LEAST_LEAD,
            f"`{work.name}` gives {name_of(inside)} a weight of {weights[0]}, and "
            f"{name_of(outside)} {weights[1]}. The scheduler scales the highest sum to 100, so "
            "a lead that small is lost to almost any other score.",
        )
        # Two new nodes, which differ only in what makes the place.
        rest = {k: v for k, v in labels_of(inside).items() if k not in place._keys}
        better, worse = (
            _new_node(rest | {k: v for k, v in labels_of(node).items() if k in place._keys})
            for node in (inside, outside)
        )
        require(
            preference_of(work.template, better) > preference_of(work.template, worse),
            f"`{work.name}` favours {place.name} only by their names, or by what else they have "
            "today. It would not favour a new node of that kind. "
            f"Prefer the label `{min(place._keys)}`.",
        )
    for inside in (node for node in nodes if node in place):
        _require_lead_over_strangers(work, place, inside)


def _require_lead_over_strangers(work: Workload, place: Nodes, inside: Obj) -> None:
    for key, value in product(sorted(place._keys), (_NEW_VALUE, None)):
        rest = {k: v for k, v in labels_of(inside).items() if k != key}
        stranger = _new_node(rest | ({key: value} if value else {}))
        if stranger not in place and matches_node(work.template, stranger):
            require(
                preference_of(work.template, stranger) < preference_of(work.template, inside),
                f"`{work.name}` favours more than {place.name}. "
                f"{_described({HOSTNAME: _NEW_NAME, key: value})} would rank as high.",
            )


def _new_node(labels: dict[str, str], name: str = _NEW_NAME) -> Obj:
    return {"metadata": {"name": name, "labels": labels | {HOSTNAME: name}}}


def names_a_node(work: Workload) -> bool:
    requirements = _node_requirements(work.template)
    return any(r.key == HOSTNAME and r.operator == "In" for r in requirements)
