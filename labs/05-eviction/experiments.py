import time

from lab_helpers.course.authoring import (
    Obj,
    Observation,
    Snapshot,
    Stage,
    Workload,
    by_label,
    eviction_delay,
    is_terminating,
    name_of,
    node_of,
    poll,
    summary,
    taints_of,
    tolerations_of,
)

MAINTENANCE = "example.com/maintenance"
TENANTS = ("web", "cache", "monitor")


def _evicting_nodes(stage: Stage) -> dict[str, Obj]:
    return {
        name_of(node): node
        for node in stage.snapshot.nodes
        if any(taint["effect"] == "NoExecute" for taint in taints_of(node))
    }


def _tenants_left(stage: Stage) -> list[str]:
    return [name for name in TENANTS if "worker-a1" in stage.workload(name).nodes]


def _quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "nothing"


def no_execute(stage: Stage) -> Observation:
    if "worker-a1" not in _evicting_nodes(stage):
        return Observation(None, "worker-a1 has no NoExecute taint.")
    left = _tenants_left(stage)
    option = {"": "a", "cache monitor": "b", "monitor": "c"}.get(" ".join(left))
    return Observation(option, f"still on worker-a1: {_quoted(left)}.")


def untainted(stage: Stage) -> Observation:
    left, node = _tenants_left(stage), _evicting_nodes(stage).get("worker-a1")
    cache = stage.workload("cache").template
    if "cache" not in left or (node and eviction_delay(cache, node) is not None):
        return Observation("c", "`cache` has been evicted, or its countdown still runs.")
    if "web" in left:
        return Observation("b", f"on worker-a1: {_quoted(left)}.")
    about = f"involvedObject.name={name_of(stage.workload('cache').pods[0])}"

    def is_cancelled() -> bool:
        events = stage.cluster.kube.list("Event", "default", fieldSelector=about)
        return any(event["message"].startswith("Cancelling deletion") for event in events)

    poll(is_cancelled, "the eviction of `cache` to be cancelled")
    seen = f"on worker-a1: {_quoted(left)}. The eviction of `cache` was cancelled."
    return Observation("a", seen)


def countdown(stage: Stage) -> Observation:
    report = stage.workload("report")
    if not report.running:
        return Observation(None, summary(report))
    (node,) = report.nodes
    granted = min(t.get("tolerationSeconds", 300) for t in tolerations_of(report.obj))

    def eviction(snapshot: Snapshot) -> str | None:
        pod = snapshot.get("Pod", "report")
        stays = pod and node_of(pod) == node and not is_terminating(pod)
        return f"the {granted} s of `report` to run out" if stays else None

    started = time.monotonic()
    stage.taint(node, f"{MAINTENANCE}:NoExecute")
    stage.wait_until(eviction)
    waited = time.monotonic() - started
    if waited < granted:
        return Observation(None, f"`report` left before its {granted} s were over.")
    if stage.snapshot.get("Pod", "report"):
        report = stage.workload("report")
        return Observation("a" if report.running else "b", summary(report))
    seen = f"`report` stayed for {granted} s. Now there is no pod of that name."
    return Observation("c", seen, this_time=f"It left {node} after {waited:.1f} s.")


def late_arrival(stage: Stage) -> Observation:
    if "worker-a1" not in _evicting_nodes(stage):
        return Observation(None, "worker-a1 has no NoExecute taint.")
    backup = stage.workload("backup")
    if not backup.running:
        return Observation("a" if backup.unscheduled else None, summary(backup))
    limited = [
        t | {"tolerationSeconds": 1}
        for t in tolerations_of(backup.obj)
        if t.get("key") == MAINTENANCE and "tolerationSeconds" in t
    ]
    if not limited:
        return Observation("c", summary(backup))
    # Nobody can wait ten minutes, so a copy with a shorter limit shows that the countdown is real.
    spec = {key: value for key, value in backup.spec.items() if key != "nodeName"}
    copy = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "backup-copy"}}
    stage.apply(copy | {"spec": spec | {"tolerations": limited}})
    stage.wait_until(lambda now: "the copy's eviction" if now.get("Pod", "backup-copy") else None)
    return Observation(
        "b", f"{summary(backup)}. A copy with a limit of 1 s landed there too, and was evicted."
    )


def own_tolerations(stage: Stage) -> Observation:
    keys = [toleration.get("key", "") for toleration in tolerations_of(stage.workload("batch").obj)]
    own = "example.com/spot" in keys
    option = "c" if not own else "a" if len(keys) == 1 else "b"
    return Observation(option, f"the stored pod tolerates {_quoted(keys)}.")


def dead_node(stage: Stage) -> Observation:
    def eviction(snapshot: Snapshot) -> str | None:
        stays = any(node_of(pod) == "worker-b1" for pod in Workload.find(snapshot, "api").pods)
        return "the 5 s of `api` to run out" if stays else None

    stage.stop("worker-b1")
    stage.settle()
    stage.wait_until(eviction)
    web, api = stage.workload("web"), stage.workload("api")
    lingers = any(map(is_terminating, api.all_pods))
    option = "a" if web.running else "c" if lingers else "b"
    return Observation(option, f"{summary(api)}. {summary(web)}.")


def rush(stage: Stage) -> Observation:
    if "worker-a1" not in _evicting_nodes(stage):
        return Observation(None, "worker-a1 has no NoExecute taint.")
    crawler = stage.workload("crawler")
    option = {2: "b", 1: "a", 0: "c"}.get(crawler.nodes.count("worker-a1"))
    return Observation(
        option, f"{by_label(crawler, 'node')}. {by_label(stage.workload('indexer'), 'node')}."
    )


def storm(stage: Stage) -> Observation:
    tainted, shop = _evicting_nodes(stage), stage.workload("shop")
    if len(tainted) != 4:
        return Observation(None, f"{len(tainted)} nodes have a NoExecute taint, and not 4.")
    spared = any(node in tainted for node in shop.nodes)
    return Observation("a" if spared else "b" if shop.unscheduled else "c", summary(shop))


def budget(stage: Stage) -> Observation:
    if not stage.snapshot.get("PodDisruptionBudget", "checkout"):
        return Observation(None, "`checkout` has no budget.")
    if "worker-c2" not in _evicting_nodes(stage):
        return Observation(None, "worker-c2 has no NoExecute taint.")
    checkout = stage.workload("checkout")
    option = "a" if "worker-c2" in checkout.nodes else "b" if checkout.running else "c"
    return Observation(option, summary(checkout))
