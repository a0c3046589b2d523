"""Noticing the pods that only `waking.py` gets placed soon, so that the learner can be told.

The scheduler tries a pod again when an event concerns a filter that refused it. These are the two
events that it gets wrong.
"""

import queue
from collections.abc import Callable
from typing import ClassVar
from weakref import WeakKeyDictionary, ref

from lab_helpers.differences import line_on
from lab_helpers.kube.waking import can_wake
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import (
    Obj,
    name_of,
    node_of,
    scheduler_message_of,
    uid_of,
)
from lab_helpers.model.owners import stored_owner_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import tell
from lab_helpers.scheduler.plugins.inter_pod_affinity import pod_terms, selects
from lab_helpers.scheduler.preemption import has_a_way_in

# After these refusals, the scheduler does try again when any pod goes.
_HEEDS_DEPARTURES = ("Insufficient", "Too many pods", "free ports", "topology spread")
_IsMissed = Callable[[Obj, Obj, WatchCache], bool]


class Overlooked:
    _of_cache: ClassVar[WeakKeyDictionary[WatchCache, "Overlooked"]] = WeakKeyDictionary()

    @classmethod
    def of(cls, cache: WatchCache) -> "Overlooked":
        if cache not in cls._of_cache:
            cls._of_cache[cache] = cls(cache)
        return cls._of_cache[cache]

    def __init__(self, cache: WatchCache) -> None:
        self._cache = ref(cache)
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._waiting = {uid_of(pod): pod for pod in cache.snapshot().pods if _refusal(pod)}
        cache.subscribe(self._hear)

    def tell(self) -> None:
        """Of those since the last call."""
        while not self._lines.empty():
            tell(self._lines.get())

    def _hear(self, event: str, old: Obj | None, new: Obj | None) -> None:
        pod = new or old
        if not pod or pod["kind"] != "Pod":
            return
        self._waiting.pop(uid_of(pod), None)
        if new and _refusal(new):
            self._waiting[uid_of(new)] = new
        elif not new and node_of(pod):
            self._note("wake-after-departure", pod, "anti-affinity rules", _misses_departure)
        elif new and node_of(new) and not (old and node_of(old)):
            self._note("wake-for-neighbour", new, "Insufficient", _misses_neighbour)

    def _note(self, difference: str, mover: Obj, refusal: str, is_missed: _IsMissed) -> None:
        for pod in self._waiting.values():
            if refusal not in _refusal(pod) or not (cache := self._cache()):
                continue
            if not is_missed(pod, mover, cache):
                continue
            if can_wake(snapshot := cache.snapshot()) and has_a_way_in(snapshot, pod):
                self._lines.put(line_on(difference, pod=_workload_of(pod, snapshot)))


def _misses_departure(pod: Obj, gone: Obj, cache: WatchCache) -> bool:
    """The scheduler asks only whether all the waiting pod's own terms select the other."""
    if any(words in _refusal(pod) for words in _HEEDS_DEPARTURES):
        return False
    snapshot, own = cache.snapshot(), pod_terms(pod, "podAntiAffinity")
    repelled = any(selects(term, pod, snapshot) for term in pod_terms(gone, "podAntiAffinity"))
    matches = [selects(term, gone, snapshot) for term in own]
    return (repelled or any(matches)) and not (matches and all(matches))


def _misses_neighbour(pod: Obj, arrived: Obj, cache: WatchCache) -> bool:
    terms = [] if "affinity rules" in _refusal(pod) else pod_terms(pod, "podAffinity")
    return bool(terms) and all(selects(term, arrived, cache.snapshot()) for term in terms)


def _refusal(pod: Obj) -> str:
    """What the filters said, for a pod that waits for another attempt."""
    if node_of(pod) or not is_active(pod) or pod["status"].get("nominatedNodeName"):
        return ""
    message = scheduler_message_of(pod)
    return message.partition("preemption:")[0]


def _workload_of(pod: Obj, snapshot: Snapshot) -> str:
    owner = stored_owner_of(snapshot, pod) or pod
    return name_of(stored_owner_of(snapshot, owner) or owner)
