"""The verbs of a lab's notebook."""

from collections.abc import Sequence
from functools import partial

from lab_helpers import material
from lab_helpers.board.board import BoardOptions
from lab_helpers.classroom.room.attendance import Attendance
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course import summaries
from lab_helpers.course.catalog import find_lab, not_found
from lab_helpers.course.drills.engine import DRILL, Drills
from lab_helpers.course.own_config import misfit
from lab_helpers.course.progress import Progress
from lab_helpers.course.puzzles.views import as_text
from lab_helpers.course.session import Session
from lab_helpers.course.workload import Workload
from lab_helpers.differences import line_on
from lab_helpers.kube.settle import settle_or_tell
from lab_helpers.model.objects import Obj
from lab_helpers.model.owners import ObjectRef, workload_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook import drills
from lab_helpers.notebook.boards import inline_board, show_board, show_unless_docked
from lab_helpers.notebook.cards import Card, CheckResult, faint, show
from lab_helpers.notebook.cells import after_this_cell
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.exercises import Exercises
from lab_helpers.notebook.indicator import waiting, watching_trials
from lab_helpers.notebook.live_cards import LiveCards, card_bundle
from lab_helpers.notebook.magics import register_magics
from lab_helpers.notebook.placements import every_workload, tell_placements
from lab_helpers.notebook.puzzle_board import PuzzleBoard
from lab_helpers.notebook.puzzles import Practice
from lab_helpers.notebook.questions import Questions
from lab_helpers.notebook.replays import TrialMarks, replay_buttons
from lab_helpers.notebook.room import RoomVerbs, keep_in_touch
from lab_helpers.notebook.room_card import RoomCard
from lab_helpers.notebook.room_drill import RoomDrill
from lab_helpers.notebook.room_puzzle import RoomPuzzle
from lab_helpers.notebook.rounds import Rounds
from lab_helpers.notebook.shell_lines import point_kubectl_at, tie_kubectl_to
from lab_helpers.notebook.try_its import show_try_it
from lab_helpers.reporting import hearing, quiet


def open_lab(name: str | int) -> "Lab":
    """Finds or starts the cluster. Resumes the lab if it holds the cluster, and else sets it up."""
    home = Home.default()
    point_kubectl_at(home)
    definition = find_lab(name)
    tie_kubectl_to(definition)
    with waiting("Looking for the cluster") as report:
        cluster = lifecycle.up(home, report=report)
        session = Session(cluster, definition)
        dock = Dock(session, BoardOptions())  # first, so that it sees the first pods being placed
        session.open(report)
    register_magics(session)
    print(f"{definition.title}: ready.", flush=True)
    count = "This lab has its own" if definition.own_nodes else len(cluster.config.nodes)
    nodes = f"{count} nodes on the {cluster.backend} backend."
    is_simulated = cluster.is_simulated or definition.own_nodes
    lines = [f"{nodes} {line_on('no-containers')}" if is_simulated else nodes]
    if definition.folder.parent == material.LABS and definition.exercise_names:
        lines += filter(None, [misfit(cluster)])
    show(faint("\n".join(lines)))
    keep_in_touch(home)
    return Lab(session, dock)


class Lab:
    """What `open_lab` returns."""

    def __init__(self, session: Session, dock: Dock) -> None:
        self._session = session
        self._id = session.lab.id
        self._progress = Progress(session.cluster.home.progress_file, warn=print)
        self._drills = Drills(session, warn=print)
        self._dock = dock
        self._dock.on_inspect = self._drills.count_explanation  # a click gives as much away
        self._dock.handlers["resume"] = lambda _: self._resume()
        self._rounds = Rounds(session, self._dock)
        self._cards = LiveCards(self._dock)
        trials = TrialMarks(self._dock)
        session.on_trial, session.on_scene = trials.hear, self._follow
        self._exercises = Exercises(
            session, self._progress, self._cards, trials, self._rounds.set_up
        )
        self._questions = Questions(session, self._progress, self._cards)
        self._exercises.follow(self._rounds.scene)
        self._puzzles = PuzzleBoard(session, self._dock)
        self._practice = Practice(session, self._progress, self._puzzles, self._cards)
        self._practice.resume(self._rounds.scene)
        attendance = Attendance(session.cluster.home)
        puzzle = RoomPuzzle(self._id, attendance, self._progress, self._puzzles)
        drill = RoomDrill(self._id, self._drills, self._progress, self._rounds.set_up)
        strip = RoomCard(attendance, puzzle, drill)
        strip.resume(self._rounds.scene)
        self._room = RoomVerbs(strip, self._cards, self._dock)

    def __repr__(self) -> str:
        return f"<Lab {self._id}>"

    # Setting the scene

    def start(self, name: str) -> None:
        """Sets the scene for an exercise or a round, whatever came before."""
        with waiting("Setting the scene") as report:
            snapshot = self._exercises.start(name, report)
        _tell_scene("The scene is set.", snapshot)
        if self._exercises.is_meant(name):
            show(self._cards.bundle(self._exercises.card_name(name)))

    def reset(self) -> None:
        """Undoes every change to the cluster. Your progress stays."""
        with waiting("Resetting") as report:
            snapshot = self._session.reset(report)
        self._rounds.set_up()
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
        """Sets the board up for this round. What is left out is as the lab chose it."""
        given = {"controls": controls, "labels": labels, "group_by": group_by, "workload": workload}
        chosen: Obj = {key: value for key, value in given.items() if value is not None}
        show_board(self._dock, options := self._rounds.options(chosen))
        self._rounds.remember(options)

    def try_it(self, name: str) -> None:
        """Sets a scene, opens the board's controls, and lists the steps to take with them."""
        if not (try_it := self._session.lab.try_its.get(name)):
            raise not_found("Try it", name, self._session.lab.try_its)
        with waiting("Setting the scene") as report:
            scene = try_it.scene
            self._session.start(scene, report) if scene else self._session.reset(report)
        show_try_it(try_it)
        if self._dock.is_attached:  # a small picture of the board would add nothing beside it
            self._rounds.remember(options := self._rounds.options(try_it.board))
            self._dock.set_up(options)
            self._dock.show("controls")
        else:
            self.board(**try_it.board)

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
        from lab_helpers.kube.live import with_autoscaler_events
        from lab_helpers.tools.explain.report import explain

        snapshot, _ = self._look()
        with waiting("Reading the scheduler's log"):
            snapshot = with_autoscaler_events(self._session.cluster.kube, snapshot)
            report = explain(snapshot, target, self._session.cluster.scheduler_log())
        show({"text/plain": report.text(), "text/html": report.html()}, compared=report.summary())
        if self._drills.count_explanation(_workload_behind(snapshot, report.target)):
            show(faint("That counts as a hint in this drill."))

    # Predictions

    def predict(self, name: str, choice: str | None = None) -> None:
        """Asks a question. Answer with its buttons, or with `choice`."""
        self._questions.ask(name, choice)

    def reveal(self, name: str) -> None:
        """Puts a question to the cluster, and explains the answer."""
        self._questions.reveal(name)

    # Exercises

    def check(self, name: str) -> CheckResult:
        """Judges an exercise, or the "drill", by the live cluster."""
        if name == DRILL:
            with waiting("Checking") as report:
                return CheckResult(self._drills.check(report))
        return self._check(name, even_untouched=False)

    def hint(self, name: str) -> Card:
        """Shows one more hint each time, and last the solution with its key parts left blank."""
        if name == DRILL:
            return drills.hint(self._drills)
        return self._exercises.hint(name)

    def solution(self, name: str) -> Card:
        """Shows one right answer, to put in the exercise's cell. It applies nothing."""
        if name == DRILL:
            return drills.solution(self._drills)
        with waiting("Reading the starter"):
            return self._exercises.solution(name)

    # Puzzles

    def puzzle(self, topic: str | None = None, level: int = 1, seed: int | None = None) -> None:
        """Sets a puzzle, in place of the lab's scene. With no topic, one that you need most."""
        with waiting("Setting the puzzle") as report:
            puzzle = self._practice.start(topic, level, seed, report)
        text = as_text(puzzle)
        bundle = self._cards.bundle(self._practice.card_name) | {"text/plain": text}
        show(bundle, compared="A fresh puzzle is ready." if seed is None else text)
        show_unless_docked(self._dock)

    def answer(self, *choice: object, **pods: object) -> Card | None:
        """Answers the puzzle: with nodes, an option, or when each pod goes."""
        with waiting("Asking the cluster"):
            reply = self._puzzles.answer(*choice, pods)
        return reply if isinstance(reply, Card) else None

    # Drills

    def drill(self, level: int = 1, seed: int | None = None) -> None:
        """Builds an incident with `level` faults, and pages you. A seed always gives the same."""
        drills.start(self._drills, level, seed)
        self._rounds.set_up()

    def diagnose(self, cause: str | None = None) -> Card:
        """Names a cause of the drill's incident; or else lists the causes to choose from."""
        return drills.diagnose(self._drills, cause)

    # A workshop's room

    def join(self, url: str | None = None, name: str | None = None) -> None:
        """Sends your progress to an instructor's room, from every lab, until you leave."""
        self._room.join(url, name)

    def leave(self) -> None:
        """Leaves the room. No more is sent."""
        self._room.leave()

    def room(self) -> None:
        """Shows the room's vote or drill in this cell, for editors that have no dock."""
        self._room.show()

    def ask_for_help(self, asking: bool = True) -> None:
        """Tells the instructor that you would like help; or, with False, that you are fine."""
        self._room.ask_for_help(bool(asking))

    def vote(self, *choice: object, **pods: object) -> None:
        """Answers the room's open vote: with an option's number, or as one answers a puzzle."""
        self._room.vote(choice, pods)

    def _check(self, name: str, even_untouched: bool) -> CheckResult:
        board = partial(inline_board, self._dock, self._rounds.options({"controls": ()}))
        with waiting("Checking") as report, watching_trials(board) as watch:
            result = self._exercises.check(name, report, watch, even_untouched)
        if replays := self._exercises.cards[name].replays:
            after_this_cell(lambda: show(card_bundle(replay_buttons(replays))))
        return result

    def _follow(self, scene: str) -> None:
        self._rounds.follow(scene)
        self._exercises.follow(scene)
        self._puzzles.follow(scene)
        self._room.follow_scene()
        self._cards.refresh(self._practice.card_name)

    def _resume(self) -> None:
        with hearing() as told:
            note = self._rounds.resume(quiet)
        if note:
            self._dock.send({"type": "note", "text": " ".join([note, *told])})

    def _look(self) -> tuple[Snapshot, list[str]]:
        with waiting("Looking") as report:
            self._session.require_hold()
            return settle_or_tell(self._session.cluster.kube, report)


def _workload_behind(snapshot: Snapshot, target: ObjectRef | None) -> str | None:
    if target is None:
        return None
    obj = snapshot.get(target.kind, target.name, target.namespace)
    return workload_of(snapshot, obj).name if obj else target.name


def _tell_scene(heading: str, snapshot: Snapshot) -> None:
    workloads = every_workload(snapshot)
    tell_placements([heading, *map(summaries.summary, workloads)], workloads)
