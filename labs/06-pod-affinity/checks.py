from lab_helpers.course.authoring import Nodes, Review, by_label, labels_of, require

WORKERS = Nodes("the workers", "zone in (zone-a, zone-b, zone-c)")
NEW_RACKS = {"worker-b3": "r5", "worker-c3": "r6"}


def three_vms(review: Review) -> str:
    review.allow("quorum")
    quorum = review.workload("quorum")
    review.require_apart(quorum, "hypervisor")
    review.require_any(quorum, WORKERS)
    return (
        "Two members of `quorum` can never share a physical host, even in a rollout or an outage."
    )


def overflow(review: Review) -> str:
    review.allow("thumbs")
    thumbs = review.workload("thumbs")
    review.require_running(thumbs)
    review.require_any(thumbs, WORKERS)
    review.require_drawn_to(thumbs, review.workload("cache"), "node")
    return "`thumbs` prefers the cache's node, and can use the other workers when it is full."


def follow_the_cache(review: Review) -> str:
    review.allow("Deployment/api")
    api, cache = review.workload("api"), review.workload("platform/cache")
    review.require_running(api, replicas=3)
    review.require_apart(api, "node")
    review.require_follows(api, cache, "zone")
    require(
        set(api.count_by("zone")) <= set(cache.count_by("zone")),
        f"{by_label(api, 'zone')}, but {by_label(cache, 'zone')}. No rule moves a running pod.",
    )
    return "`api` pods run on separate nodes in the cache's zones, and new ones would follow it."


def new_racks(review: Review) -> str:
    review.allow(labels={"rack": NEW_RACKS})
    for node, rack in NEW_RACKS.items():
        says = labels_of(review.snapshot.get("Node", node) or {}).get("rack")
        require(says, f"{node} has no `rack` label, so it takes any number of replicas.")
        require(says == rack, f"{node} says `rack={says}`, and it stands in {rack}.")
    store = review.workload("store")
    review.require_running(store)
    require(
        max(store.count_by("rack").values()) == 1,
        f"{by_label(store, 'rack')}. The labels are right now, but they move no running pod.",
    )
    return "Every worker says which rack it is in, and each rack holds one replica of `store`."


def no_rules(review: Review) -> str:
    review.allow("ledger")
    mailer = review.workload("mailer")
    review.require_running(mailer)
    require(mailer.open_nodes([]), "`mailer` runs now, but its next pod would wait again.")
    review.require_apart(review.workload("ledger"), "zone")
    return "`mailer` runs, and `ledger` still keeps one replica in each zone."
