"""What a check works with: the stage, the requirements, and trials."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any, Literal

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import summaries, trials
from lab_helpers.course.checks.guard import Guard
from lab_helpers.course.checks.not_yet import NotYet, require
from lab_helpers.course.journal import Journal
from lab_helpers.course.requirements import Requirements
from lab_helpers.course.scorecard import (
    OnTrial,
    Scorecard,
    Trial,
    Watch,
    shortfall,
    unheard,
    unwatched,
)
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import capitalised


class Review(Requirements):
    def __init__(
        self,
        cluster: Cluster,
        folder: Path,
        report: OnProgress,
        before: Snapshot,
        watch: Watch = unwatched,
        on_trial: OnTrial = unheard,
        guard: Guard | None = None,
    ) -> None:
        self._journal = Journal(cluster)
        super().__init__(self._journal.cluster, folder, report, before, guard or Guard())
        self.tried: list[str] = []  # the trials that were run, outside a scorecard
        self.scorecard: Scorecard = ()
        self._watch = watch
        self._on_trial = on_trial

    def require_rolls_out(self, name: str, advice: str) -> None:
        """A trial: the next rollout finishes. `advice` follows the news that it did not."""
        require(
            not self.workload(name).obj["spec"].get("paused"),
            f"`{name}` is paused, so it rolls nothing out.",
        )
        with self.trial(f"Rolling out {name}"):
            self.roll_out(name)
            work = self.workload(name)
            require(
                not work.outdated and len(work.running) == work.replicas,
                f"the next rollout got stuck. {summaries.summary(work)}.\n{advice}",
            )

    @contextmanager
    def trial(self, what: str) -> Iterator[None]:
        """An experiment, such as "Draining worker-a1". Specs and nodes are put back afterwards."""
        self.tried.append(what)
        with self._undone_afterwards(what):
            try:
                yield
            except (NotYet, StillWaiting) as failure:
                self._on_trial("failed", _finding(failure))
                raise
            self._on_trial("passed", "")

    def run_trials(self, series: Mapping[str, Callable[["Review"], str]]) -> None:
        """Runs each named trial, whatever became of the last, and requires that all pass.

        A trial ends as a check does: with the sentence for a pass, or through `require`.
        """
        self.scorecard = tuple(map(Trial, series))
        for name, trial in series.items():
            self._score(name, state="running")
            with self._undone_afterwards(name):
                state: Literal["passed", "failed"]
                try:
                    state, finding = "passed", trial(self)
                except (NotYet, StillWaiting) as failure:
                    state, finding = "failed", _finding(failure)
                self._on_trial(state, finding)
            self._score(name, state=state, finding=capitalised(finding))
        if failures := shortfall(self.scorecard):
            raise NotYet(failures)

    def this_time(self, note: str) -> None:
        """Says of the running trial what ties may change, such as its victim. It is not stored."""
        (running,) = (trial for trial in self.scorecard if trial.state == "running")
        self._score(running.name, this_time=note)

    def kubectl(self, arguments: str, stdin: str = "") -> CompletedProcess[str]:
        self._catch_up()
        with self._journal.watching():
            return super().kubectl(arguments, stdin)

    def _score(self, name: str, **news: Any) -> None:
        self.scorecard = tuple(replace(t, **news) if t.name == name else t for t in self.scorecard)
        self._watch(self.scorecard)

    @contextmanager
    def _undone_afterwards(self, what: str) -> Iterator[None]:
        if self._guard.has_yet_to_look:
            self.allow()
        report = self.report
        self.report = lambda step: report(f"Trial: {what}. {step}")
        self.report("")
        self._on_trial("trial", what)
        try:
            with (
                trials.undone_afterwards(self._journal, self.report),
                self._journal.recording(at_risk=self.snapshot),
            ):
                if leftovers := self._guard.set_aside():
                    self.delete(*leftovers)
                yield
        finally:
            self.settle()
            self.report = report
            self._on_trial("restored", "")


def _finding(failure: NotYet | StillWaiting) -> str:
    if isinstance(failure, StillWaiting):
        return f"Gave up waiting for {failure.missing}."
    return str(failure)
