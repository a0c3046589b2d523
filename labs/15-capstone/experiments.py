from lab_helpers.course.authoring import (
    Observation,
    Snapshot,
    Stage,
    Workload,
    by_label,
    node_of,
    summary,
)

HOME = "fast-b2"  # where `queue` prefers to be


def two_zones(stage: Stage) -> Observation:
    search = stage.workload("search")
    outcome = (len(search.running), len(set(search.count_by("zone").elements())))
    options = {(4, 2): "a", (2, 2): "b", (4, 3): "c"}
    return Observation(options.get(outcome), by_label(search, "zone"))


def dead_member(stage: Stage) -> Observation:
    def eviction(snapshot: Snapshot) -> str | None:
        stays = any(node_of(pod) == HOME for pod in Workload.find(snapshot, "queue").pods)
        return "the 2 s of `queue` to run out" if stays else None

    stage.stop(HOME)
    stage.settle()
    stage.wait_until(eviction)
    queue = stage.workload("queue")
    option = "a" if queue.running else "b" if queue.unscheduled else "c"
    return Observation(option, f"{summary(queue)}, and no other pod.")


def bad_release(stage: Stage) -> Observation:
    shop = stage.workload("shop")
    if not shop.outdated or not stage.snapshot.get("PodDisruptionBudget", "shop"):
        return Observation(None, "`shop` has no budget, or no rollout under way.")
    running = len(shop.running)
    return Observation(
        {4: "a", 3: "b", 2: "c"}.get(running),
        f"`shop` has {running} pods Running, and {len(shop.unscheduled)} new ones Pending.",
    )
