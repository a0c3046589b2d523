from lab_helpers.course.authoring import (
    ZONE,
    Observation,
    Stage,
    across,
    by_label,
    labels_of,
    name_of,
    scores_of,
    summary,
)

# About one rollout in three ends uneven, so 50 even ones in a row is a chance in 600 million.
MOST_ROLLOUTS = 50


def eight_replicas(stage: Stage) -> Observation:
    web = stage.workload("web")
    option = {8: "a", 3: "b", 6: "c"}.get(len(web.running)) if web.replicas == 8 else None
    return Observation(option, across(web, "zone"))


def next_pod(stage: Stage) -> Observation:
    web = stage.workload("web")
    if web.replicas != 4:
        return Observation(None, summary(web))
    # The scene left each earlier pod a single node, so only the fourth pod has scores.
    log = stage.cluster.scheduler_log()
    scored = {node for pod in web.pods if (found := scores_of(log, pod)) for node in found.totals}
    zones = sorted({labels_of(n)[ZONE] for n in stage.snapshot.nodes if name_of(n) in scored})
    option = {"zone-c": "a", "zone-b zone-c": "b", "zone-a zone-b zone-c": "c"}.get(" ".join(zones))
    return Observation(
        option,
        f"the nodes that passed the scheduler's filters are in {' and '.join(zones) or 'no zone'}.",
        this_time=by_label(web, "zone"),
    )


def closed_zone(stage: Stage) -> Observation:
    web = stage.workload("web")
    return Observation({4: "a", 3: "b", 2: "c"}.get(len(web.running)), by_label(web, "zone"))


def zone_returns(stage: Stage) -> Observation:
    api = stage.workload("api")
    if "worker-c1" not in api.allowed_nodes:
        return Observation(None, "zone-c is still closed.")
    moved = api.count_by("zone")["zone-c"]
    return Observation(
        "a" if not moved else "b" if len(api.pods) == 4 else "c", by_label(api, "zone")
    )


def scale_in(stage: Stage) -> Observation:
    web = stage.workload("web")
    if web.replicas != 4:
        return Observation(None, summary(web))
    zones = web.count_by("zone")
    option = "a" if len(zones) == 3 else "b" if zones["zone-a"] else "c"
    return Observation(option, by_label(web, "zone"))


def seventh_pod(stage: Stage) -> Observation:
    mailer = stage.workload("mailer")
    if mailer.unscheduled:
        return Observation("b", across(mailer, "node"))
    return Observation("c" if "control-plane" in mailer.nodes else "a", across(mailer, "node"))


def one_node(stage: Stage) -> Observation:
    db = stage.workload("db")
    if db.unscheduled:
        return Observation("a", summary(db))
    return Observation("c" if set(db.nodes) == {"worker-a1"} else "b", summary(db))


def soft_zone_hard_host(stage: Stage) -> Observation:
    proxy = stage.workload("proxy")
    option = "c" if proxy.unscheduled else {2: "a", 3: "b"}.get(proxy.count_by("zone")["zone-a"])
    return Observation(option, by_label(proxy, "zone"))


def many_rollouts(stage: Stage) -> Observation:
    for number in range(1, MOST_ROLLOUTS + 1):
        stage.roll_out("web")
        web = stage.workload("web")
        if web.outdated:
            return Observation("b", summary(web))
        if len(web.count_by("zone")) < 3:
            return Observation(
                "c", across(web, "zone"), this_time=f"it was rollout number {number}."
            )
    return Observation("a", f"{MOST_ROLLOUTS} rollouts all ended even.")
