"""The cluster as the scheduler saw it in a burst.

It decides on one pod at a time, but binds in the background. So the API shows the bindings late,
and in another order. The log has the true order.
"""

from lab_helpers.board.decision.pods import is_default, unbound
from lab_helpers.model.objects import Obj, key_of, node_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.explain.scores import attempted_since, last_attempt


def with_assumed_pods(pod: Obj, then: Snapshot, now: Snapshot, log: str) -> Snapshot:
    """`then`, with each pod on its node if and only if it got it before the last attempt on `pod`.

    `now` is the cluster a little later, when the bindings have arrived. Read the log after it.
    """
    if (start := last_attempt(log, pod)) < 0:
        return then
    later = attempted_since(log, start)
    placed = {uid_of(other): other for other in now.pods if node_of(other) and is_default(other)}

    def as_seen(obj: Obj) -> Obj:
        if obj["kind"] != "Pod" or uid_of(obj) not in placed:
            return obj
        if key_of(obj) in later:
            return unbound(obj)
        return obj if node_of(obj) else placed[uid_of(obj)]

    return Snapshot(map(as_seen, then.objects()), then.unread)
