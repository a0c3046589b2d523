"""One function for each question. It returns the option that came true, and what it saw."""

from lab_helpers.course.authoring import Finding, Stage, summary


def running_pods(stage: Stage) -> Finding:
    reports = stage.workload("reports")
    return Finding("b" if len(reports.running) == reports.replicas else "a", summary(reports))
