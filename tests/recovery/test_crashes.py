"""Programs that are killed, interrupted or frozen. On the embedded backend."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.supervisor import processes
from lab_helpers.cluster.supervisor.main import PIDS, birth_of
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import is_ready, taints_of, uid_of

pytestmark = pytest.mark.cluster

SCHEDLAB = [sys.executable, "-m", "lab_helpers"]
# A check that never gets to the end of its trial.
ENDLESS_CHECK = """
import signal

def ssd(review):
    with review.trial("Tainting worker-a2"):
        review.taint("worker-a2", "trial=yes:NoSchedule")
        print("in the trial", flush=True)
        signal.pause()
"""
CHECKING = """
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session

Session(lifecycle.up(Home.default()), find_lab("tiny")).check("ssd", even_untouched=True)
"""


def test_each_program_is_killed_in_turn(learner):
    kube = learner.open_lab().cluster.kube
    identity = uid_of(kube.get("Namespace", "default"))
    for program in (*CONTROL_PLANE_PROGRAMS, "node-agent", "supervisor"):
        victim = processes.running(learner.home)[program]
        victim.kill()
        poll(lambda victim=victim: processes._has_ended(victim), f"{program} to end")
        assert learner.passes_the_exercise(), program
        assert processes.running(learner.home)[program] != victim
        # Without its supervisor, a cluster counts as gone, as after a reboot.
        is_same_cluster = uid_of(kube.get("Namespace", "default")) == identity
        assert is_same_cluster or program == "supervisor", program
    assert len(learner.processes()) == 6  # none of the first supervisor's orphans


def test_the_kernel_is_killed_in_the_middle_of_a_check(learner):
    session = learner.open_lab()
    session.start("ssd")
    checks = learner.lab.folder / "checks.py"
    sound = checks.read_text()
    checks.write_text(ENDLESS_CHECK)
    with subprocess.Popen([sys.executable, "-c", CHECKING], stdout=subprocess.PIPE) as kernel:
        assert kernel.stdout.readline() == b"in the trial\n"
        kernel.kill()
    checks.write_text(sound)
    kube = session.cluster.kube
    assert taints_of(kube.get("Node", "worker-a2"))
    assert learner.open_lab().check("ssd").state == "not attempted"  # resumed, and put back
    assert not taints_of(kube.get("Node", "worker-a2"))
    assert learner.passes_the_exercise()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda ending: ending.name)
def test_up_is_cut_short(learner, ending):
    with subprocess.Popen(
        [*SCHEDLAB, "up"],
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as up:
        poll(lambda: "kube-apiserver" in processes.running(learner.home), "the API server")
        up.send_signal(ending)
        assert "Traceback" not in up.communicate()[1]
    assert up.returncode != 0
    if ending == signal.SIGINT:
        assert (learner.processes(), learner.home.cluster_dir.exists()) == ([], False)
    assert learner.passes_the_exercise()


def test_a_reboot_gives_the_pids_to_other_programs(learner):
    learner.open_lab()
    names = list(processes.running(learner.home))
    processes.end_processes(learner.home)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as stranger:
        entry = [stranger.pid, birth_of(psutil.Process(stranger.pid))]
        (learner.home.cluster_dir / PIDS).write_text(json.dumps(dict.fromkeys(names, entry)))
        assert learner.passes_the_exercise()
        assert psutil.Process(stranger.pid).status() == psutil.STATUS_SLEEPING
    assert stranger.returncode == 0


def test_a_config_outlives_a_reboot(home, tmp_path):
    (config := tmp_path / "one.yaml").write_text(
        "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4"
    )
    lifecycle.up(home, "embedded", config)
    processes.end_processes(home)
    assert len(lifecycle.up(home, "embedded").kube.list("Node")) == 1


def test_four_ups_at_once_make_one_cluster(learner, schedlab):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: schedlab("up"), range(4)))
    assert [result.returncode for result in results] == [0] * 4, results
    assert len(learner.processes()) == 6


def test_the_port_is_taken_at_the_last_moment(learner, monkeypatch):
    with socket.socket() as holder, monkeypatch.context() as patch:
        holder.bind(("127.0.0.1", 0))
        patch.setattr(processes, "free_port", lambda: holder.getsockname()[1])
        with pytest.raises(SchedlabError, match=r"(?s)already in use.*`schedlab up` again.*doctor"):
            learner.open_lab()
    assert (learner.processes(), learner.home.cluster_dir.exists()) == ([], False)
    assert learner.passes_the_exercise()


def test_jupyters_port_is_taken(learner, schedlab):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        result = schedlab("start", "--no-browser", "--port", holder.getsockname()[1], timeout=120)
    assert result.returncode == 2
    assert "is taken" in result.stderr and "--port" in result.stderr


def test_an_idle_cluster_stops_and_comes_back(learner, schedlab):
    os.environ["SCHEDLAB_IDLE_MINUTES"] = "30"
    session = learner.open_lab()
    last_use, now = learner.home.cluster_dir / "last-use", time.time()
    for use in (session.require_hold, lambda: schedlab("kubectl", "get", "nodes")):
        os.utime(last_use, (now, now - 20 * 60))
        use()
        assert last_use.stat().st_mtime >= now - 1
    assert lifecycle.current(learner.home)
    os.utime(last_use, (now, now - 31 * 60))
    poll(lambda: not learner.processes(), "the cluster to stop")
    with pytest.raises(SchedlabError, match="Run the `open_lab` cell again"):
        session.require_hold()
    assert learner.passes_the_exercise()


@pytest.mark.soak
def test_a_laptop_sleeps_for_a_minute(learner):
    assert learner.passes_the_exercise()
    programs = learner.processes()
    for process in programs:
        process.suspend()
    time.sleep(60)  # the length of the sleep is what is tested
    for process in programs:
        process.resume()
    session = learner.open_lab()
    assert session.check("ssd").state == "passed"
    assert all(map(is_ready, session.stage().snapshot.nodes))
    assert learner.passes_the_exercise()
