"""Words for the changes that make pods come and go."""

from collections.abc import Iterator

from lab_helpers.board.workloads import title_of
from lab_helpers.model import marks
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    is_ready,
    labels_of,
    name_of,
    node_of,
    taints_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay, format_taint, untolerated


def node_changes(old: Obj | None, new: Obj | None) -> Iterator[str]:
    if not old or not new:
        yield f"node {name_of(new)} joined" if new else f"node {name_of(old or {})} removed"
        return
    name = name_of(new)
    yield from (f"{name} {state}" for state in _states(new) if state not in _states(old))
    for key, value in sorted(labels_of(new).items() - labels_of(old).items()):
        yield f"label {key}={value} added to {name}"
    for key in sorted(labels_of(old).keys() - labels_of(new).keys()):
        yield f"label {key} removed from {name}"
    before, after = (set(map(format_taint, taints_of(node))) for node in (old, new))
    for taint in sorted(before - after):
        yield f"taint {taint} removed from {name}"
    for taint in sorted(after - before):
        yield f"taint {taint} added to {name}"


def _states(node: Obj) -> list[str]:
    return [
        "stopped" if marks.is_marked(node, marks.STOPPED) else "started",
        "is Ready" if is_ready(node) else "is NotReady",
        "cordoned" if node["spec"].get("unschedulable") else "uncordoned",
    ]


def workload_changes(old: Obj | None, new: Obj | None) -> Iterator[str]:
    workload = new or old or {}
    name = f"{workload['kind']} {title_of(workload)}"
    if not old or not new:
        yield f"{name} {'created' if new else 'deleted'}"
        return
    before, after = old["spec"], new["spec"]
    if before.get("replicas") != after.get("replicas"):
        yield f"{name} scaled from {before['replicas']} to {after['replicas']}"
    if before.get("strategy") != after.get("strategy"):
        yield f"{name} has a new rollout strategy"
    if before["template"] != after["template"]:
        was, now = before["template"]["spec"], after["template"]["spec"]
        fields = sorted(field for field in was | now if was.get(field) != now.get(field))
        yield f"{name} has a new pod template" + (f" ({', '.join(fields)})" if fields else "")


def disruption(snapshot: Snapshot, pod: Obj) -> tuple[str, str] | None:
    """What removed the pod against its will, as a verb and the words that follow the node."""
    condition = condition_of(pod, "DisruptionTarget") or {}
    match condition.get("reason") if condition.get("status") == "True" else None:
        case "DeletionByTaintManager":
            return "evicted", _taint_to_blame(snapshot, pod)
        case "EvictionByEvictionAPI":
            return "evicted", " through the Eviction API, as in a drain"
        case "PreemptionByScheduler":
            return "preempted", " to make room for a pod of higher priority"
        case "DeletionByPodGC":
            return "deleted", " because its node is gone"
    return None


def _taint_to_blame(snapshot: Snapshot, pod: Obj) -> str:
    if node := snapshot.get("Node", node_of(pod) or ""):
        if taints := untolerated(pod, node, ("NoExecute",)):
            return f" by the taint {format_taint(taints[0])}"
        if (seconds := eviction_delay(pod, node)) is not None:
            return f" when its {seconds} s of toleration ran out"
    return " by a NoExecute taint"
