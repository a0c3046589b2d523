"""Waiting for deleted pods to go, as kubectl does, but not for those that never will."""

from collections.abc import Sequence

from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import wait_until
from lab_helpers.model.marks import STOPPED, is_marked
from lab_helpers.model.objects import (
    Obj,
    is_finished,
    name_of,
    namespace_of,
    node_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress

OUT_OF_SERVICE = "node.kubernetes.io/out-of-service"
_JOB_FINALIZER = "batch.kubernetes.io/job-tracking"  # its controller removes it
_SLACK_SECONDS = 60


def why_stuck(snapshot: Snapshot, pod: Obj, force: bool = False) -> str | None:
    """Why the pod would stay Terminating once it is deleted, as words that follow "because"."""
    if finalizers := [f for f in pod["metadata"].get("finalizers") or () if f != _JOB_FINALIZER]:
        return f"the finalizer {finalizers[0]} holds it"
    node = snapshot.get("Node", node_of(pod) or "")
    if force or not node or is_finished(pod) or not _grace_seconds(pod):
        return None
    if is_marked(node, STOPPED) and all(t["key"] != OUT_OF_SERVICE for t in taints_of(node)):
        return f"{name_of(node)} is stopped"
    return None


def await_removal(kube: Kube, pods: Sequence[Obj], report: OnProgress) -> list[str]:
    """Returns a sentence about each pod that stays Terminating."""

    def left(snapshot: Snapshot) -> list[tuple[str, str | None]]:
        found = ((pod, snapshot.get("Pod", name_of(pod), namespace_of(pod))) for pod in pods)
        same = (now for pod, now in found if now and uid_of(now) == uid_of(pod))
        return [(name_of(pod), why_stuck(snapshot, pod)) for pod in same]

    def missing(snapshot: Snapshot) -> str | None:
        return next((f"{name} to stop" for name, why in left(snapshot) if not why), None)

    timeout = max(map(_grace_seconds, pods), default=0) + _SLACK_SECONDS
    stuck = left(wait_until(kube, missing, report, timeout))
    return [f"{name} stays Terminating, because {why}." for name, why in stuck]


def _grace_seconds(pod: Obj) -> int:
    asked = pod["spec"].get("terminationGracePeriodSeconds", 30)
    return int(pod["metadata"].get("deletionGracePeriodSeconds", asked))
