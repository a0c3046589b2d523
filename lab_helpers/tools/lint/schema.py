"""The part of the API's schema that bears on placement.

A shape is a type, a list of one shape, a tuple of allowed words, or a dict of fields. In a dict, a
trailing `!` marks a field that must be there, `*` stands for any key, and OPEN allows fields that
are not listed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from lab_helpers.model.objects import Obj
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.tools.lint import validation
from lab_helpers.tools.lint.flaw import Flaw


@dataclass(frozen=True)
class Valid:
    """A shape, and a rule for values that have it."""

    shape: Any
    rule: Callable[[Any], Iterator[Flaw]]


OPEN = "..."
QUANTITY, COUNT_OR_SHARE = object(), object()

_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")
_POLICIES = ("Honor", "Ignore")
_LABELS = Valid({"*": str}, validation.label_values)


def _open(**fields: Any) -> Obj:
    return {OPEN: True, **fields}


def _requirements(operators: Any, rule: Callable[[Obj], Iterator[Flaw]]) -> list[Valid]:
    return [Valid({"key!": str, "operator!": operators, "values": [str]}, rule)]


def _weighted(field: str, term: Any) -> list[Valid]:
    return [Valid({"weight!": int, field: term}, validation.weight)]


_METADATA = _open(name=str, namespace=str, labels=_LABELS, annotations={"*": str})
_SELECTOR = {
    "matchLabels": _LABELS,
    "matchExpressions": _requirements(_OPERATORS, validation.requirement),
}
_NODE_TERM = {
    "matchExpressions": _requirements((*_OPERATORS, "Gt", "Lt"), validation.requirement),
    "matchFields": _requirements(str, validation.field_requirement),
}
_POD_TERM = Valid(
    {
        "topologyKey!": str,
        "labelSelector": _SELECTOR,
        "namespaceSelector": _SELECTOR,
        "namespaces": [str],
        "matchLabelKeys": [str],
        "mismatchLabelKeys": [str],
    },
    validation.label_keys,
)
_POD_AFFINITY = {REQUIRED: [_POD_TERM], PREFERRED: _weighted("podAffinityTerm!", _POD_TERM)}
_AFFINITY = {
    "nodeAffinity": {
        REQUIRED: Valid({"nodeSelectorTerms": [_NODE_TERM]}, validation.node_selector_terms),
        PREFERRED: _weighted("preference", _NODE_TERM),
    },
    "podAffinity": _POD_AFFINITY,
    "podAntiAffinity": _POD_AFFINITY,
}
_TOLERATION = {
    "key": str,
    "operator": ("Equal", "Exists", ""),
    "value": str,
    "effect": ("NoSchedule", "PreferNoSchedule", "NoExecute", ""),
    "tolerationSeconds": int,
}
_SPREAD = {
    "maxSkew!": int,
    "topologyKey!": str,
    "whenUnsatisfiable!": ("DoNotSchedule", "ScheduleAnyway"),
    "labelSelector": _SELECTOR,
    "matchLabelKeys": [str],
    "minDomains": int,
    "nodeAffinityPolicy": _POLICIES,
    "nodeTaintsPolicy": _POLICIES,
}
_AMOUNTS = {"*": QUANTITY}
_RESOURCES = Valid(
    {"requests": _AMOUNTS, "limits": _AMOUNTS, "claims": [_open()]}, validation.resources
)
_CONTAINER = _open(
    name=str,
    resources=_RESOURCES,
    ports=[_open(containerPort=int, hostPort=int, protocol=str, hostIP=str)],
    env=[_open(value=str)],
    command=[str],
    args=[str],
)
_PLACEMENT = {
    "nodeName": str,
    "nodeSelector": _LABELS,
    "affinity": _AFFINITY,
    "tolerations": [Valid(_TOLERATION, validation.toleration)],
    "topologySpreadConstraints": Valid([Valid(_SPREAD, validation.spread)], validation.spreads),
    "priorityClassName": str,
    "schedulerName": str,
    "schedulingGates": [{"name!": str}],
    "runtimeClassName": str,
    "hostNetwork": bool,
}
_POD_SPEC = _open(
    containers=[_CONTAINER], initContainers=[_CONTAINER], resources=_RESOURCES, **_PLACEMENT
)
_TEMPLATE = _open(metadata=_METADATA, spec=_POD_SPEC)
_REPLICAS = _open(replicas=int, selector=_SELECTOR, template=_TEMPLATE)
_JOB = _open(parallelism=int, template=_TEMPLATE)
_SURGE = {"maxSurge": COUNT_OR_SHARE, "maxUnavailable": COUNT_OR_SHARE}
_STRATEGY = {"type": ("RollingUpdate", "Recreate"), "rollingUpdate": _SURGE}
_SPECS = {
    "Pod": _POD_SPEC,
    "Deployment": _REPLICAS | {"strategy": Valid(_STRATEGY, validation.strategy)},
    "ReplicaSet": _REPLICAS,
    "StatefulSet": _REPLICAS,
    "DaemonSet": _open(
        selector=_SELECTOR, template=_TEMPLATE, updateStrategy=_open(rollingUpdate=_SURGE)
    ),
    "ReplicationController": _open(replicas=int, template=_TEMPLATE),
    "Job": _JOB,
    "CronJob": _open(jobTemplate=_open(metadata=_METADATA, spec=_JOB)),
}
SCHEMAS = {kind: _open(metadata=_METADATA, spec=spec) for kind, spec in _SPECS.items()}

# Where each field belongs, from the pod's spec.
HOMES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_PLACEMENT, ()),
    **dict.fromkeys(_AFFINITY, ("affinity",)),
    "resources": ("containers[]",),
    "requests": ("containers[]", "resources"),
    "limits": ("containers[]", "resources"),
    "tolerationSeconds": ("tolerations[]",),
    "nodeSelectorTerms": ("affinity", "nodeAffinity", REQUIRED),
}


def pod_spec_path(kind: str) -> tuple[str, ...]:
    above = {"Pod": (), "CronJob": ("spec", "jobTemplate", "spec", "template")}
    return (*above.get(kind, ("spec", "template")), "spec")
