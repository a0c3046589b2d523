"""Turns a cluster's writes into a recording, for all the boards of a kernel."""

import logging
import threading
import time
from collections.abc import Callable
from typing import ClassVar

from lab_helpers.board.chapters import Chapters
from lab_helpers.board.contract import Deadline, Explanations, Frame, RecordedStep, StepKind
from lab_helpers.board.explainer import Explainer, KeptStep
from lab_helpers.board.narrator import Told
from lab_helpers.board.recording import Tape, differences
from lab_helpers.board.replica import Replica
from lab_helpers.board.view import Viewer
from lab_helpers.board.workloads import Palette
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.kube.in_order import InOrder, Write
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot

# Past either of these, the writes that arrive together share one step.
_MOST_WRITES_TOLD = 400
_MOST_OBJECTS_TOLD = 800
_UNDOING = Told("restored", "Putting things back…")
_UNDONE = Told("restored", "The check has put the specs and the nodes back as they were")

_Mark = tuple[Told, float]
Listener = Callable[[Obj], None]  # hears each message for the browser


class Recorder:
    _shared: ClassVar[dict[WatchCache, "Recorder"]] = {}

    @classmethod
    def shared(cls, cluster: Cluster) -> "Recorder":
        cache = WatchCache.shared(cluster.kube)
        if cache not in cls._shared:
            cls._shared[cache] = cls(cluster, cache)
        cls._shared[cache].explainer.cluster = cluster  # the home may hold a new one by now
        return cls._shared[cache]

    @classmethod
    def running(cls, cluster: Cluster) -> "Recorder | None":
        """Nothing is recorded until somebody could look."""
        return cls._shared.get(WatchCache.shared(cluster.kube))

    def __init__(self, cluster: Cluster, cache: WatchCache) -> None:
        self.cache = cache
        self.tape = Tape()
        self.chapters = Chapters()
        self.explainer = Explainer(cluster, self._explained)
        self.palette = Palette()
        self.deadlines: dict[str, Deadline] = {}
        self._listeners: list[Listener] = []
        self._lock = threading.RLock()
        self._writes = InOrder[_Mark](cache)
        self._viewer = Viewer(self.palette)
        self._frame: Frame | None = None
        self._step: RecordedStep | None = None  # the last, as it is until the next begins
        self._unsent: list[RecordedStep] = []
        self._is_dirty = self._is_undoing = False
        threading.Thread(target=self._run, name="board recorder", daemon=True).start()

    def listen(self, listener: Listener) -> None:
        """It first hears all that has been recorded, also if it was listening already."""
        with self._lock:
            self._send()  # or the listener would hear these steps twice
            self._listeners = [*(old for old in self._listeners if old != listener), listener]
            listener({"type": "recording", "recording": self.tape.recording})

    def forget(self, listener: Listener) -> None:
        with self._lock:
            self._listeners = [other for other in self._listeners if other != listener]

    def mark(self, kind: StepKind, caption: str = "") -> float:
        """A check's own step, after all that the cluster has done so far. Returns its time.

        All from a `passed` or `failed` up to the next `restored` is one step.
        """
        version = int(self.explainer.cluster.kube.listing("Namespace")[1])
        told, at = _UNDONE if kind == "restored" else Told(kind, caption), time.time()
        self._writes.put_after(version, (told, at))
        return at

    def _run(self) -> None:
        interruptions, replica = -1, None
        while not self.cache.closed:
            started = time.monotonic()
            try:
                if interruptions != self._writes.interruptions:
                    interruptions = self._writes.interruptions
                    replica = self._find_cluster() if self.cache.connected else None
                elif (writes := self._writes.take()) and replica:
                    started = time.monotonic()
                    self._record(replica, writes)
                else:
                    continue
                self._send()
            except Exception:  # one odd object must not freeze every board for good
                logging.getLogger(__name__).exception("The board could not record the cluster")
            # However large the cluster, leave the watches and the cells half of the time.
            time.sleep(time.monotonic() - started)
        self._writes.close()
        self.explainer.close()
        del self._shared[self.cache]

    def _find_cluster(self) -> Replica:
        replica = Replica(self.cache.snapshot().objects(), self._viewer, time.time())
        caption = "The cluster is back" if self._step else "The cluster as the board found it"
        self._is_undoing = False
        self._begin(Told("scene", caption), time.time())
        self._close(replica)
        return replica

    def _record(self, replica: Replica, writes: list[Write | _Mark]) -> None:
        is_flood = len(writes) > _MOST_WRITES_TOLD or len(replica.objects) > _MOST_OBJECTS_TOLD
        first, untold = None, 0
        for write in writes:
            if isinstance(write, tuple):
                self._note(replica, *write)
                first, untold = None, 0
            elif replica.is_news(write):
                told = replica.tell(write)
                if told and told.kind == "scene":
                    self._scene_changed(replica, told, write.at)
                    first, untold = None, 0
                elif told and not (self._is_undoing or replica.is_backstage):
                    if is_flood and first:
                        untold += 1
                        self._amend(f"{first.caption}, and {untold:,} more")
                    else:
                        self._close(replica)
                        self._begin(first := told, write.at)
                replica.apply(write)
                self._is_dirty = True
        self._close(replica)

    def _scene_changed(self, replica: Replica, told: Told, at: float) -> None:
        """How a scene is made is no lesson, and would give a drill away. So it is one step."""
        self._is_undoing = False
        if replica.is_backstage:
            self._amend(told.caption)
        else:
            self._close(replica)
            self._begin(told, at)

    def _note(self, replica: Replica, told: Told, at: float) -> None:
        if told is _UNDONE and self._is_undoing:
            self._amend(told.caption)
        else:
            self._close(replica)
            self._begin(told, at)
        if is_over := told.kind in ("passed", "failed"):
            self._close(replica)
            self._begin(_UNDOING, at)
        self._is_undoing = is_over

    def _begin(self, told: Told, at: float) -> None:
        last, stands_alone = self._step, ("scene", "restored")
        self._step = {
            "id": last["id"] + 1 if last else 0,
            "at": at,
            "kind": told.kind,
            "caption": told.caption,
            "about": told.about,
            "changes": {},
        }
        if told.departure:
            self._step["departures"] = {told.about[0]: told.departure}
        if told.kind in (*stands_alone, "trial"):
            self._step["chapter"] = told.caption if told.kind == "trial" else ""
        elif not self._is_in_trial():
            must_begin = not last or last["kind"] in stands_alone
            title = self.chapters.title_for(at, told.is_asked_for, must_begin)
            if title is not None:
                self._step["chapter"] = title
        self._is_dirty = True

    def _is_in_trial(self) -> bool:
        return next(s for s in reversed(self.tape.steps) if "chapter" in s)["kind"] == "trial"

    def _amend(self, caption: str) -> None:
        assert self._step
        self._step, self._is_dirty = self._step | {"caption": caption}, True

    def _close(self, replica: Replica) -> None:
        """Writes the last step down, with all that has happened since it began."""
        if not self._is_dirty or not self._step:
            return
        objects = list(replica.objects.values())
        frame = replica.frame(Snapshot(objects))
        step = self._step | {"changes": differences(self._frame, frame)}
        with self._lock:
            self.explainer.keep(KeptStep(step["id"], objects, dict(replica.attempts)))
            self.tape.put(step)
            self._unsent.append(step)
        self._frame, self._is_dirty = frame, False
        self.deadlines = replica.countdowns.deadlines

    def _send(self) -> None:
        with self._lock:
            steps, self._unsent = self._unsent, []
            if self.tape.make_room():
                self._tell({"type": "recording", "recording": self.tape.recording})
            else:
                self._tell({"type": "steps", "steps": steps})

    def _explained(self, step: KeptStep, explanations: Explanations) -> bool:
        with self._lock:
            if is_current := self.explainer.is_current(step):
                self.tape.explain(step.id, explanations)
                self._tell({"type": "explanations", "id": step.id, "explanations": explanations})
            return is_current

    def _tell(self, message: Obj) -> None:
        for listener in self._listeners:
            listener(message)
