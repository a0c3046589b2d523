"""What has become of a pod that already has a node."""

from lab_helpers.model.claims import CLAIM, claims_of
from lab_helpers.model.objects import Obj, is_down, phase_of
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.kubelet import HoldUp, admit, what_holds_up
from lab_helpers.scheduler.preemption import was_preempted


def was_rejected(pod: Obj) -> bool:
    """By its kubelet, which happens when `nodeName` goes round the scheduler."""
    message = (pod.get("status") or {}).get("message") or ""
    return phase_of(pod) == "Failed" and message.startswith("Pod was rejected")


def is_crashing(pod: Obj) -> bool:
    statuses = (pod.get("status") or {}).get("containerStatuses") or ()
    waiting = ((status.get("state") or {}).get("waiting") or {} for status in statuses)
    return any(state.get("reason") == "CrashLoopBackOff" for state in waiting)


def hold_up_words(hold_up: HoldUp) -> str:
    """Without the name of a volume or a resource claim, which may be generated."""
    volume = f"the volume of its claim `{hold_up.claim}`"
    return {
        "unbound": f"its claim `{hold_up.claim}` is not bound to a volume",
        "out of reach": f"its node can't reach {volume}",
        "attached elsewhere": f"{volume} is attached to another node (Multi-Attach)",
        "no device": "its resource claim has no devices on its node",
    }[hold_up.cause]


def describe_placed(snapshot: Snapshot, pod: Obj) -> str:
    """Continues a sentence that begins with the pod's name."""
    name, status = pod["spec"]["nodeName"], pod.get("status") or {}
    node = snapshot.get("Node", name)
    if was_rejected(pod):
        return (
            f"was rejected by the kubelet of {name} ({status.get('reason')}). {status['message']}"
        )
    if node is None:
        return f"is bound to {name}, but there is no such node. Kubernetes deletes such pods."
    if (state := state_of(pod)) is PodState.TERMINATING:
        cause = ": a pod of higher priority has preempted it" if was_preempted(pod) else ""
        return f"is terminating on {name}{cause}."
    if state is PodState.NOT_READY and is_crashing(pod):
        return f"is on {name}, and its container keeps crashing (CrashLoopBackOff)."
    if state is not PodState.STARTING:
        return f"is {phase_of(pod)} on {name}."
    return f"is bound to {name}, so scheduling is done. {_why_pending(snapshot, pod, node)}"


def _why_pending(snapshot: Snapshot, pod: Obj, node: Obj) -> str:
    status = pod.get("status") or {}
    states = (status.get("initContainerStatuses") or []) + (status.get("containerStatuses") or [])
    pending = "It is Pending for another reason:"
    if is_down(node):
        return f"{pending} the node is not Ready."
    for claim in claims_of(snapshot, pod):
        if claim.stored and not claim.is_bound:
            return f"{pending} its claim `{claim.name}` is not bound to a volume."
        if not claim.stored and CLAIM not in snapshot.unread:
            return f"{pending} its claim `{claim.name}` does not exist."
    if hold_up := what_holds_up(snapshot, pod):
        return f"{pending} {hold_up_words(hold_up)}."
    for container in states:
        state = container.get("state") or {}
        if waiting := state.get("waiting"):
            why = ": ".join(str(waiting[key]) for key in ("reason", "message") if key in waiting)
            return f"{pending} the container `{container.get('name')}` is waiting ({why})."
        if "running" in state and container in (status.get("initContainerStatuses") or ()):
            return f"{pending} the init container `{container.get('name')}` is still running."
    if not states and (rejection := admit(pod, node, snapshot.pods_on(pod["spec"]["nodeName"]))):
        return f"The kubelet is likely to reject it ({rejection.reason})."
    return f"{pending} the kubelet has not started its containers yet."
