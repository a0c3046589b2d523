"""Where a pod could make room for itself. The scheduler alone chooses the node and the victims."""

from collections.abc import Iterator

from lab_helpers.model.objects import Obj, condition_of, name_of, priority_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.verdict import judge, judge_cycle


def may_preempt(pod: Obj) -> bool:
    return bool(pod["spec"].get("preemptionPolicy") != "Never")


def was_preempted(pod: Obj) -> bool:
    condition = condition_of(pod, "DisruptionTarget") or {}
    return (condition.get("status"), condition.get("reason")) == ("True", "PreemptionByScheduler")


def outranked_on(snapshot: Snapshot, pod: Obj, node: str) -> list[Obj]:
    priority = priority_of(pod)
    return [other for other in snapshot.pods_on(node) if priority_of(other) < priority]


def clearable_nodes(snapshot: Snapshot, pod: Obj) -> Iterator[str]:
    """The nodes that would take the pod, were all that it outranks there gone.

    A node where the pod needs a device is a doubt at best, so no device is freed for it here.
    """
    for node in map(name_of, snapshot.nodes):
        lower = outranked_on(snapshot, pod, node)
        if lower and judge_cycle(Cycle(snapshot, pod, without=lower), only=[node]).feasible:
            yield node


def has_a_way_in(snapshot: Snapshot, pod: Obj) -> bool:
    """A nominated pod takes any node that comes free, but preempts no more while it waits."""
    if judge(snapshot, pod).feasible:
        return True
    is_nominated = pod["status"].get("nominatedNodeName")
    return may_preempt(pod) and not is_nominated and any(clearable_nodes(snapshot, pod))
