"""A pod's requests must fit in what other pods' requests leave of a node's allocatable."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lab_helpers.model.objects import Obj, name_of
from lab_helpers.model.quantities import format_quantity, is_bytes
from lab_helpers.model.requests import (
    allocatable_of,
    container_requests,
    is_sidecar,
    requested_by,
    requests_of,
    shortages,
)
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import name_pods
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import counted

TOO_MANY_PODS = "Too many pods"


class Shortage(NamedTuple):
    resource: str
    wanted: int
    free: int


class NodeResourcesFit(Rule):
    reports_every_reason = True

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        # What a resize has not yet released counts against other pods, not against this one.
        self._wanted = requests_of({"spec": cycle.spec})
        self._origins = {name: _origin(cycle.spec, name, n) for name, n in self._wanted.items()}

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        allocatable = allocatable_of(node)
        if not allocatable and "Node.status" in self.cycle.snapshot.unread:
            yield self.doubt("the node has no `status.allocatable`, so its room is not known")
            return
        used = self.cycle.requested_on(name_of(node))
        held = requested_by(nominees)
        for resource, amount in held.items():
            used[resource] = used.get(resource, 0) + amount
        for resource in shortages(self._wanted, allocatable, used):
            total, taken = allocatable.get(resource, 0), used.get(resource, 0)
            shortage = Shortage(resource, self._wanted.get(resource, 1), max(0, total - taken))
            if resource == "pods":
                reason = TOO_MANY_PODS
                detail = f"the node allows {counted(total, 'pod')} and has {taken}"
                if "pods" not in allocatable:
                    detail = "the node's `status.allocatable` has no `pods`, so it allows none"
            else:
                reason = f"Insufficient {resource}"
                detail = self._describe(shortage, taken, allocatable)
            if held.get(resource):
                detail += f". That counts {name_pods(nominees, self.cycle.namespace)}"
            yield self.fail(reason, detail, shortage)

    def _describe(self, shortage: Shortage, taken: int, allocatable: dict[str, int]) -> str:
        resource, wanted, free = shortage
        show = partial(format_quantity, resource)
        asks = f"the pod requests {show(wanted)} {resource}{self._origins[resource]}"
        if total := allocatable.get(resource):
            room = f"{show(total)} allocatable − {show(taken)} requested"
            return f"{asks}; the node has {show(free)} free ({room}){_in_one_unit(shortage)}"
        similar = near_miss(resource, allocatable)
        return f"{asks}; the node has none" + (f", but has `{similar}`" if similar else "")


def _in_one_unit(shortage: Shortage) -> str:
    """19G looks larger than 18Gi, and nobody can compare 2Gi with 1986572Ki."""
    resource, wanted, free = shortage
    if not (is_bytes(resource) and free and (wanted % 2**20 or free % 2**20)):
        return ""
    return f". That is {wanted / 2**20:,.1f}Mi against {free / 2**20:,.1f}Mi"


def _origin(spec: Obj, resource: str, total: int) -> str:
    """Where a request comes from, when that is not simply the containers' own requests."""
    containers = spec.get("containers") or []
    show = partial(format_quantity, resource)
    main = sum(container_requests(c).get(resource, 0) for c in containers)
    without_overhead = requests_of({"spec": spec | {"overhead": None}}).get(resource, 0)
    running = filter(is_sidecar, spec.get("initContainers") or ())
    sidecars = sum(container_requests(c).get(resource, 0) for c in running)
    of_containers = requests_of({"spec": spec | {"overhead": None, "resources": None}})

    if without_overhead != of_containers.get(resource, 0):
        parts = [f"{show(without_overhead)} at pod level"]
    elif without_overhead > main + sidecars:
        earlier = " and the sidecars before it" if sidecars else ""
        parts = [f"{show(without_overhead)} for an init container{earlier}"]
    elif total == main:
        return ""
    else:
        parts = [f"{show(main)} for containers"]
        parts += [f"{show(sidecars)} for sidecars"] if sidecars else []
    if total > without_overhead:
        parts.append(f"{show(total - without_overhead)} overhead")
    return f" ({' + '.join(parts)})"
