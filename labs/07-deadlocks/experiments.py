from lab_helpers.course.authoring import (
    Observation,
    Stage,
    Workload,
    across,
    by_label,
    is_terminating,
    summary,
)

NOT_RESTARTED = Observation(None, "`checkout` has not been restarted.")


def _is_restarted(work: Workload) -> bool:
    annotations = work.obj["spec"]["template"]["metadata"].get("annotations", {})
    return "kubectl.kubernetes.io/restartedAt" in annotations


def _progress(work: Workload) -> str:
    new = sum(pod not in work.outdated for pod in work.running)
    return f"{len(work.running) - new} old and {new} new pods run. {across(work, 'node')}"


def all_replaced(stage: Stage) -> bool:
    return not stage.workload("checkout").outdated


def restart_has_finished(stage: Stage) -> bool:
    return _is_restarted(stage.workload("checkout")) and all_replaced(stage)


def fourth_replica(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.replicas != 4:
        return Observation(None, summary(checkout))
    if checkout.unscheduled:
        return Observation("c", summary(checkout))
    return Observation("a" if len(set(checkout.nodes)) == 3 else "b", summary(checkout))


def first_rollout(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not _is_restarted(checkout):
        return NOT_RESTARTED
    if not checkout.outdated:
        return Observation("a", _progress(checkout))
    return Observation("b" if len(checkout.running) == 3 else "c", _progress(checkout))


def four_on_four(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not _is_restarted(checkout):
        return NOT_RESTARTED
    return Observation({0: "a", 4: "b", 3: "c"}.get(len(checkout.outdated)), _progress(checkout))


def new_limits(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.obj["spec"]["strategy"].get("rollingUpdate", {}).get("maxUnavailable") != 1:
        return Observation(None, "`checkout` does not have `maxUnavailable: 1`.")
    return Observation({3: "a", 0: "b", 2: "c"}.get(len(checkout.outdated)), _progress(checkout))


def own_revision(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not _is_restarted(checkout):
        return NOT_RESTARTED
    option = "a" if checkout.outdated else {2: "b", 3: "c"}.get(len(set(checkout.nodes)))
    return Observation(option, _progress(checkout))


def larger_release(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.spec["containers"][0]["resources"]["requests"]["cpu"] != "850m":
        return Observation(None, "`checkout` does not request 850m.")
    return Observation({0: "a", 3: "b", 2: "c"}.get(len(checkout.outdated)), summary(checkout))


def closed_node(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not _is_restarted(checkout):
        return NOT_RESTARTED
    option = "b" if checkout.outdated else {2: "a", 3: "c"}.get(len(set(checkout.nodes)))
    return Observation(option, _progress(checkout))


def scale_up(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.replicas != 4:
        return Observation(None, summary(checkout))
    option = {0: "a", 3: "c"}.get(len(checkout.outdated), "b")
    return Observation(option, _progress(checkout))


def rule_removed(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.spec.get("affinity"):
        return Observation(None, "`checkout` still has its rule.")
    option = {0: "b", 3: "a"}.get(len(checkout.outdated), "c")
    return Observation(option, _progress(checkout))


def node_dies(stage: Stage) -> Observation:
    stage.stop("worker-c1")
    checkout = stage.workload("checkout")
    if len(checkout.running) == 3:
        return Observation("a", summary(checkout))
    return Observation("b" if checkout.unscheduled else "c", summary(checkout))


def node_joins(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if "worker-c2" not in checkout.allowed_nodes or "worker-c1" in checkout.allowed_nodes:
        return Observation(None, "worker-c1 must be lost, and worker-c2 must be in the pool.")
    return Observation("c" if len(checkout.running) == 3 else None, by_label(checkout, "node"))


def first_drain(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if "worker-a1" in checkout.allowed_nodes:
        return Observation(None, "worker-a1 has not been drained.")
    option = "b" if "worker-a1" in checkout.nodes else {2: "a", 3: "c"}.get(len(checkout.running))
    return Observation(option, by_label(checkout, "node"))


def second_drain(stage: Stage) -> Observation:
    if "worker-a1" in stage.workload("checkout").allowed_nodes:
        return Observation(None, "worker-a1 has not been drained.")
    kept = stage.drain("worker-b1")
    checkout = stage.workload("checkout")
    option = "c" if kept else "b" if checkout.unscheduled else "a"
    answer = "refused" if kept else "allowed"
    return Observation(option, f"the eviction was {answer}. {summary(checkout)}")


def who_blocks(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    failed, terminating = (stage.workload(name).obj for name in ("load-test", "smoke-test"))
    if failed["status"]["phase"] != "Failed" or not is_terminating(terminating):
        return Observation(None, "the old test pods are not as the scene made them.")
    option = {
        ("worker-a1", "worker-b1", "worker-c1"): "a",
        ("worker-a1", "worker-c1"): "b",
        ("worker-a1",): "c",
    }.get(tuple(checkout.nodes))
    return Observation(option, by_label(checkout, "node"))


def each_other(stage: Stage) -> Observation:
    pair = [stage.workload("storefront"), stage.workload("sessions")]
    started = sum(bool(work.running) for work in pair)
    return Observation({0: "a", 1: "b", 2: "c"}[started], ". ".join(map(summary, pair)))
