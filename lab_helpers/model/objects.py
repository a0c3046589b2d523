"""Kubernetes objects are plain dicts, as the API sends them. These read their common fields."""

from typing import Any

Obj = dict[str, Any]

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
OS, ARCH = "kubernetes.io/os", "kubernetes.io/arch"
CONTROL_PLANE = "node-role.kubernetes.io/control-plane"
CONTROL_PLANE_ROLES = (CONTROL_PLANE, "node-role.kubernetes.io/master")
MIRROR = "kubernetes.io/config.mirror"  # the annotation on the API's copy of a static pod
SYSTEM_NAMESPACES = ("kube-system", "kube-public", "kube-node-lease", "local-path-storage")
PAUSE_IMAGE = "registry.k8s.io/pause:3.10"
FINISHED = ("Succeeded", "Failed")


def name_of(obj: Obj) -> str:
    name: str = obj["metadata"]["name"]
    return name


def namespace_of(obj: Obj) -> str:
    return obj["metadata"].get("namespace") or "default"


def key_of(obj: Obj) -> str:
    """`namespace/name`, as the scheduler's log spells it."""
    return f"{namespace_of(obj)}/{name_of(obj)}"


def identity_of(obj: Obj) -> tuple[str, str, str]:
    return obj["kind"], namespace_of(obj), name_of(obj)


def uid_of(obj: Obj) -> str:
    uid: str = obj["metadata"]["uid"]
    return uid


def labels_of(obj: Obj) -> dict[str, str]:
    return obj["metadata"].get("labels") or {}


def annotations_of(obj: Obj) -> dict[str, str]:
    return obj["metadata"].get("annotations") or {}


def taints_of(node: Obj) -> list[Obj]:
    return (node.get("spec") or {}).get("taints") or []


def node_of(pod: Obj) -> str | None:
    return pod["spec"].get("nodeName") or None


def containers_in(spec: Obj) -> list[Obj]:
    return [*(spec.get("containers") or ()), *(spec.get("initContainers") or ())]


def priority_of(pod: Obj) -> int:
    return pod["spec"].get("priority") or 0


def phase_of(pod: Obj) -> str:
    return (pod.get("status") or {}).get("phase") or "Pending"


def condition_of(obj: Obj, kind: str) -> Obj | None:
    conditions = (obj.get("status") or {}).get("conditions") or []
    return next((condition for condition in conditions if condition["type"] == kind), None)


def last_attempt_of(pod: Obj) -> Obj:
    """Its `PodScheduled` condition, or nothing if no scheduler has tried it.

    The scheduler patches a pod by name, with the changed fields alone. So its last word on a
    deleted pod can land on the next pod of that name, as a condition with an empty status.
    """
    condition = condition_of(pod, "PodScheduled") or {}
    return {} if condition.get("status") == "" else condition


def scheduler_message_of(pod: Obj) -> str:
    """Why the scheduler last failed to place it, or nothing."""
    return last_attempt_of(pod).get("message") or ""


def owners_of(obj: Obj) -> list[Obj]:
    return obj["metadata"].get("ownerReferences") or []


def controller_of(obj: Obj) -> Obj | None:
    """The owner reference of the object that manages this one."""
    return next((owner for owner in owners_of(obj) if owner.get("controller")), None)


def controller_kind_of(obj: Obj) -> str | None:
    return (controller_of(obj) or {}).get("kind")


def is_static(pod: Obj) -> bool:
    return MIRROR in annotations_of(pod)


def is_per_node(pod: Obj) -> bool:
    """A DaemonSet's pod or a static pod. Neither can go to another node."""
    return controller_kind_of(pod) in ("DaemonSet", "Node")


def is_ready(obj: Obj) -> bool:
    """For a node or a pod."""
    return (condition_of(obj, "Ready") or {}).get("status") == "True"


def is_down(node: Obj) -> bool:
    """A dump that was written by hand has no conditions."""
    return condition_of(node, "Ready") is not None and not is_ready(node)


def is_terminating(obj: Obj) -> bool:
    return bool(obj["metadata"].get("deletionTimestamp"))


def is_finished(pod: Obj) -> bool:
    """A finished pod holds no room and repels nobody."""
    return phase_of(pod) in FINISHED


def is_system(obj: Obj) -> bool:
    return namespace_of(obj) in SYSTEM_NAMESPACES
