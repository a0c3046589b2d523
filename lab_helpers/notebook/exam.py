"""The verbs of the exam's notebook."""

from functools import partial

from lab_helpers.board.board import BoardOptions
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import not_found
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.exam.paper import TOPICS
from lab_helpers.course.exam.sittings import EXAM_FOLDER, PRACTICAL, PUZZLES
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.notebook.boards import show_unless_docked
from lab_helpers.notebook.cards import CheckResult, show
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.exam_batch import require_run_alone, watch_for_batches
from lab_helpers.notebook.exam_desk import ExamDesk
from lab_helpers.notebook.exam_results import result_text
from lab_helpers.notebook.indicator import waiting
from lab_helpers.notebook.magics import apply_plainly, register_apply
from lab_helpers.notebook.room import keep_in_touch
from lab_helpers.notebook.shell_lines import point_kubectl_at, tie_kubectl_to

_PARTS = (PUZZLES, PRACTICAL)
FIRST_CELL = "the notebook's first cell"


def open_exam() -> "Exam":
    """Finds or starts the cluster, and goes on with a sitting that is under way. It begins none."""
    home = Home.default()
    point_kubectl_at(home)
    definition = LabDefinition.load(EXAM_FOLDER)
    tie_kubectl_to(definition, FIRST_CELL)
    watch_for_batches()
    with waiting("Looking for the cluster") as report:
        session = Session(lifecycle.up(home, report=report), definition, FIRST_CELL)
        dock = Dock(session, BoardOptions())
        desk = ExamDesk(session, dock)
        desk.open_session(report)
    kube = session.cluster.kube
    register_apply(kube, partial(apply_plainly, kube, desk.require_open_task))
    print(f"{definition.title}: ready.", flush=True)
    keep_in_touch(home)
    return Exam(desk, dock)


class Exam:
    """What `open_exam` returns."""

    def __init__(self, desk: ExamDesk, dock: Dock) -> None:
        self._desk, self._dock = desk, dock

    def __repr__(self) -> str:
        return "<Exam>"

    def puzzles(self) -> None:
        """Shows the card of the puzzles, whose button starts a sitting."""
        self._show(PUZZLES, "The puzzles.")
        show_unless_docked(self._dock)

    def practical(self) -> None:
        """Shows the card of the practical, whose buttons start and finish a sitting."""
        self._show(PRACTICAL, "The practical.")

    def start(self, part: str, seed: int | None = None, minutes: int | None = None) -> None:
        """Begins a sitting of the "puzzles" or the "practical". `minutes` is the latter's limit."""
        if _known(part) == PUZZLES and minutes is not None:
            raise SchedlabError("The puzzles have no time limit. Leave `minutes` out.")
        require_run_alone()
        with waiting("Starting") as report:
            self._desk.start(part, seed, minutes, report)
        self._tell_puzzle() if part == PUZZLES else self.task(1)

    def answer(self, *choice: object, **pods: object) -> None:
        """Answers the puzzle at hand, and shows the next."""
        require_run_alone()
        with waiting("Setting the next puzzle"):
            self._desk.puzzles.answer(*choice, pods)
        self._tell_puzzle()

    def skip(self) -> None:
        """Goes on to the next puzzle with no answer."""
        require_run_alone()
        with waiting("Setting the next puzzle"):
            self._desk.puzzles.give(frozenset())
        self._tell_puzzle()

    def task(self, number: int) -> None:
        """Shows a task of the practical, and gives it the cluster, as you left it."""
        if type(number) is not int or not 1 <= number <= len(TOPICS):
            raise SchedlabError(f"There is no task {number!r}. Choose from 1 to {len(TOPICS)}.")
        if self._desk.sittings.under_way():  # the cells below would run again on finished work
            require_run_alone()
        topic = TOPICS[number - 1]
        if not (closed := self._desk.why_tasks_are_closed()):
            with waiting("Opening the task") as report:
                self._desk.open(topic, report)
        self._show(topic, f"Task {number}.", closed or self._desk.tasks.text_of(topic))

    def finish(self) -> None:
        """Ends the sitting that is under way, and shows its result."""
        require_run_alone()
        with waiting("Finishing") as report:
            part = self._desk.finish(report)
        self.results(part)

    def check(self) -> CheckResult:
        """After the practical, judges the open task again. Your result stays as it was."""
        with waiting("Checking") as report:
            return self._desk.check(report)

    def results(self, part: str | None = None) -> None:
        """By topic, the first sitting beside the latest: of one part, or of both."""
        for each in _PARTS if part is None else [_known(part)]:
            text = result_text(self._desk.sittings, each)
            self._show(f"results/{each}", f"The result of the {each}.", text)

    def _tell_puzzle(self) -> None:
        if self._desk.sittings.under_way():
            print(self._desk.puzzles.text())
        else:
            self.results(PUZZLES)

    def _show(self, card: str, caption: str, text: str = "") -> None:
        """What a card says depends on the learner's sittings, so nbval gets only a caption."""
        show(self._desk.bundle(card) | {"text/plain": text or caption}, compared=caption)


def _known(part: str) -> str:
    if part not in _PARTS:
        raise not_found("part", part, _PARTS)
    return part
