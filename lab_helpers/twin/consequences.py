"""The moves of a preview that need somebody's attention."""

from collections import defaultdict
from collections.abc import Iterator

from lab_helpers.model.objects import is_ready, labels_of, name_of, namespace_of, node_of
from lab_helpers.model.owners import ObjectRef
from lab_helpers.model.selectors import matches_labels
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay
from lab_helpers.text.wording import counted
from lab_helpers.tools.findings.finding import Finding, Subject
from lab_helpers.twin.changes import Change
from lab_helpers.twin.moves import Move

# For each fate: the code, what happened, what follows, and the fix.
_SAYINGS = {
    "pending": (
        "stays-pending",
        "No node takes the replacement of {pods}. {why}",
        "It runs that much short for as long as the change lasts.",
        "Make room, or loosen the rule that is in the way, first.",
    ),
    "no-controller": (
        "no-controller",
        "It goes, and has no controller.",
        "Nothing brings it back. `kubectl drain` refuses such a pod without `--force`.",
        "Put it in a Deployment or a Job, or see that it is not needed.",
    ),
    "operator": (
        "not-replaced",
        "It loses {pods}, and does not itself run in the twin.",
        "Where its replacements would land is not known.",
        "Ask `schedlab explain` which nodes would take such a pod.",
    ),
    "not-replaced": (
        "not-replaced",
        "It loses {pods}, and makes no replacement.",
        "It runs that much short for as long as the change lasts.",
        "See what it waits for: a StatefulSet makes no pod while an earlier one is not ready.",
    ),
    "stranded": (
        "not-replaced",
        "It has {pods} on a lost node, with no limit on how long that is tolerated.",
        "Nothing evicts or replaces them.",
        "Give the toleration a key, or `tolerationSeconds`.",
    ),
    "again": (
        "evicted-again",
        "The replacement of {pods} lands on a node that it tolerates only for a time.",
        "The scheduler ignores `tolerationSeconds`, so it is evicted again and again.",
        "Cordon the node too, or add a NoSchedule taint that it does not tolerate.",
    ),
}
_UNREPLACED_FIXES = {
    ("DaemonSet", "taint"): "Let it tolerate the taint, if the node still needs it.",
    ("StatefulSet", "lose"): "A pod on a lost node stays Terminating, and keeps its name. Once the "
    "machine is surely off, delete its Node, or taint it `node.kubernetes.io/out-of-service`.",
}


def consequences(
    change: Change, moves: list[Move], before: Snapshot, after: Snapshot
) -> list[Finding]:
    groups: dict[tuple[ObjectRef, str, str], int] = defaultdict(int)
    for move in moves:
        node = move.replacement and after.get("Node", node_of(move.replacement) or "")
        is_doomed = move.replacement and node and eviction_delay(move.replacement, node) is not None
        groups[move.owner, "again" if is_doomed else move.fate, move.why] += 1
    findings = list(_budgets(change, moves, before))
    for (owner, fate, why), count in groups.items():
        if fate in _SAYINGS:
            code, message, consequence, fix = _SAYINGS[fate]
            if fate == "not-replaced":
                fix = _UNREPLACED_FIXES.get((owner.kind, change.verb), fix)
            findings.append(
                Finding(
                    code,
                    "error" if fate == "pending" else "warning",
                    Subject(owner.kind, owner.namespace, owner.name),
                    message.format(pods=counted(count, "pod"), why=why),
                    consequence,
                    fix,
                )
            )
    return sorted(findings, key=lambda finding: finding.severity)


def _budgets(change: Change, moves: list[Move], before: Snapshot) -> Iterator[Finding]:
    for budget in before.of_kind("PodDisruptionBudget"):
        subject = Subject("PodDisruptionBudget", namespace_of(budget), name_of(budget))
        covered = [
            move
            for move in moves
            if namespace_of(move.pod) == subject.namespace
            and matches_labels(budget["spec"].get("selector"), labels_of(move.pod))
        ]
        allowed = budget["status"].get("disruptionsAllowed", 0)
        unasked = (m for m in covered if change.verb != "drain" or m.was_preempted)
        if blocked := sum(move.fate == "blocked" for move in covered):
            yield Finding(
                "budget-blocks",
                "error",
                subject,
                f"It forbids the eviction of {counted(blocked, 'pod')}.",
                "The drain waits for ever, with the node cordoned.",
                "Add a replica, see that replacements can land, or loosen the budget.",
            )
        elif (lost := sum(is_ready(move.pod) for move in unasked)) > allowed:
            yield Finding(
                "budget-ignored",
                "warning",
                subject,
                f"It allows {counted(allowed, 'disruption')}, and loses {counted(lost, 'pod')}.",
                "Only an eviction asks a budget. A taint or a lost node does not.",
                "Drain the node instead." if change.verb == "taint" else "Spread its pods wider.",
            )
