import json

from lab_helpers.course.authoring import Observation, Stage, by_label, summary


def two_pairs(stage: Stage) -> Observation:
    cache = stage.workload("cache")
    if not cache.running:
        return Observation("c", summary(cache))
    if cache.unscheduled:
        return Observation("d", summary(cache))
    return Observation("a" if set(cache.nodes) == {"worker-a1"} else "b", by_label(cache, "node"))


def label_removed(stage: Stage) -> Observation:
    db = stage.workload("db")
    if stage.nodes("disk", "ssd"):
        return Observation(None, "some nodes still have `disk=ssd`.")
    if len(db.running) < 2:
        return Observation("a", summary(db))
    return Observation("b" if db.unscheduled else "c" if db.replicas > 2 else None, summary(db))


def pinned_to_cordoned(stage: Stage) -> Observation:
    probe = stage.workload("probe")
    node = stage.snapshot.get("Node", "worker-c1")
    if not node or not node["spec"].get("unschedulable"):
        return Observation(None, "worker-c1 is not cordoned.")
    return Observation("a" if probe.running else "b" if probe.pods else "c", summary(probe))


def pinned_too_big(stage: Stage) -> Observation:
    giant = stage.workload("giant")
    status = giant.obj["status"]
    option = {"Running": "a", "Pending": "b", "Failed": "c"}.get(status["phase"])
    return Observation(option, f"{summary(giant)}. `{status.get('message', 'No message.')}`")


def beta_label(stage: Stage) -> Observation:
    legacy = stage.workload("legacy")
    return Observation("c" if legacy.running else "b", summary(legacy))


def client_dry_run(stage: Stage) -> Observation:
    typo = json.dumps(stage.manifest("typo.yaml"))
    refusing = [
        side
        for side in ("client", "server")
        if stage.kubectl(f"apply --dry-run={side} --filename -", stdin=typo).returncode
    ]
    option = {"client server": "a", "server": "b", "": "c"}.get(" ".join(refusing))
    return Observation(
        option, f"the dry runs that refused the manifest: {', '.join(refusing) or 'none'}."
    )
