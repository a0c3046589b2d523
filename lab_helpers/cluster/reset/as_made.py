"""The cluster as `up` made it, and how it differs from that now.

The kinds are discovered, so none can be forgotten. Nodes are left to `nodes.py`, since the config
says what they should be.
"""

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from datetime import datetime
from math import inf

from lab_helpers.cluster.home import Home
from lab_helpers.files import write_atomically
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.waiting import poll
from lab_helpers.model.fields import merge_patch
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    identity_of,
    is_system,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    owners_of,
    uid_of,
)
from lab_helpers.model.resources import OFFER_KINDS, Resource, group_path
from lab_helpers.model.workloads import WORKLOAD_KINDS

CRD = "CustomResourceDefinition"
ROOT_CA = "kube-root-ca.crt"  # a ConfigMap that a controller puts into each namespace
Kinds = dict[str, Resource]
ByPath = dict[str, Obj]  # objects by their path in the API

_FILE, _VERSION = "as-made.json", 1
_LISTS_AT_ONCE = 4
# The system makes and ends these as it runs, so the first ones are not worth keeping.
_PASSING_KINDS = ("Lease", "Endpoints", "EndpointSlice", "IPAddress", "CertificateSigningRequest")
_IN_EACH_NAMESPACE = {"ServiceAccount": "default", "ConfigMap": ROOT_CA}
_SYSTEM_WRITERS = {"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet"}
_BOOKKEEPING = ("schedlab.io/", "deployment.kubernetes.io/", "deprecated.daemonset.")


@dataclass
class Mess:
    found: ByPath = field(default_factory=dict)  # everything, the system's own too
    extra: ByPath = field(default_factory=dict)
    edited: ByPath = field(default_factory=dict)  # as they are now
    missing: ByPath = field(default_factory=dict)  # as they were made
    refusal: ApiError | None = None  # if a kind could not be listed


class AsMade:
    def __init__(self, kinds: Kinds, objects: ByPath) -> None:
        self._kinds = kinds
        self.objects = objects
        self._names = {identity_of(obj) for obj in objects.values()}
        # On kind, each controller makes its own account when it starts, which may be later.
        subjects = (subject for obj in objects.values() for subject in obj.get("subjects") or ())
        self._accounts = {(s["kind"], s.get("namespace"), s["name"]) for s in subjects}

    @classmethod
    def record(cls, home: Home, kube: Kube) -> None:
        """Of a cluster that is new."""
        names = list(map(name_of, kube.list("Namespace")))
        wanted = [(*pair, namespace) for pair in _IN_EACH_NAMESPACE.items() for namespace in names]
        poll(lambda: all(kube.get(*each) for each in wanted), "the controller manager")
        cls._take(home, kube, made_by=inf)

    @classmethod
    def load(cls, home: Home, kube: Kube) -> "AsMade":
        try:
            record = json.loads((home.cluster_dir / _FILE).read_bytes())
        except (OSError, ValueError):  # an earlier release kept none, but objects have an age
            return cls._take(home, kube, made_by=home.record_file.stat().st_mtime)
        kinds = {kind: Resource(*fields) for kind, fields in record["kinds"].items()}
        return cls(kinds, record["objects"])

    @classmethod
    def _take(cls, home: Home, kube: Kube, made_by: float) -> "AsMade":
        kinds = dict(_discover(kube))
        objects = {
            path: _as_new(obj)
            for kind, resource in kinds.items()
            if kind not in _PASSING_KINDS
            for path, obj in _listed(kube, kind, resource).items()
            if not owners_of(obj) and _birth(obj) <= made_by
        }
        stored = {kind: astuple(resource) for kind, resource in kinds.items()}
        text = json.dumps({"version": _VERSION, "kinds": stored, "objects": objects})
        write_atomically(home.cluster_dir / _FILE, text)
        return cls(kinds, objects)

    def compare(self, kube: Kube, only: Iterable[str] | None = None) -> Mess:
        """`only` names the kinds to look at. A custom kind comes with its definition."""
        mess, seen = Mess(), set()
        kinds = self._kinds.keys() & set(self._kinds if only is None else only)
        pool = ThreadPoolExecutor(_LISTS_AT_ONCE)
        try:
            lists = {kind: pool.submit(_listed, kube, kind, self._kinds[kind]) for kind in kinds}
            for kind, listed in lists.items():
                try:
                    mess.found |= listed.result()
                    seen.add(kind)
                except ApiError as error:
                    mess.refusal = mess.refusal if error.status == 404 else error
        finally:  # a server that has stalled would hold up each list in turn
            pool.shutdown(wait=False, cancel_futures=True)
        for definition in [obj for obj in mess.found.values() if obj["kind"] == CRD]:
            with suppress(ApiError):  # one that can't be served has no objects to wait for
                mess.found |= _listed(kube, *_defined_by(definition))
        self._sort(mess)
        mess.missing = {
            path: obj
            for path, obj in self.objects.items()
            if obj["kind"] in seen and path not in mess.found
        }
        return mess

    def _sort(self, mess: Mess) -> None:
        by_uid = {uid_of(obj): obj for obj in mess.found.values()}
        namespaces = (obj for obj in mess.found.values() if obj["kind"] == "Namespace")
        ending = {name_of(obj) for obj in namespaces if is_terminating(obj)}
        for path, obj in mess.found.items():
            made = self.objects.get(path)
            # A deletion can't be taken back, so what is ending has to go, and be made again.
            if obj["metadata"].get("namespace") in ending or (made and is_terminating(obj)):
                mess.extra[path] = obj
            elif made and edits_between(made, obj):
                mess.edited[path] = obj
            elif not made and not self._is_the_systems(obj, by_uid):
                mess.extra[path] = obj

    def _is_the_systems(self, obj: Obj, by_uid: dict[str, Obj]) -> bool:
        """For an object that is not on record."""
        writers = {entry.get("manager") for entry in obj["metadata"].get("managedFields") or ()}
        if writers == {"kube-apiserver"} or identity_of(obj) in self._accounts:
            return True
        if "namespace" in obj["metadata"] and not is_system(obj):
            return False
        if owners := owners_of(obj):
            # The node agent writes as we do. But a lab's driver makes what its nodes offer.
            agent = () if obj["kind"] in OFFER_KINDS else ("schedlab",)
            (owner, *_), is_untouched = owners, writers <= {*_SYSTEM_WRITERS, *agent}
            if owner["kind"] == "ReplicaSet" and owner["uid"] in by_uid:
                (owner, *_) = owners_of(by_uid[owner["uid"]]) or owners
            identity = owner["kind"], namespace_of(obj), owner["name"]
            return is_untouched and (owner["kind"] == "Node" or identity in self._names)
        is_orphan = obj["kind"] in ("Pod", "ControllerRevision", *WORKLOAD_KINDS)
        return bool(writers) and writers <= _SYSTEM_WRITERS and not is_orphan


def edits_between(old: Obj, new: Obj) -> Obj:
    """A merge patch, without what controllers write."""
    patch: Obj = merge_patch(_essence(old), _essence(new))
    return patch


def _essence(obj: Obj) -> Obj:
    skipped = ("metadata", "status", *(["rules"] if "aggregationRule" in obj else []))
    notes = {k: v for k, v in annotations_of(obj).items() if not k.startswith(_BOOKKEEPING)}
    metadata = {
        "labels": labels_of(obj),
        "annotations": notes,
        "finalizers": obj["metadata"].get("finalizers") or [],
        "ownerReferences": owners_of(obj),
    }
    return {key: value for key, value in obj.items() if key not in skipped} | {"metadata": metadata}


def _as_new(obj: Obj) -> Obj:
    new = _essence(obj)
    new["metadata"] |= {k: v for k, v in obj["metadata"].items() if k in ("name", "namespace")}
    if obj["kind"] == "Namespace":  # in a cluster that is not new, a lab may have added others
        new["metadata"]["labels"] = {"kubernetes.io/metadata.name": name_of(obj)}
    return new


def _discover(kube: Kube) -> Iterator[tuple[str, Resource]]:
    groups = kube.request("GET", "/apis")["groups"]
    # The preferred version comes last, and so wins for a kind that several have.
    versions = [v["groupVersion"] for g in groups for v in (*g["versions"], g["preferredVersion"])]
    for version in ("v1", *reversed(dict.fromkeys(reversed(versions)))):
        with suppress(ApiError):  # a learner's own API that does not answer
            for entry in kube.request("GET", group_path(version))["resources"]:
                is_stored = {"list", "delete"} <= set(entry["verbs"])
                if is_stored and entry["kind"] not in ("Node", "Event"):
                    yield entry["kind"], Resource(version, entry["name"], entry["namespaced"])


def _defined_by(definition: Obj) -> tuple[str, Resource]:
    spec = definition["spec"]
    version = max(spec["versions"], key=lambda each: (each["served"], each["storage"]))["name"]
    api_version, is_namespaced = f"{spec['group']}/{version}", spec["scope"] == "Namespaced"
    return spec["names"]["kind"], Resource(api_version, spec["names"]["plural"], is_namespaced)


def _listed(kube: Kube, kind: str, resource: Resource) -> ByPath:
    objects = kube.whole_listing(kind, resource)
    return {resource.path(namespace_of(obj), name_of(obj)): obj for obj in objects}


def _birth(obj: Obj) -> float:
    return datetime.fromisoformat(obj["metadata"]["creationTimestamp"]).timestamp()
