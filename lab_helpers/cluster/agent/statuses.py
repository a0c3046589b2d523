"""What a kubelet would report, for nodes and pods where no container runs."""

from lab_helpers.kube.actions import timestamp
from lab_helpers.model.objects import Obj
from lab_helpers.scheduler.kubelet import Rejection

_HEALTHY_NODE = {
    "MemoryPressure": ("False", "KubeletHasSufficientMemory"),
    "DiskPressure": ("False", "KubeletHasNoDiskPressure"),
    "PIDPressure": ("False", "KubeletHasSufficientPID"),
    "Ready": ("True", "KubeletReady"),
}


def healthy_node() -> Obj:
    times = {"lastHeartbeatTime": timestamp(), "lastTransitionTime": timestamp()}
    return {
        "conditions": [
            {"type": kind, "status": status, "reason": reason, "message": ""} | times
            for kind, (status, reason) in _HEALTHY_NODE.items()
        ]
    }


def lost_node() -> Obj:
    """As the node controller writes it."""
    silent = {"reason": "NodeStatusUnknown", "message": "Kubelet stopped posting node status."}
    return {
        "conditions": [
            {"type": "Ready", "status": "Unknown", "lastTransitionTime": timestamp()} | silent
        ]
    }


def running_pod(pod: Obj, ready: bool = True) -> Obj:
    now = pod["status"].get("startTime") or timestamp()

    def container(spec: Obj, runs: bool) -> Obj:
        done = {"exitCode": 0, "reason": "Completed", "startedAt": now, "finishedAt": now}
        state = {"running": {"startedAt": now}} if runs else {"terminated": done}
        identity = {"name": spec["name"], "image": spec["image"], "imageID": ""}
        return identity | {"ready": ready, "started": runs, "restartCount": 0, "state": state}

    kinds = ("PodScheduled", "PodReadyToStartContainers", "Initialized")
    states = dict.fromkeys(kinds, True) | {"ContainersReady": ready, "Ready": ready}
    return {
        "phase": "Running",
        "startTime": now,
        "conditions": [
            {"type": kind, "status": str(state), "lastTransitionTime": timestamp()}
            for kind, state in states.items()
        ],
        "containerStatuses": [container(spec, True) for spec in pod["spec"]["containers"]],
        "initContainerStatuses": [
            container(spec, spec.get("restartPolicy") == "Always")
            for spec in pod["spec"].get("initContainers", [])
        ],
    }


def settings_of(pod: Obj) -> list[tuple[str, str]]:
    """The ConfigMaps and Secrets from which its containers must get their variables."""
    kinds = {"configMap": "ConfigMap", "secret": "Secret"}
    containers = pod["spec"]["containers"]
    sources = [source for container in containers for source in container.get("envFrom", [])]
    sources += [
        v.get("valueFrom", {}) for container in containers for v in container.get("env", [])
    ]
    return [
        (kind, reference["name"])
        for source in sources
        for prefix, kind in kinds.items()
        if (reference := source.get(f"{prefix}Ref") or source.get(f"{prefix}KeyRef"))
        and not reference.get("optional")
    ]


def unconfigured_pod(pod: Obj, kind: str, name: str) -> Obj:
    waiting = {
        "reason": "CreateContainerConfigError",
        "message": f'{kind.lower()} "{name}" not found',
    }
    return _waiting_pod(pod, waiting)


def held_up_pod(pod: Obj) -> Obj:
    return _waiting_pod(pod, {"reason": "ContainerCreating"})


def crashing_pod(pod: Obj) -> Obj:
    """Its program is for another architecture."""
    waiting = {"reason": "CrashLoopBackOff", "message": "back-off restarting failed container"}
    ended = {"exitCode": 255, "reason": "Error", "message": "exec format error"}
    history = {"restartCount": 1, "lastState": {"terminated": ended}}
    return {"phase": "Running"} | _waiting_pod(pod, waiting, history)


def _waiting_pod(pod: Obj, waiting: Obj, history: Obj | None = None) -> Obj:
    stuck = {"ready": False, "started": False, "state": {"waiting": waiting}} | (history or {})
    return {
        "conditions": [{"type": "Ready", "status": "False", "reason": "ContainersNotReady"}],
        "containerStatuses": [c | stuck for c in running_pod(pod)["containerStatuses"]],
    }


def stopped_pod() -> Obj:
    return {"phase": "Succeeded", "conditions": [{"type": "Ready", "status": "False"}]}


def rejected_pod(rejection: Rejection) -> Obj:
    return {
        "phase": "Failed",
        "startTime": timestamp(),
        "reason": rejection.reason,
        "message": rejection.message,
    }
