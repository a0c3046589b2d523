"""The selected pod against each node: the verdict now, and the scores of when it was placed."""

import contextlib
import time

from lab_helpers.board.contract import Inspection, NodeInspection
from lab_helpers.board.workloads import title_of
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.errors import SchedlabError
from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.objects import Obj, node_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict, judge
from lab_helpers.text.wording import counted
from lab_helpers.tools.explain.scores import Scores, scores_of

_LOG_LAG_SECONDS = 2


class Inspector:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._placement: tuple[str, str | None] | None = None
        self._first_asked = 0.0
        self._scores: Scores | None = None

    def inspect(self, snapshot: Snapshot, pod: Obj) -> Inspection:
        return inspection(pod, judge(snapshot, pod), self._scores_of(pod))

    def _scores_of(self, pod: Obj) -> Scores | None:
        """The log is long and a placement is final, so read it only until it could have news."""
        if (placement := (uid_of(pod), node_of(pod))) != self._placement:
            self._placement, self._first_asked, self._scores = placement, time.monotonic(), None
        is_news = time.monotonic() - self._first_asked < _LOG_LAG_SECONDS
        if node_of(pod) and not self._scores and is_news:
            with contextlib.suppress(SchedlabError):  # the board says when the cluster is gone
                self._scores = scores_of(self._cluster.scheduler_log(), pod)
        return self._scores


def inspection(pod: Obj, verdict: Verdict, scores: Scores | None) -> Inspection:
    plugins = scores.deciding_plugins if scores and scores.totals else []
    nodes = {node.name: _node_view(node, verdict) for node in verdict.nodes}
    if scores:
        for name in nodes.keys() & scores.totals.keys() & scores.by_node.keys():
            nodes[name]["scores"] = _score_parts(scores.by_node[name], plugins)
            nodes[name]["total"] = scores.totals[name]
    notes = [_sentence(blocker.detail) for blocker in verdict.blockers]
    if node_of(pod):
        notes += _placement_notes(pod, verdict, scores)
    elif nominated := (pod.get("status") or {}).get("nominatedNodeName"):
        notes.append(f"It is nominated for {nominated}, and waits for its victims there to go.")
    return {
        "uid": uid_of(pod),
        "name": title_of(pod),
        "node": node_of(pod),
        "headline": _headline(pod, verdict),
        "notes": notes,
        "nodes": nodes,
        "plugins": plugins,
    }


def _headline(pod: Obj, verdict: Verdict) -> str:
    takers = f"{len(verdict.feasible)} of {counted(len(verdict.nodes), 'node')} would take it"
    if node := node_of(pod):
        return f"is on {node}. Placed afresh, {takers}."
    return f"waits for a node. {takers}."


def _node_view(node: NodeVerdict, verdict: Verdict) -> NodeInspection:
    failures = node.failures or node.doubts
    reasons = [_sentence(failure.detail) for failure in failures]
    if verdict.blockers and not reasons:
        reasons = ["No filter objects, but the pod is held back."]
    return {"reasons": reasons, "rules": " ".join(failure.rule for failure in failures)}


def _placement_notes(pod: Obj, verdict: Verdict, scores: Scores | None) -> list[str]:
    if scores:
        notes = [scores.sentence]
    elif is_pinned(pod):
        notes = ["It set `nodeName`, so the scheduler never saw it."]
    else:
        notes = ["The default scheduler's log has no scores for it."]
    if (own := verdict.node(node_of(pod) or "")) and own.failures:
        notes.append("Its own node would refuse it now, but the scheduler never moves a pod.")
    return notes


def _score_parts(points: dict[str, int], deciding: list[str]) -> list[int]:
    """Plugins that gave every node the same decide nothing, so they share the first part."""
    same = sum(score for name, score in points.items() if name not in deciding)
    return [same, *(points.get(name, 0) for name in deciding)]


def _sentence(detail: str) -> str:
    """Short, for a card. It capitalises `spread…`, but not `nodeSelector…`."""
    detail = detail.removeprefix("the pod ")
    first = detail.partition(" ")[0]
    return detail[0].upper() + detail[1:] if first.isalpha() and first.islower() else detail
