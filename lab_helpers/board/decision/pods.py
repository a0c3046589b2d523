"""What a pod itself tells of the decision on it."""

from lab_helpers.model.objects import Obj, condition_of, last_attempt_of, node_of
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER, scheduler_name


def is_default(pod: Obj) -> bool:
    """Whether it goes to the one scheduler whose profile we know."""
    return scheduler_name(pod) == DEFAULT_SCHEDULER


def has_no_word(pod: Obj) -> bool:
    """Whether the scheduler has neither bound it nor refused it."""
    condition = last_attempt_of(pod)
    was_refused = condition.get("message") and condition.get("reason") != "SchedulingGated"
    return not (node_of(pod) or was_refused)


def nominated_node(pod: Obj) -> str | None:
    return (pod.get("status") or {}).get("nominatedNodeName") or None


def arrival_of(obj: Obj) -> str:
    """When a pod got its node, or else when the object was made. Such times sort as text."""
    is_bound = obj["kind"] == "Pod" and node_of(obj)
    condition = (is_bound and condition_of(obj, "PodScheduled")) or {}
    return condition.get("lastTransitionTime") or obj["metadata"].get("creationTimestamp") or ""


def unbound(pod: Obj) -> Obj:
    return pod | {"spec": pod["spec"] | {"nodeName": None}}
