"""A node can attach only so many volumes of one driver."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.claims import Claim, claims_of, drivers_on
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.text.wording import counted

AT_LIMIT = "node(s) exceed max volume count"

# In-tree volume types, their provisioners, and the CSI drivers that have taken them over.
_MIGRATED = (
    ("awsElasticBlockStore", "kubernetes.io/aws-ebs", "ebs.csi.aws.com"),
    ("gcePersistentDisk", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io"),
    ("azureDisk", "kubernetes.io/azure-disk", "disk.csi.azure.com"),
    ("azureFile", "kubernetes.io/azure-file", "file.csi.azure.com"),
    ("cinder", "kubernetes.io/cinder", "cinder.csi.openstack.org"),
    ("vsphereVolume", "kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com"),
    ("portworxVolume", "kubernetes.io/portworx-volume", "pxd.portworx.com"),
)
_DRIVER_OF_PROVISIONER = {provisioner: driver for _, provisioner, driver in _MIGRATED}


class NodeVolumeLimits(Rule):
    """The CSI volumes of a node's pods surely count. In-tree and leftover ones make a doubt."""

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._volumes = self._volumes_of(cycle.pod)
        self._surely_counted = self._csi_volumes_of(cycle.pod)
        self._must_be_installed = sorted({d for d, _ in self._volumes if self._is_required(d)})

    def _is_required(self, driver: str) -> bool:
        stored = self.cycle.snapshot.get("CSIDriver", driver) or {}
        return bool((stored.get("spec") or {}).get("preventPodSchedulingIfMissing"))

    def caveats(self) -> Iterator[str]:
        if self._volumes and "CSINode" in self.cycle.snapshot.unread:
            drivers = ", ".join(sorted({f"`{driver}`" for driver, _ in self._volumes}))
            yield (
                f"Volume limits were not judged: no CSINode was read. A node that cannot attach "
                f"another volume of {drivers} would refuse the pod."
            )

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        if not self._volumes:
            return
        csi_node = self.cycle.snapshot.get("CSINode", name_of(node)) or {}
        if not csi_node and "CSINode" in self.cycle.snapshot.unread:
            return
        drivers = drivers_on(csi_node)
        for name in self._must_be_installed:
            if all(driver["name"] != name for driver in drivers):
                yield self.doubt(
                    f"the CSI driver `{name}` is not on the node, and its "
                    "`preventPodSchedulingIfMissing` asks the scheduler to refuse such a node"
                )
        if not drivers:
            return
        neighbours = (*self.cycle.pods_on(name_of(node)), *nominees)
        mounted = {volume for pod in neighbours for volume in self._volumes_of(pod)}
        surely = {volume for pod in neighbours for volume in self._csi_volumes_of(pod)}
        attached = (node.get("status") or {}).get("volumesAttached") or ()
        for driver in drivers:
            name, limit = driver["name"], (driver.get("allocatable") or {}).get("count")
            new = sum(owner == name for owner, _ in self._volumes - mounted)
            used = max(
                sum(owner == name for owner, _ in mounted),
                sum(name in str(volume) for volume in attached),
            )
            has = sum(owner == name for owner, _ in surely)
            needs = sum(owner == name for owner, _ in self._surely_counted - surely)
            if needs and limit is not None and has + needs > limit:
                most = f"the node can attach {counted(limit, 'volume')} of `{name}`"
                yield self.fail(AT_LIMIT, f"{most}; it has {has}, and the pod needs {needs} more")
            elif new and limit is not None and used + new > limit:
                yield self.doubt(
                    f"volume limits are not fully modelled, and the node may be at its limit of "
                    f"{limit} for `{name}`"
                )

    def _csi_volumes_of(self, pod: Obj) -> set[tuple[str, str]]:
        """As the scheduler tells them apart: by their handles, or by their claims until then."""
        found = set()
        for claim in claims_of(self.cycle.snapshot, pod):
            csi = ((claim.volume or {}).get("spec") or {}).get("csi") or {}
            if csi.get("volumeHandle"):
                found.add((csi.get("driver") or "", csi["volumeHandle"]))
            elif claim.provisioner and not claim.volume_name:
                found.add((claim.provisioner, f"{namespace_of(pod)}/{claim.name}"))
        return found

    def _volumes_of(self, pod: Obj) -> set[tuple[str, str]]:
        """The driver and the identity of each volume that may need attaching."""
        claims = claims_of(self.cycle.snapshot, pod)
        found = [(driver_of(claim), f"{namespace_of(pod)}/{claim.name}") for claim in claims]
        found += [(_migrated(volume), str(volume)) for volume in pod["spec"].get("volumes") or ()]
        return {(driver, identity) for driver, identity in found if driver}


def driver_of(claim: Claim) -> str | None:
    if claim.volume:
        spec = claim.volume.get("spec") or {}
        return (spec.get("csi") or {}).get("driver") or _migrated(spec)
    return _DRIVER_OF_PROVISIONER.get(claim.provisioner or "", claim.provisioner)


def _migrated(source: Obj) -> str | None:
    return next((driver for kind, _, driver in _MIGRATED if source.get(kind)), None)
