"""What the scheduler's log must show on either backend."""

from lab_helpers import explain
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import HOSTNAME, ZONE, node_of
from lab_helpers.model.selectors import PREFERRED
from tests.builders import pod


def place(cluster, subject):
    name = subject["metadata"]["name"]
    cluster.kube.create(subject)
    snapshot = settle(cluster.kube)

    def explanation():
        return explain(snapshot, name, cluster.scheduler_log()).explanation

    poll(lambda: bool(explanation().scores), "the scheduler to log the binding")
    return explanation()


def check_scores(cluster):
    tie = place(cluster, pod("tie", nodeSelector={ZONE: "zone-a"}))
    assert tie.scores.tied == ["worker-a1", "worker-a2"]
    assert tie.scores.sentence.endswith(f"took {node_of(tie.pod)} at random.")

    forced = place(cluster, pod("forced", nodeSelector={HOSTNAME: "worker-b1"}))
    assert forced.scores.sentence == "Only worker-b1 was feasible, so nothing was scored."

    wish = {"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": ["worker-c2"]}]}
    affinity = {"nodeAffinity": {PREFERRED: [{"weight": 1, "preference": wish}]}}
    wishful = place(cluster, pod("wishful", affinity=affinity))
    scores = wishful.scores
    assert sorted(scores.totals) == wishful.feasible
    assert scores.totals == {node: sum(own.values()) for node, own in scores.by_node.items()}
    assert scores.by_node["worker-c2"]["TaintToleration"] == 300
    assert scores.sentence.startswith("worker-c2 beat")
    assert "its largest lead was in NodeAffinity (+200" in scores.sentence
