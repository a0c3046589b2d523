from lab_helpers.course.authoring import ZONE, Stage


def one_pod(stage: Stage) -> None:
    stage.apply("hello.yaml")


def maintenance(stage: Stage) -> None:
    stage.cordon(stage.nodes(ZONE, "zone-c"))
    stage.apply("web.yaml")


def right_size(stage: Stage) -> None:
    stage.apply("report.yaml")


def three_cpus(stage: Stage) -> None:
    """An empty cluster is all that it needs."""


def after_maintenance(stage: Stage) -> None:
    maintenance(stage)


def two_pendings(stage: Stage) -> None:
    stage.apply("load-test.yaml")
    stage.apply("shop.yaml")
