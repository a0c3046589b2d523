from lab_helpers.course.authoring import HOSTNAME, Nodes, Review, require, summary

CORE = Nodes("the core pool", "pool=core")
WORKERS = Nodes("the workers", "zone in (zone-a, zone-b, zone-c)")


def stuck_rollout(review: Review) -> str:
    review.allow("checkout")
    checkout = review.workload("checkout")
    review.require_available(checkout, 2)
    review.require_exactly(checkout, CORE)
    review.require_apart(checkout, "node")
    review.require_rolls_out("checkout", "Every node is taken, and no old pod may go first.")
    return "`checkout` replaces its pods on one node at a time, and they never share a node."


def payments(review: Review) -> str:
    review.allow("Deployment/payments")
    work = review.workload("payments")
    review.require_replicas(work, 3)
    review.require_available(work, 3)
    review.require_exactly(work, CORE)
    review.require_apart(work, "node", old_pods=False)
    review.require_rolls_out(
        "payments", "No old pod may go first, so a new pod has to be able to join an old one."
    )
    return "`payments` keeps three pods running through a rollout, and ends with one on each node."


def node_upgrade(review: Review) -> str:
    review.allow(labels={"*": review.nodes(HOSTNAME)}, cordons="worker-b1")
    with review.trial("Draining worker-b1"):
        kept = review.drain("worker-b1")
        checkout = review.workload("checkout")
        require(
            not kept,
            f"the budget still refuses the eviction. {summary(checkout)}.\n"
            "It allows one pod to be down, and that one is waiting for a node.",
        )
        require(
            len(checkout.running) == 3,
            f"worker-b1 is empty, but its pod has nowhere to go. {summary(checkout)}.\n"
            "Two nodes are closed, and each replica needs a node of its own.",
        )
        review.require_confined(checkout, review.nodes("pool", "core"), "the core pool")
    return "worker-b1 can be drained within the budget, and all three replicas run without it."


def cold_start(review: Review) -> str:
    review.allow("storefront", "sessions")
    storefront, sessions = pair = review.workload("storefront"), review.workload("sessions")
    for work in pair:
        review.require_running(work)
    review.require_follows(storefront, sessions, "node")
    with review.trial("Starting both from nothing"):
        for work in pair:
            review.scale(work.name, 0)
        first = review.workload("sessions")  # with no pod to follow
        for work in pair:
            review.scale(work.name, work.replicas)
        for work in map(review.workload, ("storefront", "sessions")):
            require(
                len(work.running) == work.replicas,
                f"they run now, but could not start again from nothing. {summary(work)}.",
            )
    review.require_any(first, WORKERS)
    return "Both start from nothing, and `storefront` can only land beside `sessions`."


def missing_replica(review: Review) -> str:
    review.allow(remove=("smoke-test", "load-test"))
    review.require_undisturbed("checkout")
    checkout = review.workload("checkout")
    require(
        not checkout.outdated,
        "a restart of `checkout` would replace the pods that are serving, and it is stuck. "
        '`lab.start("missing-replica")` puts everything back.',
    )
    if checkout.unscheduled:
        require(
            review.snapshot.get("Pod", "load-test"),
            f"{summary(checkout)}.\nThe Failed pod is gone, but it was not the cause. "
            "What else is bound to that node?",
        )
    review.require_running(checkout)
    return "The old test pod no longer blocks worker-c1, and `checkout` has its third replica."
