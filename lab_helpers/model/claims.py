"""A pod's PersistentVolumeClaims, with the volumes and classes behind them."""

from dataclasses import dataclass

from lab_helpers.model.objects import Obj, annotations_of, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot

CLAIM, VOLUME, CLASS = "PersistentVolumeClaim", "PersistentVolume", "StorageClass"
SELECTED_NODE = "volume.kubernetes.io/selected-node"
NO_PROVISIONER = "kubernetes.io/no-provisioner"


@dataclass(frozen=True)
class Claim:
    name: str
    is_ephemeral: bool
    stored: Obj | None
    """The claim itself. This, the volume and the class are None if the snapshot lacks them."""
    volume: Obj | None = None
    storage_class: Obj | None = None

    @property
    def spec(self) -> Obj:
        return (self.stored or {}).get("spec") or {}

    @property
    def phase(self) -> str | None:
        return ((self.stored or {}).get("status") or {}).get("phase")

    @property
    def volume_name(self) -> str:
        return self.spec.get("volumeName") or ""

    @property
    def class_name(self) -> str:
        return class_name_of(self.stored) if self.stored else ""

    @property
    def provisioner(self) -> str | None:
        """What makes a volume for it, if anything does."""
        name = (self.storage_class or {}).get("provisioner")
        return None if name == NO_PROVISIONER else name

    @property
    def is_bound(self) -> bool:
        if not self.stored or not self.volume_name:
            return False
        # A claim that was written by hand has neither the annotation nor a phase.
        completed = "pv.kubernetes.io/bind-completed" in annotations_of(self.stored)
        return completed or self.phase in ("Bound", None)

    @property
    def selected_node(self) -> str | None:
        """Where the scheduler has asked for its volume to be made."""
        return annotations_of(self.stored).get(SELECTED_NODE) if self.stored else None

    @property
    def waits_for_pod(self) -> bool:
        mode = (self.storage_class or {}).get("volumeBindingMode")
        return mode == "WaitForFirstConsumer" and not self.volume_name


def claims_of(snapshot: Snapshot, pod: Obj) -> list[Claim]:
    claims = []
    for volume in pod["spec"].get("volumes") or ():
        if source := volume.get("persistentVolumeClaim"):
            name = source["claimName"]
        elif volume.get("ephemeral"):
            name = f"{name_of(pod)}-{volume['name']}"
        else:
            continue
        stored = snapshot.get(CLAIM, name, namespace_of(pod)) or _planned(pod, name)
        bound_to = ((stored or {}).get("spec") or {}).get("volumeName") or ""
        storage_class = snapshot.get(CLASS, class_name_of(stored)) if stored else None
        claims.append(
            Claim(name, not source, stored, snapshot.get(VOLUME, bound_to), storage_class)
        )
    return claims


def claim_names_of(pod: Obj) -> list[str]:
    sources = (volume.get("persistentVolumeClaim") for volume in pod["spec"].get("volumes") or ())
    return [source["claimName"] for source in sources if source]


def class_name_of(claim_or_volume: Obj) -> str:
    legacy = annotations_of(claim_or_volume).get("volume.beta.kubernetes.io/storage-class")
    return legacy or (claim_or_volume.get("spec") or {}).get("storageClassName") or ""


def drivers_on(csi_node: Obj) -> list[Obj]:
    return (csi_node.get("spec") or {}).get("drivers") or []


def _planned(pod: Obj, name: str) -> Obj | None:
    """A pod made from a template carries the claims that would be created along with it."""
    return next((claim for claim in pod.get("plannedClaims", ()) if name_of(claim) == name), None)
