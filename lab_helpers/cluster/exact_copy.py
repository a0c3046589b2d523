"""Taking all that was done to a cluster, and putting it into one that has been reset.

Applying the manifests again would not do: the pods would land elsewhere, and a right answer or a
wrong one could change sides. So the controllers are held, and each pod is bound where it was.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.reset.as_made import CRD, AsMade, ByPath, edits_between
from lab_helpers.cluster.reset.nodes import system_notes
from lab_helpers.cluster.reset.objects import ADMISSION_KINDS
from lab_helpers.kube.client import MERGE_PATCH
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.policies import POLICY_KINDS, await_policies, await_priority_class
from lab_helpers.kube.waiting import poll
from lab_helpers.model.authorship import is_pinned, spec_as_written, trim_managed_fields
from lab_helpers.model.devices import DEVICE_CLAIM
from lab_helpers.model.fields import merge_patch
from lab_helpers.model.marks import ADDED, SIMULATED, STOPPED, is_marked
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    condition_of,
    is_finished,
    is_ready,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    owners_of,
    uid_of,
)
from lab_helpers.model.resources import RESOURCES
from lab_helpers.reporting import OnProgress

# What pods need comes before them, and what would change or refuse them comes after.
_FIRST = (
    "Namespace",
    CRD,
    "PriorityClass",
    "RuntimeClass",
    "ServiceAccount",
    "PersistentVolumeClaim",
)
_LAST = ("StorageClass", "LimitRange", "ResourceQuota", "APIService", "Event")
_KEPT_METADATA = (
    "name",
    "generateName",
    "namespace",
    "labels",
    "annotations",
    "finalizers",
    "ownerReferences",
)
_JOB_UID_LABELS = ("controller-uid", "batch.kubernetes.io/controller-uid")
# Not one inside a name, such as a volume's `pvc-UID`: names stay, since others refer to them.
_UID = re.compile(r"(?<!-)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MOST_EVENTS = 300


def take_copy(cluster: Cluster) -> Obj:
    kube = cluster.kube
    made = AsMade.load(cluster.home, kube)
    mess, nodes = made.compare(kube), kube.list("Node")
    if mess.refusal and mess.refusal.status >= 500 and not mess.edited:
        raise mess.refusal
    # Without its system pods, an added node would seem to have more room than it has.
    added = {name_of(node) for node in nodes if is_marked(node, ADDED)}
    pods = {p: o for p, o in mess.found.items() if o["kind"] == "Pod" and node_of(o) in added}
    events = sorted(
        kube.list("Event", "default"), key=lambda e: int(e["metadata"]["resourceVersion"])
    )
    recent = {RESOURCES["Event"].path("default", name_of(e)): e for e in events[-_MOST_EVENTS:]}
    objects = mess.extra | pods | recent
    for obj in objects.values():
        trim_managed_fields(obj)
    return {
        "nodes": nodes,
        "objects": objects,
        "edits": {path: edits_between(made.objects[path], o) for path, o in mess.edited.items()},
        "deleted": list(mess.missing),
        "uids": {path: uid_of(obj) for path, obj in mess.found.items() if path in made.objects},
    }


class CopyLoader:
    def __init__(self, cluster: Cluster, report: OnProgress) -> None:
        self._cluster, self._kube, self._report = cluster, cluster.kube, report
        self._uids: dict[str, str] = {}  # from the old to the new
        self._real_nodes: set[str] = set()  # whose kubelets write their pods' status
        self.refused: list[str] = []

    def load(self, copy: Obj, before_admission: Callable[[], object]) -> None:
        """`before_admission` is for a last write, which the copy's own policies might refuse."""
        found = AsMade.load(self._cluster.home, self._kube).compare(self._kube).found
        self._uids = {
            old: uid_of(found[path]) for path, old in copy["uids"].items() if path in found
        }
        objects: ByPath = copy["objects"]
        self._report("Holding the controllers")
        with self._cluster.controllers_held():
            self._load_nodes(copy["nodes"])
            for path, patch in copy["edits"].items():
                with suppress(ApiError):  # another backend has other system objects
                    self._kube.send("PATCH", path, body=patch, content_type=MERGE_PATCH)
            self._load_all({p: o for p, o in objects.items() if o["kind"] not in ADMISSION_KINDS})
            # A node controller that is starting may overlook the pods of a node that is lost.
            for node in copy["nodes"]:
                if is_marked(node, STOPPED) and not is_ready(node):
                    self._cluster.declare_lost(name_of(node))
            for path in copy["deleted"]:
                with suppress(ApiError):
                    self._kube.send("DELETE", path)
        before_admission()
        if admission := {p: o for p, o in objects.items() if o["kind"] in ADMISSION_KINDS}:
            self._load_all({p: o for p, o in admission.items() if o["kind"] in POLICY_KINDS})
            await_policies(self._kube)  # which a webhook that fails would never let end
            self._load_all({p: o for p, o in admission.items() if o["kind"] not in POLICY_KINDS})

    def _load_all(self, objects: ByPath) -> None:
        for done, path in enumerate(_in_order(objects)):
            self._report(f"Waiting for your work to come back: {done:,} of {len(objects):,}")
            obj = objects[path]
            try:
                self._load_object(path, obj)
            except ApiError as refusal:
                if refusal.status != 409 and obj["kind"] != "Event":
                    self.refused.append(f"{obj['kind']} `{name_of(obj)}` ({refusal})")
        for path, obj in objects.items():
            with suppress(ApiError):
                self._finish(path, obj)

    def with_new_uids(self, text: str) -> str:
        return _UID.sub(lambda match: self._uids.get(match[0], match[0]), text)

    def _load_nodes(self, nodes: list[Obj]) -> None:
        present = {name_of(node): node for node in self._kube.list("Node")}
        self._cluster.forget_nodes(*present.keys() - set(map(name_of, nodes)))
        for node in nodes:
            name = name_of(node)
            now = present.get(name) or self._kube.create(self._as_new(node) | {"spec": {}})
            self._uids[uid_of(node)] = uid_of(now)
            if is_marked(node, STOPPED):
                self._cluster.stop_node(name)
            elif not is_marked(now, SIMULATED):
                self._real_nodes.add(name)
            self._match_node(now, node)

    def _match_node(self, now: Obj, saved: Obj) -> None:
        """What depends on the backend stays as it is, since the copy may be from another."""
        ours = {key: text for key, text in annotations_of(now).items() if key == SIMULATED}
        notes = {
            k: v
            for k, v in annotations_of(saved).items()
            if k not in (SIMULATED, *system_notes(saved))
        }
        old = {"labels": labels_of(now), "annotations": annotations_of(now)}
        new = {"labels": labels_of(saved), "annotations": notes | system_notes(now) | ours}
        spec = {key: saved["spec"].get(key) for key in ("taints", "unschedulable")}
        self._kube.patch("Node", name_of(now), {"metadata": merge_patch(old, new), "spec": spec})
        parts = ["capacity", "allocatable", "images", "conditions"]
        status = {key: saved["status"][key] for key in parts if key in saved["status"]}
        if name_of(now) in self._real_nodes:
            status = {key: {k: v for k, v in status[key].items() if "/" in k} for key in parts[:2]}
        self._kube.patch("Node", name_of(now), {"status": status}, subresource="status")

    def _load_object(self, path: str, saved: Obj) -> None:
        kind, new = saved["kind"], self._as_new(saved)
        if kind == "Pod":
            new["spec"] = spec_as_written(saved)
        elif kind == "PriorityClass":  # or it would rank the pods that came before it
            new["globalDefault"] = False
        elif kind == "Job" and not new["spec"].get("manualSelector"):  # these hold its uid
            del new["spec"]["selector"]
            for labels in (labels_of(new), labels_of(new["spec"]["template"])):
                for key in _JOB_UID_LABELS:
                    labels.pop(key, None)
        stored = self._kube.request("POST", path.rpartition("/")[0], body=new)
        self._uids[uid_of(saved)] = uid_of(stored)
        if kind == "PriorityClass":
            await_priority_class(self._kube, stored)
        elif kind == CRD:
            poll(lambda: _is_established(self._kube.find(path) or {}), name_of(saved))
        elif kind != "Namespace":
            self._write_status(path, saved, new.get("status") or {})
        if kind == "Pod" and node_of(saved) and not is_pinned(saved):
            target = {"kind": "Node", "name": node_of(saved)}
            binding = {"metadata": {"name": name_of(saved)}, "target": target}
            self._kube.send("POST", f"{path}/binding", body=binding)

    def _write_status(self, path: str, saved: Obj, status: Obj) -> None:
        is_pod = saved["kind"] == "Pod"
        if is_pod and node_of(saved) in self._real_nodes and not is_finished(saved):
            return
        # Without these, waiting for the controllers and the scheduler would end before they look.
        status.pop("observedGeneration", None)
        if is_pod and not node_of(saved) and not saved["spec"].get("schedulingGates"):
            return
        for condition in status.get("conditions") or ():
            condition.pop("observedGeneration", None)
        if status:
            with suppress(ApiError):  # not every kind has one
                self._kube.send(
                    "PATCH", f"{path}/status", body={"status": status}, content_type=MERGE_PATCH
                )

    def _finish(self, path: str, saved: Obj) -> None:
        if saved.get("globalDefault"):
            self._kube.patch("PriorityClass", name_of(saved), {"globalDefault": True})
        # Two kinds hold uids that are known only now: a Job its own, and a claim its pods'.
        if saved["kind"] == DEVICE_CLAIM:
            self._write_status(path, saved, self._as_new(saved).get("status") or {})
        if saved["kind"] == "Job":
            labels = {"metadata": {"labels": labels_of(self._as_new(saved))}}
            self._kube.patch("Job", name_of(saved), labels, namespace_of(saved))
        if is_terminating(saved):
            grace = saved["metadata"].get("deletionGracePeriodSeconds")
            self._kube.send("DELETE", path, body={"gracePeriodSeconds": grace})

    def _as_new(self, saved: Obj) -> Obj:
        new: Obj = json.loads(self.with_new_uids(json.dumps(saved)))
        new["metadata"] = {
            key: new["metadata"][key] for key in _KEPT_METADATA if key in new["metadata"]
        }
        return new


def _in_order(objects: ByPath) -> list[str]:
    """Owners come before what they own, which names them by their new uids."""
    by_uid = {uid_of(obj): obj for obj in objects.values()}

    def depth(obj: Obj, seen: int = 0) -> int:
        owners = (by_uid.get(o["uid"]) for o in owners_of(obj))
        return max(
            (1 + depth(owner, seen + 1) for owner in owners if owner and seen < 9), default=0
        )

    def turn(path: str) -> tuple[int, int, bool, str, str]:
        kind = (obj := objects[path])["kind"]
        stage = _FIRST.index(kind) - len(_FIRST) if kind in _FIRST else 0
        stage = 1 + _LAST.index(kind) if kind in _LAST else stage
        age = obj["metadata"]["creationTimestamp"]
        return stage, depth(obj), kind == "Pod", age, namespace_of(obj)

    return sorted(objects, key=turn)


def _is_established(definition: Obj) -> bool:
    return (condition_of(definition, "Established") or {}).get("status") == "True"
