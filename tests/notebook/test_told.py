"""Where our cluster differs in a way that the learner sees, the cell says so. On embedded."""

import json
import subprocess

import pytest

from lab_helpers import open_lab
from lab_helpers.cluster.supervisor import processes
from lab_helpers.kube import actions
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import HOSTNAME, node_of
from lab_helpers.reporting import hearing
from tests.builders import container, pod, pod_affinity, workload
from tests.cluster.messes import thing
from tests.notebook.shown import shown

ON_A1 = {"nodeSelector": {HOSTNAME: "worker-a1"}}


@pytest.fixture
def apply(shell, cluster, tiny):
    open_lab("tiny")
    return lambda obj: shown(shell.run_cell, f"%%apply\n{json.dumps(obj)}")


def test_opening_a_lab_says_that_no_container_starts(shell, cluster, tiny):
    assert "7 nodes on the embedded backend. The nodes are simulated" in shown(open_lab, "tiny")


@pytest.mark.parametrize("is_mutual", [False, True])
def test_a_pod_is_said_to_be_woken_just_when_the_scheduler_overlooks_it(cluster, is_mutual):
    kube, own = cluster.kube, pod_affinity("podAntiAffinity", "guard") if is_mutual else {}
    repelling = pod_affinity("podAntiAffinity", "guest")
    kube.create(pod("guard", {"app": "guard"}, affinity=repelling, **ON_A1))
    settle(kube)
    kube.create(pod("guest", {"app": "guest"}, affinity=own, **ON_A1))
    settle(kube)
    with processes.held(cluster.home, "node-agent"):  # which would wake it
        kube.delete("Pod", "guard", grace=0)
        if is_mutual:
            poll(lambda: bool(node_of(kube.get("Pod", "guest"))), "the scheduler alone")
        else:  # a pod that was in a queue would be placed before these
            for name in ("later", "last"):
                kube.create(pod(name))
                poll(lambda name=name: bool(node_of(kube.get("Pod", name))), name)
            assert not node_of(kube.get("Pod", "guest"))
    with hearing() as told:
        assert node_of(settle(kube).get("Pod", "guest"))
    woken = [line for line in told if "woke the scheduler for `guest`" in line]
    assert len(woken) == (not is_mutual)


def test_a_pod_that_is_woken_for_its_neighbour(cluster, apply):
    big = {"containers": [container(cpu="800m")], **ON_A1}
    apply(thing("scheduling.k8s.io/v1", "PriorityClass", "high", value=9))
    apply(pod("filler", **big))
    needy = pod_affinity("podAffinity", "friend")
    assert "woke" not in apply(pod("needy", priorityClassName="high", affinity=needy, **big))
    friend = pod("friend", {"app": "friend"}, priorityClassName="high", **ON_A1)
    assert "`needy`, because the pod that it must be near has arrived" in apply(friend)
    assert node_of(cluster.kube.get("Pod", "needy"))


def test_a_recount_and_a_retry(cluster, apply):
    apply(workload("agent", "DaemonSet"))
    actions.taint(cluster.kube, "worker-a1", "closed", "", "NoSchedule")
    assert "shows for `agent`" in apply(pod("other"))
    apply(workload("store", "StatefulSet", priorityClassName="later"))

    def is_backing_off():
        refusals = cluster.kube.list("Event", "default", fieldSelector="reason=FailedCreate")
        return any(event["count"] >= 12 for event in refusals)

    poll(is_backing_off, "the controller to wait for seconds")
    said = apply(thing("scheduling.k8s.io/v1", "PriorityClass", "later", value=1))
    assert "made the controller of `store` try again now" in said


def test_stopping_nodes(cluster):
    with hearing() as told:
        cluster.stop_node("worker-a1")
        assert told == [
            "This cluster treats a silent node as lost after 10 s. A standard cluster waits 50 s."
        ]
        cluster.stop_node("worker-a2")
    assert "taints lost nodes all at once" in told[1]


def test_apply_says_only_what_kubectl_would_not_have_done(cluster, apply):
    web = workload("web", fields={"strategy": {"type": "Recreate"}}, **ON_A1)
    apply(workload("web", replicas=2, tolerations=[{"operator": "Exists"}]))
    assert "kubectl" not in apply(web)
    assert "kubectl" not in apply(workload("web"))
    cluster.kube.patch("Deployment", "web", {"spec": {"template": {"spec": ON_A1}}})
    assert "`%%apply` reset `nodeSelector` of `web`" in apply(workload("web"))
    apply(pod("solo"))
    assert "deleted `solo` and made it again" in apply(pod("solo", **ON_A1))


@pytest.mark.parametrize(
    ("command", "is_explained"),
    [("logs solo", True), ("-n default exec solo -- ls", True), ("logs nobody", False)],
)
def test_kubectl_says_why_it_reaches_no_container(cluster, command, is_explained):
    cluster.kube.create(pod("solo"))
    settle(cluster.kube)
    done = subprocess.run(
        ["kubectl", *command.split()], env=cluster.environment(), capture_output=True, text=True
    )
    assert done.returncode == 1 and "rror" in done.stderr
    assert ("This node is simulated" in done.stderr) == is_explained


def test_stop_gives_a_word_in_place_of_a_traceback(shell, capsys):
    shell.run_cell(
        "from lab_helpers.notebook.indicator import waiting\n"
        "with waiting('Checking'): raise KeyboardInterrupt"
    )
    said = capsys.readouterr().out
    assert "Stopped." in said and "Traceback" not in said
