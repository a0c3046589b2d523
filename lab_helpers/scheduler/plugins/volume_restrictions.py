"""Some disks serve one pod on a node, and a ReadWriteOncePod claim serves one pod anywhere."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.claims import claim_names_of, claims_of
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import name_pods

DISK_TAKEN = "node(s) had no available disk"
CLAIM_TAKEN = (
    "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
    "already in-use by another pod"
)

# Volume sources written into the pod, and the field that identifies the disk.
_DISKS = {
    "gcePersistentDisk": "pdName",
    "awsElasticBlockStore": "volumeID",
    "iscsi": "iqn",
    "rbd": "image",
}


class VolumeRestrictions(Rule):
    """A failure is about the pods that hold the disk or the claim."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._disks = _disks_of(cycle.pod)
        self._users = {
            claim.name: cycle.present(
                pod
                for pod in cycle.placed_pods()
                if namespace_of(pod) == cycle.namespace and claim.name in claim_names_of(pod)
            )
            for claim in claims_of(cycle.snapshot, cycle.pod)
            if not claim.is_ephemeral and "ReadWriteOncePod" in claim.spec.get("accessModes", ())
        }

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        # The scheduler then leaves this rule out, and so overlooks a nominee's claims.
        if not self._disks and not any(self._users.values()):
            return
        namespace = self.cycle.namespace
        for kind, disk in self._disks:
            holders = [
                pod
                for pod in (*self.cycle.pods_on(name_of(node)), *nominees)
                if any(k == kind and _clash(kind, disk, other) for k, other in _disks_of(pod))
            ]
            if holders:
                what = f"the {kind} disk `{disk.get(_DISKS[kind])}`"
                detail = f"{what} is mounted by {name_pods(holders, namespace)}"
                yield self.fail(DISK_TAKEN, detail, holders)
        for claim, placed in self._users.items():
            if users := placed + [pod for pod in nominees if claim in claim_names_of(pod)]:
                who = name_pods(users, namespace)
                detail = f"the claim `{claim}` is ReadWriteOncePod, and is in use by {who}"
                yield self.fail(CLAIM_TAKEN, detail, users)


def _disks_of(pod: Obj) -> list[tuple[str, Obj]]:
    volumes = pod["spec"].get("volumes") or ()
    return [(kind, volume[kind]) for volume in volumes for kind in _DISKS if volume.get(kind)]


def _clash(kind: str, one: Obj, other: Obj) -> bool:
    if one.get(_DISKS[kind]) != other.get(_DISKS[kind]):
        return False
    if kind == "rbd":
        same_cluster = set(one.get("monitors") or ()) & set(other.get("monitors") or ())
        if not same_cluster or one.get("pool", "rbd") != other.get("pool", "rbd"):
            return False
    return kind == "awsElasticBlockStore" or not (one.get("readOnly") and other.get("readOnly"))
