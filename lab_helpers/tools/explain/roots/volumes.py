"""Why a claim does not bind."""

from collections.abc import Iterator

from lab_helpers.model.admission import default_class_name
from lab_helpers.model.claims import (
    CLASS,
    SELECTED_NODE,
    VOLUME,
    Claim,
    claims_of,
    class_name_of,
    drivers_on,
)
from lab_helpers.model.objects import HOSTNAME, Obj, labels_of, name_of, node_of
from lab_helpers.model.pod_state import is_active, is_waiting
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.volume_binding import (
    NO_VOLUME,
    UNBOUND,
    mismatches,
    out_of_reach,
)
from lab_helpers.scheduler.verdict import Verdict
from lab_helpers.text.wording import joined, listed
from lab_helpers.tools.explain.roots.root import RootCause
from lab_helpers.tools.explain.roots.zones import zones_of

_AGAIN = "Most of a claim can't be edited, so delete it and create it again."


def volume_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    yield from _past_the_scheduler(snapshot, pod)
    yield from (_being_made(snapshot, claim) for claim in claims_being_made(snapshot, pod))
    if verdict.feasible or verdict.undecided:
        return
    for blocker in verdict.blockers:
        if blocker.reason == UNBOUND:
            yield _unbound(snapshot, blocker.about)
    for claim in claims_of(snapshot, pod):
        volume = claim.volume if claim.is_bound and not zones_of(claim.volume) else None
        if volume and snapshot.nodes and all(out_of_reach(volume, node) for node in snapshot.nodes):
            yield RootCause(
                f"No node can reach the volume `{claim.volume_name}` of the claim `{claim.name}`. "
                "The node or the zone that it is tied to has gone.",
                "Bring back a node there. Or give up the data: delete the claim and the pod.",
            )
    # Only the nodes that would otherwise do.
    unserved: dict[str, tuple[Claim, list[Obj]]] = {}
    for node in verdict.nodes:
        stored = snapshot.get("Node", node.name)
        if stored and all(failure.reason == NO_VOLUME for failure in node.failures):
            for failure in node.failures:
                unserved.setdefault(failure.about.name, (failure.about, []))[1].append(stored)
    for claim, nodes in unserved.values():
        if not claim.provisioner and not claim.selected_node and not node_of(pod):
            yield _nearest_volumes(snapshot, claim, nodes)


def claims_never_bound(snapshot: Snapshot, pod: Obj) -> list[Claim]:
    """The scheduler binds these before it binds a pod. So one that has a node went round it."""
    claims = claims_of(snapshot, pod) if node_of(pod) and is_active(pod) else []
    return [claim for claim in claims if claim.waits_for_pod and not claim.selected_node]


def claims_being_made(snapshot: Snapshot, pod: Obj) -> list[Claim]:
    """The scheduler has chosen a node for these, and binds the pod when their volumes exist."""
    claims = claims_of(snapshot, pod) if is_waiting(pod) else []
    return [claim for claim in claims if claim.waits_for_pod and claim.selected_node]


def _being_made(snapshot: Snapshot, claim: Claim) -> RootCause:
    node, provisioner = claim.selected_node or "", claim.provisioner or "its provisioner"
    if not snapshot.get("Node", node):
        return RootCause(
            f"The volume of the claim `{claim.name}` was to be made for {node}, which has gone.",
            "The provisioner should give that up, so that the scheduler chooses again. If it does "
            f"not, remove the claim's annotation `{SELECTED_NODE}`.",
        )
    waits = _not_provisioned(snapshot, claim, provisioner)
    chosen = f"The scheduler has chosen {node}, and binds the pod when the volume exists."
    return RootCause(f"{chosen} {waits.problem}", waits.remedy)


def _past_the_scheduler(snapshot: Snapshot, pod: Obj) -> Iterator[RootCause]:
    for claim in claims_never_bound(snapshot, pod):
        node = snapshot.get("Node", pod["spec"]["nodeName"]) or {"metadata": {}}
        hostname = labels_of(node).get(HOSTNAME) or node_of(pod)
        yield RootCause(
            f"The claim `{claim.name}` waits for the scheduler to choose a node, since its class "
            f"`{claim.class_name}` is WaitForFirstConsumer. `nodeName` skips the scheduler, so "
            "the claim is never bound.",
            f"Replace `nodeName` with the nodeSelector `{HOSTNAME}: {hostname}`, and create the "
            "pod again.",
        )


def _unbound(snapshot: Snapshot, claim: Claim) -> RootCause:
    classes = listed([f"`{name_of(c)}`" for c in snapshot.of_kind(CLASS)])
    use = (
        f"Name a class that exists ({classes}). {_AGAIN}" if classes else "Install a StorageClass."
    )
    if claim.volume_name:
        return _named_volume(snapshot, claim)
    if provisioner := claim.provisioner:
        return _not_provisioned(snapshot, claim, provisioner)
    if claim.class_name and not claim.storage_class:
        problem = f"The claim `{claim.name}` names the StorageClass `{claim.class_name}`"
        return RootCause(f"{problem}, which does not exist. So nothing makes its volume.", use)
    has_candidates = any(class_name_of(v) == claim.class_name for v in snapshot.of_kind(VOLUME))
    if claim.class_name or has_candidates:
        return _nearest_volumes(snapshot, claim, snapshot.nodes)
    if claim.spec.get("storageClassName") == "":
        why = 'has `storageClassName: ""`, which turns provisioning off'
    elif CLASS in snapshot.unread:
        why = "has no StorageClass, and none was read"
    elif default := default_class_name(snapshot):
        why, use = "has no StorageClass yet", f"Kubernetes should give it `{default}` in a moment."
    else:
        why = "names no StorageClass, and the cluster has no default one"
        use = f"Mark a class as the default, and the claim gets it. Or: {use}" if classes else use
    return RootCause(f"The claim `{claim.name}` {why}. So nothing makes a volume for it.", use)


def _named_volume(snapshot: Snapshot, claim: Claim) -> RootCause:
    asks = f"The claim `{claim.name}` asks for the volume `{claim.volume_name}` by name"
    if claim.volume is None:
        state = "was not read, or does not exist" if VOLUME in snapshot.unread else "does not exist"
        return RootCause(f"{asks}, which {state}.", f"Create it, or correct the name. {_AGAIN}")
    if not (faults := mismatches(claim.volume, claim)):
        return RootCause(f"{asks}, and the two match.", "They should be bound in a moment.")
    return RootCause(f"{asks}, which {joined(list(faults.values()))}.", _remedy(faults))


def _not_provisioned(snapshot: Snapshot, claim: Claim, provisioner: str) -> RootCause:
    waits = f"The claim `{claim.name}` waits for `{provisioner}` to make its volume."
    drivers = {
        driver.get("name")
        for csi_node in snapshot.of_kind("CSINode")
        for driver in drivers_on(csi_node)
    }
    # A CSI driver's name has no slash. Other provisioners leave no trace on a node.
    if "CSINode" not in snapshot.unread and "/" not in provisioner and provisioner not in drivers:
        return RootCause(f"{waits} No node has that driver.", "Install it, or use another class.")
    return RootCause(
        waits,
        "The claim's events say why there is no volume yet. "
        "If no event says why, the provisioner is not running.",
    )


def _nearest_volumes(snapshot: Snapshot, claim: Claim, nodes: list[Obj]) -> RootCause:
    """The volumes that miss by least."""
    the_claim = f"the claim `{claim.name}`"
    near: dict[tuple[tuple[str, str], ...], list[Obj]] = {}
    for volume in snapshot.of_kind(VOLUME):
        faults = mismatches(volume, claim)
        if "bound" not in faults and ("class" not in faults or len(faults) == 1):
            near.setdefault(tuple(faults.items()), []).append(volume)
    for key in sorted(near, key=lambda key: (len(key), "class" in dict(key), key)):
        usable = [v for v in near[key] if any(not out_of_reach(v, node) for node in nodes)]
        quoted = [f"`{name_of(volume)}`" for volume in usable or near[key]]
        names = f"The volume{'s' if quoted[1:] else ''} {listed(quoted)}"
        if key and usable:
            faults, it = dict(key), "each" if usable[1:] else "it"
            but = f"{it} {joined(list(faults.values()))}"
            return RootCause(f"{names} could serve {the_claim}, but {but}.", _remedy(faults))
        if not key and not usable:
            return RootCause(
                f"{names} could serve {the_claim}, but only on a node that fails another rule.",
                "Let the pod use that node, or add a volume on a node that it may use.",
            )
    of_class = f"of the class `{claim.class_name}`" if claim.class_name else "without a class"
    return RootCause(
        f"No volume {of_class} is left for {the_claim}, and nothing makes one.",
        "Create a PersistentVolume for it, or use a class that has a provisioner.",
    )


def _remedy(faults: dict[str, str]) -> str:
    if "released" in faults:
        return (
            "It keeps the data of a deleted claim. If this pod may have that data, remove the "
            "volume's `spec.claimRef`."
        )
    if faults.keys() == {"size"}:
        return f"Claim no more than the volume holds, or add a larger one. {_AGAIN}"
    return f"Make the claim match, or add a volume that does. {_AGAIN}"
