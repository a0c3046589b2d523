"""Causes in a cluster whose nodes come and go."""

from collections.abc import Iterator

from lab_helpers.model.autoscaler_events import AutoscalerWord, last_word_on
from lab_helpers.model.objects import Obj, controller_of, name_of, node_of, priority_of
from lab_helpers.model.owners import ObjectRef
from lab_helpers.model.providers import possible_autoscaler_of
from lab_helpers.model.selectors import matches_node
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import is_for_startup, is_passing
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import format_taint, is_tolerated
from lab_helpers.scheduler.plugins.pod_topology_spread import SKEWED
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict
from lab_helpers.text.wording import capitalised
from lab_helpers.tools.explain.machines import has_control_plane_taint, has_no_worker
from lab_helpers.tools.explain.roots.root import RootCause

_EXPENDABLE_BELOW = -10  # the default of --expendable-pods-priority-cutoff
_AT_MAXIMUM = ("max node group size reached", "max total nodes", "exceed limits", "limit reached")


def new_node_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    if verdict.feasible or verdict.undecided or node_of(pod):
        return
    who = possible_autoscaler_of(snapshot)
    if word := last_word_on(snapshot, pod):
        yield _passed_on(word)
    if verdict.blockers:
        return
    if not word and is_expendable(snapshot, pod):
        yield RootCause(
            f"The pod has a priority of {priority_of(pod)}. By default, the cluster autoscaler "
            f"adds no node for a pod below {_EXPENDABLE_BELOW}, and writes no event.",
            "If the pod is worth a node, give it a higher priority.",
        )
    yield from _still_starting(snapshot, pod, verdict, bool(word and word.is_adding))
    if who:
        yield from _too_few_domains(verdict)
    is_shut_out = all(any(f.rule == "TaintToleration" for f in n.failures) for n in verdict.nodes)
    if has_no_worker(snapshot) and is_shut_out and not (word or is_expendable(snapshot, pod)):
        yield RootCause(
            "The cluster has no worker. The control plane's taint keeps ordinary pods away from "
            "it, as it should.",
            "See whether a pool that suits the pod may grow." if who else "Add a worker node.",
        )


def is_expendable(snapshot: Snapshot, pod: Obj) -> bool:
    who = possible_autoscaler_of(snapshot)
    return who not in (None, "Karpenter") and priority_of(pod) < _EXPENDABLE_BELOW


def _passed_on(word: AutoscalerWord) -> RootCause:
    said = f"Its last event says: “{word.message}”. That is its word: `explain` reads no pools."
    if word.is_adding:
        return RootCause(
            f"{capitalised(word.who)} expects a new node to take the pod. {said}",
            "Wait for the node. If it does not come, or does not take the pod, read that node's "
            "taints and the autoscaler's events.",
        )
    is_capped = any(words in word.message for words in _AT_MAXIMUM)
    return RootCause(
        f"{capitalised(word.who)} adds no node for the pod. {said}",
        "Those reasons are about a new node of each pool, and not about the nodes that exist. "
        + (
            "Raise the limit of a pool that suits the pod, or "
            if is_capped
            else "Change a pool, or "
        )
        + "change the pod so that a pool suits it.",
    )


def _still_starting(
    snapshot: Snapshot, pod: Obj, verdict: Verdict, is_awaited: bool
) -> Iterator[RootCause]:
    """`is_awaited`: the autoscaler expects a new node to take the pod."""
    tainted = [n for n in verdict.nodes if all(f.rule == "TaintToleration" for f in n.failures)]
    for judged in sorted(tainted, key=lambda n: not _has_only_startup_taints(n)):
        node, taint = snapshot.get("Node", judged.name), judged.failures[-1].about
        assert node
        fits = f"The pod would fit on {judged.name}, but for the"
        if _has_only_startup_taints(judged):
            problem = f"{fits} start-up taint `{format_taint(taint)}`."
        elif (
            is_awaited
            and _came_after(node, pod)
            and not (is_passing(taint) or has_control_plane_taint(node))
        ):
            # A pool may give a start-up taint any name.
            problem = (
                f"{fits} taint `{format_taint(taint)}`. That node is newer than the pod. If it "
                "was made for the pod, this is a start-up taint."
            )
        else:
            continue
        problem += " An agent removes such a taint when it has prepared the node."
        if barred := _daemons_kept_off(snapshot, node, taint):
            problem += f" The agent may be {' or '.join(barred[:3])}, which does not tolerate it."
        yield RootCause(
            problem,
            "If the taint stays, see why the agent does not run on that node. Only the agent "
            "should tolerate it. Do not remove it by hand: pods would start on a node that is not "
            "ready.",
        )
        return


def _has_only_startup_taints(node: NodeVerdict) -> bool:
    return all(is_for_startup(failure.about) for failure in node.failures)


def _came_after(node: Obj, pod: Obj) -> bool:
    made, asked = (obj["metadata"].get("creationTimestamp") for obj in (node, pod))
    return bool(made and asked and made >= asked)


def _daemons_kept_off(snapshot: Snapshot, node: Obj, taint: Obj) -> list[str]:
    present = {(controller_of(pod) or {}).get("name") for pod in snapshot.pods_on(name_of(node))}
    barred = []
    for daemon_set in snapshot.of_kind("DaemonSet"):
        if name_of(daemon_set) not in present and (daemon_set["spec"].get("template") or {}).get(
            "spec"
        ):
            pod = pod_from_template(snapshot, daemon_set)
            if matches_node(pod, node) and not is_tolerated(pod, taint):
                barred.append(str(ObjectRef.of(daemon_set)))
    return barred


def _too_few_domains(verdict: Verdict) -> Iterator[RootCause]:
    skewed = (f.about[0] for node in verdict.nodes for f in node.failures if f.reason == SKEWED)
    if spread := next((each for each in skewed if each.lacks_domains), None):
        yield RootCause(
            f"`minDomains` asks for {spread.constraint.get('minDomains') or 1} values of "
            f"`{spread.topology_key}`, and the pod's nodes have {len(spread.counts)}. "
            "The scheduler can't see a zone that has no node. So the pod waits for a node in "
            "a new one.",
            "Check that a pool can grow in another zone. Lower `minDomains` only if none can.",
        )
