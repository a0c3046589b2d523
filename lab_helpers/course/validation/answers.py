"""Trying every starter and every known answer, in a kernel, as a learner would."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import notebooks
from lab_helpers.course.definitions import Exercise, LabDefinition
from lab_helpers.course.validation import kernel


@dataclass
class _Attempt:
    title: str
    cells: list[NotebookNode]  # the scene, the answer and the check
    expected: Literal["Passed", "Not yet"]
    feedback: str = ""
    may_raise: bool = False

    @property
    def said(self) -> str:
        return "".join(o.text for o in self.cells[-1].outputs if o.get("name") == "stdout").strip()


def answer_problems(lab: LabDefinition, cluster: Cluster) -> Iterator[str]:
    starters = notebooks.starters(notebooks.read(lab.notebook))
    groups = [list(_attempts(exercise, starters[name])) for name, exercise in lab.exercises.items()]
    if not groups:
        return
    opening = new_code_cell(f"from lab_helpers import open_lab\nlab = open_lab({lab.id!r})")
    notebook = new_notebook()
    notebook.cells = [opening, *(cell for group in groups for a in group for cell in a.cells)]
    kernel.run(notebook, cluster, allow_errors=True)
    for group in groups:
        yield from filter(None, map(_problem, group))
        wrong = [attempt for attempt in group if attempt.feedback]
        for attempt in wrong:
            if twin := next(
                (o for o in wrong if o is not attempt and o.said == attempt.said), None
            ):
                yield f"{attempt.title} gets the same feedback as {twin.title}"


def _attempts(exercise: Exercise, starter: str) -> Iterator[_Attempt]:
    """The solution itself is proven by the solved notebook."""
    name = exercise.name

    def cells(*sources: str, check: str = f"print(lab.check({name!r}))") -> list[NotebookNode]:
        return [new_code_cell(source) for source in (f"lab.start({name!r})", *sources, check)]

    # Past the short cut for an untouched scene, so that the check itself has to fail the starter.
    forced = cells(starter, check=f"print(lab._check({name!r}, even_untouched=True))")
    yield _Attempt(f"the starter of {name}", forced, "Not yet", may_raise=True)
    for number, answer in enumerate(exercise.right, start=1):
        text = exercise.cell_of(answer, starter)
        yield _Attempt(f"right answer {number} of {name}", cells(text, *answer.then), "Passed")
    for number, answer in enumerate(exercise.wrong, start=1):
        tried = cells(exercise.cell_of(answer, starter), *answer.then)
        yield _Attempt(f"wrong answer {number} of {name}", tried, "Not yet", answer.feedback)


def _problem(attempt: _Attempt) -> str | None:
    for cell in attempt.cells:
        is_answer = cell is not attempt.cells[0] and cell is not attempt.cells[-1]
        for output in cell.outputs:
            if output.output_type == "error" and not (is_answer and attempt.may_raise):
                start = cell.source.partition("\n")[0]
                return f"{attempt.title}: the cell `{start}` raised {output.ename}: {output.evalue}"
    if not attempt.said.startswith(attempt.expected):
        return f"{attempt.title} should get `{attempt.expected}`, and got: {attempt.said}"
    if " ".join(attempt.feedback.split()) not in " ".join(attempt.said.split()):
        return f"{attempt.title} should be told `{attempt.feedback}`, and got: {attempt.said}"
    return None
