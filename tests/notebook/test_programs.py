"""`%%program` and `%%scheduler`, in an IPython shell, on the embedded backend."""

import os
import socket
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from IPython.utils.capture import capture_output

from lab_helpers import SchedlabError, open_lab
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.install import programs
from lab_helpers.cluster.supervisor import processes
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import find_lab
from lab_helpers.notebook import program_magics

LAB = find_lab("custom-schedulers")
HEAD = """\
%%scheduler
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
"""
CONFIG = HEAD + "profiles: [{schedulerName: tiny}]\n"
EXTENDED = CONFIG + "extenders: [{urlPrefix: 'http://judge', filterVerb: filter}]\n"
WEB = "%%apply\n" + (LAB.folder / "manifests" / "web.yaml").read_text()
SERVER = """\
%%program judge
import os
from http.server import BaseHTTPRequestHandler, HTTPServer
class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        {}["Nodes"]
HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""


@pytest.fixture
def run(shell):
    """Runs a cell, and returns what it printed."""

    def run(cell):
        with capture_output() as output:
            shell.run_cell(cell)
        return output.stdout

    return run


@pytest.fixture
def lab(shell, cluster):
    yield open_lab(LAB.id)
    cluster.reset()


def companions_of(cluster):
    return [p for name, p in processes.running(cluster.home).items() if name.startswith("lab-")]


def test_a_crash_shows_its_traceback_with_the_cells_line_numbers(lab, run):
    said = run("%%program random\nimport random\nrandom.choice([])")
    assert said.startswith("`random` crashed.\nTraceback")
    assert 'File "random.py", line 3' in said and "IndexError" in said
    assert "SyntaxError" in run("%%program typo\ndef (")


def test_a_program_that_binds_nothing_is_named_and_so_is_its_later_crash(lab, run):
    assert run("%%program tiny\nimport time\ntime.sleep(600)") == "`tiny` is running.\n"
    assert "`tiny` is running, but has left a pod of its own unbound." in run(WEB)
    run("%%program tiny\n1 / 0")
    said = run(WEB)
    assert "`tiny` has ended" in said and "ZeroDivisionError" in said


def test_a_program_that_is_slow_to_start_is_waited_for(lab, run):
    run(WEB)
    starter = notebooks.starters(notebooks.read(LAB.notebook))["careful"]
    busy = "import time\nwhile time.process_time() < 4: pass\nconfig.load_kube_config()"
    assert "web: 3 Running" in run(starter.replace("config.load_kube_config()", busy))


def test_wait_stops_a_program_that_does_not_end(lab, run, cluster, monkeypatch):
    assert run("%%program once --wait\nimport time\ntime.sleep(1.5)") == "`once` has ended.\n"
    monkeypatch.setattr(program_magics, "_WAIT_SECONDS", 1)
    assert "has not ended in 1 s" in run("%%program ever --wait\nimport time\ntime.sleep(600)")
    assert not companions_of(cluster)


def test_a_cell_replaces_its_program_and_a_reset_ends_them_all(lab, run, cluster):
    run(SERVER)
    (first,) = companions_of(cluster)
    (address,) = (connection.laddr for connection in first.net_connections())
    run(SERVER)
    (second,) = companions_of(cluster)
    assert not first.is_running()
    assert [connection.laddr for connection in second.net_connections()] == [address]

    run(CONFIG + "leaderElection: {leaderElect: true}\nclientConnection: {kubeconfig: /none}")
    assert run(WEB) == "web: 3 Running on the workers\n"
    (scheduler,) = set(companions_of(cluster)) - {second}
    assert not any(c.status == psutil.CONN_LISTEN for c in scheduler.net_connections())
    lab.reset()
    assert not second.is_running() and not scheduler.is_running()


def test_an_extenders_error_is_shown_with_the_pods_that_it_holds_up(lab, run):
    run(EXTENDED)
    assert "judge: connect: connection refused" in run(WEB)
    run(SERVER)
    said = run(EXTENDED)
    assert "The last error of `judge`" in said and "KeyError: 'Nodes'" in said


def test_a_bad_cell_gets_its_cause_and_no_traceback(lab, run, cluster):
    profile = HEAD + "profiles:\n  - schedulerName: tiny\n"
    mistakes = {
        profile + "    plugin: {}": 'unknown field "profiles[0].plugin"',
        profile + "    plugins: {score: {enabled: [{name: Nope}]}}": '"Nope" does not exist',
        profile + "  - schedulerName: tiny": "Duplicate value",
        profile + "\tplugins: {}": "Line 6: this is not valid YAML",
        HEAD: "the two would race",
        HEAD + "profiles: {schedulerName: tiny}": "Line 4: `profiles` is a list",
        CONFIG + "extenders: [{filterVerb: filter}]": "Write `urlPrefix: http://NAME`",
        "%%scheduler\nkind: Pod": "use `%%apply`",
        "%%scheduler\njust words": "takes a KubeSchedulerConfiguration",
        "%%scheduler\n# nothing": "Write one KubeSchedulerConfiguration",
        "%%program\npass": "Write `%%program NAME`",
        "%%program ../up\npass": "can't name a program",
        "%%program second-scheduler\npass": "is taken",
    }
    for cell, cause in mistakes.items():
        said = run(cell)
        assert cause in said and "Traceback" not in said, cell
    assert not companions_of(cluster)


@pytest.mark.cluster
def test_programs_reach_the_cluster_though_a_proxy_is_set(home, run):
    with socket.socket() as proxy:  # bound and not listening, so it refuses whatever is sent
        proxy.bind(("127.0.0.1", 0))
        os.environ["HTTPS_PROXY"] = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        lifecycle.up(home, "embedded")
        open_lab(LAB.id)
        run(WEB)
        starter = notebooks.starters(notebooks.read(LAB.notebook))["careful"]
        assert "web: 3 Running" in run(starter)


def test_without_kube_scheduler_the_marked_parts_say_so_and_the_rest_works(
    shell, cluster, monkeypatch
):
    unbuilt = replace(programs.PACKAGES["kube-scheduler"], platforms=())
    monkeypatch.setitem(programs.PACKAGES, "kube-scheduler", unbuilt)
    monkeypatch.setattr(programs, "_from_environment", lambda name: None)
    monkeypatch.setattr(programs, "shutil", SimpleNamespace(which=lambda *_, **__: None))
    is_marked, refusals = False, 0
    for cell in notebooks.solved(LAB).cells:
        if cell.cell_type == "markdown":
            headings = [line for line in cell.source.splitlines() if line.startswith("#")]
            is_marked = "needs kube-scheduler" in headings[-1] if headings else is_marked
            continue
        # The board needs a browser, and the timing round takes long and starts no program.
        if "lab.board" in cell.source or "who-pays" in cell.source:
            continue
        source = cell.source
        if is_marked and source.startswith("assert"):
            source = 'assert not lab.check("pack").passed'
        with capture_output():
            error = shell.run_cell(source).error_in_exec
        if error:
            assert is_marked and isinstance(error, SchedlabError), source
            assert "the rest of the lab works" in str(error)
            refusals += 1
        else:
            assert not source.startswith("%%scheduler")
    assert refusals == 8  # four `%%scheduler` cells, two reveals and two scenes
