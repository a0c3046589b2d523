import json

from lab_helpers.course.authoring import Observation, Stage, by_label, scores_of, summary


def not_in(stage: Stage) -> Observation:
    tuner = stage.workload("tuner")
    fast = ("worker-a1", "worker-b1", "worker-c1")
    options = {fast: "a", (*fast, "worker-c2"): "b", ("control-plane", *fast, "worker-c2"): "c"}
    return Observation(options.get(tuple(tuner.nodes)), by_label(tuner, "disk"))


def two_terms(stage: Stage) -> Observation:
    scanner = stage.workload("scanner")
    options = {
        ("worker-a1",): "a",
        ("worker-a1", "worker-b1"): "b",
        ("worker-a1", "worker-a2", "worker-b1"): "c",
    }
    return Observation(options.get(tuple(scanner.nodes)), by_label(scanner, "node"))


def selector_too(stage: Stage) -> Observation:
    archive = stage.workload("archive")
    if not archive.running:
        return Observation("a", summary(archive))
    return Observation("b" if archive.nodes == ["worker-c1"] else "c", by_label(archive, "node"))


def pool_spills(stage: Stage) -> Observation:
    web = stage.workload("web")
    if len(web.running) != 8:
        return Observation(None, summary(web))
    inside = web.count_by("disk")["nvme"]
    counts = by_label(web, "node")
    if inside == 8 or "worker-c1" not in web.verdict().feasible:
        return Observation("a", "worker-c1 took every pod that it had room for.", counts)
    if inside <= 4:
        return Observation("c", "no more than half of the pods run on worker-c1.", counts)
    seen = "most of the 8 pods run on worker-c1. It still has room, but the rest went elsewhere."
    return Observation("b", seen, counts)


def inside_the_boundary(stage: Stage) -> Observation:
    export = stage.workload("export")
    options = {("worker-c1",): "a", (): "b", ("worker-b1",): "c"}
    return Observation(options.get(tuple(export.nodes)), by_label(export, "node"))


def during_execution(stage: Stage) -> Observation:
    if stage.nodes("disk", "ssd"):
        return Observation(None, "some nodes still have `disk=ssd`.")
    db, trimmer = stage.workload("db"), stage.workload("trimmer")
    options = {(True, True): "a", (True, False): "b", (False, False): "c"}
    stayed = (bool(db.running), bool(trimmer.running))
    return Observation(options.get(stayed), f"{summary(db)}. {summary(trimmer)}.")


def two_names(stage: Stage) -> Observation:
    manifest = stage.manifest("two-names.yaml")
    # Its own name, since the learner's `burn-test` may exist by now.
    manifest["metadata"]["name"] = "two-names"
    result = stage.kubectl("create --filename -", stdin=json.dumps(manifest))
    if result.returncode:
        complaint = result.stderr.strip().rpartition("Required value: ")[2]
        return Observation("c" if "matchFields" in result.stderr else None, f"“{complaint}”")
    pod = stage.workload("two-names")
    stage.delete(pod.obj)
    return Observation("a" if pod.running else "b", summary(pod))


def preference_gives_200_points(stage: Stage) -> bool:
    web, log = stage.workload("web"), stage.cluster.scheduler_log()
    decisions = [scores_of(log, pod) for pod in web.running]
    return web.preference_for("worker-c1") == 1 and all(
        scores and scores.by_node["worker-c1"]["NodeAffinity"] == 200 for scores in decisions
    )
