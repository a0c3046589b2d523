from lab_helpers.course.authoring import Observation, Stage, by_label, is_terminating, summary


def fourth_replica(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.replicas != 4:
        return Observation(None, summary(checkout))
    if checkout.unscheduled:
        return Observation("c", summary(checkout))
    return Observation("a" if len(set(checkout.nodes)) == 3 else "b", summary(checkout))


def first_rollout(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not checkout.outdated:
        return Observation("a", summary(checkout))
    return Observation("b" if len(checkout.running) == 3 else "c", summary(checkout))


def scale_up(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.replicas != 4:
        return Observation(None, summary(checkout))
    option = {0: "a", 3: "c"}.get(len(checkout.outdated), "b")
    return Observation(option, summary(checkout))


def rule_removed(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if checkout.spec.get("affinity"):
        return Observation(None, "`checkout` still has its rule.")
    option = {0: "b", 3: "a"}.get(len(checkout.outdated), "c")
    return Observation(option, summary(checkout))


def node_dies(stage: Stage) -> Observation:
    stage.stop("worker-c1")
    checkout = stage.workload("checkout")
    if len(checkout.running) == 3:
        return Observation("a", summary(checkout))
    return Observation("b" if checkout.unscheduled else "c", summary(checkout))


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
        return Observation(None, "the leftovers are not as the scene made them.")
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
