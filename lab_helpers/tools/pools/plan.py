"""An inventory, judged, with the commands that carry it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.pools import comparison, tenants
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.inventory import Inventory
from lab_helpers.tools.pools.node_plans import plan_node
from lab_helpers.tools.pools.problems import Problem, inventory_problems
from lab_helpers.tools.pools.steps import Step, safe_steps


@dataclass(frozen=True)
class Plan:
    inventory: Inventory
    design: Design
    problems: list[Problem]
    warnings: list[str]
    steps: list[Step] = field(default_factory=list)
    is_valid: bool = True  # the inventory, taken by itself
    is_compared: bool = False


def make_plan(
    inventory: Inventory,
    design: Design,
    snapshot: Snapshot | None = None,
    kubectl: Sequence[str] = ("kubectl",),
) -> Plan:
    """With a snapshot, the steps make only the changes that are due, and can undo them exactly."""
    warnings, pools = list(inventory.warnings), inventory.pools
    if problems := list(inventory_problems(inventory, design)):
        return Plan(inventory, design, problems, warnings, is_valid=False)

    def node_named(name: str) -> Obj | None:
        return snapshot.get("Node", name) if snapshot else {"metadata": {"name": name}}

    changes = [
        plan_node(machine, node, design, pools)
        for machine in inventory.machines
        if (node := node_named(machine.hostname))
    ]
    if snapshot:
        problems += comparison.membership_problems(inventory, design, snapshot)
        problems += (p for change in changes for p in comparison.node_problems(change, design))
        problems += tenants.tenant_problems(changes, design, snapshot)
        warnings += comparison.membership_warnings(inventory, design, snapshot)
        warnings += tenants.tenant_warnings(snapshot)
    steps = safe_steps(changes, design, kubectl)
    return Plan(inventory, design, problems, warnings, steps, is_compared=bool(snapshot))
