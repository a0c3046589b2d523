"""A stand-in for the CSI driver of a cloud's zonal disks. It writes objects, and stores no data.

It treats claims and volumes as kubernetes-csi/external-provisioner does, and registers on nodes as
a driver does through the kubelet. It never chooses a node, and never binds a claim: the real
scheduler and the real volume controller do that. instructor.md lists what it leaves out.
"""

import re
from collections.abc import Iterator

from disks import (
    CLAIM,
    DISKS_PER_NODE,
    DRIVER,
    VOLUME,
    allowed_zones,
    annotation,
    class_of,
    unknown_keys,
    waits_for_pod,
)

from lab_helpers.course.authoring import (
    ZONE,
    Obj,
    Snapshot,
    Stage,
    is_terminating,
    labels_of,
    name_of,
)

ASKED_OF = "volume.kubernetes.io/storage-provisioner"  # the volume controller writes it
SELECTED_NODE = "volume.kubernetes.io/selected-node"  # the scheduler writes it
PROVISIONED_BY = "pv.kubernetes.io/provisioned-by"
# The claim's uid. The volume's name has it too, but a claim gets a new one when saved work returns.
MADE_FOR = f"{DRIVER}/made-for"
CLOUD_ZONES = {"zone-a", "zone-b", "zone-c", "zone-d"}  # with or without nodes

_told: set[tuple[str, str]] = set()  # each claim's failures, so that none is reported twice


class Refusal(Exception):
    """Why a claim can have no disk."""


def reconcile(stage: Stage) -> str | None:
    snapshot = stage.snapshot
    steps = [
        *_register_nodes(stage, snapshot),
        *_provision(stage, snapshot),
        *_reclaim(stage, snapshot),
    ]
    return next(iter(steps), None)


def volume_for(claim: Obj, storage_class: Obj, zone: str, name: str) -> Obj:
    """Its `claimRef` tells the volume controller which claim to bind it to."""
    metadata, wanted = claim["metadata"], claim["spec"]
    notes = {PROVISIONED_BY: DRIVER, MADE_FOR: metadata["uid"]}
    in_zone = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
    return {
        "apiVersion": "v1",
        "kind": VOLUME,
        "metadata": {"name": name, "annotations": notes},
        "spec": {
            "capacity": {"storage": wanted["resources"]["requests"]["storage"]},
            "accessModes": wanted["accessModes"],
            "volumeMode": wanted.get("volumeMode", "Filesystem"),
            "storageClassName": name_of(storage_class),
            "persistentVolumeReclaimPolicy": storage_class["reclaimPolicy"],
            "csi": {"driver": DRIVER, "volumeHandle": name.replace("pvc-", "disk-")},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [in_zone]}},
            "claimRef": {"apiVersion": "v1", "kind": CLAIM}
            | {key: metadata[key] for key in ("namespace", "name", "uid")},
        },
    }


def volume_name_for(claim: Obj) -> str:
    return f"pvc-{claim['metadata']['uid']}"


def zone_by_name(claim_name: str, zones: set[str]) -> str:
    """The external-provisioner's choice when no node is selected: a hash of the claim's name.

    In `data-db-2` it hashes only `db`, and adds the 2. So a StatefulSet's pods take the zones in
    turn, and the claims of one pod share a zone.
    """
    numbered = re.fullmatch(r"(?:.*-)?([^-]*)-(\d+)", claim_name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (claim_name, 0)
    digest = 0x811C9DC5  # FNV-1, in 32 bits
    for byte in stem.encode():
        digest = (digest * 0x01000193 % 2**32) ^ byte
    return sorted(zones)[(digest + number) % len(zones)]


def _register_nodes(stage: Stage, snapshot: Snapshot) -> Iterator[str]:
    """The scheduler reads a node's attach limit from its CSINode."""
    for node in snapshot.nodes:
        name = name_of(node)
        if ZONE in labels_of(node) and not snapshot.get("CSINode", name):
            owner = {"apiVersion": "v1", "kind": "Node", "name": name}
            driver = {"name": DRIVER, "nodeID": name, "topologyKeys": [ZONE]}
            stage.cluster.kube.create(
                {
                    "apiVersion": "storage.k8s.io/v1",
                    "kind": "CSINode",
                    "metadata": {
                        "name": name,
                        "ownerReferences": [owner | {"uid": node["metadata"]["uid"]}],
                    },
                    "spec": {"drivers": [driver | {"allocatable": {"count": DISKS_PER_NODE}}]},
                }
            )
            yield f"the disk driver to start on {name}"


def _provision(stage: Stage, snapshot: Snapshot) -> Iterator[str]:
    for claim in snapshot.of_kind(CLAIM):
        storage_class = class_of(snapshot, claim)
        if not storage_class or not _is_due(snapshot, claim, storage_class):
            continue
        name, namespace = name_of(claim), claim["metadata"]["namespace"]
        selected = annotation(claim, SELECTED_NODE)
        if selected and not snapshot.get("Node", selected):
            # Without the annotation, the scheduler chooses a node again.
            _report_failure(stage, claim, f"the selected node {selected} does not exist")
            patch = {"metadata": {"annotations": {SELECTED_NODE: None}}}
            stage.cluster.kube.patch(CLAIM, name, patch, namespace)
            yield f"another node for the claim {name}"
            continue
        try:
            _require_plain_disk(claim)
            zone = _zone_for(snapshot, claim, storage_class)
        except Refusal as refusal:
            _report_failure(stage, claim, str(refusal))
            continue
        stage.record_event(claim, "Provisioning", f"Making a disk in {zone}")
        volume = volume_for(claim, storage_class, zone, volume_name_for(claim))
        stage.cluster.kube.create(volume)
        stage.record_event(claim, "ProvisioningSucceeded", f"Made the volume {name_of(volume)}")
        yield f"a disk for the claim {name}"


def _is_due(snapshot: Snapshot, claim: Obj, storage_class: Obj) -> bool:
    is_ours = annotation(claim, ASKED_OF) == storage_class["provisioner"] == DRIVER
    is_served = claim["spec"].get("volumeName") or snapshot.get(VOLUME, volume_name_for(claim))
    is_early = waits_for_pod(storage_class) and not annotation(claim, SELECTED_NODE)
    return is_ours and not (is_served or is_early or is_terminating(claim))


def _require_plain_disk(claim: Obj) -> None:
    wanted = claim["spec"]
    if "selector" in wanted:
        raise Refusal("a claim with a `selector` can only use a volume that already exists")
    if "dataSource" in wanted or "dataSourceRef" in wanted:
        raise Refusal("this driver can't copy a disk or restore a snapshot")
    if shared := sorted({"ReadWriteMany", "ReadOnlyMany"} & set(wanted["accessModes"])):
        raise Refusal(f"a disk attaches to one node at a time, so it can't be {shared[0]}")


def _zone_for(snapshot: Snapshot, claim: Obj, storage_class: Obj) -> str:
    if keys := unknown_keys(storage_class):
        raise Refusal(f"`allowedTopologies` has the key {min(keys)}; use only {ZONE}")
    allowed = allowed_zones(storage_class)
    node_zones = {name_of(n): labels_of(n)[ZONE] for n in snapshot.nodes if ZONE in labels_of(n)}
    if selected := annotation(claim, SELECTED_NODE):
        if selected not in node_zones:
            raise Refusal(f"the selected node {selected} has no label {ZONE}")
        zone = node_zones[selected]
        if allowed and zone not in allowed:
            raise Refusal(f"the selected node is in {zone}, which the class does not allow")
    elif zones := allowed or set(node_zones.values()):
        zone = zone_by_name(name_of(claim), zones)
    else:
        raise Refusal("no node has a zone")
    if zone not in CLOUD_ZONES:
        raise Refusal(f"there is no zone {zone}; there are {', '.join(sorted(CLOUD_ZONES))}")
    return zone


def _report_failure(stage: Stage, claim: Obj, why: str) -> None:
    if (failure := (claim["metadata"]["uid"], why)) not in _told:
        stage.record_event(claim, "ProvisioningFailed", f"No disk was made: {why}", warning=True)
        _told.add(failure)


def _reclaim(stage: Stage, snapshot: Snapshot) -> Iterator[str]:
    released = [
        volume
        for volume in snapshot.of_kind(VOLUME)
        if volume["spec"].get("csi", {}).get("driver") == DRIVER
        and volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
        and volume["status"]["phase"] == "Released"
        and not is_terminating(volume)
    ]
    if released:
        stage.delete(*released)
        yield "the disks of deleted claims to go"
