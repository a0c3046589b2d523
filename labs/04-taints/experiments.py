import json

from lab_helpers.course.authoring import (
    Observation,
    Stage,
    by_label,
    eviction_delay,
    name_of,
    node_of,
    summary,
    taints_of,
)

GPU_NODES = ("worker-c1", "worker-c2")
CANDIDATES = ("any-value", "no-value", "no-effect", "other-effect")


def _is_tainted(stage: Stage, name: str, key: str) -> bool:
    node = stage.snapshot.get("Node", name)
    return node is not None and any(taint["key"] == key for taint in taints_of(node))


def no_schedule(stage: Stage) -> Observation:
    if not all(_is_tainted(stage, node, "dedicated") for node in GPU_NODES):
        return Observation(None, "the nodes of zone-c are not both tainted.")
    web = stage.workload("web")
    delays = [
        eviction_delay(pod, node)
        for node in stage.snapshot.nodes
        for pod in web.running
        if node_of(pod) == name_of(node) and name_of(node) in GPU_NODES
    ]
    option = "a" if not delays else "c" if set(delays) == {None} else "b"
    return Observation(option, by_label(web, "zone"))


def toleration_only(stage: Stage) -> Observation:
    trainer = stage.workload("trainer")
    inside = sum(node in GPU_NODES for node in trainer.nodes)
    option = "a" if inside == len(trainer.nodes) else "b" if inside else "c"
    return Observation(option, by_label(trainer, "pool"))


def four_tolerations(stage: Stage) -> Observation:
    stage.apply("candidates.yaml")
    running = tuple(name for name in CANDIDATES if stage.workload(name).running)
    options: dict[tuple[str, ...], str] = {
        ("any-value", "no-effect"): "a",
        ("any-value",): "b",
        ("any-value", "no-value", "no-effect"): "c",
        ("any-value", "no-effect", "other-effect"): "d",
    }
    states = (f"`{name}` {'runs' if name in running else 'waits'}" for name in CANDIDATES)
    return Observation(options.get(running), f"{', '.join(states)}.")


def unquoted_yes(stage: Stage) -> Observation:
    result = stage.kubectl("create --dry-run=server -o json -f manifests/unquoted.yaml")
    if result.returncode:
        complaint = result.stderr.partition("json: ")[2].strip()
        return Observation("c" if complaint else None, f"`{complaint or result.stderr.strip()}`")
    value = json.loads(result.stdout)["spec"]["tolerations"][0]["value"]
    return Observation("a" if value == "yes" else "b", f"the stored value is `{value}`.")


def two_taints(stage: Stage) -> Observation:
    if not _is_tainted(stage, "worker-c2", "example.com/spot"):
        return Observation(None, "worker-c2 has no spot taint.")
    batch = stage.workload("batch")
    option = "b" if not batch.running else "a" if batch.nodes == ["worker-c2"] else "c"
    return Observation(option, summary(batch))


def prefer_no_schedule(stage: Stage) -> Observation:
    if not _is_tainted(stage, "worker-a1", "example.com/retiring"):
        return Observation(None, "worker-a1 is not tainted.")
    reports = stage.workload("reports")
    option = "c" if reports.unscheduled else "a" if "worker-a1" in reports.nodes else "b"
    return Observation(option, by_label(reports, "node"))


def daemon_set(stage: Stage) -> Observation:
    agent = stage.workload("log-agent")
    everywhere = len(agent.running) == len(stage.snapshot.nodes)
    return Observation("a" if everywhere else "b" if agent.unscheduled else "c", summary(agent))


def cordoned(stage: Stage) -> Observation:
    if not _is_tainted(stage, "worker-c1", "node.kubernetes.io/unschedulable"):
        return Observation(None, "worker-c1 is not cordoned.")
    visitor = stage.workload("visitor")
    option = "a" if visitor.running else "b" if visitor.unscheduled else "c"
    return Observation(option, summary(visitor))


def reports_avoids_the_retiring_node(stage: Stage) -> bool:
    reports = stage.workload("reports")
    has_room = "worker-a1" in reports.verdict().feasible
    return has_room and len(reports.nodes) == 1 and reports.nodes != ["worker-a1"]
