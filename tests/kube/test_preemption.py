"""On the embedded backend: `settle` sees preemption through, and the explanation agrees with it."""

import pytest

from lab_helpers.course.workload import Workload
from lab_helpers.kube import actions
from lab_helpers.kube.settle import settle, unsettled
from lab_helpers.model.objects import name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.explain.report import explain
from tests.builders import container, pod, pod_affinity, workload

POOL = {"pool": "shop"}


def priority_class(name, value, **fields):
    kind = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass"}
    return kind | {"metadata": {"name": name}, "value": value, **fields}


def in_pool(name, cpu="800m", **spec):
    return workload(name, nodeSelector=POOL, containers=[container(cpu=cpu)], **spec)


def nodes_of(snapshot, *names):
    return [Workload.find(snapshot, name).nodes for name in names]


def notes_on(snapshot, name):
    return " ".join(explain(snapshot, name).explanation.notes)


@pytest.fixture
def kube(cluster):
    actions.label(cluster.kube, "worker-a1", POOL)
    cluster.kube.create(priority_class("high", 10))
    cluster.kube.create(priority_class("patient", 10, preemptionPolicy="Never"))
    return cluster.kube


def add(kube, obj):
    kube.create(obj)
    return settle(kube)


def test_a_pod_that_can_now_preempt_is_waited_for(kube):
    add(kube, in_pool("batch"))
    actions.taint(kube, "worker-a1", "closed", "", "NoSchedule")
    settle(kube)
    barred = add(kube, in_pool("web", priorityClassName="high"))
    assert "Preemption can't help" in notes_on(barred, "web")

    # The moment after the taint goes, before the scheduler has heard.
    opened = barred.get("Node", "worker-a1") | {"spec": {}}
    others = [o for o in barred.objects() if (o["kind"], name_of(o)) != ("Node", "worker-a1")]
    assert unsettled(Snapshot([*others, opened])).startswith("the scheduler to try web")

    actions.untaint(kube, "worker-a1", "closed")
    assert nodes_of(settle(kube), "web", "batch") == [["worker-a1"], []]


def test_a_pod_that_never_preempts_is_at_rest(kube):
    add(kube, in_pool("batch"))
    waiting = add(kube, in_pool("web", priorityClassName="patient"))
    assert nodes_of(waiting, "web", "batch") == [[], ["worker-a1"]]
    assert "would fit on worker-a1" in notes_on(waiting, "web")
    actions.scale(kube, "Deployment", "web", 0)
    assert "`preemptionPolicy` is `Never`" in notes_on(settle(kube), "web")  # of its next pod


def test_a_nominated_pod_rests_behind_a_slow_victim_until_another_node_opens(kube):
    slow = container(cpu="800m") | {"lifecycle": {"preStop": {"sleep": {"seconds": 600}}}}
    add(kube, pod("slow", nodeSelector=POOL, containers=[slow], terminationGracePeriodSeconds=600))
    nominated = add(kube, in_pool("web", priorityClassName="high"))
    assert "nominated for worker-a1, and waits for pod `slow`" in notes_on(nominated, "web")
    assert "has preempted it" in explain(nominated, "slow").explanation.headline
    actions.label(kube, "worker-b1", POOL)
    assert nodes_of(settle(kube), "web") == [["worker-b1"]]


def test_a_pod_preempts_once_the_neighbour_that_it_requires_arrives(kube):
    add(kube, in_pool("batch"))
    near_cache = pod_affinity("podAffinity", "cache")
    add(kube, in_pool("web", "400m", priorityClassName="high", affinity=near_cache))
    joined = add(kube, in_pool("cache", "100m", priorityClassName="high"))
    assert nodes_of(joined, "web", "batch") == [["worker-a1"], []]


def test_pods_that_were_refused_follow_their_class(kube):
    refused = add(kube, in_pool("web", priorityClassName="late"))
    assert "no PriorityClass" in Workload.find(refused, "web").refusal
    late = priority_class("late", 5) | {"metadata": {"name": "late", "uid": "late"}}
    assert "to find its PriorityClass" in unsettled(Snapshot([*refused.objects(), late]))
    assert nodes_of(add(kube, priority_class("late", 5)), "web") == [["worker-a1"]]
