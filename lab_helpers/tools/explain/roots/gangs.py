"""Jobs whose pods may need each other, and the queues that hold such Jobs back."""

from collections.abc import Iterator

from lab_helpers.model.objects import Obj, key_of, labels_of, namespace_of, node_of
from lab_helpers.model.owners import ObjectRef, owner_chain, pods_of, workload_of
from lab_helpers.model.pod_state import is_active, is_waiting
from lab_helpers.model.requests import requests_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.dynamic_resources import Stock
from lab_helpers.scheduler.plugins.node_resources_fit import Shortage
from lab_helpers.scheduler.verdict import Verdict, judge, judge_cycle
from lab_helpers.text.wording import counted, joined, listed
from lab_helpers.tools.explain.hearsay import with_schedulers_word
from lab_helpers.tools.explain.origin import Origin
from lab_helpers.tools.explain.queues import gates_of, is_queued
from lab_helpers.tools.explain.roots.root import RootCause

_KUEUE_LABEL = "kueue.x-k8s.io/queue-name"
_MOST_GANGS = 20  # each takes a pass over the cluster
_UNKNOWN = "Kubernetes does not know whether a Job's pods need each other."


def queue_causes(origin: Origin) -> Iterator[RootCause]:
    snapshot, pod, workload = origin.snapshot, origin.pod, origin.stored_workload
    if workload and is_suspended(workload):
        queue = labels_of(workload).get(_KUEUE_LABEL)
        yield RootCause(
            f"{ObjectRef.of(workload)} has `suspend: true`, so its controller makes no pods. "
            + (
                f"It waits for Kueue to admit it from the queue `{queue}`."
                if queue
                else "It waits for the queue, or the person, that suspended it."
            ),
            "The status of its Workload object says what it lacks. Do not resume it by hand."
            if queue
            else "If a queue did, ask the queue why. If not, set `suspend: false`.",
        )
    elif is_queued(snapshot, pod):
        yield _behind_a_gate(snapshot, pod)
    elif gates := set(gates_of(pod)) & set(gates_of({"spec": origin.template})):
        yield RootCause(
            f"The gate `{min(gates)}` is in the template of {origin.workload}, so each new pod "
            "gets it.",
            "Check that the program which removes it runs. If none is meant to, take the gate out "
            "of the template.",
        )


def is_suspended(workload: Obj) -> bool:
    return workload["kind"] == "Job" and bool((workload.get("spec") or {}).get("suspend"))


def _behind_a_gate(snapshot: Snapshot, pod: Obj) -> RootCause:
    gates, own = gates_of(pod), workload_of(snapshot, pod)
    # A Job's template keeps the gate that its pods have lost.
    ahead = [
        str(ref)
        for job in snapshot.of_kind("Job")
        if set(gates) & set(gates_of((job.get("spec") or {}).get("template") or {}))
        if (ref := ObjectRef.of(job)) != own and _members(snapshot, ref)[0]
    ]
    passed = f" Already past that gate, and running: {listed(ahead)}." if ahead else ""
    return RootCause(
        f"The pod waits for the program that owns the gate `{gates[0]}`. That is usually a queue, "
        f"which lets a Job's pods go together when there is room for all.{passed}",
        "Ask the queue what the Job lacks, and check that the queue runs. Do not remove a gate by "
        "hand: that skips the queue, and a part of the Job may then hold what it can't use.",
    )


def gang_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    if not is_waiting(pod) or not (holders := _holders(snapshot, pod, verdict)):
        return
    job = gang_of(snapshot, pod)
    if circle := circular_wait(snapshot, pod, verdict):
        yield _deadlock(snapshot, circle, "This looks like a circular wait")
        return
    if job:
        yield _partly_placed(snapshot, job, holders)
    for rival in _awaited_gangs(snapshot, pod, verdict)[:1]:
        waiter = _members(snapshot, rival)[1][0]
        if circle := circular_wait(snapshot, waiter, _verdict_on(snapshot, waiter)):
            yield _deadlock(snapshot, circle, "The devices' holders seem to be in a circular wait")


def _deadlock(snapshot: Snapshot, circle: list[ObjectRef], lead: str) -> RootCause:
    states = joined([_state(snapshot, each) for each in circle])
    return RootCause(
        f"{lead}: {states}. The other pods of each wait for devices that "
        f"{'the other' if len(circle) == 2 else 'the next'} holds. {_UNKNOWN} If they do, no Job "
        "can finish.",
        "Suspend or delete one whole Job, so that another can finish. Its work so far may be "
        "lost. Do not delete single pods: the Job replaces them, or counts them as finished. "
        f"{_prevention(snapshot, circle[0])}",
    )


def _partly_placed(snapshot: Snapshot, job: ObjectRef, holders: list[Obj]) -> RootCause:
    others = sorted({str(workload_of(snapshot, holder)) for holder in holders} - {str(job)})
    rest = f"The rest wait for devices that are held by {listed(others)}."
    rest = rest if others else "They hold all the devices that it can use."
    remedy = "Free enough devices for all its pods" if others else "Add devices"
    return RootCause(
        f"{_state(snapshot, job)}. {rest} {_UNKNOWN} If they do, those that run hold their "
        "devices and do no work.",
        f"{remedy}, or make the Job smaller. {_prevention(snapshot, job)}",
    )


def _prevention(snapshot: Snapshot, job: ObjectRef) -> str:
    stored = snapshot.get("Job", job.name, job.namespace)
    assert stored
    if gates_of(stored["spec"].get("template") or {}) or _KUEUE_LABEL in labels_of(stored):
        return "It seems that a queue admitted the Job. Check its quota against the free devices."
    return "To prevent this, admit each Job whole, with a queue such as Kueue."


def circular_wait(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> list[ObjectRef]:
    """Jobs of which each waits for the next, and the last for the first, which is the pod's."""
    if not (start := gang_of(snapshot, pod)):
        return []
    paths, seen = [[start]], {start}
    for path in paths:
        waiter = pod if path[-1] == start else _members(snapshot, path[-1])[1][0]
        judged = verdict if waiter is pod else _verdict_on(snapshot, waiter)
        for job in _awaited_gangs(snapshot, waiter, judged):
            if job == start:
                return path
            if job not in seen and len(seen) < _MOST_GANGS:
                seen.add(job)
                paths.append([*path, job])
    return []


def _verdict_on(snapshot: Snapshot, pod: Obj) -> Verdict:
    key = "verdict on", key_of(pod)
    return snapshot.memo(key, lambda: with_schedulers_word(pod, judge(snapshot, pod)))


def _awaited_gangs(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> list[ObjectRef]:
    """The other gangs, if the pod would have enough without them."""
    own = gang_of(snapshot, pod)
    rivals = [
        p for p in _holders(snapshot, pod, verdict) if gang_of(snapshot, p) not in (None, own)
    ]
    nodes = sorted({name for rival in rivals if (name := node_of(rival))})
    freed = judge_cycle(Cycle(snapshot, pod, without=rivals), nodes).nodes if rivals else ()
    open_nodes = {node.name for node in freed if not node.failures}
    gangs = (gang_of(snapshot, rival) for rival in rivals if node_of(rival) in open_nodes)
    return sorted(set(filter(None, gangs)))


def _holders(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> list[Obj]:
    """Of the devices on the nodes where the pod lacks devices, and perhaps room too."""
    if verdict.blockers or verdict.feasible or verdict.undecided:
        return []
    return [
        other
        for node in verdict.nodes
        if all(isinstance(failure.about, Stock | Shortage) for failure in node.failures)
        for other in snapshot.pods_on(node.name)
        if any(_holds(other, failure) for failure in node.failures)
    ]


def _holds(pod: Obj, failure: Failure) -> bool:
    if isinstance(failure.about, Stock):
        return failure.about.is_held_by(pod)
    resource = failure.about.resource
    return "/" in resource and bool(requests_of(pod).get(resource))


def gang_of(snapshot: Snapshot, pod: Obj) -> ObjectRef | None:
    """Its Job, if that is Indexed, wants all its pods at once, and has only some of them placed."""
    owner = next(iter(owner_chain(snapshot, pod)), None)
    job = owner and owner.kind == "Job" and snapshot.get("Job", owner.name, namespace_of(pod))
    spec = (job or {}).get("spec") or {}
    is_whole = spec.get("parallelism", 1) == spec.get("completions")
    if owner and spec.get("completionMode") == "Indexed" and is_whole:
        return owner if all(_members(snapshot, owner)) else None
    return None


def _members(snapshot: Snapshot, job: ObjectRef) -> tuple[list[Obj], list[Obj]]:
    """Those that have a node, and those that wait."""

    def part() -> tuple[list[Obj], list[Obj]]:
        pods = list(filter(is_active, pods_of(snapshot, job)))
        return list(filter(node_of, pods)), list(filter(is_waiting, pods))

    return snapshot.memo(("members", job), part)


def _state(snapshot: Snapshot, job: ObjectRef) -> str:
    placed, waiting = _members(snapshot, job)
    return f"{job} runs {len(placed)} of its {counted(len(placed) + len(waiting), 'pod')}"
