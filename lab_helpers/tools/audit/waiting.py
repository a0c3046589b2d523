"""Pods that have no node, and the leftovers that keep them waiting."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from lab_helpers.model.objects import (
    Obj,
    is_down,
    is_terminating,
    key_of,
    name_of,
    namespace_of,
    phase_of,
    scheduler_message_of,
)
from lab_helpers.model.pod_state import is_waiting
from lab_helpers.model.providers import possible_autoscaler_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.verdict import judge_cycle
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.census import subject_of
from lab_helpers.tools.explain.causes import by_cause, demands_of
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.render.phrases import why_waiting
from lab_helpers.tools.findings.finding import Finding, Severity, Subject

# Judging one pod takes a pass over the cluster, so without a limit the audit would not be linear.
MOST_JUDGED = 25

Outlook = tuple[Severity, str]
_STUCK: Outlook = ("error", "Nothing runs until that changes.")
_MAY_FIT: Outlook = ("warning", "It may be about to be placed.")
_NOT_KNOWN: Outlook = ("warning", "It may or may not be stuck. Read the pod's events.")
_MAY_GET_A_NODE: Outlook = ("warning", "An autoscaler may still add a node. Read the pod's events.")


def waiting_findings(snapshot: Snapshot, namespace: str | None) -> Iterator[Finding]:
    alike: dict[str, list[Obj]] = defaultdict(list)
    for pod in sorted(filter(is_waiting, snapshot.of_kind("Pod", namespace)), key=key_of):
        alike[demands_of(pod)].append(pod)
    groups = sorted(alike.values(), key=len, reverse=True)
    judged = [pod for group in groups[:MOST_JUDGED] for pod in group]
    pods = {key_of(pod): pod for pod in judged}
    leftovers = _leftovers(snapshot) if judged else []
    for cause in by_cause(judged, partial(Explanation, snapshot)):
        explanation = cause.explanation
        waiting = [pods[key] for key in cause.pods]
        outlook = _outlook(explanation)
        yield _unscheduled(snapshot, waiting, why_waiting(explanation), outlook)
        yield from _blocking(explanation, leftovers, outlook[0]) if explanation.needs_fix else ()
    told: dict[str, list[Obj]] = defaultdict(list)
    for pod in (pod for group in groups[MOST_JUDGED:] for pod in group):
        message = scheduler_message_of(pod) or "nothing"
        told[message.partition(" preemption:")[0]].append(pod)
    for message, waiting in told.items():
        outlook = _MAY_GET_A_NODE if possible_autoscaler_of(snapshot) else _STUCK
        yield _unscheduled(snapshot, waiting, f"The scheduler last said: {message}", outlook)


def _outlook(explanation: Explanation) -> Outlook:
    if not explanation.needs_fix:
        return _MAY_FIT if explanation.feasible else _NOT_KNOWN
    return _MAY_GET_A_NODE if explanation.may_get_a_node else _STUCK


def _unscheduled(snapshot: Snapshot, pods: list[Obj], why: str, outlook: Outlook) -> Finding:
    severity, consequence = outlook
    owners = list(dict.fromkeys(subject_of(snapshot, pod) for pod in pods))
    whose = f", of {listed(list(map(str, owners)))}" if len(owners) > 1 else ""
    kind, namespace, name = owners[0]
    is_built_in = snapshot.get(kind, name, namespace) and kind != "Pod"
    target = f"{namespace}/{kind.lower()}/{name}" if is_built_in else key_of(pods[0])
    return Finding(
        "unscheduled",
        severity,
        owners[0],
        f"{counted(len(pods), 'pod')} without a node{whose}. {why}",
        consequence,
        f"`schedlab explain {target}` ranks the smallest fixes.",
    )


def _leftovers(snapshot: Snapshot) -> list[Obj]:
    found = []
    for node in snapshot.nodes:
        is_lost = is_down(node)
        for pod in snapshot.pods_on(name_of(node)):
            found += [pod] if is_lost or is_terminating(pod) or phase_of(pod) == "Unknown" else []
    return found


def _blocking(
    explanation: Explanation, leftovers: list[Obj], severity: Severity
) -> Iterator[Finding]:
    if not leftovers:
        return
    freed = judge_cycle(Cycle(explanation.snapshot, explanation.pod, without=leftovers)).feasible
    if not freed or not (node := explanation.verdict.node(freed[0])):
        return
    # Anti-affinity names its pods. For room or a port, those on the node are in the way.
    named = [f.about[1] if isinstance(f.about, tuple) else f.about for f in node.failures]
    rivals = {id(pod) for pods in named if isinstance(pods, list) for pod in pods}
    culprits = [pod for pod in leftovers if id(pod) in rivals]
    for pod in culprits or [pod for pod in leftovers if pod["spec"]["nodeName"] == node.name]:
        state = "Terminating" if is_terminating(pod) else "out of touch"
        yield Finding(
            "leftover-pod",
            severity,
            Subject("Pod", namespace_of(pod), name_of(pod)),
            f"It is {state} on {pod['spec']['nodeName']}, and keeps "
            f"{explanation.name} off {node.name}.",
            "It holds its room, ports and anti-affinity until the object is gone.",
            "Find what holds it: a finalizer, a long shutdown or a dead node. Force its deletion "
            "only once its containers have surely stopped.",
        )
