"""Turning an error into a warning where something that lint can't see may save the pod."""

from lab_helpers.model.admission import absent_classes
from lab_helpers.model.objects import Obj
from lab_helpers.model.providers import Sign, marker_for, taint_marker
from lab_helpers.model.releases import release_of
from lab_helpers.model.selectors import node_matcher, node_terms
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.lint.growth import softened
from lab_helpers.tools.new_nodes import lacks_a_resource

_ROOM = ("no-room", "no-surge-room")
_DEVICE_CLASSES_SUPPLY_RESOURCES = (1, 36)


def with_doubts(flaw: Flaw, cluster: Snapshot, workload: Obj, pod: Obj) -> Flaw:
    if not flaw.is_for_want_of_nodes:
        return flaw
    doubt = _about_taints(cluster, workload, pod) if flaw.code == "pool-not-tolerated" else None
    doubt = doubt or (_about_room(cluster, pod) if flaw.code in _ROOM else None)
    # The kubelet checks a node's labels again, whoever placed the pod.
    doubt = doubt or (_about_rules(cluster, pod) if flaw.code != "no-matching-node" else None)
    return flaw.doubted(doubt) if doubt else softened(flaw, cluster, pod)


def _about_taints(cluster: Snapshot, workload: Obj, pod: Obj) -> str | None:
    is_suspended = workload["kind"] == "Job" and workload["spec"].get("suspend")
    if is_suspended or pod["spec"].get("schedulingGates"):
        return "the program that releases it, such as a queue, adds the toleration"
    # GKE, for one, lets a pod that selects Arm nodes tolerate the taint of the same name.
    rules = (rule for term in node_terms(pod) or () for rule in term.expressions)
    keys = {*(pod["spec"].get("nodeSelector") or ()), *(rule.key for rule in rules)}
    for node in filter(node_matcher(pod), cluster.nodes):
        taints = {taint["key"] for taint in closing_taints(pod, node)}
        markers = [marker for key in taints if (marker := taint_marker(key, node))]
        if markers and len(markers) == len(taints) and taints <= keys:
            return f"{markers[0].provider} adds the toleration to its pods"
    return None


def _about_room(cluster: Snapshot, pod: Obj) -> str | None:
    if unseen := absent_classes(pod["spec"], cluster).get("PriorityClass"):
        return f"the PriorityClass `{unseen}` lets it preempt"
    is_recent = (release_of(cluster) or (0, 0)) >= _DEVICE_CLASSES_SUPPLY_RESOURCES
    if is_recent and lacks_a_resource(cluster, pod):
        return "a DeviceClass supplies the resource"
    return None


def _about_rules(cluster: Snapshot, pod: Obj) -> str | None:
    if unseen := absent_classes(pod["spec"], cluster).get("RuntimeClass"):
        return f"the RuntimeClass `{unseen}` opens other nodes to it"
    scheduler = pod["spec"]["schedulerName"]
    if scheduler not in ("", "default-scheduler") and not marker_for(scheduler, Sign.SCHEDULER):
        return f"the scheduler `{scheduler}` has other rules than the default one"
    return None
