"""What a pod reserves, and what a node has to give."""

from collections.abc import Iterable

from lab_helpers.model.objects import Obj, condition_of, containers_in
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.releases import is_before
from lab_helpers.model.snapshot import Snapshot

Amounts = dict[str, int]
_BEYOND_CONTAINERS = ("initContainers", "resources", "overhead")
_RESIZES_COUNT = (1, 33)


def requests_of(pod: Obj) -> Amounts:
    """The effective request: containers, sidecars, init containers, pod-level values, overhead."""
    spec = pod["spec"]
    resized = _requests_during_resize(pod)
    total: Amounts = {}
    for container in spec.get("containers") or ():
        held = resized.get(container.get("name")) if resized else None
        _add(total, container_requests(container) if held is None else held)

    if init_containers := spec.get("initContainers"):
        sidecars: Amounts = {}
        peak: Amounts = {}
        for container in init_containers:
            own = container_requests(container)
            if is_sidecar(container):
                _add(sidecars, resized.get(container.get("name"), own))
            else:
                # It runs alone, but for the sidecars that started before it.
                _add(own, sidecars)
                peak = _largest(peak, own)
        _add(total, sidecars)
        total = _largest(total, peak)

    if pod_level := spec.get("resources"):
        # A pod-level limit stands in for a request only where no container has one.
        total = _parse(pod_level.get("limits")) | total | _parse(pod_level.get("requests"))
        total |= _pod_level_during_resize(pod, _parse(pod_level.get("requests")))
    if overhead := spec.get("overhead"):
        _add(total, _parse(overhead))
    return total


def container_requests(container: Obj) -> Amounts:
    return _parse(_stated_requests(container))


def _stated_requests(container: Obj) -> Obj:
    """A limit without a request becomes the request."""
    resources = container.get("resources")
    if not resources:
        return {}
    requests, limits = resources.get("requests"), resources.get("limits")
    return (limits | requests if limits and requests else requests or limits) or {}


def is_sidecar(init_container: Obj) -> bool:
    return init_container.get("restartPolicy") == "Always"


def allocatable_of(node: Obj) -> Amounts:
    status = node.get("status") or {}
    return _parse(status.get("allocatable") or status.get("capacity"))


def requested_on(snapshot: Snapshot, node_name: str) -> Amounts:
    """The sum over the node's pods. `pods` is their number."""
    key = ("requested", node_name)
    return dict(snapshot.memo(key, lambda: held_by(snapshot, snapshot.pods_on(node_name))))


def held_by(snapshot: Snapshot, pods: Iterable[Obj]) -> Amounts:
    """`requested_by`, as this cluster's scheduler counts. An older one reads only the spec."""
    if is_before(snapshot, _RESIZES_COUNT):
        pods = ({"spec": pod["spec"]} for pod in pods)
    return requested_by(pods)


def requested_by(pods: Iterable[Obj]) -> Amounts:
    total = {"cpu": 0, "memory": 0, "pods": 0}
    for pod in pods:
        total["pods"] += 1
        spec = pod["spec"]
        if not spec.keys().isdisjoint(_BEYOND_CONTAINERS) or _requests_during_resize(pod):
            _add(total, requests_of(pod))
            continue
        # Nearly every pod comes this way, which builds nothing in between.
        for container in spec["containers"]:
            for name, text in _stated_requests(container).items():
                total[name] = total.get(name, 0) + parse_quantity(name, text)
    return total


def shortages(wanted: Amounts, allocatable: Amounts, used: Amounts) -> list[str]:
    """The resources of which one more pod would want too much, in the scheduler's order."""
    short = [
        resource
        for resource, amount in (wanted | {"pods": 1}).items()
        if amount > 0 and amount > allocatable.get(resource, 0) - used.get(resource, 0)
    ]
    first = {"pods": 0, "cpu": 1, "memory": 2, "ephemeral-storage": 3}
    return sorted(short, key=lambda resource: (first.get(resource, len(first)), resource))


def _requests_during_resize(pod: Obj) -> dict[str, Amounts]:
    """While a container is resized in place, it holds the larger of its old and new requests."""
    status = pod.get("status")
    if not status or not (statuses := status.get("containerStatuses")):
        return {}
    containers = {c.get("name"): c for c in containers_in(pod["spec"])}
    held = {}
    for state in statuses + (status.get("initContainerStatuses") or []):
        container, actual = containers.get(state.get("name")), state.get("resources")
        if container is None or actual is None:
            continue
        wanted = (container.get("resources") or {}).get("requests")
        allocated = state.get("allocatedResources")
        if actual.get("requests") == wanted and allocated in (None, wanted):
            continue
        amounts = _largest(_parse(actual.get("requests")), _parse(allocated))
        if not _is_resize_infeasible(pod):
            amounts = _largest(amounts, container_requests(container))
        held[state["name"]] = amounts
    return held


def _pod_level_during_resize(pod: Obj, wanted: Amounts) -> Amounts:
    """The same for a pod's own requests, whose status a kubelet writes from 1.36."""
    status = pod.get("status") or {}
    if not wanted or not (actual := status.get("resources")):
        return {}
    held = _largest(_parse(actual.get("requests")), _parse(status.get("allocatedResources")))
    if not _is_resize_infeasible(pod):
        held = _largest(held, wanted)
    return {name: held[name] for name in wanted if name in held}


def _is_resize_infeasible(pod: Obj) -> bool:
    return (condition_of(pod, "PodResizePending") or {}).get("reason") == "Infeasible"


def _parse(quantities: Obj | None) -> Amounts:
    if not quantities:
        return {}
    return {name: parse_quantity(name, text) for name, text in quantities.items()}


def _add(total: Amounts, more: Amounts) -> None:
    for name, amount in more.items():
        total[name] = total.get(name, 0) + amount


def _largest(one: Amounts, other: Amounts) -> Amounts:
    return {name: max(one.get(name, 0), other.get(name, 0)) for name in one | other}
