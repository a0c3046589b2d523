"""A learner opens another lab, and comes back. On the embedded backend."""

import json
import subprocess
import sys
from contextlib import nullcontext

import pytest

from lab_helpers import SchedlabError, open_lab
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.agent.statuses import lost_node
from lab_helpers.cluster.exact_copy import CopyLoader, take_copy
from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.session import Session
from lab_helpers.course.validation import kernel
from lab_helpers.course.validation.learner import PASSED, learner_of
from lab_helpers.kube.policies import refusal_of
from lab_helpers.kube.settle import settle
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.marks import STOPPED
from lab_helpers.model.objects import is_ready, name_of, node_of
from lab_helpers.reporting import hearing, quiet
from tests.builders import pod, workload
from tests.cluster.messes import MESSES, block, make, outline
from tests.notebook.shown import shown

# With a policy, a program, a pod that is Terminating, a disk, and Jobs with devices.
IN_CI = ("side-door", "pack", "missing-replica", "too-early", "stuck-again")
EXERCISES = [
    pytest.param(lab, name, id=name, marks=[] if name in IN_CI else pytest.mark.soak)
    for lab in all_labs()
    for name in lab.exercise_names
]


def go_away_and_return(learner, lab):
    learner.run('open_lab("playground")', f"lab = open_lab({lab.id!r})")


def placements(cluster):
    return {name_of(pod): node_of(pod) for pod in settle(cluster.kube).of_kind("Pod", "default")}


def keeps_its_verdicts(cluster, lab, name):
    exercise = lab.exercises[name]
    with learner_of(lab, cluster) as learner:
        learner.start(exercise)
        before = placements(cluster)
        go_away_and_return(learner, lab)
        learner.is_told(exercise, "Not attempted", "as the exercise began")
        assert placements(cluster) == before
        learner.run(*learner.solution_of(exercise))
        go_away_and_return(learner, lab)
        learner.is_told(exercise, PASSED)


@pytest.mark.parametrize(("lab", "name"), EXERCISES)
def test_an_exercise_keeps_its_verdicts(cluster, lab, name):
    keeps_its_verdicts(cluster, lab, name)


def test_all_that_was_done_comes_back_and_none_of_it_reaches_the_other_lab(cluster, tiny):
    playground = Session(cluster, find_lab("playground"))
    playground.open()
    theirs = outline(cluster).keys()
    session = Session(cluster, tiny)
    session.open()
    session.start("ssd")
    session.stage().apply(
        workload("job", "Job", restartPolicy="Never"), workload("all", "DaemonSet")
    )
    for name in (
        *("workloads", "a namespace", "a default class", "a service", "a workload of the system"),
        *("settings", "accounts", "an edited account", "roles", "a lost role", "a custom kind"),
        *("rare kinds", "labels", "a small node", "a GPU"),
    ):
        assert make(cluster, MESSES[name]) == []
    cluster.add_node("extra", {"pool": "new"})
    cluster.stop_node("worker-c1")
    placed, mine = placements(cluster), outline(cluster)
    block(cluster, "a policy")

    with hearing() as told:
        playground.open()
    assert "Your work in lab 90-tiny is saved" in told[0]
    assert outline(cluster).keys() == theirs
    with hearing() as told:
        session.open()
    assert told[1:] == [
        "Your work in this lab is back, with each pod where it was. "
        "Ages and timers have started again."
    ]
    assert (session.scene, placements(cluster)) == ("ssd", placed)
    assert "ValidatingAdmissionPolicy 'no'" in refusal_of(cluster.kube, pod("probe"))
    now = {key: obj for key, obj in outline(cluster).items() if "Admission" not in key[0]}
    assert now.keys() == mine.keys()
    hold_uids = ("Job", "Pod")
    for key in mine:
        assert key[0] in hold_uids or now[key] == mine[key], key


def test_a_copy_taken_just_as_a_node_is_lost_has_its_pods_not_ready(cluster, monkeypatch):
    cluster.kube.create(pod("cut-off", nodeName="worker-a1"))
    settle(cluster.kube)
    copy = take_copy(cluster)
    (lost,) = (node for node in copy["nodes"] if name_of(node) == "worker-a1")
    lost["metadata"]["annotations"][STOPPED] = "true"
    lost["status"] |= lost_node()
    cluster.reset()
    with cluster.controllers_held():  # so that the loader alone is seen
        monkeypatch.setattr(cluster, "controllers_held", nullcontext)
        CopyLoader(cluster, quiet).load(copy, before_admission=lambda: None)
        assert not is_ready(cluster.kube.get("Pod", "cut-off"))


def test_a_node_that_the_copy_lacks_goes_with_its_pods(cluster):
    cluster.forget_nodes("worker-a1")
    settle(cluster.kube)
    copy = take_copy(cluster)
    assert "worker-a1" in map(node_of, cluster.reset().pods)
    CopyLoader(cluster, quiet).load(copy, before_admission=lambda: None)
    assert "worker-a1" not in map(node_of, cluster.kube.list("Pod"))


def test_a_drill_comes_back_with_its_tally(shell, cluster):
    lab = open_lab("13")
    lab.drill(level=1, seed=7)
    assert "is a cause" in repr(lab.diagnose("repelled"))
    open_lab("playground")
    lab = open_lab("13")
    assert lab.check("drill").state == "not attempted"
    shell.run_cell(lab.solution("drill").code)
    assert lab.check("drill").passed


@pytest.mark.cluster
def test_saved_work_outlives_down_and_a_kernel_that_dies_while_it_comes_back(home, tiny, shell):
    lab = open_lab("tiny")
    lab.start("ssd")
    shell.run_cell(lab.solution("ssd").code)
    open_lab("playground")
    WatchCache.release(lifecycle.current(home).kube)
    lifecycle.down(home)
    dying = (
        "import os, lab_helpers, lab_helpers.cluster.exact_copy as copy\n"
        "copy.CopyLoader._load_all = lambda *_: os._exit(9)\nlab_helpers.open_lab('tiny')"
    )
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert open_lab("tiny").check("ssd").passed


def test_policies_come_back_though_the_kernel_dies_just_before_them(cluster, tiny):
    session = Session(cluster, tiny)
    session.open()
    block(cluster, "a policy")
    Session(cluster, find_lab("playground")).open()
    dying = (
        "import os, lab_helpers, lab_helpers.cluster.exact_copy as copy\n"
        "load = copy.CopyLoader._load_object\n"
        "copy.CopyLoader._load_object = lambda self, path, obj: "
        "os._exit(9) if 'Policy' in obj['kind'] else load(self, path, obj)\n"
        "lab_helpers.open_lab('tiny')"
    )
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    session.open()
    assert "ValidatingAdmissionPolicy 'no'" in refusal_of(cluster.kube, pod("probe"))


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1}'])
def test_a_damaged_file_is_kept_and_the_lab_starts_again(shell, cluster, tiny, text):
    (folder := cluster.home.path / "saved-work").mkdir()
    (folder / "90-tiny.json").write_text(text)
    assert "could not be restored (its file is damaged)" in shown(open_lab, "tiny")
    assert (folder / "90-tiny.failed.json").read_text() == text


def test_a_newer_file_is_left_alone(cluster, tiny):
    (folder := cluster.home.path / "saved-work").mkdir()
    (folder / "90-tiny.json").write_text('{"version": 2}')
    with pytest.raises(SchedlabError, match="written by a newer schedlab"):
        open_lab("tiny")
    assert (folder / "90-tiny.json").exists()


def test_the_first_tabs_kubectl_refuses_and_a_terminals_works(cluster, tiny):
    def text(outputs):
        return "".join(o.get("text") or o.get("evalue", "") for o in outputs).replace("\r", "")

    with kernel.running(cluster) as first_tab:
        first_tab('from lab_helpers import open_lab; lab = open_lab("tiny")')
        assert "node/worker-a1" in text(first_tab("!kubectl get nodes -o name"))
        Session(cluster, find_lab("playground")).open()
        refusal = text(first_tab("%%apply\n" + json.dumps(pod("mine"))))
        assert refusal.endswith('run the cell with `open_lab("tiny")` again.')
        for cell in (
            "!kubectl cordon worker-a1",
            "%%bash --no-raise-error\nkubectl cordon worker-a1",
            "!schedlab kubectl cordon worker-a1",
            "!schedlab explain",
        ):
            assert text(first_tab(cell)).strip() == refusal, cell
        assert not cluster.kube.get("Node", "worker-a1")["spec"].get("unschedulable")
        assert (
            subprocess.run(["kubectl", "get", "nodes"], env=cluster.environment()).returncode == 0
        )
        first_tab('lab = open_lab("tiny")')
        assert "cordoned" in text(first_tab("!kubectl cordon worker-a1"))
