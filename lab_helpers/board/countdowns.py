"""When each pod that lives on `tolerationSeconds` will be evicted."""

from datetime import datetime

from lab_helpers.board.contract import Deadline
from lab_helpers.model.objects import Obj, condition_of, is_terminating, name_of, taints_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import eviction_delay, untolerated


class Countdowns:
    """Keeps time as the taint eviction controller does.

    Its timer starts when it first sees the pod under a taint. A later taint that the pod tolerates
    does not change it, even for fewer seconds. The timer is stored nowhere, so one that began
    unseen is only an upper bound, unless the taints say when they were added, as built-in ones do.
    """

    def __init__(self) -> None:
        self.deadlines: dict[str, Deadline] = {}  # by pod UID
        self._seconds: dict[str, int] = {}

    def seconds_of(self, pod: Obj) -> int | None:
        """How long its timer was set for, if that is known."""
        return self._seconds.get(uid_of(pod))

    def update(self, snapshot: Snapshot, now: float, watching: bool) -> None:
        """`watching` says that whatever is new in the snapshot has just happened."""
        deadlines = {}
        for node in snapshot.nodes:
            taints = [taint for taint in taints_of(node) if taint["effect"] == "NoExecute"]
            for pod in snapshot.pods_on(name_of(node)) if taints else ():
                delay, uid = eviction_delay(pod, node), uid_of(pod)
                if delay is None or is_terminating(pod) or untolerated(pod, node, ("NoExecute",)):
                    continue
                if uid in self.deadlines:
                    deadlines[uid] = self.deadlines[uid]
                elif delay and watching:
                    deadlines[uid], self._seconds[uid] = Deadline(at=now + delay, exact=True), delay
                elif not watching:
                    deadlines[uid] = self._begun_unseen(pod, taints, now)
        self.deadlines = deadlines
        self._seconds = {uid: self._seconds[uid] for uid in deadlines.keys() & self._seconds.keys()}

    def _begun_unseen(self, pod: Obj, taints: list[Obj], now: float) -> Deadline:
        delays = ((taint, eviction_delay(pod, {"spec": {"taints": [taint]}})) for taint in taints)
        timed = [(taint.get("timeAdded", ""), n) for taint, n in delays if n is not None]
        if not all(added for added, _ in timed):
            return Deadline(at=now + max(seconds for _, seconds in timed), exact=False)
        scheduled = (condition_of(pod, "PodScheduled") or {}).get("lastTransitionTime")
        start = max(min(timed)[0], scheduled or pod["metadata"]["creationTimestamp"])
        seconds = self._seconds[uid_of(pod)] = min(n for added, n in timed if added <= start)
        return Deadline(at=datetime.fromisoformat(start).timestamp() + seconds, exact=True)
