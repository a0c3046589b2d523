"""What lies behind a failing rule is named, and nothing is named where the rule says it all."""

import pytest

from lab_helpers import explain
from lab_helpers.model.objects import HOSTNAME
from lab_helpers.model.selectors import REQUIRED
from lab_helpers.model.snapshot import Snapshot
from tests.builders import (
    claim_volume,
    container,
    node,
    node_affinity,
    pod,
    pod_affinity,
    spread,
    taint,
    workload,
)
from tests.tools.explain.storage import claim, storage_class, volume

GPU, OS = "nvidia.com/gpu", "kubernetes.io/os"
DB = pod("p", volumes=claim_volume("data"))
TRAINER = pod("p", containers=[container(**{GPU: "1"})], tolerations=[{"operator": "Exists"}])
GPU_NODE = node("gpu-1", taints=[taint(GPU)])
PLUGIN = workload("nvidia-device-plugin", "DaemonSet")
CSI = storage_class(provisioner="disk.example.com", volumeBindingMode="Immediate")
TAKEN = {"claimRef": {"namespace": "default", "name": "old"}}


def said(*objects, unread=()):
    roots = explain(Snapshot(objects, unread), "p").explanation.root_causes
    return " ".join(f"{root.problem} {root.remedy}" for root in roots)


def plugin_pod(phase):
    owner = {"kind": "DaemonSet", "name": "nvidia-device-plugin", "controller": True}
    metadata = {"ownerReferences": [owner]}
    return pod("plugin-1", status={"phase": phase}, metadata=metadata, nodeName="gpu-1")


def with_capacity(count):
    return node("gpu-1") | {"status": node("gpu-1")["status"] | {"capacity": {GPU: count}}}


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        ([volume("d", "n", volumeMode="Block"), claim()], "it has the `volumeMode` Block"),
        ([volume("d", "n", storageClassName="fast"), claim()], "it has the class `fast`"),
        ([volume("d", "n"), claim(selector={"matchLabels": {"a": "b"}})], "lacks the labels"),
        ([volume("d", "n", **TAKEN) | {"status": {"phase": "Released"}}, claim()], "claimRef"),
        ([volume("d", "n", **TAKEN), claim()], "No volume of the class `local` is left"),
        ([volume("d", "m"), node("m", taints=[taint("x")]), claim()], "fails another rule"),
        ([volume("d", "n", "1Mi"), claim(volumeName="d")], "by name, which is too small"),
        ([claim(volumeName="d")], "by name, which does not exist"),
        ([claim(storageClassName="locl")], "`locl`, which does not exist"),
        ([claim(storageClassName="")], "turns provisioning off"),
    ],
)
def test_why_a_claim_finds_no_volume(objects, words):
    assert words in said(node("n"), storage_class(), DB, *objects)


def test_a_missing_driver_is_claimed_only_if_the_nodes_drivers_were_read():
    assert "No node has that driver" in said(node("n"), CSI, claim(), DB)
    assert "events say why" in said(node("n"), CSI, claim(), DB, unread=["CSINode"])


def test_a_pod_that_the_scheduler_is_binding_did_not_skip_it():
    chosen = claim()
    chosen["metadata"]["annotations"] = {"volume.kubernetes.io/selected-node": "n"}
    bound = pod("p", status={"phase": "Pending"}, volumes=claim_volume("data"), nodeName="n")
    assert "skips the scheduler" in said(node("n"), storage_class(), claim(), bound)
    assert not said(node("n"), storage_class(), chosen, bound)


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        ([node("n")], "No node advertises `nvidia.com/gpu`"),
        ([GPU_NODE], "No DaemonSet looks like a device plugin"),
        (
            [GPU_NODE, workload("sriov-device-plugin", "DaemonSet")],
            "No DaemonSet looks like a device plugin",
        ),
        ([GPU_NODE, PLUGIN], "does not run on gpu-1"),
        ([GPU_NODE, PLUGIN, plugin_pod("Pending")], "whose pod on gpu-1 is starting"),
        ([GPU_NODE, PLUGIN, plugin_pod("Running")], "Is the driver installed?"),
        ([node("gpu-1", {"cloud.google.com/gke-accelerator": "nvidia-l4"})], "expected on gpu-1"),
        ([with_capacity("4")], "the devices are unhealthy"),
        ([with_capacity("0")], "expected on gpu-1"),
    ],
)
def test_why_no_node_has_a_gpu(objects, words):
    assert words in said(TRAINER, *objects)


def test_gpus_that_are_all_in_use_or_misspelt_blame_no_plugin():
    busy = pod("busy", containers=[container(**{GPU: "1"})], nodeName="n")
    assert not said(TRAINER, node("n", room={GPU: "1"}), busy)
    assert not said(
        pod("p", containers=[container(**{"nvidia.com/GPU": "1"})]), node("n", room={GPU: "1"})
    )


def test_a_selector_is_traced_to_the_namespace_or_the_runtime_class():
    stuck = pod("p", nodeSelector={"tier": "apps"}, runtimeClassName="safe")
    annotations = {"openshift.io/node-selector": "zone=a, tier=apps"}
    namespace = {"kind": "Namespace", "metadata": {"name": "default", "annotations": annotations}}
    runtime = {"kind": "RuntimeClass", "metadata": {"name": "safe"}}
    runtime["scheduling"] = {"nodeSelector": {"tier": "apps"}}
    assert not said(node("n"), stuck, unread=["RuntimeClass"])
    assert "`openshift.io/node-selector` of the namespace" in said(node("n"), stuck, namespace)
    assert "the RuntimeClass `safe`" in said(node("n"), stuck, runtime)


def test_a_pod_for_no_machine_here():
    linux = node("n", {OS: "linux"})
    assert "the nodes are linux" in said(linux, pod("p", nodeSelector={OS: "windows"}))
    assert not said(linux, pod("p", nodeSelector={OS: "Linux"}))
    assert "More nodes of this size" in said(linux, pod("p", containers=[container(cpu="2")]))


def test_a_linux_pod_that_landed_on_windows():
    windows, starting = node("n", {OS: "windows"}), {"phase": "Pending"}
    assert "n runs windows" in said(windows, pod("p", status=starting, nodeName="n"))
    assert not said(windows, pod("p", nodeName="n"))
    assert not said(windows, pod("p", status=starting, nodeName="n", os={"name": "windows"}))


@pytest.mark.parametrize(
    ("selector", "labels", "who"),
    [
        ({"karpenter.sh/nodepool": "gpu"}, {"karpenter.sh/nodepool": "general"}, "Karpenter"),
        ({"agentpool": "gpu"}, {"agentpool": "system"}, "AKS"),
        ({"team": "ml"}, {"karpenter.sh/nodepool": "general"}, "Karpenter"),
        ({"size": "xxlarge"}, {"agentpool": "system", "size": "xlarge"}, "AKS"),
        ({"team": "ml"}, {}, None),
        ({"agentpool": "System"}, {"agentpool": "system"}, None),
        ({HOSTNAME: "gone"}, {"karpenter.sh/nodepool": "general"}, None),
    ],
)
def test_a_pool_at_zero_is_no_proof(selector, labels, who):
    snapshot = Snapshot([node("n", labels), pod("p", nodeSelector=selector)])
    explanation = explain(snapshot, "p").explanation
    assert explanation.may_get_a_node == bool(who)
    assert [who in note for note in explanation.notes] == ([True] if who else [])


def test_a_new_node_is_hoped_for_only_where_one_could_help():
    def may_get_a_node(labels, taints=(), **spec):
        full = node("n", labels, taints, room={"pods": "0"})
        return explain(Snapshot([full, pod("p", **spec)]), "p").explanation.may_get_a_node

    gke = {"cloud.google.com/gke-nodepool": "gpu"}
    assert may_get_a_node(gke)  # its autoscaler may leave no mark
    assert not may_get_a_node({"eks.amazonaws.com/nodegroup": "gpu"})
    assert not may_get_a_node(gke, [taint("team")], nodeSelector=gke)
    assert not may_get_a_node(gke, affinity=pod_affinity("podAffinity", "nobody"))


def test_the_report_says_when_the_release_is_not_tested():
    def notes(version):
        return explain(Snapshot([node("n"), pod("p")], version=version), "p").notes

    assert notes((1, 33)) == []
    assert "runs Kubernetes 1.36" in notes((1, 36))[0]


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"containers": [container(cpu="500")]}, "Did you mean `500m`?"),
        ({"topologySpreadConstraints": spread("web", "Rack")}, "but some have `rack`"),
        ({"affinity": node_affinity([(OS, "In", "windows")])}, "the nodes are linux"),
        ({"priorityClassName": "gold"}, "There is no PriorityClass `gold`"),
    ],
)
def test_slips_in_the_pod(spec, words):
    assert words in said(node("n", {"rack": "1", OS: "linux"}), pod("p", **spec))


def test_a_volume_whose_node_has_gone():
    bound = claim(volumeName="d") | {"status": {"phase": "Bound"}}
    assert "No node can reach the volume `d`" in said(node("n"), volume("d", "old"), bound, DB)


def test_a_workload_whose_pods_are_refused_is_not_said_to_fit():
    refusal = {"type": "ReplicaFailure", "status": "True", "message": "exceeded quota: q"}
    web = workload("web") | {"status": {"conditions": [refusal]}}
    explanation = explain(Snapshot([node("n"), web]), "web").explanation
    assert explanation.headline.startswith("The API server refuses the pods of deployment/web.")
    assert "exceeded quota: q" in explanation.root_causes[0].problem


def test_a_daemon_set_that_waits_everywhere_is_explained_once():
    def daemon(name):
        term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]}]}
        owner = {"ownerReferences": [{"kind": "DaemonSet", "name": "logs", "controller": True}]}
        pin = {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}
        return pod(f"logs-{name}", metadata=owner, affinity=pin, containers=[container(cpu="2")])

    text = explain(Snapshot([*map(node, "abc"), *map(daemon, "abc")]), "daemonset/logs").text()
    assert text.count("Smallest fixes") == 1
    assert all(f"logs-{name}" in text for name in "abc")
