"""Words for what happens to disks and devices. A binding takes many writes, and is told once."""

from collections.abc import Mapping
from typing import NamedTuple

from lab_helpers.board.devices import device_id
from lab_helpers.board.disk_places import place_of_disk
from lab_helpers.board.disks import claim_ref_of, disk_name
from lab_helpers.board.workloads import short_name, title_of
from lab_helpers.model.claims import CLAIM, VOLUME, Claim
from lab_helpers.model.devices import DEVICE_CLAIM, SLICE, allocation_of, devices_in, users_of
from lab_helpers.model.objects import Obj, controller_of, is_terminating, name_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import counted, joined, listed

CLAIM_KINDS = (CLAIM, VOLUME, DEVICE_CLAIM, SLICE)


class ClaimEvent(NamedTuple):
    caption: str
    about: list[str]
    is_asked_for: bool = False


def claim_change(
    old: Obj | None, new: Obj | None, surroundings: Snapshot, objects: Mapping[str, Obj]
) -> ClaimEvent | None:
    """`surroundings` lacks the pods, and `objects` has them by UID. Both are from just before."""
    kind = (new or old or {})["kind"]
    if kind == CLAIM:
        return _claim_change(old, new)
    if kind == VOLUME:
        return _volume_change(old, new)
    if kind == SLICE:
        return _slice_change(old, new, surroundings)
    return _device_claim_change(old, new, surroundings, objects)


def _claim_change(old: Obj | None, new: Obj | None) -> ClaimEvent | None:
    claim = new or old or {}
    name, about = f"claim {title_of(claim)}", [uid_of(claim)]
    if not old:
        return ClaimEvent(f"{name} created", about, not controller_of(claim))
    if is_terminating(old):
        return None  # what then becomes of its disk is told
    if not new:
        return ClaimEvent(f"{name} deleted", about, True)
    if is_terminating(new):
        return ClaimEvent(f"{name} deleted. It goes when no pod uses it", about, True)
    was, now = (Claim("", False, each) for each in (old, new))
    if now.volume_name or was.selected_node == now.selected_node:
        return None
    if node := now.selected_node:
        return ClaimEvent(f"{node} chosen for {name}, which now waits for its disk", [*about, node])
    return ClaimEvent(
        f"{name} got no disk for {was.selected_node}, so a node is chosen again", about
    )


def _volume_change(old: Obj | None, new: Obj | None) -> ClaimEvent | None:
    volume = new or old or {}
    name, place, about = disk_name(volume), place_of_disk(volume), [uid_of(volume)]
    if not old:
        if claim_ref_of(volume):
            return ClaimEvent(f"disk made {place}, for claim {name}", about)
        return ClaimEvent(f"disk {name} added {place}", about, True)
    if not new:
        return ClaimEvent(f"disk {name} {place} deleted", about, _phase(old) != "Released")
    if claim_ref_of(new) and not claim_ref_of(old):
        return ClaimEvent(f"disk {name_of(new)} {place} bound to claim {name}", about)
    if claim_ref_of(old) and not claim_ref_of(new):
        return ClaimEvent(
            f"disk {disk_name(old)} {place} is free for a new claim, as {name}", about, True
        )
    was, policy = (each["spec"].get("persistentVolumeReclaimPolicy") for each in (old, new))
    if policy != was:
        return ClaimEvent(f"disk {name} now has the reclaim policy {policy}", about, True)
    if _phase(new) == "Released" != _phase(old) and policy == "Retain":
        return ClaimEvent(
            f"disk {name} is Released, and stays {place}: its policy is Retain", about
        )
    return None


def _phase(volume: Obj) -> str | None:
    return (volume.get("status") or {}).get("phase")


def _slice_change(old: Obj | None, new: Obj | None, surroundings: Snapshot) -> ClaimEvent | None:
    spec = (new or old or {})["spec"]
    had, has = (
        {d["name"] for d in s["spec"].get("devices") or ()} if s else set() for s in (old, new)
    )
    node = spec.get("nodeName")
    if had == has or (node and not surroundings.get("Node", node)):
        return None
    changes = ((has - had, "offers"), (had - has, "no longer offers"))
    words = [f"{verb} {_devices(sorted(names))}" for names, verb in changes if names]
    who = node or f"the pool {spec['pool']['name']}"
    return ClaimEvent(f"{who} {', and '.join(words)}", [node] if node else [], True)


def _devices(names: list[str]) -> str:
    return f"device {names[0]}" if len(names) == 1 else f"devices {listed(names)}"


def _device_claim_change(
    old: Obj | None, new: Obj | None, surroundings: Snapshot, objects: Mapping[str, Obj]
) -> ClaimEvent | None:
    claim = new or old or {}
    name, is_a_pods_own = f"ResourceClaim {title_of(claim)}", bool(controller_of(claim))
    had, has = (_allocated(each) for each in (old, new))
    if had != has:
        ids = has or had
        nodes = {d.node for d in devices_in(surroundings) if device_id(d) in ids}
        place = f" on {joined(sorted(filter(None, nodes)))}" if nodes - {None} else ""
        devices = _devices([each.rpartition("/")[2] for each in ids]) + place
        if not has:  # devices that have gone with their node are not free
            return ClaimEvent(f"{devices} freed", ids) if nodes else None
        users = [uid for uid in users_of(claim) if uid in objects]
        holder = short_name(objects[users[0]]) if is_a_pods_own and users else name
        return ClaimEvent(f"{devices} allocated to {holder}", [*ids, *users])
    if is_a_pods_own or (old and is_terminating(old)):
        return None
    if not old:
        return ClaimEvent(f"{name} created", [], True)
    if not new or is_terminating(new):
        stays = f". It stays while it is reserved for {counted(len(users_of(claim)), 'pod')}"
        return ClaimEvent(f"{name} deleted{stays if new and users_of(claim) else ''}", had, True)
    return None


def _allocated(claim: Obj | None) -> list[str]:
    """The ids of the devices that it holds."""
    results = ((allocation_of(claim or {}) or {}).get("devices") or {}).get("results") or ()
    held = (result for result in results if not result.get("adminAccess"))
    return [f"{each['driver']}/{each['pool']}/{each['device']}" for each in held]
