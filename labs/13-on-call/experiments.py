from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers.course.authoring import (
    Obj,
    Observation,
    Stage,
    by_label,
    labels_of,
    name_of,
    summary,
    taints_of,
)


def _counts(pod: Obj) -> str:
    """The counts in the scheduler's message, without what follows them."""
    messages = (c.get("message", "") for c in pod["status"].get("conditions", []))
    return next(messages, "").partition("available: ")[2].partition(". ")[0]


def _events(stage: Stage, pod: Obj) -> list[Obj]:
    selector = f"involvedObject.uid={pod['metadata']['uid']}"
    return stage.cluster.kube.list("Event", "default", fieldSelector=selector)


def _first_event(stage: Stage, pod: Obj) -> Obj:
    """The scheduler writes events in the background, so one may trail the pod's condition."""
    stage.wait_until(lambda _: None if _events(stage, pod) else f"an event about {name_of(pod)}")
    return min(_events(stage, pod), key=lambda event: event["eventTime"] or "")


@contextmanager
def _newcomer(stage: Stage, spec: Obj) -> Iterator[Obj]:
    """A pod that the scheduler has just tried, which shows that it has caught up."""
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "newcomer"}, "spec": spec}
    stage.apply(pod)
    try:
        yield stage.workload("newcomer").obj
    finally:
        stage.delete(pod)


def which_taint(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if not checkout.unscheduled:
        return Observation(None, summary(checkout))
    message = _first_event(stage, checkout.unscheduled[0])["message"]
    keys = {taint["key"] for node in stage.snapshot.nodes for taint in taints_of(node)}
    named = sorted(key for key in keys if key in message)
    option = "c" if not named else "b" if len(named) == 1 else "a"
    return Observation(option, f"the event names {', '.join(named) or 'none of the keys'}.")


def biggest_count(stage: Stage) -> Observation:
    probe = stage.workload("probe")
    if not probe.unscheduled:
        return Observation("a", summary(probe))
    counts = _counts(probe.obj)
    if "taint" in counts:
        return Observation(None, "`probe` does not tolerate every taint.")
    return Observation("b" if "8 Insufficient memory" in counts else "c", f"`{counts}`.")


def small_probe(stage: Stage) -> Observation:
    probe = stage.workload("small-probe")
    if probe.unscheduled:
        option = "c" if "Insufficient memory" in _counts(probe.obj) else "b"
        return Observation(option, summary(probe))
    if not stage.workload("checkout").unscheduled:
        return Observation(None, "`checkout` is no longer waiting.")
    return Observation("a", f"{by_label(probe, 'pool')}. `checkout` still waits.")


def _checkout_waits_for(stage: Stage, node: str, rule: str) -> bool:
    checkout = stage.workload("checkout")
    failed = [
        f.rule for each in checkout.verdict().nodes if each.name == node for f in each.failures
    ]
    return bool(checkout.unscheduled) and failed == [rule]


def apps_09_fails_only_for_room(stage: Stage) -> bool:
    return _checkout_waits_for(stage, "apps-09", "NodeResourcesFit")


def batch_01_fails_only_for_labels(stage: Stage) -> bool:
    return _checkout_waits_for(stage, "batch-01", "NodeAffinity")


def checkout_runs_on_batch_01(stage: Stage) -> bool:
    checkout = stage.workload("checkout")
    return bool(checkout.running) and list(checkout.nodes) == ["batch-01"]


def double_count(stage: Stage) -> Observation:
    counts = _counts(stage.workload("huge").obj)
    lacking = " ".join(name for name in ("cpu", "memory") if f"6 Insufficient {name}" in counts)
    return Observation({"cpu": "a", "memory": "b", "cpu memory": "c"}.get(lacking), f"`{counts}`.")


def stale_message(stage: Stage) -> Observation:
    if stage.nodes("disk", "ssd"):
        return Observation(None, "a node still has `disk=ssd`.")
    indexer = stage.workload("indexer")
    if not indexer.unscheduled:
        return Observation(None, summary(indexer))
    with _newcomer(stage, indexer.obj["spec"]["template"]["spec"]) as newcomer:
        old, new = _counts(stage.workload("indexer").unscheduled[0]), _counts(newcomer)
    if old == new:
        return Observation(
            "a", "the scheduler has tried the pod again. It does that about every five minutes."
        )
    return Observation(
        "b" if old else "c", f"`indexer` says `{old}`. A new pod like it gets `{new}`."
    )


def who_did_it(stage: Stage) -> Observation:
    node = stage.cluster.kube.get("Node", "worker-b1")  # a snapshot has no managedFields
    if not node or labels_of(node).get("disk") != "hdd":
        return Observation(None, "worker-b1 does not have `disk=hdd`.")
    writers = [
        entry
        for entry in node["metadata"]["managedFields"]
        if "f:disk" in entry["fieldsV1"].get("f:metadata", {}).get("f:labels", {})
    ]
    if not writers:
        return Observation("a", "no entry of `managedFields` has the label.")
    (entry,) = writers
    option = "c" if any("user" in field.lower() for field in entry) else "b"
    fields = ", ".join(sorted(entry))
    return Observation(
        option, f"the label's manager is `{entry['manager']}`. Its entry has the fields {fields}."
    )


def event_order(stage: Stage) -> Observation:
    pods = [stage.workload(name).obj for name in ("billing", "mailer", "uploads")]
    times = {name_of(pod): _first_event(stage, pod)["eventTime"] for pod in pods}
    if not all(times.values()):
        return Observation(None, "the scheduler is using the older events API.")
    happened = sorted(times, key=lambda name: times[name])

    def order_in(command: str) -> list[str]:
        printed = stage.kubectl(command).stdout
        return sorted(times, key=lambda name: printed.find(f"/{name} "))

    listed = order_in("get events --sort-by=.lastTimestamp")
    option = "a" if listed == happened else "b" if listed == happened[::-1] else "c"
    return Observation(
        option,
        f"with `--sort-by`, the order is {', '.join(listed)}. "
        f"`kubectl events` gives {', '.join(order_in('events'))}.",
    )


def no_event(stage: Stage) -> Observation:
    pods = [stage.workload(name).obj for name in ("etl", "canary")]
    with _newcomer(stage, stage.manifest("too-big.yaml")["spec"]) as newcomer:
        _first_event(stage, newcomer)
    told = [name_of(pod) for pod in pods if _events(stage, pod)]
    seen = f"{' and '.join(told) or 'neither'} has an event. An ordinary pod, made later, has one."
    return Observation("cba"[len(told)], seen)
