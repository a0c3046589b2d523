"""A smaller request, where that is one that the API server would take and the pod could live on."""

from collections.abc import Iterator

from lab_helpers.model.objects import Obj, containers_in
from lab_helpers.model.quantities import format_quantity, is_bytes, parse_quantity
from lab_helpers.model.requests import allocatable_of, container_requests, is_sidecar, requests_of
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.node_resources_fit import Shortage
from lab_helpers.tools.explain.fixes.step import FixStep, Risk
from lab_helpers.tools.explain.origin import Origin

_OVERUSE = "One that uses more than it requests may be slowed or evicted."
_LEAST_SHARE = 0.25  # of the request, or of the whole node if the request is beyond that


def request_less(origin: Origin, cycle: Cycle, node: Obj, shortage: Shortage) -> Iterator[FixStep]:
    """Cuts only what is too large: the containers that run together, or an init container."""
    resource, wanted, free = shortage
    if resource == "pods" or resource.startswith("hugepages-") or origin.resized(resource):
        return
    beyond_reach = {
        part: [c for c in cycle.spec.get(part) or () if c.get("name") in origin.injected]
        for part in ("containers", "initContainers")
    }
    fixed = requests_of({"spec": beyond_reach | {"overhead": cycle.spec.get("overhead")}})
    own, room = (amount - fixed.get(resource, 0) for amount in (wanted, free))
    step = 2**20 if is_bytes(resource) else 1
    if room < max(step, _LEAST_SHARE * min(own, allocatable_of(node).get(resource, 0))):
        return

    def asked(holder: Obj) -> int:
        return container_requests(holder).get(resource, 0)

    def reachable(spec: Obj) -> list[Obj]:
        return [c for c in containers_in(spec) if c.get("name") not in origin.injected]

    early = {c.get("name") for c in cycle.spec.get("initContainers") or () if not is_sidecar(c)}
    lasting = [c for c in reachable(cycle.spec) if c.get("name") not in early]
    together = max(room, sum(map(asked, lasting)))
    sidecars = sum(map(asked, filter(is_sidecar, lasting))) * room // together

    def smaller(holder: Obj) -> int:
        if "containers" in holder or holder.get("name") in early:  # the pod's own, or it runs alone
            most = room - (sidecars if holder.get("name") in early else 0)
            return min(asked(holder), most // step * step)
        return (
            asked(holder) if together == room else asked(holder) * room // together // step * step
        )

    def holders(spec: Obj) -> list[Obj]:
        return [holder for holder in (spec, *reachable(spec)) if smaller(holder) < asked(holder)]

    def edit(spec: Obj) -> None:
        for holder in holders(spec):
            less, resources = (
                {resource: format_quantity(resource, smaller(holder))},
                holder["resources"],
            )
            # An extended resource must have the same request and limit.
            for field in ("requests", "limits") if "/" in resource else ("requests",):
                resources[field] = (resources.get(field) or {}) | less

    if any(smaller(h) < max(step, _least_allowed(cycle, h, resource)) for h in holders(cycle.spec)):
        return
    if room + fixed.get(resource, 0) < _least_allowed(cycle, None, resource):
        return
    most, now = (format_quantity(resource, n) for n in (free // step * step, wanted))
    yield FixStep(
        "request-less",
        f"Request at most {most} {resource}, not {now}",
        Risk.WEAKENS_THE_POD if free * 2 >= wanted else Risk.AFFECTS_OTHERS,
        "Only if the pod needs no more." + ("" if "/" in resource else f" {_OVERUSE}"),
        edit,
    )


def _least_allowed(cycle: Cycle, container: Obj | None, resource: str) -> float:
    """By the namespace's LimitRanges, for a container or else for the whole pod."""
    limit = (((container or {}).get("resources") or {}).get("limits") or {}).get(resource, 0)
    least = [0.0]
    for limit_range in cycle.snapshot.of_kind("LimitRange", cycle.namespace):
        for rule in (limit_range.get("spec") or {}).get("limits") or ():
            if rule.get("type") != ("Container" if container else "Pod"):
                continue
            least.append(parse_quantity(resource, (rule.get("min") or {}).get(resource, 0)))
            if ratio := (rule.get("maxLimitRequestRatio") or {}).get(resource):
                # A ratio is written as a quantity, which for cpu counts thousandths.
                least.append(parse_quantity(resource, limit) * 1000 / parse_quantity("cpu", ratio))
    return max(least)
