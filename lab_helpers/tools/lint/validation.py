"""What the API server asks of a scheduling field beyond its type."""

import re
from collections.abc import Callable, Iterator

from lab_helpers.model.names import is_label_value
from lab_helpers.model.objects import Obj
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.selectors import NAME_FIELD
from lab_helpers.model.tolerations import COMPARISONS, as_number
from lab_helpers.tools.lint.flaw import Flaw

_INVALID = "invalid-field"


def toleration(entry: Obj) -> Iterator[Flaw]:
    exists = entry.get("operator") == "Exists"
    if exists and entry.get("value"):
        fix = "Remove the value, or write `operator: Equal`."
        yield Flaw(_INVALID, ("value",), "A toleration with `Exists` has a value.", fix)
    if not exists and not entry.get("key"):
        yield Flaw(_INVALID, (), "A toleration has no `key`.", "Give it the taint's key.")
    if entry.get("operator") in COMPARISONS and as_number(entry.get("value", "")) is None:
        problem = f"A toleration with `{entry['operator']}` has no whole number to compare with."
        yield Flaw(_INVALID, ("value",), problem, "Give it one as its `value`, in quotes.")
    if "tolerationSeconds" in entry and entry.get("effect") != "NoExecute":
        fix = "Remove it, or write `effect: NoExecute`."
        problem = "`tolerationSeconds` goes only with NoExecute."
        yield Flaw(_INVALID, ("tolerationSeconds",), problem, fix)


def requirement(entry: Obj) -> Iterator[Flaw]:
    operator, count = entry["operator"], len(entry.get("values", ()))
    if operator in ("In", "NotIn") and not count:
        fix = "List some, or use `Exists` or `DoesNotExist`."
        yield Flaw(_INVALID, ("operator",), f"`{operator}` has no `values`.", fix)
    elif operator in ("Exists", "DoesNotExist") and count:
        fix = "Remove them, or use `In` or `NotIn`."
        yield Flaw(_INVALID, ("values",), f"`{operator}` takes no `values`.", fix)
    elif operator in ("Gt", "Lt") and count != 1:
        fix = "Give it one whole number, in quotes."
        yield Flaw(_INVALID, ("values",), f"`{operator}` has {count} values.", fix)


def field_requirement(entry: Obj) -> Iterator[Flaw]:
    code, count = "invalid-match-fields", len(entry.get("values", ()))
    if entry["key"] != NAME_FIELD:
        problem = f"`matchFields` knows only `{NAME_FIELD}`, and this asks for `{entry['key']}`."
        yield Flaw(code, ("key",), problem, "For a label, use `matchExpressions`.")
    elif entry["operator"] not in ("In", "NotIn"):
        problem = f"`matchFields` has no operator `{entry['operator']}`."
        yield Flaw(code, ("operator",), problem, "Use `In` or `NotIn`.")
    elif count != 1:
        fix = "With `In`, give each node a term of its own; with `NotIn`, a requirement."
        yield Flaw(code, ("values",), f"`matchFields` takes one name, and has {count}.", fix)


def node_selector_terms(required: Obj) -> Iterator[Flaw]:
    if not required.get("nodeSelectorTerms"):
        problem = "The required node affinity has no terms."
        yield Flaw("empty-term", (), problem, "Add one under `nodeSelectorTerms`, or remove it.")


def weight(entry: Obj) -> Iterator[Flaw]:
    if not 1 <= entry["weight"] <= 100:
        yield Flaw(_INVALID, ("weight",), f"The weight is {entry['weight']}.", "Use 1 to 100.")


def spread(entry: Obj) -> Iterator[Flaw]:
    for key in ("maxSkew", "minDomains"):
        if entry.get(key, 1) < 1:
            yield Flaw(_INVALID, (key,), f"`{key}` is {entry[key]}.", "Use 1 or more.")
    if "minDomains" in entry and entry["whenUnsatisfiable"] != "DoNotSchedule":
        problem = "`minDomains` goes only with DoNotSchedule."
        yield Flaw(_INVALID, ("minDomains",), problem, "Remove it, or make the constraint hard.")
    yield from label_keys(entry)


def spreads(spec: Obj) -> Iterator[Flaw]:
    entries = spec.get("topologySpreadConstraints", ())
    pairs = [(entry["topologyKey"], entry["whenUnsatisfiable"]) for entry in entries]
    for index, (key, action) in enumerate(pairs):
        if (key, action) in pairs[:index]:
            problem = f"Two constraints are over `{key}` with {action}."
            yield Flaw(_INVALID, ("topologySpreadConstraints", index), problem, "Keep one of them.")


def label_keys(term: Obj) -> Iterator[Flaw]:
    for key in ("matchLabelKeys", "mismatchLabelKeys"):
        if term.get(key) and "labelSelector" not in term:
            yield Flaw(_INVALID, (key,), f"`{key}` needs a `labelSelector`.", "Add one.")


def label_values(labels: Obj) -> Iterator[Flaw]:
    for key, value in labels.items():
        if not is_label_value(value):
            fix = "Use up to 63 letters and digits, with `-`, `_` or `.` between them."
            yield Flaw(_INVALID, (key,), f"`{value}` can't be a label's value.", fix)


def resources(entry: Obj) -> Iterator[Flaw]:
    for name, request in entry.get("requests", {}).items():
        limit = entry.get("limits", {}).get(name, request)
        excess = parse_quantity(name, request) - parse_quantity(name, limit)
        if excess and needs_equal_limit(name):
            problem = f"The request for {name}, {request}, differs from its limit, {limit}."
            yield Flaw("limit-needed", ("requests", name), problem, "Make the two equal.")
        elif excess > 0:
            problem = f"The request for {name}, {request}, is above its limit, {limit}."
            yield Flaw(_INVALID, ("requests", name), problem, "Lower one, or raise the other.")
    for name, limit in entry.get("limits", {}).items():
        if is_extended(name) and parse_quantity("cpu", limit) % 1000:  # cpu counts in thousandths
            problem = f"{name} comes in whole units, and this asks for {limit}."
            yield Flaw(_INVALID, ("limits", name), problem, "Write a whole number.")


def is_extended(resource: str) -> bool:
    return "/" in resource and "kubernetes.io/" not in resource


def needs_equal_limit(resource: str) -> bool:
    """A node can't overcommit these."""
    return is_extended(resource) or resource.startswith("hugepages-")


def budget(spec: Obj) -> Iterator[Flaw]:
    given = [key for key in ("minAvailable", "maxUnavailable") if key in spec]
    if len(given) == 2:
        problem = "It has both `minAvailable` and `maxUnavailable`."
        yield Flaw(_INVALID, ("maxUnavailable",), problem, "Remove one of them.")
    for key in given:
        value = spec[key]
        if not (
            value >= 0 if type(value) is int else re.fullmatch(r"0{0,9}(100|[0-9]{1,2})%", value)
        ):
            fix = "Use a whole number without quotes, or a percentage from 0% to 100%."
            yield Flaw(_INVALID, (key,), f"`{key}` can't be `{value!s:.60}`.", fix)


def strategy(entry: Obj) -> Iterator[Flaw]:
    limits = entry.get("rollingUpdate")
    if limits is not None and entry.get("type") == "Recreate":
        problem = "`rollingUpdate` does not go with Recreate."
        yield Flaw(_INVALID, ("rollingUpdate",), problem, "Remove one of them.")
    elif limits and all(limits.get(key) in (0, "0%") for key in ("maxSurge", "maxUnavailable")):
        problem = "`maxSurge` and `maxUnavailable` are both 0."
        yield Flaw(_INVALID, ("rollingUpdate",), problem, "Raise one of them.")


# By the names of the schema's types. A rule sees only values whose fields have their shapes.
RULES: dict[str, Callable[[Obj], Iterator[Flaw]]] = {
    "DeploymentStrategy": strategy,
    "LabelSelectorRequirement": requirement,
    "Labels": label_values,
    "NodeFieldRequirement": field_requirement,
    "NodeSelector": node_selector_terms,
    "NodeSelectorRequirement": requirement,
    "PodAffinityTerm": label_keys,
    "PodDisruptionBudgetSpec": budget,
    "PreferredSchedulingTerm": weight,
    "ResourceRequirements": resources,
    "Toleration": toleration,
    "TopologySpreadConstraint": spread,
    "WeightedPodAffinityTerm": weight,
}
