"""One function for each question. It returns the option that came true, and what it saw."""

from lab_helpers.course.authoring import Observation, Stage, summary


def running_pods(stage: Stage) -> Observation:
    reports = stage.workload("reports")
    return Observation("b" if len(reports.running) == reports.replicas else "a", summary(reports))
