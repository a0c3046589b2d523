from lab_helpers.course.authoring import (
    ZONE,
    Obj,
    Review,
    Snapshot,
    Workload,
    eviction_delay,
    is_tolerated,
    node_of,
    require,
    taints_of,
    tolerations_of,
)

MAINTENANCE = "example.com/maintenance"
UNREACHABLE = "node.kubernetes.io/unreachable"
NOT_READY = "node.kubernetes.io/not-ready"
HOUR = 3600


def _stay(pod: Obj, key: str) -> int | None:
    """Seconds for which a NoExecute taint with this key would let the pod stay."""
    return eviction_delay(pod, {"spec": {"taints": [{"key": key, "effect": "NoExecute"}]}})


def _in_words(seconds: int | None) -> str:
    if seconds is None:
        return "stay without a time limit"
    return f"stay for {seconds} s" if seconds else "be evicted at once"


def notice(review: Review) -> str:
    review.allow("sessions")
    sessions = review.workload("sessions")
    review.require_running(sessions)
    stay = _stay(sessions.template, MAINTENANCE)
    rivals = sum(t["key"] == MAINTENANCE for t in tolerations_of(sessions.template)) > 1
    require(
        stay == 60,
        f"on a node under maintenance, a `sessions` pod would {_in_words(stay)}. It needs 60 s."
        + (" Of the tolerations that match a taint, only the first counts." if rivals else ""),
    )
    require(
        not is_tolerated(sessions.template, {"key": MAINTENANCE, "effect": "NoSchedule"}),
        "`sessions` tolerates the NoSchedule taint too. An evicted pod's replacement could land "
        "on the same node, and be evicted too.",
    )
    require(
        all(set(sessions.open_nodes([])) - {node} for node in sessions.nodes),
        "the rules of `sessions` leave a replacement no other node to go to.",
    )
    return "`sessions` gets 60 s to finish, and its new pods go to other nodes."


def vanishing_pod(review: Review) -> str:
    review.allow("Pod/debug")
    debug = review.workload("debug")
    require(
        all(toleration.get("key") for toleration in tolerations_of(debug.obj)),
        "`debug` has a toleration with no key. Name the taint that you mean.",
    )
    review.require_running(debug)
    review.require_confined(debug, ["worker-b2"], "worker-b2")
    stay = eviction_delay(debug.obj, review.imagined("worker-b2", "worker-b2"))
    require(
        stay is None or stay >= HOUR,
        f"`debug` runs, but will only {_in_words(stay)}. You need an hour, which is {HOUR} s.",
    )
    require(
        debug.spec.get("activeDeadlineSeconds", HOUR) >= HOUR,
        "`activeDeadlineSeconds` ends `debug` before your hour is over.",
    )
    return "`debug` runs on worker-b2, and the taint still keeps other pods away."


def fail_over(review: Review) -> str:
    review.allow("Deployment/gateway")
    gateway = review.workload("gateway")
    others = {t["key"] for t in tolerations_of(gateway.template)} - {UNREACHABLE, NOT_READY}
    require(
        not others,
        f"`gateway` tolerates `{min(others, default='')}`, which is not one of the two taints "
        "that evict from a failed node.",
    )
    review.require_running(gateway, replicas=2)
    for key, state in ((UNREACHABLE, "stops answering"), (NOT_READY, "says that it is not ready")):
        stay = _stay(gateway.template, key)
        require(
            stay is not None and stay <= 5,
            f"on a node that {state}, a `gateway` pod would {_in_words(stay)}. "
            "The task allows 5 s.",
        )

    victim = gateway.nodes[0]

    def eviction(snapshot: Snapshot) -> str | None:
        stays = any(node_of(pod) == victim for pod in Workload.find(snapshot, "gateway").pods)
        return "the toleration of `gateway` to run out" if stays else None

    with review.trial("Stopping a node that runs `gateway`"):
        review.stop(victim)
        review.settle()
        review.wait_until(eviction)
        after = review.workload("gateway")
        require(
            len(after.running) >= after.replicas,
            "`gateway` was evicted in time, but its rules leave a replacement no node to go to.",
        )
    review.require_spare_node(gateway)
    return "`gateway` lost a node, and had all its pods again without waiting five minutes."


def drainable(review: Review) -> str:
    review.allow("ledger", "PodDisruptionBudget", cordons=review.nodes(ZONE))
    ledger = review.workload("ledger")
    review.require_running(ledger)
    review.require_budget(ledger, keeps=2)
    review.require_available(ledger, 2)
    with review.trial("Draining a node that runs `ledger`"):
        kept = review.drain(max(ledger.nodes, key=ledger.nodes.count))
        after = review.workload("ledger")
        require(
            not kept and len(after.running) >= after.replicas,
            "a pod was evicted, but its replacement has no node to go to. The budget allows no "
            "more evictions until it runs.",
        )
    review.require_spare_node(ledger)
    return "A node of `ledger` was drained, and two pods were running all the time."


def morning_after(review: Review) -> str:
    zone_a = ["worker-a1", "worker-a2"]
    storefront = review.workload("storefront")
    require(
        "worker-b1" not in storefront.allowed_nodes,
        "worker-b1 takes pods again, and its disk is still failing. That taint is needed. "
        "To undo it: `kubectl taint node worker-b1 example.com/failing-disk:NoExecute`",
    )
    review.allow(taints=zone_a, cordons=zone_a)
    review.require_running(storefront)
    for name in zone_a:
        require(
            not taints_of(review.snapshot.get("Node", name) or {}),
            f"{name} is still tainted or cordoned, and its maintenance is over.",
        )
    return "Zone-a is open again, and all of `storefront` runs without worker-b1."
