"""`setup` runs before every scene. The scene for `lab.start("a-b")` is the function `a_b`."""

from lab_helpers.course.authoring import Stage

POOL = ["worker-c1", "worker-c2"]


def setup(stage: Stage) -> None:
    stage.label(POOL, "pool", "analytics")


def running(stage: Stage) -> None:
    stage.apply("reports.yaml")


def reporting(stage: Stage) -> None:
    stage.taint(POOL, "dedicated=analytics:NoSchedule")
    stage.apply("reports.yaml")
