"""Changes to what a pod asks of a node: its tolerations, selectors, ports and requests."""

from collections.abc import Iterator

from lab_helpers.model.objects import Obj, labels_of, name_of
from lab_helpers.model.ports import HostPort
from lab_helpers.model.quantities import format_quantity, is_bytes, parse_quantity
from lab_helpers.model.requests import container_requests
from lab_helpers.model.selectors import PREFERRED, REQUIRED, NodeTerm, Requirement
from lab_helpers.model.tolerations import format_taint
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.node_resources_fit import Shortage
from lab_helpers.text.spelling import near_miss
from lab_helpers.tools.explain.fixes.node_changes import follows_a_condition
from lab_helpers.tools.explain.fixes.step import FixStep, Risk

_LOOSER = "The pod may then run on nodes that this rule was written to keep it off."


def pod_changes(cycle: Cycle, node: Obj, failure: Failure) -> Iterator[FixStep]:
    rule, about = failure.rule, failure.about
    if rule == "SchedulingGates":
        yield _remove_gates(cycle)
    elif rule == "SchedulerName":
        yield FixStep(
            "default-scheduler",
            "Use the default scheduler",
            Risk.SLIGHT,
            "Whatever the other scheduler does for this pod is lost.",
            edit_spec=lambda spec: spec.update(schedulerName="default-scheduler"),
        )
    elif rule == "NodeName":
        title = "Remove `nodeName`, and let the scheduler choose"
        yield FixStep("unpin", title, edit_spec=lambda spec: spec.pop("nodeName"))
    elif rule == "TaintToleration" and not follows_a_condition(about):
        yield _tolerate(about)
    elif rule == "NodeAffinity" and not isinstance(about, Requirement):
        yield _loosen_terms(node, about)
    elif rule == "NodeAffinity":
        yield _edit_selector(node, about) if about.is_valid else _drop_preference(about)
    elif rule == "NodePorts":
        yield _drop_port(about)
    elif rule == "NodeResourcesFit":
        yield from _request_less(cycle, about)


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
    is_control_plane = taint["key"].startswith("node-role.kubernetes.io/")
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


def _edit_selector(node: Obj, pair: Requirement) -> FixStep:
    labels = labels_of(node)
    key = pair.key if pair.key in labels else near_miss(pair.key, labels)

    def edit(spec: Obj) -> None:
        del spec["nodeSelector"][pair.key]
        spec["nodeSelector"] |= {key: labels[key]} if key else {}

    if key is None:
        title = f"Remove `{pair}` from the nodeSelector"
        return FixStep("drop-selector", title, Risk.AFFECTS_OTHERS, _LOOSER, edit)
    title = f"Select `{key}={labels[key]}` in place of `{pair}`"
    if labels[key] in pair.values or near_miss(labels[key], pair.values):
        return FixStep("respell-selector", title, edit_spec=edit)
    return FixStep("change-selector", title, Risk.WEAKENS_THE_POD, _LOOSER, edit)


def _loosen_terms(node: Obj, terms: list[NodeTerm]) -> FixStep:
    """Mend one requirement of the term that comes nearest."""
    index = min(range(len(terms)), key=lambda i: len(terms[i].unmet(node)) or 99, default=0)
    unmet = terms[index].unmet(node) if terms else []
    labels = labels_of(node)

    def entry(spec: Obj) -> tuple[list[Obj], Obj]:
        term = spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"][index]
        lists = (term.get("matchExpressions") or [], term.get("matchFields") or [])
        return next((es, e) for es in lists for e in es if Requirement.parse(e) == unmet[0])

    if unmet and unmet[0].operator == "In" and (value := labels.get(unmet[0].key)) is not None:
        is_slip = near_miss(value, unmet[0].values)
        return FixStep(
            "widen-affinity",
            f"Add `{value}` to the node affinity's values for `{unmet[0].key}`",
            Risk.NONE if is_slip else Risk.WEAKENS_THE_POD,
            "" if is_slip else _LOOSER,
            lambda spec: entry(spec)[1]["values"].append(value),
        )
    if unmet and len(terms[index].expressions + terms[index].fields) > 1:
        title = f"Remove `{unmet[0]}` from the node affinity"
        return FixStep(
            "drop-requirement",
            title,
            Risk.AFFECTS_OTHERS,
            _LOOSER,
            lambda spec: list.remove(*entry(spec)),
        )
    return FixStep(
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


def _containers(spec: Obj) -> list[Obj]:
    return [*(spec.get("containers") or ()), *(spec.get("initContainers") or ())]


def _drop_port(taken: HostPort) -> FixStep:
    def edit(spec: Obj) -> None:
        spec.pop("hostNetwork", None)
        for port in (port for c in _containers(spec) for port in c.get("ports") or ()):
            if port.get("hostPort") == taken.port:
                del port["hostPort"]

    return FixStep(
        "drop-host-port",
        f"Give up host port `{taken}`",
        Risk.WEAKENS_THE_POD,
        "Clients can no longer reach the pod at the node's address. They need a Service.",
        edit,
    )


def _request_less(cycle: Cycle, shortage: Shortage) -> Iterator[FixStep]:
    """Scale every request of the resource down by the same factor."""
    resource, wanted, free = shortage
    overhead = parse_quantity(resource, (cycle.spec.get("overhead") or {}).get(resource, 0))
    step = 2**20 if is_bytes(resource) else 1
    if resource == "pods" or resource.startswith("hugepages-") or free - overhead < step:
        return

    def edit(spec: Obj) -> None:
        for holder in (spec, *_containers(spec)):
            if amount := container_requests(holder).get(resource):
                smaller = amount * (free - overhead) // (wanted - overhead) // step * step
                resources = holder["resources"]
                # An extended resource must have the same request and limit.
                for field in ("requests", "limits") if "/" in resource else ("requests",):
                    less = {resource: format_quantity(resource, smaller)}
                    resources[field] = (resources.get(field) or {}) | less

    most, now = (format_quantity(resource, n) for n in (free // step * step, wanted))
    yield FixStep(
        "request-less",
        f"Request at most {most} {resource}, not {now}",
        Risk.WEAKENS_THE_POD if free * 2 >= wanted else Risk.AFFECTS_OTHERS,
        "Only if the pod needs no more. One that uses more than it requests is slowed or evicted.",
        edit,
    )
