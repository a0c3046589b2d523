"""Making the cluster match some manifests: all of them, or none."""

import copy
import json
from dataclasses import dataclass, field

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.connection import Query
from lab_helpers.kube.diagnosis import explain_refusal, unknown_kind
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.policies import POLICY_KINDS, await_policies, await_priority_class
from lab_helpers.kube.waiting import poll
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.model.devices import DEVICE_CLAIM, allocation_of
from lab_helpers.model.fields import changed, field_name, flatten
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    identity_of,
    is_finished,
    is_terminating,
    name_of,
    namespace_of,
)
from lab_helpers.model.workloads import WATCHED_WORKLOAD_KINDS

_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_SERVER_FIELDS = ("resourceVersion", "uid", "managedFields", "creationTimestamp", "generation")
# Server-side apply would keep a rule that kubectl or the board added, though the cell lacks it.
_WRITTEN_WHOLE = (
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "ReplicaSet",
    "PodDisruptionBudget",
    "ConfigMap",
    "DeviceClass",
    "ResourceSlice",
    *POLICY_KINDS,
)
# Deleting these to change a frozen field loses nothing but their pods.
_RECREATABLE = (
    "Pod",
    *WATCHED_WORKLOAD_KINDS,
    "PriorityClass",
    "StorageClass",
    "RuntimeClass",
    "ResourceClaimTemplate",
)
_NEEDED_FIRST = {
    "PriorityClass": "priorityClassName",
    "RuntimeClass": "runtimeClassName",
    "ServiceAccount": "serviceAccountName",
}


@dataclass
class Applied:
    obj: Obj
    action: str  # create, update, recreate or keep
    warnings: list[str] = field(default_factory=list)
    swept: list[str] = field(default_factory=list)  # fields that `kubectl apply` would have kept


def apply(kube: Kube, manifests: list[Manifest]) -> list[Applied]:
    """Rehearses every manifest on the API server before it changes anything."""
    planned = [_rehearse(kube, manifest, manifests) for manifest in manifests]
    for step in sorted(planned, key=lambda s: s.obj["kind"] not in ("Namespace", *_NEEDED_FIRST)):
        try:
            _carry_out(kube, step)
        except ApiError as refusal:  # such as a quota that only the manifests together exceed
            raise SchedlabError(
                f"{step.obj['kind']} {name_of(step.obj)} was refused: {refusal}\n"
                "The manifests above it were applied. Fix this one, and run the cell again."
            ) from None
    if any(step.obj["kind"] in POLICY_KINDS for step in planned):
        await_policies(kube)
    return planned


def _rehearse(kube: Kube, manifest: Manifest, batch: list[Manifest]) -> Applied:
    obj = copy.deepcopy(manifest.obj)
    try:
        kube.resource_of(obj)
    except Unreachable:
        raise
    except SchedlabError:
        raise unknown_kind(manifest) from None
    if next(other for other in batch if identity_of(other.obj) == identity_of(obj)) is not manifest:
        problem = f"there is another {obj['kind']} of this name above. Rename one of them."
        raise manifest.error((("metadata", "name"), problem))
    for name in _SERVER_FIELDS:  # what `kubectl get -o yaml` adds
        obj["metadata"].pop(name, None)
    stored = kube.stored(obj)
    try:
        warnings = _try_creating(kube, obj, [other.obj for other in batch], exists=bool(stored))
        written = json.dumps(obj, sort_keys=True)
        obj["metadata"]["annotations"] = annotations_of(obj) | {_LAST_APPLIED: written}
        action, result = _action(kube, obj, stored)
        swept = _swept(stored, obj, result) if stored and result else []
        return Applied(obj, action, [*manifest.warnings, *warnings], swept)
    except ApiError as refusal:
        raise explain_refusal(kube, manifest, refusal) from None


def _try_creating(kube: Kube, obj: Obj, batch: list[Obj], exists: bool) -> list[str]:
    """Validates the object, and returns the API server's warnings."""
    if exists and obj["kind"] == "Service":
        return []  # a dry run would find its own ports taken
    # A dry run can't see what the same batch is about to create.
    trial = copy.deepcopy(obj)
    for other in batch:
        if other["kind"] == "Namespace" and name_of(other) == namespace_of(trial):
            trial["metadata"]["namespace"] = "default"
        key, spec = _NEEDED_FIRST.get(other["kind"]), trial.get("spec")
        if isinstance(spec, dict) and key and spec.get(key) == name_of(other):
            del spec[key]
    path = kube.resource_of(obj).path(namespace_of(trial))
    try:
        response = kube.send("POST", path, body=trial, query=_strictly(dry_run=True))
    except ApiError as refusal:
        if refusal.status == 409:  # valid, but the name is taken
            return []
        raise
    return [json.loads(line.split(" ", 2)[2]) for line in response.headers.getlist("Warning")]


def _action(kube: Kube, obj: Obj, stored: Obj | None) -> tuple[str, Obj | None]:
    """For an update, also the object as it will be."""
    if stored is None:
        return "create", None
    if is_terminating(stored) and obj["kind"] in _RECREATABLE:
        return "recreate", None
    if obj["kind"] in ("Pod", "Job"):  # nearly all of their spec is frozen
        same = annotations_of(stored).get(_LAST_APPLIED) == annotations_of(obj)[_LAST_APPLIED]
        return "keep" if same and not is_finished(stored) else "recreate", None
    if obj["kind"] == "Deployment":  # the controller's count of revisions
        prefix = "deployment.kubernetes.io/"
        kept = {k: v for k, v in annotations_of(stored).items() if k.startswith(prefix)}
        obj["metadata"]["annotations"] |= kept
    try:
        return "update", _update(kube, obj, dry_run=True)
    except ApiError as refusal:
        is_unused = obj["kind"] == DEVICE_CLAIM and not allocation_of(stored)
        if refusal.status == 422 and (obj["kind"] in _RECREATABLE or is_unused):
            return "recreate", None  # a frozen field differs
        raise


def _swept(stored: Obj, written: Obj, result: Obj) -> list[str]:
    """kubectl changes only the fields that this manifest or the last one has."""
    last = json.loads(annotations_of(stored).get(_LAST_APPLIED, "{}"))
    old, new, *ours = (
        flatten({key: each.get(key) for key in ("spec", "data")})
        for each in (stored, result, written, last)
    )
    # The API server fills in the rest of a strategy.
    named = {
        path[:2] if "trategy" in path[1] else path for each in ours for path in each if path[1:]
    }
    lost = [p for p in changed(old, new) if p in old and p[1:] and not {p, p[:2]} & named]
    return sorted(
        {
            "restartedAt" if p[-1].endswith("/restartedAt") else field_name(p)
            for p in lost
            if old[p] != {}
        }
    )


def _strictly(dry_run: bool) -> Query:
    options: Query = {"fieldValidation": "Strict", "fieldManager": "schedlab"}
    return options | {"dryRun": "All"} if dry_run else options


def _update(kube: Kube, obj: Obj, dry_run: bool) -> Obj:
    path, query = kube.resource_of(obj).path(namespace_of(obj), name_of(obj)), _strictly(dry_run)
    if obj["kind"] not in _WRITTEN_WHOLE:
        query["force"] = "true"
        form = "application/apply-patch+yaml"
        return kube.request("PATCH", path, body=obj, query=query, content_type=form)
    body = ("data", "binaryData") if obj["kind"] == "ConfigMap" else ("spec",)
    patch = [
        *({"op": "add", "path": f"/{key}", "value": obj.get(key) or {}} for key in body),
        *(
            {"op": "add", "path": f"/metadata/{key}", "value": obj["metadata"].get(key) or {}}
            for key in ("labels", "annotations")
        ),
    ]
    form = "application/json-patch+json"
    return kube.request("PATCH", path, body=patch, query=query, content_type=form)


def _carry_out(kube: Kube, step: Applied) -> None:
    obj = step.obj
    if step.action == "update":
        _update(kube, obj, dry_run=False)
    if step.action == "recreate":
        kube.delete(obj["kind"], name_of(obj), namespace_of(obj), grace=0)
        poll(lambda: kube.stored(obj) is None, f"the old {name_of(obj)} to go", timeout=30)
    if step.action in ("create", "recreate"):
        # A new namespace admits no pod until it has its account.
        if obj["kind"] in ("Pod", *WATCHED_WORKLOAD_KINDS):
            poll(
                lambda: bool(kube.get("ServiceAccount", "default", namespace_of(obj))),
                f"the namespace {namespace_of(obj)}",
            )
        path = kube.resource_of(obj).path(namespace_of(obj))
        kube.send("POST", path, body=obj, query=_strictly(dry_run=False))
        if obj["kind"] == "PriorityClass":
            await_priority_class(kube, obj)
