"""Turning an error into a warning where something that lint can't see may save the pod."""

from lab_helpers.model.admission import absent_classes
from lab_helpers.model.objects import Obj
from lab_helpers.model.providers import Sign, marker_for, taint_marker
from lab_helpers.model.releases import is_before
from lab_helpers.model.selectors import node_matcher, node_requirements
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints
from lab_helpers.scheduler.device_classes import SUPPLY_SINCE
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER, scheduler_name
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.new_nodes import NewNodes, lacks_a_resource, pool_provider

_ROOM = ("no-room", "no-surge-room")
_CHECK_THE_POOL = (
    "A pool may be at zero nodes. Check that some pool makes such nodes, or correct the rule."
)


def with_doubts(flaw: Flaw, cluster: Snapshot, workload: Obj, pod: Obj) -> Flaw:
    if not flaw.is_for_want_of_nodes:
        return flaw
    doubt = _about_taints(cluster, workload, pod) if flaw.code == "pool-not-tolerated" else None
    doubt = doubt or (_about_room(cluster, pod) if flaw.code in _ROOM else None)
    # The kubelet checks a node's labels again, whoever placed the pod.
    doubt = doubt or (_about_rules(cluster, pod) if flaw.code != "no-matching-node" else None)
    return flaw.doubted(doubt) if doubt else _with_new_nodes(flaw, cluster, pod)


def _with_new_nodes(flaw: Flaw, cluster: Snapshot, pod: Obj) -> Flaw:
    is_unmatched = flaw.code == "no-matching-node"
    new_nodes = NewNodes(cluster, pod, is_unmatched, flaw.code == "pool-not-tolerated")
    if who := new_nodes.adder:
        fix = _CHECK_THE_POOL if is_unmatched else flaw.fix
        return flaw.doubted(f"{who} adds nodes that suit it")._replace(fix=fix)
    if new_nodes.could_help and flaw.severity == "error" and (who := pool_provider(cluster)):
        unseen = (
            f"No autoscaler was found. If {who} does add nodes on demand, silence this finding."
        )
        return flaw._replace(fix=f"{flaw.fix} {unseen}")
    return flaw


def _about_taints(cluster: Snapshot, workload: Obj, pod: Obj) -> str | None:
    is_suspended = workload["kind"] == "Job" and workload["spec"].get("suspend")
    if is_suspended or pod["spec"].get("schedulingGates"):
        return "the program that releases it, such as a queue, adds the toleration"
    # GKE, for one, lets a pod that selects Arm nodes tolerate the taint of the same name.
    keys = {rule.key for rule in node_requirements(pod)}
    for node in filter(node_matcher(pod), cluster.nodes):
        taints = {taint["key"] for taint in closing_taints(pod, node)}
        markers = [marker for key in taints if (marker := taint_marker(key, node))]
        if markers and len(markers) == len(taints) and taints <= keys:
            return f"{markers[0].provider} adds the toleration to its pods"
    return None


def _about_room(cluster: Snapshot, pod: Obj) -> str | None:
    if unseen := absent_classes(pod["spec"], cluster).get("PriorityClass"):
        return f"the PriorityClass `{unseen}` lets it preempt"
    if not is_before(cluster, SUPPLY_SINCE) and lacks_a_resource(cluster, pod):
        return "a DeviceClass supplies the resource"
    return None


def _about_rules(cluster: Snapshot, pod: Obj) -> str | None:
    if unseen := absent_classes(pod["spec"], cluster).get("RuntimeClass"):
        return f"the RuntimeClass `{unseen}` opens other nodes to it"
    scheduler = scheduler_name(pod)
    if scheduler != DEFAULT_SCHEDULER and not marker_for(scheduler, Sign.SCHEDULER):
        return f"the scheduler `{scheduler}` has other rules than the default one"
    return None
