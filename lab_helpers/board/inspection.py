"""One pod against each node, as the cluster stands at one moment."""

from lab_helpers.board.contract import Inspection, NodeRefusal
from lab_helpers.model.objects import Obj, node_of
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict, judge
from lab_helpers.text.wording import counted
from lab_helpers.tools.explain.placed import describe_placed, was_rejected


def inspection_of(snapshot: Snapshot, pod: Obj) -> Inspection:
    verdict = judge(snapshot, pod)
    notes = [_sentence(blocker.detail) for blocker in verdict.blockers]
    if node := node_of(pod):
        if state_of(pod) is PodState.STARTING or was_rejected(pod):
            notes.append(f"It {describe_placed(snapshot, pod)}")
        elif (own := verdict.node(node)) and own.failures:
            notes.append("Its own node would refuse it now, but the scheduler never moves a pod.")
    elif nominated := (pod.get("status") or {}).get("nominatedNodeName"):
        notes.append(
            f"It is nominated for {nominated}, and waits for the preempted pods there to stop."
        )
    refusing = (n for n in verdict.nodes if n.failures or n.doubts or verdict.blockers)
    return {
        "headline": _headline(pod, verdict),
        "notes": notes,
        "refusals": {node.name: _refusal(node) for node in refusing},
    }


def _headline(pod: Obj, verdict: Verdict) -> str:
    takers = f"{len(verdict.feasible)} of {counted(len(verdict.nodes), 'node')} would take it"
    if node := node_of(pod):
        return f"is on {node}. If it were placed again, {takers}."
    return f"waits for a node. {takers}."


def _refusal(node: NodeVerdict) -> NodeRefusal:
    failures = node.failures or node.doubts
    reasons = [_sentence(failure.detail) for failure in failures]
    return {
        "reasons": reasons or ["This node passes the filters, but something else blocks the pod."],
        "rules": " ".join(failure.rule for failure in failures),
    }


def _sentence(detail: str) -> str:
    """Short, for a card. It capitalises `spread…`, but not `nodeSelector…`."""
    detail = detail.removeprefix("the pod ")
    first = detail.partition(" ")[0]
    return (
        detail[0].upper() + detail[1:]
        if first.replace("-", "").isalpha() and first.islower()
        else detail
    )
