"""The fields that a twin may hold. Only what is listed is copied, so no secret can be."""

from collections.abc import Iterable

from lab_helpers.model.objects import (
    MIRROR,
    PAUSE_IMAGE,
    Obj,
    annotations_of,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.resources import RESOURCES
from lab_helpers.tools.findings.finding import IGNORE

_ANNOTATIONS = (
    IGNORE,
    "controller.kubernetes.io/pod-deletion-cost",
    "deployment.kubernetes.io/revision",
    MIRROR,
    "storageclass.kubernetes.io/is-default-class",
    "volume.kubernetes.io/selected-node",
)
_POD_FIELDS = (
    "affinity hostNetwork nodeName nodeSelector overhead preemptionPolicy priority "
    "priorityClassName resources restartPolicy runtimeClassName schedulerName schedulingGates "
    "tolerations topologySpreadConstraints"
)
CLAIM_FIELDS = "accessModes resources selector storageClassName volumeMode volumeName"


def pick(source: Obj | None, fields: str | Iterable[str]) -> Obj:
    names = fields.split() if isinstance(fields, str) else fields
    return {name: source[name] for name in names if source and source.get(name) is not None}


def bare_copy(obj: Obj, kind: str | None = None) -> Obj:
    """An object with its name and labels, and nothing else yet."""
    resource = RESOURCES[kind := kind or obj["kind"]]
    metadata = {
        "name": name_of(obj),
        "labels": dict(labels_of(obj)),
        "annotations": pick(annotations_of(obj), _ANNOTATIONS),
    }
    metadata |= {"namespace": namespace_of(obj)} if resource.namespaced else {}
    return {"apiVersion": resource.api_version, "kind": kind, "metadata": metadata}


def pod_spec(spec: Obj) -> Obj:
    stripped = pick(spec, _POD_FIELDS) | {"automountServiceAccountToken": False}
    for key in ("containers", "initContainers"):
        if spec.get(key):
            stripped[key] = [_container(c, f"{key[0]}{n}") for n, c in enumerate(spec[key])]
    volumes = [
        {"name": volume["name"], "emptyDir": {}}
        if "emptyDir" in volume
        else pick(volume, "name persistentVolumeClaim")
        for volume in spec.get("volumes") or ()
        if "emptyDir" in volume or volume.get("persistentVolumeClaim")
    ]
    return stripped | ({"volumes": volumes} if volumes else {})


def template(source: Obj) -> Obj:
    labels = dict((source.get("metadata") or {}).get("labels") or {})
    return {"metadata": {"labels": labels}, "spec": pod_spec(source.get("spec") or {})}


def _container(container: Obj, fallback_name: str) -> Obj:
    """The image stays for the ImageLocality score. No container ever runs."""
    ports = (
        pick(p, "containerPort hostPort hostIP protocol") for p in container.get("ports") or ()
    )
    return (
        {"name": fallback_name, "image": PAUSE_IMAGE}
        | pick(container, "name image restartPolicy")
        | {"resources": pick(container.get("resources"), "requests limits")}
        | {"ports": [{"containerPort": port.get("hostPort")} | port for port in ports if port]}
    )
