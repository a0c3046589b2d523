"""A DaemonSet's pod has one node to choose from. On a full one, only a priority gets it in."""

from collections.abc import Iterator
from itertools import count

from lab_helpers.model.objects import (
    Obj,
    controller_kind_of,
    is_per_node,
    name_of,
    priority_of,
)
from lab_helpers.model.requests import allocatable_of, requested_by, requests_of, shortages
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.dynamic_resources import DynamicResources
from lab_helpers.scheduler.preemption import may_preempt
from lab_helpers.tools.explain.fixes.step import FixStep, Risk

_HIGHEST = 1_000_000_000  # values above it are for the system's own classes
_MARGIN = 1000


def to_outrank(cycle: Cycle, node: Obj) -> list[Obj]:
    """The pods of lowest priority whose room would do, if the pod can't preempt them today."""
    if controller_kind_of(cycle.pod) != "DaemonSet" or not may_preempt(cycle.pod):
        return []
    if any(failure.certain for failure in DynamicResources(cycle).failures(node, ())):
        return []  # preemption frees no claimed device
    wanted, pods = requests_of(cycle.pod), cycle.pods_on(name_of(node))
    movable = [p for p in pods if not is_per_node(p)]
    for level in sorted({priority_of(pod) for pod in movable if priority_of(pod) < _HIGHEST}):
        victims = [pod for pod in movable if priority_of(pod) <= level]
        staying = requested_by(pod for pod in pods if pod not in victims)
        if not shortages(wanted, allocatable_of(node), staying):
            return victims if level >= priority_of(cycle.pod) else []
    return []


def raise_priority(cycle: Cycle, node: Obj) -> Iterator[FixStep]:
    """With a class of its own: a cluster may allow the system's classes only in kube-system."""
    if not (victims := to_outrank(cycle, node)):
        return
    value = min(_HIGHEST, max(map(priority_of, victims)) + _MARGIN)
    names = (f"node-agent{f'-{n}' * (n > 1)}" for n in count(1))
    name = next(name for name in names if not cycle.snapshot.get("PriorityClass", name))
    yield FixStep(
        "raise-priority",
        f"Give the DaemonSet a priority of {value}, so that its pods make room for themselves",
        Risk.SLIGHT,
        edit_spec=lambda spec: spec.update(priorityClassName=name),
        deletes=tuple(victims),
        preparations=(("create", "priorityclass", name, f"--value={value}"),),
    )
