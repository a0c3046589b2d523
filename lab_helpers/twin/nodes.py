"""A node's copy."""

from lab_helpers.cluster.agent import statuses
from lab_helpers.cluster.config import NodeSpec
from lab_helpers.cluster.nodes import simulated_node
from lab_helpers.model.marks import COPIED, STOPPED
from lab_helpers.model.objects import Obj, condition_of, name_of, taints_of
from lab_helpers.model.tolerations import CORDON_TAINT, NOT_READY, UNREACHABLE
from lab_helpers.twin.stripping import bare_copy, pick

# The node controller removes each of these taints unless a condition bears it out.
_CAUSES = {
    NOT_READY: ("Ready", "False"),
    UNREACHABLE: ("Ready", "Unknown"),
    "node.kubernetes.io/memory-pressure": ("MemoryPressure", "True"),
    "node.kubernetes.io/disk-pressure": ("DiskPressure", "True"),
    "node.kubernetes.io/pid-pressure": ("PIDPressure", "True"),
    "node.kubernetes.io/network-unavailable": ("NetworkUnavailable", "True"),
}


def node_copy(node: Obj) -> Obj:
    status = node.get("status") or {}
    room = status.get("allocatable") or status.get("capacity") or {}
    simulated, copy = simulated_node(NodeSpec(name_of(node)), added=False), bare_copy(node)
    taints = [
        pick(t, "key value effect" if t.get("value") else "key effect") for t in taints_of(node)
    ]
    ailments = dict(_CAUSES[taint["key"]] for taint in taints if taint["key"] in _CAUSES)
    ailments |= {
        kind: state
        for kind, state in _CAUSES.values()
        if (condition_of(node, kind) or {}).get("status") == state
    }
    conditions = {c["type"]: c for c in statuses.healthy_node()["conditions"]}
    for kind, state in ailments.items():
        conditions[kind] = conditions["Ready"] | {"type": kind, "status": state, "reason": "Copied"}
    is_cordoned = bool((node.get("spec") or {}).get("unschedulable"))
    # At once, or a waiting pod could slip in before the controller has tainted the node.
    due = [key for key, (kind, state) in _CAUSES.items() if ailments.get(kind) == state]
    for key in [*due, *([CORDON_TAINT["key"]] if is_cordoned else [])]:
        if (taint := {"key": key, "effect": "NoSchedule"}) not in taints:
            taints.append(taint)
    marks = {COPIED: "true"} | ({STOPPED: "true"} if "Ready" in ailments else {})
    copy["metadata"]["annotations"] |= simulated["metadata"]["annotations"] | marks
    return copy | {
        "spec": {"taints": taints, "unschedulable": is_cordoned},
        "status": simulated["status"]
        | pick(status, "images")
        | {"capacity": room, "allocatable": room, "conditions": list(conditions.values())},
    }
