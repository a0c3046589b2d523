from lab_helpers.course.authoring import (
    ZONE,
    Observation,
    Stage,
    by_label,
    name_of,
    node_of,
    scores_of,
    summary,
)

LARGER_NODE = "worker-large"
THROWS = 5
MOST_THROWS = 25  # a fair six-sided die gives the same face this often once in 10^18 tries


def candidates(stage: Stage) -> Observation:
    hello = stage.workload("hello")
    scores = scores_of(stage.cluster.scheduler_log(), hello.obj)
    scored = sorted(scores.totals) if scores else []
    option = {7: "a", 6: "b", 1: "c"}.get(len(scored))
    return Observation(
        option, f"the scheduler's log has scores for {', '.join(scored) or 'no node'}."
    )


def describe_scores(stage: Stage) -> Observation:
    hello = stage.workload("hello")
    described = stage.kubectl(f"describe pod {hello.name}").stdout
    if "score" in described.lower():
        return Observation("a", "`describe` mentions scores.")
    if "Successfully assigned" not in described:
        return Observation("c", "`describe` has no event from the scheduler.")
    return Observation(
        "b", "the output says `Successfully assigned`, and does not contain the word `score`."
    )


def ties(stage: Stage) -> Observation:
    stage.delete(stage.workload("hello").obj)
    landings: list[str] = []
    while len(landings) < (THROWS if len(set(landings)) > 1 else MOST_THROWS):
        stage.apply("hello.yaml")
        hello = stage.workload("hello")
        landings += hello.nodes
        stage.delete(hello.obj)
    stage.apply("hello.yaml")
    if len(set(landings)) == 1:
        return Observation("a", f"`hello` landed on {landings[0]} every time.")
    seen = "`hello` was created several times, and landed on different nodes."
    return Observation("b", seen, this_time=", ".join(landings))


def idle_nodes(stage: Stage) -> Observation:
    report = stage.workload("report")
    return Observation("c" if report.unscheduled else "a", summary(report))


def pending_with_a_node(stage: Stage) -> Observation:
    mailer = stage.workload("mailer").obj
    phase, has_node = mailer["status"]["phase"], bool(node_of(mailer))
    option = {("Pending", False): "a", ("Pending", True): "b", ("Failed", True): "c"}
    seen = f"`mailer` is {phase}, and its `spec.nodeName` is {'set' if has_node else 'empty'}."
    return Observation(option.get((phase, has_node)), seen)


def larger_node(stage: Stage) -> Observation:
    before = stage.workload("report").pods
    if not stage.snapshot.get("Node", LARGER_NODE):
        stage.add_node(LARGER_NODE, labels={ZONE: "zone-a"}, allocatable={"cpu": "4"})
    report = stage.workload("report")
    if report.nodes != [LARGER_NODE] or list(map(name_of, report.pods)) != list(
        map(name_of, before)
    ):
        return Observation(None, summary(report))
    return Observation("a", f"the same `report` pod now runs on the new node, {LARGER_NODE}.")


def nodes_return(stage: Stage) -> Observation:
    if any(node["spec"].get("unschedulable") for node in stage.snapshot.nodes):
        return Observation(None, "some nodes are still cordoned.")
    web = stage.workload("web")
    return Observation("a" if web.count_by("zone")["zone-c"] else "b", by_label(web, "zone"))


def web_left_worker_a1(stage: Stage) -> bool:
    return "worker-a1" not in stage.workload("web").nodes
