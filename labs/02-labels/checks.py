from lab_helpers.course.authoring import (
    Nodes,
    NotYet,
    Review,
    labels_of,
    name_of,
    require,
    summary,
)

SSD = Nodes("the SSD nodes", "disk=ssd")
RIVAL_LABELS = ("disk", "disktype", "storage")
AGREED_LABEL = "example.com/disk"


def upper_case(review: Review) -> str:
    review.allow("orders")
    orders = review.workload("orders")
    review.require_running(orders)
    review.require_exactly(orders, SSD)
    return "`orders` runs on the SSD nodes, and can run nowhere else."


def ledger(review: Review) -> str:
    review.allow("Deployment/ledger")
    work = review.workload("ledger")
    review.require_running(work, replicas=2)
    review.require_only(work, SSD)
    review.require_only(work, Nodes("zone-b", "zone=zone-b"))
    review.require_any(work, Nodes("the SSD nodes of zone-b", "disk=ssd, zone=zone-b"))
    return "`ledger` runs on the SSD node of zone-b, and could use a second one."


def rival_labels(review: Review) -> str:
    real = ["worker-a1", "worker-b1", "worker-c1"]
    claimed = review.nodes(AGREED_LABEL, "ssd")
    impostors = " ".join(node for node in claimed if node not in real)
    require(
        not impostors,
        "some nodes now have the SSD label, but no SSD. The scheduler believes any label, so "
        "`search` could land on a slow disk. "
        f"To undo it: `kubectl label node {impostors} {AGREED_LABEL}=hdd --overwrite && "
        "kubectl delete pods -l app=search`",
    )
    review.allow(labels=dict.fromkeys((*RIVAL_LABELS, AGREED_LABEL), real))
    missing = [node for node in real if node not in claimed]
    require(not missing, f"`{AGREED_LABEL}=ssd` is missing from {', '.join(missing)}.")
    leftovers = [
        f"`{key}` on {name_of(node)}"
        for node in review.snapshot.nodes
        for key in RIVAL_LABELS
        if key in labels_of(node)
    ]
    require(
        not leftovers,
        f"the old labels are still there, and somebody could select them: {', '.join(leftovers)}.",
    )
    search = review.workload("search")
    review.require_running(search)
    review.require_confined(search, real, "the SSD nodes")
    return "One label now marks the three SSD nodes, and `search` runs on them."


def debug_pod(review: Review) -> str:
    review.allow("Pod/debug")
    review.require_undisturbed("cruncher")
    debug = review.workload("debug")
    if any(pod["status"].get("reason") == "OutOfcpu" for pod in debug.all_pods):
        raise NotYet(f"{summary(debug)}. It skipped the scheduler, but the kubelet refused it.")
    review.require_running(debug)
    review.require_confined(debug, ["worker-b2"], "worker-b2")
    return "`debug` runs on worker-b2, which is still cordoned for everyone else."


def after_upgrade(review: Review) -> str:
    review.allow("invoices")
    invoices = review.workload("invoices")
    review.require_running(invoices)
    by_old_label = "failure-domain.beta.kubernetes.io/zone=zone-c"
    review.require_only(invoices, Nodes("zone-c", "zone=zone-c", by_old_label))
    review.require_any(invoices, Nodes("the nodes of zone-c", "zone=zone-c"))
    beta = dict.fromkeys(("beta.kubernetes.io/os", "beta.kubernetes.io/arch"))
    require(
        invoices.allows(review.imagined("worker-c1", "worker-new", beta)),
        "`invoices` selects a `beta.kubernetes.io` label. Those are deprecated too.",
    )
    return "`invoices` runs in zone-c, and selects a label that new nodes will have too."
