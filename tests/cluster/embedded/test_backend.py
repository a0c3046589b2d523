"""The embedded backend's processes."""

import os
import socket
import subprocess
import sys
from base64 import b64decode

import psutil
import pytest
import urllib3
import yaml

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import Unreachable

PROGRAMS = (*CONTROL_PLANE_PROGRAMS, "node-agent", "supervisor")


def test_one_tcp_port_on_loopback_and_files_for_the_user_alone(cluster):
    listening = [
        (name, connection.laddr.ip)
        for name, process in processes.running(cluster.home).items()
        for connection in process.net_connections("inet")
        if connection.status == psutil.CONN_LISTEN
    ]
    assert listening == [("kube-apiserver", "127.0.0.1")]
    folder = cluster.home.cluster_dir
    for path in (folder, cluster.kubeconfig, *folder.glob("pki/*"), *folder.glob("*.sock*")):
        assert path.stat().st_mode & 0o077 == 0, path


def test_the_api_refuses_a_stranger(cluster):
    api = yaml.safe_load(cluster.kubeconfig.read_text())["clusters"][0]["cluster"]
    authority = b64decode(api["certificate-authority-data"]).decode()
    with urllib3.PoolManager(ca_cert_data=authority) as stranger:
        assert stranger.request("GET", f"{api['server']}/api/v1/nodes").status == 401


def test_a_killed_kernel_leaves_no_key_in_the_temporary_folder(cluster, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    kernel = (
        "import os, pathlib, sys; from lab_helpers.kube.client import Kube\n"
        "print(Kube(pathlib.Path(sys.argv[1])).answers(), flush=True); os._exit(0)"
    )
    command = [sys.executable, "-c", kernel, cluster.kubeconfig]
    said = subprocess.check_output(command, env=os.environ | {"TMPDIR": str(folder)}, text=True)
    assert said == "True\n"
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "left", ["", "apiVersion: v1\nkind: Config\n", "{contexts: null, current-context: lab}"]
)
def test_a_kubeconfig_without_its_entries_means_no_cluster(left, tmp_path):
    (tmp_path / "kubeconfig").write_text(left)
    with pytest.raises(Unreachable, match="not running"):
        Kube(tmp_path / "kubeconfig").list("Node")


def test_a_proxy_setting_does_not_come_between_us_and_the_cluster(cluster, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent_proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{silent_proxy.getsockname()[1]}")
        assert Kube(cluster.kubeconfig).answers()


def test_up_again_keeps_the_cluster_and_refuses_another_kind(cluster):
    before = processes.once_running(cluster.home, *PROGRAMS)
    lifecycle.up(cluster.home, "embedded", "three-zones")
    with pytest.raises(SchedlabError, match="already running, on the embedded backend"):
        lifecycle.up(cluster.home, "kind")
    assert processes.running(cluster.home) == before


@pytest.mark.cluster
def test_down_leaves_no_key_in_the_temporary_folder(home, schedlab, tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    for command in (["up", "--backend", "embedded"], ["down"]):
        assert schedlab(*command).returncode == 0
    assert list(folder.iterdir()) == []


@pytest.mark.cluster
@pytest.mark.parametrize(("given", "expected"), [({}, "70"), ({"GOGC": "300"}, "300")])
def test_the_environment_overrides_a_programs_defaults(home, monkeypatch, given, expected):
    monkeypatch.delenv("GOGC", raising=False)
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    lifecycle.up(home, "embedded")
    assert processes.running(home)["kube-apiserver"].environ()["GOGC"] == expected
