from lab_helpers.course.authoring import Observation, Stage, summary


def case(stage: Stage) -> Observation:
    web = stage.workload("web")
    return Observation("a" if web.running else "b", summary(web))
