from collections.abc import Iterable

from lab_helpers.course.authoring import Observation, Stage, host_ports_of, requests_of, summary

MI = 2**20


def _largest_that_lands(stage: Stage, sizes: Iterable[int]) -> int:
    """Offers the scheduler a pod of each size in Mi for large-1, largest first. 0 if none fits."""
    probe, landed = stage.manifest("probe.yaml"), 0
    for size in sorted(sizes, reverse=True):
        probe["spec"]["containers"][0]["resources"] = {"requests": {"memory": f"{size}Mi"}}
        stage.apply(probe)
        if stage.workload("probe").running:
            landed = size
            break
    stage.delete(probe)
    return landed


def idle(stage: Stage) -> Observation:
    api = stage.workload("api")
    if api.unscheduled:
        return Observation("c", summary(api))
    return Observation("b" if stage.workload("cache").unscheduled else "a", summary(api))


def limits(stage: Stage) -> Observation:
    bursty, capped = stage.workload("bursty"), stage.workload("capped")
    runs = (bool(bursty.running), bool(capped.running))
    option = {(True, True): "a", (False, False): "b", (True, False): "c", (False, True): "d"}[runs]
    return Observation(option, f"{summary(bursty)}. {summary(capped)}.")


def largest_pod(stage: Stage) -> Observation:
    options = {2048: "a", 1998: "d", 1536: "b", 1486: "c"}
    size = _largest_that_lands(stage, [*options, 1487])
    result = f"The first that fitted was {size}Mi" if size else "None fitted"
    return Observation(
        options.get(size),
        f"pods of 2048Mi, 1998Mi, 1536Mi, 1487Mi and 1486Mi were tried. {result}.",
    )


def init_and_sidecar(stage: Stage) -> Observation:
    orders = stage.workload("orders")
    if orders.nodes != ["large-1"]:
        return Observation(None, summary(orders))
    options = {1486 - 384: "a", 1486 - 768: "b", 1486 - 896: "c", 1486 - 1152: "d"}
    size = _largest_that_lands(stage, [*options, 591])
    return Observation(
        options.get(size),
        f"the largest second pod that fitted was {size}Mi. "
        f"So `orders` reserves 1486 - {size} = {1486 - size}Mi.",
    )


def admitted(stage: Stage) -> Observation:
    feed = stage.workload("feed")
    if not feed.pods:
        return Observation("b" if feed.refusal else None, summary(feed))
    booked = requests_of(feed.pods[0]).get("memory", 0) // MI
    return Observation(
        "c" if feed.unscheduled else "a", f"the pod requests {booked}Mi. {summary(feed)}"
    )


def dry_run(stage: Stage) -> Observation:
    stage.workload("reports")
    tried = stage.kubectl(
        "set resources deployment reports --requests=memory=896Mi --dry-run=server"
    )
    if tried.returncode:
        return Observation("a" if "exceeded quota" in tried.stderr else None, tried.stderr.strip())
    pod = stage.manifest("probe.yaml")
    pod["spec"]["containers"][0]["resources"] = {"requests": {"memory": "896Mi"}}
    (refusal,) = stage.refusals(pod)
    if "exceeded quota" not in (refusal or ""):
        return Observation(None, "no quota refuses a pod of 896Mi.")
    return Observation(
        "b" if tried.stderr else "c",
        "the dry run of the Deployment passes. "
        "A dry run of a single Pod of 896Mi fails, with `exceeded quota`.",
    )


def no_request(stage: Stage) -> Observation:
    filler, exporter = stage.workload("filler"), stage.workload("exporter")
    seen = f"{summary(filler)}. {summary(exporter)}."
    if not filler.running or not exporter.replicas:
        return Observation(None, seen)
    if exporter.refusal:
        return Observation("c", seen)
    return Observation("b" if exporter.unscheduled else "a", seen)


def pod_count(stage: Stage) -> Observation:
    exporter = stage.workload("exporter")
    if exporter.replicas != 8:
        return Observation(None, summary(exporter))
    if not exporter.unscheduled:
        return Observation("a", summary(exporter))
    # How many of them are the system's differs between the backends.
    pods = len(stage.snapshot.pods_on("large-1"))
    return Observation(
        "b",
        f"large-1 holds {pods} pods, including system pods. The other `exporter` pods wait.",
        this_time=f"{len(exporter.running)} run.",
    )


def container_port(stage: Stage) -> Observation:
    backup = stage.workload("backup")
    if host_ports_of(backup.template):
        return Observation(None, "`backup` still has a host port.")
    return Observation({1: "a", 2: "b", 3: "c"}.get(len(backup.running)), summary(backup))


def faster_disk(stage: Stage) -> Observation:
    db = stage.workload("db")
    if db.spec.get("nodeSelector", {}).get("disk") != "ssd":
        return Observation(None, "`db` does not select `disk: ssd`.")
    return Observation({(): "c", ("store-1",): "b"}.get(tuple(db.nodes), "a"), summary(db))


def surge(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not checkout.outdated:
        return Observation("a", summary(checkout))
    return Observation("c" if len(checkout.running) == 2 else "b", summary(checkout))
