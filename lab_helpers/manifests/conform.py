"""Holding a dump's objects to the schema, so that a slip is named and not misread.

Only the fields that the rules read are checked. The rest may be of any release, or left out.
"""

import json
import re
from functools import cache
from typing import Any

from lab_helpers.manifests.manifest import FieldPath
from lab_helpers.manifests.schema import Walker, stored_types
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import DEVICE_KINDS, RESOURCES
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.workloads import WORKLOAD_KINDS

KINDS = (
    *("Node", "Pod", "Namespace", "PersistentVolumeClaim", "PersistentVolume", "StorageClass"),
    *("CSINode", "CSIDriver", "PriorityClass", "RuntimeClass", "LimitRange", "PodDisruptionBudget"),
    *("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob"),
    "ReplicationController",
    *DEVICE_KINDS,
)
_NEEDED = "kind name type key operator effect topologyKey podAffinityTerm maxSkew claimName"
# The scheduling fields that take one of a few words.
WORD_FIELDS = ("operator", "effect", "whenUnsatisfiable", "nodeAffinityPolicy", "nodeTaintsPolicy")
_READ = f"""{_NEEDED} {REQUIRED} {PREFERRED} * metadata spec status namespace labels
    annotations creationTimestamp ownerReferences controller conditions reason message phase
    selector matchLabels matchExpressions matchFields values nodeSelectorTerms labelSelector
    namespaceSelector namespaces matchLabelKeys mismatchLabelKeys preference required minDomains
    containers initContainers resources requests limits ports containerPort hostPort protocol hostIP
    nodeName schedulerName priorityClassName runtimeClassName priority preemptionPolicy hostNetwork
    nodeSelector affinity nodeAffinity podAffinity podAntiAffinity tolerations tolerationSeconds
    topologySpreadConstraints overhead schedulingGates resourceClaims value nominatedNodeName
    containerStatuses initContainerStatuses allocatedResources state running waiting terminated
    volumes persistentVolumeClaim ephemeral volumeClaimTemplate volumeClaimTemplates accessModes
    storageClassName volumeName awsElasticBlockStore gcePersistentDisk iscsi rbd readOnly monitors
    claimRef csi provisioner allowedTopologies matchLabelExpressions drivers count storageCapacity
    replicas ordinals start strategy rollingUpdate template jobTemplate unschedulable taints
    allocatable capacity globalDefault podFixed scheduling default defaultRequest min max
    hostUsers restartPolicyRules volumeMounts extendedResourceClaimStatus requestMappings
    resourceClaimName resourceClaimTemplateName resourceClaimStatuses devices exactly firstAvailable
    deviceClassName selectors cel expression allocationMode adminAccess constraints allocation
    results reservedFor attributes extendedResourceName volumeHandle"""
# Of devices. Other types have fields of these names, which are not read.
_NEEDED_IN = {
    "ResourceSlice": ("spec",),
    "ResourceSliceSpec": ("driver", "pool"),
    "ResourcePool": ("name",),
    "DeviceCapacity": ("value",),
    "DeviceRequestAllocationResult": ("driver", "pool", "device"),
    "ResourceClaimConsumerReference": ("uid",),
}
_MAY_BE_BARE = ("Container", "ContainerStatus", "LimitRangeItem", "PodResourceClaim", "VolumeMount")
_WITH_SPEC = ("Pod", "PersistentVolume", "PersistentVolumeClaim", "PodDisruptionBudget")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CONTAINERS: dict[type, str] = {dict: "a mapping", list: "a list"}
_EXPECTED = {
    "boolean": "true or false",
    "integer": "a whole number",
    "int32": "a whole number",
    "Quantity": "a quantity",
}


class Misfit(Exception):
    """A field that has the wrong shape."""

    def __init__(self, path: FieldPath, problem: str = "is missing") -> None:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        super().__init__(f"`{''.join(steps).lstrip('.')}` {problem}")
        self.problem = problem


def is_built_in(obj: Obj) -> bool:
    """For an object or an owner reference. Longhorn has a Node and Volcano a Job of their own."""
    kind, version = obj["kind"], str(obj.get("apiVersion") or "v1")
    if kind in DEVICE_KINDS and "alpha" in version:  # those had the same names, and other fields
        return False
    group = RESOURCES[kind].api_version.rpartition("/")[0] if kind in KINDS else None
    return kind in KINDS and (version == "v1" or version.rpartition("/")[0] == group)


def conform(obj: Obj) -> Obj:
    """A checked copy, with numbers and booleans spelt as text wherever text is meant."""
    copy: Obj = _walker().walk(obj, obj["kind"], ())
    if "spec" not in copy and obj["kind"] in (*_WITH_SPEC, *WORKLOAD_KINDS):
        raise Misfit(("spec",))
    return copy


@cache
def _walker() -> Walker:
    read, needed, types = {*_READ.split(), *WORD_FIELDS}, {*_NEEDED.split(), "containers"}, {}
    for name, shape in stored_types().items():
        if isinstance(shape, dict):
            required = [f for f in shape.get("!", ()) if f in needed and name not in _MAY_BE_BARE]
            required += (own := _NEEDED_IN.get(name, ()))
            shape = {field: shape[field] for field in shape.keys() & {*read, *own}}
            shape["!"] = required
            if name.removesuffix("Spec") in WORKLOAD_KINDS:
                shape.pop("selector", None)
        types[name] = shape
    return _Conformer(types | {"Namespace": {"metadata": "ObjectMeta"}})


class _Conformer(Walker):
    def fields(self, value: Obj, shape: Obj, owner: str, path: FieldPath) -> Any:
        kept = super().fields(value, shape, owner, path)
        if owner in KINDS and "name" not in kept.get("metadata", ()):
            raise Misfit((*path, "metadata", "name") if "metadata" in kept else (*path, "metadata"))
        for field in shape.get("!", ()):
            if field not in kept:
                raise Misfit((*path, field))
        return kept

    def wrong(self, value: Any, shape: Any, path: FieldPath) -> Any:
        text = _CONTAINERS.get(type(value)) or json.dumps(value)
        if isinstance(shape, dict):
            expected = "a mapping"
        elif isinstance(shape, list):
            expected = "a list, with a dash before each entry"
        elif "|" in shape and path[-1] in WORD_FIELDS:
            if _may_be_newer(value, shape):
                return value
            expected = f"one of {', '.join(filter(None, shape.split('|')))}"
        else:
            expected = _EXPECTED.get(shape, "text")
            if isinstance(value, str | int | float):
                written = value if isinstance(value, str) else text
                expected += " such as 2, 500m or 512Mi" if shape == "Quantity" else ""
                if expected == "text":
                    return written
                if shape == "boolean" and written.lower() in _BOOLEANS:
                    return _BOOLEANS[written.lower()]
                if "int" in shape and re.fullmatch(r"\s*[+-]?\d(_?\d){0,40}(\.0)?\s*", written):
                    return int(written.strip().removesuffix(".0"))
        raise Misfit(path, f"is {text[:60]}, but must be {expected}")


def _may_be_newer(value: Any, known: str) -> bool:
    """A later release may add a word, which the rules then doubt. Another case is only a slip."""
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Z][A-Za-z0-9]{0,60}", value)
    return bool(is_word) and value.lower() not in known.lower().split("|")
