"""Decides where one step of a recording ends and the next begins.

A write with a caption begins a step. One without, such as a pod turning Ready, joins the last.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from lab_helpers.board.chapters import Chapters
from lab_helpers.board.contract import Deadline, Frame, RecordedStep
from lab_helpers.board.explainer import KeptStep
from lab_helpers.board.narrator import Told
from lab_helpers.board.recording import differences
from lab_helpers.board.replica import Replica
from lab_helpers.board.view import Viewer
from lab_helpers.board.workloads import Palette
from lab_helpers.kube.in_order import Write
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import counted

# Past either of these, the writes that arrive together share one step.
MOST_WRITES_TOLD = 400
_MOST_OBJECTS_TOLD = 800
_BACKSTAGE_KINDS = ("scene", "restored")


@dataclass(frozen=True)
class TrialMark:
    """A check's own step. All from a `passed` or `failed` up to the next `restored` is one step."""

    told: Told
    at: float


class StepMaker:
    def __init__(self, write_down: Callable[[RecordedStep, KeptStep], None]) -> None:
        """`write_down` hears of a step again whenever more joins it, with only what is new."""
        self.chapters = Chapters()
        self.palette = Palette()
        self.deadlines: dict[str, Deadline] = {}
        self._write_down = write_down
        self._viewer = Viewer(self.palette)
        self._replica = Replica((), self._viewer, 0)
        self._frame: Frame | None = None
        self._step: RecordedStep | None = None
        self._has_news = self._is_in_trial = self._is_undoing = False

    def find(self, objects: Iterable[Obj], now: float) -> None:
        """At the start, and after a gap in which anything may have happened."""
        self._replica, self._is_undoing = Replica(objects, self._viewer, now), False
        self._has_news = False
        caption = "The cluster is back" if self._step else "The cluster as the board found it"
        self._begin(Told("scene", caption), now)
        self._finish()

    def record(self, writes: Sequence[Write | TrialMark]) -> None:
        replica = self._replica
        is_flood = len(writes) > MOST_WRITES_TOLD or len(replica.objects) > _MOST_OBJECTS_TOLD
        sharing: list[Told] = []
        for write in writes:
            if isinstance(write, TrialMark):
                self._mark(write.told, write.at)
                sharing = []
            elif replica.is_news(write):
                told = replica.tell(write)
                if told and told.kind == "scene":
                    # How a scene is made is no lesson, and would give a drill away.
                    self._is_undoing, sharing = False, []
                    self._begin(told, write.at, joins=replica.is_backstage)
                elif told and not (self._is_undoing or replica.is_backstage):
                    sharing = sharing if is_flood else []
                    sharing.append(told)
                    self._begin(_summary(sharing), write.at, joins=len(sharing) > 1)
                replica.apply(write)
                self._has_news = True
        self._finish()

    def _mark(self, told: Told, at: float) -> None:
        self._begin(told, at, joins=told.kind == "restored" and self._is_undoing)
        self._is_undoing = told.kind in ("passed", "failed")
        if self._is_undoing:
            self._begin(Told("restored", "Putting things back…"), at)

    def _begin(self, told: Told, at: float, joins: bool = False) -> None:
        """One that `joins` the last step only gives it a new caption."""
        if joins and self._step:
            self._step, self._has_news = self._step | {"caption": told.caption}, True
            return
        self._finish()
        last = self._step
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
        if told.kind in (*_BACKSTAGE_KINDS, "trial"):
            self._is_in_trial = told.kind == "trial"
            self._step["chapter"] = told.caption if self._is_in_trial else ""
        elif not self._is_in_trial:
            must_begin = not last or last["kind"] in _BACKSTAGE_KINDS
            if (title := self.chapters.title_for(at, told.is_asked_for, must_begin)) is not None:
                self._step["chapter"] = title
        self._has_news = True

    def _finish(self) -> None:
        if not self._has_news or not self._step:
            return
        objects = list(self._replica.objects.values())
        frame = self._replica.frame(Snapshot(objects))
        step = self._step | {"changes": differences(self._frame, frame)}
        self._frame, self._has_news = frame, False
        self.deadlines = self._replica.countdowns.deadlines
        self._write_down(step, KeptStep(step["id"], objects, dict(self._replica.attempts)))


def _summary(sharing: list[Told]) -> Told:
    first, more = sharing[0], len(sharing) - 1
    return (
        Told(first.kind, f"{first.caption}, and {counted(more, 'more change')}") if more else first
    )
