"""How a cluster's nodes differ from the inventory."""

from collections.abc import Iterator

from lab_helpers.model.objects import (
    CONTROL_PLANE_ROLES,
    Obj,
    labels_of,
    name_of,
    taints_of,
)
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import format_taint
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.inventory import Inventory
from lab_helpers.tools.pools.node_plans import NodePlan
from lab_helpers.tools.pools.problems import Problem

# Firmware and the kernel keep some memory, so a node reports less than was bought.
_SIZE_TOLERANCE = 0.15


def membership_problems(
    inventory: Inventory, design: Design, snapshot: Snapshot
) -> Iterator[Problem]:
    unlisted = _unlisted(inventory, snapshot)
    by_short_name = {name_of(node).partition(".")[0]: name_of(node) for node in unlisted}
    for name in (machine.hostname for machine in inventory.machines):
        if not snapshot.get("Node", name):
            guess = by_short_name.get(name.partition(".")[0])
            clue = f" The cluster has {guess}." if guess else ""
            message = f"{name} is not in the cluster, so the commands leave it out.{clue}"
            yield Problem("missing-node", message, [name])
    for node in unlisted:
        if (pool := labels_of(node).get(design.pool_key)) is not None:
            message = f"{name_of(node)} has {design.pool_key}={pool}, but is not in the inventory."
            yield Problem("unlisted-node", message, [name_of(node)])


def membership_warnings(inventory: Inventory, design: Design, snapshot: Snapshot) -> Iterator[str]:
    outside = [
        name_of(node)
        for node in _unlisted(inventory, snapshot)
        if labels_of(node).keys().isdisjoint({design.pool_key, *CONTROL_PLANE_ROLES})
    ]
    if outside:
        yield (
            f"The cluster has {counted(len(outside), 'worker')} in no pool, "
            f"and not in the inventory: {listed(outside)}."
        )


def node_problems(change: NodePlan, design: Design) -> Iterator[Problem]:
    name = change.machine.hostname
    for kind, messages in (
        ("label", _labels(change, design)),
        ("taint", _taints(change, design)),
        ("size", _sizes(change)),
    ):
        yield from (Problem(kind, f"{name} {message}", [name]) for message in messages)


def _unlisted(inventory: Inventory, snapshot: Snapshot) -> list[Obj]:
    names = {machine.hostname for machine in inventory.machines}
    return [node for node in snapshot.nodes if name_of(node) not in names]


def _labels(change: NodePlan, design: Design) -> Iterator[str]:
    labels, wanted = labels_of(change.node), design.labels(change.machine)
    if absent := [f"{key}={value}" for key, value in wanted.items() if key not in labels]:
        yield f"lacks {', '.join(absent)}."
    for key, value in wanted.items():
        if labels.get(key, value) != value:
            yield f"has {key}={labels[key]}, and the inventory says {value}."


def _taints(change: NodePlan, design: Design) -> Iterator[str]:
    pool = change.machine.pool
    now, planned = (
        {format_taint(taint) for taint in taints_of(node) if taint["key"] == design.taint_key}
        for node in (change.node, change.planned)
    )
    wanted = design.taint(pool)
    yield from (f"lacks the taint {taint}." for taint in planned - now)
    yield from (f"has the taint {taint}, but is in the pool {pool}." for taint in now - planned)
    for taint in sorted((now & planned) - {wanted and format_taint(wanted)}):
        forgotten = taint == f"{design.taint_key}={pool}:NoSchedule"
        advice = f"Add --dedicated {pool}, or remove it" if forgotten else "Remove it"
        yield f"has the taint {taint}, which is not in the plan. {advice} by hand."


def _sizes(change: NodePlan) -> Iterator[str]:
    capacity = (change.node.get("status") or {}).get("capacity") or {}
    for resource, unit, size, stated in (
        ("cpu", "CPUs", 1000, change.machine.cpu),
        ("memory", "GiB", 2**30, change.machine.memory_gib),
    ):
        if resource in capacity:
            actual = parse_quantity(resource, str(capacity[resource])) / size
            if abs(actual - stated) > _SIZE_TOLERANCE * stated:
                yield f"has {round(actual, 1):g} {unit}, and the inventory says {stated:g}."
