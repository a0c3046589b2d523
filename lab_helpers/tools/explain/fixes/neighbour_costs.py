"""What other workloads lose when a fix changes a node, or takes pods off it."""

from collections.abc import Iterator

from lab_helpers.model.objects import (
    Obj,
    controller_kind_of,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    priority_of,
)
from lab_helpers.model.owners import ObjectRef, pods_of, workload_of
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.model.providers import maker_of
from lab_helpers.model.requests import allocatable_of, requested_by, requests_of, shortages
from lab_helpers.model.selectors import matches_labels, matches_node
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.phrases import name_pods
from lab_helpers.text.wording import listed
from lab_helpers.tools.explain.fixes.replica_costs import fits_somewhere
from lab_helpers.tools.explain.fixes.step import Harm
from lab_helpers.tools.explain.fixes.trial import FixTrial
from lab_helpers.tools.explain.machines import nodes_open_to
from lab_helpers.tools.explain.origin import Origin


def costs_on_the_node(origin: Origin, trial: FixTrial) -> Iterator[str]:
    snapshot, name, after = origin.snapshot, name_of(trial.node), trial.node
    before = snapshot.get("Node", name)
    if not before or not trial.kinds & {"label", "unlabel", "untaint"}:
        return
    if maker := maker_of(before):
        yield f"It lasts until {maker} replaces the node. To keep it, change the pool's definition."
    unmatched = [
        pod
        for pod in snapshot.pods_on(name)
        if matches_node(pod, before) and not matches_node(pod, after) and pod not in trial.deleted
    ]
    for pod in unmatched:
        if controller_kind_of(pod) == "DaemonSet" or _has_no_other_node(snapshot, pod, name):
            raise Harm
    if unmatched:
        yield (
            f"{name} then no longer matches {name_pods(unmatched, namespace_of(origin.pod))}. "
            "Such a pod keeps running until it is replaced or the kubelet restarts."
        )

    arriving = {}
    for workload, pod in _templates(snapshot):
        was_open, is_open = (bool(nodes_open_to(pod, [node])) for node in (before, after))
        if workload == origin.workload or was_open == is_open:
            continue
        if was_open and (workload.kind == "DaemonSet" or _has_no_other_node(snapshot, pod, name)):
            raise Harm  # a DaemonSet deletes its pod there at once
        if workload.kind == "DaemonSet":
            arriving[workload] = pod
    if arriving:
        staying = Cycle(snapshot, trial.pod, without=trial.deleted).pods_on(name)
        used = requested_by([*staying, *arriving.values()])
        is_tight = shortages(requests_of(trial.pod), allocatable_of(after), used)
        race = (
            " That leaves too little room for this pod, unless it comes first." if is_tight else ""
        )
        yield f"The node then also gets a pod of {listed(sorted(map(str, arriving)))}.{race}"


def costs_of_deleting(origin: Origin, trial: FixTrial) -> Iterator[str]:
    snapshot, here = origin.snapshot, namespace_of(origin.pod)
    if "raise-priority" in trial.kinds:
        yield _preemption(origin, trial)
    victims = [
        pod
        for change in trial.changes
        for pod in change.deletes
        if change.kind == "delete-pods" and not is_terminating(pod)
    ]
    if homeless := [p for p in victims if controller_of(p) and not _fits_elsewhere(snapshot, p)]:
        yield f"No other node would take a replacement for {name_pods(homeless, here)}."
    for owner in dict.fromkeys(workload_of(snapshot, p) for p in victims if controller_of(p)):
        serving = (pod for pod in pods_of(snapshot, owner) if state_of(pod) is PodState.RUNNING)
        if all(pod in victims for pod in serving):
            yield f"{owner} has no other running pod, so it is down until a new one starts."
    if scratch := [
        p for p in victims if any("emptyDir" in v for v in p["spec"].get("volumes") or ())
    ]:
        yield f"The `emptyDir` data of {name_pods(scratch, here)} is lost."
    for budget in snapshot.of_kind("PodDisruptionBudget"):
        selector = (budget.get("spec") or {}).get("selector")
        covered = sum(
            namespace_of(pod) == namespace_of(budget) and matches_labels(selector, labels_of(pod))
            for pod in victims
        )
        if covered > ((budget.get("status") or {}).get("disruptionsAllowed") or 0):
            yield f"It breaks the budget `{name_of(budget)}`. Budgets do not stop `kubectl delete`."


def _preemption(origin: Origin, trial: FixTrial) -> str:
    """The scheduler chooses the victims, so all that it may choose are named."""
    pods = origin.snapshot.pods_on(name_of(trial.node))
    highest = max(map(priority_of, trial.deleted))
    lower = {str(workload_of(origin.snapshot, p)) for p in pods if priority_of(p) <= highest}
    return (
        "On every full node, the scheduler then evicts pods of lower priority, even against their "
        f"budgets. On {name_of(trial.node)} it may take those of {listed(sorted(lower), 5)}."
    )


def _has_no_other_node(snapshot: Snapshot, pod: Obj, node: str) -> bool:
    return all(name_of(other) == node for other in nodes_open_to(pod, snapshot.nodes))


def _templates(snapshot: Snapshot) -> list[tuple[ObjectRef, Obj]]:
    """Of the workloads that a node's labels or taints can send there, or keep away."""

    def collect() -> list[tuple[ObjectRef, Obj]]:
        found = []
        for kind in ("DaemonSet", "Deployment", "StatefulSet"):
            for workload in snapshot.of_kind(kind):
                spec = ((workload.get("spec") or {}).get("template") or {}).get("spec")
                if spec and kind == "DaemonSet":
                    found.append((ObjectRef.of(workload), pod_from_template(snapshot, workload)))
                elif spec:
                    found.append((ObjectRef.of(workload), {"spec": spec}))
        return found

    return snapshot.memo("templates", collect)


def _fits_elsewhere(snapshot: Snapshot, pod: Obj) -> bool:
    cycle = Cycle(snapshot, pod)
    others = [name for name in cycle.nodes if name != pod["spec"]["nodeName"]]
    return fits_somewhere(cycle, others)
