"""Backend: embedded, for the source and for its twin."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from lab_helpers import SchedlabError, explain, read_dump
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install.programs import require
from lab_helpers.kube import actions
from lab_helpers.kube.live import read_live
from lab_helpers.kube.settle import settle
from lab_helpers.manifests.conform import KINDS
from lab_helpers.model.objects import is_ready, is_terminating, key_of, name_of, node_of
from lab_helpers.model.requests import requests_of
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import quiet
from lab_helpers.twin.blueprint import blueprint_of
from lab_helpers.twin.loading import Loader
from lab_helpers.twin.preview import try_on
from lab_helpers.twin.twin_cluster import TwinCluster
from tests.builders import node, pod, taint, workload
from tests.twin import company


def layout(snapshot):
    return {
        key_of(p): (
            node_of(p),
            is_ready(p),
            is_terminating(p),
            p["spec"]["priority"],
            requests_of(p),
        )
        for p in snapshot.pods
    }


def test_a_twin_has_every_pod_where_it_was_and_no_secret(cluster, twin_of):
    source = company.build(cluster)
    twin = twin_of(read_live(cluster.kube))
    kube = twin.cluster.kube
    assert twin.differences == []
    copy = settle(kube)
    assert layout(copy) == layout(source)
    assert "Database" in twin.blueprint.left_out["operators"]
    for name in ("web", "db", "too-big"):
        assert (
            explain(copy, name).explanation.feasible == explain(source, name).explanation.feasible
        )
    assert "`nodeName`" not in explain(copy, "db-0").text()

    files = (path for path in twin.cluster.home.path.rglob("*") if path.is_file())
    assert not [path for path in files if company.SECRET.encode() in path.read_bytes()]
    assert not kube.list("Secret")

    # The controllers have the copies in hand, and the scheduler's scores can be read.
    actions.scale(kube, "Deployment", "web", 4)
    for name in ("db-0", *(name_of(p) for p in copy.pods if name_of(p).startswith("batch"))):
        kube.delete("Pod", name)
    after = settle(kube)
    assert len(after.pods) == len(copy.pods) + 1
    assert node_of(after.get("Pod", "db-0")) == "worker-b1"
    placed = explain(after, "web", twin.cluster.scheduler_log()).placed
    assert sum(pod.scores is not None for pod in placed) == 1

    moves = {name_of(move.pod): move.fate for move in try_on(twin, "drain worker-c1").moves}
    assert moves["pg-1"] == "operator"

    twin.reset()
    assert layout(settle(kube)) == layout(source)


@pytest.mark.parametrize("kinds", [("Node", "Pod"), ("Node", "Pod", "Deployment", "StatefulSet")])
def test_a_dump_may_lack_the_owners(kinds, cluster, twin_of, tmp_path):
    source = company.build(cluster)
    dump = tmp_path / "dump.json"
    objects = json.loads(json.dumps([obj for kind in kinds for obj in source.of_kind(kind)]))
    for obj in objects:  # as if the old revision's pod had been replaced during the rollout
        if obj["metadata"]["name"].startswith("stuck-") and obj["status"]["phase"] == "Running":
            obj["metadata"]["creationTimestamp"] = "2100-01-01T00:00:00Z"
    dump.write_text(json.dumps(objects))
    twin = twin_of(read_dump(dump))
    copy = settle(twin.cluster.kube)
    assert layout(copy) == layout(source)
    assert {"replica-sets", "volumes", "budgets"} <= twin.blueprint.left_out.keys()

    twin.cluster.kube.delete("Pod", next(name_of(p) for p in copy.pods if "web" in name_of(p)))
    assert sum("web" in name_of(p) and is_ready(p) for p in settle(twin.cluster.kube).pods) == 3


def test_sick_nodes_stay_sick_and_a_difference_is_told(twin_of):
    ailing = node("ailing", taints=[taint("node.kubernetes.io/memory-pressure")])
    down = node("down")
    down["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
    source = Snapshot([node("well"), ailing, down, pod("p", nodeName="down"), workload("web")])
    twin = twin_of(source)
    copy = settle(twin.cluster.kube)
    assert [is_ready(n) for n in copy.nodes] == [True, False, True]
    assert explain(copy, "web").explanation.feasible == ["well"]
    assert node_of(copy.get("Pod", "p")) == "down"
    (difference,) = twin.differences
    assert difference.startswith("Controllers made pods that the source lacked: default/web-")

    twin.cluster.start_node("down")
    copy = settle(twin.cluster.kube)
    assert explain(copy, "web").explanation.feasible == ["down", "well"]
    assert is_ready(copy.get("Pod", "p"))


def test_the_pods_of_a_lost_node_are_not_ready_before_any_controller_looks(cluster):
    down = node("down")
    down["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
    pods = [pod("cut-off", nodeName="down"), pod("fine", nodeName="well")]
    with cluster.controllers_held():
        Loader(cluster.kube, quiet).load(
            blueprint_of(Snapshot([node("well"), down, *pods])).objects
        )
        ready = {name_of(p): is_ready(p) for p in cluster.kube.list("Pod", "default")}
    assert ready == {"cut-off": False, "fine": True}


@pytest.mark.cluster
def test_a_twin_that_fails_leaves_nothing(home):
    with pytest.raises(SchedlabError, match="Could not copy the node"):
        TwinCluster.create(home.twin, Snapshot([node("Not A Name")]), "embedded")
    assert not home.twin.cluster_dir.exists()
    with pytest.raises(SchedlabError, match="There is no twin"):
        TwinCluster.find(home.twin)


def refusals(kube):
    """The guest may get and list all that is read, and no more. So any write would count here."""
    lines = kube.send("GET", "/metrics").data.decode().splitlines()
    counts = (line for line in lines if line.startswith("authorization_attempts_total{"))
    return sum(float(line.split()[-1]) for line in counts if '"allowed"' not in line)


def test_a_foreign_cluster_receives_no_write(cluster, guest, schedlab, tmp_path):
    guest(",".join(RESOURCES[kind].plural for kind in KINDS))
    cluster.kube.create(workload("web", replicas=6))
    settle(cluster.kube)
    (manifest := tmp_path / "web.json").write_text(json.dumps(workload("api")))
    os.environ["SCHEDLAB_HOME"] = str(tmp_path / "mine")
    kubeconfig = Path(os.environ["KUBECONFIG"]).read_bytes()
    before = refusals(cluster.kube)
    try:
        commands = (["lint", manifest], ["audit"], ["twin"], ["preview", "drain", "worker-a1"])
        runs = [schedlab(*command, "--context", "work", "--json") for command in commands]
        assert [run.returncode for run in runs] == [0] * 4, [run.stderr for run in runs]
        twin, preview = (json.loads(run.stdout) for run in runs[2:])
        assert (twin["copied"]["Node"], twin["differences"]) == (7, [])
        assert [move["fate"] for move in preview["pods"]] == ["replaced"]
        assert lifecycle.current(Home(Path(twin["home"])))
    finally:
        schedlab("down")
    assert not Path(twin["kubeconfig"]).exists()
    assert refusals(cluster.kube) == before
    assert Path(os.environ["KUBECONFIG"]).read_bytes() == kubeconfig

    write = [require("kubectl")["kubectl"], "--context=work", "delete", "--raw=/api/v1/nodes/none"]
    assert "forbidden" in subprocess.run(write, capture_output=True, text=True).stderr
    assert refusals(cluster.kube) == before + 1
