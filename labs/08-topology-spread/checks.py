from lab_helpers.course.authoring import ZONE, Nodes, Review, across, labels_of, require, summary

WORKERS = Nodes("the workers", "zone in (zone-a, zone-b, zone-c)")


def every_rollout(review: Review) -> str:
    review.allow("web")
    web = review.workload("web")
    review.require_replicas(web, 3)
    review.require_any(web, WORKERS)
    review.require_available(web, 2)
    review.require_even(web, "zone", rollouts=True)
    review.require_rolls_out("web", "A new pod must be able to start while the old ones still run.")
    return "With every zone open, a rollout of `web` ends even, whichever pod goes first."


def catalog(review: Review) -> str:
    review.allow("Deployment/catalog")
    work = review.workload("catalog")
    review.require_any(work, WORKERS)
    review.require_running(work, replicas=6)
    review.require_even(work, "zone", up_to=12)
    review.require_even(work, "node", up_to=12)
    return "`catalog` is even over zones and over nodes, and stays so as it grows to 12."


def zone_maintenance(review: Review) -> str:
    review.allow("orders")
    orders = review.workload("orders")
    review.require_any(orders, WORKERS)
    review.require_even(orders, "zone", now=False)  # an earlier drain leaves it uneven
    closed = review.nodes(ZONE, "zone-c")
    with review.trial("Draining zone-c"):
        review.scale("orders", 0)  # so that zone-c has its share
        review.scale("orders", orders.replicas)
        review.cordon(closed)
        kept = [pod for node in closed for pod in review.drain(node)]
        orders = review.workload("orders")
        require(
            not orders.unscheduled,
            f"with zone-c drained, {summary(orders)}.\n"
            "The open zones may take no more pods, although they have room.",
        )
        require(not kept, "a budget kept a pod of `orders` in zone-c, so the drain is stuck.")
        review.require_even(orders, "zone", now=False)
    return "`orders` keeps its replicas with a zone drained, and new pods are placed evenly."


def edge_pool(review: Review) -> str:
    review.allow(labels={"pool": review.nodes(ZONE)})
    pool = review.nodes("pool", "edge")
    require(
        len({labels_of(review.snapshot.get("Node", node) or {})[ZONE] for node in pool}) > 1,
        "the edge pool no longer spans two zones. One domain has no skew, and no protection. "
        '`lab.start("edge-pool")` puts the pool and its pods back.',
    )
    gateway = review.workload("gateway")
    review.require_running(gateway)
    review.require_confined(gateway, pool, "the edge pool")
    require(
        max(gateway.count_by("zone").values()) <= 2,
        f"one zone holds more than two of the pods. {across(gateway, 'zone')}.\n"
        'No rule moves a running pod. Delete one there, or run `lab.start("edge-pool")`.',
    )
    return "All four `gateway` pods run, each on its own node, with at most two in a zone."


def one_basket(review: Review) -> str:
    review.allow("cart")
    cart = review.workload("cart")
    review.require_any(cart, WORKERS)
    review.require_even(cart, "zone", rollouts=True)
    return "`cart` is even over the zones, and now its rule guarantees that."
