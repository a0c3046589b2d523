"""One lab's hold on the cluster: setting its scenes, and running its checks and experiments."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from filelock import FileLock, Timeout

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.environment import holder_of, takeover_words
from lab_helpers.cluster.idleness import note_use
from lab_helpers.cluster.reset.as_made import ROOT_CA
from lab_helpers.course import trials
from lab_helpers.course.catalog import not_found
from lab_helpers.course.catching_up import catch_up
from lab_helpers.course.checks.guard import Guard
from lab_helpers.course.checks.not_yet import NotYet
from lab_helpers.course.definitions import Exercise, LabDefinition, Question
from lab_helpers.course.journal import Journal
from lab_helpers.course.own_config import explaining_own_config
from lab_helpers.course.records import RECORDED_KINDS, load_snapshot, recorded, save_snapshot
from lab_helpers.course.review import Review
from lab_helpers.course.saved_work import SavedWork
from lab_helpers.course.scorecard import OnTrial, Scorecard, Watch, unheard, unwatched
from lab_helpers.course.stage import Stage
from lab_helpers.course.workload import NoSuchWorkload
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.model.marks import HOLDER, SCENE
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    is_system,
    is_terminating,
    labels_of,
    name_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, hearing, quiet, tell
from lab_helpers.text.wording import listed

State = Literal["not attempted", "not yet", "passed"]


@dataclass(frozen=True)
class Outcome:
    state: State
    message: str
    scorecard: Scorecard = ()
    after_trials: str = ""  # what they may have left changed


@dataclass(frozen=True)
class Observation:
    """What an experiment saw, and the option that this bears out: None if it is none of them."""

    option: str | None
    seen: str
    this_time: str = ""  # what may differ from run to run, such as the nodes that won ties


class Session:
    def __init__(self, cluster: Cluster, lab: LabDefinition, opening_cell: str = "") -> None:
        self.cluster = cluster
        self.lab = lab
        self._opening_cell = opening_cell or lab.opening_cell
        self.on_trial: OnTrial = unheard
        self.on_scene: Callable[[str], object] = lambda _scene: None
        self.was_set_up = False  # whether `open` had to take the cluster over
        self._baseline = cluster.home.cluster_dir / "scene.json"
        # Two kernels take turns at setting scenes and running trials.
        self._turn = FileLock(cluster.home.path / "scene.lock")
        self._journal = Journal(cluster)

    def open(self, report: OnProgress = quiet) -> None:
        """Resumes the lab if it holds the cluster, and else takes the cluster over."""
        with self._turn:
            marks = self._marks()
            holder, scene = marks.get(HOLDER), marks.get(SCENE)
            if holder and scene is not None and not self.cluster.home.half_back_file.exists():
                with suppress(ApiError):  # such as a learner's policy; a reset gets past that
                    trials.finish_undoing(self._journal, report)
                if holder == self.lab.id:
                    self._claim()
                    return
                report(f"Saving your work in {holder}")
                SavedWork(self.cluster, holder).save(scene, report)
                tell(f"Your work in lab {holder} is saved. It comes back when you open that lab.")
            if not self._bring_back(report):
                self._set_scene("", report)
                self.was_set_up = True

    def start(self, scene: str, report: OnProgress = quiet) -> Snapshot:
        if scene == "setup" or not self.lab.function("scenes", scene):
            scenes = [question.scene for question in self.lab.questions.values() if question.scene]
            raise not_found("exercise or scene", scene, [*self.lab.exercises, *scenes])
        with self._turn:
            self.require_hold()
            return self._set_scene(scene, report)

    def start_empty(
        self, scene: str, build: Callable[[Stage], None], report: OnProgress = quiet
    ) -> Snapshot:
        """A scene that is not in scenes.py, and does without the lab's `setup`."""
        with self._turn:
            self.require_hold()
            return self._build(scene, [build], report, is_judged=True)

    def start_bare(
        self, scene: str, build: Callable[[Stage], None], report: OnProgress = quiet
    ) -> Snapshot:
        """A scene that brings all its own workers, and that no check judges."""
        with self._turn:
            self.require_hold()
            return self._build(scene, [build], report, is_judged=False, workers=False)

    @property
    def scene(self) -> str | None:
        """The scene that is set, if this lab holds the cluster."""
        marks = self._marks()
        return marks.get(SCENE) if marks.get(HOLDER) == self.lab.id else None

    def reset(self, report: OnProgress = quiet) -> Snapshot:
        """Back to the lab's starting state."""
        with self._turn:
            self.require_hold()
            return self._set_scene("", report)

    def require_hold(self) -> None:
        """It also undoes a trial that was cut short, so that no new work is built on one."""
        if notice := self._notice(self._marks()):
            raise SchedlabError(notice)
        if self._journal.has_changes and not self._turn.is_locked:
            with suppress(Timeout), self._turn.acquire(blocking=False):  # or it is under way
                trials.finish_undoing(self._journal, quiet)

    def takeover_notice(self, snapshot: Snapshot) -> str | None:
        namespace = snapshot.get("Namespace", "kube-system")
        return self._notice(annotations_of(namespace)) if namespace else None

    def exercise(self, name: str) -> Exercise:
        if name not in self.lab.exercises:
            raise not_found("exercise", name, self.lab.exercises)
        return self.lab.exercises[name]

    def question(self, name: str) -> Question:
        if name not in self.lab.questions:
            raise not_found("question", name, self.lab.questions)
        return self.lab.questions[name]

    def stage(self, report: OnProgress = quiet) -> Stage:
        self.require_hold()
        return Stage(self.cluster, self.lab.folder, report)

    def check(
        self,
        name: str,
        report: OnProgress = quiet,
        even_untouched: bool = False,
        watch: Watch = unwatched,
    ) -> Outcome:
        """The validator asks `even_untouched`, to prove that the check itself fails the scene."""
        self.exercise(name)
        check = self.lab.function("checks", name)
        assert check, f"checks.py has no function for {name}"
        return self.judge(name, check, report, even_untouched, watch)

    def judge(
        self,
        name: str,
        check: Callable[[Review], str],
        report: OnProgress = quiet,
        even_untouched: bool = False,
        watch: Watch = unwatched,
        again: str = "",
        advises: bool = True,
    ) -> Outcome:
        """Runs a check, if the scene of this name is set and the learner has changed it.

        `again` is the call that sets the scene, if `lab.start` is not. Unless it `advises`, the
        feedback names no call to run next, and does not say what its trials did to the cluster.
        """
        with self._turn, explaining_own_config(self.cluster, self.lab):
            self.require_hold()
            before = load_snapshot(self._baseline)
            if self._marks().get(SCENE) != name or before is None:
                return Outcome("not attempted", f'Set the scene first: run `lab.start("{name}")`.')
            trials.finish_undoing(self._journal, report)
            now = recorded(self.cluster)
            same = (_fingerprint(now, k) == _fingerprint(before, k) for k in RECORDED_KINDS)
            if not even_untouched and all(same):
                return Outcome(
                    "not attempted",
                    "The cluster is as the exercise began. Make your change, then check again.",
                )
            guard = Guard(self.lab.is_strict, again or f'lab.start("{name}")', advises)
            folder = self.lab.folder
            review = Review(self.cluster, folder, report, before, watch, self.on_trial, guard)
            hurried = now if guard.is_strict else Snapshot([])
            with trials.without_ready_delays(self._journal, hurried, report):
                return _outcome(check, review, guard)

    def experiment(self, name: str, report: OnProgress = quiet) -> Observation:
        """Raises unless the cluster gives the question's stated answer."""
        question, finding = self.question(name), self.observe(name, report)
        if finding.option != question.answer:
            raise SchedlabError(
                f"This is not what the lab expects to see: {finding.seen}\n"
                f"A cell was skipped, or something else was changed. {_how_to_repeat(question)}"
            )
        return finding

    def observe(self, name: str, report: OnProgress = quiet) -> Observation:
        question = self.question(name)
        again = _how_to_repeat(question)
        with self._turn, explaining_own_config(self.cluster, self.lab):
            stage = self.stage(report)
            trials.finish_undoing(self._journal, report)
            if self._marks().get(SCENE) != question.scene:
                raise SchedlabError(f"The cluster is set for another round. {again}")
            experiment = self.lab.function("experiments", name)
            assert experiment, f"experiments.py has no function for {name}"
            try:
                finding: Observation = experiment(stage)
            except NoSuchWorkload as error:
                raise SchedlabError(f"{error}\n{again}") from None
        return finding

    def _set_scene(self, scene: str, report: OnProgress) -> Snapshot:
        steps = (self.lab.function("scenes", name) for name in ("setup", scene))
        is_judged = scene in self.lab.exercise_names
        return self._build(scene, [step for step in steps if step], report, is_judged)

    def _build(
        self,
        scene: str,
        steps: list[Callable[[Stage], None]],
        report: OnProgress,
        is_judged: bool,
        workers: bool = True,
    ) -> Snapshot:
        stage = Stage(self.cluster, self.lab.folder, report, self._clear(report, workers))
        # What it takes to set a scene is no lesson.
        with hearing(), explaining_own_config(self.cluster, self.lab):
            for step in steps:
                step(stage)
            snapshot = stage.snapshot
        if is_judged:
            save_snapshot(self._baseline, recorded(self.cluster))
        self.cluster.mark({SCENE: scene})
        self.on_scene(scene)
        return snapshot

    def _bring_back(self, report: OnProgress) -> bool:
        saved = SavedWork(self.cluster, self.lab.id)
        if not (work := saved.read()):
            return False
        self._clear(report)
        return saved.bring_back(work, report)

    def _clear(self, report: OnProgress, workers: bool = True) -> Snapshot:
        self._claim()
        self._journal.keep_only([])
        workers = workers and not self.lab.own_nodes
        snapshot = lifecycle.reset(self.cluster, report, self.lab.id, workers)
        self._claim()  # the cluster may be a new one
        self.cluster.home.half_back_file.unlink(missing_ok=True)
        return snapshot

    def _claim(self) -> None:
        if holder_of(self.cluster.home) != self.lab.id:
            write_atomically(self.cluster.home.holder_file, self.lab.id)

    def _notice(self, marks: dict[str, str]) -> str | None:
        holder = marks.get(HOLDER)
        return None if holder == self.lab.id else takeover_words(holder, self._opening_cell)

    def _marks(self) -> dict[str, str]:
        note_use(self.cluster.home)  # every verb comes this way
        try:
            namespace = self.cluster.kube.get("Namespace", "kube-system")
        except ApiError as refusal:
            if refusal.status != 403:
                raise
            # A learner has taken our rights away, and must still be able to reset.
            return {HOLDER: holder_of(self.cluster.home) or ""}
        return annotations_of(namespace) if namespace else {}


def _how_to_repeat(question: Question) -> str:
    call = f'lab.start("{question.scene}")' if question.scene else "lab.reset()"
    return f"Run `{call}`, then this round's cells in order."


def _outcome(check: Callable[[Review], str], review: Review, guard: Guard) -> Outcome:
    state: State = "not yet"
    try:
        if guard.is_strict:
            catch_up(review)
        message = check(review)
        if guard.has_yet_to_look:
            review.allow()
        guard.conclude()
        state = "passed"
        message = "\n".join([message, *filter(None, dict.fromkeys(guard.warnings))])
    except (NotYet, NoSuchWorkload) as shortfall:
        message = str(shortfall)
    except StillWaiting as waiting:
        message = f"the cluster has not come to rest. It is waiting for {waiting.missing}."
    after = (
        "Your specs are as they were, but pods and nodes may have been replaced."
        if guard.may_replace_nodes
        else "Your specs and the nodes are as they were, but pods may have been replaced."
    )
    if guard.advises and review.tried:
        message += f"\nThis check ran a trial: {'; '.join(review.tried)}. {after}"
    if guard.advises and guard.were_set_aside:
        names = listed([f"`{name}`" for name in guard.were_set_aside])
        message += f"\nThe trials ran without {names}, which the check deleted and made again."
    return Outcome(state, message, review.scorecard, after)


def _fingerprint(snapshot: Snapshot, kind: str) -> set[str]:
    """All that a learner can change, and nothing that changes by itself."""

    def essence(obj: Obj) -> str:
        rest = {key: value for key, value in obj.items() if key not in ("metadata", "status")}
        room = None
        if obj["kind"] == "Node":
            room = obj["status"].get("allocatable")
            # Waking the scheduler stamps a taint for a moment.
            taints = [taint | {"timeAdded": None} for taint in taints_of(obj)]
            rest["spec"] = obj["spec"] | {"taints": taints}
        ending = is_terminating(obj)
        return json.dumps([uid_of(obj), labels_of(obj), rest, room, ending], sort_keys=True)

    objects = (o for o in snapshot.of_kind(kind) if not is_system(o) and name_of(o) != ROOT_CA)
    return set(map(essence, objects))
