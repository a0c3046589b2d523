"""What the exercises and the drills require of disks."""

from disks import (
    CLAIM,
    DISKS_PER_NODE,
    VOLUME,
    allowed_zones,
    annotation,
    claim_at,
    class_of,
    disks_on,
    volume_of,
    waits_for_pod,
    zone_of,
)
from provisioner import MADE_FOR, SELECTED_NODE

from lab_helpers.course.authoring import (
    NotYet,
    Obj,
    Review,
    is_terminating,
    name_of,
    requests_of,
    require,
)

# It is wise to set `Retain` before touching a claim, so every task allows that.
RECLAIM_POLICY = {VOLUME: ["persistentVolumeReclaimPolicy"]}


def require_data_kept(review: Review, claim_name: str, again: str) -> None:
    """The disk that the scene gave this claim still exists. `again` sets the scene again."""
    way_out = f"\n`{again}` puts everything back."
    volume = _original_volume(review, claim_name)
    if volume is None:
        raise NotYet(
            f"the volume of `{claim_name}` has been deleted, and the task needs its data. "
            f"A new claim with the same name gets an empty disk.{way_out}"
        )
    require(
        not is_terminating(volume),
        f"the volume of `{claim_name}` is being deleted. That can't be stopped.{way_out}",
    )
    claim = review.snapshot.get(CLAIM, claim_name)
    require(
        not (claim and is_terminating(claim)),
        f"the claim `{claim_name}` is being deleted. It will go as soon as its pod stops.{way_out}",
    )


def require_data_used(review: Review, pod: Obj, path: str, claim_name: str) -> None:
    """At `path`, the pod has the disk that the scene gave this claim, under any claim."""
    snapshot, original = review.snapshot, _original_volume(review, claim_name)
    assert original, "require_data_kept comes first"
    require(
        volume_of(snapshot, snapshot.get(CLAIM, claim_at(pod, path) or "")) == original,
        f"the data of `{claim_name}` still exists, but the pod can't read and write it at "
        f"`{path}`. The data is on the volume `{name_of(original)}`.",
    )


def require_own_disk(review: Review, pod: Obj, path: str) -> Obj:
    """The pod names a claim of 10Gi or more at `path`, which is returned."""
    name = claim_at(pod, path)
    require(name, f"the pod has no claim that it can write to at `{path}`. It needs a disk there.")
    claim = review.snapshot.get(CLAIM, name or "")
    if claim is None or is_terminating(claim):
        state = "is being deleted" if claim else "does not exist"
        raise NotYet(f"the pod names the claim `{name}`, which {state}.")
    size = claim["spec"]["resources"]["requests"]["storage"]
    require(_bytes(size) >= _bytes("10Gi"), f"the claim `{name}` asks for {size}, and needs 10Gi.")
    return claim


def require_no_luck(review: Review, claim: Obj) -> None:
    """The claim's disk is where the scheduler or its class put it, and not where it fell."""
    name, volume = name_of(claim), volume_of(review.snapshot, claim)
    if volume is None or _is_from_the_scene(review, volume):
        return
    require(
        annotation(volume, MADE_FOR) == claim["metadata"]["uid"],
        f"the volume of `{name}` was not made for that claim. A PersistentVolume only describes "
        "a disk, so writing one does not make a disk. Let the provisioner make it.",
    )
    storage_class = class_of(review.snapshot, claim)
    if storage_class is None:
        raise NotYet(f"the class of the claim `{name}` has been deleted.")
    # A class can be made again with another mode, so the claim has to show that it waited.
    has_waited = waits_for_pod(storage_class) and annotation(claim, SELECTED_NODE)
    require(
        has_waited or allowed_zones(storage_class) == {zone_of(volume)},
        f"the class `{name_of(storage_class)}` made the disk of `{name}` in {zone_of(volume)} "
        "without looking at the pod. If that zone is right, it is only by luck.\n"
        "A claim's class can't be changed, so you need another new claim.",
    )


def require_within_limits(review: Review) -> None:
    """The scheduler ignores the limit of a node while its CSINode is missing."""
    for node in map(name_of, review.snapshot.nodes):
        count = disks_on(review.snapshot, node)
        require(
            count <= DISKS_PER_NODE,
            f"the pods on {node} use {count} disks, and the node can attach only {DISKS_PER_NODE}.",
        )


def _original_volume(review: Review, claim_name: str) -> Obj | None:
    """As it is now. A volume that was written again is not the same disk."""
    claim = review.before.get(CLAIM, claim_name)
    assert claim, f"the scene has no claim {claim_name}"
    volume = review.snapshot.get(VOLUME, claim["spec"]["volumeName"])
    return volume if volume and _is_from_the_scene(review, volume) else None


def _is_from_the_scene(review: Review, volume: Obj) -> bool:
    old = review.before.get(VOLUME, name_of(volume))
    return bool(old and old["metadata"]["uid"] == volume["metadata"]["uid"])


def _bytes(size: str) -> int:
    """Memory is written in the same units."""
    pod = {"spec": {"containers": [{"resources": {"requests": {"memory": size}}}]}}
    return requests_of(pod)["memory"]
