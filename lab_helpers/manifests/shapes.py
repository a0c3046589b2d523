"""The types of the fields that the rules read, so that a slip in a dump is named, not misread.

A shape is a type, a list of one shape, a tuple of allowed words, or a dict of fields, in which
`*` stands for any key and a trailing `!` marks a field that must be there.
"""

import json
from typing import Any

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.selectors import PREFERRED, REQUIRED

_QUANTITY = object()
_AMOUNTS = {"*": _QUANTITY}
_PAIRS = {"*": str}
_EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")
_POLICIES = ("Honor", "Ignore")
_METADATA = {
    "name": str,
    "namespace": str,
    "creationTimestamp": str,
    "labels": _PAIRS,
    "annotations": _PAIRS,
    "ownerReferences": [{"kind!": str, "name!": str, "controller": bool}],
}
_NAMED = {"name!": str} | {key: shape for key, shape in _METADATA.items() if key != "name"}
_CONDITIONS = [{"type!": str, "status": str, "reason": str, "message": str}]
_SELECTOR = {
    "matchLabels": _PAIRS,
    "matchExpressions": [{"key!": str, "operator!": _OPERATORS, "values": [str]}],
}
_NODE_EXPRESSIONS = [{"key!": str, "operator!": (*_OPERATORS, "Gt", "Lt"), "values": [str]}]
_NODE_TERM = {"matchExpressions": _NODE_EXPRESSIONS, "matchFields": _NODE_EXPRESSIONS}
_NODE_SELECTOR = {"nodeSelectorTerms": [_NODE_TERM]}
_POD_TERM = {
    "topologyKey!": str,
    "labelSelector": _SELECTOR,
    "namespaceSelector": _SELECTOR,
    "namespaces": [str],
    "matchLabelKeys": [str],
    "mismatchLabelKeys": [str],
}
_POD_AFFINITY = {REQUIRED: [_POD_TERM], PREFERRED: [{"podAffinityTerm!": _POD_TERM}]}
_RESOURCES = {"requests": _AMOUNTS, "limits": _AMOUNTS}
_PORT = {"containerPort": int, "hostPort": int, "protocol": str, "hostIP": str}
_CONTAINERS = [{"name": str, "resources": _RESOURCES, "ports": [_PORT]}]
_TOLERATION = {
    "key": str,
    "operator": ("Equal", "Exists", ""),
    "value": str,
    "effect": (*_EFFECTS, ""),
    "tolerationSeconds": int,
}
_SPREAD = {
    "topologyKey!": str,
    "maxSkew!": int,
    "minDomains": int,
    "whenUnsatisfiable": ("DoNotSchedule", "ScheduleAnyway"),
    "labelSelector": _SELECTOR,
    "matchLabelKeys": [str],
    "nodeAffinityPolicy": _POLICIES,
    "nodeTaintsPolicy": _POLICIES,
}
_CLAIM = {
    "accessModes": [str],
    "resources": _RESOURCES,
    "selector": _SELECTOR,
    "storageClassName": str,
    "volumeName": str,
}
_VOLUME = {
    "name!": str,
    "persistentVolumeClaim": {"claimName!": str},
    "ephemeral": {"volumeClaimTemplate": {"spec": _CLAIM}},
    "awsElasticBlockStore": {},
    "gcePersistentDisk": {"readOnly": bool},
    "iscsi": {"readOnly": bool},
    "rbd": {"readOnly": bool, "monitors": [str]},
}
_POD_SPEC = {
    "containers!": _CONTAINERS,
    "initContainers": _CONTAINERS,
    "nodeName": str,
    "schedulerName": str,
    "priorityClassName": str,
    "runtimeClassName": str,
    "priority": int,
    "preemptionPolicy": str,
    "hostNetwork": bool,
    "nodeSelector": _PAIRS,
    "affinity": {
        "nodeAffinity": {REQUIRED: _NODE_SELECTOR, PREFERRED: [{"preference": _NODE_TERM}]},
        "podAffinity": _POD_AFFINITY,
        "podAntiAffinity": _POD_AFFINITY,
    },
    "tolerations": [_TOLERATION],
    "topologySpreadConstraints": [_SPREAD],
    "resources": _RESOURCES,
    "overhead": _AMOUNTS,
    "volumes": [_VOLUME],
    "schedulingGates": [{"name!": str}],
    "resourceClaims": [{}],
}
_STATES = [
    {"name": str, "resources": _RESOURCES, "allocatedResources": _AMOUNTS, "state": {"*": {}}}
]
_POD_STATUS = {
    "phase": str,
    "message": str,
    "nominatedNodeName": str,
    "conditions": _CONDITIONS,
    "containerStatuses": _STATES,
    "initContainerStatuses": _STATES,
}
_WORKLOAD_SPEC = {
    "replicas": int,
    "ordinals": {"start": int},
    "strategy": {"type": str, "rollingUpdate": {}},
    "template": {"metadata": _METADATA, "spec": _POD_SPEC},
    "volumeClaimTemplates": [{"metadata!": _NAMED, "spec": _CLAIM}],
}
_WORKLOAD = {"spec!": _WORKLOAD_SPEC, "status": {"conditions": _CONDITIONS}}
_LIMITS = dict.fromkeys(("default", "defaultRequest", "min", "max"), _AMOUNTS)

# Each kind that is read, with its API group and its shape.
KINDS: dict[str, tuple[str, Obj]] = {
    "Node": (
        "",
        {
            "spec": {
                "unschedulable": bool,
                "taints": [{"key!": str, "value": str, "effect!": _EFFECTS}],
            },
            "status": {"allocatable": _AMOUNTS, "capacity": _AMOUNTS, "conditions": _CONDITIONS},
        },
    ),
    "Pod": ("", {"spec!": _POD_SPEC, "status": _POD_STATUS}),
    "Namespace": ("", {}),
    "PersistentVolumeClaim": ("", {"spec!": _CLAIM, "status": {}}),
    "PersistentVolume": (
        "",
        {
            "spec!": {
                "capacity": _AMOUNTS,
                "accessModes": [str],
                "claimRef": {},
                "csi": {},
                "nodeAffinity": {"required": _NODE_SELECTOR},
            },
            "status": {},
        },
    ),
    "StorageClass": (
        "storage.k8s.io",
        {
            "provisioner": str,
            "allowedTopologies": [{"matchLabelExpressions": [{"key!": str, "values": [str]}]}],
        },
    ),
    "CSINode": (
        "storage.k8s.io",
        {"spec": {"drivers": [{"name!": str, "allocatable": {"count": int}}]}},
    ),
    "CSIDriver": ("storage.k8s.io", {"spec": {"storageCapacity": bool}}),
    "PriorityClass": (
        "scheduling.k8s.io",
        {"value": int, "globalDefault": bool, "preemptionPolicy": str},
    ),
    "RuntimeClass": (
        "node.k8s.io",
        {
            "overhead": {"podFixed": _AMOUNTS},
            "scheduling": {"nodeSelector": _PAIRS, "tolerations": [_TOLERATION]},
        },
    ),
    "LimitRange": ("", {"spec": {"limits": [_LIMITS]}}),
    "PodDisruptionBudget": ("policy", {"spec!": {"selector": _SELECTOR}, "status": {}}),
    "Deployment": ("apps", _WORKLOAD),
    "ReplicaSet": ("apps", _WORKLOAD),
    "StatefulSet": ("apps", _WORKLOAD),
    "DaemonSet": ("apps", _WORKLOAD),
    "Job": ("batch", _WORKLOAD),
    "CronJob": ("batch", {"spec!": {"jobTemplate": {"spec": _WORKLOAD_SPEC}}}),
    "ReplicationController": ("", _WORKLOAD),
}
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Misfit(Exception):
    """A field that has the wrong shape. Its path grows as the error travels outwards."""

    def __init__(self, problem: str) -> None:
        self.problem, self.path = problem, ""

    def __str__(self) -> str:
        return f"`{self.path.lstrip('.')}` {self.problem}"


def is_built_in(obj: Obj) -> bool:
    """For an object or an owner reference. Longhorn has a Node and Volcano a Job of their own."""
    kind, version = obj["kind"], obj.get("apiVersion") or "v1"
    return kind in KINDS and (version == "v1" or str(version).rpartition("/")[0] == KINDS[kind][0])


def conform(obj: Obj) -> None:
    """Check an object, and spell numbers and booleans as text wherever text is meant."""
    _conform(obj, {"metadata!": _NAMED} | KINDS[obj["kind"]][1])


def _conform(value: Any, shape: Any, key: str = "") -> Any:
    if shape is str and isinstance(value, str):
        return value
    if isinstance(shape, dict):
        return _conform_fields(value, shape)
    if isinstance(shape, list):
        if not isinstance(value, list):
            raise _wrong(value, "a list, with a dash before each entry")
        for index, item in enumerate(value):
            try:
                value[index] = _conform(item, shape[0])
            except Misfit as misfit:
                misfit.path = f"[{index}]{misfit.path}"
                raise
        return value
    if isinstance(shape, tuple):
        if value not in shape:
            raise _wrong(value, f"one of {', '.join(filter(None, shape))}")
        return value
    return _conform_scalar(value, shape, key)


def _conform_fields(value: Any, shape: Obj) -> Obj:
    if not isinstance(value, dict):
        raise _wrong(value, "a mapping")
    fields = dict.fromkeys(value, shape["*"]) if "*" in shape else shape
    for field, inner in fields.items():
        key = field.removesuffix("!")
        try:
            if value.get(key) is not None:
                value[key] = _conform(value[key], inner, key)
            elif key != field:
                raise Misfit("is missing")
            elif "*" in shape and inner is str:
                value[key] = ""
            else:
                value.pop(key, None)
        except Misfit as misfit:
            misfit.path = f".{key}{misfit.path}"
            raise
    return value


def _conform_scalar(value: Any, shape: Any, key: str) -> Any:
    expected = {str: "text", int: "a whole number", bool: "true or false"}.get(shape, "a quantity")
    if value is None or isinstance(value, dict | list):
        raise _wrong(value, expected)
    text = value if isinstance(value, str) else json.dumps(value)
    try:
        if shape is bool:
            return _BOOLEANS[text.lower()]
        if shape is int:
            return int(text.removesuffix(".0"))
        if shape is _QUANTITY:
            parse_quantity(key, text)
    except (KeyError, ValueError):
        raise _wrong(value, expected) from None
    except SchedlabError:
        raise _wrong(value, "a quantity such as 2, 500m or 512Mi") from None
    return text


def _wrong(value: Any, expected: str) -> Misfit:
    containers: dict[type, str] = {dict: "a mapping", list: "a list"}
    found = containers.get(type(value)) or json.dumps(value)[:60]
    return Misfit(f"is {found}, but must be {expected}")
