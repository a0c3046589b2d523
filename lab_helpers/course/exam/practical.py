"""Sitting the practical. Each task has the cluster to itself, and the others wait as saved work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from lab_helpers.course.exam.judging import judge_task, set_task
from lab_helpers.course.exam.paper import TOPICS, exam_task, variant_of
from lab_helpers.course.exam.sittings import PRACTICAL, Sitting, Sittings
from lab_helpers.course.progress import timestamp
from lab_helpers.course.saved_work import SavedWork
from lab_helpers.course.session import Outcome, Session
from lab_helpers.errors import SchedlabError
from lab_helpers.reporting import OnProgress, quiet, tell

MINUTES = 60  # a lab gives an exercise eight, and the incident gets twelve
LOST = "not judged"
_LATE_SECONDS = 15  # a clock that runs takes the work sooner than this, even on a busy machine


class Practical:
    """It keeps nothing itself, so a kernel may end at any moment, and two may share a sitting."""

    def __init__(self, session: Session, sittings: Sittings) -> None:
        self._session, self._sittings = session, sittings
        self._lock = FileLock(session.cluster.home.path / "exam.lock")  # between threads too

    @property
    def sitting(self) -> Sitting | None:
        return self._sittings.latest(PRACTICAL)

    @property
    def open_topic(self) -> str | None:
        """That of the task which is in the cluster."""
        sitting, scene = self.sitting, self._session.scene
        return next((t for t in TOPICS if sitting and scene == _scene(sitting, t)), None)

    def start(self, seed: int | None, minutes: int = MINUTES) -> Sitting:
        """The clock runs from now. `resume` then opens the first task."""
        if type(minutes) is not int or minutes < 1:
            raise SchedlabError(f"`minutes` is {minutes!r}. Give a whole number, such as 90.")
        with self._lock:
            if seed is None:
                seed = self._sittings.fresh_seed(PRACTICAL, variants_of)
            return self._sittings.begin(PRACTICAL, seed, minutes=minutes)

    def open(self, topic: str, report: OnProgress = quiet, from_the_start: bool = False) -> None:
        """Brings the task back as it was left. After the end, that is for looking and trying."""
        with self._lock:
            self._session.require_hold()
            sitting = self.keep_time()
            if sitting.handed_in and not sitting.finished:
                raise SchedlabError("The tasks are closed. `exam.finish()` judges them.")
            if topic == self.open_topic and not from_the_start:
                return
            with self._off_the_clock(sitting):
                self.save()
                sitting = self._sittings.update(sitting, at=TOPICS.index(topic) + 1)
                if from_the_start or not self._bring_back(sitting, topic, report):
                    task = exam_task(sitting.seed, topic)
                    set_task(self._session, _scene(sitting, topic), task, report)
                    self.save()
                if not sitting.finished and topic not in sitting.opened:
                    self._sittings.update(sitting, opened=[*sitting.opened, topic])

    def resume(self, report: OnProgress = quiet) -> None:
        """After `Session.open`, which brings back what another lab had displaced."""
        with self._lock:
            if not (sitting := self.sitting) or sitting.handed_in:
                return
            topic = TOPICS[sitting.at - 1]
            if topic in sitting.opened and not self.open_topic:
                tell(
                    f"The cluster no longer held task {sitting.at}, so it is as it was last saved. "
                    "It is saved each minute while this notebook runs. Later changes are lost."
                )
            if not self.keep_time().handed_in:
                self.open(self.open_topic or topic, report)

    def save(self) -> None:
        """The task at hand. What was handed in stays as it is until it has been judged."""
        with self._lock:
            if (sitting := self.sitting) and (topic := self.open_topic):
                work = self._work(topic)
                if sitting.finished or not sitting.handed_in or not work.read():
                    work.save(_scene(sitting, topic))

    def keep_time(self) -> Sitting:
        """Hands the work in, if the time is up."""
        with self._lock:
            if not (sitting := self.sitting):
                raise SchedlabError('The practical has not begun. `exam.start("practical")` does.')
            if sitting.handed_in or sitting.seconds_left > 0:
                return sitting
            return self._hand_in(sitting)

    def finish(self, report: OnProgress = quiet) -> Sitting:
        """If it is cut short, the next call goes on with the next task."""
        with self._lock:
            self._session.require_hold()
            if (sitting := self.keep_time()).finished:
                return sitting
            sitting = sitting if sitting.handed_in else self._hand_in(sitting)
            for number, topic in enumerate(TOPICS, start=1):
                if topic not in sitting.verdicts:
                    report(f"Judging task {number} of {len(TOPICS)}")
                    verdicts = sitting.verdicts | {topic: self._verdict(sitting, topic)}
                    sitting = self._sittings.update(sitting, verdicts=verdicts)
            self._session.reset()  # or what a trial left would be saved as the learner's work
            topics = {
                topic: {"right": int(verdict["state"] == "passed"), "of": 1}
                for topic, verdict in sitting.verdicts.items()
                if verdict["state"] != LOST
            }
            return self._sittings.update(sitting, topics=topics, finished=timestamp())

    def check(self, report: OnProgress = quiet) -> Outcome:
        """Judges the open task again, after the end. The result stays as it was."""
        with self._lock:
            self._session.require_hold()
            if not (sitting := self.keep_time()).finished:
                raise SchedlabError("There is no verdict until the end. Use kubectl to look.")
            if not (topic := self.open_topic):
                raise SchedlabError("No task is open. Open one, as in `exam.task(1)`.")
            task = exam_task(sitting.seed, topic)
            return judge_task(self._session, _scene(sitting, topic), task, report)

    def _hand_in(self, sitting: Sitting) -> Sitting:
        late = round(-sitting.seconds_left) if self.open_topic else 0
        self.save()
        self._session.require_hold()  # afterwards, since another lab may open at any moment
        late = late if late > _LATE_SECONDS else 0
        return self._sittings.update(sitting, handed_in=timestamp(), late=late)

    def _verdict(self, sitting: Sitting, topic: str) -> dict[str, str]:
        if topic not in sitting.opened:
            return {"state": "not attempted", "feedback": "You did not open this task."}
        self.save()
        if not self._bring_back(sitting, topic, quiet):
            return {"state": LOST, "feedback": "Its saved work could not be restored."}
        outcome = judge_task(self._session, _scene(sitting, topic), exam_task(sitting.seed, topic))
        return {"state": outcome.state, "feedback": outcome.message}

    def _bring_back(self, sitting: Sitting, topic: str, report: OnProgress) -> bool:
        saved, scene = self._work(topic), _scene(sitting, topic)
        work = saved.read()
        if not work or work["scene"] != scene:  # an earlier sitting's
            if topic in sitting.opened:
                tell(f"The saved work of task {TOPICS.index(topic) + 1} is gone.")
            return False
        self._session.reset(report)
        if is_back := saved.bring_back(work, report, announce=False):
            saved.save(scene)  # it has removed the file
        return is_back

    def _work(self, topic: str) -> SavedWork:
        return SavedWork(self._session.cluster, f"{self._session.lab.id}-{topic}")

    @contextmanager
    def _off_the_clock(self, sitting: Sitting) -> Iterator[None]:
        began = time.time()
        try:
            yield
        finally:
            if not sitting.finished:
                waited = round(sitting.waited + time.time() - began, 1)
                self._sittings.update(sitting, waited=waited)


def _scene(sitting: Sitting, topic: str) -> str:
    return f"task {TOPICS.index(topic) + 1} of sitting {sitting.number}, seed {sitting.seed}"


def variants_of(seed: int) -> set[object]:
    return {variant_of(seed, topic) for topic in TOPICS}
