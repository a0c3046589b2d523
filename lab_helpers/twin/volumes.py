"""Claims and volumes, as far as they tie a pod to nodes. Where the data is does not come along."""

from lab_helpers.model.claims import NO_PROVISIONER, drivers_on
from lab_helpers.model.objects import Obj, name_of, namespace_of, node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.twin.stripping import CLAIM_FIELDS, bare_copy, pick

_SOME_ROOM = {"storage": "1Gi"}
_ONE_WRITER = {"accessModes": ["ReadWriteOnce"]}
_VOLUME_FIELDS = "accessModes capacity nodeAffinity storageClassName volumeMode"


class Volumes:
    def __init__(self, source: Snapshot, pods: list[Obj]) -> None:
        self.invented: list[str] = []  # claims whose volume was not read, and so is anywhere
        self._claims = {
            (namespace_of(claim), name_of(claim)): _claim(claim)
            for claim in source.of_kind("PersistentVolumeClaim")
        }
        self._volumes = {name_of(v): _volume(v) for v in source.of_kind("PersistentVolume")}
        for pod in filter(node_of, pods):
            for volume in pod["spec"].get("volumes") or ():
                if name := volume.get("persistentVolumeClaim", {}).get("claimName"):
                    self._require(namespace_of(pod), name)
        for (namespace, name), claim in self._claims.items():
            if claim["spec"].get("volumeName"):
                self._bind(namespace, name, claim)
        self.objects = [
            *map(_storage_class, source.of_kind("StorageClass")),
            *(bare_copy(node) | _limits(node) for node in source.of_kind("CSINode")),
            *self._claims.values(),
            *self._volumes.values(),
        ]

    def _require(self, namespace: str, name: str) -> None:
        """A pod that has a node had its volumes."""
        if (namespace, name) not in self._claims:
            spec = {"volumeName": f"{namespace}.{name}", "accessModes": ["ReadWriteMany"]}
            metadata = {"name": name, "namespace": namespace}
            stand_in = {"kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec}
            self._claims[namespace, name] = _claim(stand_in)

    def _bind(self, namespace: str, name: str, claim: Obj) -> None:
        wanted = claim["spec"]["volumeName"]
        if wanted not in self._volumes:
            spec = claim["spec"] | {"capacity": claim["spec"]["resources"].get("requests")}
            stand_in = {"kind": "PersistentVolume", "metadata": {"name": wanted}, "spec": spec}
            self._volumes[wanted] = _volume(stand_in)
            self.invented.append(f"{namespace}/{name}")
        claim["metadata"]["annotations"]["pv.kubernetes.io/bind-completed"] = "yes"
        self._volumes[wanted]["spec"]["claimRef"] = {"namespace": namespace, "name": name}


def _claim(claim: Obj) -> Obj:
    # An empty class, or admission would give it the default one.
    defaults = _ONE_WRITER | {"resources": {"requests": _SOME_ROOM}, "storageClassName": ""}
    return bare_copy(claim) | {"spec": defaults | pick(claim["spec"], CLAIM_FIELDS)}


def _volume(volume: Obj) -> Obj:
    source = volume["spec"]
    driver = (source.get("csi") or {}).get("driver") or "copied.schedlab.io"
    spec = _ONE_WRITER | {"capacity": _SOME_ROOM} | pick(source, _VOLUME_FIELDS)
    spec |= {"csi": {"driver": driver, "volumeHandle": name_of(volume)}}
    spec |= (
        {"claimRef": pick(source["claimRef"], "namespace name")} if source.get("claimRef") else {}
    )
    return bare_copy(volume) | {"spec": spec}


def _storage_class(storage_class: Obj) -> Obj:
    """With its own provisioner, the scheduler would wait ten minutes for a volume to be made."""
    kept = pick(storage_class, "volumeBindingMode allowedTopologies")
    return bare_copy(storage_class) | kept | {"provisioner": NO_PROVISIONER}


def _limits(csi_node: Obj) -> Obj:
    drivers = drivers_on(csi_node)
    kept = [{"nodeID": name_of(csi_node)} | pick(driver, "name allocatable") for driver in drivers]
    return {"spec": {"drivers": kept}}
