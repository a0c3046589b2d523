"""The moves of a preview that need somebody's attention."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lab_helpers.model.objects import node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay
from lab_helpers.model.workloads import WORKLOAD_KINDS
from lab_helpers.text.wording import counted
from lab_helpers.tools.findings.finding import Finding, Subject
from lab_helpers.twin.budgets import budget_findings
from lab_helpers.twin.changes import Change
from lab_helpers.twin.moves import Move


class _Saying(NamedTuple):
    code: str
    message: str
    consequence: str
    fix: str


_SHORT = "Those pods are missing for as long as the change lasts."
# By fate, and for two cases that are no fate of their own.
_SAYINGS = {
    "pending": _Saying(
        "stays-pending",
        "No node takes the replacement of {pods}. {why}",
        _SHORT,
        "First make room, or loosen the rule that blocks the replacement.",
    ),
    "doubtful": _Saying(
        "stays-pending",
        "No node of the twin takes the replacement of {pods}. {why}",
        "Those pods stay missing, unless {unless}. The twin can't tell whether that happens.",
        "Check that this can happen, and how long it takes. Or else make room first.",
    ),
    "no-controller": _Saying(
        "no-controller",
        "It is removed, and has no controller.",
        "Nothing brings it back. `kubectl drain` refuses such a pod without `--force`.",
        "Put it in a Deployment or a Job, or make sure that it is not needed.",
    ),
    "operator": _Saying(
        "not-replaced",
        "It loses {pods}, and does not itself run in the twin.",
        "Where its replacements would land is not known.",
        "Ask `schedlab explain` which nodes would take such a pod.",
    ),
    "not-replaced": _Saying(
        "not-replaced",
        "It loses {pods}, and makes no replacement.",
        _SHORT,
        "See what it waits for: `kubectl describe` shows its conditions and events.",
    ),
    "stranded": _Saying(
        "not-replaced",
        "It has {pods} on a lost node, with no limit on how long that is tolerated.",
        "Nothing evicts or replaces them.",
        "Give the toleration a key, or `tolerationSeconds`.",
    ),
    "again": _Saying(
        "evicted-again",
        "The replacement of {pods} lands on a node that it tolerates only for a time.",
        "The scheduler ignores `tolerationSeconds`, so it is evicted again and again.",
        "Cordon the node too, or add a NoSchedule taint that it does not tolerate.",
    ),
}
_FIXES_BY_KIND = {
    ("not-replaced", "DaemonSet"): "Let it tolerate the taint, if the node still needs it.",
    ("not-replaced", "StatefulSet"): "See what it waits for: a StatefulSet makes no pod while an "
    "earlier one is not ready.",
    ("not-replaced", "Job"): "An evicted pod counts against `backoffLimit`, and then the Job "
    "fails. Let it finish first, or raise that limit.",
    ("pending", "DaemonSet"): "Its pod can run on no other node. Give it a higher priority than "
    "the pods that took its room.",
    ("again", "DaemonSet"): "If the node needs the pod, remove `tolerationSeconds`. "
    "If not, remove the toleration. A cordon does not stop a DaemonSet.",
}
_KEEPS_ITS_NAME = (
    "A pod on a lost node stays Terminating, and keeps its name. "
    "When you are sure that the machine is off, "
    "delete its Node, or taint it `node.kubernetes.io/out-of-service`."
)
_UNREAD_OWNER = "It was not read. Use a dump that has it, or --context."


def consequences(
    change: Change, moves: Sequence[Move], before: Snapshot, after: Snapshot
) -> list[Finding]:
    groups = Counter((move.owner, _case(move, after), move.why, move.unless) for move in moves)
    findings = list(budget_findings(change, moves, before, after))
    for (owner, case, why, unless), count in groups.items():
        if saying := _SAYINGS.get(case):
            findings.append(
                Finding(
                    saying.code,
                    "error" if case == "pending" else "warning",
                    Subject(owner.kind, owner.namespace, owner.name),
                    saying.message.format(pods=counted(count, "pod"), why=why),
                    saying.consequence.format(unless=unless),
                    _fix(case, owner.kind, change) or saying.fix,
                )
            )
    return sorted(findings, key=lambda finding: finding.severity)


def _case(move: Move, after: Snapshot) -> str:
    node = move.replacement and after.get("Node", node_of(move.replacement) or "")
    if move.replacement and node and eviction_delay(move.replacement, node) is not None:
        return "again"
    return "doubtful" if move.unless else move.fate


def _fix(case: str, kind: str, change: Change) -> str | None:
    if (case, kind, change.verb) == ("not-replaced", "StatefulSet", "lose"):
        return _KEEPS_ITS_NAME
    if case == "operator" and kind in WORKLOAD_KINDS:
        return _UNREAD_OWNER
    return _FIXES_BY_KIND.get((case, kind))
