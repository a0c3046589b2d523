"""The verbs of a lab's notebook."""

from collections.abc import Sequence
from functools import partial

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course import summaries
from lab_helpers.course.catalog import find_lab, not_found
from lab_helpers.course.drills.engine import DRILL, Drills
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.course.workload import Workload
from lab_helpers.kube.settle import settle_or_tell
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook import drills, questions
from lab_helpers.notebook.cards import Card, CheckResult, faint, hint_card, show
from lab_helpers.notebook.indicator import waiting, watching_trials
from lab_helpers.notebook.magics import register_magics
from lab_helpers.notebook.placements import every_workload, tell_placements
from lab_helpers.notebook.shell_lines import point_kubectl_at


def open_lab(name: str | int) -> "Lab":
    """Finds or starts the cluster. Resumes the lab if it holds the cluster, and else sets it up."""
    home = Home.default()
    point_kubectl_at(home)
    definition = find_lab(name)
    choices: list[str] = []
    with waiting("Looking for the cluster") as report:
        cluster = lifecycle.up(home, report=report, announce=choices.append)
        session = Session(cluster, definition)
        session.open(report)
    register_magics(session)
    print(f"{definition.title}: ready.", flush=True)
    nodes = f"{len(cluster.config.nodes)} nodes on the {cluster.backend} backend."
    show(faint(" ".join([*choices, nodes])))
    return Lab(session)


class Lab:
    """What `open_lab` returns."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._id = session.lab.id
        self._progress = Progress(session.cluster.home.progress_file, warn=print)
        self._drills = Drills(session, warn=print)

    def __repr__(self) -> str:
        return f"<Lab {self._id}>"

    # Setting the scene

    def start(self, name: str) -> None:
        """Sets the scene for an exercise or a round, whatever came before."""
        with waiting("Setting the scene") as report:
            snapshot = self._session.start(name, report)
        _tell_scene("The scene is set.", snapshot)

    def reset(self) -> None:
        """Undoes every change to the cluster. Your progress stays."""
        with waiting("Resetting") as report:
            snapshot = self._session.reset(report)
        _tell_scene("The cluster is as the lab began.", snapshot)

    # Looking

    def board(
        self,
        *,
        controls: Sequence[str] | None = None,
        labels: Sequence[str] | None = None,
        group_by: str | None = None,
        workload: str | None = None,
    ) -> None:
        """Shows the live board. What is left out is as the lab chose it."""
        from lab_helpers.board.display import show_board

        given = {"controls": controls, "labels": labels, "group_by": group_by, "workload": workload}
        chosen: Obj = {key: value for key, value in given.items() if value is not None}
        options = self._session.lab.board | chosen
        show_board(self._session, **options, on_inspect=self._drills.count_inspection)

    def where(self, *names: str, by: str | None = None, across: str | None = None) -> None:
        """Says where pods are, once they have settled: of the named workloads, or of all.

        `by` counts pods for each value of a node label. `across` gives the same counts without the
        values, largest first. "node" and "zone" are short for their labels.
        """
        snapshot, unfinished = self._look()
        workloads = [Workload.find(snapshot, name) for name in names] or every_workload(snapshot)
        lines = []
        for work in workloads:
            lines += [summaries.by_label(work, by)] if by else []
            lines += [summaries.across(work, across)] if across else []
            lines += [] if by or across else [summaries.summary(work)]
        tell_placements([*(lines or ["No workloads."]), *unfinished], workloads)

    def why(self, target: str | None = None) -> None:
        """Explains a pod or a workload, node by node; or else every pod that waits."""
        from lab_helpers.tools.explain.report import explain

        snapshot, _ = self._look()
        with waiting("Reading the scheduler's log"):
            report = explain(snapshot, target, self._session.cluster.scheduler_log())
        show({"text/plain": report.text(), "text/html": report.html()}, compared=report.summary())
        if self._drills.count_explanation(lambda workload: not target or workload in target):
            show(faint("That counts as a hint in this drill."))

    # Predictions

    def predict(self, name: str, choice: str | None = None) -> None:
        """Asks a question. Answer with its buttons, or with `choice`."""
        question = self._session.question(name)
        record = partial(self._progress.record_choice, self._id, name)
        if choice is not None:
            if (key := str(choice).strip("() ").lower()) not in question.options:
                raise not_found("option", choice, question.options)
            record(key)
        chosen = self._progress.of(self._id, "predictions").get(name, {}).get("choice")
        questions.ask(question, chosen, record)

    def reveal(self, name: str) -> None:
        """Puts a question to the cluster, and explains the answer."""
        question = self._session.question(name)
        with waiting("Asking the cluster") as report:
            finding = self._session.experiment(name, report)
        chosen = self._progress.record_answer(self._id, name, question.answer)
        questions.tell(question, finding, chosen)

    # Exercises

    def check(self, name: str) -> CheckResult:
        """Judges an exercise, or the "drill", by the live cluster."""
        if name == DRILL:
            with waiting("Checking") as report:
                return CheckResult(self._drills.check(report))
        return self._check(name, even_untouched=False)

    def hint(self, name: str) -> Card:
        """Shows one more hint each time."""
        if name == DRILL:
            return drills.hint(self._drills)
        hints = self._session.exercise(name).hints
        seen = self._progress.record_hint(self._id, name, len(hints))
        return hint_card(name, hints[:seen], len(hints))

    def solution(self, name: str) -> Card:
        """Shows one right answer, to put in the exercise's cell. It applies nothing."""
        if name == DRILL:
            return drills.solution(self._drills)
        exercise = self._session.exercise(name)
        with waiting("Reading the starter"):
            from lab_helpers.course import notebooks  # nbformat takes over a second to import

            starter = notebooks.starters(notebooks.read(self._session.lab.notebook))[name]
        self._progress.record_solution(self._id, name)
        cell = exercise.cell_of(exercise.solution, starter)
        return Card("One solution.", exercise.solution.why, "info", code=cell)

    # Drills

    def drill(self, level: int = 1, seed: int | None = None) -> None:
        """Builds an incident with `level` faults, and pages you. A seed always gives the same."""
        drills.start(self._drills, level, seed)

    def diagnose(self, cause: str | None = None) -> Card:
        """Names a cause of the drill's incident; or else lists the causes to choose from."""
        return drills.diagnose(self._drills, cause)

    def _check(self, name: str, even_untouched: bool) -> CheckResult:
        with waiting("Checking") as report, watching_trials(self._session) as watch:
            outcome = self._session.check(name, report, even_untouched, watch)
        if outcome.state != "not attempted":
            self._progress.record_check(self._id, name, outcome.state == "passed")
        return CheckResult(outcome)

    def _look(self) -> tuple[Snapshot, list[str]]:
        with waiting("Looking") as report:
            self._session.require_hold()
            return settle_or_tell(self._session.cluster.kube, report)


def _tell_scene(heading: str, snapshot: Snapshot) -> None:
    workloads = every_workload(snapshot)
    tell_placements([heading, *map(summaries.summary, workloads)], workloads)
