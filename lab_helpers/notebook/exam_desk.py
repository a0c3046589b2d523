"""Keeps the exam's cards, board and clock in step, whether a cell or a button acts."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lab_helpers.course.exam.paper import TOPICS, exam_task
from lab_helpers.course.exam.practical import MINUTES, Practical
from lab_helpers.course.exam.puzzle_form import ExamPuzzles
from lab_helpers.course.exam.sittings import EXAM, PRACTICAL, PUZZLES, Sittings
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import CheckResult
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.exam_card import ExamCard
from lab_helpers.notebook.exam_clock import ExamClock
from lab_helpers.notebook.exam_practical import PracticalView
from lab_helpers.notebook.exam_puzzles import PuzzlesView
from lab_helpers.notebook.exam_results import result_values
from lab_helpers.notebook.live_cards import LiveCards
from lab_helpers.reporting import OnProgress


class ExamDesk:
    def __init__(self, session: Session, dock: Dock) -> None:
        self._session, self._dock, self._live = session, dock, LiveCards(dock)
        self._progress = Progress(session.cluster.home.progress_file, warn=print)
        self.sittings = Sittings(self._progress)
        self._practical, self._form = Practical(session, self.sittings), ExamPuzzles(self.sittings)
        self.tasks = PracticalView(self._practical)
        self.puzzles = PuzzlesView(self._form, session, dock, self.refresh)
        self._cards: dict[str, ExamCard] = {}
        for part, view in ((PUZZLES, self.puzzles), (PRACTICAL, self.tasks)):
            start = partial(self.start, part, None, None)
            self._add(part, view.card(start=start, finish=self.finish))
            results = ExamCard("exam_results", partial(result_values, self.sittings, part))
            self._add(f"results/{part}", results)
        for topic in TOPICS:
            opening = partial(self.open, topic)
            again = partial(opening, from_the_start=True)
            self._add(
                topic, self.tasks.task_card(topic, open=opening, again=again, check=self.check)
            )

    def bundle(self, card: str) -> Obj:
        return self._live.bundle(f"exam/{card}")

    def open_session(self, report: OnProgress) -> None:
        self._show_board()  # first, so that a task that comes back is never explained
        self._session.open(report)
        self._progress.record_visit(EXAM, None)
        with self._acting():
            self._resume(report)

    def start(self, part: str, seed: int | None, minutes: int | None, report: OnProgress) -> None:
        with self._acting():
            self._session.require_hold()
            if part == PRACTICAL:
                self._practical.start(seed, MINUTES if minutes is None else minutes)
            else:
                self._practical.save()  # what was tried on a task after its end
                self._form.start(seed)
            self._resume(report)

    def open(self, topic: str, report: OnProgress, from_the_start: bool = False) -> None:
        if reason := self.why_tasks_are_closed():
            raise SchedlabError(reason)
        with self._acting():
            self.tasks.rechecked = None
            self._practical.open(topic, report, from_the_start)

    def finish(self, report: OnProgress) -> str:
        """Returns the part that it ended."""

        def report_and_show(step: str) -> None:
            self._show_board()  # whose clock must stop while the tasks are judged
            report(step)

        with self._acting():
            if not (part := self._part_under_way):
                raise SchedlabError("No sitting is under way. `exam.results()` shows your result.")
            self.puzzles.finish() if part == PUZZLES else self._practical.finish(report_and_show)
        return part

    def check(self, report: OnProgress) -> CheckResult:
        with self._acting():
            self.tasks.rechecked = CheckResult(self._practical.check(report))
            return self.tasks.rechecked

    def why_tasks_are_closed(self) -> str | None:
        if self._part_under_way == PUZZLES:
            return "The puzzles have the cluster. Finish them first."
        if not (sitting := self._practical.sitting):
            return "The practical has not begun."
        if sitting.is_closed and not sitting.finished:
            return "The tasks are closed. `exam.finish()` judges them."
        return None

    def require_open_task(self, names: list[object]) -> None:
        """For applying objects of these names."""
        self._session.require_hold()
        sitting, topic = self._practical.sitting, self._practical.open_topic
        if (closed := self.why_tasks_are_closed()) or not (sitting and topic):
            reason = closed or "Open a task first, as in `exam.task(1)`."
            raise SchedlabError(f"Nothing was applied. {reason}")
        for number, other in enumerate(TOPICS, start=1):
            if other != topic and (name := exam_task(sitting.seed, other).workload) in names:
                raise SchedlabError(
                    f"Nothing was applied. `{name}` belongs to task {number}, and task "
                    f"{sitting.at} has the cluster. Run `exam.task({number})` first."
                )

    def refresh(self) -> None:
        self.tasks.look()
        self._show_board()
        for name in self._cards:
            self._live.refresh(name)

    @property
    def _part_under_way(self) -> str | None:
        return sitting.part if (sitting := self.sittings.under_way()) else None

    def _resume(self, report: OnProgress) -> None:
        if self._part_under_way == PUZZLES:
            self.puzzles.pose(report)
        elif self._part_under_way == PRACTICAL:
            self._show_board()
            self._dock.show("puzzle")
            try:
                self._practical.resume(report)
            finally:
                ExamClock(self._practical, self.refresh)

    def _show_board(self) -> None:
        if self._part_under_way != PUZZLES:
            self._dock.puzzle.show(self.tasks.on_the_board())

    def _add(self, name: str, card: ExamCard) -> None:
        card.work.refresh = partial(self._live.refresh, name := f"exam/{name}")
        self._cards[name] = card
        self._live.add(name, card)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        for card in self._cards.values():
            card.forget()
        try:
            yield
        finally:
            self.refresh()
