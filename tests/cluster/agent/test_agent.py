"""The node agent, on the embedded backend. tests/kind holds it against real kubelets."""

import pytest

from lab_helpers.cluster.agent.main import NodeAgent
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import wait_until
from lab_helpers.model.objects import is_ready, is_terminating, name_of, node_of, taints_of
from tests.builders import container, pod, pod_affinity, workload


def stored(cluster, name="subject"):
    return settle(cluster.kube).get("Pod", name)


@pytest.mark.parametrize(
    ("spec", "reason", "message"),
    [
        ({"containers": [container(cpu="64")]}, "OutOfcpu", "cpu, requested: 64000, used: 100,"),
        ({"containers": [container(memory="2Gi")]}, "OutOfmemory", "enough resource: memory"),
        ({"nodeSelector": {"disk": "ssd"}}, "NodeAffinity", "Predicate NodeAffinity failed"),
        ({"containers": [container(port=8080)]}, "NodePorts", "Predicate NodePorts failed"),
    ],
)
def test_what_a_kubelet_refuses_fails(cluster, spec, reason, message):
    cluster.kube.create(pod("first", nodeName="worker-a1", containers=[container(port=8080)]))
    cluster.kube.create(pod("subject", nodeName="worker-a1", **spec))
    status = stored(cluster)["status"]
    assert (status["phase"], status["reason"]) == ("Failed", reason)
    assert status["message"].startswith("Pod was rejected: ") and message in status["message"]


def test_pods_that_arrive_together_never_overfill_a_node(cluster):
    for number in range(6):
        big = pod(f"big-{number}", nodeName="worker-a1", containers=[container(cpu="400m")])
        cluster.kube.create(big)
    phases = [p["status"]["phase"] for p in settle(cluster.kube).of_kind("Pod", "default")]
    assert phases == ["Running"] * 2 + ["Failed"] * 4


@pytest.mark.parametrize(("effect", "runs"), [("NoSchedule", True), ("NoExecute", False)])
def test_only_no_execute_stops_a_pinned_pod(cluster, effect, runs):
    actions.taint(cluster.kube, "worker-a1", "keep", "out", effect)
    settle(cluster.kube)
    cluster.kube.create(pod("subject", nodeName="worker-a1"))
    subject = stored(cluster)
    assert is_ready(subject) if runs else subject is None


def test_a_pod_waits_on_its_node_for_its_config_map(cluster):
    reader = container() | {"envFrom": [{"configMapRef": {"name": "settings"}}]}
    cluster.kube.create(pod("subject", containers=[reader]))
    waiting = stored(cluster)["status"]["containerStatuses"][0]["state"]["waiting"]
    assert waiting["message"] == 'configmap "settings" not found'
    cluster.kube.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}})
    wait_until(cluster.kube, lambda s: None if is_ready(s.get("Pod", "subject")) else "it to start")


def test_a_pod_lingers_for_its_pre_stop_sleep(cluster):
    for name, seconds in (("slow", 600), ("quick", 1)):
        sleeper = container() | {"lifecycle": {"preStop": {"sleep": {"seconds": seconds}}}}
        cluster.kube.create(pod(name, containers=[sleeper], terminationGracePeriodSeconds=600))
        settle(cluster.kube)
        cluster.kube.delete("Pod", name)
    assert stored(cluster, "quick") is None
    assert is_terminating(stored(cluster, "slow"))


def test_a_stopped_node_is_unreachable_and_does_nothing_until_it_is_back(cluster):
    for name in ("stays", "goes"):
        cluster.kube.create(pod(name, nodeName="worker-b1"))
    settle(cluster.kube)
    cluster.stop_node("worker-b1")
    snapshot = settle(cluster.kube)
    taints = {(t["key"], t["effect"]) for t in taints_of(snapshot.get("Node", "worker-b1"))}
    assert taints == {("node.kubernetes.io/unreachable", e) for e in ("NoSchedule", "NoExecute")}
    cluster.kube.delete("Pod", "goes")
    assert is_terminating(stored(cluster, "goes")) and not is_ready(stored(cluster, "stays"))

    cluster.start_node("worker-b1")
    assert stored(cluster, "goes") is None and is_ready(stored(cluster, "stays"))
    assert taints_of(cluster.kube.get("Node", "worker-b1")) == []


def test_a_lost_nodes_pod_stays_unready_if_the_agent_hears_of_the_pod_first(cluster):
    cluster.kube.create(pod("subject", nodeName="worker-a1"))
    as_last_heard = settle(cluster.kube).get("Node", "worker-a1")
    cluster.stop_node("worker-a1")
    cluster.declare_lost("worker-a1")
    subject = cluster.kube.get("Pod", "subject")
    NodeAgent(cluster.kube, renewal_seconds=1)._tend(subject, as_last_heard, [subject])
    assert not is_ready(cluster.kube.get("Pod", "subject"))


def test_a_pod_is_admitted_if_the_agent_hears_of_it_before_its_nodes_new_label(cluster):
    as_last_heard = cluster.kube.get("Node", "worker-a1")
    with processes.held(cluster.home, "node-agent"):
        actions.label(cluster.kube, "worker-a1", {"disk": "ssd"})
        spec = {"nodeName": "worker-a1", "nodeSelector": {"disk": "ssd"}}
        subject = cluster.kube.create(pod("subject", **spec))
        NodeAgent(cluster.kube, renewal_seconds=1)._tend(subject, as_last_heard, [subject])
        assert is_ready(cluster.kube.get("Pod", "subject"))


def test_a_pod_is_tried_again_when_the_pod_that_repelled_it_goes(cluster):
    here = {"nodeSelector": {"kubernetes.io/hostname": "worker-a1"}}
    cluster.kube.create(pod("loner", affinity=pod_affinity("podAntiAffinity", "web"), **here))
    settle(cluster.kube)
    cluster.kube.create(pod("subject", {"app": "web"}, **here))
    assert node_of(stored(cluster)) is None
    cluster.kube.delete("Pod", "loner")
    # Not `settle`, which would wake the scheduler itself.
    wait_until(cluster.kube, lambda s: None if node_of(s.get("Pod", "subject")) else "a retry")


def test_a_simulated_node_comes_and_goes(cluster):
    cluster.kube.create(workload("web", nodeSelector={"pool": "new"}))
    cluster.add_node("extra", {"pool": "new"})
    assert list(map(node_of, settle(cluster.kube).of_kind("Pod", "default"))) == ["extra"]
    cluster.remove_node("extra")
    snapshot = settle(cluster.kube)
    assert "extra" not in map(name_of, snapshot.nodes)
    assert list(map(node_of, snapshot.of_kind("Pod", "default"))) == [None]


def test_the_pods_of_an_added_node_go_at_once_when_it_is_deleted(cluster):
    cluster.kube.create(workload("web", nodeSelector={"pool": "new"}))
    cluster.add_node("extra", {"pool": "new"})
    settle(cluster.kube)
    cluster.kube.delete("Node", "extra")
    # Kubernetes' own collector takes 40 s at the least.
    assert list(map(node_of, settle(cluster.kube, timeout=35).of_kind("Pod", "default"))) == [None]

    cluster.kube.create(pod("late", schedulerName="slow-to-hear"))
    binding = {"metadata": {"name": "late"}, "target": {"kind": "Node", "name": "extra"}}
    cluster.kube.send("POST", "/api/v1/namespaces/default/pods/late/binding", body=binding)
    wait_until(cluster.kube, lambda s: "late to go" if s.get("Pod", "late") else None, timeout=35)


def test_an_extended_resource_reaches_allocatable(cluster):
    status = {"status": {"capacity": {"example.com/gpu": "2"}}}
    cluster.kube.patch("Node", "worker-c1", status, subresource="status")
    node = settle(cluster.kube).get("Node", "worker-c1")
    assert node["status"]["allocatable"]["example.com/gpu"] == "2"


@pytest.mark.parametrize(
    ("verb", "node", "cause"),
    [
        ("stop_node", "control-plane", "runs the control plane"),
        ("stop_node", "worker-z9", "There is no node"),
        ("remove_node", "worker-a1", "Stop it instead"),
    ],
)
def test_what_cannot_be_done_to_a_node_says_why(cluster, verb, node, cause):
    with pytest.raises(SchedlabError, match=cause):
        getattr(cluster, verb)(node)
