"""Devices that a pod claims through dynamic resource allocation.

Selectors are CEL, which is not evaluated. So this counts devices: a node with too few fails
whatever the selectors say, and a node with enough is a doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab_helpers.model.device_requests import (
    DeviceRequest,
    devices_asked_by,
    requests_in,
    selectors_in,
)
from lab_helpers.model.devices import (
    CLAIM_TEMPLATE,
    DEVICE_CLAIM,
    DEVICE_CLASS,
    SLICE,
    Device,
    DeviceClaim,
    device_claims_of,
    devices_in,
    users_of,
)
from lab_helpers.model.objects import Obj, is_terminating, name_of
from lab_helpers.model.releases import is_before
from lab_helpers.model.selectors import NodeTerm
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.device_phrases import NO_DEVICES, NOT_EVALUATED, name_holders, traits_of
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.text.wording import counted, listed

ELSEWHERE = "resourceclaim not available on the node"
_ALL_MEANS_SOME = (1, 33)  # before that, `All` was content with no device


@dataclass(frozen=True)
class Stock:
    """What a pod's unallocated claims need, and the devices that one node may reach."""

    claims: list[DeviceClaim]
    needed: int
    """At least."""
    free: list[Device]
    held: list[Device]
    summary: str

    def is_held_by(self, pod: Obj) -> bool:
        uid = pod["metadata"].get("uid")
        return any(uid in users_of(device.claim or {}) for device in self.held)


class DynamicResources(Rule):
    """A blocker, or a failure for ELSEWHERE, is about a DeviceClaim. The rest are about a Stock."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._claims = claims_to_satisfy(cycle.snapshot, cycle.pod)

    def blockers(self) -> Iterator[Failure]:
        for claim in self._claims:
            if problem := self._problem(claim):
                yield problem
        for claim in (claim for claim in self._claims if not claim.allocation):
            for request in (each for choices in requests_in(claim) for each in choices):
                if not self.cycle.snapshot.get(DEVICE_CLASS, name := request.class_name):
                    what = f"the DeviceClass `{name}`, which {the_claim(claim)} asks for,"
                    reason = f"request {request.name}: device class {name} does not exist"
                    yield self.missing(DEVICE_CLASS, name, what, claim, reason)

    def _problem(self, claim: DeviceClaim) -> Failure | None:
        """The scheduler does not queue a pod whose claim is missing, so it gives no reason."""
        if claim.stored and is_terminating(claim.stored):
            detail = f"{the_claim(claim)} is being deleted."
            return Failure(type(self).__name__, detail, about=claim)
        if claim.stored:
            return None
        if not claim.template_name:
            if not claim.name:
                return self.doubt(f"`{claim.entry}`, of the pod's resource claims, names no source")
            what = f"the ResourceClaim `{claim.name}`"
            return self.missing(DEVICE_CLAIM, claim.name, what, claim)
        if claim.name and DEVICE_CLAIM in self.cycle.snapshot.unread:
            return self.doubt(f"{the_claim(claim)} was not read, so its devices are not known")
        if not claim.template:
            what = f"the ResourceClaimTemplate `{claim.template_name}`"
            return self.missing(CLAIM_TEMPLATE, claim.template_name, what, claim)
        return None

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        unserved = [c for c in self._claims if not (c.allocation and _reaches(c.allocation, node))]
        tied = [c for c in unserved if c.allocation and not self._is_let_go(c.stored)]
        if wanting := [claim for claim in unserved if claim not in tied and requests_in(claim)]:
            yield self._count(wanting, name_of(node))
        for claim in tied:
            assert claim.stored
            users = name_holders([claim.stored], self.cycle.namespace)
            where = listed(nodes_of(self.cycle.snapshot, claim)) or "a node that has gone"
            detail = f"{the_claim(claim)} already has its devices on {where}, for {users}"
            yield self.fail(ELSEWHERE, detail, claim)

    def _count(self, claims: list[DeviceClaim], node: str) -> Failure:
        snapshot = self.cycle.snapshot
        if SLICE in snapshot.unread:
            return self.doubt(f"the pod claims devices, and not every {SLICE} was read")
        requests = [choices for claim in claims for choices in requests_in(claim)]
        ordinary = sum(min(map(self._least, c)) for c in requests if not c[0].is_admin)
        watched = max((self._least(c[0]) for c in requests if c[0].is_admin), default=0)
        by_node = _devices_by_node(snapshot)
        devices = [*by_node.get(node, ()), *by_node.get(None, ())]
        free = [d for d in devices if _is_shareable(d) or self._is_let_go(d.claim)]
        held = [d for d in devices if not (_is_shareable(d) or self._is_let_go(d.claim))]

        is_exact = all(len(c) == 1 and c[0].count for c in requests) and not (ordinary and watched)
        needed, wanted = max(ordinary, watched), wanted_by(snapshot, claims)
        needs = f"the pod needs {'' if is_exact else 'at least '}{counted(needed, 'device')}"
        summary = f"{needs}; the node has {self._describe(free, held, wanted)}"
        stock = Stock(claims, needed, free, held, summary)
        is_short = len(free) < ordinary or len(devices) < watched
        if is_short and not any(map(_is_shareable, free)) and node not in _in_flux(snapshot):
            return self.fail(NO_DEVICES, summary, stock)
        return self.doubt(f"{summary}. {NOT_EVALUATED}", stock)

    def _least(self, request: DeviceRequest) -> int:
        return request.count or int(not is_before(self.cycle.snapshot, _ALL_MEANS_SOME))

    def _describe(self, free: list[Device], held: list[Device], wanted: tuple[str, ...]) -> str:
        if not free and not held:
            return "none"
        kinds = Counter(traits_of(device, wanted) for device in free)
        which = listed([f"{n} × `{k}`" if len(kinds) > 1 else f"`{k}`" for k, n in kinds.items()])
        has = f"{len(free)} free" + (f" of {len(free) + len(held)}" if held else "")
        has += f" ({which})" if free else ""
        holders = name_holders((d.claim for d in held if d.claim), self.cycle.namespace)
        return f"{has}. In use by {holders}" if held else has

    def _is_let_go(self, claim: Obj | None) -> bool:
        """Kubernetes frees a claim's devices when its last pod goes.

        The scheduler also frees a claim of this pod that nobody else uses, if it is in the way.
        """
        if claim is None:
            return True
        users = set(users_of(claim))
        is_own = any(claim is own.stored for own in self._claims)
        return users <= self._leaving and (is_own or bool(users))

    @cached_property
    def _leaving(self) -> set[str | None]:
        return {pod["metadata"].get("uid") for pod in (self.cycle.pod, *self.cycle.lifted)}


def claims_to_satisfy(snapshot: Snapshot, pod: Obj) -> list[DeviceClaim]:
    """Each once, and without those that the pod's status says are not needed."""
    if not pod["spec"].get("resourceClaims"):
        return []
    statuses = (pod.get("status") or {}).get("resourceClaimStatuses") or ()
    needless = {status["name"] for status in statuses if not status.get("resourceClaimName")}
    claims = (c for c in device_claims_of(snapshot, pod) if c.entry not in needless)
    return list({claim.name or (claim.entry,): claim for claim in claims}.values())


def the_claim(claim: DeviceClaim) -> str:
    """A claim that is made from a template has a generated name, which says nothing."""
    if claim.template_name:
        return f"the claim from the template `{claim.template_name}`"
    return f"the claim `{claim.name}`"


def wanted_by(snapshot: Snapshot, claims: list[DeviceClaim]) -> tuple[str, ...]:
    """The text of their selectors and constraints, which names the attributes that matter."""
    texts: list[str] = []
    for claim in claims:
        texts += map(str, (devices_asked_by(claim) or {}).get("constraints") or ())
        for request in (each for choices in requests_in(claim) for each in choices):
            texts += (*request.selectors, *class_selectors(snapshot, request))
    return tuple(texts)


def class_selectors(snapshot: Snapshot, request: DeviceRequest) -> tuple[str, ...]:
    return selectors_in((snapshot.get(DEVICE_CLASS, request.class_name) or {}).get("spec") or {})


def nodes_of(snapshot: Snapshot, claim: DeviceClaim) -> list[str]:
    """Those that can reach the devices of an allocated claim."""
    allocation = claim.allocation or {}
    return snapshot.memo(
        ("nodes of a claim", id(claim.stored)),
        lambda: [name_of(node) for node in snapshot.nodes if _reaches(allocation, node)],
    )


def is_about_selectors(doubt: Failure) -> bool:
    """The node has enough devices, and all that is not known is whether they suit."""
    return not doubt.certain and isinstance(doubt.about, Stock)


def _reaches(allocation: Obj, node: Obj) -> bool:
    if (selector := allocation.get("nodeSelector")) is None:
        return True
    return any(NodeTerm.parse(t).matches(node) for t in selector.get("nodeSelectorTerms") or ())


def _is_shareable(device: Device) -> bool:
    return bool(device.source.get("allowMultipleAllocations"))


def _devices_by_node(snapshot: Snapshot) -> dict[str | None, list[Device]]:
    """One that names no node counts for every node, which can only turn a failure into a doubt."""

    def group() -> dict[str | None, list[Device]]:
        by_node: dict[str | None, list[Device]] = defaultdict(list)
        for device in devices_in(snapshot):
            by_node[device.node].append(device)
        return by_node

    return snapshot.memo("devices by node", group)


def _in_flux(snapshot: Snapshot) -> set[str]:
    """Nodes with a slice of an older generation, which the scheduler may still be using."""

    def search() -> set[str]:
        published: Counter[str] = Counter()
        for spec in (stored["spec"] for stored in snapshot.of_kind(SLICE)):
            if node := spec.get("nodeName"):
                published[node] += len(spec.get("devices") or ())
        current = _devices_by_node(snapshot)
        return {node for node, number in published.items() if number > len(current.get(node, ()))}

    return snapshot.memo("nodes with old slices", search)
