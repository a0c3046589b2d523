"""Watch events, in the order in which the cluster made them.

Each kind has a watch of its own, so an effect can arrive before its cause. Every write takes the
next version number, so an event waits until all the numbers before it have been heard of. A
number that went to a kind that nobody watches never is, and then the wait runs out.
"""

import heapq
import itertools
import math
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import Obj

_LONGEST_WAIT_SECONDS = 0.5
_LOOK_AGAIN_SECONDS = 0.01  # events and leases fill gaps too, and wake nobody

Note = TypeVar("Note")


@dataclass(frozen=True)
class Write:
    obj: Obj
    is_deletion: bool
    at: float  # when it was heard of


class InOrder(Generic[Note]):
    """One thread takes. Any other may put a note between two writes."""

    def __init__(self, cache: WatchCache) -> None:
        self._cache = cache
        self._held: list[tuple[int, int, Write | Note]] = []
        self._arrivals = itertools.count()
        self._arrived = threading.Condition()
        self._highest: deque[tuple[float, int]] = deque()  # the cache's version, at recent times
        self._passed = 0  # no number up to this is waited for
        self.interruptions = 0  # how often the watches have broken off, or begun again
        self.close = cache.subscribe(self._hear)

    def put_after(self, version: int, note: Note) -> None:
        self._hold(version + 1, -1, note)

    def take(self, at_most: float = math.inf) -> list[Write | Note]:
        """Waits a moment for something to be ready. It may return nothing."""
        with self._arrived:
            if not (ready := self._ready()):
                moment = _LOOK_AGAIN_SECONDS if self._held else _LONGEST_WAIT_SECONDS / 2
                self._arrived.wait(min(moment, at_most))
            return ready or self._ready()

    def _ready(self) -> list[Write | Note]:
        now = time.monotonic()
        self._highest.append((now, self._cache.version))
        while self._highest[0][0] < now - _LONGEST_WAIT_SECONDS:
            self._passed = max(self._passed, self._highest.popleft()[1])
        ready = []
        while self._held and all(
            map(self._cache.is_chatter, range(self._passed + 1, self._held[0][0]))
        ):
            version, _, item = heapq.heappop(self._held)
            self._passed = max(self._passed, version if isinstance(item, Write) else 0)
            ready.append(item)
        return ready

    def _hear(self, event: str, old: Obj | None, new: Obj | None) -> None:
        if not (obj := new or old):
            with self._arrived:  # it may be another cluster, which counts from 1 again
                self._held.clear()
                self._highest.clear()
                self._passed = 0
                self.interruptions += 1
                self._arrived.notify()
        elif self._cache.connected:
            self._hold(int(obj["metadata"]["resourceVersion"]), 1, Write(obj, not new, time.time()))

    def _hold(self, version: int, rank: int, item: Write | Note) -> None:
        with self._arrived:
            # Notes go before the write of their number, and keep their own order.
            place = next(self._arrivals) + rank * 2**62
            heapq.heappush(self._held, (version, place, item))
            self._arrived.notify()
