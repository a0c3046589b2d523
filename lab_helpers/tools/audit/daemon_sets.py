"""Nodes that a DaemonSet selects, and has no pod on."""

from collections import defaultdict
from collections.abc import Iterator

from lab_helpers.model.admission import SYSTEM_PRIORITIES
from lab_helpers.model.objects import (
    ARCH,
    OS,
    Obj,
    controller_of,
    is_down,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.providers import manager_of
from lab_helpers.model.selectors import node_matcher
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints, pool_taints
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import format_taint, untolerated
from lab_helpers.text.wording import listed
from lab_helpers.tools.audit.census import Census, is_control_plane, selected_by
from lab_helpers.tools.findings.finding import Finding, Subject

Gap = tuple[str, str, str]  # why, the consequence, and the fix

_WITHOUT = "Those nodes go without it"
_VIRTUAL = (
    "virtual nodes run no DaemonSet, but it tolerates their taint",
    "Its pods for those nodes stay Pending, and can block its rollouts.",
    "Leave those nodes out with node affinity.",
)


def daemon_set_gaps(census: Census) -> Iterator[Finding]:
    # A pod that is on its way out counts, since a rollout replaces it in a moment.
    served: dict[tuple[str, str], set[str | None]] = defaultdict(set)
    for pod in census.snapshot.pods:
        if (owner := controller_of(pod)) and owner["kind"] == "DaemonSet":
            served[namespace_of(pod), owner["name"]].add(node_of(pod))
    for daemon_set in census.snapshot.of_kind("DaemonSet"):
        subject = Subject("DaemonSet", namespace_of(daemon_set), name_of(daemon_set))
        for (why, consequence, fix), nodes in _gaps(census, daemon_set, served[subject[1:]]):
            message = f"It has no pod on {listed(nodes)}: {why}."
            yield Finding("daemonset-gap", "warning", subject, message, consequence, fix)


def _gaps(census: Census, daemon_set: Obj, served: set[str | None]) -> list[tuple[Gap, list[str]]]:
    """`served` holds None if one of its pods waits for a node."""
    pod, manager = pod_from_template(Snapshot([]), daemon_set), manager_of(daemon_set)
    gaps: dict[Gap, list[str]] = defaultdict(list)
    for node in filter(node_matcher(pod), census.snapshot.nodes):
        name = name_of(node)
        if name in served or name in census.passing or _is_left_out_by_custom(pod, node):
            continue
        if name in census.virtual:
            if None in served and not untolerated(pod, node):
                gaps[_VIRTUAL].append(name)
        elif taints := closing_taints(pod, node):
            # A provider has chosen where its own add-ons run.
            if not manager and (gap := _kept_out(node, taints)):
                gaps[gap].append(name)
        elif served and not untolerated(pod, node) and not is_down(node):
            gaps[_unplaced(pod, manager)].append(name)
    return sorted(gaps.items())


def _is_left_out_by_custom(pod: Obj, node: Obj) -> bool:
    """The control plane, and Windows nodes for an image that is most likely for Linux."""
    is_windows = labels_of(node).get(OS) == "windows" and (OS, "windows") not in selected_by(pod)
    return is_control_plane(node) or is_windows


def _unplaced(pod: Obj, manager: str | None) -> Gap:
    can_rise = not manager and pod["spec"].get("priorityClassName") not in SYSTEM_PRIORITIES
    fix = "Make room there" + (", or give it a priority that may preempt." if can_rise else ".")
    return "its pod there has not been placed", f"{_WITHOUT}.", fix


def _kept_out(node: Obj, taints: list[Obj]) -> Gap | None:
    """None for a pool of the cluster's own add-ons, which is like the control plane."""
    wanted = [taint for taint in taints if taint["key"] == ARCH or taint in pool_taints(node)]
    if not wanted:
        return None
    fix = "Tolerate that taint's key, or leave those nodes out with node affinity."
    if arch := next((taint.get("value") for taint in wanted if taint["key"] == ARCH), None):
        fix = f"If its image runs on {arch}, tolerate that taint. If not, select its `{ARCH}`."
    why = f"it does not tolerate `{format_taint(wanted[0])}`"
    return why, f"{_WITHOUT}, and no pod shows as Pending.", fix
