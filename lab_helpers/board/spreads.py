"""The counts and the skew of each workload's topology spread constraints."""

from collections.abc import Mapping

from lab_helpers.board.contract import SpreadView
from lab_helpers.board.workloads import revision_of
from lab_helpers.model.objects import Obj, is_terminating
from lab_helpers.model.owners import stored_owner_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import TEMPLATE_HASH
from lab_helpers.scheduler.plugins.pod_topology_spread import Spread, spreads_of

_MOST_WORKLOADS = 6  # each costs a row on the board, and a pass over the cluster


def spread_views(snapshot: Snapshot, members: Mapping[str, list[Obj]]) -> list[SpreadView]:
    newest = {}
    for workload, pods in sorted(members.items()):
        if any(pod["spec"].get("topologySpreadConstraints") for pod in pods):
            pod = max(pods, key=lambda pod: _recency(snapshot, pod))
            if not is_terminating(pod):
                newest[workload] = pod
    return [
        _view(workload, spread)
        for workload in list(newest)[:_MOST_WORKLOADS]
        for spread in spreads_of(snapshot, newest[workload])
    ]


def _recency(snapshot: Snapshot, pod: Obj) -> tuple[bool, int, str]:
    """During a rollout, the constraints that matter are those of the new revision."""
    revision = revision_of(stored_owner_of(snapshot, pod)) or 0
    return not is_terminating(pod), revision, pod["metadata"]["creationTimestamp"]


def _view(workload: str, spread: Spread) -> SpreadView:
    notes = [] if spread.is_hard else ["ScheduleAnyway"]
    if TEMPLATE_HASH in (spread.constraint.get("matchLabelKeys") or ()):
        notes.append("newest revision only")
    if spread.lacks_domains:
        notes.append("too few domains, so the minimum counts as 0")
    return {
        "workload": workload,
        "key": spread.topology_key,
        "counts": spread.counts,
        "minimum": spread.minimum,
        "skew": spread.skew,
        "maxSkew": spread.max_skew,
        "note": "; ".join(notes),
    }
