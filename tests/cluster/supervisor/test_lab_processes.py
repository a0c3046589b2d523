import sys

import psutil
import pytest

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.supervisor import lab_processes, processes
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.waiting import poll

# Says its own pid and its child's, and then both wait.
FAMILY = """
import os, signal, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import signal; signal.pause()"])
print(os.getpid(), child.pid)
signal.pause()
"""


def start_family(home):
    lab_processes.start(home, "family", [sys.executable, "-c", FAMILY])
    poll(lambda: lab_processes.log_of(home, "family").endswith("\n"), "its first line")
    return [psutil.Process(int(pid)) for pid in lab_processes.log_of(home, "family").split()]


def await_end(family):
    poll(lambda: all(map(processes._has_ended, family)), "the program and its child to end")


def test_a_second_start_replaces_the_first_and_a_reset_ends_it(cluster):
    first = start_family(cluster.home)
    second = start_family(cluster.home)
    await_end(first)
    assert lab_processes.is_running(cluster.home, "family")
    cluster.reset()
    assert not lab_processes.is_running(cluster.home, "family")
    await_end(second)


@pytest.mark.cluster
def test_down_ends_it(home):
    lifecycle.up(home, "embedded")
    family = start_family(home)
    lifecycle.down(home)
    assert all(map(processes._has_ended, family))


def test_its_kubectl_reaches_the_lab_and_it_is_not_restarted(cluster):
    home = cluster.home
    lab_processes.start(home, "once", ["sh", "-c", "kubectl get node worker-a1 -o name"])
    poll(lambda: not lab_processes.is_running(home, "once"), "it to end")
    lab_processes.start(home, "missing", ["/no/such/program"])  # the supervisor's next round
    assert lab_processes.log_of(home, "once") == "node/worker-a1\n"
    assert not lab_processes.is_running(home, "once")
    assert "Could not run /no/such/program" in lab_processes.log_of(home, "missing")


def test_a_name_is_no_path(home):
    with pytest.raises(SchedlabError, match="lower-case letters"):
        lab_processes.start(home, "../notes", ["true"])


def test_its_temporary_files_go_with_the_cluster(cluster):
    asking = "import tempfile; print(tempfile.gettempdir())"
    lab_processes.start(cluster.home, "asking", [sys.executable, "-c", asking])
    poll(lambda: lab_processes.log_of(cluster.home, "asking").endswith("\n"), "its answer")
    assert lab_processes.log_of(cluster.home, "asking") == f"{cluster.home.cluster_dir.resolve()}\n"
