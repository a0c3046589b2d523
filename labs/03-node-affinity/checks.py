from itertools import product

from lab_helpers.course.authoring import Nodes, Review, require

SSD = Nodes("the SSD nodes", "disk=ssd")
REFITTED = ("worker-c1", "worker-c2")


def one_dash(review: Review) -> str:
    review.allow("payments")
    payments = review.workload("payments")
    review.require_only(payments, Nodes("the SSD and NVMe nodes", "disk in (ssd, nvme)"))
    healthy = Nodes("the healthy SSD and NVMe nodes", "disk in (ssd, nvme), node!=worker-b1")
    review.require_exactly(payments, healthy)
    review.require_running(payments)
    return "`payments` now needs both: a fast disk, and a node that is not worker-b1."


def boundary(review: Review) -> str:
    review.allow("reports")
    reports = review.workload("reports")
    review.require_exactly(reports, Nodes("zone-a and zone-b", "zone in (zone-a, zone-b)"))
    review.require_running(reports)
    review.require_prefers(reports, SSD)
    return "`reports` cannot leave zone-a and zone-b. Inside them, it prefers the SSD nodes."


def encoder(review: Review) -> str:
    review.allow("Deployment/encoder")
    work = review.workload("encoder")
    name, kinds = "the nodes that meet the requirement", ("disk=nvme", "disk=ssd, generation>4")
    # `spot` has no other value, so `NotIn` and `DoesNotExist` both pass.
    review.require_only(work, Nodes(name, *(f"{kind}, spot!=true" for kind in kinds)))
    review.require_any(work, Nodes(name, *(f"{kind}, !spot" for kind in kinds)))
    review.require_running(work, replicas=2)
    return "`encoder` can use the right nodes and no others, also when nodes are added."


def refit(review: Review) -> str:
    review.allow(labels=dict.fromkeys(("generation", "disk", "burn-in"), REFITTED))
    for node, (key, value) in product(REFITTED, {"generation": "6", "disk": "nvme"}.items()):
        require(
            node in review.nodes(key, value),
            f"the `{key}` label of {node} does not say `{value}`. A rule sees only the label. "
            "So the label must be true, and written in a form that the rule can read.",
        )
    marked = [node for node in REFITTED if node in review.nodes("burn-in")]
    require(
        not marked,
        f"there is still a `burn-in` label on {' and '.join(marked)}. `DoesNotExist` looks only "
        "at the key. The value does not matter.",
    )
    review.require_running(review.workload("warehouse"))
    return "`warehouse` runs on both upgraded nodes, and their labels are true."


def recycled(review: Review) -> str:
    review.allow("metrics")
    metrics = review.workload("metrics")
    review.require_only(metrics, SSD)
    review.require_only(metrics, Nodes("zone-b", "zone=zone-b"))
    review.require_running(metrics)
    kind = "disk=ssd, zone=zone-b"  # and a new node may have no generation yet
    review.require_any(metrics, Nodes("the SSD nodes of zone-b", kind, f"{kind}, !generation"))
    return "`metrics` asks for a kind of node, so a replacement node will suit it too."
