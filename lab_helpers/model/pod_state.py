"""Where a pod is in its life."""

from enum import StrEnum

from lab_helpers.model.objects import Obj, condition_of, is_ready, is_terminating, node_of, phase_of


class PodState(StrEnum):
    WAITING = "waiting"  # for a node
    STARTING = "starting"  # it has a node, and its containers have not started
    RUNNING = "running"
    NOT_READY = "not ready"
    TERMINATING = "terminating"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


_ENDED = {"Succeeded": PodState.SUCCEEDED, "Failed": PodState.FAILED}


def state_of(pod: Obj) -> PodState:
    if is_terminating(pod):
        return PodState.TERMINATING
    if (phase := phase_of(pod)) in _ENDED:
        return _ENDED[phase]
    if not node_of(pod):
        return PodState.WAITING
    if phase == "Pending":
        return PodState.STARTING
    # A dump that was written by hand has no conditions.
    is_well = is_ready(pod) or (phase == "Running" and not condition_of(pod, "Ready"))
    return PodState.RUNNING if is_well else PodState.NOT_READY


def is_waiting(pod: Obj) -> bool:
    return state_of(pod) is PodState.WAITING


def is_active(pod: Obj) -> bool:
    """Whether its controller counts it."""
    return not is_terminating(pod) and phase_of(pod) not in _ENDED
