"""Changes to what a pod asks of a node: its tolerations, selectors, ports and requests."""

from collections.abc import Iterator

from lab_helpers.model.claims import claim_names_of
from lab_helpers.model.objects import (
    CONTROL_PLANE_ROLES,
    OS,
    ZONE,
    Obj,
    containers_in,
    labels_of,
    name_of,
)
from lab_helpers.model.ports import HostPort
from lab_helpers.model.selectors import PREFERRED, REQUIRED, NodeTerm, Requirement, matches_node
from lab_helpers.model.taints import is_passing
from lab_helpers.model.tolerations import format_taint
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER
from lab_helpers.text.spelling import near_miss
from lab_helpers.tools.explain.fixes.request_changes import request_less
from lab_helpers.tools.explain.fixes.step import FixStep, Risk
from lab_helpers.tools.explain.machines import (
    is_about_the_platform,
    is_meant_by,
    runs_another_system,
)
from lab_helpers.tools.explain.origin import Origin
from lab_helpers.tools.explain.queues import is_queued

_LOOSER = "The pod may then run on nodes that this rule was written to keep it off."


def pod_changes(origin: Origin, cycle: Cycle, node: Obj, failure: Failure) -> Iterator[FixStep]:
    rule, about = failure.rule, failure.about
    if rule == "SchedulingGates":
        yield from [] if is_queued(origin.snapshot, origin.pod) else [_remove_gates(cycle)]
    elif rule == "SchedulerName":
        yield FixStep(
            "default-scheduler",
            "Use the default scheduler",
            Risk.SLIGHT,
            "Whatever the other scheduler does for this pod is lost.",
            edit_spec=lambda spec: spec.update(schedulerName=DEFAULT_SCHEDULER),
        )
    elif rule == "NodeName":
        title = "Remove `nodeName`, and let the scheduler choose"
        yield FixStep("unpin", title, edit_spec=lambda spec: spec.pop("nodeName"))
    elif rule == "TaintToleration" and not is_passing(about):
        yield _tolerate(about)
    elif rule == "NodeAffinity" and not isinstance(about, Requirement):
        yield from _loosen_terms(node, about)
    elif rule == "NodeAffinity" and not about.is_valid:
        yield _drop_preference(about)
    elif rule == "NodeAffinity" and not _needs_another_platform(node, about):
        yield _edit_selector(node, about)
        # Another zone would strand the replicas whose disks are in this one.
        if about.key == ZONE and ZONE in labels_of(node) and claim_names_of(cycle.pod):
            yield _drop_selector(about)
    elif rule == "NodePorts":
        yield _drop_port(cycle, about)
    elif rule == "NodeResourcesFit":
        yield from request_less(origin, cycle, node, about)


def select_its_system(origin: Origin) -> Iterator[FixStep]:
    """The scheduler ignores `os.name`, so a pod that can land at all may land on the wrong one."""
    if system := (origin.pod["spec"].get("os") or {}).get("name"):
        foreign = (node for node in origin.snapshot.nodes if runs_another_system(node, system))
        selector = (origin.pod["spec"].get("nodeSelector") or {}) | {OS: system}
        if any(matches_node(origin.pod, node) for node in foreign):
            title = f"Select `{OS}={system}`, which `os.name` does not do"
            yield FixStep(
                "select-os", title, edit_spec=lambda spec: spec.update(nodeSelector=selector)
            )


def _remove_gates(cycle: Cycle) -> FixStep:
    # Gates are the one thing that is meant to be changed on the pod itself.
    patch = ("--type", "merge", "-p", '{"spec":{"schedulingGates":null}}')
    command = ("patch", "pod", name_of(cycle.pod), "-n", cycle.namespace, *patch)
    return FixStep(
        "ungate",
        "Remove the scheduling gates",
        Risk.SLIGHT,
        "Whatever set a gate, such as a quota queue, expects to remove it itself.",
        edit_spec=lambda spec: spec.pop("schedulingGates"),
        commands=(command,) if cycle.stored else (),
    )


def _tolerate(taint: Obj) -> FixStep:
    match = {"operator": "Equal", "value": taint["value"]} if taint.get("value") else {}
    toleration = {"key": taint["key"], "operator": "Exists", **match, "effect": taint["effect"]}
    is_control_plane = taint["key"] in CONTROL_PLANE_ROLES
    whose = "the control plane's node" if is_control_plane else "nodes that were set aside"
    return FixStep(
        "tolerate",
        f"Tolerate `{format_taint(taint)}`",
        Risk.DISRUPTS if is_control_plane else Risk.WEAKENS_THE_POD,
        f"Gives up isolation: the pod may then use {whose}.",
        edit_spec=lambda spec: spec.update(
            tolerations=[*(spec.get("tolerations") or ()), toleration]
        ),
    )


def _needs_another_platform(node: Obj, wanted: Requirement) -> bool:
    """The rule says what the image was built for, so only a slip in it may be corrected."""
    is_slip = wanted.operator == "In" and is_meant_by(
        labels_of(node).get(wanted.key, ""), wanted.values
    )
    return is_about_the_platform(wanted.key) and not is_slip


def _edit_selector(node: Obj, pair: Requirement) -> FixStep:
    labels = labels_of(node)
    key = pair.key if pair.key in labels else near_miss(pair.key, labels)
    if key is None:
        return _drop_selector(pair)

    def edit(spec: Obj) -> None:
        del spec["nodeSelector"][pair.key]
        spec["nodeSelector"][key] = labels[key]

    title = f"Select `{key}={labels[key]}` in place of `{pair}`"
    if is_meant_by(labels[key], pair.values):
        return FixStep("respell-selector", title, edit_spec=edit)
    return FixStep("change-selector", title, Risk.WEAKENS_THE_POD, _LOOSER, edit)


def _drop_selector(pair: Requirement) -> FixStep:
    return FixStep(
        "drop-selector",
        f"Remove `{pair}` from the nodeSelector",
        Risk.AFFECTS_OTHERS,
        _LOOSER,
        lambda spec: spec["nodeSelector"].pop(pair.key),
    )


def _loosen_terms(node: Obj, terms: list[NodeTerm]) -> Iterator[FixStep]:
    """Correct one requirement of the term that comes nearest."""
    index = min(range(len(terms)), key=lambda i: len(terms[i].unmet(node)) or 99, default=0)
    unmet = terms[index].unmet(node) if terms else []
    labels = labels_of(node)
    if any(_needs_another_platform(node, requirement) for requirement in unmet):
        return

    def entry(spec: Obj) -> tuple[list[Obj], Obj]:
        term = spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"][index]
        lists = (term.get("matchExpressions") or [], term.get("matchFields") or [])
        return next((es, e) for es in lists for e in es if Requirement.parse(e) == unmet[0])

    if unmet and unmet[0].operator == "In" and (value := labels.get(unmet[0].key)) is not None:
        is_slip = is_meant_by(value, unmet[0].values)
        yield FixStep(
            "widen-affinity",
            f"Add `{value}` to the node affinity's values for `{unmet[0].key}`",
            Risk.NONE if is_slip else Risk.WEAKENS_THE_POD,
            "" if is_slip else _LOOSER,
            lambda spec: entry(spec)[1]["values"].append(value),
        )
    elif unmet and len(terms[index].expressions + terms[index].fields) > 1:
        title = f"Remove `{unmet[0]}` from the node affinity"
        yield FixStep(
            "drop-requirement",
            title,
            Risk.AFFECTS_OTHERS,
            _LOOSER,
            lambda spec: list.remove(*entry(spec)),
        )
    elif not any(is_about_the_platform(r.key) for term in terms for r in term.expressions):
        yield FixStep(
            "drop-affinity",
            "Remove the required node affinity",
            Risk.AFFECTS_OTHERS,
            _LOOSER,
            lambda spec: spec["affinity"]["nodeAffinity"].pop(REQUIRED),
        )


def _drop_preference(broken: Requirement) -> FixStep:
    def is_sound(entry: Obj) -> bool:
        return broken not in NodeTerm.parse(entry.get("preference") or {}).expressions

    def edit(spec: Obj) -> None:
        affinity = spec["affinity"]["nodeAffinity"]
        affinity[PREFERRED] = list(filter(is_sound, affinity[PREFERRED]))

    return FixStep("drop-preference", f"Remove the preference `{broken}`", edit_spec=edit)


def _drop_port(cycle: Cycle, taken: HostPort) -> FixStep:
    def edit(spec: Obj) -> None:
        spec.pop("hostNetwork", None)
        for port in (port for c in containers_in(spec) for port in c.get("ports") or ()):
            if port.get("hostPort") == taken.port:
                del port["hostPort"]

    warning = "Clients can no longer reach the pod at the node's address. They need a Service."
    if cycle.spec.get("hostNetwork"):
        warning += " It also leaves the host's network, without which most node agents can't work."
    return FixStep(
        "drop-host-port",
        f"Give up host port `{taken}`",
        Risk.WEAKENS_THE_POD,
        warning,
        edit,
    )
