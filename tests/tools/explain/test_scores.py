"""Backend: embedded. tests/kind/test_scores.py is its twin."""

from lab_helpers import explain
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import HOSTNAME
from lab_helpers.tools.explain.scores import scores_of
from tests.builders import pod
from tests.tools.explain.scoring import check_scores, place


def test_scores_come_from_the_log(cluster):
    check_scores(cluster)
    snapshot = cluster.kube.snapshot()
    report = explain(snapshot, "wishful", cluster.scheduler_log())
    assert "worker-c2 beat" in report.text()
    assert 'title="NodeAffinity"' in report.html()
    assert "beat" not in report.summary() + explain(snapshot, "wishful").text()


def test_a_name_that_is_used_again_gets_its_own_scores(cluster):
    assert place(cluster, pod("p")).scores.totals
    cluster.kube.delete("Pod", "p", grace=0)
    assert not place(cluster, pod("p", nodeSelector={HOSTNAME: "worker-a1"})).scores.totals

    cluster.kube.delete("Pod", "p", grace=0)
    cluster.kube.create(pod("p", nodeName="worker-a1"))
    assert scores_of(cluster.scheduler_log(), settle(cluster.kube).get("Pod", "p")) is None
