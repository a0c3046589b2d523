from lab_helpers.course.authoring import Stage


def running_web(stage: Stage) -> None:
    stage.apply("web.yaml")


def busy_shop(stage: Stage) -> None:
    stage.apply("shop.yaml")
