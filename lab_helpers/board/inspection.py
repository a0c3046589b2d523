"""One pod against each node, as the cluster stands at one moment."""

import re

from lab_helpers.board.contract import Inspection, NodeRefusal
from lab_helpers.board.decision.pods import nominated_node
from lab_helpers.board.decision.short_reasons import about_claims
from lab_helpers.board.devices import offer_to
from lab_helpers.board.troubles import container_trouble, hold_up_of
from lab_helpers.kube.claim_steps import claim_awaiting_disk
from lab_helpers.model.claims import claims_of
from lab_helpers.model.objects import Obj, controller_of, node_of, phase_of
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict, judge
from lab_helpers.text.wording import capitalised, counted
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.hearsay import with_schedulers_word
from lab_helpers.tools.explain.placed import describe_placed, was_rejected

_MOST_CAUSES = 2
_GENERATED_NAME = re.compile(r"(?<=volume) `pvc-[0-9a-f-]{36}`(?= of the claim)")


def inspection_of(snapshot: Snapshot, pod: Obj, refused_offer: frozenset[str]) -> Inspection:
    """`refused_offer` is what `offer_to` gave when the scheduler last spoke of the pod."""
    verdict = judge(snapshot, pod)
    if is_word_current := offer_to(pod, snapshot) <= refused_offer:
        verdict = with_schedulers_word(pod, verdict)
    notes = [_sentence(blocker.detail) for blocker in verdict.blockers]
    if node := node_of(pod):
        if state_of(pod) is PodState.STARTING or was_rejected(pod) or container_trouble(pod):
            notes.append(f"It {describe_placed(snapshot, pod)}")
        elif (own := verdict.node(node)) and own.failures:
            notes.append("Its own node would refuse it now, but the scheduler never moves a pod.")
    elif nominated := nominated_node(pod):
        notes.append(
            f"It is nominated for {nominated}, and waits for the preempted pods there to stop."
        )
    elif claim := claim_awaiting_disk(snapshot, pod):
        chosen, name = claim.selected_node, claim.name
        notes.append(f"The scheduler has chosen {chosen}, and waits for the disk of `{name}`.")
    is_stuck = (
        container_trouble(pod) if node_of(pod) else not (verdict.feasible or verdict.undecided)
    )
    if is_word_current and (is_stuck or hold_up_of(snapshot, pod)):
        notes += _root_causes(snapshot, pod)
    undecided = set(verdict.undecided)
    refusing = (n for n in verdict.nodes if n.failures or n.doubts or verdict.blockers)
    return {
        "headline": _headline(pod, verdict),
        "notes": notes,
        "refusals": {node.name: _refusal(node, node.name in undecided) for node in refusing},
    }


def _root_causes(snapshot: Snapshot, pod: Obj) -> list[str]:
    """Only where the cause lies beyond one node's card: in claims, in other Jobs, in the image."""
    has_claims = claims_of(snapshot, pod) or pod["spec"].get("resourceClaims")
    if not (has_claims or node_of(pod) or (controller_of(pod) or {}).get("kind") == "Job"):
        return []
    causes = Explanation(snapshot, pod).root_causes[:_MOST_CAUSES]
    return [cause.problem for cause in causes]


def _headline(pod: Obj, verdict: Verdict) -> str:
    takers = f"{len(verdict.feasible)} of {counted(len(verdict.nodes), 'node')} would take it"
    if undecided := len(verdict.undecided):
        takers = (
            f"{takers}, and perhaps {undecided} more"
            if verdict.feasible
            else f"{undecided} of {counted(len(verdict.nodes), 'node')} might take it"
        )
    if phase_of(pod) == "Succeeded":
        return f"has finished, and holds no room. If it ran again, {takers}."
    if node := node_of(pod):
        return f"is on {node}. If it were placed again, {takers}."
    return f"waits for a node. {takers}."


def _refusal(node: NodeVerdict, is_undecided: bool) -> NodeRefusal:
    if node.doubts and not (node.failures or is_undecided):
        return {
            "reasons": ["This node might suit, but something else blocks the pod."],
            "rules": "?",
        }
    failures = node.failures or node.doubts
    reasons = [_sentence(failure.detail) for failure in failures]
    refusal: NodeRefusal = {
        "reasons": reasons or ["This node passes the filters, but something else blocks the pod."],
        "rules": " ".join(failure.rule for failure in failures),
    }
    if is_undecided:
        refusal["unsure"] = True
    if failures and (brief := about_claims(failures[0])):
        refusal["brief"] = _sentence(f"{brief}.")
    return refusal


def _sentence(detail: str) -> str:
    """Short, for a card. It capitalises `spread…`, but not `nodeSelector…`."""
    detail = _GENERATED_NAME.sub("", detail.removeprefix("the pod "))
    first = detail.partition(" ")[0]
    return capitalised(detail) if first.replace("-", "").isalpha() and first.islower() else detail
