"""The preview of a NoExecute taint or a stop, for a pod whose eviction timer already runs."""

import time

import pytest

from lab_helpers.board.contract import Deadline
from lab_helpers.board.controls.hand import Hand
from lab_helpers.kube import actions
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import name_of, uid_of
from tests.board.controls.hosts import host_of
from tests.board.controls.offline import snapshot_of
from tests.builders import node, pod, taint


def tolerating(name, node_name, seconds):
    tolerations = [
        {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": limit}
        for key, limit in seconds.items()
    ]
    return pod(name, nodeName=node_name, tolerations=tolerations)


def test_the_controller_keeps_a_timer_as_the_preview_says(hand_with, cluster):
    kube, a1 = cluster.kube, "worker-a1"
    hand = hand_with(
        tolerating("timed", a1, {"first": 500, "later": 1}),
        tolerating("zero", a1, {"first": 500, "later": 0}),
        tolerating("intolerant", a1, {"first": 500}),
        tolerating("fresh", a1, {"first": None, "later": 2}),
        tolerating("witness", a1, {}),
    )

    def names():
        return set(map(name_of, kube.list("Pod", "default")))

    actions.taint(kube, a1, "first", "", "NoExecute")
    poll(lambda: "witness" not in names(), "the controller to see the first taint")
    hand.catch_up()
    hand.open("Taint", {"Node or zone": a1, "Key": "later", "Effect": "NoExecute"})
    assert sorted(hand.preview.splitlines()) == [
        "A timer already runs for timed, zero, and would not change. Eviction in at most",
        "Would evict after 2 s: fresh",
        "Would evict at once: intolerant",
    ]
    hand.send(**hand.click("Add taint"))
    # It goes after 2 s, and so after the others if they had got new timers.
    poll(lambda: "fresh" not in names(), "the new timer to end")
    assert names() == {"timed", "zero"}


@pytest.mark.parametrize("control", ["Taint", "Stop or start"])
def test_the_preview_counts_what_is_left_of_the_timer(control, embedded_cluster):
    seconds = {"first": 50, "maintenance": 5, "node.kubernetes.io/unreachable": 5}
    tainted = node("a1", taints=[taint("first", effect="NoExecute")])
    snapshot = snapshot_of(tolerating("p", "a1", seconds), nodes=[tainted])
    hand = Hand(host_of(embedded_cluster), snapshot)
    end = time.time() + 40
    hand.deadlines = {uid_of(snapshot.pods[0]): Deadline(at=end, exact=True)}
    hand.open(control, {"Effect": "NoExecute"} if control == "Taint" else {})
    [line] = hand.form["preview"]
    assert line["text"].endswith("Eviction in")
    assert end - time.time() - 1 <= line["seconds"] <= 40
    assert hand.view["threatened"] == ["p"]
