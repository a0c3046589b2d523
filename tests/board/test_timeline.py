"""The timeline and the countdowns, from what an embedded cluster really does."""

import re
import time

from lab_helpers.board.countdowns import Countdowns
from lab_helpers.kube import actions
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import name_of
from tests.board.playground import bare_pod


def tolerating(seconds):
    toleration = {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds}
    return bare_pod("guest", nodeName="worker-b2", tolerations=[toleration])


def test_a_deleted_pod_is_followed_by_its_replacement(learner, kube):
    pod = kube.list("Pod", "default", labelSelector="app=batch")[0]
    kube.delete("Pod", name_of(pod))
    learner.wait_for_story(
        rf"^batch…{name_of(pod)[-5:]} deleted from worker-\w+ → replacement batch…\w+ created"
        r" → scheduled on worker-\w+$"
    )


def test_scaling_down_and_up_replaces_nothing(learner, kube):
    for replicas in (1, 2):
        actions.scale(kube, "Deployment", "batch", replicas)
        learner.catch_up()
    assert [re.sub(r"…\w+| worker-\w+", "", story) for story in learner.stories()] == [
        "Deployment batch scaled from 2 to 1",
        "batch removed from by scaling down",
        "Deployment batch scaled from 1 to 2",
        "batch created → scheduled on",
    ]


def test_a_rollout_is_told_as_one_and_marks_revisions(learner, kube):
    actions.restart(kube, "Deployment", "batch")
    learner.catch_up()
    assert sum(story.endswith("by the rollout") for story in learner.stories()) == 2
    assert [pod["revision"] for pod in learner.frame["pods"] if pod["stem"] == "batch"] == [2, 2]


def test_an_effect_stands_below_its_cause(learner, kube):
    kube.create(bare_pod("picky", nodeSelector={"disk": "nvme"}))
    learner.wait_for_story("^picky created → waits: 0/7 nodes are available")
    actions.label(kube, "worker-a2", {"disk": "nvme"})
    learner.wait_for_story("scheduled")
    assert learner.stories()[1:] == [
        "label disk=nvme added to worker-a2",
        "picky scheduled on worker-a2",
    ]


def test_a_countdown_ends_when_the_controller_evicts(learner, kube):
    uid = kube.create(tolerating(4))["metadata"]["uid"]
    learner.catch_up()
    earliest = time.time()
    actions.taint(kube, "worker-b2", "fire", "", "NoExecute")
    poll(lambda: uid in learner.frame["deadlines"], "the countdown")
    deadline = learner.frame["deadlines"][uid]
    assert deadline["exact"]
    assert earliest + 4 <= deadline["at"] <= time.time() + 4
    learner.wait_for_story(
        "^guest evicted from worker-b2 when its 4 s of toleration ran out"
        " → no controller will replace it$"
    )
    assert time.time() >= earliest + 4


def test_a_timer_that_began_unseen_is_only_an_upper_bound(kube):
    uid = kube.create(tolerating(600))["metadata"]["uid"]
    actions.taint(kube, "worker-b2", "fire", "", "NoExecute")
    countdowns, snapshot = Countdowns(), kube.snapshot()
    assert countdowns.update(snapshot, 1000, watching=False) == {uid: {"at": 1600, "exact": False}}
    assert countdowns.update(snapshot, 1100, watching=True)[uid]["at"] == 1600
    actions.untaint(kube, "worker-b2", "fire")
    assert countdowns.update(kube.snapshot(), 1200, watching=True) == {}
