"""What comes out differently on another version of Kubernetes. Words alone are no difference.

Each difference starts with a line that names its subject, then a colon.
"""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from nbformat import NotebookNode

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import notebooks
from lab_helpers.course.definitions import Answer, Exercise, LabDefinition, Question
from lab_helpers.course.validation import kernel
from lab_helpers.course.validation.learner import NOT_YET, PASSED, ScriptedLearner, Wrong, noting
from lab_helpers.course.validation.recording_session import EVENT, INSTALL
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

# A `!kubectl` line that fails raises nothing, so its words are the only sign.
_REFUSAL = re.compile(r'^(error: |Error from server|The \w+ ".*" is invalid).*', re.MULTILINE)
_MOST_LINES = 6


def outcome_differences(lab: LabDefinition, cluster: Cluster) -> Iterator[str]:
    """Runs the notebook as committed, and tries each solution after its starter's check."""
    with _opened(lab, cluster) as (run_cell, learner):
        run = _NotebookRun(lab, run_cell, learner)
        try:
            for cell in notebooks.code_cells(notebooks.read(lab.notebook)):
                run.take(cell)
        except kernel.KernelLost as lost:
            run.differences.append(f"the kernel: {lost} The cells below that did not run.")
        else:
            run.name_what_never_came()
    yield from run.differences


def answer_differences(lab: LabDefinition, cluster: Cluster) -> Iterator[str]:
    """By verdict alone, since feedback may quote the scheduler. One difference an exercise."""
    if not lab.exercises:
        return
    with _opened(lab, cluster) as (_, learner):
        for exercise in lab.exercises.values():
            found: list[str] = []
            with noting(found, "its scene"):
                learner.start(exercise)
            for title, answer, verdict in () if found else _known_answers(exercise):
                with noting(found, title):
                    learner.start(exercise)
                    cell = exercise.cell_of(answer, learner.starters[exercise.name])
                    learner.run(cell, *answer.then)
                    learner.is_told(exercise, verdict)
            if found:
                yield _difference(
                    f"exercise {exercise.name}: known answers get other verdicts.", *found
                )


class _NotebookRun:
    def __init__(
        self, lab: LabDefinition, run_cell: kernel.RunCell, learner: ScriptedLearner
    ) -> None:
        self.differences: list[str] = []
        self._lab, self._run_cell, self._learner = lab, run_cell, learner
        self._unasked, self._unchecked = dict(lab.questions), dict(lab.exercises)
        self._starters_run: set[str | None] = set()
        # Which difference has left the cluster in a state that this round's cells don't expect.
        self._cause: int | None = None
        self._is_solved = False  # then the stored outputs, which are the starter's, say nothing

    def take(self, cell: NotebookNode) -> None:
        outputs = self._run_cell(cell.source)
        self._starters_run.add(notebooks.exercise_of(cell))
        events: list[Obj] = [o.data[EVENT] for o in outputs if EVENT in o.get("data", {})]
        for event in events:
            self._hear(event)
        self._compare_failure(cell, outputs, events[-1] if events else {})
        for event in events:
            is_due = event["name"] in self._starters_run & self._unchecked.keys()
            if event["kind"] == "checking" and is_due:
                self._try_solution(self._unchecked.pop(event["name"]), events[-1])

    def name_what_never_came(self) -> None:
        """Such as what stands below an error in its cell. It must not count as the same."""
        for name in self._unasked:
            self.differences.append(f"question {name}: the run never came to it.")
        for name in self._unchecked:
            self.differences.append(f"exercise {name}: the run never came to its check.")

    def _hear(self, event: Obj) -> None:
        name = event["name"]
        if event["kind"] == "scene":
            self._cause, self._is_solved = None, False
        elif event["kind"] == "asking":
            self._unasked.pop(name, None)
        elif event["kind"] == "answer" and event["option"] != self._lab.questions[name].answer:
            self._note(*_other_answer(self._lab.questions[name], event["option"], event["seen"]))
        elif event.get("state") == "passed" and name in self._starters_run & self._unchecked.keys():
            self._note(f"exercise {name}: the starter now passes.", event["message"])

    def _compare_failure(self, cell: NotebookNode, outputs: list[NotebookNode], last: Obj) -> None:
        error, refusal, old_refusal = _error(outputs), _refusal(outputs), _refusal(cell.outputs)
        must_raise = any(tag.endswith("raises-exception") for tag in notebooks.tags_of(cell))
        if error and not must_raise and last.get("kind") == "asking":
            self._note(f"question {last['name']}: its experiment now fails.", error)
        elif error and not must_raise and last.get("kind") == "checking":
            self._note(f"exercise {last['name']}: its check now fails with an error.", error)
        elif error and not must_raise:
            self._note_cause(f"{_subject(cell)}: it now raises an error.", error)
        elif must_raise and not error:
            self._note_cause(f"{_subject(cell)}: it no longer raises an error.", "")
        elif self._is_solved or not cell.execution_count:
            return
        elif refusal and not old_refusal:
            self._note_cause(f"{_subject(cell)}: kubectl now fails.", refusal)
        elif old_refusal and not refusal:
            self._note_cause(f"{_subject(cell)}: kubectl no longer fails.", f"Was: {old_refusal}")

    def _try_solution(self, exercise: Exercise, verdict: Obj) -> None:
        if self._cause is not None and verdict.get("state") == "not attempted":
            self._note(f"exercise {exercise.name}: its scene is not set.")
            return
        self._cause, self._is_solved = None, True  # since the scene is set again
        try:
            self._learner.start(exercise)
            self._learner.run(*self._learner.solution_of(exercise))
            self._learner.is_told(exercise, PASSED)
        except Wrong as wrong:
            self._note(f"exercise {exercise.name}: the solution no longer passes.", f"It {wrong}")

    def _note(self, heading: str, *details: str) -> None:
        """What follows a failed cell in its round is named under it, and not counted again."""
        if self._cause is None:
            self.differences.append(_difference(heading, *details))
        else:
            self.differences[self._cause] += f"\n  Perhaps because of that, {heading}"

    def _note_cause(self, heading: str, detail: str) -> None:
        if self._cause is None:
            text = _difference(heading, detail)
            same = (i for i, earlier in enumerate(self.differences) if earlier.startswith(text))
            self._cause = next(same, len(self.differences))  # several rounds may share a scene
            if self._cause == len(self.differences):
                self.differences.append(text)
        else:
            self._note(heading)


@contextmanager
def _opened(
    lab: LabDefinition, cluster: Cluster
) -> Iterator[tuple[kernel.RunCell, ScriptedLearner]]:
    with kernel.running(cluster) as run_cell:
        if error := _error(run_cell(INSTALL)):
            raise SchedlabError(_difference("the kernel: it can't load schedlab.", error))
        try:
            learner = ScriptedLearner(lab, run_cell)
        except Wrong as wrong:
            heading = "the lab: it does not open, so nothing was compared."
            raise SchedlabError(_difference(heading, f"It {wrong}")) from None
        yield run_cell, learner


def _known_answers(exercise: Exercise) -> Iterator[tuple[str, Answer, str]]:
    for number, answer in enumerate(exercise.right, start=1):
        yield f"right answer {number}", answer, PASSED
    for number, answer in enumerate(exercise.wrong, start=1):
        yield f"wrong answer {number}", answer, NOT_YET


def _other_answer(question: Question, option: str | None, seen: str) -> Iterator[str]:
    def line(key: str | None) -> str:
        known = question.options.get(key or "")
        return f"{key}: {known.says}" if known else "none of the options"

    yield f"question {question.name}: another answer came true."
    yield f"Stated: {line(question.answer)}"
    yield f"Now:    {line(option)}"
    yield f"Seen:   {seen}"
    if myth := question.myth:
        was, now = str(question.is_myth_true).lower(), str(option == myth.predicts).lower()
        verdict = f"still {was}" if was == now else f"was {was}, and is now {now}"
        yield f"Myth:   {verdict if option else f'was {was}, and is now open'}: {myth.claim}"


def _subject(cell: NotebookNode) -> str:
    """By its text, which a search finds, and which holds when cells move."""
    if name := notebooks.exercise_of(cell):
        return f"the starter of {name}"
    lines = [line for line in cell.source.splitlines() if line and not line.startswith("#")]
    first = next(iter(lines), "")
    named = re.search(r"\bname: ([\w.-]+)", cell.source) if first.startswith("%%") else None
    start = textwrap.shorten(first, 70, placeholder=" …")
    return f"cell `{start}` of {named[1]}" if named else f"cell `{start}`"


def _error(outputs: list[NotebookNode]) -> str:
    return next((f"{o.ename}: {o.evalue}" for o in outputs if o.output_type == "error"), "")


def _refusal(outputs: list[NotebookNode]) -> str:
    found = _REFUSAL.search("".join(o.text for o in outputs if o.output_type == "stream"))
    return found[0].strip() if found else ""


def _difference(heading: str, *details: str) -> str:
    lines = [line for detail in details for line in detail.splitlines()[:_MOST_LINES]]
    return "\n  ".join([heading, *lines])
