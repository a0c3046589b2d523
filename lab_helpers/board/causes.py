"""Words for the changes that make pods come and go."""

from collections.abc import Iterator

from lab_helpers.board.node_life import dollars, phase_of_node, phase_of_taint, price_of
from lab_helpers.board.workloads import short_name, title_of
from lab_helpers.model import marks
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    condition_of,
    is_ready,
    labels_of,
    name_of,
    node_of,
    taints_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import format_taint, untolerated

_BUILT_IN_TAINT = "node.kubernetes.io/"


def node_changes(old: Obj | None, new: Obj | None) -> Iterator[tuple[str, bool]]:
    """Each with whether somebody asked for it, or else a controller did it."""
    if not old or not new:
        yield _came_or_went(new or old or {}, bool(new))
        return
    name = name_of(new)
    # While a start-up taint keeps pods away, a node's getting ready changes nothing for them.
    is_starting = phase_of_node(old) == phase_of_node(new) == "starting"
    for (was, _), (state, is_asked_for) in zip(_states(old), _states(new), strict=True):
        if state != was and not (is_starting and state == "is Ready"):
            yield f"{name} {state}", is_asked_for
    yield from ((text, True) for text in _label_changes(old, new, name))
    before, after = (set(map(format_taint, taints_of(node))) for node in (old, new))
    for taint in sorted(before ^ after):
        if is_starting and taint.startswith(f"{_BUILT_IN_TAINT}not-ready:"):
            continue
        verb = "added to" if taint in after else "removed from"
        phase = phase_of_taint(parse_taint(taint))
        is_routine = phase or taint.startswith(_BUILT_IN_TAINT)
        yield f"taint {taint} {verb} {name}", not is_routine
    if (price := price_of(new)) is not None and price != price_of(old):
        yield f"{name} now costs {dollars(price)} an hour", True
    had, has = (node["status"].get("allocatable") or {} for node in (old, new))
    for resource in _differing(had, has):
        yield f"{name} now offers {has.get(resource, 0)} of {resource}", True


def _came_or_went(node: Obj, came: bool) -> tuple[str, bool]:
    text = f"node {name_of(node)} {'joined' if came else 'removed'}"
    if came and phase_of_node(node) == "starting":
        text += " with a start-up taint"
    if price := price_of(node):
        text += f": {dollars(price)} an hour {'more' if came else 'less'}"
    return text, not marks.is_marked(node, marks.AUTOSCALER)


def _states(node: Obj) -> list[tuple[str, bool]]:
    return [
        ("stopped" if marks.is_marked(node, marks.STOPPED) else "started", True),
        ("is Ready" if is_ready(node) else "is NotReady", False),
        ("cordoned" if node["spec"].get("unschedulable") else "uncordoned", True),
    ]


def _label_changes(old: Obj, new: Obj, name: str) -> Iterator[str]:
    for key, value in sorted(labels_of(new).items() - labels_of(old).items()):
        yield f"label {key}={value} added to {name}"
    for key in sorted(labels_of(old).keys() - labels_of(new).keys()):
        yield f"label {key} removed from {name}"


def pod_edits(old: Obj, new: Obj) -> Iterator[str]:
    """The few things that can change in a pod that exists."""
    name = short_name(new)
    yield from _label_changes(old, new, name)
    for field in ("tolerations", "nodeSelector", "affinity"):
        if old["spec"].get(field) != new["spec"].get(field):
            yield f"{name} has {'new' if new['spec'].get(field) else 'no more'} {field}"


def object_changes(old: Obj | None, new: Obj | None) -> Iterator[str]:
    """Of a workload, a budget or any other kind that can decide where a pod goes."""
    obj = new or old or {}
    name = f"{obj['kind']} {title_of(obj)}"
    if not old or not new:
        yield f"{name} {'created' if new else 'deleted'}"
        return
    yield from _label_changes(old, new, name) if obj["kind"] == "Namespace" else ()
    before, after = old.get("spec") or {}, new.get("spec") or {}
    changed = _differing(before, after)
    if "replicas" in changed:
        yield f"{name} scaled from {before['replicas']} to {after['replicas']}"
    if "strategy" in changed:
        yield f"{name} has a new rollout strategy"
    if "paused" in changed:
        yield f"{name} {'paused' if after.get('paused') else 'resumed'}"
    if "suspend" in changed:
        yield f"{name} {'suspended' if after.get('suspend') else 'resumed'}"
    if "template" in changed:
        fields = _differing(before["template"]["spec"], after["template"]["spec"])
        stamps = (annotations_of(spec["template"]) for spec in (before, after))
        if any(key.endswith("/restartedAt") for key in _differing(*stamps)):
            yield f"{name} restarted, which makes a new revision"
        else:
            yield f"{name} has a new pod template" + (f" ({', '.join(fields)})" if fields else "")
    told = ("replicas", "strategy", "paused", "suspend", "template")
    if others := [field for field in changed if field not in told]:
        yield f"{name} changed ({', '.join(others)})"


def _differing(before: Obj, after: Obj) -> list[str]:
    return sorted(field for field in before | after if before.get(field) != after.get(field))


def disruption(snapshot: Snapshot, pod: Obj, timer: int | None) -> tuple[str, str] | None:
    """What removed the pod against its will, as a verb and the words that follow the node.

    `timer` is the number of seconds that its toleration was counted down from, if that is known.
    """
    condition = condition_of(pod, "DisruptionTarget") or {}
    match condition.get("reason") if condition.get("status") == "True" else None:
        case "DeletionByTaintManager":
            return "evicted", _taint_to_blame(snapshot, pod, timer)
        case "EvictionByEvictionAPI":
            return "evicted", " through the Eviction API, as in a drain"
        case "PreemptionByScheduler":
            return "preempted", " to make room for a pod of higher priority"
        case "DeletionByPodGC":
            return "deleted", " because its node is gone"
    if (node := node_of(pod)) and not snapshot.get("Node", node):
        return "deleted", ", which is gone"
    return None


def _taint_to_blame(snapshot: Snapshot, pod: Obj, timer: int | None) -> str:
    node = snapshot.get("Node", node_of(pod) or "")
    if node and (taints := untolerated(pod, node, ("NoExecute",))):
        return f" by the taint {format_taint(taints[0])}"
    return f" when its {timer} s of toleration ran out" if timer else " by a NoExecute taint"
