"""Getting a machine ready for kind, and coming back to it after a reboot."""

import os

import pytest

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.install.node_image import held_image, obtain_image, wanted_image
from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import is_ready
from lab_helpers.reporting import quiet
from tests.builders import pod

pytestmark = pytest.mark.kind

TWO_NODES = """\
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
nodes: [{role: control-plane}, {role: worker}]
"""


def test_a_bundle_carries_the_node_image(engine, schedlab, tmp_path):
    name = "localhost/schedlab/bundled:test"
    engine.run("tag", obtain_image(engine, wanted_image(None), quiet), name)
    os.environ.update(SCHEDLAB_NODE_IMAGE=name, SCHEDLAB_BACKEND="kind")
    written = schedlab("fetch", "--bundle", tmp_path / "kind.zip")
    engine.run("rmi", name)
    assert written.returncode == 0, written.stderr
    assert held_image(engine, name) is None

    os.environ["SCHEDLAB_CACHE"] = str(tmp_path / "empty")
    installed = schedlab("fetch", "--from", tmp_path / "kind.zip")
    assert f"set SCHEDLAB_NODE_IMAGE={name}" in installed.stderr
    doctor = schedlab("doctor")
    engine.run("rmi", name)
    assert doctor.returncode == 0, doctor.stdout
    for words in ("CPUs and", "The node image is here", "max_user_instances", "All are downloaded"):
        assert words in doctor.stdout


def test_up_brings_back_containers_that_have_stopped(engine, home, schedlab, tmp_path):
    (config := tmp_path / "two.yaml").write_text(TWO_NODES)
    name = KindBackend(home).name
    lifecycle.up(home, "kind", config)
    for stopped in (["worker"], ["worker", "control-plane"]):
        containers = [f"{name}-{node}" for node in stopped]
        engine.run("kill", *containers)
        engine.run("wait", *containers)
        assert "have stopped" in schedlab("doctor", "--backend", "kind").stdout
        kube = lifecycle.up(home, "kind", config).kube
        kube.create(pod("after"))
        assert is_ready(settle(kube).get("Pod", "after"))
    lifecycle.down(home)
    assert engine.containers(name) == []
