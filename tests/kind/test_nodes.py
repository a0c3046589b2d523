"""Losing, adding and restoring nodes on kind."""

import pytest

from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import (
    CONTROL_PLANE,
    condition_of,
    is_ready,
    is_terminating,
    labels_of,
    name_of,
    node_of,
    phase_of,
    taints_of,
)
from tests.kind.pods import pod

pytestmark = pytest.mark.kind

UNREACHABLE = "node.kubernetes.io/unreachable"
GPU = "example.com/gpu"


def system_pods_on(snapshot, node):
    return sorted(name_of(p).rpartition("-")[0] for p in snapshot.pods_on(node) if is_ready(p))


def test_a_stopped_zone_is_unreachable_and_comes_back(kind):
    impatient = [{"key": UNREACHABLE, "effect": "NoExecute", "tolerationSeconds": 0}]
    kind.kube.create(pod("patient", nodeName="worker-a1"))
    kind.kube.create(pod("impatient", nodeName="worker-a1", tolerations=impatient))
    settle(kind.kube)

    for name in ("worker-a1", "worker-a2", "worker-a1"):  # safe to repeat
        kind.stop_node(name)
    snapshot = settle(kind.kube)
    silent = [n for n in snapshot.nodes if condition_of(n, "Ready")["status"] == "Unknown"]
    assert list(map(name_of, silent)) == ["worker-a1", "worker-a2"]
    for node in silent:
        taints = {(taint["key"], taint["effect"]) for taint in taints_of(node)}
        assert taints == {(UNREACHABLE, "NoSchedule"), (UNREACHABLE, "NoExecute")}
    assert is_terminating(snapshot.get("Pod", "impatient"))

    for name in ("worker-a1", "worker-a2", "worker-a1"):
        kind.start_node(name)
    snapshot = settle(kind.kube)
    assert all(map(is_ready, snapshot.nodes))
    assert taints_of(snapshot.get("Node", "worker-a1")) == []
    assert is_ready(snapshot.get("Pod", "patient"))
    assert snapshot.get("Pod", "impatient") is None


def test_a_simulated_node_runs_pods_beside_real_ones(kind):
    kind.add_node("extra", {"pool": "new"})
    kind.kube.create(pod("guest", nodeSelector={"pool": "new"}))
    snapshot = settle(kind.kube)
    guest = snapshot.get("Pod", "guest")
    assert (node_of(guest), phase_of(guest)) == ("extra", "Running")
    # The official image's network pods would crash on an address that they can't route to.
    assert not snapshot.get("Node", "extra")["status"].get("addresses")

    kind.remove_node("extra")
    snapshot = settle(kind.kube)
    assert snapshot.get("Node", "extra") is None
    assert snapshot.get("Pod", "guest") is None


def test_an_extended_resource_comes_and_goes(kind):
    def gpus():
        return kind.kube.get("Node", "worker-c1")["status"]["allocatable"].get(GPU)

    kind.kube.patch("Node", "worker-c1", {"status": {"capacity": {GPU: "2"}}}, subresource="status")
    poll(lambda: gpus() == "2", "the kubelet to offer the GPUs")
    kind.kube.create(pod("trainer", {GPU: "1"}))
    trainer = settle(kind.kube).get("Pod", "trainer")
    assert (node_of(trainer), phase_of(trainer)) == ("worker-c1", "Running")
    kind.reset()
    assert gpus() is None


def test_reset_brings_back_what_a_learner_deleted(kind):
    before = kind.kube.snapshot()
    kind.add_node("extra")
    kind.stop_node("worker-c1")
    for name in ("worker-c1", "worker-b1", "control-plane"):
        kind.kube.delete("Node", name)
    kind.kube.delete("DaemonSet", "kindnet", "kube-system")

    after = kind.reset()
    assert list(map(labels_of, after.nodes)) == list(map(labels_of, before.nodes))
    assert taints_of(after.get("Node", "control-plane")) == [
        {"key": CONTROL_PLANE, "effect": "NoSchedule"}
    ]
    for node in map(name_of, before.nodes):
        assert system_pods_on(after, node) == system_pods_on(before, node)


def test_reset_wakes_a_container_that_was_paused_by_hand(kind, engine):
    name = KindBackend(kind.home).name
    engine.run("pause", f"{name}-worker3")
    kind.reset()
    assert engine.containers(name, "paused") == []


def test_scores_outlast_a_rotation_of_the_log(kind, engine):
    kind.kube.create(pod("before-rotation"))
    settle(kind.kube)
    container = f"{KindBackend(kind.home).name}-control-plane"
    log = "/var/log/pods/kube-system_kube-scheduler-*/kube-scheduler/*.log"

    def in_node(script):
        return engine.run("exec", container, "sh", "-c", script)

    # The kubelet rotates a log of 10 MiB at its next look.
    filler = "2000-01-01T00:00:00Z stderr F " + "." * 1000
    in_node(f"for log in {log}; do yes '{filler}' | head -n 11000 >>$log; done")
    poll(lambda: ".log.2" in in_node(f"ls {log}* || true"), "the kubelet to rotate the log")
    kind.kube.create(pod("after-rotation"))
    poll(lambda: 'pod="default/after-rotation" plugin=' in kind.scheduler_log(), "new scores")
    assert 'pod="default/before-rotation" plugin=' in kind.scheduler_log()


def test_a_memory_limit_in_millibytes_starts_no_container(kind):
    """What lint says of `memory-in-millibytes`, and only a real kubelet can show."""
    kind.kube.create(pod("tiny", {"memory": "512m"}))
    warnings = "involvedObject.name=tiny,type=Warning"
    poll(lambda: bool(kind.kube.list("Event", "default", fieldSelector=warnings)), "a failure")
    stored = kind.kube.get("Pod", "tiny")
    assert stored["spec"]["nodeName"]
    assert not is_ready(stored)
