"""Causes in how the pod was made: by admission, from an old template, or for no machine here."""

from collections.abc import Iterator

from lab_helpers.model.objects import (
    OS,
    controller_kind_of,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    priority_of,
)
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.model.quantities import format_quantity
from lab_helpers.model.requests import allocatable_of, requests_of
from lab_helpers.model.selectors import (
    Requirement,
    equalities,
    node_matcher,
    node_terms,
    pod_selecting_terms,
)
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.node_affinity import named_nodes
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import capitalised, listed
from lab_helpers.tools.explain.fixes.delivery import rolls
from lab_helpers.tools.explain.fixes.priority_changes import to_outrank
from lab_helpers.tools.explain.machines import (
    is_about_the_platform,
    is_meant_by,
    runs_another_system,
    system_of,
)
from lab_helpers.tools.explain.origin import REQUIRED_NODE_AFFINITY, WEBHOOK, Origin
from lab_helpers.tools.explain.roots.root import RootCause
from lab_helpers.tools.new_nodes import label_values

_LIKELY_MILLICORES = 50_000  # a request of 50 cores or more


def pod_causes(origin: Origin, verdict: Verdict) -> Iterator[RootCause]:
    if node_of(origin.pod):
        yield from _on_another_system(origin)
        return
    if verdict.feasible or verdict.undecided:
        return
    named = named_nodes(origin.pod)
    nodes = [node for node in verdict.nodes if named is None or node.name in named]
    yield from _outdated(origin)
    yield from _added_by_admission(origin, nodes)
    yield from _misspelt_topology(origin)
    yield from _no_such_platform(origin)
    yield from _too_large(origin)
    yield from _needs_a_priority(origin, nodes)


def _on_another_system(origin: Origin) -> Iterator[RootCause]:
    pod, system = origin.pod, system_of(origin.pod)
    node = origin.snapshot.get("Node", pod["spec"]["nodeName"])
    is_unwell = state_of(pod) in (PodState.STARTING, PodState.NOT_READY, PodState.FAILED)
    if node and is_unwell and runs_another_system(node, system):
        yield RootCause(
            f"{name_of(node)} runs {labels_of(node)[OS]}, and the pod did not ask for that. The "
            "scheduler does not know what an image was built for.",
            f"If it is a {system} image, add the nodeSelector `{OS}: {system}`.",
        )


def _outdated(origin: Origin) -> Iterator[RootCause]:
    older = f"The pod is from an older template of {origin.workload}"
    if origin.is_below_partition(origin.pod):
        yield RootCause(
            f"The pod is below the `partition` of {origin.workload}, and keeps the old template.",
            "To change the pod, lower the partition too. Then delete the pod.",
        )
    elif origin.is_outdated and (origin.kind == "StatefulSet" or not rolls(origin)):
        remedy = "Delete the pod, and it is made again from today's template."
        yield RootCause(f"{older}, which does not replace it while it waits.", remedy)
    elif origin.is_outdated and origin.kind == "Deployment" and not origin.refusal:
        remedy = "See why the rollout has not replaced it: it may be paused, or stuck on a new pod."
        yield RootCause(f"{older}.", remedy)


def _misspelt_topology(origin: Origin) -> Iterator[RootCause]:
    known = label_values(origin.snapshot)
    for key in (term.get("topologyKey") or "" for term in pod_selecting_terms(origin.pod["spec"])):
        if key not in known and (meant := near_miss(key, known)):
            problem = f"No node has the `topologyKey` `{key}`, but some have `{meant}`."
            yield RootCause(problem, "Correct the key.")


def _added_by_admission(origin: Origin, nodes: list[NodeVerdict]) -> Iterator[RootCause]:
    """Where what was added is all that keeps it off some node."""
    added: dict[str, set[str]] = {}
    is_daemon = origin.kind == "DaemonSet"
    for node in nodes:
        blamed = []
        for failure in node.failures:
            if (
                isinstance(failure.about, Requirement)
                and failure.about.key in origin.imposed_labels
            ):
                blamed.append((origin.imposed_labels[failure.about.key], f"`{failure.about}`"))
            elif (
                failure.rule == "NodeAffinity" and isinstance(failure.about, list) and not is_daemon
            ):
                is_added = origin.was_rewritten(REQUIRED_NODE_AFFINITY)
                blamed += [(WEBHOOK, "the node affinity")] * is_added
        for who, what in blamed if len(blamed) == len(node.failures) else ():
            added.setdefault(who, set()).add(what)
    for who, rules in added.items():
        what = listed(sorted(rules))
        remedy = "Change it there, and create the pod again. A patch to the workload can't undo it."
        if is_daemon:
            remedy += f" If the DaemonSet is not meant for this node, give it the selector {what}."
        unaware = (
            " A DaemonSet does not see that, and makes a pod for this node anyway." * is_daemon
        )
        yield RootCause(f"{capitalised(what)} is put into the pod by {who}.{unaware}", remedy)


def _no_such_platform(origin: Origin) -> Iterator[RootCause]:
    terms = node_terms(origin.pod) or []
    required = [r for r in terms[0].expressions if r.operator == "In"] if len(terms) == 1 else []
    for wanted in (*equalities(origin.pod["spec"].get("nodeSelector") or {}), *required):
        present = {labels_of(node).get(wanted.key) or "" for node in origin.snapshot.nodes} - {""}
        is_absent = present and not any(is_meant_by(value, wanted.values) for value in present)
        if is_about_the_platform(wanted.key) and is_absent:
            yield RootCause(
                f"The pod is for `{wanted}`, and the nodes are {listed(sorted(present))}.",
                "Add such a node. Change the selector only if the images run on the others too.",
            )


def _too_large(origin: Origin) -> Iterator[RootCause]:
    nodes = filter(node_matcher(origin.pod), origin.snapshot.nodes)
    sizes = [allocatable_of(node) for node in nodes]
    for resource, wanted in requests_of(origin.pod).items():
        if 0 < (largest := max((size.get(resource, 0) for size in sizes), default=0)) < wanted:
            asked, most = (format_quantity(resource, amount) for amount in (wanted, largest))
            remedy = "Request less, or add a larger node. More nodes of this size would not help."
            if resource == "cpu" and wanted % 1000 == 0 and wanted >= _LIKELY_MILLICORES:
                remedy = f"Did you mean `{asked}m`? Without the `m`, that is {asked} whole cores."
            yield RootCause(
                f"The pod requests {asked} {resource}, and the largest node that it selects has "
                f"{most} in all.{_who_set(origin, resource)}",
                remedy,
            )


def _who_set(origin: Origin, resource: str) -> str:
    if origin.resized(resource):
        return " Admission changed that request, as a vertical autoscaler does."
    if origin.template and not requests_of({"spec": origin.template}).get(resource):
        ranges = origin.snapshot.of_kind("LimitRange", namespace_of(origin.pod))
        who = f"the LimitRange `{name_of(ranges[0])}`" if len(ranges) == 1 else "admission"
        return f" The template has no such request, so it seems to come from {who}."
    return ""


def _needs_a_priority(origin: Origin, nodes: list[NodeVerdict]) -> Iterator[RootCause]:
    if controller_kind_of(origin.pod) != "DaemonSet":
        return
    cycle = Cycle(origin.snapshot, origin.pod)
    for node in nodes[:1]:
        is_full = all(failure.rule == "NodeResourcesFit" for failure in node.failures)
        if is_full and to_outrank(cycle, cycle.nodes[node.name]):
            yield RootCause(
                f"A DaemonSet's pod can use only {node.name}, and other pods filled it first. "
                f"With a priority of {priority_of(origin.pod)}, it can't make them leave.",
                "Give the DaemonSet a higher priority, or this happens on every full node.",
            )
