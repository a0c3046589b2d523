"""Where pods landed, in words that are the same on every run and on every backend.

nbval compares these. So they hold no generated name, and they name a node only where the rules
leave no choice or where they list all that the rules allow.
"""

from collections import Counter

from lab_helpers.course.workload import SHORT_KEYS, Workload
from lab_helpers.kube.asking_again import was_refused_devices
from lab_helpers.model.objects import (
    CONTROL_PLANE,
    Obj,
    labels_of,
    name_of,
    node_of,
    phase_of,
    scheduler_message_of,
)
from lab_helpers.model.pod_state import PodState, state_of
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.text.wording import counted

_RULES = {
    "NodeUnschedulable": "a cordon",
    "TaintToleration": "a taint",
    "NodeAffinity": "labels",
    "NodePorts": "a host port",
    "NodeResourcesFit": "lack of room",
    "NodeVolumeLimits": "the attach limit",
    "PodTopologySpread": "topology spread",
    "InterPodAffinity": "pod affinity or anti-affinity",
    "DynamicResources": "lack of a suitable device",
}
_MOST_NAMES = 4


def summary(work: Workload) -> str:
    """Such as `web: 2 Running on worker-a1; 1 Pending (nodes ruled out: 7 by lack of room)`."""
    if work.is_looping:
        pin = work.spec["nodeName"]
        return f"{work.name}: {pin} refuses its pods, and each is replaced, without end"
    parts = [_running(work), *_not_running(work), _unscheduled(work)]
    if work.outdated:
        new = sum(pod not in work.outdated for pod in work.running)
        parts.append(f"the rollout has stopped with {new} of {work.replicas} new pods Running")
    if work.refusal:
        parts.append(f"the API server refuses its pods ({work.refusal})")
    return f"{work.name}: {'; '.join(filter(None, parts)) or 'no pods'}"


def by_label(work: Workload, key: str) -> str:
    """Such as `web: 3 on disk=ssd, 1 on nodes with no disk label`."""
    counts = work.count_by(key)
    prefix = "" if key in SHORT_KEYS else f"{key}="
    parts = [f"{counts[v]} on {prefix}{v}" for v in sorted(v for v in counts if v is not None)]
    if counts[None]:
        parts.append(f"{counts[None]} on nodes with no {key} label")
    return _with_waiting(work, ", ".join(parts) or "none Running")


def across(work: Workload, key: str) -> str:
    """Such as `web: 3/2/0 by zone`: the largest first, so that no tie shows."""
    counts = work.count_by(key)
    values = {labels_of(node).get(SHORT_KEYS.get(key, key)) for node in _workers(work)}
    sizes = sorted((counts[value] for value in {*values, *counts} - {None}), reverse=True)
    text = f"{'/'.join(map(str, sizes)) or 0} by {key}"
    return _with_waiting(work, text + (f", {counts[None]} with no {key}" if counts[None] else ""))


def this_time(work: Workload) -> str:
    """The nodes themselves. Ties change this, so it is never compared."""
    return ", ".join(node + (f" ×{n}" if n > 1 else "") for node, n in Counter(work.nodes).items())


def rule_in_words(rule: str) -> str:
    return _RULES.get(rule, "a volume")


def _with_waiting(work: Workload, text: str) -> str:
    waiting = f"; {len(work.unscheduled)} Pending" if work.unscheduled else ""
    return f"{work.name}: {text}{waiting}"


def _workers(work: Workload) -> list[Obj]:
    return [node for node in work.snapshot.nodes if CONTROL_PLANE not in labels_of(node)]


def _running(work: Workload) -> str:
    if not work.running:
        return ""
    count, allowed = f"{len(work.running)} Running", work.allowed_nodes
    strays = [node for node in work.nodes if node not in allowed]
    if strays:
        share = "" if len(strays) == len(work.running) else ", some"
        return f"{count}{share} where a new pod would now be turned away"
    if allowed == [name_of(node) for node in _workers(work)] and len(allowed) > 1:
        one_each = work.kind == "DaemonSet" and work.nodes == allowed
        return f"{count}, one on each worker" if one_each else f"{count} on the workers"
    if len(allowed) == 1:
        return f"{count} on {allowed[0]}"
    where = ", ".join(allowed) if len(allowed) <= _MOST_NAMES else counted(len(allowed), "node")
    if work.kind == "DaemonSet" and work.nodes == allowed:
        return f"{count}, one on each of {where}"
    if len(allowed) > _MOST_NAMES:
        return f"{count} within the {where} that its rules allow"
    return f"{count} within the nodes that its rules allow: {where}"


def _not_running(work: Workload) -> list[str]:
    states = Counter(filter(None, (_state(work, pod) for pod in work.all_pods)))
    return [f"{count} {state}" for state, count in sorted(states.items())]


def _state(work: Workload, pod: Obj) -> str | None:
    node = node_of(pod)
    pinned_to = f" on {node}" if work.is_pinned else ""
    match state := state_of(pod):
        case PodState.WAITING | PodState.RUNNING:
            return None
        case PodState.TERMINATING:
            return "Terminating"
        case PodState.SUCCEEDED | PodState.FAILED:
            reason = pod["status"].get("reason")
            return f"{phase_of(pod)}{pinned_to}" + (f" ({reason})" if reason else "")
    if node and work.snapshot.get("Node", node) is None:
        return f"Pending, bound to {node}, which does not exist"
    is_starting = state is PodState.STARTING
    return f"Pending, bound but not started{pinned_to}" if is_starting else "not ready"


def _unscheduled(work: Workload) -> str:
    if not work.unscheduled:
        return ""
    verdict = work.verdict()
    if verdict.blockers:
        return f"{len(work.unscheduled)} Pending ({verdict.blockers[0].detail.rstrip('.')})"
    if "CEL runtime error" in scheduler_message_of(work.unscheduled[0]):
        return f"{len(work.unscheduled)} Pending (a device selector ends in an error)"
    rules = Counter(node.first_rule for node in verdict.nodes)
    if was_refused_devices(work.unscheduled[0]):  # only the scheduler evaluates their selectors
        rules["DynamicResources"] += len(verdict.undecided)
    causes = [f"{rules[r]} by {rule_in_words(r)}" for r in RULE_NAMES if rules[r]]
    why = f" (nodes ruled out: {', '.join(causes)})" if causes and not verdict.feasible else ""
    return f"{len(work.unscheduled)} Pending{why}"
