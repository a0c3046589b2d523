from lab_helpers.course.authoring import ZONE, Review, by_label, name_of, requests_of, require


def right_size(review: Review) -> str:
    review.allow(resize="report")
    report = review.workload("report")
    cpu = requests_of(report.template).get("cpu", 0)
    require(
        cpu >= 500,
        f"`report` requests {cpu}m of CPU, but it uses 500m. The scheduler could give "
        "the rest of that room to other pods.",
    )
    limits = report.spec["containers"][0].get("resources", {}).get("limits", {})
    cap = requests_of({"spec": {"containers": [{"resources": {"requests": limits}}]}})
    require(cap.get("cpu", 500) >= 500, "the CPU limit of `report` is below the 500m that it uses.")
    review.require_requests(report, {"cpu": 500, "memory": 128 * 2**20})
    review.require_running(report)
    return f"`report` requests {cpu}m, which fits on one worker."


def three_cpus(review: Review) -> str:
    review.allow("Deployment/render")
    render = review.workload("render")
    review.require_running(render)
    each = requests_of(render.template).get("cpu", 0)
    total = f"{render.replicas} × {each}m = {render.replicas * each}m"
    require(render.replicas * each >= 3000, f"`render` requests {total}, but it needs 3000m.")
    review.require_requests(render, {"cpu": 3000 // render.replicas})
    return f"`render` requests {total}, and every pod fits on a node."


def after_maintenance(review: Review) -> str:
    review.allow(cordons=review.nodes(ZONE, "zone-c"))
    web = review.workload("web")
    closed = [name_of(node) for node in review.snapshot.nodes if node["spec"].get("unschedulable")]
    require(not closed, f"these nodes are cordoned, so they are not open: {', '.join(closed)}.")
    review.require_running(web)
    require(
        len(web.count_by("zone")) == 3,
        f"{by_label(web, 'zone')}. The nodes are open, "
        "but the scheduler never moves a running pod.",
    )
    return "`web` runs in all three zones."


def two_pendings(review: Review) -> str:
    review.allow(remove="load-test")
    require(
        not review.workload("indexer").unscheduled,
        "`indexer` has no node. Its pod's events say what is missing on the nodes. "
        "`kubectl describe node` shows which pods take the room.",
    )
    require(
        review.cluster.kube.get("ConfigMap", "api-settings"),
        "`indexer` has found a node, but `api` is still Pending. It had a node from the start, "
        "so its problem is not the scheduler.",
    )
    for name in ("api", "indexer"):
        review.require_running(review.workload(name))
    return "Both run. `indexer` was waiting for the scheduler, and `api` for its kubelet."
