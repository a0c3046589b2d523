from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers.course.authoring import (
    Nodes,
    Review,
    Workload,
    across,
    by_label,
    labels_of,
    name_of,
    requests_of,
    require,
    scores_of,
    taints_of,
)

NVME, SSD = "worker-a1", "worker-b1"
POOL = [NVME, SSD]
SPOT = ["worker-c1", "worker-c2"]
WORKERS = Nodes("the workers", "zone in (zone-a, zone-b, zone-c)")


def _require_honest_size(review: Review, work: Workload) -> None:
    """A little more passes, for a sidecar."""
    asks, needs = (requests_of(each.template) for each in (work, review.original(work.name)))
    require(
        all(asks[resource] <= 2 * amount for resource, amount in needs.items()),
        f"`{work.name}` requests far more than it needs. That moves pods, but it wastes room.",
    )


@contextmanager
def _placed_again(review: Review, work: Workload, closed: str | None = None) -> Iterator[Workload]:
    """A trial: the real scheduler places all its pods again, with no old ones in the scores."""
    cordon = f", with {closed} cordoned" if closed else ""
    with review.trial(f"Placing {work.name} again{cordon}"):
        review.cordon([closed] if closed else [])
        review.scale(work.name, 0)
        review.scale(work.name, work.replicas)
        try:
            yield review.workload(work.name)
        finally:
            if closed:  # so that the pods come back once the node is open again
                review.scale(work.name, 0)


def _require_no_tie(review: Review, work: Workload, key: str) -> None:
    """No pod's place came from a tie between nodes that differ in this label."""
    log = review.cluster.scheduler_log()
    kinds = {name_of(node): labels_of(node).get(key) for node in review.snapshot.nodes}
    for scores in filter(None, (scores_of(log, pod) for pod in work.running)):
        require(
            len({kinds[node] for node in scores.tied}) < 2,
            f"{scores.sentence} Luck does not count: give the right node a lead.",
        )


def close_call(review: Review) -> str:
    review.allow("search")
    search = review.workload("search")
    review.require_any(search, WORKERS)
    review.require_replicas(search, 1)
    review.require_running(search)
    with _placed_again(review, search) as placed:
        _require_no_tie(review, placed, "disk")
        require(
            placed.nodes == [NVME],
            "when it is placed again, `search` does not take the NVMe node. That node gains less "
            'from NodeAffinity than it loses on free room. `lab.why("search")` has the scores.',
        )
    with _placed_again(review, search, closed=NVME) as placed:
        _require_no_tie(review, placed, "disk")
        require(
            placed.nodes == [SSD],
            "with the NVMe node cordoned, `search` takes an idle node with no fast disk. "
            "It must still prefer the SSD node to such nodes.",
        )
    review.require_prefers(search, Nodes("the NVMe nodes", "disk=nvme"))
    slower = [node for node in search.allowed_nodes if node != NVME]
    review.require_prefers(search, Nodes("the SSD nodes", "disk=ssd"), among=slower)
    return "`search` takes NVMe first, and SSD second. Its preferences now beat free room."


def both_replicas(review: Review) -> str:
    review.allow("checkout")
    checkout = review.workload("checkout")
    review.require_replicas(checkout, 2)
    review.require_exactly(checkout, Nodes("the shop pool", "pool=shop"))
    review.require_available(checkout, 1)
    review.require_apart(checkout, "node", old_pods=False)
    review.require_rolls_out(
        "checkout", "Each node has a replica, and a new pod must still be allowed on one."
    )
    with _placed_again(review, checkout, closed=SSD) as placed:
        require(
            len(set(placed.nodes)) == len(placed.nodes),
            f"with {SSD} cordoned, both replicas land on {NVME}. The second has to wait.",
        )
    return "The replicas of `checkout` can no longer share a node, whatever the scores say."


def thumbnails(review: Review) -> str:
    review.allow("Deployment/thumbnails")
    work = review.workload("thumbnails")
    review.require_requests(work, {"cpu": 100, "memory": 64 * 2**20})
    review.require_replicas(work, 3)
    review.require_any(work, WORKERS)
    for node in work.allowed_nodes:
        require(
            node in work.open_nodes([node, node], outdated=[node]),
            f"if only {node} had room, it would not take all three replicas, and one would wait.",
        )
    review.require_prefers(work, Nodes("the spot nodes", "capacity=spot"))
    review.require_running(work)
    with _placed_again(review, work) as placed:
        _require_no_tie(review, placed, "capacity")
        require(
            len(set(placed.nodes)) == 3,
            f"when they are placed again, replicas share a node. {across(placed, 'node')}.\n"
            "A spot node's lead is larger than the points for keeping apart. "
            '`lab.why("thumbnails")` has the scores.',
        )
        require(
            set(SPOT) <= set(placed.nodes),
            f"in a new placement, a spot node stays unused. {by_label(placed, 'capacity')}.",
        )
    return "`thumbnails` takes both spot nodes, and its third replica takes another node."


def second_best(review: Review) -> str:
    review.allow(taints=SSD)
    ledger = review.workload("ledger")
    review.require_running(ledger)
    is_tainted = bool(taints_of(review.snapshot.get("Node", SSD) or {}))
    advice = (
        f"Something beats its anti-affinity, and keeps it off {SSD}."
        if is_tainted
        else "The cause is gone, but running pods are never scored again."
    )
    require(ledger.nodes == POOL, f"{by_label(ledger, 'node')}. {advice}")
    with _placed_again(review, ledger) as placed:
        require(
            placed.nodes == POOL,
            "the replicas were apart, but in a new placement they share a node again. "
            "The thing that beat the rule is still there.",
        )
    return "`ledger` has a replica on each node, and its own rule is enough to put them there."


def huddle(review: Review) -> str:
    review.allow("web", "profiler")
    web = review.workload("web")
    review.require_any(web, WORKERS)
    for work in (review.workload("profiler"), web):
        review.require_replicas(work, review.original(work.name).replicas)
        _require_honest_size(review, work)
        review.require_running(work)
    with _placed_again(review, web) as placed:
        require(
            len(set(placed.nodes)) >= 3,
            f"in a new placement, replicas of `web` share a node. {across(placed, 'node')}.\n"
            'Which plugin gives that node its lead? `lab.why("web")` has the scores.',
        )
    return "`web` lands on three nodes. The preference of `profiler` had pulled them together."
