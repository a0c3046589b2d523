from lab_helpers.course.authoring import Observation, Stage, across, by_label, scores_of, summary


def near_the_cache(stage: Stage) -> Observation:
    web = stage.workload("web")
    options = {("worker-b1",): "a", ("worker-b1", "worker-b2"): "b", (): "c"}
    used = tuple(sorted(set(web.nodes)))
    seen = f"{by_label(web, 'zone')}, using {' and '.join(used) or 'no node'}."
    return Observation(options.get(used), seen)


def apart_by_rack(stage: Stage) -> Observation:
    store = stage.workload("store")
    option = {6: "a", 1: "b", 4: "c"}.get(len(store.running)) if store.replicas == 6 else None
    return Observation(option, by_label(store, "rack"))


def preferred_by_rack(stage: Stage) -> Observation:
    store = stage.workload("store")
    option = {6: "a", 4: "b", 5: "c"}.get(len(store.running)) if store.replicas == 6 else None
    return Observation(option, summary(store), this_time=by_label(store, "rack"))


def missing_label(stage: Stage) -> Observation:
    store = stage.workload("store")
    on_new_node = store.nodes.count("worker-b3")
    option = {0: "a", 1: "b", 3: "c"}.get(on_new_node) if store.replicas == 7 else None
    return Observation(option, by_label(store, "rack"))


def weight_one(stage: Stage) -> Observation:
    quiet = stage.workload("quiet")
    if not quiet.running:
        return Observation("c", summary(quiet))
    scores = scores_of(stage.cluster.scheduler_log(), quiet.running[0])
    points = ", ".join(
        f"{node} scored {plugins.get('InterPodAffinity', 0)} for anti-affinity "
        f"and {plugins.get('NodeResourcesFit', 0)} for free room"
        for node, plugins in sorted(scores.by_node.items() if scores else ())
    )
    option = {"worker-a2": "a", "worker-a1": "b"}.get(quiet.nodes[0])
    return Observation(option, by_label(quiet, "node"), points)


def symmetry(stage: Stage) -> Observation:
    batch, db = stage.workload("batch"), stage.workload("db")
    option = "b" if not batch.running else "a" if db.running else "c"
    return Observation(option, f"{summary(batch)}. {by_label(db, 'zone')}.")


def other_namespace(stage: Stage) -> Observation:
    web = stage.workload("web")
    if not web.running:
        return Observation("c", summary(web))
    return Observation(
        "a" if set(web.count_by("zone")) == {"zone-b"} else "b", by_label(web, "zone")
    )


def first_pod(stage: Stage) -> Observation:
    trainer = stage.workload("trainer")
    zones = len(trainer.count_by("zone"))
    return Observation({0: "a", 1: "b"}.get(zones, "c"), across(trainer, "zone"))


def _web_pods_beside_the_cache(stage: Stage) -> int:
    (node,) = stage.workload("cache").nodes
    return stage.workload("web").nodes.count(node)


def cache_has_moved(stage: Stage) -> bool:
    return _web_pods_beside_the_cache(stage) == 0


def one_web_pod_followed(stage: Stage) -> bool:
    stayed = stage.workload("web").nodes.count("worker-b1")
    return _web_pods_beside_the_cache(stage) == 1 and stayed == 3


def all_web_pods_followed(stage: Stage) -> bool:
    return _web_pods_beside_the_cache(stage) == 4
