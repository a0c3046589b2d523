"""When each pod that lives on `tolerationSeconds` will be evicted."""

from datetime import datetime

from lab_helpers.board.contract import Deadline
from lab_helpers.model.objects import Obj, condition_of, is_terminating, name_of, taints_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay


class Countdowns:
    """Keeps time as the taint eviction controller does.

    Its timer starts when it first sees the pod under the taint, runs on through other NoExecute
    taints, and is stored nowhere. So one that began before the board did is only an upper bound,
    unless the taint says when it was added, as the built-in ones do.
    """

    def __init__(self) -> None:
        self._deadlines: dict[str, Deadline] = {}

    def update(self, snapshot: Snapshot, now: float, watching: bool) -> dict[str, Deadline]:
        """By pod UID. `watching` says that whatever is new in the snapshot has just happened."""
        deadlines = {}
        for node in snapshot.nodes:
            taints = [taint for taint in taints_of(node) if taint["effect"] == "NoExecute"]
            for pod in snapshot.pods_on(name_of(node)) if taints else ():
                if (delay := eviction_delay(pod, node)) and not is_terminating(pod):
                    start = now if watching else _recorded_start(pod, taints)
                    deadline = Deadline(at=(start or now) + delay, exact=start is not None)
                    deadlines[uid_of(pod)] = self._deadlines.get(uid_of(pod), deadline)
        self._deadlines = deadlines
        return deadlines


def _recorded_start(pod: Obj, taints: list[Obj]) -> float | None:
    if not all(taint.get("timeAdded") for taint in taints):
        return None
    scheduled = (condition_of(pod, "PodScheduled") or {}).get("lastTransitionTime")
    tainted = min(taint["timeAdded"] for taint in taints)
    start = max(tainted, scheduled or pod["metadata"]["creationTimestamp"])
    return datetime.fromisoformat(start).timestamp()
