"""Telling when an earlier attempt, and not the present answer, holds a rollout up."""

from lab_helpers.course.checks.allowance import Miss, kubectl
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import name_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.inter_pod_affinity import REPELLED
from lab_helpers.scheduler.verdict import judge


def held_up_by(work: Workload, before: Snapshot) -> Miss | None:
    if not work.outdated:
        return None
    if work.kind == "StatefulSet" and (old := [p for p in work.unscheduled if p in work.outdated]):
        said = (
            f"{name_of(old[0])} still has the rules of an earlier attempt, and a StatefulSet waits "
            "for a pod to be ready before it continues."
        )
        return Miss(said, kubectl("delete", old[0]), "replace it")
    waiting = [pod for pod in work.unscheduled if pod not in work.outdated]
    from_the_scene = {uid_of(pod) for pod in before.pods}
    if not waiting or all(uid_of(pod) in from_the_scene for pod in work.outdated):
        return None
    rest = Snapshot(obj for obj in work.snapshot.objects() if obj not in work.outdated)
    if not judge(rest, waiting[0]).feasible:
        return None
    repelled = REPELLED in judge(work.snapshot, waiting[0]).reasons
    how = "still enforce the rule that they were made with" if repelled else "are in its way"
    scale = (kubectl("scale", work.obj, f"--replicas={size}") for size in (0, work.replicas))
    return Miss(
        f"Pods of an earlier attempt {how}, and the strategy lets none of them go first.",
        " && ".join(scale),
        "clear them",
    )
