"""A trial undoes what it did, and nothing that the learner did. On the embedded backend."""

import subprocess
import sys

import pytest

from lab_helpers import open_lab
from lab_helpers.course import trials
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.records import save_snapshot
from lab_helpers.course.review import Review
from lab_helpers.course.session import Session
from lab_helpers.kube import actions
from lab_helpers.model.marks import STOPPED, is_marked
from lab_helpers.model.objects import is_terminating, labels_of, name_of, taints_of
from lab_helpers.reporting import hearing, quiet
from tests.builders import container, pod, workload
from tests.notebook.shown import shown

# A check that never gets to the end of its trial.
ENDLESS_CHECK = """
import signal
from tests.builders import workload

def ssd(review):
    with review.trial("Making a mess"):
        review.taint("worker-a2", "trial=yes:NoExecute")
        review.add_node("extra")
        review.scale("shop", 4)
        review.scale("cart", 4)
        review.apply(workload("probe"), workload("adopted"))
        review.kubectl("label node worker-b1 trial=yes")
        print("in the trial", flush=True)
        signal.pause()
"""
CHECKING = """
from lab_helpers import open_lab
open_lab("tiny")._session.check("ssd", even_untouched=True)
"""


def replicas(kube):
    return {name_of(d): d["spec"]["replicas"] for d in kube.list("Deployment", "default")}


@pytest.fixture
def session(cluster, tiny):
    session = Session(cluster, tiny)
    session.open()
    session.start("ssd")
    session.stage().apply(workload("shop"), workload("cart"), pod("solo", nodeName="worker-a2"))
    return session


def test_what_a_learner_does_after_the_kernel_died_stays(shell, session, tiny):
    kube = session.cluster.kube
    (tiny.folder / "checks.py").write_text(ENDLESS_CHECK)
    with subprocess.Popen([sys.executable, "-c", CHECKING], stdout=subprocess.PIPE) as kernel:
        assert b"in the trial\n" in iter(kernel.stdout.readline, b"")
        kernel.kill()
    assert not kube.get("Pod", "solo")
    actions.scale(kube, "Deployment", "shop", 3)
    actions.scale(kube, "Deployment", "adopted", 2)
    actions.taint(kube, "worker-a2", "mine", "", "PreferNoSchedule")
    actions.label(kube, "worker-b1", {"mine": "yes"})
    kube.create(workload("mine"))
    kube.delete("Pod", "web")

    said = shown(open_lab, "tiny")
    assert replicas(kube) == {"shop": 3, "cart": 1, "adopted": 2, "mine": 1}
    assert [taint["key"] for taint in taints_of(kube.get("Node", "worker-a2"))] == ["mine"]
    assert {"mine", "trial"} & labels_of(kube.get("Node", "worker-b1")).keys() == {"mine"}
    assert kube.get("Pod", "solo") and not kube.get("Pod", "web") and not kube.get("Node", "extra")
    for words in ("removed `probe`", "made `solo` again", "the replicas of `cart`", "changes stay"):
        assert words in said
    assert "`shop`" not in said
    assert "cut short" not in shown(open_lab, "tiny")


def test_what_a_learner_does_during_a_trial_stays(session, tiny):
    kube = session.cluster.kube
    review = Review(session.cluster, tiny.folder, quiet, kube.snapshot())
    with review.trial("A rollout"):
        review.roll_out("shop")
        review.cordon("worker-c1")
        rule = {"spec": {"template": {"spec": {"nodeSelector": {"disk": "ssd"}}}}}
        kube.patch("Deployment", "shop", rule)
        actions.cordon(kube, "worker-c2")
        kube.create(workload("mine"))
        review.scale("shop", 2)
    template = kube.get("Deployment", "shop")["spec"]["template"]
    assert template["spec"]["nodeSelector"] and not template["metadata"].get("annotations")
    assert replicas(kube) == {"shop": 1, "cart": 1, "mine": 1}
    assert [name_of(n) for n in kube.list("Node") if n["spec"].get("unschedulable")] == [
        "worker-c2"
    ]


def test_a_pod_that_a_trial_preempted_or_stranded_comes_back(session, tiny):
    review = Review(session.cluster, tiny.folder, quiet, session.cluster.kube.snapshot())
    high = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "value": 9}
    whole = {"nodeSelector": {"disk": "ssd"}, "containers": [container(cpu="900m")]}
    review.apply(high | {"metadata": {"name": "high"}}, pod("victim", **whole))
    with review.trial("Preempting"):
        review.apply(pod("urgent", priorityClassName="high", **whole))
        assert not review.snapshot.get("Pod", "victim")
        review.stop("worker-a2")
        review.taint("worker-a2", "out=yes:NoExecute")
        assert is_terminating(review.snapshot.get("Pod", "solo"))
    assert review.workload("victim").running and review.workload("solo").running


def test_stop_is_pressed_again_and_again_and_the_correction_passes(shell, cluster, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    lab = open_lab("05")
    lab.start("fail-over")
    solution = find_lab("05").exercises["fail-over"].solution.cell
    pinned = "      nodeSelector: {kubernetes.io/hostname: worker-a1}\n      containers:"
    shell.run_cell(solution.replace("      containers:", pinned))
    with monkeypatch.context() as pressing, pytest.raises(KeyboardInterrupt):
        pressing.setattr(Review, "settle", once_a_node_is_stopped(Review.settle, stop))
        pressing.setattr(trials._Undoing, "run", stop)
        lab.check("fail-over")
    assert is_marked(cluster.kube.get("Node", "worker-a1"), STOPPED)

    said = shown(shell.run_cell, solution)
    assert "interrupted in a trial, so schedlab has now put back the power of `worker-a1`" in said
    assert lab.check("fail-over").passed


def once_a_node_is_stopped(usual, instead):
    def settle(review):
        nodes = review.cluster.kube.list("Node")
        return (instead if any(is_marked(node, STOPPED) for node in nodes) else usual)(review)

    return settle


def test_a_ready_delay_outlives_a_killed_check(session, tiny):
    kube = session.cluster.kube
    kube.patch("Deployment", "shop", {"spec": {"minReadySeconds": 1}})
    settings = tiny.folder / "lab.yaml"
    settings.write_text(settings.read_text().replace("version: 1", "version: 2"))
    (tiny.folder / "checks.py").write_text("import os\ndef ssd(review):\n    os._exit(9)\n")
    assert subprocess.run([sys.executable, "-c", CHECKING]).returncode == 9
    assert "minReadySeconds" not in kube.get("Deployment", "shop")["spec"]
    session.require_hold()
    assert kube.get("Deployment", "shop")["spec"]["minReadySeconds"] == 1


def test_the_record_of_an_earlier_release_puts_back_nodes_and_what_was_deleted(session):
    kube = session.cluster.kube
    save_snapshot(session.cluster.home.cluster_dir / "trial.json", kube.snapshot())
    actions.cordon(kube, "worker-c1")
    kube.delete("Deployment", "cart")
    actions.scale(kube, "Deployment", "shop", 3)
    kube.create(workload("mine"))
    with hearing() as told:
        session.open()
    assert replicas(kube) == {"shop": 3, "cart": 1, "mine": 1}
    assert "put back the cordon of `worker-c1` and made `cart` again" in told[0]
