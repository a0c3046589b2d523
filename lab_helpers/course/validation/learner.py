"""Working through an exercise in a kernel, a cell at a time, as a learner would."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from nbformat import NotebookNode

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import notebooks
from lab_helpers.course.definitions import Exercise, LabDefinition
from lab_helpers.course.validation import kernel
from lab_helpers.kube.waiting import poll

PASSED, NOT_YET = "Passed", "Not yet"


class Wrong(Exception):
    """The lab did not do as it should. The text follows the name of the answer that was tried."""


class ScriptedLearner:
    def __init__(self, lab: LabDefinition, run_cell: kernel.RunCell) -> None:
        self._run_cell = run_cell
        self._restarted_at = 0
        self._notebook = notebooks.read(lab.notebook)
        self.starters = notebooks.starters(self._notebook)
        self.run(f"from lab_helpers import open_lab\nlab = open_lab({lab.id!r})")

    def run(self, *cells: str, may_raise: bool = False) -> str:
        """Returns what the last cell printed."""
        outputs = []
        for cell in cells:
            outputs = self._restart(cell) if "rollout restart" in cell else self._run_cell(cell)
            error = next((output for output in outputs if output.output_type == "error"), None)
            if error and not may_raise:
                start = cell.partition("\n")[0]
                raise Wrong(f"has a cell `{start}` that raised {error.ename}: {error.evalue}")
        return "".join(output.text for output in outputs if output.get("name") == "stdout").strip()

    def _restart(self, cell: str) -> list[NotebookNode]:
        """kubectl refuses a second restart in the same second. No person is that quick."""
        poll(lambda: int(time.time()) > self._restarted_at, "the next second")
        outputs = self._run_cell(cell)
        self._restarted_at = int(time.time())
        return outputs

    def start(self, exercise: Exercise) -> None:
        self.run(f"lab.start({exercise.name!r})")

    def solution_of(self, exercise: Exercise) -> list[str]:
        """With the notebook's cells between the exercise's own and its check."""
        cell = exercise.cell_of(exercise.solution, self.starters[exercise.name])
        return [cell, *notebooks.cells_before_check(self._notebook, exercise.name)]

    def check(self, exercise: Exercise, even_untouched: bool = False) -> str:
        call = f"_check({exercise.name!r}, True)" if even_untouched else f"check({exercise.name!r})"
        return self.run(f"print(lab.{call})")

    def is_told(
        self, exercise: Exercise, verdict: str, words: str = "", even_untouched: bool = False
    ) -> str:
        return expect(self.check(exercise, even_untouched), verdict, words)


def expect(said: str, verdict: str, words: str = "") -> str:
    if not said.startswith(verdict):
        raise Wrong(f"should get `{verdict}`, and got: {said}")
    if " ".join(words.split()) not in " ".join(said.split()):
        raise Wrong(f"should be told `{words}`, and got: {said}")
    return said


@contextmanager
def learner_of(lab: LabDefinition, cluster: Cluster) -> Iterator[ScriptedLearner]:
    with kernel.running(cluster) as run_cell:
        yield ScriptedLearner(lab, run_cell)


@contextmanager
def noting(problems: list[str], title: str) -> Iterator[None]:
    try:
        yield
    except Wrong as wrong:
        problems.append(f"{title} {wrong}")
