"""Phrases that the plugins and the tools share. Backticks mark text from the cluster."""

from collections.abc import Mapping, Sequence

from lab_helpers.model.objects import Obj, is_terminating, name_of, namespace_of, node_of
from lab_helpers.model.selectors import Requirement
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import listed


def name_pods(pods: Sequence[Obj], namespace: str) -> str:
    """Such as "pod `web-1` (terminating)", for a reader who is in `namespace`."""
    names = []
    for pod in sorted(pods, key=name_of):
        prefix = "" if namespace_of(pod) == namespace else f"{namespace_of(pod)}/"
        state = " (terminating)" if is_terminating(pod) else ""
        names.append(f"`{prefix}{name_of(pod)}`{state if node_of(pod) else ' (nominated)'}")
    return f"{'pod' if len(pods) == 1 else 'pods'} {listed(names)}"


def labels_against(requirement: Requirement, labels: Mapping[str, str]) -> str:
    """What a node has in place of what a requirement wants, with any near miss."""
    key, operator, values = requirement
    if not requirement.is_valid:
        return f"{operator} needs one whole number, so no node matches"
    if key not in labels:
        if (similar := near_miss(key, labels)) is None:
            return f"the node has no `{key}` label"
        case = ". Label keys are case-sensitive" if similar.lower() == key.lower() else ""
        return f"the node has no `{key}` label, but has `{similar}={labels[similar]}`{case}"
    has = f"the node has `{key}={labels[key]}`"
    if operator == "In" and labels[key].lower() in map(str.lower, values):
        return f"{has}. Label values are case-sensitive"
    if operator == "In" and near_miss(labels[key], values):
        return f"{has}. Check the spelling"
    if operator in ("Gt", "Lt") and not labels[key].isdigit():
        return f"{has}, which is not a whole number"
    return has
