"""On the embedded backend: what `settle` returns is the end, and not a pause on the way."""

import pytest

from lab_helpers.cluster.supervisor import processes
from lab_helpers.course.summaries import summary
from lab_helpers.course.workload import Workload
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.kube.drain import drain
from lab_helpers.kube.policies import refusal_of
from lab_helpers.kube.settle import settle, unsettled
from lab_helpers.kube.waiting import StillWaiting, poll, wait_until
from lab_helpers.model.objects import ZONE, name_of
from lab_helpers.reporting import hearing
from tests.builders import budget, container, pod, pod_affinity, workload


def settled(cluster, name="web"):
    return Workload.find(settle(cluster.kube), name)


@pytest.mark.parametrize(
    ("kind", "pods"), [("Deployment", 5), ("StatefulSet", 5), ("DaemonSet", 6)]
)
def test_a_rollout_is_followed_to_its_end(cluster, kind, pods):
    cluster.kube.create(workload("web", kind, replicas=5))
    old = {p["metadata"]["uid"] for p in settled(cluster).running}
    actions.restart(cluster.kube, kind, "web")
    web = settled(cluster)
    assert len(old) == len(web.running) == len(web.all_pods) == pods
    assert not old & {p["metadata"]["uid"] for p in web.running}


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ({}, "the rollout has stopped with 0 of 3 new pods Running"),
        ({"rollingUpdate": {"maxUnavailable": 1}}, "web: 3 Running on the workers"),
        ({"rollingUpdate": {"maxSurge": 0, "maxUnavailable": "10%"}}, "3 Running on the workers"),
        ({"type": "Recreate"}, "web: 3 Running on the workers"),
    ],
)
def test_a_deadlocked_rollout_is_told_from_a_slow_one(cluster, strategy, expected):
    apart = pod_affinity("podAntiAffinity", "web", ZONE)
    cluster.kube.create(workload("web", replicas=3, fields={"strategy": strategy}, affinity=apart))
    settle(cluster.kube)
    actions.restart(cluster.kube, "Deployment", "web")
    assert summary(settled(cluster)).endswith(expected)


def test_a_pod_that_can_now_be_placed_is_waited_for(cluster):
    cluster.kube.create(workload("web", nodeSelector={"disk": "ssd"}))
    assert (
        summary(settled(cluster)) == "web: 1 Pending (nodes ruled out: 1 by a taint, 6 by labels)"
    )
    actions.label(cluster.kube, "worker-b2", {"disk": "ssd"})
    assert summary(settled(cluster)) == "web: 1 Running on worker-b2"


def bind_error(cause):
    message = f'running Bind plugin "DefaultBinder": {cause}'
    return {"status": "False", "reason": "SchedulerError", "message": message}


@pytest.mark.parametrize(
    ("written", "is_retried"),
    [
        ({"message": '0/7 nodes are available: persistentvolumeclaim "data" not found.'}, True),
        ({"reason": "SchedulerError", "message": "any error"}, True),
        (bind_error('Operation cannot be fulfilled on pods "web": UID in precondition'), True),
        (bind_error('pods "web" not found'), True),
        (bind_error('pods "web" is forbidden: ValidatingAdmissionPolicy denied request'), False),
    ],
)
def test_a_pod_is_waited_for_despite_what_was_meant_for_an_earlier_one_of_its_name(
    cluster, written, is_retried
):
    scheduler = processes.running(cluster.home)["kube-scheduler"]
    scheduler.suspend()
    try:
        cluster.kube.create(pod("web"))
        status = {"conditions": [{"type": "PodScheduled"} | written]}
        cluster.kube.patch("Pod", "web", {"status": status}, subresource="status")
        step = unsettled(cluster.kube.snapshot())
    finally:
        scheduler.resume()
    assert (step or "").startswith("the scheduler to try web") is is_retried
    if is_retried:
        assert settled(cluster).running


@pytest.mark.parametrize(
    ("spec", "state"),
    [
        ({"schedulerName": "nobody"}, "asks for the scheduler `nobody`"),
        ({"schedulingGates": [{"name": "example.com/wait"}]}, "scheduling gates"),
        ({"nodeName": "nowhere"}, "bound to nowhere, which does not exist"),
    ],
)
def test_a_pod_that_nobody_will_touch_is_at_rest(cluster, spec, state):
    cluster.kube.create(pod("web", **spec))
    assert state in summary(settled(cluster))


@pytest.mark.parametrize("cause", ["room", "taint"])
def test_a_deployment_that_loops_is_named_and_not_waited_out(cluster, cause):
    if cause == "taint":
        actions.taint(cluster.kube, "worker-a1", "maintenance", "", "NoExecute")
    containers = [container(cpu="64" if cause == "room" else "1m")]
    cluster.kube.create(workload("web", nodeName="worker-a1", containers=containers))
    assert "worker-a1 refuses its pods" in summary(settled(cluster))


def test_giving_up_names_what_was_awaited(cluster):
    with pytest.raises(StillWaiting, match="Gave up waiting for the moon"):
        wait_until(cluster.kube, lambda _: "the moon", timeout=0)


@pytest.mark.parametrize(("must_stay", "kept"), [(2, 0), (3, 3)])
def test_a_drain_goes_as_far_as_the_budget_lets_it(cluster, must_stay, kept):
    actions.label(cluster.kube, "worker-a1", {"pool": "web"})
    cluster.kube.create(workload("web", replicas=3, nodeSelector={"pool": "web"}))
    cluster.kube.create(budget("web", minAvailable=must_stay))
    settle(cluster.kube)
    actions.label(cluster.kube, "worker-a2", {"pool": "web"})
    assert len(drain(cluster.kube, "worker-a1")) == kept
    assert settled(cluster).nodes == ["worker-a1"] * kept + ["worker-a2"] * (3 - kept)


def healthy_by_budget(cluster):
    budgets = settle(cluster.kube, timeout=30).of_kind("PodDisruptionBudget")
    return {name_of(each): each["status"]["currentHealthy"] for each in budgets}


def test_a_budget_is_recounted_after_a_pod_loses_its_label(cluster):
    cluster.kube.create(pod("web", {"app": "web"}))
    cluster.kube.create(budget("web", minAvailable=1))
    assert healthy_by_budget(cluster) == {"web": 1}
    cluster.kube.patch("Pod", "web", {"metadata": {"labels": {"app": "quarantined"}}})
    with hearing() as told:
        assert healthy_by_budget(cluster) == {"web": 0}
    assert any("`kubectl get pdb` shows for `web`" in line for line in told)


def test_all_budgets_are_recounted_though_the_controller_picks_one_for_a_pod(cluster):
    names = ["first", "second", "third"]
    cluster.kube.create(pod("web", {"app": "web"}))
    for name in names:
        cluster.kube.create(budget("web", name=name, minAvailable=1))
    assert healthy_by_budget(cluster) == dict.fromkeys(names, 1)
    cluster.kube.delete("Pod", "web", grace=0)  # two events, so at most two are recounted
    assert healthy_by_budget(cluster) == dict.fromkeys(names, 0)


def test_a_drain_spares_a_bare_pod_unless_forced(cluster):
    cluster.kube.create(pod("solo", nodeName="worker-a1"))
    with pytest.raises(SchedlabError, match="no controller would replace solo"):
        drain(cluster.kube, "worker-a1")
    assert drain(cluster.kube, "worker-a1", force=True) == []
    assert cluster.kube.get("Pod", "solo") is None


def test_a_daemon_set_is_recounted_after_a_taint_that_moves_no_pod(cluster):
    cluster.kube.create(workload("web", "DaemonSet"))
    settle(cluster.kube)
    actions.taint(cluster.kube, "worker-a1", "closed", "", "NoSchedule")
    web = Workload.find(settle(cluster.kube, timeout=20), "web")
    assert (web.replicas, len(web.running)) == (5, 6)


@pytest.mark.parametrize("kind", ["DaemonSet", "StatefulSet", "Job"])
def test_a_controller_whose_pods_are_refused_is_at_rest_until_they_are_not(cluster, kind):
    policy = {"restartPolicy": "Never"} if kind == "Job" else {}
    cluster.kube.create(workload("web", kind, priorityClassName="later", **policy))
    assert "refuses its pods (no PriorityClass with name later" in summary(settled(cluster))
    later = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "value": 1}
    cluster.kube.create(later | {"metadata": {"name": "later"}})
    poll(lambda: not refusal_of(cluster.kube, pod("probe", priorityClassName="later")), "the class")
    assert settled(cluster).running
