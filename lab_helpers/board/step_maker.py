"""Decides where one step of a recording ends and the next begins.

A write with a caption begins a step. One without, such as a pod turning Ready, joins the last.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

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
        self._first_told, self._more = Told("scene", ""), 0  # of those that share the last step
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
        has_step = False
        for write in writes:
            if isinstance(write, TrialMark):
                self._mark(write.told, write.at)
                has_step = False
            elif replica.is_news(write):
                told = replica.tell(write)
                if told and told.kind == "scene":
                    # How a scene is made is no lesson, and would give a drill away.
                    self._is_undoing = has_step = False
                    self._begin(told, write.at, joins=replica.is_backstage)
                elif told and not (self._is_undoing or replica.is_backstage):
                    self._tell(told, write.at, shares_a_flood=is_flood and has_step)
                    has_step = True
                replica.apply(write)
                self._has_news = True
        self._finish()

    def _tell(self, told: Told, at: float, shares_a_flood: bool) -> None:
        first = self._first_told
        is_alike = bool(told.likeness) and told.likeness == first.likeness
        if not (self._step and (is_alike or shares_a_flood)):
            self._begin(told, at)
            return
        self._more += 1
        if is_alike:
            self._step = self._step | {"about": [*self._step["about"], *told.about]}
        else:
            first = self._first_told = replace(first, likeness="")
        more = counted(self._more, "more pod" if is_alike else "more change")
        caption = (
            f"{first.caption}. The same for {more}" if is_alike else f"{first.caption}, and {more}"
        )
        self._begin(replace(first, caption=caption), at, joins=True)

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
        last, self._first_told, self._more = self._step, told, 0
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
