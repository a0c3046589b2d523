"""An exercise's card: its task, how it stands, its buttons, and what the last one said."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from lab_helpers.course.progress import Progress
from lab_helpers.course.scorecard import Scorecard, Watch
from lab_helpers.course.session import Session
from lab_helpers.course.tasks import Task, task_of
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.button_work import ButtonWork
from lab_helpers.notebook.cards import Card, CheckResult, trials_so_far
from lab_helpers.notebook.replays import Replay
from lab_helpers.reporting import OnProgress
from lab_helpers.text.markup import render


class ExerciseVerbs(Protocol):
    def start(self, name: str, report: OnProgress) -> object: ...

    def check(self, name: str, report: OnProgress, watch: Watch) -> object: ...

    def hint(self, name: str) -> object: ...

    def solution(self, name: str) -> object: ...


@dataclass
class ExerciseCard:
    name: str
    session: Session
    progress: Progress
    verbs: ExerciseVerbs
    work: ButtonWork
    # The verbs set these, whether a button or a cell called them.
    is_set: bool = False
    result: CheckResult | None = None
    replays: tuple[Replay, ...] = ()
    help: Card | None = None
    _trials: Scorecard = ()  # while the Check button runs them

    @cached_property
    def task(self) -> Task:
        return task_of(self.session.lab, self.name)

    @property
    def are_blanks_next(self) -> bool:
        exercise = self.session.exercise(self.name)
        return bool(exercise.blanks) and self._record().get("hints", 0) >= len(exercise.hints)

    def html(self) -> str:
        record = self._record()
        said = [] if self.work.problem else [self.result, self.help]
        return render(
            "notebook/templates/exercise.html",
            task=self.task,
            state=self._state(has_passed="passed" in record),
            is_set=self.is_set,
            is_strict=self.session.lab.is_strict,
            hints=(record.get("hints", 0), len(self.session.exercise(self.name).hints)),
            are_blanks_next=self.are_blanks_next,
            work=self.work,
            step=self.work.step,
            trials=trials_so_far(self._trials)["text/html"] if self._trials else "",
            said=[card._repr_html_() for card in said if card],
            replays=self.replays,
        )

    def press(self, button: str) -> None:
        if button in ("check", "start"):
            self.result, self.replays, self.help = None, (), None
        with self.work.under_way():
            if button == "check":
                self.work.report("Checking")
                try:
                    self.verbs.check(self.name, self.work.report, self._watch)
                finally:
                    self._trials = ()
            elif button == "start":
                self.work.report("Setting the scene")
                self.verbs.start(self.name, self.work.report)
            elif button in ("hint", "solution"):
                getattr(self.verbs, button)(self.name)

    def _record(self) -> Obj:
        return self.progress.of(self.session.lab.id, "exercises").get(self.name, {})

    def _state(self, has_passed: bool) -> str:
        if self.result and self.result.state != "not attempted":
            return self.result.state
        return "passed before" if has_passed else "in progress" if self.is_set else "not started"

    def _watch(self, trials: Scorecard) -> None:
        self._trials = trials
        self.work.refresh()
