"""Whether a workload's controller has a step left to take.

A rollout that is stuck and one that is between two steps look alike for a moment. Telling them
apart without waiting takes the controllers' own arithmetic.
"""

import math

from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    condition_of,
    controller_of,
    is_finished,
    is_ready,
    is_terminating,
    labels_of,
    name_of,
    node_of,
    phase_of,
)
from lab_helpers.model.owners import Ownership
from lab_helpers.model.quantities import count_of
from lab_helpers.model.selectors import matches_node, node_terms
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.tolerations import eviction_delay, untolerated
from lab_helpers.model.workloads import REVISION_HASH, TEMPLATE_HASH

_REFUSALS_IN_A_LOOP = 3


def is_looping(workload: Obj, snapshot: Snapshot, owners: Ownership) -> bool:
    """Whether its template pins pods to a node that refuses them, so that it never rests."""
    pin = workload["spec"].get("template", {}).get("spec", {}).get("nodeName")
    node = snapshot.get("Node", pin) if pin else None
    if node is None or workload["kind"] not in ("Deployment", "ReplicaSet", "StatefulSet"):
        return False
    pods = owners.pods(workload)
    if sum(map(is_ready, pods)) >= workload["spec"]["replicas"]:
        return False
    if eviction_delay(pod_from_template(snapshot, workload), node) == 0:
        return True
    source = newest_replica_set(workload, owners) if workload["kind"] == "Deployment" else workload
    failed = [pod for pod in owners.pods(source) if phase_of(pod) == "Failed"] if source else []
    return len(failed) >= _REFUSALS_IN_A_LOOP


def has_step_left(workload: Obj, snapshot: Snapshot, owners: Ownership) -> bool:
    if workload["kind"] not in ("Deployment", "ReplicaSet") and creation_failure(workload, owners):
        return False
    if workload["kind"] == "Job":
        return _job(workload, owners)
    if workload["status"].get("observedGeneration", 0) < workload["metadata"]["generation"]:
        return True
    match workload["kind"]:
        case "Deployment":
            return _deployment(workload, owners)
        case "ReplicaSet":
            return _replica_set(workload, owners)
        case "StatefulSet":
            return _stateful_set(workload, owners)
        case _:
            return _daemon_set(workload, snapshot, owners)


def newest_replica_set(deployment: Obj, owners: Ownership) -> Obj | None:
    """The one whose template is the Deployment's."""
    template = deployment["spec"]["template"]
    for replica_set in owners.replica_sets(deployment):
        theirs = replica_set["spec"]["template"]
        labels = {k: v for k, v in labels_of(theirs).items() if k != TEMPLATE_HASH}
        if theirs | {"metadata": theirs["metadata"] | {"labels": labels}} == template:
            return replica_set
    return None


def is_outdated(pod: Obj, workload: Obj, owners: Ownership) -> bool:
    """Whether a rollout of its workload has yet to replace it."""
    if workload["kind"] == "Deployment":
        newest = newest_replica_set(workload, owners)
        return not newest or (controller_of(pod) or {}).get("name") != name_of(newest)
    return workload["kind"] in ("StatefulSet", "DaemonSet") and has_old_revision(pod, workload)


def has_old_revision(pod: Obj, workload: Obj) -> bool:
    """By the labels of a StatefulSet's or a DaemonSet's pod."""
    label = "pod-template-generation" if workload["kind"] == "DaemonSet" else REVISION_HASH
    return labels_of(pod).get(label) != current_revision(workload)


def current_revision(workload: Obj) -> str | None:
    """Of a StatefulSet or a DaemonSet, once its controller has seen it."""
    if workload["kind"] == "DaemonSet":
        return annotations_of(workload).get("deprecated.daemonset.template.generation")
    return (workload.get("status") or {}).get("updateRevision")


def creation_failure(workload: Obj, owners: Ownership) -> Obj | None:
    """The condition that says why the pods of its present template are refused."""
    # A Deployment goes on repeating the refusal of a revision that has since been corrected.
    newest = newest_replica_set(workload, owners) if workload["kind"] == "Deployment" else None
    return condition_of(newest or workload, "ReplicaFailure")


def rollout_limits(deployment: Obj) -> tuple[int, int]:
    """How many pods a rollout may add, and how many it may go without."""
    spec = deployment["spec"]
    strategy, wanted = spec.get("strategy") or {}, spec.get("replicas", 1)
    if strategy.get("type") == "Recreate":
        return 0, wanted
    limits = {"maxSurge": "25%", "maxUnavailable": "25%"} | (strategy.get("rollingUpdate") or {})
    surge = math.ceil(count_of(limits["maxSurge"], wanted))
    unavailable = math.floor(count_of(limits["maxUnavailable"], wanted)) or (0 if surge else 1)
    return surge, min(unavailable, wanted)


def _ready(workload: Obj, owners: Ownership) -> int:
    return sum(map(is_ready, owners.active_pods(workload)))


def _status_lags(workload: Obj, owners: Ownership) -> bool:
    status = workload["status"]
    counted = (status.get("replicas", 0), status.get("readyReplicas", 0))
    return counted != (len(owners.active_pods(workload)), _ready(workload, owners))


def _replica_set(replica_set: Obj, owners: Ownership) -> bool:
    surplus = len(owners.active_pods(replica_set)) - replica_set["spec"]["replicas"]
    refused = condition_of(replica_set, "ReplicaFailure") is not None  # by quota or a policy
    return surplus > 0 or (surplus < 0 and not refused) or _status_lags(replica_set, owners)


def _deployment(deployment: Obj, owners: Ownership) -> bool:
    spec = deployment["spec"]
    if _status_lags(deployment, owners):
        return True
    if spec.get("paused"):
        return False
    new = newest_replica_set(deployment, owners)
    old = [other for other in owners.replica_sets(deployment) if other is not new]
    if spec["strategy"]["type"] == "Recreate" and _are_stopping(old, owners):
        return False  # it creates nothing until they have stopped, however long that takes
    if new is None:
        return True
    wanted, new_size = spec["replicas"], new["spec"]["replicas"]
    total = new_size + sum(other["spec"]["replicas"] for other in old)
    if total == new_size:
        return bool(new_size != wanted)
    if spec["strategy"]["type"] == "Recreate":
        return True

    surge, unavailable = rollout_limits(deployment)
    if new_size > wanted or (new_size < wanted and total < wanted + surge):
        return True
    must_stay = wanted - unavailable
    if total - must_stay - (new_size - _ready(new, owners)) <= 0:
        return False
    unhealthy = any(other["spec"]["replicas"] > _ready(other, owners) for other in old)
    return unhealthy or _ready(deployment, owners) > must_stay


def _are_stopping(replica_sets: list[Obj], owners: Ownership) -> bool:
    pods = (pod for replica_set in replica_sets for pod in owners.pods(replica_set))
    is_emptied = not any(replica_set["spec"]["replicas"] for replica_set in replica_sets)
    in_grace = (pod for pod in pods if pod["metadata"].get("deletionGracePeriodSeconds"))
    return is_emptied and not all(map(is_finished, in_grace))


def _stateful_set(stateful_set: Obj, owners: Ownership) -> bool:
    spec = stateful_set["spec"]
    pods = {int(name_of(pod).rpartition("-")[2]): pod for pod in owners.pods(stateful_set)}
    first = spec.get("ordinals", {}).get("start", 0)
    wanted = range(first, first + spec["replicas"])
    for ordinal in wanted:
        if ordinal not in pods or is_finished(pods[ordinal]):
            return True
        if spec["podManagementPolicy"] == "OrderedReady" and not is_ready(pods[ordinal]):
            return False
    if len(pods) > len(wanted):
        return True
    if spec["updateStrategy"]["type"] == "OnDelete":
        return False
    partition = spec["updateStrategy"].get("rollingUpdate", {}).get("partition", 0)
    for ordinal in reversed(wanted[partition:]):
        if has_old_revision(pods[ordinal], stateful_set):
            return not is_terminating(pods[ordinal])
        if not is_ready(pods[ordinal]):
            return False
    return bool(stateful_set["status"].get("readyReplicas", 0) != _ready(stateful_set, owners))


def nodes_of_daemon_set(daemon_set: Obj, snapshot: Snapshot) -> tuple[set[str], set[str]]:
    """The nodes that it selects, and those of them whose taints it tolerates."""
    # Its controller sees the template alone, and not what a RuntimeClass will add.
    template = pod_from_template(Snapshot([]), daemon_set)
    matching = [
        node
        for node in snapshot.nodes
        if matches_node(template, node) and node_of(template) in (None, name_of(node))
    ]
    wanted = {name_of(node) for node in matching if not untolerated(template, node)}
    return set(map(name_of, matching)), wanted


def is_miscounted(daemon_set: Obj, snapshot: Snapshot, owners: Ownership) -> bool:
    """Its controller overlooks a change to a node that calls for no pod to come or go."""
    status, wanted = daemon_set["status"], nodes_of_daemon_set(daemon_set, snapshot)[1]
    is_served = wanted <= set(map(target_of, owners.pods(daemon_set)))
    return is_served and status["desiredNumberScheduled"] != len(wanted)


def _daemon_set(daemon_set: Obj, snapshot: Snapshot, owners: Ownership) -> bool:
    matching, wanted = nodes_of_daemon_set(daemon_set, snapshot)
    pods = owners.pods(daemon_set)
    served = {target_of(pod) for pod in pods if not is_finished(pod)}
    strays = {target_of(pod) for pod in owners.active_pods(daemon_set)} - matching
    status = daemon_set["status"]
    if wanted - served or strays or status["desiredNumberScheduled"] != len(wanted):
        return True
    ready = {target_of(pod) for pod in pods if is_ready(pod)} & wanted
    rolling = daemon_set["spec"]["updateStrategy"]["type"] == "RollingUpdate"
    outdated = rolling and status.get("updatedNumberScheduled", 0) < len(wanted)
    return status["numberReady"] != len(ready) or (outdated and ready == wanted)


def target_of(pod: Obj) -> str | None:
    """The node of a DaemonSet's pod. Until the pod is bound, only its affinity names it."""
    if node := node_of(pod):
        return node
    return next((field.values[0] for term in node_terms(pod) or () for field in term.fields), None)


def _job(job: Obj, owners: Ownership) -> bool:
    spec, status = job["spec"], job["status"]
    if condition_of(job, "Complete") or condition_of(job, "Failed"):
        return False
    if spec.get("suspend"):
        return bool(owners.active_pods(job))
    if status.get("failed") or any(map(is_finished, owners.pods(job))):
        return False  # it is backing off, for ten seconds or more
    wanted = min(spec["parallelism"], spec.get("completions", spec["parallelism"]))
    return bool(len(owners.active_pods(job)) < wanted - status.get("succeeded", 0))
