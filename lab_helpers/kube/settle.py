"""Knowing when placement has come to rest: no controller, scheduler or kubelet owes a step."""

import json
import re
import time
from collections.abc import Callable, Iterable, Iterator

from lab_helpers.differences import tell_difference
from lab_helpers.kube.actions import shorten_grace
from lab_helpers.kube.asking_again import ask_again, was_refused_devices
from lab_helpers.kube.claim_steps import (
    NEW_CLAIM,
    claim_awaiting_disk,
    claim_steps,
    lacks_device_claim,
    sets_that_owe_a_claim,
)
from lab_helpers.kube.client import Kube
from lab_helpers.kube.controllers import Controllers
from lab_helpers.kube.overlooked import Overlooked
from lab_helpers.kube.refused_pods import (
    SILENT_KINDS,
    refusal_of_next_pod,
    was_refused,
    with_refusals,
)
from lab_helpers.kube.waiting import StillWaiting, wait_until
from lab_helpers.kube.waking import Waker, is_asked_again
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.marks import STOPPED, UNREADY, is_marked
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    controller_of,
    is_finished,
    is_ready,
    is_terminating,
    labels_of,
    last_attempt_of,
    name_of,
    namespace_of,
    node_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.owners import Ownership, stored_owner_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.rollouts import has_step_left, is_looping, is_miscounted
from lab_helpers.model.selectors import matches_labels
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import CORDON_TAINT, OUTAGE_KEYS, eviction_delay
from lab_helpers.model.workloads import WATCHED_WORKLOAD_KINDS
from lab_helpers.reporting import OnProgress, quiet
from lab_helpers.scheduler.kubelet import what_holds_up
from lab_helpers.scheduler.preemption import has_a_way_in
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER
from lab_helpers.scheduler.verdict import judge

_RETRY = "the scheduler to try"
_RECOUNT = "a new count for the budget"
_STARTING = (None, "ContainerCreating", "PodInitializing")
# Errors of one attempt: a claim had just come or gone, or the pod to bind was an earlier one of
# this name.
_PASSING_ERROR = re.compile(r'VolumeBinding|"DefaultBinder": .*(cannot be fulfilled|not found)')
FINISHED_PODS_KEPT = 100
_LONGEST_SHUTDOWN = 15  # seconds; a pod that takes longer to stop is part of the scenery


# Says of a Terminating pod whether its preStop pause may be cut short.
Hurry = Callable[[Obj], bool]


def settle(
    kube: Kube,
    report: OnProgress = quiet,
    timeout: float = 120,
    hurry: Hurry | None = None,
    *,
    before_a_change: bool = False,
) -> Snapshot:
    """Kubernetes is at rest, and so are the lab's own controllers.

    `before_a_change` keeps quiet about their troubles, which that change may be about to end.
    """
    deadline = time.monotonic() + timeout
    while True:
        controllers = Controllers(kube)
        snapshot = _settle_kubernetes(kube, report, deadline - time.monotonic(), hurry)
        if not controllers.have_acted(report, deadline):
            break
    if not before_a_change:
        controllers.tell_troubles()
    return snapshot


def _settle_kubernetes(
    kube: Kube, report: OnProgress, timeout: float, hurry: Hurry | None
) -> Snapshot:
    waker, overlooked = Waker(kube), Overlooked.of(WatchCache.shared(kube))
    refusals: dict[str, str] = {}

    def missing(snapshot: Snapshot) -> str | None:
        if hurry and (pausing := [p for p in snapshot.pods if _pauses(p) and hurry(p)]):
            for pod in pausing:
                shorten_grace(kube, pod)
            tell_difference("short-pause")
            return f"{name_of(pausing[0])} to stop"
        step = unsettled(with_refusals(snapshot, refusals))
        silent = next(_awaited(snapshot, step, SILENT_KINDS), None)
        if silent and was_refused(kube, silent):
            if refusal := refusal_of_next_pod(kube, silent):
                refusals[uid_of(silent)] = refusal
                return unsettled(with_refusals(snapshot, refusals))
            waker.wake_controller(silent, "retry")
        elif step and step.startswith(_RETRY):
            waker.wake(snapshot)
            for pod in (pod for pod in snapshot.pods if step == _retry_of(pod)):
                waker.wake_for_claims(pod)
        elif step and (refused := next(_refused_too_early(snapshot), None)):
            waker.wake_controller(refused, "retry")
        elif step and (miscounted := next(_miscounted(snapshot, step), None)):
            waker.wake_controller(miscounted, "recount")
        elif step and step.startswith(NEW_CLAIM):
            waker.wake_controller(next(sets_that_owe_a_claim(snapshot)), "new-claim")
        elif step and step.startswith(_RECOUNT):
            waker.wake_budgets(_miscounted_budgets(snapshot))
        elif not step and (asked := ask_again(kube, snapshot)):
            return _retry_of(asked)
        return step

    snapshot = wait_until(kube, missing, report, timeout)
    overlooked.tell()
    if sum(map(is_finished, snapshot.pods)) >= FINISHED_PODS_KEPT:
        tell_difference("finished-pods")
    return with_refusals(snapshot, refusals)


def settle_or_tell(
    kube: Kube, report: OnProgress, timeout: float = 60
) -> tuple[Snapshot, list[str]]:
    """For showing a learner the cluster even if it will not rest, with a line that says so."""
    try:
        return settle(kube, report, timeout), []
    except StillWaiting as waiting:
        return kube.snapshot(), [waiting.remark]


def unsettled(snapshot: Snapshot) -> str | None:
    """The first step that is still to come."""
    return next(_steps_to_come(snapshot), None)


def shutdown_seconds(pod: Obj) -> int:
    """How long a deleted pod lingers. Lab containers stop at once, unless a preStop hook sleeps."""
    hooks = (c.get("lifecycle", {}).get("preStop", {}) for c in pod["spec"]["containers"])
    sleep: int = max(hook.get("sleep", {}).get("seconds", 0) for hook in hooks)
    return min(sleep, pod["metadata"].get("deletionGracePeriodSeconds") or 0)


def lagging_resources(node: Obj) -> Obj:
    """The extended resources that a kubelet has yet to copy from capacity to allocatable."""
    capacity, allocatable = (node["status"].get(key, {}) for key in ("capacity", "allocatable"))
    extended = (key for key in {*capacity, *allocatable} if "/" in key)
    return {key: capacity.get(key) for key in extended if capacity.get(key) != allocatable.get(key)}


def _steps_to_come(snapshot: Snapshot) -> Iterator[str]:
    yield from _nodes(snapshot)
    owners = Ownership(snapshot)
    restless: set[str] = set()
    for workload in (w for kind in WATCHED_WORKLOAD_KINDS for w in snapshot.of_kind(kind)):
        if is_looping(workload, snapshot, owners):
            family = (workload, *owners.replica_sets(workload), *owners.pods(workload))
            restless |= {uid_of(member) for member in family}
        elif uid_of(workload) in restless:
            continue
        elif _is_orphan(workload, snapshot) or has_step_left(workload, snapshot, owners):
            yield _controller_step(stored_owner_of(snapshot, workload) or workload)
    for replica_set in _refused_too_early(snapshot):
        yield f"{_controller_step(replica_set)} to find its PriorityClass"
    judged: set[str] = set()
    for pod in snapshot.pods:
        if uid_of(pod) in restless:
            continue
        if _is_vanishing(pod) or (_is_orphan(pod, snapshot) and not is_terminating(pod)):
            yield f"{name_of(pod)} to go"
        elif node_of(pod):
            yield from _bound(pod, snapshot)
        else:
            yield from _unbound(pod, snapshot, judged)
    yield from (f"{_RECOUNT} {name_of(budget)}" for budget in _miscounted_budgets(snapshot))
    yield from claim_steps(snapshot)


def _refused_too_early(snapshot: Snapshot) -> Iterator[Obj]:
    """ReplicaSets whose pods were refused for want of a PriorityClass that exists by now."""
    for replica_set in snapshot.of_kind("ReplicaSet"):
        refusal = (condition_of(replica_set, "ReplicaFailure") or {}).get("message", "")
        name = replica_set["spec"]["template"]["spec"].get("priorityClassName", "")
        if "no PriorityClass with name" in refusal and snapshot.get("PriorityClass", name):
            yield replica_set


def _retry_of(pod: Obj) -> str:
    return f"{_RETRY} {name_of(pod)} again"


def _controller_step(workload: Obj) -> str:
    return f"the controller of {name_of(workload)}"


def _awaited(snapshot: Snapshot, step: str | None, kinds: Iterable[str]) -> Iterator[Obj]:
    workloads = (each for kind in kinds for each in snapshot.of_kind(kind)) if step else ()
    return (each for each in workloads if _controller_step(each) == step)


def _miscounted(snapshot: Snapshot, step: str) -> Iterator[Obj]:
    awaited = _awaited(snapshot, step, ["DaemonSet"])
    return (each for each in awaited if is_miscounted(each, snapshot, Ownership(snapshot)))


def _is_orphan(obj: Obj, snapshot: Snapshot) -> bool:
    owner = controller_of(obj) or {}
    is_built_in = owner.get("apiVersion") in ("apps/v1", "batch/v1")
    return (
        is_built_in
        and owner["kind"] in WATCHED_WORKLOAD_KINDS
        and not stored_owner_of(snapshot, obj)
    )


def _is_vanishing(pod: Obj) -> bool:
    """The API server deletes a pod in two writes, and this is the moment between them."""
    metadata = pod["metadata"]
    return metadata.get("deletionGracePeriodSeconds") == 0 and not metadata.get("finalizers")


def _nodes(snapshot: Snapshot) -> Iterator[str]:
    # With every node silent, the controller suspects itself and evicts nothing.
    evicting = any(map(is_ready, snapshot.nodes))
    for node in snapshot.nodes:
        taints = {(taint["key"], taint["effect"]) for taint in taints_of(node)}
        keys = {key for key, _ in taints}
        if is_marked(node, STOPPED):
            effects = ("NoSchedule", "NoExecute") if evicting else ("NoSchedule",)
            shown = {effect for key, effect in taints if key in OUTAGE_KEYS}
            if is_ready(node) or not shown.issuperset(effects):
                yield f"the control plane to notice that {name_of(node)} is silent"
        elif _has_kubelet(node) and (not is_ready(node) or keys.intersection(OUTAGE_KEYS)):
            yield f"{name_of(node)} to be ready"
        elif is_ready(node) and _has_kubelet(node) and lagging_resources(node):
            yield f"{name_of(node)} to offer its extended resources"
        if bool(node["spec"].get("unschedulable")) != (CORDON_TAINT["key"] in keys):
            yield f"the cordon of {name_of(node)} to show in its taints"


def _has_kubelet(node: Obj) -> bool:
    return bool(node["status"].get("nodeInfo", {}).get("kubeletVersion"))


def _bound(pod: Obj, snapshot: Snapshot) -> Iterator[str]:
    node = snapshot.get("Node", pod["spec"]["nodeName"])
    if node is None:
        return
    answering = _has_kubelet(node) and not is_marked(node, STOPPED)
    if is_terminating(pod):
        has_stopped = pod["metadata"].get("deletionGracePeriodSeconds") == 0  # a finalizer holds it
        if not has_stopped and answering and shutdown_seconds(pod) <= _LONGEST_SHUTDOWN:
            yield f"{name_of(pod)} to stop"
    elif eviction_delay(pod, node) == 0:
        yield f"{name_of(pod)} to be evicted"
    elif is_marked(node, STOPPED) and is_ready(pod) and not is_finished(pod):
        yield f"{name_of(pod)} to be marked as not ready"
    elif answering and not (is_finished(pod) or is_ready(pod) or _cannot_start(pod, snapshot)):
        yield f"{name_of(pod)} to start"


def _cannot_start(pod: Obj, snapshot: Snapshot) -> bool:
    """An image that can't be pulled, a container that crashes, or a volume that won't mount."""
    status = pod["status"]
    containers = status.get("initContainerStatuses", []) + status.get("containerStatuses", [])
    reasons = (container["state"].get("waiting", {}).get("reason") for container in containers)
    is_broken = is_marked(pod, UNREADY) or any(reason not in _STARTING for reason in reasons)
    return is_broken or bool(containers and what_holds_up(snapshot, pod))


def _unbound(pod: Obj, snapshot: Snapshot, judged: set[str]) -> Iterator[str]:
    spec = pod["spec"]
    if not is_active(pod) or spec.get("schedulingGates"):
        return
    if spec["schedulerName"] != DEFAULT_SCHEDULER or lacks_device_claim(snapshot, pod):
        return
    if claim_awaiting_disk(snapshot, pod):
        return
    attempt = last_attempt_of(pod)
    nominee = pod["status"].get("nominatedNodeName")
    if not attempt or attempt.get("reason") == "SchedulingGated":
        yield f"the scheduler to try {name_of(pod)}"
    elif nominee and not any(map(_lingers, snapshot.pods_on(nominee))):
        yield f"{name_of(pod)} to take the room that it has cleared"
    elif spec.get("resourceClaims"):
        if is_asked_again(pod) or (
            not was_refused_devices(pod) and _reaches_devices(snapshot, pod)
        ):
            yield _retry_of(pod)
    elif _will_be_retried(attempt) and not _has_room_on_hold(snapshot):
        # The last attempt may predate a change. Replicas differ only in their token's volume.
        claims = [v for v in spec.get("volumes", []) if "projected" not in v]
        rules = spec | {
            "volumes": claims,
            "containers": [c["resources"] for c in spec["containers"]],
        }
        alike = json.dumps([namespace_of(pod), labels_of(pod), rules, nominee and name_of(pod)])
        if alike not in judged and has_a_way_in(snapshot, pod):
            yield _retry_of(pod)
        judged.add(alike)


def _will_be_retried(attempt: Obj) -> bool:
    is_passing = bool(_PASSING_ERROR.search(attempt.get("message", "")))
    return attempt.get("reason") == "Unschedulable" or is_passing


def _reaches_devices(snapshot: Snapshot, pod: Obj) -> bool:
    """Whether some node passes all the filters that come before the one for devices."""
    verdict = judge(snapshot, pod)
    is_open = any(node.first_rule in (None, "DynamicResources") for node in verdict.nodes)
    return is_open and not verdict.blockers and not _has_room_on_hold(snapshot)


def _has_room_on_hold(snapshot: Snapshot) -> bool:
    """The scheduler counts a pod that waits for its volume on the chosen node. Our rules don't."""
    waiting = (claim_awaiting_disk(snapshot, pod) for pod in snapshot.pods)
    return snapshot.memo("room on hold", lambda: any(waiting))


def _pauses(pod: Obj) -> bool:
    return shutdown_seconds(pod) > 1


def _lingers(pod: Obj) -> bool:
    return is_terminating(pod) and shutdown_seconds(pod) > _LONGEST_SHUTDOWN


def _miscounted_budgets(snapshot: Snapshot) -> Iterator[Obj]:
    """Evictions go by a budget's status, so that must be current."""
    for budget in snapshot.of_kind("PodDisruptionBudget"):
        selector, status = budget["spec"].get("selector"), budget["status"]
        healthy = sum(
            is_ready(pod) and not is_terminating(pod) and matches_labels(selector, labels_of(pod))
            for pod in snapshot.of_kind("Pod", namespace_of(budget))
            if selector is not None
        )
        if (condition_of(budget, "DisruptionAllowed") or {}).get("reason") == "SyncFailed":
            continue
        counted = (status.get("observedGeneration"), status["currentHealthy"])
        if counted != (budget["metadata"]["generation"], healthy) or status.get("disruptedPods"):
            yield budget
