import re
from statistics import median

from lab_helpers.course.authoring import (
    ZONE,
    Obj,
    Observation,
    Schedulers,
    Stage,
    Workload,
    across,
    by_label,
    labels_of,
    last_refusal,
    name_of,
    node_of,
    poll,
    scores_of,
    summary,
)

TIMED_PODS = 9
RULES = {
    "no rule": None,
    "soft spread": "topologySpreadConstraints",
    "soft anti-affinity": "affinity",
}
CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d\.\d{6})")


def _probe(stage: Stage, name: str, **spec: object) -> Obj:
    pod = stage.manifest("probe.yaml")
    return pod | {"metadata": {"name": name}, "spec": pod["spec"] | spec}


def _remove(stage: Stage, *names: str) -> None:
    stage.delete(*(pod for pod in stage.snapshot.pods if name_of(pod) in names))


def unknown_name(stage: Stage) -> Observation:
    # The default scheduler hears of pods in order, so by now it has seen those of `web`.
    stage.apply(_probe(stage, "latecomer"))
    _remove(stage, "latecomer")
    web = stage.workload("web")
    if len(web.unscheduled) < web.replicas:
        return Observation("b", summary(web))
    events = [
        event
        for pod in web.pods
        for event in stage.cluster.kube.list(
            "Event", "default", fieldSelector=f"involvedObject.uid={pod['metadata']['uid']}"
        )
    ]
    if events or any(pod["status"].get("conditions") for pod in web.pods):
        return Observation("c", summary(web))
    return Observation("d", "every pod of `web` is Pending, with no event and no condition.")


def tainted_binding(stage: Stage) -> Observation:
    web = Workload.find(Schedulers(stage.cluster, stage.report).settle(), "web")
    if "worker-a1" in web.allowed_nodes:
        return Observation(None, "worker-a1 has no taint.")
    refused = any(node_of(pod) == "worker-a1" for pod in web.all_pods)
    option = "c" if "worker-a1" in web.nodes else "b" if refused else "a"
    return Observation(option, by_label(web, "node"))


def is_on_every_worker(stage: Stage) -> bool:
    # A control waits only for the default scheduler.
    stage.wait_until(lambda now: "tiny" if Workload.find(now, "web").unscheduled else None)
    web = stage.workload("web")
    return len(web.running) == len(set(web.nodes)) == 6 and "worker-b2" in web.nodes


def rollout_is_stuck(stage: Stage) -> bool:
    web = stage.workload("web")
    return (len(web.running), len(web.unscheduled)) == (5, 3)


def most_allocated(stage: Stage) -> Observation:
    schedulers = Schedulers(stage.cluster, stage.report)
    schedulers.require_kube_scheduler()
    batch = Workload.find(schedulers.settle(), "batch")
    log = schedulers.log()
    scored = (scores for pod in batch.pods if (scores := scores_of(log, pod)))
    if not any("PodTopologySpread" in scores.deciding_plugins for scores in scored):
        return Observation("a" if batch.running else None, across(batch, "node"))
    return Observation(
        "b" if len(set(batch.nodes)) == len(batch.pods) else "c",
        f"{across(batch, 'node')}, and the log of `packer` has scores from PodTopologySpread.",
    )


def extender_down(stage: Stage) -> Observation:
    schedulers = Schedulers(stage.cluster, stage.report)
    schedulers.require_kube_scheduler()
    _remove(stage, "innocent", "bystander")
    schedulers.stop("licences")
    stage.apply(_probe(stage, "innocent", schedulerName="licensed"), _probe(stage, "bystander"))
    now = schedulers.settle(only=["innocent"])
    innocent, bystander = (Workload.find(now, name) for name in ("innocent", "bystander"))
    if innocent.running:
        return Observation("a", summary(innocent))
    if not last_refusal(innocent.obj):
        return Observation(None, "no scheduler called `licensed` is running.")
    reason = innocent.obj["status"]["conditions"][0]["reason"]
    return Observation(
        "b" if bystander.running else "c",
        f"`innocent` asks for `licensed`, and is Pending with the reason {reason}. "
        f"{summary(bystander)}, placed by the default scheduler.",
    )


def new_node(stage: Stage) -> Observation:
    if not stage.snapshot.get("Node", "worker-c3"):
        stage.add_node("worker-c3", {ZONE: "zone-c", "pool": "shop"})
    shop = stage.workload("shop")
    if "worker-c3" not in shop.allowed_nodes:
        return Observation(None, "worker-c3 is closed to `shop`.")
    moved = shop.count_by("node")["worker-c3"]
    return Observation("a" if moved else "c", f"{by_label(shop, 'node')}, {moved} on worker-c3.")


def late_selector(stage: Stage) -> Observation:
    restore = stage.workload("restore")
    if restore.spec.get("schedulingGates"):
        return Observation(None, "`restore` still has its gate.")
    if not restore.spec.get("nodeSelector"):
        return Observation("b", summary(restore))
    return Observation("a" if restore.count_by("zone")["zone-c"] else "c", summary(restore))


def who_pays(stage: Stage) -> Observation:
    """The answer goes by which plugins scored. The times are only shown."""
    stage.delete(*(obj for obj in stage.snapshot.of_kind("Deployment", "default")))
    crowd = stage.manifest("crowd.yaml")
    alone, _ = _time_pods(stage, crowd["spec"]["template"])
    stage.apply(crowd)
    crowded, plugins = _time_pods(stage, crowd["spec"]["template"])
    both = ("InterPodAffinity", "PodTopologySpread")
    asked = plugins["no rule"].intersection(both)
    table = [
        f"{rule}: {alone[rule]} µs when empty, {crowded[rule]} µs with 300 pods" for rule in RULES
    ]
    return Observation(
        {0: "a", 2: "b"}.get(len(asked), "c" if "InterPodAffinity" in asked else None),
        "a pod with no rule got "
        + ", and ".join(
            f"{'a score' if plugin in asked else 'no score'} from {plugin}" for plugin in both
        )
        + ".",
        this_time="\n".join(
            [f"to filter and score one pod, as the median of {TIMED_PODS}", *table]
        ),
    )


def _time_pods(stage: Stage, template: Obj) -> tuple[dict[str, int], dict[str, set[str]]]:
    """For each rule: the scheduler's microseconds, by its own log, and the plugins that scored."""
    kube, pods = stage.cluster.kube, []
    stage.settle()
    stage.report("Timing the scheduler")
    # By turns, so that a busy moment of the machine slows all three alike.
    for rule, field in list(RULES.items()) * TIMED_PODS:
        kept = {key: template["spec"][key] for key in ("containers", "nodeSelector", field) if key}
        metadata = {"generateName": "timed-", "labels": {"team": "shop", "app": "timed"}}
        pod = kube.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": kept})
        pods.append((rule, name_of(pod)))
        poll(lambda: not kube.list("Pod", "default", fieldSelector="spec.nodeName="), "a binding")

    def lines_of(name: str, log: list[str]) -> list[str]:
        return [line for line in log if f'pod="default/{name}"' in line]

    def read_log() -> list[str]:
        return [line for line in stage.cluster.scheduler_log().splitlines() if "/timed-" in line]

    poll(lambda: any("final score" in s for s in lines_of(pods[-1][1], read_log())), "the log")
    log = read_log()
    times: dict[str, list[float]] = {rule: [] for rule in RULES}
    plugins: dict[str, set[str]] = {rule: set() for rule in RULES}
    for rule, name in pods:
        lines = lines_of(name, log)
        # It logs nothing between these two lines, so the logging itself is not in the time.
        began = next((line for line in lines if "Attempting to schedule" in line), None)
        scored = [line for line in lines if "Plugin scored node" in line]
        if began and scored:  # a kubelet may just have rotated the log
            times[rule].append((_seconds(scored[0]) - _seconds(began)) % 86400)
            plugins[rule] |= set(re.findall(r'plugin="(\w+)"', "".join(scored)))
    stage.delete(*(pod for pod in stage.settle().pods if labels_of(pod).get("app") == "timed"))
    return {rule: round(median(times[rule]) * 1e6) for rule in RULES}, plugins


def _seconds(line: str) -> float:
    hours, minutes, seconds = CLOCK.findall(line)[0]
    return int(hours) * 3600 + int(minutes) * 60 + float(seconds)
