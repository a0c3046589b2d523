"""A drill's verbs in a notebook, on the embedded backend."""

import json
import re

import pytest
from IPython.utils.capture import capture_output

from lab_helpers import SchedlabError, open_lab
from lab_helpers.board.board import Board, BoardOptions
from lab_helpers.course.drills.engine import Drills
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import PAUSE_IMAGE, name_of
from tests.course.drilling import CAUSES, LAB, Player, cast, seed_with


@pytest.fixture
def player(shell, cluster):
    return Player(cluster, 2, seed_with("wrong_toleration", "unreachable_volume"))


@pytest.fixture
def lab(player):
    """Opened in the middle of a drill, as after a kernel restart."""
    return open_lab("on-call")


def shown(call, *arguments):
    """What nbval would compare, and what the learner sees."""
    with capture_output() as output:
        call(*arguments)
    texts = (display.data.get("text/plain") for display in output.outputs)
    return [text for text in texts if text and not re.search(r"… \d+ s$", text)]  # the waiting line


def test_a_drill_and_its_tally_outlive_a_kernel(player, lab, shell, cluster):
    assert "`taint` is a cause. 1 more" in repr(lab.diagnose("Taint"))
    assert "Close." in repr(lab.diagnose("labels"))
    assert "Wrong." in repr(lab.diagnose("host port")) and lab.diagnose("host_port")
    assert "Hint 1 of 4" in repr(lab.hint("drill")) and "Hint 2 of 4" in repr(lab.hint("drill"))
    own_pod = next(
        p for p in cluster.kube.list("Pod", "default") if player.world.name in name_of(p)
    )
    assert "counts as a hint" in shown(lab.why, name_of(own_pod))[-1]
    probe = f"{player.world.name}-probe"
    shell.getoutput(f"kubectl run {probe} --image={PAUSE_IMAGE}")
    assert "counts as a hint" not in shown(lab.why, probe)[-1]
    cluster.kube.delete("Pod", probe, grace=0)
    assert "counts as a hint" not in shown(lab.why, "status-page")[-1]

    lab = open_lab("on-call")
    assert lab.check("drill").state == "not attempted"
    shell.user_ns["lab"] = lab
    shell.run_cell(lab.solution("drill").code).raise_error()
    result = lab.check("drill")
    assert result.passed, result
    assert "1 wrong cause, 3 hints, a look at the solution" in repr(result)
    assert all(clue.command in repr(result) for fault in player.faults for clue in fault.trail)
    assert "You have met 2 of the 18 causes" in repr(result)
    assert "No hint is left" in repr(lab.hint("drill"))
    (record,) = Progress(cluster.home.progress_file).of(LAB.id, "drills").values()
    assert (record["causes"], record["hints"]) == (["taint", "volume"], 3)


def test_a_click_on_the_workloads_pod_counts_as_a_hint(player, lab, cluster):
    board = Board(player.session, BoardOptions(), lambda _: None, lab._dock.on_inspect)
    board.start()
    for name in ("status-page", player.world.name):
        board.receive({"type": "pod", "uid": "of a pod in a past frame", "workload": name})
    board.close()
    WatchCache.release(cluster.kube)
    assert json.loads((cluster.home.cluster_dir / "drill.json").read_text())["explanations"] == 1


def test_only_a_seeded_page_is_compared(lab):
    compared, seen = shown(lab.drill, 1, 1)
    assert compared == seen and "lab.drill(level=1, seed=1)" in seen
    compared, seen = shown(lab.drill, 2)
    assert compared == "A fresh drill at level 2 is ready." and "The runbook of" in seen


def test_fresh_seeds_favour_causes_not_yet_met(cluster, monkeypatch):
    seeds = iter(range(100))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    unmet = cast(1, 5)[0].cause
    met = {"causes": [cause for cause in CAUSES if cause != unmet]}
    Progress(cluster.home.progress_file).record_drill(LAB.id, 1, 0, met)
    assert cast(1, Drills(Session(cluster, LAB)).fresh_seed(1))[0].cause == unmet


def test_bad_input_is_named_and_leaves_the_drill_alone(lab, cluster):
    for arguments, words in [((4,), "no level 4"), (("2",), "no level '2'"), ((1, "x"), "whole")]:
        with pytest.raises(SchedlabError, match=words):
            lab.drill(*arguments)
    with pytest.raises(SchedlabError, match="Did you mean 'taint'"):
        lab.diagnose("taints")
    assert "Right." in repr(lab.diagnose("volume"))

    (cluster.home.cluster_dir / "drill.json").write_text("[1]")
    with pytest.raises(SchedlabError, match="Start it again"):
        lab.hint("drill")
    cluster.reset()
    assert "No drill is under way" in repr(lab.check("drill"))
    assert all(f"`{cause}`" in repr(lab.diagnose()) for cause in CAUSES)


def test_a_lab_without_drills_says_where_they_are(shell, cluster, tiny):
    lab = open_lab("tiny")
    for verb in (lab.drill, lab.diagnose, lambda: lab.check("drill"), lambda: lab.hint("drill")):
        with pytest.raises(SchedlabError, match=r"13-on-call\.ipynb"):
            verb()
