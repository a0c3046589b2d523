"""When the scheduler's message is called stale, for other releases and other schedulers."""

import pytest

from lab_helpers.model.selectors import REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.verdict import judge
from lab_helpers.tools.explain.message import last_message
from lab_helpers.tools.explain.report import explain
from tests.builders import claim_volume, container, node, pod, taint

NODES = [node("a"), node("b", taints=[taint("gpu", "yes")])]
GKE = "gke.io/optimize-utilization-scheduler"
NO_CPU = "1 Insufficient cpu, 1 node(s) had untolerated taint(s)"


def waiting(reasons, total=2, **spec):
    message = f"0/{total} nodes are available: {reasons}. preemption: not eligible."
    condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    status = {"phase": "Pending", "conditions": [condition | {"message": message}]}
    return pod("p", status=status, **{"containers": [container(cpu="2")]} | spec)


def message_on(subject, *objects, release=None):
    system = pod("dns", namespace="kube-system", nodeName="a")
    snapshot = Snapshot([*NODES, subject, system, *objects], version=release)
    return last_message(subject, judge(snapshot, subject), snapshot)


def on_node(name):
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]}]}
    return {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}


@pytest.mark.parametrize("release", [None, (1, 28), (1, 31), (1, 36), (1, 40)])
@pytest.mark.parametrize(
    "subject",
    [
        waiting(NO_CPU),
        waiting("1 Insufficient cpu, 1 node(s) had untolerated taint {gpu: yes}"),
        waiting("1 Insufficient cpu, 1 node(s) had taint {gpu: yes}, that the pod didn't tolerate"),
        waiting("1 Insufficient cpu", affinity=on_node("a")),
        waiting(
            "1 Insufficient cpu, 1 node is filtered out by the prefilter result",
            affinity=on_node("a"),
        ),
        waiting(NO_CPU, schedulerName=GKE),
    ],
)
def test_a_true_message_agrees_in_any_wording(subject, release):
    assert message_on(subject, release=release).is_stale is False


@pytest.mark.parametrize(("name", "is_stale"), [("gone", False), ("a", None)])
def test_an_older_message_gives_no_reason_when_the_named_node_is_gone(name, is_stale):
    subject = waiting("preemption: not eligible", affinity=on_node(name), containers=[container()])
    assert message_on(subject, release=(1, 31)).is_stale is is_stale


def test_the_older_wording_for_a_claim_in_use_agrees():
    spec = {"accessModes": ["ReadWriteOncePod"], "volumeName": "v"}
    subject = waiting(
        "1 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod "
        "access mode, 1 node(s) had untolerated taint {gpu: yes}",
        containers=[container()],
        volumes=claim_volume("c"),
    )
    objects = [
        {"kind": "PersistentVolumeClaim", "metadata": {"name": "c"}, "spec": spec},
        {"kind": "PersistentVolume", "metadata": {"name": "v"}, "spec": {}},
        pod("holder", nodeName="a", volumes=claim_volume("c")),
    ]
    assert message_on(subject, *objects, release=(1, 33)).is_stale is False


@pytest.mark.parametrize(
    ("reasons", "release", "is_stale", "words"),
    [
        ("2 Too many pods", (1, 31), True, "the reasons are now"),
        ("2 Too many pods", (1, 37), True, "the reasons are now"),
        ("2 Too many pods", (1, 30), None, "1.30 may differ, so this cannot be checked"),
        ("2 Too many pods", (1, 38), None, "1.38 may differ, so this cannot be checked"),
        ("2 node(s) had volume node affinity conflict", None, None, "unknown older release"),
        ("2 node(s) didn't match node selector", (1, 34), None, "cannot check the message"),
        (
            "1 Insufficient cpu, 1 node(s) had untolerated taint {spot: }",
            (1, 33),
            True,
            "`spot` now keeps the pod off 0 nodes",
        ),
    ],
)
def test_a_message_that_differs_is_stale_only_by_known_rules(reasons, release, is_stale, words):
    message = message_on(waiting(reasons), release=release)
    assert message.is_stale is is_stale
    assert words in message.comment


@pytest.mark.parametrize(
    ("reasons", "is_stale"), [(NO_CPU, None), ("2 node(s) had untolerated taint(s)", True)]
)
def test_pods_that_a_dump_of_one_namespace_lacks_may_fill_a_node(reasons, is_stale):
    subject = waiting(reasons, containers=[container(cpu="1")])
    snapshot = Snapshot([*NODES, subject], version=(1, 34))
    assert last_message(subject, judge(snapshot, subject), snapshot).is_stale is is_stale


def test_a_pod_group_may_be_tried_on_fewer_nodes():
    subject = waiting("1 Insufficient cpu", total=1, schedulingGroup={"podGroupName": "g"})
    assert message_on(subject).is_stale is None


@pytest.mark.parametrize("total", [1, 2])
@pytest.mark.parametrize("scheduler", ["volcano", "fargate-scheduler"])
def test_another_schedulers_message_is_never_stale(scheduler, total):
    message = message_on(waiting("1 Too many pods", total, schedulerName=scheduler))
    assert message.is_stale is None
    assert f"`{scheduler}` are not known" in message.comment


@pytest.mark.parametrize(("gates", "is_stale"), [([{"name": "quota"}], False), ([], True)])
def test_the_message_of_a_gate_holds_as_long_as_the_gate(gates, is_stale):
    condition = {"type": "PodScheduled", "reason": "SchedulingGated", "message": "Blocked"}
    subject = pod(
        "p", status={"conditions": [condition]}, schedulerName="mine", schedulingGates=gates
    )
    assert message_on(subject).is_stale is is_stale


def test_a_message_that_was_meant_for_an_earlier_pod_of_its_name_is_not_shown():
    condition = {"type": "PodScheduled", "status": "", "message": f"0/2 nodes: {NO_CPU}."}
    assert message_on(pod("p", status={"conditions": [condition]})) is None


def test_gkes_scheduler_is_judged_as_the_default_one():
    explanation = explain(Snapshot([*NODES, waiting(NO_CPU, schedulerName=GKE)]), "p").explanation
    assert not explanation.verdict.blockers
    assert "cpu" in explanation.fixes[0].title
    assert message_on(waiting("2 Too many pods", schedulerName=GKE)).is_stale


@pytest.mark.parametrize("nodes", [NODES, []])
@pytest.mark.parametrize("placement", [{}, {"nodeName": "b"}])
def test_the_nodes_say_nothing_about_a_pod_for_fargate(nodes, placement):
    subject = pod("p", schedulerName="fargate-scheduler", **placement)
    verdict = judge(Snapshot([*nodes, subject]), subject)
    assert not verdict.feasible
    assert not any(each.failures for each in verdict.nodes)
    [said] = {*verdict.blockers, *(doubt for each in verdict.nodes for doubt in each.doubts)}
    assert "Fargate makes a node" in said.detail


def test_a_pod_for_fargate_is_not_sent_to_the_default_scheduler():
    subject = pod("p", schedulerName="fargate-scheduler")
    assert explain(Snapshot([*NODES, subject]), "p").explanation.fixes == []
