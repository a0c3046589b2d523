"""Draining a node, as `kubectl drain --ignore-daemonsets` does."""

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.actions import cordon, evict
from lab_helpers.kube.client import Kube
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import Obj, controller_of, is_terminating, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, quiet


def pods_to_drain(snapshot: Snapshot, node: str) -> list[Obj]:
    """DaemonSet pods and static pods stay."""
    return [
        pod
        for pod in snapshot.pods_on(node)
        if (controller_of(pod) or {}).get("kind") not in ("DaemonSet", "Node")
        and not is_terminating(pod)
    ]


def drain(kube: Kube, node: str, *, force: bool = False, report: OnProgress = quiet) -> list[Obj]:
    """Returns the pods that a budget still protects once nothing else will change.

    kubectl would go on asking for those for ever. `force` also evicts pods with no controller.
    """
    cordon(kube, node)
    pods = pods_to_drain(kube.snapshot(["Pod"]), node)
    if not force and (bare := [name_of(pod) for pod in pods if not controller_of(pod)]):
        raise SchedlabError(
            f"{node} is cordoned, but nothing was evicted: no controller would replace "
            f"{', '.join(bare)}. kubectl asks for --force to evict such pods."
        )
    at_rest = False
    while pods:
        evicted = [pod for pod in pods if evict(kube, pod)]
        if at_rest and not evicted:
            break
        # A pod that tolerates the cordon may come back; like kubectl, leave the newcomer alone.
        pods = [pod for pod in pods if pod not in evicted]
        settle(kube, report)
        at_rest = True
    return pods
