"""Running a lab for its page: the notebook, its drills, each "Try it", and each known answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course.cells import Cell, cells_of
from lab_helpers.course.definitions import Exercise, LabDefinition, TryIt
from lab_helpers.course.drills.engine import DRILL, Drills
from lab_helpers.course.session import Session
from lab_helpers.course.validation.kernel import uncoloured
from lab_helpers.course.validation.learner import NOT_YET, PASSED, ScriptedLearner, Wrong, expect
from lab_helpers.course.validation.try_its import hand_for, take_step
from lab_helpers.errors import SchedlabError
from lab_helpers.site.editor import Editor, Take, editor_on
from lab_helpers.site.footage import Cue, Footage

_DRILL_CALL = re.compile(r"^lab\.drill\(", re.MULTILINE)


@dataclass(frozen=True)
class PlayedAnswer:
    title: str
    cells: list[str]
    why: str
    take: Take  # it ends with the check's verdict


@dataclass(frozen=True)
class PlayedDrill:
    hints: list[str]
    repair: PlayedAnswer


@dataclass(frozen=True)
class RecordedCell:
    cell: Cell
    take: Take | None = None
    drill: PlayedDrill | None = None  # if one ends here


@dataclass(frozen=True)
class RecordedLab:
    lab: LabDefinition
    cells: list[RecordedCell]
    try_its: dict[str, list[Cue | None]]  # one for each step
    answers: dict[str, list[PlayedAnswer]]  # by exercise; the solution is last
    files: dict[str, bytes]


def record_lab(lab: LabDefinition, cluster: Cluster) -> RecordedLab:
    """Raises unless the lab does what it says, since a page must not show anything else."""
    footage = Footage(f"recordings/{lab.id}")
    with editor_on(cluster, footage) as editor:
        cells = list(record_cells(editor, Session(cluster, lab), cells_of(lab)))
        learner = ScriptedLearner(lab, editor.run)
        try_its = {
            name: list(_follow(editor, Session(cluster, lab), try_it))
            for name, try_it in lab.try_its.items()
        }
        answers = {name: list(_play(editor, learner, each)) for name, each in lab.exercises.items()}
    return RecordedLab(lab, cells, try_its, answers, footage.files())


def record_first_round(lab: LabDefinition, cluster: Cluster, footage: Footage) -> Cue:
    """Up to the answer of its first prediction."""
    with editor_on(cluster, footage) as editor:
        for cell in (cell for cell in cells_of(lab) if cell.is_code):
            cue = _run(editor, cell).cue
            if cue and cell.arguments_of("reveal"):
                return cue
    raise SchedlabError(f"{lab.id} has no prediction.")


def drill_ends(cells: Sequence[Cell]) -> Iterator[int]:
    """The position of each drill's check. If the notebook has none, the drill's own."""
    starts = [n for n, cell in enumerate(cells) if cell.is_code and _DRILL_CALL.search(cell.source)]
    for start, end in pairwise([*starts, len(cells)]):
        checks = (n for n in range(start, end) if DRILL in cells[n].arguments_of("check"))
        yield next(checks, start)


def record_cells(editor: Editor, session: Session, cells: Sequence[Cell]) -> Iterator[RecordedCell]:
    ends = set(drill_ends(cells))
    for position, cell in enumerate(cells):
        take = _run(editor, cell) if cell.is_code else None
        yield RecordedCell(cell, take, _repair(editor, session) if position in ends else None)


def _repair(editor: Editor, session: Session) -> PlayedDrill:
    faults = Drills(session).solution()
    cells = [f"!{command}" for fault in faults for command in fault.repair]
    cells += [f'lab.diagnose("{fault.cause}")' for fault in faults]
    for cell in cells:
        editor.run(cell)
    try:
        _check(editor, DRILL, PASSED)
    except Wrong as wrong:
        raise SchedlabError(f"The repair of the drill {wrong}") from None
    hints = [hint for fault in faults for hint in fault.hints]
    return PlayedDrill(hints, PlayedAnswer("The repair", ["\n".join(cells)], "", editor.take()))


def _check(editor: Editor, name: str, verdict: str, words: str = "") -> None:
    outputs = editor.run(f"lab.check({name!r})")
    results = (each for each in outputs if each.output_type == "execute_result")
    expect("".join(each.data["text/plain"] for each in results), verdict, words)


def _run(editor: Editor, cell: Cell) -> Take:
    for output in editor.run(cell.source, cell.id):
        if output.output_type == "error" and "raises-exception" not in cell.tags:
            start = cell.source.partition("\n")[0]
            raise SchedlabError(f"The cell `{start}` raised: {uncoloured(output.evalue)}")
    return editor.take()


def _follow(editor: Editor, session: Session, try_it: TryIt) -> Iterator[Cue | None]:
    _run(editor, Cell("", True, f"lab.try_it({try_it.name!r})"))
    hand = hand_for(session, try_it)
    for step in try_it.steps:
        take_step(session, hand, step)
        yield editor.take().cue


def _play(editor: Editor, learner: ScriptedLearner, exercise: Exercise) -> Iterator[PlayedAnswer]:
    def play(title: str, cells: list[str], verdict: str, words: str = "") -> Take:
        try:
            learner.start(exercise)
            editor.take()
            learner.run(*cells)
            _check(editor, exercise.name, verdict, words)
        except Wrong as wrong:
            raise SchedlabError(f"{title} of {exercise.name} {wrong}") from None
        return editor.take()

    for number, answer in enumerate(exercise.wrong, start=1):
        title = f"Wrong answer {number}"
        cells = [exercise.cell_of(answer, learner.starters[exercise.name]), *answer.then]
        yield PlayedAnswer(title, cells, "", play(title, cells, NOT_YET, answer.feedback))
    title, cells = "The solution", learner.solution_of(exercise)
    yield PlayedAnswer(title, cells, exercise.solution.why, play(title, cells, PASSED))
