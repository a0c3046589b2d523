"""A lab's drills: starting one, naming its causes, hints, and the verdict."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Literal

from lab_helpers.course.catalog import all_labs, not_found
from lab_helpers.course.catching_up import catch_up
from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.drills import attempt as attempts
from lab_helpers.course.drills.attempt import Attempt
from lab_helpers.course.drills.debrief import score_line, shortest_way
from lab_helpers.course.drills.dice import random_seed, require_whole
from lab_helpers.course.drills.incident import Fault, Incident
from lab_helpers.course.progress import Progress
from lab_helpers.course.records import recorded
from lab_helpers.course.review import Review
from lab_helpers.course.session import Outcome, Session
from lab_helpers.course.stage import Stage
from lab_helpers.errors import SchedlabError
from lab_helpers.reporting import OnProgress, quiet
from lab_helpers.text.wording import counted

DRILL = "drill"  # the scene's name, and what `check`, `hint` and `solution` take
LEVELS = (1, 2, 3)
_SEEDS_TO_CHOOSE_FROM = 8
_NO_DRILL = "No drill is under way. `lab.drill()` starts one."


@dataclass(frozen=True)
class Reply:
    verdict: Literal["right", "close", "wrong"]
    message: str


class Drills:
    """It keeps nothing itself: an incident is made again from its level and seed."""

    def __init__(self, session: Session, warn: OnProgress = quiet) -> None:
        self._session = session
        self._home = session.cluster.home
        self._progress = Progress(self._home.progress_file, warn)

    @property
    def causes(self) -> dict[str, str]:
        return dict(self._package().CAUSES)

    @property
    def example_cause(self) -> str:
        """A lab of version 1 has stored `cordon`, whatever its causes are."""
        is_known = "cordon" in self.causes or not self._session.lab.is_strict
        return "cordon" if is_known else next(iter(self.causes))

    def fresh_seed(self, level: int) -> int:
        """Of a few random seeds, the one with the most causes that the learner has yet to meet."""
        met = self._causes_met()
        seeds = [random_seed() for _ in range(_SEEDS_TO_CHOOSE_FROM)]
        return min(
            seeds, key=lambda seed: sum(f.cause in met for f in self._incident(level, seed).faults)
        )

    def start(self, level: int, seed: int, report: OnProgress = quiet) -> str:
        """Returns the page."""
        incident = self._incident(level, seed)

        def build(stage: Stage) -> None:
            incident.build(stage)
            catch_up(stage)
            attempts.save(self._home, Attempt(level, seed))

        snapshot = self._session.start_empty(DRILL, build, report)
        with self._editing() as attempt:
            attempt.page = incident.page(snapshot)
        return attempt.page

    def page_under_way(self, level: int, seed: int) -> str:
        """Empty unless this incident is in the cluster."""
        if not self._is_under_way():
            return ""
        attempt = attempts.load(self._home)
        return attempt.page if (attempt.level, attempt.seed) == (level, seed) else ""

    def diagnose(self, cause: str) -> Reply:
        name = "-".join(str(cause).lower().replace("_", " ").split())
        if name not in self.causes:
            raise not_found("cause", cause, self.causes)
        incident = self._current()
        with self._editing() as attempt:
            if name in (fault.cause for fault in incident.faults):
                attempt.named = sorted({*attempt.named, name})
                left = len(_unnamed(incident, attempt))
                rest = (
                    f"{counted(left, 'more cause')} to name." if left else "None is left to name."
                )
                return Reply("right", f"`{name}` is a cause. {rest}")
            for fault in incident.faults:
                if name in fault.near_misses:
                    return Reply("close", fault.near_misses[name])
            attempt.wrong = sorted({*attempt.wrong, name})
        reasons = [d.harmless for d in incident.distractions if d.cause == name]
        reasons += [incident.innocent[name]] if name in incident.innocent else []
        return Reply("wrong", " ".join([f"`{name}` is not what holds it back.", *reasons]))

    def hints(self, report: OnProgress = quiet) -> tuple[list[str], int]:
        """One more hint on the fault at hand. Returns those seen, and how many it has."""
        incident = self._current()
        settled = catch_up(self._session.stage(report))
        obstacles = incident.obstacles(recorded(self._session.cluster, settled))
        with self._editing() as attempt:
            standing = [fault for fault in incident.faults if fault.cause in obstacles]
            fault = next(iter(standing or _unnamed(incident, attempt)), None)
            if fault is None:
                return [], 0
            seen = min(attempt.hints.get(fault.cause, 0) + 1, len(fault.hints))
            attempt.hints[fault.cause] = seen
        return fault.hints[:seen], len(fault.hints)

    def count_explanation(self, workload: str | None) -> bool:
        """Counts a hint if a drill is under way, and this is its workload. None stands for all."""
        if not self._session.lab.has_drills or self._session.scene != DRILL:
            return False
        broken = self._current().workload
        with self._editing() as attempt:
            counts = not attempt.debrief and workload in (None, broken)
            attempt.explanations += counts
        return counts

    def solution(self) -> list[Fault]:
        incident = self._current()
        with self._editing() as attempt:
            attempt.saw_solution = True
        return list(incident.faults)

    def check(self, report: OnProgress = quiet) -> Outcome:
        if not self._is_under_way():
            return Outcome("not attempted", _NO_DRILL)
        incident = self._current()

        def judge(review: Review) -> str:
            if not self._session.lab.is_strict:  # there, every check begins so
                catch_up(review)
            repaired = incident.check(review)
            left = len(_unnamed(incident, attempts.load(self._home)))
            require(
                not left,
                f"the repair is sound, but the report lacks {counted(left, 'cause')}. "
                "`lab.diagnose()` lists those to choose from.",
            )
            return repaired

        attempt = attempts.load(self._home)
        again = f"lab.drill(level={attempt.level}, seed={attempt.seed})"
        outcome = self._session.judge(DRILL, judge, report, again=again)
        if outcome.state == "not yet":
            lab = self._session.lab.id
            self._progress.record_failed_drill_check(lab, attempt.level, attempt.seed)
        if outcome.state != "passed":
            return outcome
        with self._editing() as attempt:
            attempt.debrief = attempt.debrief or self._conclude(incident, attempt)
        return Outcome("passed", f"{outcome.message}\n{attempt.debrief}")

    @contextmanager
    def _editing(self) -> Iterator[Attempt]:
        with attempts.editing(self._home) as attempt:
            yield attempt
            self._note(attempt)

    def _note(self, attempt: Attempt) -> None:
        """So that a report can tell who is stuck in a drill."""
        with suppress(SchedlabError):  # the check says why progress can't be saved
            lab = self._session.lab.id
            self._progress.record_drill(
                lab, attempt.level, attempt.seed, attempt.tally, passed=False
            )

    def _conclude(self, incident: Incident, attempt: Attempt) -> str:
        result = attempt.tally | {"causes": attempt.named}
        self._progress.record_drill(self._session.lab.id, attempt.level, attempt.seed, result)
        is_clean = not (attempt.wrong or attempt.hints_used or attempt.saw_solution)
        level = min(attempt.level + is_clean, LEVELS[-1])
        return (
            f"{score_line(attempt)}\n{shortest_way(incident)}\n\n"
            f"You have met {len(self._causes_met())} of the {len(self.causes)} causes. "
            f"Next: `lab.drill(level={level})`."
        )

    def _causes_met(self) -> set[str]:
        records = self._progress.of(self._session.lab.id, "drills").values()
        return {cause for record in records for cause in record.get("causes", [])}

    def _is_under_way(self) -> bool:
        self._package()  # a lab without drills says where they are
        self._session.require_hold()
        return self._session.scene == DRILL

    def _current(self) -> Incident:
        if not self._is_under_way():
            raise SchedlabError(_NO_DRILL)
        attempt = attempts.load(self._home)
        return self._incident(attempt.level, attempt.seed)

    def _incident(self, level: int, seed: int) -> Incident:
        package = self._package()
        if type(level) is not int or level not in LEVELS:
            raise SchedlabError(
                f"There is no level {level!r}. Choose 1, 2 or 3, as in `lab.drill(level=2)`: "
                "the level is the number of faults."
            )
        require_whole(seed, "incident")
        incident: Incident = package.incident(level, seed)
        return incident

    def _package(self) -> ModuleType:
        if package := self._session.lab.drills:
            return package
        places = " or ".join(lab.notebook.name for lab in all_labs() if lab.has_drills)
        raise SchedlabError(f"This lab has no drills. They are at the end of {places}.")


def _unnamed(incident: Incident, attempt: Attempt) -> list[Fault]:
    return [fault for fault in incident.faults if fault.cause not in attempt.named]
