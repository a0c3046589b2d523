"""The steps that Kubernetes still owes to claims: those for volumes, and those for devices."""

from collections.abc import Iterator
from itertools import chain

from lab_helpers.model.claims import (
    CLAIM,
    CLASS,
    SELECTED_NODE,
    VOLUME,
    Claim,
    claims_of,
    class_name_of,
)
from lab_helpers.model.devices import DEVICE_CLAIM, device_claims_of, users_of
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    controller_of,
    is_finished,
    is_ready,
    is_terminating,
    name_of,
    namespace_of,
    node_of,
    owners_of,
    phase_of,
    uid_of,
)
from lab_helpers.model.owners import ObjectRef, pods_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.resources import OFFER_KINDS
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.volume_binding import mismatches

NEW_CLAIM = "a new claim from"
_ASKED_PROVISIONER = "volume.kubernetes.io/storage-provisioner"


def claim_steps(snapshot: Snapshot) -> Iterator[str]:
    yield from _volume_claims(snapshot)
    yield from _volumes(snapshot)
    for owner in sets_that_owe_a_claim(snapshot):
        yield f"{NEW_CLAIM} {name_of(owner)}"
    yield from _device_claims(snapshot)
    for offer in chain.from_iterable(map(snapshot.of_kind, OFFER_KINDS)):
        nodes = [owner["uid"] for owner in owners_of(offer) if owner["kind"] == "Node"]
        if nodes and set(nodes).isdisjoint(map(uid_of, snapshot.nodes)):
            yield f"the {offer['kind']} {name_of(offer)} to go with its node"


def claim_awaiting_disk(snapshot: Snapshot, pod: Obj) -> Claim | None:
    """The scheduler has chosen a node, and holds the pod's room there until the volume exists."""
    claims = claims_of(snapshot, pod) if not node_of(pod) and is_active(pod) else ()
    return next((claim for claim in claims if claim.selected_node and not claim.is_bound), None)


def lacks_device_claim(snapshot: Snapshot, pod: Obj) -> bool:
    """The scheduler does not try such a pod."""
    claims = device_claims_of(snapshot, pod)
    return any(not claim.stored or is_terminating(claim.stored) for claim in claims)


def sets_that_owe_a_claim(snapshot: Snapshot) -> Iterator[Obj]:
    """StatefulSets that will make a Pending pod's claim again, the next time that they look."""
    for owner in snapshot.of_kind("StatefulSet"):
        templates = list(map(name_of, owner["spec"].get("volumeClaimTemplates") or ()))
        pods = pods_of(snapshot, ObjectRef.of(owner)) if templates else []
        for pod in sorted(pods, key=lambda pod: int(name_of(pod).rpartition("-")[2])):
            names = (f"{template}-{name_of(pod)}" for template in templates)
            is_lacking = not all(snapshot.get(CLAIM, name, namespace_of(pod)) for name in names)
            if is_lacking and phase_of(pod) == "Pending" and not is_terminating(pod):
                yield owner
            if owner["spec"]["podManagementPolicy"] == "OrderedReady" and not is_ready(pod):
                break


def _volume_claims(snapshot: Snapshot) -> Iterator[str]:
    for claim in snapshot.of_kind(CLAIM):
        name = name_of(claim)
        if is_terminating(claim):
            users = (pod for pod in snapshot.of_kind("Pod", namespace_of(claim)) if node_of(pod))
            is_used = any(c.name == name for pod in users for c in claims_of(snapshot, pod))
            if not is_used and _is_only_protected(claim):
                yield f"the claim {name} to go"
        elif claim["status"]["phase"] == "Pending":
            if any(_is_meant_for(volume, claim) for volume in snapshot.of_kind(VOLUME)):
                yield f"the claim {name} to be bound"
            elif _is_for_a_provisioner(snapshot, claim):
                yield f"the claim {name} to be passed to its provisioner"


def _is_meant_for(volume: Obj, claim: Obj) -> bool:
    """One of the two names the other, and they match. A volume's phase follows its `claimRef`."""
    named = claim["spec"].get("volumeName")
    is_paired = named == name_of(volume) if named else _claim_uid(volume) == uid_of(claim)
    return is_paired and mismatches(volume, Claim(name_of(claim), False, claim)).keys() <= {"phase"}


def _is_for_a_provisioner(snapshot: Snapshot, claim: Obj) -> bool:
    storage_class, notes = snapshot.get(CLASS, class_name_of(claim)), annotations_of(claim)
    if not storage_class or claim["spec"].get("volumeName") or _ASKED_PROVISIONER in notes:
        return False
    is_due = storage_class["volumeBindingMode"] == "Immediate" or SELECTED_NODE in notes
    return is_due and not storage_class["provisioner"].startswith("kubernetes.io/")


def _volumes(snapshot: Snapshot) -> Iterator[str]:
    volumes = snapshot.of_kind(VOLUME)
    claims = set(map(uid_of, snapshot.of_kind(CLAIM))) if volumes else set()
    for volume in volumes:
        if volume["status"].get("phase") == "Bound":
            if (uid := _claim_uid(volume)) and uid not in claims:
                yield f"the volume {name_of(volume)} to be released"
        elif is_terminating(volume) and _is_only_protected(volume):
            yield f"the volume {name_of(volume)} to go"


def _claim_uid(volume: Obj) -> str | None:
    return (volume["spec"].get("claimRef") or {}).get("uid")


def _is_only_protected(obj: Obj) -> bool:
    finalizers = set(obj["metadata"].get("finalizers") or ())
    return finalizers <= {"kubernetes.io/pvc-protection", "kubernetes.io/pv-protection"}


def _device_claims(snapshot: Snapshot) -> Iterator[str]:
    for pod in filter(is_active, snapshot.pods):
        for wanted in device_claims_of(snapshot, pod):
            if wanted.template and not wanted.stored:
                yield f"the ResourceClaim of {name_of(pod)} to be made"
    claims = snapshot.of_kind(DEVICE_CLAIM)
    live = {uid_of(pod) for pod in snapshot.pods if not is_finished(pod)} if claims else set()
    for claim in claims:
        owner = controller_of(claim) or {}
        if not live.issuperset(users_of(claim)):
            yield f"the ResourceClaim {name_of(claim)} to be released"
        elif owner.get("kind") == "Pod" and owner["uid"] not in live:
            yield f"the ResourceClaim {name_of(claim)} to go"
