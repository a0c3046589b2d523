"""The edits that take one node from what it is to what the inventory says."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from lab_helpers.errors import SchedlabError
from lab_helpers.model.names import is_label_value
from lab_helpers.model.objects import Obj, labels_of, name_of, taints_of
from lab_helpers.model.tolerations import format_taint
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.inventory import Machine


class Phase(IntEnum):
    """In this order, a node never has a dedicated pool's label without a taint."""

    TAINT = 1
    LABEL = 2
    UNTAINT = 3


@dataclass(frozen=True, order=True)
class Edit:
    phase: Phase
    arguments: tuple[str, ...]
    undo: tuple[str, ...]

    @property
    def verb(self) -> str:
        return "label" if self.phase is Phase.LABEL else "taint"


@dataclass(frozen=True)
class NodePlan:
    """One node, as it is and as planned. Where no cluster was read, it is taken to be bare."""

    machine: Machine
    node: Obj
    planned: Obj
    edits: list[Edit]


def plan_node(machine: Machine, node: Obj, design: Design, pools: Collection[str]) -> NodePlan:
    edits, taints = [], taints_of(node)
    wanted = design.taint(machine.pool)
    present = next(
        (t for t in taints if (t["key"], t["effect"]) == (design.taint_key, "NoSchedule")), None
    )
    held = _checked(present.get("value") or "", node) if present else None
    others = [taint for taint in taints if taint is not present]
    removal = (f"{design.taint_key}:NoSchedule-",)
    # Only another pool's taint is removed, so that a forgotten --dedicated opens no pool.
    is_left_over = held != machine.pool and held in {*pools, labels_of(node).get(design.pool_key)}
    if wanted and held != machine.pool:
        flags = ("--overwrite",) if present else ()
        undo = (format_taint(present), *flags) if present else removal
        edits.append(Edit(Phase.TAINT, (format_taint(wanted), *flags), undo))
        taints = [*others, wanted]
    elif present and is_left_over:
        edits.append(Edit(Phase.UNTAINT, removal, (format_taint(present),)))
        taints = others

    labels = design.labels(machine)
    if differing := {k: v for k, v in labels.items() if labels_of(node).get(k) != v}:
        edits.append(_relabelling(node, differing))
    metadata = {"name": machine.hostname, "labels": labels_of(node) | labels}
    return NodePlan(machine, node, {"metadata": metadata, "spec": {"taints": taints}}, edits)


def _relabelling(node: Obj, labels: dict[str, str]) -> Edit:
    old = {key: _checked(value, node) for key, value in labels_of(node).items() if key in labels}
    # Without the flag, kubectl refuses to replace a value that the undo does not know.
    flags = ("--overwrite",) if old else ()
    undo = (f"{key}={old[key]}" if key in old else f"{key}-" for key in labels)
    return Edit(Phase.LABEL, (*(f"{k}={v}" for k, v in labels.items()), *flags), (*undo, *flags))


def _checked(value: str, node: Obj) -> str:
    """An undo repeats the old value, and a dump may hold anything."""
    if not isinstance(value, str) or not is_label_value(value):
        raise SchedlabError(
            f"{name_of(node)} has a label or taint with the value {value!r}, "
            "which no API server would store. Make the dump again."
        )
    return value
