"""On the embedded backend: rollouts that old pods hold up."""

from lab_helpers.course.workload import Workload
from lab_helpers.kube import actions
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import ZONE, is_terminating
from tests.builders import container, pod_affinity, workload


def settled(cluster):
    return Workload.find(settle(cluster.kube), "web")


def test_a_pod_kept_out_by_an_old_pods_rule_lands_when_that_pod_goes(cluster):
    strategy = {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
    apart = pod_affinity("podAntiAffinity", "web", ZONE)
    cluster.kube.create(workload("web", replicas=3, fields={"strategy": strategy}, affinity=apart))
    settled(cluster)
    cluster.kube.patch("Deployment", "web", {"spec": {"template": {"spec": {"affinity": None}}}})
    assert len(settled(cluster).outdated) == 3

    cure = {"strategy": {"rollingUpdate": {"maxUnavailable": 1}}}
    cluster.kube.patch("Deployment", "web", {"spec": cure})
    web = settled(cluster)
    assert (len(web.running), web.outdated) == (3, [])


def test_recreate_is_at_rest_while_an_old_pod_lingers(cluster):
    slow = container() | {"lifecycle": {"preStop": {"sleep": {"seconds": 3600}}}}
    cluster.kube.create(
        workload(
            "web",
            fields={"strategy": {"type": "Recreate"}},
            containers=[slow],
            terminationGracePeriodSeconds=3600,
        )
    )
    settled(cluster)
    actions.restart(cluster.kube, "Deployment", "web")
    assert list(map(is_terminating, settled(cluster).all_pods)) == [True]
