"""One stream of frames for all the boards of a kernel."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import ClassVar

import ipywidgets
import traitlets

from lab_helpers.board.contract import Frame
from lab_helpers.board.countdowns import Countdowns
from lab_helpers.board.frames import FrameEncoder
from lab_helpers.board.timeline import Timeline, Transition
from lab_helpers.board.view import Viewer
from lab_helpers.kube.client import Kube
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot

_FRAMES_PER_SECOND = 20
_FIRST_LISTING_SECONDS = 30


class _Channel(ipywidgets.DOMWidget):  # type: ignore[misc]
    """Never displayed. Boards find it by its id, and a reloaded page finds its last frame."""

    base = traitlets.Unicode().tag(sync=True)
    changes = traitlets.Unicode().tag(sync=True)
    sent_at = traitlets.Float().tag(sync=True)


class Feed:
    _shared: ClassVar[dict[WatchCache, "Feed"]] = {}

    @classmethod
    def shared(cls, kube: Kube) -> "Feed":
        cache = WatchCache.shared(kube)
        deadline = time.monotonic() + _FIRST_LISTING_SECONDS
        while not cache.connected and time.monotonic() < deadline and kube.answers():
            cache.wait_for_change(cache.changes, timeout=0.05)
            time.sleep(0.02)  # a listing is thousands of changes, and needs the time more
        if cache not in cls._shared:
            cls._shared[cache] = cls(cache)
        return cls._shared[cache]

    def __init__(self, cache: WatchCache) -> None:
        self.cache = cache
        self.channel = _Channel()
        self.listeners: list[Callable[[Snapshot], None]] = []
        self._viewer = Viewer()
        self._encoder = FrameEncoder()
        self._timeline = Timeline()
        self._countdowns = Countdowns()
        self._changes: deque[Transition] = deque()
        self._stale = threading.Event()
        self._publishing = threading.Lock()
        self._watching = False
        cache.subscribe(self._notice)
        self.publish()
        threading.Thread(target=self._run, name="board feed", daemon=True).start()

    def publish(self) -> Frame:
        """Sends the browser the present frame, if it differs from the last, and returns it."""
        with self._publishing:
            changes = [self._changes.popleft() for _ in range(len(self._changes))]
            connected, snapshot, now = self.cache.connected, self.cache.snapshot(), time.time()
            if connected and not self._watching:
                self._timeline = Timeline()  # it may be another cluster, and there is a gap
            else:
                self._timeline.record(changes, snapshot, now)
            frame: Frame = {
                **self._viewer.view(snapshot),
                **self._timeline.view(),
                "deadlines": self._countdowns.update(snapshot, now, self._watching),
                "connected": connected,
            }
            self._watching = connected
            channel, texts = self.channel, self._encoder.encode(frame)
            if texts != (channel.base, channel.changes):
                with channel.hold_sync():
                    (channel.base, channel.changes), channel.sent_at = texts, time.time()
            return frame

    def _notice(self, event: str, old: Obj | None, new: Obj | None) -> None:
        if (old or new) and self.cache.connected:
            self._changes.append((old, new))
        self._stale.set()

    def _run(self) -> None:
        spent = 0.0
        while self._stale.wait():
            # However large the cluster, leave the watches and the cells half of the time. Pausing
            # first lets a burst (scaled, created, bound) share one costly frame.
            time.sleep(spent)
            self._stale.clear()
            started = time.monotonic()
            try:
                self.publish()
                snapshot = self.cache.snapshot()
                for listener in list(self.listeners):
                    listener(snapshot)
            except Exception:  # one odd object must not freeze every board for good
                logging.getLogger(__name__).exception("The board could not draw the cluster")
            spent = time.monotonic() - started
            time.sleep(max(0, 1 / _FRAMES_PER_SECOND - 2 * spent))
