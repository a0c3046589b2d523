"""Changes to one node, or to the pods that stand in the way there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from lab_helpers.model.claims import claims_of
from lab_helpers.model.label_keys import names_a_failure_domain
from lab_helpers.model.objects import (
    CONTROL_PLANE_ROLES,
    HOSTNAME,
    Obj,
    controller_of,
    is_per_node,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    priority_of,
    taints_of,
)
from lab_helpers.model.owners import workload_of
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.requests import allocatable_of, requests_of
from lab_helpers.model.selectors import Requirement
from lab_helpers.model.tolerations import CORDON_TAINT, format_taint
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.phrases import name_pods
from lab_helpers.scheduler.plugins.dynamic_resources import Stock
from lab_helpers.scheduler.plugins.inter_pod_affinity import REPELLED, pods_in_the_way
from lab_helpers.scheduler.plugins.pod_topology_spread import UNLABELLED
from lab_helpers.tools.explain.fixes.priority_changes import raise_priority
from lab_helpers.tools.explain.fixes.rollout_changes import roll_over
from lab_helpers.tools.explain.fixes.step import FixStep, Risk, StepKind
from lab_helpers.tools.explain.machines import may_relabel, may_untaint

MAX_DELETIONS = 3
# A pod is retried when one that it avoids is deleted, but not when one that avoids it is.
SLOW_RETRY = (
    "Kubernetes 1.34 can take five minutes to notice that a repelling pod has gone. "
    "Adding and removing a PreferNoSchedule taint on any node makes it look at once."
)


def node_changes(cycle: Cycle, node: Obj, failure: Failure) -> Iterator[FixStep]:
    about = failure.about
    if failure.rule == "NodeUnschedulable":
        yield _uncordon(node)
    elif failure.rule == "TaintToleration" and may_untaint(cycle.snapshot, node, about):
        yield _untaint(node, about)
    elif failure.rule == "NodeAffinity" and isinstance(about, Requirement):
        yield from _label(cycle, node, about)
    elif failure.rule == "NodeAffinity":
        reachable = [t.unmet(node) for t in about if t.expressions and not t.fields]
        for unmet in sorted(filter(None, reachable), key=len)[:2]:
            yield from _label(cycle, node, unmet[0])
    elif failure.reason == UNLABELLED:
        spread = about[0]
        if spread.topology_key == HOSTNAME:
            yield from _label(cycle, node, Requirement(HOSTNAME, "In", (name_of(node),)))
        elif spread.counts:
            emptiest = min(spread.counts, key=spread.counts.get)
            yield from _label(cycle, node, Requirement(spread.topology_key, "In", (emptiest,)))
    elif failure.rule == "NodePorts":
        pods = cycle.pods_on(name_of(node))
        yield from _delete(
            cycle, [p for p in pods if any(map(about.clashes_with, host_ports_of(p)))]
        )
    elif failure.rule == "NodeResourcesFit":
        pods = cycle.pods_on(name_of(node))
        yield from islice((change for pod in pods for change in roll_over(cycle, pod)), 1)
        yield from raise_priority(cycle, node)
        yield from _delete(cycle, _fewest_to_free(cycle, node, about.resource, about.wanted))
    elif isinstance(about, Stock):
        holders = filter(about.is_held_by, cycle.pods_on(name_of(node)))
        yield from islice((change for pod in holders for change in roll_over(cycle, pod)), 1)
    elif failure.rule == "VolumeRestrictions":
        yield from _delete(cycle, about)
    elif failure.reason == REPELLED:
        yield from (replace(c, warning=f"{c.warning} {SLOW_RETRY}") for c in _delete(cycle, about))
    elif rivals := pods_in_the_way(failure):
        yield from _delete(cycle, rivals)


def _uncordon(node: Obj) -> FixStep:
    def edit(node: Obj) -> None:
        taints = [taint for taint in taints_of(node) if taint["key"] != CORDON_TAINT["key"]]
        node["spec"] |= {"unschedulable": False, "taints": taints}

    return FixStep(
        "uncordon",
        f"Uncordon {name_of(node)}",
        Risk.SLIGHT,
        "Someone may have cordoned it for maintenance.",
        edit_node=edit,
        commands=(("uncordon", name_of(node)),),
    )


def _untaint(node: Obj, taint: Obj) -> FixStep:
    is_control_plane = taint["key"] in CONTROL_PLANE_ROLES
    return FixStep(
        "untaint",
        f"Remove the taint `{format_taint(taint)}` from {name_of(node)}",
        Risk.DISRUPTS if is_control_plane else Risk.AFFECTS_OTHERS,
        "Gives up isolation: every other pod may then land on that node too.",
        edit_node=lambda node: node["spec"]["taints"].remove(taint),
        commands=(("taint", "node", name_of(node), f"{format_taint(taint)}-"),),
    )


def _label(cycle: Cycle, node: Obj, wanted: Requirement) -> Iterator[FixStep]:
    key, operator, values = wanted
    name, current = name_of(node), labels_of(node).get(key)
    if operator in ("Gt", "Lt") or not may_relabel(cycle.snapshot, node, key):
        return
    if names_a_failure_domain(key) and claims_of(cycle.snapshot, cycle.pod):
        return  # a label brings no disk nearer
    if operator in ("NotIn", "DoesNotExist"):
        yield FixStep(
            "unlabel",
            f"Remove the label `{key}` from {name}",
            Risk.AFFECTS_OTHERS,
            "Other workloads may select the node, or avoid it, by that label.",
            edit_node=lambda node: node["metadata"]["labels"].pop(key),
            commands=(("label", "node", name, f"{key}-"),),
        )
        return
    value = values[0] if values else "true"
    if current is None:
        risk, warning = Risk.WEAKENS_THE_POD, "Only if it is true: other pods will believe it too."
    else:
        risk, warning = Risk.AFFECTS_OTHERS, f"Other workloads may depend on `{key}={current}`."
    overwrite = () if current is None else ("--overwrite",)
    yield FixStep(
        "label",
        f"Label {name} `{key}={value}`",
        risk,
        warning,
        edit_node=lambda node: node["metadata"].update(labels=labels_of(node) | {key: value}),
        commands=(("label", "node", name, f"{key}={value}", *overwrite),),
    )


def _fewest_to_free(cycle: Cycle, node: Obj, resource: str, wanted: int) -> list[Obj]:
    def held(pod: Obj) -> int:
        return 1 if resource == "pods" else requests_of(pod).get(resource, 0)

    name = name_of(node)
    free = allocatable_of(node).get(resource, 0) - cycle.requested_on(name).get(resource, 0)
    candidates = [pod for pod in cycle.pods_on(name) if _may_delete(cycle, pod)]
    chosen: list[Obj] = []
    for pod in sorted(candidates, key=lambda pod: (-held(pod), name_of(pod))):
        if free < wanted:
            chosen.append(pod)
            free += held(pod)
    return chosen if free >= wanted else []


def _may_delete(cycle: Cycle, pod: Obj) -> bool:
    """Not what would come straight back, outranks this pod, or is just another replica."""
    if is_terminating(pod):
        return True
    if is_per_node(pod):
        return False
    owner = controller_of(pod)
    if owner and workload_of(cycle.snapshot, pod) == workload_of(cycle.snapshot, cycle.pod):
        return False
    outranks = priority_of(pod) > priority_of(cycle.pod)
    is_alike = owner and labels_of(pod) == labels_of(cycle.pod)
    return bool(node_of(pod)) and not (outranks or is_alike) and namespace_of(pod) != "kube-system"


def _delete(cycle: Cycle, pods: Sequence[Obj]) -> Iterator[FixStep]:
    if len(pods) == 1:
        yield from roll_over(cycle, pods[0])
    if not 0 < len(pods) <= MAX_DELETIONS or not all(_may_delete(cycle, pod) for pod in pods):
        return
    who = name_pods(pods, cycle.namespace)
    kind: StepKind
    if all(map(is_terminating, pods)):
        kind, title, risk = "force-delete", f"Wait for {who} to go, or force it", Risk.SLIGHT
        warning = "Force it only if its node is really down. Otherwise two copies may run at once."
    else:
        kind, title, risk = "delete-pods", f"Delete {who}", Risk.DISRUPTS
        warning = "Gives up availability: " + (
            "the replacement needs a node too, and may take this one first."
            if all(map(controller_of, pods))
            else "nothing will recreate a pod that has no controller."
        )
    commands = tuple(
        ("delete", "pod", name_of(pod), "-n", namespace_of(pod), *["--force"] * is_terminating(pod))
        for pod in pods
    )
    yield FixStep(kind, title, risk, warning, deletes=tuple(pods), commands=commands)
