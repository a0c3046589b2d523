import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lab_helpers.kube.actions import cordon
from lab_helpers.kube.settle import settle
from lab_helpers.manifests.limits import DUMP_COMMAND
from lab_helpers.model.objects import HOSTNAME
from tests.builders import node, pod, workload

DUMP = Path(__file__).parents[1] / "scheduler/cases/spread-counts-tainted-node/cluster.yaml"


def test_json_for_one_pod_from_standard_input(schedlab):
    result = schedlab("explain", "default/subject", "--from", "-", "--json", input=DUMP.read_text())
    answer = json.loads(result.stdout)
    assert (result.returncode, result.stderr) == (0, "")
    assert (answer["version"], answer["pod"], answer["feasible"]) == (1, "default/subject", [])
    detail = "the pod does not tolerate the taint `team=data:NoSchedule`."
    failure = {"rule": "TaintToleration", "detail": detail}
    assert answer["nodes"][2] == {"name": "node-3", "failures": [failure]}


def test_text_for_all_waiting_pods_on_a_console_without_unicode(schedlab):
    result = schedlab("explain", "--from", DUMP, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert result.stdout.startswith("1 unscheduled pod, 1 cause.")
    assert "1 + 1 - 0 = 2" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["subjcet", "--from", DUMP], "Did you mean subject?"),
        (["--workload", "service/web", "--from", DUMP], "is not a workload"),
        (["p", "--workload", "deployment/web"], "not both"),
        (["--from", DUMP, "--context", "work"], "not both"),
        (["--from", "missing.json"], "Cannot read missing.json"),
        (["--context", "nowhere"], "context nowhere"),
        ([], "schedlab up"),
    ],
)
def test_bad_input_exits_with_2_and_leaves_standard_output_empty(schedlab, arguments, words):
    result = schedlab("explain", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_reading_a_dump_loads_neither_the_client_nor_widgets():
    command = [sys.executable, "-X", "importtime", "-m", "lab_helpers", "explain", "--from", DUMP]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "lab_helpers.scheduler.verdict" in loaded
    assert loaded.isdisjoint({"kubernetes", "urllib3", "ipywidgets", "anywidget", "IPython"})


def test_reading_json_loads_no_yaml_parser():
    command = [sys.executable, "-X", "importtime", "-m", "lab_helpers", "explain", "--from", "-"]
    run = subprocess.run(command, input=json.dumps(node("n")), capture_output=True, text=True)
    assert run.returncode == 0
    assert " yaml\n" not in run.stderr


def test_the_embedded_cluster_and_the_dump_that_we_advise_agree(cluster, schedlab, tmp_path):
    cordon(cluster.kube, "worker-a1")
    cluster.kube.create(workload("web", replicas=2, nodeSelector={HOSTNAME: "worker-a1"}))
    cluster.kube.create(pod("placed"))
    settle(cluster.kube)
    subprocess.run(DUMP_COMMAND, shell=True, check=True, env=cluster.environment(), cwd=tmp_path)
    from_dump = ("--from", tmp_path / "cluster.json")

    def answer(*arguments):
        return json.loads(schedlab("explain", "--json", *arguments).stdout)

    live, saved = (answer("--workload", "deployment/web", *source) for source in ((), from_dump))
    assert (len(live["waiting"]), live["nodes"]) == (2, saved["nodes"])
    assert live["message"]["is_stale"] is False
    assert live["fixes"][0]["commands"] == ["schedlab kubectl uncordon worker-a1"]
    assert len(answer("placed")["scores"]["totals"]) == 5
    assert answer("placed", *from_dump)["scores"] is None
