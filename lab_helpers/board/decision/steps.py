"""The steps of a decision, from the queue to the message, for each kind of pod."""

from lab_helpers.board.decision.contract import Decision, DecisionStep, MessagePart
from lab_helpers.board.decision.filter_steps import filter_steps, refusal_step
from lab_helpers.board.decision.filtering import filtering_of_placed, filtering_of_waiting
from lab_helpers.board.decision.message_parts import bound_parts, waiting_parts
from lab_helpers.board.decision.pods import has_no_word, is_default, nominated_node
from lab_helpers.board.decision.score_steps import score_steps, why_chosen
from lab_helpers.kube.claim_steps import claim_awaiting_disk
from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.devices import device_claims_of
from lab_helpers.model.marks import COPIED, is_marked
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    is_static,
    is_terminating,
    last_attempt_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.profiles import scheduler_name
from lab_helpers.tools.explain.message import parse_reasons
from lab_helpers.tools.explain.scores import Scores


def decision_of(pod: Obj, then: Snapshot, scores: Scores | None, witnessed: bool) -> Decision:
    """`pod` is as it was just after the scheduler's last word on it.

    If `witnessed`, `then` is the cluster just before that. If not, it is the cluster now.
    """
    if node := node_of(pod):
        before = then.get("Pod", name_of(pod), namespace_of(pod))
        was_waiting = witnessed and before is not None and not node_of(before)
        if not (scores or was_waiting) and (why := _why_no_scheduler(pod, witnessed)):
            return {"steps": _unscheduled(node, why)}
        return {"steps": _placed(pod, node, then, scores, witnessed)}
    condition = last_attempt_of(pod)
    if has_no_word(pod):
        return {"steps": _untried(pod, condition, then)}
    return {"steps": _waiting(pod, condition, then, witnessed)}


def _why_no_scheduler(pod: Obj, witnessed: bool) -> str | None:
    if is_static(pod):
        return "This is a static pod: its node's kubelet starts it from a file. It is in no queue."
    if is_marked(pod, COPIED):
        return (
            "The pod was copied into this twin with its node. The original cluster chose that node."
        )
    # A binding sets the condition in the same write as the node.
    if is_pinned(pod) or (witnessed and not condition_of(pod, "PodScheduled")):
        return "The pod came with `nodeName` set, so it skips the queue, the filters and scoring."
    return None


def _unscheduled(node: str, why: str) -> list[DecisionStep]:
    text = f"The pod had `{node}` as its node from the start."
    return [
        {"phase": "queue", "title": "Queue", "text": why},
        {"phase": "bind", "title": "Bind", "text": text, "chosen": node},
        _message("There is no message, because no scheduler here placed this pod.", []),
    ]


def _untried(pod: Obj, condition: Obj, now: Snapshot) -> list[DecisionStep]:
    last = _message("There is no message yet.", [])
    outcome = "The pod stays Pending, with no node."
    if is_terminating(pod):
        why = "The pod is being deleted, so the scheduler skips it."
    elif gates := pod["spec"].get("schedulingGates"):
        more = f" and {len(gates) - 1} more" if len(gates) > 1 else ""
        why = f"The pod is blocked by the scheduling gate `{gates[0]['name']}`{more}."
        if text := condition.get("message"):
            source = "The API server wrote this, not the scheduler. It stays while there is a gate."
            last = _message(source, [{"text": text, "nodes": []}])
    elif not is_default(pod):
        why = (
            f"The pod asks for the scheduler `{scheduler_name(pod)}`, so the default one "
            "ignores it. If no scheduler with that name runs, the pod waits for ever."
        )
    elif claim := claim_awaiting_disk(now, pod):
        why = f"The scheduler has tried the pod, and has chosen `{claim.selected_node}`."
        outcome = f"It binds the pod only when the claim `{claim.name}` has its disk."
    elif any(not wanted.stored for wanted in device_claims_of(now, pod)):
        why = "The scheduler does not try the pod until each of its ResourceClaims exists."
    else:
        why = "The pod waits for the scheduler, which has said nothing about it yet."
    return [
        {"phase": "queue", "title": "Queue", "text": why},
        {"phase": "bind", "title": "No node", "text": outcome},
        last,
    ]


def _placed(
    pod: Obj, node: str, then: Snapshot, scores: Scores | None, witnessed: bool
) -> list[DecisionStep]:
    filtering = filtering_of_placed(pod, then, scores, witnessed)
    steps = [_queue(pod, witnessed), *filter_steps(filtering)]
    if scores:
        steps += score_steps(scores, is_default(pod))
        why = why_chosen(scores)
    elif len(filtering.left) == 1:
        why = f"By our own check, only `{node}` was left."
    else:
        text = (
            "The log that we read does not show this decision. "
            "So schedlab computed the filters itself, and shows no scores."
        )
        steps.append({"phase": "score", "title": "No scores", "text": text})
        why = f"It was given `{node}`."
    text = f"{why} Binding sets the pod's `nodeName`."
    steps.append({"phase": "bind", "title": "Bind", "text": text, "chosen": node})
    if scores is None or scores.evaluated is None:
        return [*steps, _message("The log that we read has no line for this binding.", [])]
    text = "From the scheduler's log. Evaluated nodes were tried, and feasible nodes passed."
    return [*steps, _message(text, bound_parts(pod, scores, filtering))]


def _waiting(pod: Obj, condition: Obj, then: Snapshot, witnessed: bool) -> list[DecisionStep]:
    message = condition["message"]
    steps = [_queue(pod, witnessed)]
    parts: list[MessagePart] = [{"text": message, "nodes": []}]
    text = "From the pod's `PodScheduled` condition."
    parsed = parse_reasons(message)
    if parsed is None:
        why = "The attempt ended without a node, and the message says why. The pod stays Pending."
    elif not parsed[1]:
        steps.append(refusal_step(pod, then, message))
        why = "The pod itself was refused, so no node can take it. It stays Pending."
        text += " The cause is the same for every node."
    else:
        filtering = filtering_of_waiting(pod, then, *parsed)
        steps += filter_steps(filtering)
        parts = waiting_parts(pod, then, message, filtering)
        why = "No node is left. The pod stays Pending, and the scheduler tries it again later."
        text += " It counts each node only under the first filter that it failed."
    if node := nominated_node(pod):
        why = (
            f"No node fits yet. The pod is nominated for `{node}`, where preemption makes room. "
            "That node is tried first next time."
        )
    return [*steps, {"phase": "bind", "title": "No node", "text": why}, _message(text, parts)]


def _queue(pod: Obj, witnessed: bool) -> DecisionStep:
    if not is_default(pod):
        text = f"The pod asks for the scheduler `{scheduler_name(pod)}`, which has its own rules."
    else:
        text = "The scheduler takes the pod from its queue, highest priority first."
    if not witnessed:
        text += " That was before the recording began, so these steps use the cluster as it is now."
    elif is_default(pod):
        text += f" This pod's priority is {pod['spec'].get('priority') or 0:,}."
    return {"phase": "queue", "title": "Queue", "text": text}


def _message(text: str, parts: list[MessagePart]) -> DecisionStep:
    return {"phase": "message", "title": "Message", "text": text, "message": parts}
