"""What the planned labels and taints mean for a cluster's pods."""

from collections import defaultdict
from collections.abc import Iterator

from lab_helpers.model.objects import controller_kind_of, is_terminating, key_of
from lab_helpers.model.owners import workload_of
from lab_helpers.model.selectors import matches_node, node_matcher
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import (
    is_tolerated,
    is_tolerated_by_key,
    untolerated,
)
from lab_helpers.text.wording import listed
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.node_plans import NodePlan
from lab_helpers.tools.pools.problems import Problem

_SAYINGS = {
    "daemon-set": "{who} does not tolerate the taint of the pool {pool}, "
    "so it will start no pod on {nodes}.",
    "stranger": "{who} runs in the pool {pool}, on {nodes}, and does not tolerate its taint. "
    "It stays until its pods are replaced.",
    "stranded": "{who} runs on {nodes}, and will not match the labels planned there.",
    "tolerates-all": "{who} runs in the pool {pool}, on {nodes}, since it tolerates every taint.",
}


def tenant_problems(changes: list[NodePlan], design: Design, snapshot: Snapshot) -> list[Problem]:
    """One for each workload and pool."""
    found = defaultdict(set)
    for kind, who, change in (
        *_uncovered(changes, design, snapshot),
        *_misplaced(changes, design, snapshot),
    ):
        found[kind, who, change.machine.pool].add(change.machine.hostname)
    return [
        Problem(kind, _SAYINGS[kind].format(who=who, pool=pool, nodes=listed(nodes)), nodes)
        for (kind, who, pool), nodes in sorted((key, sorted(found[key])) for key in found)
    ]


def tenant_warnings(snapshot: Snapshot) -> Iterator[str]:
    if "Pod" in snapshot.unread or not snapshot.pods:
        yield "Pods were not read, or not all of them, so strangers in a pool may be missed."
    if "DaemonSet" in snapshot.unread:
        yield "No DaemonSets were read, so it is not known whether they cover the pools."


def _uncovered(
    changes: list[NodePlan], design: Design, snapshot: Snapshot
) -> Iterator[tuple[str, str, NodePlan]]:
    for daemon_set in snapshot.of_kind("DaemonSet"):
        pod = pod_from_template(snapshot, daemon_set)
        selects = node_matcher(pod)
        for change in changes:
            obstacles = {taint["key"] for taint in untolerated(pod, change.planned)}
            is_closed = change.machine.pool in design.dedicated
            if is_closed and obstacles == {design.taint_key} and selects(change.planned):
                yield "daemon-set", f"DaemonSet {key_of(daemon_set)}", change


def _misplaced(
    changes: list[NodePlan], design: Design, snapshot: Snapshot
) -> Iterator[tuple[str, str, NodePlan]]:
    for change in changes:
        taint = design.taint(change.machine.pool)
        for pod in snapshot.pods_on(change.machine.hostname):
            owner = controller_kind_of(pod)
            if is_terminating(pod) or owner == "Node":  # a static pod answers to no taint
                continue
            workload = workload_of(snapshot, pod)
            who = f"{workload.kind} {workload.namespace}/{workload.name}"
            if matches_node(pod, change.node) and not matches_node(pod, change.planned):
                yield "stranded", who, change
            if not taint or owner == "DaemonSet":
                continue
            if not is_tolerated(pod, taint):
                yield "stranger", who, change
            elif not is_tolerated_by_key(pod, taint):
                yield "tolerates-all", who, change
