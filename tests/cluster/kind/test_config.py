"""The config that kind is given, and what is made of its answers."""

import copy

import pytest
import yaml

from lab_helpers.cluster.config import load_config, parse_config
from lab_helpers.cluster.kind.config import container_names, patched_config
from lab_helpers.cluster.kind.failures import explain_failure
from lab_helpers.cluster.kind.host import EngineHost
from lab_helpers.errors import SchedlabError

LAPTOP = EngineHost(millicores=8000, memory=16 * 2**30, inotify_instances=512)


def patched(**document):
    config = parse_config({"kind": "Cluster", "apiVersion": "kind.x-k8s.io/v1alpha4", **document})
    untouched = copy.deepcopy(config.document)
    result = patched_config(config, {node.name: "image" for node in config.nodes}, LAPTOP)
    assert config.document == untouched
    return result


def registration(node):
    return yaml.safe_load(node["kubeadmConfigPatches"][-1])["nodeRegistration"]


def test_each_node_reserves_all_of_the_host_but_its_share():
    nodes = patched(nodes=[{}, {"role": "worker"}, {"role": "worker"}])["nodes"]
    assert [
        (entry["name"], entry["kubeletExtraArgs"]["system-reserved"])
        for entry in map(registration, nodes)
    ] == [
        ("control-plane", f"cpu=6000m,memory={14 * 2**30}"),
        ("worker", f"cpu=7000m,memory={15 * 2**30}"),
        ("worker2", f"cpu=7000m,memory={15 * 2**30}"),
    ]


def test_a_learners_settings_stay_and_their_patches_win():
    own = "kind: ClusterConfiguration\nscheduler: {extraArgs: {vmodule: ''}}"
    mounts = [{"hostPath": "/data", "containerPath": "/data"}]
    result = patched(
        featureGates={"SomeGate": True},
        kubeadmConfigPatches=[own],
        nodes=[{"extraMounts": mounts, "kubeadmConfigPatches": ["kind: InitConfiguration"]}],
    )
    assert result["featureGates"] == {"SomeGate": True}
    assert result["kubeadmConfigPatches"][-1] == own
    assert result["nodes"][0]["extraMounts"] == mounts
    assert result["nodes"][0]["kubeadmConfigPatches"][0] == "kind: InitConfiguration"


def own_flags(flags):
    return [yaml.safe_dump({"kind": "ClusterConfiguration", "apiServer": {"extraArgs": flags}})]


@pytest.mark.parametrize(
    ("document", "gates", "apis"),
    [
        ({}, "", ""),
        ({"featureGates": {"A": True, "MutatingAdmissionPolicy": False}}, "A=true,", ""),
        ({"runtimeConfig": {"api/beta": "false"}}, "", "api/beta=false,"),
        ({"kubeadmConfigPatches": own_flags({"feature-gates": "A=true"})}, "A=true,", ""),
        ({"kubeadmConfigPatches": own_flags([{"name": "v", "value": "2"}])}, "", ""),
        ({"nodes": [{"kubeadmConfigPatches": own_flags({"runtime-config": "a/v1"})}]}, "", "a/v1,"),
    ],
)
def test_mutating_policies_are_on_beside_whatever_the_file_switches(document, gates, apis):
    (node,) = patched(**document)["nodes"]
    assert yaml.safe_load(node["kubeadmConfigPatches"][-2])["apiServer"]["extraArgs"] == {
        "feature-gates": f"{gates}MutatingAdmissionPolicy=true",
        "runtime-config": f"{apis}admissionregistration.k8s.io/v1beta1=true",
    }


def test_feature_gates_that_are_no_map_are_refused():
    with pytest.raises(SchedlabError, match="`featureGates` in the cluster config"):
        patched(featureGates=["SomeGate"])


def test_no_label_reaches_a_kubelet():
    (node,) = patched(nodes=[{"labels": {"node-role.kubernetes.io/infra": ""}}])["nodes"]
    assert "labels" not in node
    assert registration(node)["kubeletExtraArgs"]["node-labels"] == ""


@pytest.mark.parametrize(
    ("address", "kept"), [("0.0.0.0", False), ("::", False), ("127.0.0.2", True), ("::1", True)]
)
def test_the_api_server_stays_on_loopback(address, kept):
    networking = patched(networking={"apiServerAddress": address, "apiServerPort": 7443})
    assert ("apiServerAddress" in networking["networking"]) == kept
    assert networking["networking"]["apiServerPort"] == 7443


@pytest.mark.parametrize("networking", [{"disableDefaultCNI": True}, "ipv6"])
def test_networking_that_cannot_work_is_refused(networking):
    with pytest.raises(SchedlabError, match="cluster config"):
        patched(networking=networking)


def test_containers_are_named_by_role_and_order():
    names = container_names("lab", load_config())
    assert [names[node] for node in ("control-plane", "worker-a1", "worker-a2", "worker-c2")] == [
        "lab-control-plane",
        "lab-worker",
        "lab-worker2",
        "lab-worker6",
    ]


def test_huge_pages_are_not_memory_that_can_be_reserved():
    answers = "CPUs: 4\nInotify: 128\nMemTotal:   4096 kB\nActive(anon): 1 kB\nHugetlb:  1024 kB\n"
    assert EngineHost.parse(answers) == EngineHost(4000, 3 * 2**20, 128)


def test_the_usual_inotify_limit_is_enough_for_three_nodes_only():
    usual = EngineHost(8000, 2**34, inotify_instances=128)
    usual.check_inotify(3)
    LAPTOP.check_inotify(30)
    with pytest.raises(SchedlabError, match="too low for 4 nodes"):
        usual.check_inotify(4)


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("Failed to create control group inotify object: Too many open files", "sudo sysctl"),
        ('could not find a log line that matches "Reached target .*Multi-User', "did not boot"),
        ("proxyconnect tcp: dial tcp 127.0.0.1:3128: connect: connection refused", "config.json"),
        ("running kind with rootless provider requires cgroup v2", "rootless engine"),
        ("write /var/lib/x: no space left on device", "`podman system df`"),
        ("Bind for 0.0.0.0:80 failed: port is already allocated", "choose another port"),
        ("failed to init node with kubeadm: failed with error: exit status 137", "out of memory"),
        ("failed to join node with kubeadm: exit status 1", "did not start on a node"),
        ("something {new}", "known issues"),
    ],
)
def test_a_failure_shows_kinds_words_and_a_fix(said, advice):
    message = explain_failure(f"Creating cluster\nERROR: {said}\n", "podman")
    assert f"| ERROR: {said}" in message
    assert advice in message


def test_a_long_failure_keeps_its_first_and_last_words():
    lines = [
        "ERROR: first",
        *(f"step {n}" for n in range(99)),
        "the cause",
        "I0101 debug",
        "\tx.go",
    ]
    shown = [
        line for line in explain_failure("\n".join(lines), "docker").splitlines() if "|" in line
    ]
    assert (shown[0], shown[-1], len(shown)) == ("  | ERROR: first", "  | the cause", 25)
