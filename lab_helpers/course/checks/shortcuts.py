"""Ways to get a pod running that no task means."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.workload import Workload
from lab_helpers.model.admission import SYSTEM_PRIORITIES
from lab_helpers.model.objects import CONTROL_PLANE, labels_of, name_of
from lab_helpers.model.tolerations import (
    CORDON_TAINT,
    NOT_READY,
    UNREACHABLE,
    is_tolerated,
    tolerations_of,
)

_DEAD_NODE_TAINTS = (UNREACHABLE, NOT_READY)


def require_scheduled_and_named(work: Workload) -> None:
    name = f"`{work.name}`"
    require(
        not work.is_pinned,
        f"{name} sets `nodeName`. That skips the scheduler, and ties it to one machine.",
    )
    require(
        all(toleration.get("key") for toleration in tolerations_of(work.template)),
        f"{name} has a toleration with no key. That lets it past taints that nobody has "
        "thought of yet. Name the taint that you mean.",
    )


def require_ordinary(work: Workload) -> None:
    """For an application. A node's agent and a debug pod have good reasons for most of these."""
    name = f"`{work.name}`"
    require_scheduled_and_named(work)
    require(
        work.spec.get("priorityClassName") not in SYSTEM_PRIORITIES,
        f"{name} has a `system-` priority class. "
        "Those classes are for the cluster's own components.",
    )
    require(
        not is_tolerated(work.template, CORDON_TAINT),
        f"{name} tolerates a cordon, so its pods can land on a node that is being drained.",
    )
    for key in _DEAD_NODE_TAINTS:
        require(
            not is_tolerated(work.template, {"key": key, "effect": "NoSchedule"}),
            f"{name} tolerates `{key}:NoSchedule`, so a new pod could land on a failed node.",
        )
    for node in work.snapshot.nodes:
        require(
            CONTROL_PLANE not in labels_of(node) or not work.allows(node),
            f"the rules of {name} also allow {name_of(node)}, outside the workers.",
        )
    require(not work.obj["spec"].get("paused"), f"{name} is paused, so it rolls nothing out.")


def require_admitted(work: Workload) -> None:
    """Its pods may be running on a class that has since been deleted."""
    name = work.spec.get("priorityClassName")
    require(
        not name or work.snapshot.get("PriorityClass", name),
        f"the API server refuses every new pod of `{work.name}`: there is no PriorityClass "
        f"`{name}`. `kubectl get priorityclasses` lists the classes that exist.",
    )
