"""Setting a task's scene, and judging it."""

from lab_helpers.course.catching_up import catch_up
from lab_helpers.course.exam.task import ExamTask
from lab_helpers.course.session import Outcome, Session
from lab_helpers.course.stage import Stage
from lab_helpers.reporting import OnProgress, quiet


def set_task(session: Session, scene: str, task: ExamTask, report: OnProgress = quiet) -> None:
    def build(stage: Stage) -> None:
        task.build(stage)
        catch_up(stage)

    session.start_empty(scene, build, report)


def judge_task(
    session: Session,
    scene: str,
    task: ExamTask,
    report: OnProgress = quiet,
    even_untouched: bool = False,
) -> Outcome:
    outcome = session.judge(scene, task.check, report, even_untouched, advises=False)
    if outcome.state == "not attempted":
        return Outcome(outcome.state, "The cluster is as the task began.")
    return outcome
