from lab_helpers.course.authoring import (
    Obj,
    Observation,
    Snapshot,
    Stage,
    by_label,
    labels_of,
    summary,
    taints_of,
    tolerations_of,
)

DATA = {"node-05", "node-06", "node-07"}


def _is_closed(node: Obj | None) -> bool:
    return node is not None and any(taint["key"] == "dedicated" for taint in taints_of(node))


def label_alone(stage: Stage) -> Observation:
    reports = stage.workload("reports")
    inside = sum(node in DATA for node in reports.nodes)
    option = "c" if inside else "b" if reports.running else "a"
    return Observation(option, by_label(reports, "pool"))


def no_toleration(stage: Stage) -> Observation:
    if not all(_is_closed(stage.snapshot.get("Node", name)) for name in DATA):
        return Observation(None, "the data pool has no taint.")
    logs = stage.workload("logs")
    option = "a" if logs.unscheduled else "b" if DATA & set(logs.nodes) else "c"
    return Observation(option, f"{by_label(logs, 'pool')}. {len(logs.unscheduled)} are Pending.")


def reports_is_kept_off_node_07(stage: Stage) -> bool:
    reports = stage.workload("reports")
    is_kept_off = "node-07" not in (*reports.nodes, *reports.allowed_nodes)
    return is_kept_off and len(reports.running) == reports.replicas


def early_toleration(stage: Stage) -> Observation:
    def tolerates(pod: Obj) -> bool:
        return any(toleration.get("key") == "dedicated" for toleration in tolerations_of(pod))

    search = stage.workload("search")
    if any(_is_closed(stage.snapshot.get("Node", name)) for name in DATA):
        return Observation(None, "a data node already has its taint.")
    if not tolerates(search.template):
        return Observation(None, "`search` does not have the toleration yet.")
    new = [pod for pod in search.running if tolerates(pod) and pod not in search.outdated]
    option = "b" if search.unscheduled else "a" if new else "c"
    waiting = len(search.unscheduled)
    return Observation(option, f"`search` has {len(new)} new pods Running, and {waiting} Pending.")


def undo_label(stage: Stage) -> Observation:
    search, check = stage.workload("search"), stage.workload("disk-check")
    if set(search.allowed_nodes) != DATA - {"node-05"}:
        return Observation(None, "`search` does not select the pool, or node-05 is still in it.")
    left = [work.name for work in (search, check) if "node-05" in work.nodes]
    option = {"search disk-check": "a", "search": "b", "": "c", "disk-check": "d"}[" ".join(left)]
    return Observation(option, f"{summary(search)}. {summary(check)}.")


def write_back(stage: Stage) -> Observation:
    definition = stage.cluster.kube.get("ConfigMap", "reserve-pool")
    if not definition or definition.get("data") != stage.manifest("reserve-pool.yaml")["data"]:
        return Observation(None, "the pool's definition has been changed.")

    def repair(snapshot: Snapshot) -> str | None:
        node = snapshot.get("Node", "node-08")
        is_whole = node is None or (_is_closed(node) and labels_of(node).get("pool") == "reserve")
        return None if is_whole else "the pool's manager"

    stage.wait_until(repair)
    if "node-08" not in stage.nodes("repairs"):
        return Observation(None, "nothing was removed from node-08.")
    return Observation("c", "node-08 has `pool=reserve` and `dedicated=reserve:NoSchedule` again.")
