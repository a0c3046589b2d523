"""What a preview's moves mean for disruption budgets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lab_helpers.kube.drain import ONE_BUDGET_EACH, budgets_of
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    is_ready,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.selectors import matches_labels
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import counted, joined
from lab_helpers.tools.findings.finding import Finding, Severity, Subject
from lab_helpers.twin.changes import Change
from lab_helpers.twin.moves import Move

_WAITS = "The drain waits for ever, with the node cordoned."
_OPERATOR = "an owner that does not run in the twin replaces the pods that went"


def budget_findings(
    change: Change, moves: Sequence[Move], before: Snapshot, after: Snapshot
) -> Iterator[Finding]:
    covered: dict[Subject, list[Move]] = defaultdict(list)
    overlaps: dict[tuple[Subject, ...], list[Move]] = defaultdict(list)
    for move in moves:
        subjects = sorted(map(_subject, budgets_of(before, move.pod)))
        if move.fate == "blocked" and len(subjects) > 1:
            overlaps[tuple(subjects)].append(move)
            continue
        for subject in subjects:
            covered[subject].append(move)
    yield from (_overlap(subjects, held) for subjects, held in overlaps.items())
    for budget in before.of_kind("PodDisruptionBudget"):
        own = covered[subject := _subject(budget)]
        if any(move.fate == "blocked" for move in own):
            now = after.get("PodDisruptionBudget", subject.name, subject.namespace)
            yield _refusal(now or budget, own, after)
        elif finding := _ignored(budget, own, change):
            yield finding


def _subject(budget: Obj) -> Subject:
    return Subject("PodDisruptionBudget", namespace_of(budget), name_of(budget))


def _overlap(budgets: Sequence[Subject], held: Sequence[Move]) -> Finding:
    names, owners = [budget.name for budget in budgets], sorted({str(m.owner) for m in held})
    return Finding(
        "budget-blocks",
        "error",
        budgets[0],
        f"More than one budget selects {counted(len(held), 'pod')} of {joined(owners)}: "
        f"{joined(names)}. Kubernetes refuses to evict such a pod, whatever each budget allows.",
        "The eviction fails at once, and `kubectl drain` ends with an error. The node stays "
        "cordoned.",
        ONE_BUDGET_EACH,
    )


def _refusal(budget: Obj, moves: Sequence[Move], after: Snapshot) -> Finding:
    blocked = [move for move in moves if move.fate == "blocked"]
    pods = [
        pod
        for pod in filter(is_active, after.of_kind("Pod", namespace_of(budget)))
        if matches_labels(budget["spec"].get("selector"), labels_of(pod))
    ]
    status, minimum = budget["status"], budget["spec"].get("minAvailable")
    unready = sum(not is_ready(pod) for pod in pods if node_of(pod))
    waiting = sum(not node_of(pod) for pod in pods)
    # Replacements that the twin lacks, and that the real cluster may well get.
    unmade = [_OPERATOR for move in moves if move.fate == "operator"]
    hopes = [*(move.unless for move in moves if move.unless), *unmade]
    needed, size = status.get("desiredHealthy", 0), len(pods) + len(unmade)
    size = size if isinstance(minimum, int) else status.get("expectedPods", 0)
    severity: Severity = "error"
    consequence, allowed = _WAITS, condition_of(budget, "DisruptionAllowed") or {}
    if allowed.get("reason") == "SyncFailed" or not size:
        cause = "Its limit depends on a number of replicas, and its pods' owner has none."
        fix = "Give it a whole number in `minAvailable` instead."
    elif needed >= size:
        cause = f"It would allow no eviction even with all pods ready: it needs {needed} of {size}."
        fix = _loosening(budget, blocked[0])
    else:
        ready = len(pods) - unready - waiting
        lacks = {"not ready": unready, "without a node": waiting}
        short = joined([f"{count:,} {state}" for state, count in lacks.items() if count] or [""])
        cause = f"It needs {counted(needed, 'ready pod')}, and has {ready}"
        cause += f", with {short}." if short else "."
        fix = _recovery(blocked, unready, waiting)
        if hopes and ready + len(hopes) > needed:
            severity, consequence = "warning", f"The drain waits, unless {hopes[0]}."
            fix = "Check that this can happen, and how long it takes."
        elif unready:
            consequence = "The drain waits until enough of them are ready, with the node cordoned."
    message = f"It forbids the eviction of {counted(len(blocked), 'pod')}. {cause}"
    return Finding("budget-blocks", severity, _subject(budget), message, consequence, fix)


def _loosening(budget: Obj, move: Move) -> str:
    minimum = budget["spec"].get("minAvailable")
    can_grow = move.owner.kind in ("Deployment", "ReplicaSet", "StatefulSet")
    if isinstance(minimum, int) and can_grow:
        return "Add a replica, or lower `minAvailable`."
    # `maxUnavailable` counts by the owner's size, which other kinds of owner don't have.
    if minimum is not None and not can_grow:
        return "Lower `minAvailable`, or remove the budget for the time of the drain."
    return "Loosen the budget, for example with `maxUnavailable: 1`."


def _recovery(blocked: Sequence[Move], unready: int, waiting: int) -> str:
    steps = ["find out why its pods are not ready"] if unready else []
    steps += ["make sure that the waiting pods can land"] if waiting else []
    fix = f"First {joined(steps)}, or loosen the budget." if steps else "Loosen the budget."
    if any(not is_ready(move.pod) for move in blocked):
        fix += (
            " With `unhealthyPodEvictionPolicy: AlwaysAllow`, "
            "a pod that is not ready may be evicted."
        )
    return fix


def _ignored(budget: Obj, moves: Sequence[Move], change: Change) -> Finding | None:
    unasked = [m for m in moves if is_ready(m.pod) and (change.verb != "drain" or m.was_preempted)]
    if len(unasked) <= (allowed := budget["status"].get("disruptionsAllowed", 0)):
        return None
    if all(move.was_preempted for move in unasked):
        consequence = "Preemption breaks a budget when it finds no other victim."
        fix = "Make room for the pods of higher priority first."
    else:
        consequence = "Only the Eviction API checks a budget. A taint or a lost node does not."
        fix = (
            "Drain the node instead." if change.verb == "taint" else "Spread its pods more widely."
        )
        if all(move.owner.kind == "DaemonSet" for move in unasked):  # which a drain leaves alone
            fix = "Let the DaemonSet tolerate the taint, if the node still needs it."
    lost = counted(len(unasked), "pod")
    message = f"It allows {counted(allowed, 'disruption')}, and loses {lost}."
    return Finding("budget-ignored", "warning", _subject(budget), message, consequence, fix)
