"""The form of puzzles in a notebook: its card, and each puzzle on the board."""

from collections.abc import Callable

from lab_helpers.course.exam.puzzle_form import MAKE_UP, ExamPuzzles, choice_in, puzzle_at
from lab_helpers.course.exam.sittings import Sitting
from lab_helpers.course.puzzles.answers import example_answer, read_answer
from lab_helpers.course.puzzles.forms import Keys
from lab_helpers.course.puzzles.views import as_text
from lab_helpers.course.session import Session
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.exam_card import ExamCard
from lab_helpers.notebook.exam_clock import in_minutes
from lab_helpers.notebook.puzzle_board import SCENE_PREFIX, Button, PuzzleBoard
from lab_helpers.reporting import OnProgress, quiet

_VERB = "exam.answer"


class PuzzlesView:
    def __init__(
        self, form: ExamPuzzles, session: Session, dock: Dock, on_move: Callable[[], object]
    ) -> None:
        self._form, self._session, self._on_move = form, session, on_move
        self._board, self._slot = PuzzleBoard(session, dock), dock.puzzle

    def card(self, **actions: Callable[[OnProgress], object]) -> ExamCard:
        return ExamCard("exam_puzzles", self._values, actions)

    def pose(self, report: OnProgress = quiet) -> None:
        """The puzzle at hand. Its heading has no seed, with which a lab would show the answer."""
        sitting = self._form.under_way
        puzzle = puzzle_at(sitting.seed, sitting.at)
        heading = f"Puzzle {sitting.at} of {len(MAKE_UP)}"
        buttons = [
            Button("Answer" if sitting.at < len(MAKE_UP) else "Answer and finish", self.give, True),
            Button("I don't know", self.give),
            *([Button("Back", lambda _: self._move(self._form.go_back))] * (sitting.at > 1)),
        ]
        if self._session.scene == SCENE_PREFIX + puzzle.id:
            self._board.show(puzzle, heading, buttons)
        else:
            self._board.pose(puzzle, heading, buttons, report)
        if (earlier := choice_in(sitting, puzzle)) and (view := self._slot.view):
            self._slot.show(view | {"choice": sorted(earlier), "remark": "Your answer is marked."})

    def answer(self, *given: object) -> None:
        sitting = self._form.under_way
        self.give(read_answer(puzzle_at(sitting.seed, sitting.at).form, *given, verb=_VERB))

    def give(self, choice: Keys) -> None:
        self._move(lambda: self._form.answer(choice))

    def finish(self) -> None:
        self._move(self._form.finish)

    def text(self) -> str:
        """Of the puzzle at hand."""
        sitting = self._form.under_way
        puzzle = as_text(puzzle_at(sitting.seed, sitting.at), _VERB)
        return f"Puzzle {sitting.at} of {len(MAKE_UP)}\n\n{puzzle}"

    def _move(self, step: Callable[[], Sitting]) -> None:
        self._session.require_hold()
        try:
            if step().finished:
                self._board.follow("")
                self._session.reset()
            else:
                self.pose()
        finally:
            self._on_move()

    def _values(self) -> Obj:
        sitting = self._form.sitting
        values: Obj = {"sitting": sitting, "count": len(MAKE_UP)}
        if sitting and not sitting.finished:
            form = puzzle_at(sitting.seed, sitting.at).form
            values |= {
                "text": self.text(),
                "example": example_answer(form, _VERB),
                "used": in_minutes(sitting.seconds_used),
            }
        return values
