"""What the steps of try-it.yaml promise, where a tie decides the exact layout."""

from lab_helpers.course.authoring import ZONE, Stage, Workload


def _runs_in_full(work: Workload) -> bool:
    return len(work.running) == work.replicas and not work.outdated


def all_run_and_worker_a1_is_empty(stage: Stage) -> bool:
    workloads = map(stage.workload, ("web", "cache", "batch"))
    return all(_runs_in_full(work) and "worker-a1" not in work.nodes for work in workloads)


def batch_waits_for_cpu(stage: Stage) -> bool:
    batch = stage.workload("batch")
    lacking = {reason for reason in batch.verdict().reasons if reason.startswith("Insufficient")}
    return bool(batch.unscheduled) and lacking == {"Insufficient cpu"}


def two_web_pods_wait(stage: Stage) -> bool:
    web = stage.workload("web")
    return (len(web.running), len(web.unscheduled)) == (4, 2)


def web_runs_outside_zone_b(stage: Stage) -> bool:
    web = stage.workload("web")
    return _runs_in_full(web) and set(web.nodes).isdisjoint(stage.nodes(ZONE, "zone-b"))


def cache_rollout_is_stuck(stage: Stage) -> bool:
    cache = stage.workload("cache")
    return (len(cache.outdated), len(cache.unscheduled)) == (3, 1)


def cache_rollout_is_done(stage: Stage) -> bool:
    return _runs_in_full(stage.workload("cache"))
