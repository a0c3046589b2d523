"""Having the scheduler, or a controller, look at what it has overlooked.

When a pod is deleted, kube-scheduler 1.34.3 does not retry the pods that its anti-affinity kept
out (kubernetes/kubernetes#134393). They wait five minutes for the periodic sweep. Any change to
any taint makes it retry them at once. It still decides alone where they go.

Nor does it retry a pod that lacks room when the neighbour that it requires arrives, though the pod
could then preempt its way in. And it can miss a change to a claim, if it retries the pod before
its own copy of the claim is current. Any further change to the claim makes it retry again.
"""

import contextlib
import threading
import time
from collections.abc import Iterable
from functools import partial
from typing import Literal

from lab_helpers.differences import tell_difference
from lab_helpers.kube.actions import edit_taints
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.claims import CLAIM, claim_names_of
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_system,
    last_attempt_of,
    name_of,
    namespace_of,
    node_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.selectors import REQUIRED, affinity_of
from lab_helpers.model.snapshot import Snapshot

_SECONDS_BETWEEN_CALLS = 0.5
_OVERDUE_SECONDS = 3
_WOKEN = "schedlab.io/woken"
STAMP = "2000-01-01T00:00:00Z"


class Waker:
    def __init__(self, kube: Kube) -> None:
        self._kube = kube
        self._not_before = 0.0
        self._overdue: dict[str, float] = {}  # by uid

    def wake_controller(
        self, workload: Obj, difference: Literal["retry", "recount", "new-claim"]
    ) -> None:
        """A controller that is backing off, or saw no reason to look, looks at what changes."""
        if time.monotonic() < self._not_before:
            return
        self._touch(workload["kind"], name_of(workload), namespace_of(workload))
        if not is_system(workload):
            name = (controller_of(workload) or workload["metadata"])["name"]
            tell_difference(difference, workload=name)
        self._not_before = time.monotonic() + _SECONDS_BETWEEN_CALLS

    def wake_for_claims(self, pod: Obj) -> None:
        """For a pod that has a way in. The scheduler nearly always finds that by itself."""
        if self._is_overdue(pod):
            for name in claim_names_of(pod):
                self._touch(CLAIM, name, namespace_of(pod))

    def wake_budgets(self, miscounted: Iterable[Obj]) -> None:
        """A pod's change recounts one budget, of those that select the pod after that change."""
        for budget in filter(self._is_overdue, miscounted):
            self._touch(budget["kind"], name_of(budget), namespace_of(budget))
            tell_difference("recount-budget", budget=name_of(budget))

    def _is_overdue(self, obj: Obj) -> bool:
        now, uid = time.monotonic(), uid_of(obj)
        if now < self._overdue.setdefault(uid, now + _OVERDUE_SECONDS):
            return False
        self._overdue[uid] = now + _OVERDUE_SECONDS
        return True

    def _touch(self, kind: str, name: str, namespace: str) -> None:
        stamp = {"metadata": {"annotations": {_WOKEN: str(time.time_ns())}}}
        with contextlib.suppress(ApiError):  # it may be gone
            self._kube.patch(kind, name, stamp, namespace)

    def wake(self, snapshot: Snapshot) -> None:
        """Stamps a NoSchedule taint with a time, which nothing reads, and takes the stamp off."""
        if time.monotonic() < self._not_before or not any(map(_needs_waking, snapshot.pods)):
            return
        if node := _node_to_stamp(snapshot):
            for stamp in ({"timeAdded": STAMP}, {}):
                edit_taints(self._kube, name_of(node), partial(_stamped, stamp))
        self._not_before = time.monotonic() + _SECONDS_BETWEEN_CALLS


def wake_after_departures(kube: Kube, cache: WatchCache) -> None:
    """Never returns. For pods deleted on the board or in a terminal, where no cell is waiting."""
    departed, waker = threading.Event(), Waker(kube)

    def notice(event: str, old: Obj | None, new: Obj | None) -> None:
        if old and not new and node_of(old) and affinity_of(old, "podAntiAffinity").get(REQUIRED):
            departed.set()

    cache.subscribe(notice)
    while departed.wait():
        departed.clear()
        for _ in range(2):  # the scheduler may hear of the first call before the deletion
            with contextlib.suppress(ApiError, Unreachable):
                waker.wake(cache.snapshot())
            time.sleep(_SECONDS_BETWEEN_CALLS)


def can_wake(snapshot: Snapshot) -> bool:
    return _node_to_stamp(snapshot) is not None


def _node_to_stamp(snapshot: Snapshot) -> Obj | None:
    return next((node for node in snapshot.nodes if any(map(_is_inert, taints_of(node)))), None)


def is_asked_again(pod: Obj) -> bool:
    """See asking_again.py."""
    return last_attempt_of(pod).get("lastProbeTime") == STAMP


def _needs_waking(pod: Obj) -> bool:
    attempt = last_attempt_of(pod)
    needs_neighbour = bool(attempt and affinity_of(pod, "podAffinity").get(REQUIRED))
    is_repelled = "affinity rules" in attempt.get("message", "")
    return not node_of(pod) and (needs_neighbour or is_repelled or is_asked_again(pod))


def _is_inert(taint: Obj) -> bool:
    return bool(taint["effect"] == "NoSchedule" and taint.get("timeAdded", STAMP) == STAMP)


def _stamped(stamp: Obj, taints: list[Obj]) -> list[Obj]:
    return [
        {k: v for k, v in taint.items() if k != "timeAdded"} | stamp if _is_inert(taint) else taint
        for taint in taints
    ]
