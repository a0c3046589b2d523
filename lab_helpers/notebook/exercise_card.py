"""An exercise's card: its task, how it stands, its buttons, and what the last one said."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from lab_helpers.course.progress import Progress
from lab_helpers.course.scorecard import Scorecard, Watch
from lab_helpers.course.session import Session
from lab_helpers.course.tasks import Task, task_of
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import Card, CheckResult, faint, trials_so_far
from lab_helpers.notebook.replays import Replay
from lab_helpers.reporting import OnProgress, hearing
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
    refresh: Callable[[], object]
    # The verbs set these, whether a button or a cell called them.
    is_set: bool = False
    result: CheckResult | None = None
    replays: tuple[Replay, ...] = ()
    help: Card | None = None
    # These hold while a button's work is under way, or until the next press.
    _step: str = ""
    _trials: Scorecard = ()
    _problem: Card | None = None
    _told: tuple[str, ...] = ()

    @cached_property
    def task(self) -> Task:
        return task_of(self.session.lab, self.name)

    @property
    def are_blanks_next(self) -> bool:
        exercise = self.session.exercise(self.name)
        return bool(exercise.blanks) and self._record().get("hints", 0) >= len(exercise.hints)

    def html(self) -> str:
        record = self._record()
        said = [self._problem] if self._problem else [self.result, self.help]
        told = [faint("\n".join(self._told))["text/html"]] if self._told else []
        return render(
            "notebook/templates/exercise.html",
            task=self.task,
            state=self._state(has_passed="passed" in record),
            is_set=self.is_set,
            is_strict=self.session.lab.is_strict,
            hints=(record.get("hints", 0), len(self.session.exercise(self.name).hints)),
            are_blanks_next=self.are_blanks_next,
            step=self._step,
            trials=trials_so_far(self._trials)["text/html"] if self._trials else "",
            said=[*(card._repr_html_() for card in said if card), *told],
            replays=self.replays,
        )

    def press(self, button: str) -> None:
        self._problem, self._told = None, ()
        with hearing() as told:
            self._press(button)
        self._told = tuple(told)

    def _press(self, button: str) -> None:
        try:
            if button in ("check", "start"):
                self.result, self.replays, self.help = None, (), None
            if button == "check":
                self._report("Checking")
                self.verbs.check(self.name, self._report, self._watch)
            elif button == "start":
                self._report("Setting the scene")
                self.verbs.start(self.name, self._report)
            elif button in ("hint", "solution"):
                getattr(self.verbs, button)(self.name)
        except SchedlabError as error:
            self._problem = Card("That did not work.", str(error), "warn")
        except KeyboardInterrupt:
            self._problem = Card("Stopped.", "Press the button again when you are ready.")
        finally:
            self._step, self._trials = "", ()

    def _record(self) -> Obj:
        return self.progress.of(self.session.lab.id, "exercises").get(self.name, {})

    def _state(self, has_passed: bool) -> str:
        if self.result and self.result.state != "not attempted":
            return self.result.state
        return "passed before" if has_passed else "in progress" if self.is_set else "not started"

    def _report(self, step: str) -> None:
        if step != self._step:
            self._step = step
            self.refresh()

    def _watch(self, trials: Scorecard) -> None:
        self._trials = trials
        self.refresh()
