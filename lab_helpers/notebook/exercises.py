"""The four verbs of an exercise. A cell or a button may call them, and its card follows either."""

from collections.abc import Callable
from functools import partial

from lab_helpers.course.cells import cells_of
from lab_helpers.course.definitions import BLANK, EXERCISE_TAG, Exercise
from lab_helpers.course.progress import Progress
from lab_helpers.course.scorecard import Watch
from lab_helpers.course.session import Session
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.button_work import ButtonWork
from lab_helpers.notebook.cards import Card, CheckResult, hint_card, numbered
from lab_helpers.notebook.cells import running_cell
from lab_helpers.notebook.exercise_card import ExerciseCard
from lab_helpers.notebook.live_cards import LiveCards
from lab_helpers.notebook.replays import TrialMarks
from lab_helpers.reporting import OnProgress


class Exercises:
    def __init__(
        self,
        session: Session,
        progress: Progress,
        cards: LiveCards,
        trials: TrialMarks,
        set_up_board: Callable[[], None],
    ) -> None:
        self._session, self._progress, self._live = session, progress, cards
        self._trials, self._set_up_board = trials, set_up_board
        self.cards = {
            name: ExerciseCard(
                name, session, progress, self, ButtonWork(partial(self._refresh, name))
            )
            for name in session.lab.exercise_names
        }
        for name, card in self.cards.items():
            cards.add(self.card_name(name), card)

    def card_name(self, name: str) -> str:
        return f"{self._session.lab.id}/exercise/{name}"

    def is_meant(self, scene: str) -> bool:
        """A round may borrow an exercise's scene, and must not show its task."""
        return scene in self.cards and running_cell() not in self.cards[scene].task.other_starts

    def follow(self, scene: str) -> None:
        """Only the exercise whose scene is set can be checked."""
        for name, card in self.cards.items():
            if card.is_set or name == scene:
                card.is_set, card.result, card.replays = name == scene, None, ()
                self._refresh(name)
        exercise = scene if self.is_meant(scene) else None
        self._live.pin(exercise and self.card_name(exercise))
        self._progress.record_visit(self._session.lab.id, exercise)

    def start(self, name: str, report: OnProgress) -> Snapshot:
        snapshot = self._session.start(name, report)
        if self.is_meant(name):
            self._progress.record_start(self._session.lab.id, name)
        self._set_up_board()
        return snapshot

    def check(
        self, name: str, report: OnProgress, watch: Watch, even_untouched: bool = False
    ) -> CheckResult:
        self._trials.take()
        outcome = self._session.check(name, report, even_untouched, watch)
        if outcome.state != "not attempted":
            self._progress.record_check(self._session.lab.id, name, outcome.state == "passed")
        card = self.cards[name]
        card.result, card.replays, card.help = CheckResult(outcome), self._trials.take(), None
        self._refresh(name)
        return card.result

    def hint(self, name: str) -> Card:
        exercise = self._session.exercise(name)
        hints = exercise.hints
        if self.cards[name].are_blanks_next:
            return self._blanks(exercise)
        seen = self._progress.record_hint(self._session.lab.id, name, len(hints))
        self._help(name, Card("Hints", f"\n{numbered(hints[:seen])}", "info"))
        return hint_card(name, hints[:seen], len(hints), has_blanks=bool(exercise.blanks))

    def solution(self, name: str) -> Card:
        exercise = self._session.exercise(name)
        starter = self._starter(name)
        self._progress.record_solution(self._session.lab.id, name)
        cell = exercise.cell_of(exercise.solution, starter)
        self._help(name, card := Card("One solution.", exercise.solution.why, "info", code=cell))
        return card

    def _blanks(self, exercise: Exercise) -> Card:
        cell = exercise.with_blanks(self._starter(exercise.name))
        self._progress.record_blanks(self._session.lab.id, exercise.name)
        advice = f"Here is the solution with blanks. Copy it, and replace each `{BLANK}`."
        text = f"\n{numbered(exercise.hints)}\n\n{advice}"
        self._help(exercise.name, card := Card("Hints", text, "info", cell))
        return card

    def _starter(self, name: str) -> str:
        return next(c.source for c in cells_of(self._session.lab) if EXERCISE_TAG + name in c.tags)

    def _help(self, name: str, card: Card) -> None:
        self.cards[name].help = card
        self._refresh(name)

    def _refresh(self, name: str) -> None:
        self._live.refresh(self.card_name(name))
