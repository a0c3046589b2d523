"""Every part of schedlab gives a pod the same workload, and the same state."""

import pytest

from lab_helpers import explain
from lab_helpers.board.view import Viewer
from lab_helpers.model.owners import ObjectRef, Ownership, pods_of, stored_owner_of, workload_of
from lab_helpers.model.pod_state import PodState, is_active, state_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.audit.census import Census


def made(kind, name, owner=None, **fields):
    metadata = {"name": name, "uid": f"{kind}/{name}", "labels": {"pod-template-hash": "abc"}}
    if owner:
        reference = dict(zip(("kind", "name"), owner.split("/"), strict=True))
        metadata["ownerReferences"] = [reference | {"uid": owner, "controller": True}]
    return {"kind": kind, "metadata": metadata, "spec": {}} | fields


def pod_of(owner):
    spec = {"nodeName": "a", "containers": []}
    return made("Pod", "p", owner, spec=spec, status={"phase": "Running"})


DEPLOYMENT = made("Deployment", "web")
REPLICA_SET = made("ReplicaSet", "web-abc", "Deployment/web")


@pytest.mark.parametrize(
    ("owner", "others", "workload"),
    [
        ("ReplicaSet/web-abc", [DEPLOYMENT, REPLICA_SET], "Deployment/web"),
        ("ReplicaSet/web-abc", [DEPLOYMENT], "Deployment/web"),
        ("ReplicaSet/web-abc", [REPLICA_SET], "Deployment/web"),
        ("ReplicaSet/web-abc", [], "Deployment/web"),
        ("ReplicaSet/web-abc", [made("ReplicaSet", "web-abc", "Rollout/web")], "Rollout/web"),
        ("ReplicaSet/solo", [], "ReplicaSet/solo"),
        ("Job/night-291", [made("Job", "night-291", "CronJob/night")], "CronJob/night"),
        ("Job/night-291", [], "Job/night-291"),
        ("Node/a", [], "Pod/p"),
        (None, [], "Pod/p"),
    ],
)
def test_a_pods_workload(owner, others, workload):
    pod, (kind, name) = pod_of(owner), workload.split("/")
    snapshot = Snapshot([made("Node", "a"), pod, *others])
    assert workload_of(snapshot, pod) == ObjectRef(kind, "default", name)
    assert list(Census(snapshot).families) == [(kind, "default", name)]
    assert list(Viewer().view(snapshot)["workloads"]) == [f"{kind}/default/{name}"]
    assert Ownership(snapshot).pods(snapshot.get(kind, name) or made(kind, name)) == [pod]
    assert pods_of(snapshot, ObjectRef(kind, "default", name)) == ([] if kind == "Pod" else [pod])


def test_explain_finds_a_cron_jobs_pod():
    job = made("Job", "night-291", "CronJob/night")
    report = explain(Snapshot([made("Node", "a"), job, pod_of("Job/night-291")]), "cronjob/night")
    assert [placed.name for placed in report.placed] == ["default/p"]


def test_a_namesake_is_not_the_stored_owner():
    pod, again = pod_of("ReplicaSet/web-abc"), made("ReplicaSet", "web-abc")
    again["metadata"]["uid"] = "another"
    assert stored_owner_of(Snapshot([REPLICA_SET, pod]), pod) is REPLICA_SET
    assert stored_owner_of(Snapshot([again, pod]), pod) is None


@pytest.mark.parametrize(
    ("node", "phase", "ready", "is_deleted", "state"),
    [
        (None, "Pending", None, False, PodState.WAITING),
        ("a", "Pending", "False", False, PodState.STARTING),
        ("a", "Running", "True", False, PodState.RUNNING),
        ("a", "Running", None, False, PodState.RUNNING),
        ("a", "Running", "False", False, PodState.NOT_READY),
        ("a", "Unknown", None, False, PodState.NOT_READY),
        ("a", "Failed", "False", False, PodState.FAILED),
        ("a", "Succeeded", "False", False, PodState.SUCCEEDED),
        ("a", "Failed", "False", True, PodState.TERMINATING),
        (None, "Pending", None, True, PodState.TERMINATING),
    ],
)
def test_a_pods_state(node, phase, ready, is_deleted, state):
    conditions = [{"type": "Ready", "status": ready}] if ready else []
    pod = made("Pod", "p", spec={"nodeName": node}, status={"phase": phase})
    pod["status"]["conditions"] = conditions
    pod["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z" if is_deleted else None
    assert state_of(pod) is state
    assert is_active(pod) is (not is_deleted and phase not in ("Failed", "Succeeded"))
