"""Practice: choosing a puzzle, grading the answer, and remembering how it went."""

from contextlib import suppress
from datetime import date

from lab_helpers.course.drills.dice import Dice
from lab_helpers.course.progress import Progress, timestamp
from lab_helpers.course.puzzles import catalog
from lab_helpers.course.puzzles.answers import example_answer
from lab_helpers.course.puzzles.catalog import Puzzle
from lab_helpers.course.puzzles.forms import Keys
from lab_helpers.course.puzzles.grades import Grade
from lab_helpers.course.puzzles.mastery import SECTION, Mastery
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.course.puzzles.views import as_text, heading_of
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.notebook.cards import Card
from lab_helpers.notebook.live_cards import LiveCards
from lab_helpers.notebook.puzzle_board import SCENE_PREFIX, Button, PuzzleBoard
from lab_helpers.reporting import OnProgress, quiet
from lab_helpers.text.markup import render


def record_grade(progress: Progress, lab: str, grade: Grade) -> bool:
    """Only the first answer to a puzzle counts. Returns whether this was it."""
    puzzle = grade.puzzle
    if _is_answered(progress, puzzle):
        return False
    fields = {
        "trap": puzzle.trap.id,
        "choice": sorted(grade.choice),
        "answer": sorted(grade.ruling.answer),
        "right": grade.is_right,
        "matched": grade.matched and grade.matched.id,
        "answered": timestamp(),
    }
    progress.record(lab, SECTION, puzzle.id, fields)
    return True


def _is_answered(progress: Progress, puzzle: Puzzle) -> bool:
    return any(puzzle.id in lab.get(SECTION, {}) for lab in progress.labs().values())


def grade_card(grade: Grade) -> Card:
    missed = sorted(grade.ruling.answer - grade.choice)
    notes = [f"{key}: {grade.ruling.notes[key]}" for key in missed if key in grade.ruling.notes]
    lines = [
        grade.ruling.seen,
        *([grade.mistake] if grade.mistake else notes),
        " ".join(grade.lines),
    ]
    lines += [] if grade.is_right else [f"To read about it: {grade.belief.lesson.title}."]
    return Card(grade.heading, "\n".join(lines), "good" if grade.is_right else "warn")


class Practice:
    """It is also the card that `lab.puzzle` leaves in its cell, which follows the board."""

    def __init__(
        self, session: Session, progress: Progress, board: PuzzleBoard, cards: LiveCards
    ) -> None:
        self._session, self._progress, self._board, self._cards = session, progress, board, cards
        self._topic: str | None = None
        self._level = LEVELS[0]
        self._results: list[bool] = []
        self.card_name = f"{session.lab.id}/puzzle"
        cards.add(self.card_name, self)

    def resume(self, scene: str) -> None:
        if scene.startswith(SCENE_PREFIX):
            with suppress(SchedlabError):  # a later release may have more of them
                puzzle = catalog.from_id(scene.removeprefix(SCENE_PREFIX))
                if not _is_answered(self._progress, puzzle):
                    self._level = puzzle.level
                    self._board.show(puzzle, heading_of(puzzle), self._answer_buttons)

    def start(
        self, topic: str | None, level: int, seed: int | None, report: OnProgress = quiet
    ) -> Puzzle:
        catalog.require_known(topic, level, seed)
        self._topic, self._level = topic, level
        if seed is None:
            return self._pose(self._fresh_puzzle(), report)
        topic = topic or Dice(seed).pick("topic", list(TOPICS))
        return self._pose(catalog.generate(topic, level, seed), report)

    def html(self) -> str:
        puzzle = self._board.puzzle
        return render(
            "notebook/templates/puzzle.html",
            puzzle=puzzle,
            heading=puzzle and heading_of(puzzle),
            text=puzzle and as_text(puzzle),
            example=puzzle and example_answer(puzzle.form),
            is_open=self._board.is_open,
            results=self._results,
        )

    def press(self, button: str) -> None:
        """The card has no buttons: they are on the board."""

    def _fresh_puzzle(self) -> Puzzle:
        skill = Mastery(self._progress.labs()).next_skill(self._topic, self._level, date.today())
        seed = catalog.fresh_seed(skill.topic, skill.level, skill.trap)
        return catalog.generate(skill.topic, skill.level, seed)

    def _pose(self, puzzle: Puzzle, report: OnProgress = quiet) -> Puzzle:
        self._board.pose(puzzle, heading_of(puzzle), self._answer_buttons, report)
        self._cards.refresh(self.card_name)
        return puzzle

    @property
    def _answer_buttons(self) -> list[Button]:
        return [Button("Ask the cluster", self._decide, True), Button("I don't know", self._decide)]

    def _decide(self, choice: Keys) -> Card:
        remark = ""
        try:
            grade = self._board.decide(choice)
            self._results.append(grade.is_right)
            if not record_grade(self._progress, self._session.lab.id, grade):
                remark = "You had answered this one before, so it is not counted again."
            elif not grade.is_right:
                remark = "A puzzle like this one will come back."
        finally:
            harder = [self._level + 1] if self._level < LEVELS[-1] else []
            buttons = [Button("Next puzzle", lambda _: self._pose(self._fresh_puzzle()))]
            buttons += [Button(f"Level {n}", lambda _: self._go_up()) for n in harder]
            self._board.offer(buttons, remark)
            self._cards.refresh(self.card_name)
        return grade_card(grade)

    def _go_up(self) -> None:
        self.start(self._topic, self._level + 1, None)
