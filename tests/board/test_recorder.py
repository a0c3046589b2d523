"""The recording and its captions, from what an embedded cluster really does."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

from lab_helpers.board.countdowns import Countdowns
from lab_helpers.board.view import Viewer
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session
from lab_helpers.kube import actions
from lab_helpers.kube.in_order import InOrder, Write
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import name_of, uid_of
from tests import builders
from tests.board.onlooker import explanation_at, frame_at
from tests.board.playground import bare_pod
from tests.kube.test_preemption import POOL, in_pool, priority_class


def tolerating(**seconds):
    tolerations = [
        {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": each}
        for key, each in seconds.items()
    ]
    return bare_pod("guest", nodeName="worker-b2", tolerations=tolerations)


def without_chance(captions):
    return [re.sub(r"…\w+| worker-\w+", "", caption) for caption in captions]


def test_a_deleted_pod_is_followed_by_its_replacement(onlooker, kube):
    pod = kube.list("Pod", "default", labelSelector="app=batch")[0]
    kube.delete("Pod", name_of(pod))
    onlooker.catch_up()
    assert without_chance(onlooker.captions()) == [
        "batch deleted from",
        "batch created to replace batch",
        "batch scheduled on",
    ]
    assert onlooker.captions()[1].endswith(name_of(pod)[-5:])
    assert onlooker.steps[1]["departures"] == {uid_of(pod): "deleted"}


def test_scaling_down_and_up_replaces_nothing(onlooker, kube):
    for replicas in (1, 2):
        actions.scale(kube, "Deployment", "batch", replicas)
        onlooker.catch_up()
    assert without_chance(onlooker.captions()) == [
        "Deployment batch scaled from 2 to 1",
        "batch removed from by scaling down",
        "Deployment batch scaled from 1 to 2",
        "batch created",
        "batch scheduled on",
    ]


def test_a_freed_node_is_freed_before_it_is_taken(onlooker, session, kube):
    deadlocks = Session(session.cluster, find_lab("deadlocks"))
    deadlocks.open()
    deadlocks.start("stuck-rollout")
    onlooker.wait_for("The scene is set: stuck-rollout")
    limits = {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
    kube.patch("Deployment", "checkout", {"spec": {"strategy": limits}})
    onlooker.catch_up()

    captions = onlooker.captions()
    assert captions[0] == "Deployment checkout has a new rollout strategy"
    for node in ("worker-a1", "worker-b1", "worker-c1"):
        assert without_chance(c for c in captions if node in c and "has stopped" not in c) == [
            "checkout removed from by the rollout",
            "checkout scheduled on",
        ]
    # No frame shows what the rule forbids, and a scene's own making is one step.
    for end in range(1, len(onlooker.steps) + 1):
        pods = frame_at(onlooker.steps[:end])["pods"].values()
        nodes = [pod["node"] for pod in pods if pod["stem"] == "checkout" and pod["node"]]
        assert len(nodes) == len(set(nodes))
    assert [step["kind"] for step in onlooker.steps[:4]] == ["scene", "scene", "scene", "cause"]


def test_a_past_step_explains_a_pod_as_it_was_then(onlooker, kube):
    uid = uid_of(kube.create(bare_pod("picky", nodeSelector={"disk": "nvme"})))
    waiting = len(onlooker.wait_for(r"^picky waits: no node fits \(labels"))
    actions.label(kube, "worker-a2", {"disk": "nvme"})
    onlooker.catch_up()
    assert onlooker.captions()[-2:] == [
        "label disk=nvme added to worker-a2",
        "picky scheduled on worker-a2",
    ]
    then, now = onlooker.steps[:waiting], onlooker.steps
    assert "0 of 7 nodes" in explanation_at(then, "inspections", uid)["headline"]
    assert (
        "disk=hdd"
        in explanation_at(then, "inspections", uid)["refusals"]["worker-a2"]["reasons"][0]
    )
    assert "worker-a2" not in explanation_at(now, "inspections", uid)["refusals"]
    chosen = [
        [step.get("chosen") for step in explanation_at(steps, "decisions", uid)["steps"]][-2]
        for steps in (then, now)
    ]
    assert chosen == [None, "worker-a2"]
    asked = onlooker.recorder.explainer.explain(then[-1]["id"], uid)
    assert asked["inspections"][uid] == explanation_at(then, "inspections", uid)


def test_the_steps_add_up_to_the_cluster(onlooker, kube):
    actions.label(kube, "worker-a1", {"rack": "r1"})
    actions.scale(kube, "Deployment", "web", 9)
    actions.restart(kube, "Deployment", "batch")
    kube.delete("Deployment", "cache")
    onlooker.catch_up()

    def is_true():
        fresh, frame = Viewer().view(kube.snapshot()), onlooker.frame
        return all(frame[part] == fresh[part] for part in ("nodes", "pods", "overview"))

    poll(is_true, "the last frame to be the cluster")
    assert sum(caption.endswith("by the rollout") for caption in onlooker.captions()) == 2


def test_a_cell_begins_a_chapter_and_its_late_effects_stay_in_it(onlooker, kube):
    chapters = onlooker.recorder.maker.chapters
    first = chapters.announce("scale")
    actions.scale(kube, "Deployment", "batch", 3)
    onlooker.wait_for("scaled")
    first.end_in(0)
    chapters.announce("cordon")  # while the pod may still be on its way
    onlooker.wait_for("scheduled")
    actions.cordon(kube, "worker-a1")
    onlooker.wait_for("unschedulable:NoSchedule added")
    titles = [(step["kind"], step.get("chapter")) for step in onlooker.steps[1:]]
    assert titles == [
        ("cause", "scale"),
        ("created", None),
        ("placed", None),
        ("cause", "cordon"),
        ("cause", None),
    ]


def test_writes_to_many_kinds_come_out_in_the_clusters_order(onlooker, kube):
    in_order = InOrder(WatchCache.shared(kube))

    def write(number):
        if number % 3 == 0:
            return kube.patch("Node", "worker-a1", {"metadata": {"labels": {"n": str(number)}}})
        if number % 3 == 1:
            return kube.create(bare_pod(f"p{number}", schedulerName="none"))
        return kube.patch("Namespace", "default", {"metadata": {"labels": {"n": str(number)}}})

    with ThreadPoolExecutor(6) as pool:
        written = {int(obj["metadata"]["resourceVersion"]) for obj in pool.map(write, range(90))}
    in_order.put_after(max(written), "the end")
    taken = []
    poll(lambda: taken.extend(in_order.take()) or "the end" in taken, "the writes")
    writes = [each for each in taken[: taken.index("the end")] if isinstance(each, Write)]
    versions = [int(each.obj["metadata"]["resourceVersion"]) for each in writes]
    assert versions == sorted(versions) and written <= set(versions)


def test_a_preemption_is_told_with_who_paid(onlooker, kube):
    actions.label(kube, "worker-a1", POOL)
    for name in ("web", "cache", "batch"):
        kube.delete("Deployment", name)
    kube.create(priority_class("urgent", 5000))
    for name, spec in (("first", {}), ("second", {"priorityClassName": "urgent"})):
        onlooker.catch_up()
        kube.create(in_pool(name, **spec))
    onlooker.wait_for(r"^second…\w+ scheduled on worker-a1")
    onlooker.wait_for(r"^first…\w+ created to replace first")
    assert {
        "first preempted from to make room for a pod of higher priority",
        "second is nominated for, and waits for room there",
    } <= set(without_chance(onlooker.captions()))


def test_a_daemon_sets_pods_are_replaced_node_by_node(onlooker, kube):
    kube.create(builders.workload("agent", "DaemonSet", nodeSelector={"disk": "ssd"}))
    onlooker.catch_up()
    actions.restart(kube, "DaemonSet", "agent")
    onlooker.catch_up()
    actions.label(kube, "worker-a1", {"disk": None})
    onlooker.wait_for("removed from worker-a1, which its DaemonSet no longer selects")
    story = "\n".join(onlooker.captions())
    removed = dict(re.findall(r"(agent-\w+) removed from (\S+) by the rollout", story))
    placed = dict(re.findall(r"(agent-\w+) scheduled on (\S+)", story))
    pairs = re.findall(r"(agent-\w+) created to replace (agent-\w+)", story)
    assert len(pairs) == 3 and all(placed[new] == removed[old] for new, old in pairs)
    assert "DaemonSet agent restarted" in story


def test_a_recreate_rollout_is_no_scaling_down(onlooker, kube):
    recreate = {"strategy": {"type": "Recreate", "rollingUpdate": None}}
    kube.patch("Deployment", "batch", {"spec": recreate})
    actions.restart(kube, "Deployment", "batch")
    onlooker.catch_up()
    assert without_chance(onlooker.captions()).count("batch removed from by the rollout") == 2


def test_a_later_taint_with_fewer_seconds_leaves_the_timer_alone(onlooker, kube):
    uid = uid_of(kube.create(tolerating(slow=4, quick=1)))
    onlooker.catch_up()
    earliest = time.time()
    actions.taint(kube, "worker-b2", "slow", "", "NoExecute")
    deadline = frame_at(onlooker.wait_for("taint slow"))["pods"][uid]["deadline"]
    assert deadline["exact"] and earliest + 4 <= deadline["at"] <= time.time() + 4
    actions.taint(kube, "worker-b2", "quick", "", "NoExecute")
    assert frame_at(onlooker.wait_for("taint quick"))["pods"][uid]["deadline"] == deadline
    eviction = onlooker.wait_for("^guest evicted")[-1]
    assert eviction["caption"] == (
        "guest evicted from worker-b2 when its 4 s of toleration ran out."
        " No controller will replace it"
    )
    assert eviction["at"] >= earliest + 4


def test_a_timer_that_began_unseen_is_only_an_upper_bound(kube):
    pod = kube.create(tolerating(slow=600, quick=500))
    for key in ("slow", "quick"):
        actions.taint(kube, "worker-b2", key, "", "NoExecute")
    countdowns, snapshot = Countdowns(), kube.snapshot()
    for now, watching in ((1000, False), (1100, True)):
        countdowns.update(snapshot, now, watching)
        assert countdowns.deadlines == {uid_of(pod): {"at": 1600, "exact": False}}
    assert countdowns.seconds_of(pod) is None
    for key in ("slow", "quick"):
        actions.untaint(kube, "worker-b2", key)
    countdowns.update(kube.snapshot(), 1200, watching=True)
    assert countdowns.deadlines == {}
