"""Draining nodes: `drain_like_kubectl` for the board, and the simpler `drain` for labs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.actions import cordon, evict
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.removal import await_removal
from lab_helpers.kube.settle import Hurry, settle
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_finished,
    is_per_node,
    is_static,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.selectors import matches_labels
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, quiet
from lab_helpers.text.wording import counted, listed

FORCE, DELETE_EMPTYDIR = "--force", "--delete-emptydir-data"
NEEDS = {FORCE: "no controller", DELETE_EMPTYDIR: "an emptyDir"}  # what a pod has, to need each
ONE_BUDGET_EACH = "Delete all but one of them, or change their selectors so that each pod has one."

_TRY_LATER = 429  # how a budget refuses


def drain(
    kube: Kube,
    node: str,
    *,
    force: bool = False,
    report: OnProgress = quiet,
    hurry: Hurry | None = None,
    rest: Callable[[], object] | None = None,
) -> list[Obj]:
    """Returns the pods that a budget still protects once nothing else will change.

    `force` also evicts pods with no controller. Unlike kubectl, it does not mind an emptyDir, and
    leaves finished and Terminating pods alone. `rest` waits in place of `settle`.
    """
    cordon(kube, node)
    pods = [
        pod
        for pod in kube.snapshot(["Pod"]).pods_on(node)
        if not is_per_node(pod) and not is_terminating(pod)
    ]
    if not force and (bare := [name_of(pod) for pod in pods if not controller_of(pod)]):
        raise SchedlabError(
            f"{node} is cordoned, but nothing was evicted: no controller would replace "
            f"{', '.join(bare)}. kubectl asks for --force to evict such pods."
        )
    at_rest = False
    while pods:
        kept = [pod for pod in pods if not try_to_evict(kube, pod)]
        if at_rest and kept == pods:
            break
        # A pod that tolerates the cordon may come back; like kubectl, leave the newcomer alone.
        pods = kept
        (rest or partial(settle, kube, report, hurry=hurry))()
        at_rest = True
    return pods


def try_to_evict(kube: Kube, pod: Obj) -> bool:
    """Whether its budgets allowed that. Any other refusal raises."""
    refusal = evict(kube, pod)
    if refusal and refusal.status != _TRY_LATER and not _is_for_overlap(refusal):
        raise refusal
    return refusal is None


def _is_for_overlap(refusal: ApiError) -> bool:
    """A pod under two budgets can never be evicted, and the API says so with a 500."""
    return "more than one PodDisruptionBudget" in str(refusal)


def budgets_of(snapshot: Snapshot, pod: Obj) -> list[Obj]:
    budgets = snapshot.of_kind("PodDisruptionBudget", namespace_of(pod))
    return [b for b in budgets if matches_labels(b["spec"].get("selector"), labels_of(pod))]


def sort_for_drain(
    snapshot: Snapshot, pods: Sequence[Obj], flags: Sequence[str]
) -> tuple[list[Obj], dict[str, list[Obj]]]:
    """The pods of one node that kubectl would evict, and those that need a flag that it lacks.

    It evicts none of the first while there is any of the second. These are kubectl's filters, in
    its order, with `--ignore-daemonsets`.
    """
    leaving, lacking = [], defaultdict(list)
    for pod in pods:
        owner, needs = controller_of(pod), []
        if not is_finished(pod):
            if owner and (owner["apiVersion"], owner["kind"]) == ("apps/v1", "DaemonSet"):
                if snapshot.get("DaemonSet", owner["name"], namespace_of(pod)):
                    continue
                needs.append(FORCE)
            if any("emptyDir" in volume for volume in pod["spec"].get("volumes") or ()):
                needs.append(DELETE_EMPTYDIR)
            if not owner:
                needs.append(FORCE)
        if is_static(pod):
            continue
        if flag := next((flag for flag in needs if flag not in flags), None):
            lacking[flag].append(pod)
        else:
            leaving.append(pod)
    return leaving, lacking


@dataclass
class _DrainResult:
    evicted: int = 0
    drained: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def drain_like_kubectl(
    kube: Kube, nodes: Sequence[str], flags: Sequence[str], report: OnProgress = quiet
) -> int:
    """`kubectl drain --ignore-daemonsets`. Returns how many pods it evicted.

    Like kubectl, it goes on to the next node after an error, and never gets past a node at which
    it has to wait for ever. There it gives up, and the error tells all that was done.
    """
    for node in nodes:  # all first, or pods would move to the next in line
        cordon(kube, node)
    result = _DrainResult()
    for index, node in enumerate(nodes):
        if not _drain_node(kube, node, flags, result, report):
            if later := nodes[index + 1 :]:
                result.troubles.append(f"The drain did not reach {listed(later)}.")
            break
    if not result.troubles:
        return result.evicted
    evicted = f"Evicted {counted(result.evicted, 'pod')}" if result.evicted else "Evicted nothing"
    drained = f", and drained {listed(result.drained)}" if result.drained else ""
    cordoned = f"{listed(nodes)} {'stays' if len(nodes) == 1 else 'stay'} cordoned."
    raise SchedlabError(" ".join([*result.troubles, f"{evicted}{drained}.", cordoned]))


def _drain_node(
    kube: Kube, node: str, flags: Sequence[str], result: _DrainResult, report: OnProgress
) -> bool:
    """Whether the drain goes on to the next node."""
    if not (kube.get("Node", node) or {"spec": {}})["spec"].get("unschedulable"):
        # A reset or a new scene came between, and its pods are not the ones that were meant.
        raise SchedlabError(f"{node} was uncordoned meanwhile, so the drain has stopped.")
    here = kube.list("Pod", fieldSelector=f"spec.nodeName={node}")
    pods, lacking = sort_for_drain(Snapshot(kube.list("DaemonSet")), here, flags)
    errors = [
        f"Cannot drain {node} without `{flag}`: it has a pod with {NEEDS[flag]} ({_names(some)})."
        for flag, some in lacking.items()
    ]
    waits: list[str] = []
    at_rest = False
    while pods and not lacking:
        answers = [(pod, evict(kube, pod)) for pod in pods]
        going = [pod for pod, refusal in answers if not refusal]
        pods = [pod for pod, refusal in answers if refusal and refusal.status == _TRY_LATER]
        errors += [
            _failure(kube, pod, refusal)
            for pod, refusal in answers
            if refusal and refusal.status != _TRY_LATER
        ]
        result.evicted += sum(not is_terminating(pod) for pod in going)
        waits += await_removal(kube, going, report)
        if pods and at_rest and not going:
            waits.append(f"Cannot evict {_names(pods)}: it would violate a disruption budget.")
            break
        if pods:
            settle(kube, report)
            at_rest = True
    result.troubles += errors
    if waits:
        more = [f"So do {len(waits) - 2} more pods."] if len(waits) > 3 else []
        told = [waits[0], *more, waits[-1]] if more else waits
        result.troubles += [*told, "kubectl would keep waiting."]
    elif not errors:
        result.drained.append(node)
    return not waits


def _failure(kube: Kube, pod: Obj, refusal: ApiError) -> str:
    if not _is_for_overlap(refusal):
        return f"Cannot evict {name_of(pod)}: {str(refusal).rstrip('.')}."
    budgets = budgets_of(Snapshot(kube.list("PodDisruptionBudget", namespace_of(pod))), pod)
    return (
        f"Cannot evict {name_of(pod)}: more than one budget selects it ({_names(budgets)}), and "
        f"Kubernetes never evicts such a pod. {ONE_BUDGET_EACH}"
    )


def _names(pods: Sequence[Obj]) -> str:
    return listed([name_of(pod) for pod in pods])
