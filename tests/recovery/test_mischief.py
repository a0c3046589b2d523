"""What learners do to their clusters. On the embedded backend."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lab_helpers.cluster.supervisor import processes
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache

pytestmark = pytest.mark.cluster

MIB = 2**20
MISCHIEF = [
    "delete node worker-a1",
    "delete nodes --all",
    "delete namespace default",
    "delete serviceaccount default",
    "delete namespace kube-node-lease --wait=false",
    "delete daemonset kindnet -n kube-system",
    "taint nodes --all oops=yes:NoExecute",
]


def deployment(replicas, **spec):
    labels = {"app": "flood"}
    spec["containers"] = [{"name": "main", "image": "registry.k8s.io/pause:3.10"}]
    template = {"metadata": {"labels": labels}, "spec": spec}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "flood"},
        "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
    }


def test_the_next_scene_mends_each_mess(learner):
    session = learner.open_lab()
    for command in MISCHIEF:
        done = session.stage().kubectl(command)
        assert done.returncode == 0 or "may not be deleted" in done.stderr, done.stderr
        assert learner.passes_the_exercise(), command
        assert len(session.stage().snapshot.nodes) == 7


def test_two_notebooks_open_at_once_and_one_holds_the_cluster(learner):
    cluster = learner.open_lab().cluster
    sessions = [Session(cluster, find_lab(name)) for name in ("01", "02")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Session.open, sessions))
    loser, winner = sorted(sessions, key=lambda s: not s.takeover_notice(cluster.kube.snapshot()))
    winner.reset()
    with pytest.raises(SchedlabError, match=f'run the cell with `open_lab."{loser.lab.name}"'):
        loser.reset()
    assert learner.passes_the_exercise()


@pytest.mark.soak
def test_five_thousand_replicas(learner):
    kube = learner.open_lab().cluster.kube
    WatchCache.release(kube)
    kube.create(deployment(5000))

    def all_exist():
        return kube.get("Deployment", "flood")["status"].get("replicas") == 5000

    poll(all_exist, "5,000 pods", timeout=900)
    assert learner.passes_the_exercise()


@pytest.mark.soak
def test_a_deployment_loops_for_ten_minutes_and_nothing_grows_without_bound(learner):
    kube = learner.open_lab().cluster.kube
    WatchCache.release(kube)
    kube.create(deployment(1, nodeName="worker-a1", nodeSelector={"disk": "none"}))
    time.sleep(600)  # the length of the loop is what is tested
    # The controller collects Failed pods every 20 s, and the agent refuses eight a second.
    assert 100 <= len(kube.list("Pod", "default")) < 1000
    files = [file for file in learner.home.cluster_dir.rglob("*") if file.is_file()]
    assert max(file.stat().st_size for file in files if file.suffix == ".log") < 17 * MIB
    assert sum(file.stat().st_size for file in files) < 512 * MIB
    assert sum(p.memory_info().rss for p in processes.running(learner.home).values()) < 1024 * MIB
    assert learner.passes_the_exercise()


def test_a_log_is_cut_to_its_newer_half(learner):
    learner.open_lab()
    log = learner.home.log("kube-scheduler")
    with log.open("ab") as file:
        file.write(b"an old line\n" * 1_500_000 + b"the newest line\n")
    poll(lambda: log.stat().st_size < 9 * MIB, "the log to be cut")
    assert log.read_bytes().startswith(b"an old line\n")
    assert b"the newest line\n" in log.read_bytes()
