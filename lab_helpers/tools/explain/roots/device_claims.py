"""Why a pod's resource claims get no devices."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from lab_helpers.model.device_requests import DeviceRequest, devices_asked_by, requests_in
from lab_helpers.model.devices import (
    CLAIM_TEMPLATE,
    DEVICE_CLAIM,
    DEVICE_CLASS,
    SLICE,
    Device,
    DeviceClaim,
    devices_in,
)
from lab_helpers.model.objects import Obj, is_terminating, name_of, namespace_of
from lab_helpers.model.owners import pods_of, workload_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.device_phrases import NO_DEVICES, NOT_EVALUATED, name_holders, traits_of
from lab_helpers.scheduler.framework import Failure
from lab_helpers.scheduler.plugins.dynamic_resources import (
    ELSEWHERE,
    Stock,
    claims_to_satisfy,
    class_selectors,
    nodes_of,
    the_claim,
    wanted_by,
)
from lab_helpers.scheduler.verdict import Verdict
from lab_helpers.text.wording import capitalised, counted, joined, listed
from lab_helpers.tools.explain.origin import revision_of
from lab_helpers.tools.explain.roots.root import RootCause

_RULE = "DynamicResources"
_AGAIN = "A claim or its template can't be edited. Create it again, and then the pod."
_NO_PREEMPTION = "A higher priority does not help: Kubernetes 1.34 does not preempt for a claim."
_ONE_NODE = "All the devices of a pod must be on one node."
_MOST_KINDS = 8


def device_claim_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    if verdict.feasible or verdict.undecided or not pod["spec"].get("resourceClaims"):
        return
    if blockers := [blocker for blocker in verdict.blockers if blocker.rule == _RULE]:
        if not blockers[0].is_hearsay:
            yield _blocked(snapshot, pod, blockers[0])
        elif "CEL" in blockers[0].detail:  # any other error of the scheduler's speaks for itself
            yield _selector_error(snapshot, pod)
    if verdict.blockers:
        return
    failures = [failure for node in verdict.nodes for failure in node.failures]
    tied = {
        failure.about.name: failure.about for failure in failures if failure.reason == ELSEWHERE
    }
    for claim in tied.values():
        yield from _shared(snapshot, pod, claim, verdict)
    # Only the nodes that would otherwise do.
    short = [n.failures[0] for n in verdict.nodes if [f.reason for f in n.failures] == [NO_DEVICES]]
    if stocks := [failure.about for failure in short if isinstance(failure.about, Stock)]:
        yield from _own_rollout(snapshot, pod, stocks)
        if any(failure.is_hearsay for failure in short):
            yield _unsuited(snapshot, pod, stocks)
        else:
            yield _too_few(snapshot, pod, stocks, verdict)


def _blocked(snapshot: Snapshot, pod: Obj, blocker: Failure) -> RootCause:
    claim: DeviceClaim = blocker.about
    if "device class" in blocker.reason:
        classes = listed([f"`{name_of(each)}`" for each in snapshot.of_kind(DEVICE_CLASS)])
        return RootCause(
            f"{capitalised(the_claim(claim))} asks for a DeviceClass that does not exist. "
            "A driver's installation usually brings its classes.",
            f"Create the class, or name one that exists ({classes}). {_AGAIN}"
            if classes
            else "Install the driver, or create the class.",
        )
    if claim.stored and is_terminating(claim.stored):
        return RootCause(
            f"{capitalised(the_claim(claim))} stays until its last pod has gone, and takes "
            "no new pod.",
            "Wait until it has gone, and create it again. Or use another claim.",
        )
    name = claim.template_name or claim.name or ""
    kind = "template" if claim.template_name else "claim"
    other = DEVICE_CLAIM if claim.template_name else CLAIM_TEMPLATE
    if snapshot.get(other, name, namespace_of(pod)):
        field = "resourceClaimName" if claim.template_name else "resourceClaimTemplateName"
        return RootCause(
            f"The pod names `{name}` as a {kind}, but it is a {other}.",
            f"Name it with `{field}`. Pods share a claim, and each gets its own from a template.",
        )
    return RootCause(
        "The scheduler does not try a pod until all its resource claims exist. "
        "So it writes no message and no event.",
        f"Create the {kind} `{name}` in the pod's own namespace, or correct the name in the pod.",
    )


def _selector_error(snapshot: Snapshot, pod: Obj) -> RootCause:
    claims = [claim for claim in claims_to_satisfy(snapshot, pod) if not claim.allocation]
    free = [device for device in devices_in(snapshot) if not device.claim]
    problem = "An error on one device stops the whole attempt, even if another device would suit."
    # No attribute is singled out, since the one that matters may be the one that is missing.
    seen = (f"Free, of {_where(*kind)}." for kind in _by_kind(free, ()))
    return RootCause(
        "\n".join([problem, *_wishes(snapshot, claims), *seen]),
        "Correct what the error names. If only some devices have an attribute, test for it first, "
        f'as in `"model" in device.attributes["DRIVER"] && …`. {_AGAIN}',
    )


def _shared(
    snapshot: Snapshot, pod: Obj, claim: DeviceClaim, verdict: Verdict
) -> Iterator[RootCause]:
    assert claim.stored
    homes, users = nodes_of(snapshot, claim), name_holders([claim.stored], namespace_of(pod))
    shares = f"The pod shares {the_claim(claim)} with {users}"
    if not homes:
        yield RootCause(
            f"{shares}. Its devices are on a node that has gone.",
            "The claim gets new devices when all those pods have gone.",
        )
    elif (home := verdict.node(homes[0])) and home.failures:
        yield RootCause(
            f"{shares}. A claim gets its devices once, so all its pods must run on "
            f"{listed(homes)}. But there, {home.failures[0].detail}",
            f"Remove that obstacle on {home.name}. Or give each pod its own devices: name a "
            "ResourceClaimTemplate, with `resourceClaimTemplateName`.",
        )


def _unsuited(snapshot: Snapshot, pod: Obj, stocks: list[Stock]) -> RootCause:
    problem = (
        f"Some devices are free, but the scheduler says “{NO_DEVICES}”. {NOT_EVALUATED}, so "
        "compare them yourself:"
    )
    facts = [*_wishes(snapshot, stocks[0].claims), *_inventory(snapshot, pod, stocks)]
    facts += [_ONE_NODE] if any(stock.needed > 1 for stock in stocks) else []
    remedy = f"If a free device would do, ask for that kind. {_AGAIN}"
    remedy += " A DeviceClass can be edited, but that affects every claim that names it."
    if any(stock.held for stock in stocks):
        remedy += f" If a device in use suits, wait for its pod, or stop it. {_NO_PREEMPTION}"
    return RootCause("\n".join([problem, *facts]), remedy)


def _too_few(snapshot: Snapshot, pod: Obj, stocks: list[Stock], verdict: Verdict) -> RootCause:
    if not snapshot.of_kind(SLICE):
        return RootCause(
            f"No {SLICE} lists any device. Kubernetes does not find devices by itself.",
            "A node needs the hardware, and a DRA driver that runs there and publishes it.",
        )
    needed, remedies = min(stock.needed for stock in stocks), []
    devices = f"{needed} free devices" if needed > 1 else "a free device"
    problem = f"No node that the pod may use has {devices}."
    if any(stock.free for stock in stocks):
        problem += f" {_ONE_NODE}"
    if closed := [n.name for n in verdict.nodes if _has_enough_devices(n.doubts)]:
        problem += f" There are enough on {listed(closed)}, but another rule keeps the pod away."
        remedies.append("Let the pod onto such a node, if the devices there suit it.")
    if max(len(stock.free) + len(stock.held) for stock in stocks) >= needed:
        remedies.append(f"Wait for a pod that holds a device, or stop one. {_NO_PREEMPTION}")
    elif not closed:
        remedies.append("Ask for fewer devices, or add a node that has enough. Waiting won't help.")
    facts = _inventory(snapshot, pod, stocks)
    return RootCause("\n".join([problem, *facts]), " Or: ".join(remedies))


def _own_rollout(snapshot: Snapshot, pod: Obj, stocks: list[Stock]) -> Iterator[RootCause]:
    workload = workload_of(snapshot, pod)
    replicas = pods_of(snapshot, workload) if workload.kind == "Deployment" else []
    older = (p for p in replicas if revision_of(p) != revision_of(pod) and not is_terminating(p))
    stored = snapshot.get(workload.kind, workload.name, workload.namespace)
    is_in_the_way = any(stock.is_held_by(p) for p in older for stock in stocks)
    if is_in_the_way and stored and rollout_limits(stored)[1] == 0:
        yield RootCause(
            f"The old pods of {workload} hold devices. Its rollout stops none of them until a "
            "new pod runs, and the new pod needs a device.",
            "Let the rollout stop an old pod first, with `maxUnavailable: 1`.",
        )


def _has_enough_devices(doubts: Iterable[Failure]) -> bool:
    return any(isinstance(doubt.about, Stock) for doubt in doubts)


def _wishes(snapshot: Snapshot, claims: list[DeviceClaim]) -> list[str]:
    sentences, classes = [], dict[str, tuple[str, ...]]()
    for claim in claims:
        requests = requests_in(claim)
        asks = joined(
            [", or else ".join(map(_wish, choices)) for choices in requests] or ["nothing"]
        )
        sentences.append(f"{capitalised(the_claim(claim))} asks for {asks}.")
        for constraint in (devices_asked_by(claim) or {}).get("constraints") or ():
            same, distinct = constraint.get("matchAttribute"), constraint.get("distinctAttribute")
            sentences.append(f"They must {'agree' if same else 'differ'} in `{same or distinct}`.")
        classes |= {r.class_name: class_selectors(snapshot, r) for c in requests for r in c}
    sentences += (
        f"The class `{name}` selects {_quoted(own)}." for name, own in classes.items() if own
    )
    return sentences


def _wish(request: DeviceRequest) -> str:
    number = counted(request.count, "device") if request.count else "all of a node's devices"
    where = f" with {_quoted(request.selectors)}" if request.selectors else ""
    return f"{number} of the class `{request.class_name}`{where}"


def _quoted(selectors: tuple[str, ...]) -> str:
    return " and ".join(f"`{selector}`" for selector in selectors)


def _inventory(snapshot: Snapshot, pod: Obj, stocks: list[Stock]) -> Iterator[str]:
    wanted = wanted_by(snapshot, stocks[0].claims)
    for traits, alike in _by_kind((d for stock in stocks for d in stock.free), wanted):
        yield f"Free, of {_where(traits, alike)}."
    for traits, alike in _by_kind((d for stock in stocks for d in stock.held), wanted):
        holders = name_holders((d.claim for d in alike if d.claim), namespace_of(pod))
        yield f"In use, of {_where(traits, alike)}, by {holders}."


def _by_kind(devices: Iterable[Device], wanted: tuple[str, ...]) -> list[tuple[str, list[Device]]]:
    """A device that several nodes reach counts once. Each node's failure has any further kinds."""
    kinds: dict[str, list[Device]] = defaultdict(list)
    for device in {id(device): device for device in devices}.values():
        kinds[traits_of(device, wanted)].append(device)
    return list(kinds.items())[:_MOST_KINDS]


def _where(traits: str, devices: list[Device]) -> str:
    nodes = Counter(device.node or "the network" for device in devices)
    return f"`{traits}`: {listed([f'{number} on {node}' for node, number in nodes.items()])}"
