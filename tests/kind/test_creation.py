"""Making and removing kind clusters, as a user would."""

import json
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.install.node_image import obtain_image, wanted_image
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import poll
from lab_helpers.material import CLUSTER_CONFIGS
from lab_helpers.model.objects import is_ready, labels_of, name_of, node_of, taints_of
from lab_helpers.reporting import quiet

pytestmark = pytest.mark.kind

HEADER = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n"
OWN_CONFIG = """
name: mine
networking: {apiServerAddress: 0.0.0.0}
kubeadmConfigPatches:
  - |
    kind: ClusterConfiguration
    scheduler:
      extraArgs: {profiling: "false"}
nodes:
  - role: control-plane
  - role: worker
    labels: {disk: ssd, node-role.kubernetes.io/infra: ""}
    kubeadmConfigPatches:
      - |
        kind: JoinConfiguration
        nodeRegistration:
          taints: [{key: dedicated, value: infra, effect: NoSchedule}]
          kubeletExtraArgs: {max-pods: "20", node-labels: rack=r1}
"""
USERS_KUBECONFIG = "# mine\napiVersion: v1\nkind: Config\ncurrent-context: work\n"


@pytest.fixture
def config_file(tmp_path):
    def write(text):
        (tmp_path / "config.yaml").write_text(HEADER + text)
        return tmp_path / "config.yaml"

    return write


def test_a_learners_own_config_from_up_to_down(engine, home, schedlab, config_file):
    obtain_image(engine, wanted_image(None), quiet)  # before the proxy below is in the way
    users_kubeconfig = Path(os.environ["KUBECONFIG"])
    users_kubeconfig.write_text(USERS_KUBECONFIG)
    os.environ["HTTPS_PROXY"] = "http://127.0.0.1:3128"
    volumes = engine.run("volume", "ls", "--quiet")

    up = schedlab("up", "--backend", "auto", "--config", config_file(OWN_CONFIG))
    assert up.returncode == 0, up.stderr
    assert "Using the kind backend" in up.stderr
    cluster, name = lifecycle.current(home), KindBackend(home).name
    status = json.loads(schedlab("status", "--json").stdout)
    assert (status["backend"], status["nodes"]) == ("kind", ["control-plane", "worker"])
    assert all(map(is_ready, cluster.kube.list("Node") + cluster.kube.list("Pod")))

    assert cluster.kube.list("StorageClass") == []
    addons = [p for p in cluster.kube.list("Pod") if name_of(p).startswith(("coredns", "local-"))]
    assert list(map(node_of, addons)) == ["control-plane"] * 3

    worker = cluster.kube.get("Node", "worker")
    own_labels = {"disk": "ssd", "rack": "r1", "node-role.kubernetes.io/infra": ""}
    assert own_labels.items() <= labels_of(worker).items()
    assert taints_of(worker) == [{"key": "dedicated", "value": "infra", "effect": "NoSchedule"}]
    allocatable = worker["status"]["allocatable"]
    assert [allocatable[key] for key in ("cpu", "memory", "pods")] == ["1", "1Gi", "20"]
    scheduler = cluster.kube.get("Pod", "kube-scheduler-control-plane", "kube-system")
    flags = set(scheduler["spec"]["containers"][0]["command"])
    assert {"--profiling=false", "--vmodule=schedule_one=10"} <= flags

    assert engine.run("port", f"{name}-control-plane", "6443/tcp").startswith("127.0.0.1:")
    assert "3128" not in engine.run("exec", f"{name}-worker", "env")
    assert stat.S_IMODE(home.kubeconfig.stat().st_mode) == 0o600

    assert schedlab("up").returncode == 0
    assert cluster.kube.get("Node", "worker")["metadata"]["uid"] == worker["metadata"]["uid"]

    cluster.stop_node("worker")
    assert engine.containers(name, "paused") == [f"{name}-worker"]
    assert schedlab("down").returncode == 0
    assert engine.containers(name) == []
    assert engine.run("volume", "ls", "--quiet") == volumes
    assert not home.cluster_dir.exists()
    assert users_kubeconfig.read_text() == USERS_KUBECONFIG


@pytest.mark.parametrize(
    ("config", "cause", "kinds_words"),
    [
        ("networking: {podSubnett: 10.1.0.0/16}", "refused the cluster config", "podSubnett"),
        (
            "kubeadmConfigPatches: ['{kind: ClusterConfiguration, networking: {dnsDomain: a_b}}']",
            "Kubernetes did not start",
            "dnsDomain",
        ),
    ],
    ids=["before any container", "inside a node"],
)
def test_a_failure_is_explained_and_leaves_nothing(
    engine, home, schedlab, config_file, config, cause, kinds_words
):
    up = schedlab("up", "--backend", "kind", "--config", config_file(config))
    assert up.returncode == 2
    assert cause in up.stderr
    assert kinds_words in up.stderr
    assert "Traceback" not in up.stderr
    assert engine.containers(KindBackend(home).name) == []
    assert not home.cluster_dir.exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda ending: ending.name)
def test_an_up_that_is_cut_short_leaves_nothing(engine, home, schedlab, config_file, ending):
    config = config_file("nodes: [{role: control-plane}, {role: worker}]")
    command = [sys.executable, "-m", "lab_helpers", "up", "--backend", "kind", "--config", config]
    name = KindBackend(home).name
    with subprocess.Popen(command) as up:
        wanted = 1 if ending == signal.SIGINT else 2
        poll(lambda: len(engine.containers(name, "running")) >= wanted, "a node", timeout=600)
        up.send_signal(ending)
    assert up.returncode != 0
    if ending == signal.SIGKILL:
        assert not json.loads(schedlab("status", "--json").stdout)["running"]
        assert schedlab("down").returncode == 0
    assert engine.containers(name) == []
    assert not home.cluster_dir.exists()


@pytest.mark.parametrize("config", sorted(CLUSTER_CONFIGS.glob("*.yaml")), ids=lambda c: c.stem)
def test_plain_kind_accepts_the_config(engine, home, tmp_path, config):
    name, kubeconfig = KindBackend(home).name, tmp_path / "kubeconfig"

    def kind(*arguments):
        command = [require("kind")["kind"], *arguments, "--name", name, "--kubeconfig", kubeconfig]
        subprocess.run(command, env=engine.environment_for_kind(), check=True)

    image = obtain_image(engine, wanted_image(None), quiet)
    try:
        kind("create", "cluster", "--config", config, "--image", image)
        nodes = {name_of(node): node for node in Kube(kubeconfig).list("Node")}
    finally:
        kind("delete", "cluster")
    specs = load_config(config).nodes
    assert sorted(nodes) == sorted(spec.name for spec in specs)
    for spec, entry in zip(specs, yaml.safe_load(config.read_text())["nodes"], strict=True):
        assert entry.get("labels", {}).items() <= labels_of(nodes[spec.name]).items()
