import json
import re

import pytest
import yaml

from lab_helpers import SchedlabError, explain
from lab_helpers.model.objects import key_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.explain.fixes.fragment import to_yaml
from tests.builders import container, node, pod, taint, workload
from tests.scheduler.differential.worlds import FIXTURES, World

NODES = [node("a", {"disk": "ssd"}), node("b", {"disk": "ssd"}), node("c", taints=[taint("gpu")])]


def replica(suffix, **spec):
    owner = {"kind": "ReplicaSet", "name": "web-5d4", "controller": True}
    metadata = {"generateName": "web-5d4-", "ownerReferences": [owner]}
    labels = {"app": "web", "pod-template-hash": "5d4"}
    return pod(f"web-5d4-{suffix}", labels, metadata=metadata, **spec)


def about(*objects, target="p"):
    return explain(Snapshot([*NODES, *objects]), target)


def test_the_summary_of_a_waiting_workload():
    pods = [replica(suffix, nodeSelector={"disk": "SSD"}) for suffix in ("x1", "x2")]
    assert about(*pods, target="web").summary().splitlines() == [
        "deployment/web: 0 pods placed, 2 waiting. None of 3 nodes fits.",
        "  TaintToleration removes 1 (untolerated taint), leaving 2",
        "  NodeAffinity removes 2 (labels do not match), leaving 0",
        "  c ✗ the pod does not tolerate the taint `gpu:NoSchedule`.",
        "  a, b ✗ nodeSelector wants `disk=SSD`; the node has `disk=ssd`. "
        "Label values are case-sensitive.",
        "  c ✗ nodeSelector wants `disk=SSD`; the node has no `disk` label.",
    ]


@pytest.mark.parametrize("by_pod", [False, True])
def test_the_summary_does_not_depend_on_ties_or_generated_names(by_pod):
    spec = {"containers": [container(cpu="600m")]}
    reports = [
        about(
            workload("web", **spec),
            replica(suffix, nodeName=host, **spec),
            target=f"web-5d4-{suffix}" if by_pod else "web",
        )
        for suffix, host in (("x1", "a"), ("y2", "b"))
    ]
    assert reports[0].summary() == reports[1].summary()
    assert "on 2 of 3 nodes: a, b." in reports[0].summary()
    assert reports[0].text() != reports[1].text()


def test_the_funnel_counts_first_failures_and_the_hidden_ones():
    steps = about(pod("p", nodeSelector={"disk": "hdd"})).explanation.funnel
    assert [(s.rule, s.removed, s.left, s.failing) for s in steps] == [
        ("TaintToleration", 1, 2, 1),
        ("NodeAffinity", 2, 0, 3),
    ]


def test_a_thousand_nodes_fit_on_a_screen():
    nodes = [
        node(f"n{i}", taints=[taint("x")] * (i % 2), room={"cpu": f"{i}m"}) for i in range(1000)
    ]
    report = explain(Snapshot([*nodes, pod("p", containers=[container(cpu="2")])]), "p")
    assert [len(group.nodes) for group in report.explanation.groups] == [500, 500]
    assert len(report.text().splitlines()) < 50


@pytest.mark.parametrize(
    ("message", "is_stale"),
    [
        ("1 node(s) had untolerated taint(s), 2 Insufficient cpu. preemption: 0/3 nodes", False),
        ("1 node(s) had untolerated taint {gpu: }, 2 Insufficient cpu.", False),
        ("3 node(s) had untolerated taint(s).", True),
        ('persistentvolumeclaim "data" not found. not found', True),
        ("3 the extender says no.", None),
    ],
)
def test_staleness(message, is_stale):
    condition = {"type": "PodScheduled", "message": f"0/3 nodes are available: {message}"}
    subject = pod("p", status={"conditions": [condition]}, containers=[container(cpu="2")])
    assert about(subject).explanation.message.is_stale is is_stale
    assert "counts 3 nodes, not 4" in about(subject, node("d")).explanation.message.comment


PULLING = [{"name": "main", "state": {"waiting": {"reason": "ImagePullBackOff"}}}]
REJECTED = {"phase": "Failed", "reason": "OutOfcpu", "message": "Pod was rejected: no room"}


@pytest.mark.parametrize(
    ("host", "status", "words"),
    [
        (
            "a",
            {"containerStatuses": PULLING},
            "another reason: the container `main` is waiting (Im",
        ),
        ("a", REJECTED, "was rejected by the kubelet of a (OutOfcpu)"),
        ("gone", {"phase": "Pending"}, "there is no such node"),
        ("c", {"phase": "Running"}, "It would not be put on c today"),
    ],
)
def test_a_pod_that_has_a_node(host, status, words):
    report = about(pod("p", nodeName=host, status=status))
    assert words in report.text(200)
    assert report.explanation.scores is None


def test_all_waiting_pods_are_grouped_by_cause():
    large = [pod(f"large-{n}", containers=[container(cpu=str(n))]) for n in (2, 3, 4)]
    picky = [pod(name, nodeSelector={"disk": name}) for name in ("hdd", "tape")]
    report = about(*picky, *large, pod("placed", nodeName="a"), target=None)
    assert [cause.pods for cause in report.causes] == [
        list(map(key_of, large)),
        ["default/hdd"],
        ["default/tape"],
    ]


@pytest.mark.parametrize("target", ["web", "deploy/web", "default/web", "default/Deployments/web"])
def test_ways_to_name_a_workload(target):
    assert str(about(workload("web"), target=target).target) == "deployment/web"


@pytest.mark.parametrize(
    ("target", "hint"),
    [
        ("trianer", "Did you mean deployment/trainer?"),
        ("statefulset/trainer", "Did you mean deployment/trainer?"),
        ("dns", "Did you mean infra/dns?"),
        ("zzz", "It holds deployment/trainer."),
        ("a/b/c/d", "Cannot tell what"),
    ],
)
def test_a_name_that_is_not_found(target, hint):
    with pytest.raises(SchedlabError, match=re.escape(hint)):
        about(workload("trainer"), pod("dns", namespace="infra"), target=target)


def test_text_from_the_cluster_stays_text():
    markup = '<img src=x onerror="go()">`\x1b[2J; rm'
    condition = {"type": "PodScheduled", "message": markup}
    subject = pod(markup, status={"conditions": [condition]}, nodeSelector={markup: markup})
    report = explain(Snapshot([node(markup, taints=[taint(markup)]), subject]), markup)
    assert "&lt;img" in report.html()
    assert "<img" not in report.html()
    assert "\x1b" not in report.html() + report.text() + report.summary()


def test_random_clusters_always_give_a_report_and_are_left_unchanged():
    fixes = 0
    for seed in range(15):
        world = World(seed)
        snapshot = Snapshot(FIXTURES + world.objects)
        for subject in world.subjects:
            report = explain(snapshot, key_of(subject))
            assert key_of(subject) in report.text()
            assert key_of(subject) in report.html()
            answer = json.loads(json.dumps(report.to_json()))
            assert answer["feasible"] == [n["name"] for n in answer["nodes"] if not n["failures"]]
            for fix in report.explanation.fixes:
                assert yaml.safe_load(fix.yaml) == fix.patch
                fixes += 1
        assert world.objects == World(seed).objects
    assert fixes > 100


@pytest.mark.parametrize("text", ["yes", "1.10", "", "a: b", "#x", "null", "1e3", "500m", "é"])
def test_values_in_a_fragment_stay_strings(text):
    assert yaml.safe_load(to_yaml({"a": [{text: text}]})) == {"a": [{text: text}]}
