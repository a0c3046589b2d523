from lab_helpers.course.authoring import Observation, Stage, name_of, requests_of


def pods_deleted(stage: Stage) -> Observation:
    old = {name_of(pod) for pod in stage.workload("web").pods}
    stage.kubectl("delete pods -l app=web")
    stage.settle()
    new = {name_of(pod) for pod in stage.workload("web").running}
    if not new:
        return Observation("a", "`web` has no running pods.")
    if old & new:
        return Observation("b", "`web` has a pod with an old name.")
    seen = f"`web` has {len(new)} pods with new names."
    return Observation("c", seen, this_time=", ".join(sorted(new)))


def all_request_200m(stage: Stage) -> bool:
    return {requests_of(pod)["cpu"] for pod in stage.workload("web").pods} == {200}
