"""Decisions, held against the real scheduler's log and messages. Backend: embedded."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from lab_helpers.board.decision import Decision, decision_of, with_assumed_pods
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.marks import COPIED
from lab_helpers.model.objects import (
    HOSTNAME,
    ZONE,
    name_of,
    node_of,
    scheduler_message_of,
    uid_of,
)
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.tools.explain.scores import Scores, scores_of
from tests.board.schema import validate
from tests.builders import (
    claim_volume,
    container,
    node,
    pod,
    pod_affinity,
    spread,
    taint,
    workload,
)
from tests.scheduler.differential.referee import PASSED, referee
from tests.scheduler.differential.worlds import World, manifest

PHASES = ["queue", "filter", "score", "bind", "message"]
WORKERS = [f"worker-{zone}{number}" for zone in "abc" for number in (1, 2)]
NOT_HELPFUL = "Preemption is not helpful for scheduling"
NO_VICTIMS = "No preemption victims found for incoming pod"


def message_of(subject):
    return scheduler_message_of(subject) or None


class Story:
    """A decision, checked for all that must hold of every one."""

    def __init__(self, subject, then, scores=None, witnessed=True):
        decision = decision_of(subject, then, scores, witnessed)
        validate(decision, Decision)
        self.pod, self.scores, self.steps = subject, scores, decision["steps"]
        self.titles = [step["title"] for step in self.steps]
        self.out = {n: why for step in self.steps for n, why in step.get("out", {}).items()}
        self.passed = [rule for step in self.steps for rule in step.get("passed", ())]
        parts = self.steps[-1]["message"]
        self.message = "".join(part["text"] for part in parts)
        self.tied = {part["text"]: part["nodes"] for part in parts if part["nodes"]}
        self.untied = [p["text"] for p in parts if re.match(r"\d+ ", p["text"]) and not p["nodes"]]
        self._check_shape()
        self._check_against_scheduler()

    def __getitem__(self, title):
        return self.steps[self.titles.index(title)]

    def _check_shape(self):
        phases = [step["phase"] for step in self.steps]
        assert phases == sorted(phases, key=PHASES.index)
        assert [phases.count(phase) for phase in ("queue", "bind", "message")] == [1, 1, 1]
        assert all(0 < len(step["text"]) <= 165 for step in self.steps)
        assert all(0 < len(why) <= 34 for why in self.out.values())
        assert sum(len(step.get("out", ())) for step in self.steps) == len(self.out)
        filters = [s for s in self.steps if s["phase"] == "filter"]
        self.rules = [n for s in filters for n in (*s["passed"], s["title"]) if n in RULE_NAMES]
        assert self.rules == sorted(set(self.rules), key=RULE_NAMES.index)

    def _check_against_scheduler(self):
        assert self.steps[-2].get("chosen") == node_of(self.pod)
        assert node_of(self.pod) not in self.out
        points = Counter()
        for step in self.steps:
            points.update(step.get("points", {}))
        assert dict(points) == (self.scores.totals if self.scores else {})
        assert not points.keys() & self.out.keys()
        for part in self.steps[-1]["message"]:
            if part["nodes"] and (count := re.search(r"^\d+|(?<=Nodes=)\d+", part["text"])):
                assert len(set(part["nodes"])) == int(count[0])
        if not node_of(self.pod):
            assert self.message == (message_of(self.pod) or "")


class Witness:
    """Keeps the cluster as it was just before each of the scheduler's words on a pod."""

    def __init__(self, cluster):
        self.cluster, self.kube, self.words = cluster, cluster.kube, {}
        self._cache = WatchCache.shared(self.kube)
        self.catch_up()
        self.close = self._cache.subscribe(self._note)

    def catch_up(self):
        def versions(snapshot):
            return {(uid_of(pod), node_of(pod)) for pod in snapshot.pods}, [
                (n["metadata"]["labels"], n["spec"]) for n in snapshot.nodes
            ]

        poll(lambda: versions(self._cache.snapshot()) == versions(self.kube.snapshot()), "watches")

    def _note(self, _, old, new):
        if not new or new["kind"] != "Pod" or (old and node_of(old)):
            return
        if node_of(new) or message_of(new) != (old and message_of(old)):
            others = [obj for obj in self._cache.snapshot().objects() if obj is not new]
            then = Snapshot([*others, old] if old else others)
            self.words.setdefault(name_of(new), []).append((new, then))

    def create(self, subject):
        self.kube.create(subject)
        return self.story(name_of(subject))

    def story(self, name, word=0):
        poll(lambda: len(self.words.get(name, ())) > word, f"a word on {name}")
        subject, then = self.words[name][word]
        if not node_of(subject) or then.get("Pod", name) is None:
            return Story(subject, then)
        log = self.cluster.scheduler_log
        poll(lambda: getattr(scores_of(log(), subject), "evaluated", None), "the log")
        story = Story(subject, then, scores_of(log(), subject))
        assert f"] {story.message}\n" in log()
        return story


@pytest.fixture
def witness(cluster):
    witness = Witness(cluster)
    yield witness
    witness.close()


def varied_pod(name, rng):
    app, other = rng.choices(["web", "db", "cache"], k=2)
    key = rng.choice([HOSTNAME, ZONE])
    named = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["worker-b1"]}]}
    by_name = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [named]}}
    rules = [
        {"nodeSelector": {ZONE: rng.choice(["zone-a", "zone-b", "zone-x"])}},
        {"tolerations": [{"operator": "Exists"}]},
        {"affinity": pod_affinity("podAffinity", other, key)},
        {"affinity": pod_affinity("podAntiAffinity", other, key)},
        {"affinity": {"nodeAffinity": by_name}},
        {"topologySpreadConstraints": spread(app, key)},
        {"containers": [container(port=80)]},
        {"containers": [container(cpu=rng.choice(["200m", "600m", "3"]), memory="300Mi")]},
    ]
    return pod(name, {"app": app}, **{k: v for r in rng.sample(rules, 2) for k, v in r.items()})


def test_every_node_of_a_quiet_cluster_is_accounted_for(witness):
    witness.kube.patch("Node", "worker-c2", {"spec": {"unschedulable": True}})
    witness.kube.patch("Node", "worker-c1", {"spec": {"taints": [taint("team", "ml")]}})
    settle(witness.kube)
    witness.catch_up()
    rng, seen = random.Random(1), Counter()
    for index in range(60):
        story = witness.create(varied_pod(f"varied-{index}", rng))
        seen.update(step["title"] for step in story.steps if step.get("out"))
        assert "Not known" not in story.titles
        assert not story.untied
        if story.scores:
            assert story.rules == list(RULE_NAMES)
            assert len(story.out) + max(len(story.scores.totals), 1) == 7
            assert len(story.tied) == 3
        else:
            assert len(story.out) == 7
            assert story.rules == list(RULE_NAMES[: len(story.rules)])
            assert story.steps[-3]["text"].endswith("No node is left.")
            # Or the scheduler might place it later, in the middle of another pod's turn.
            witness.kube.delete("Pod", name_of(story.pod), grace=0)
        seen[story.titles[-2]] += 1
    assert seen.keys() >= {"Bind", "No node", "PreFilter", *RULE_NAMES[2:6], *RULE_NAMES[10:12]}


def test_each_kind_of_pod_has_its_story(witness):
    tie = witness.create(pod("tie"))
    assert tie.titles == [
        "Queue",
        "TaintToleration",
        "Other filters",
        "Same for all",
        "Bind",
        "Message",
    ]
    assert tie.out == {"control-plane": "untolerated taint …/control-plane"}
    assert "6 nodes tie" in tie["Bind"]["text"]
    assert tie.tied["feasibleNodes=6"] == WORKERS

    only = witness.create(pod("only", nodeSelector={HOSTNAME: "worker-a1"}))
    assert "nothing is scored" in only["Bind"]["text"]
    assert only.out["worker-b1"] == "lacks …/hostname=worker-a1"

    huge = witness.create(pod("huge", containers=[container(cpu="2")]))
    assert huge.tied["6 Insufficient cpu"] == WORKERS
    assert huge.tied[f"7 {NOT_HELPFUL}"] == ["control-plane", *WORKERS]
    assert huge.rules[-1] == "NodeResourcesFit"

    claimless = witness.create(pod("claimless", volumes=claim_volume("gone")))
    assert claimless.titles == ["Queue", "PreFilter", "No node", "Message"]
    assert "A claim" in claimless["PreFilter"]["text"]

    gated = witness.create(pod("gated", schedulingGates=[{"name": "example.com/wait"}]))
    assert "`example.com/wait`" in gated["Queue"]["text"]
    assert "API server" in gated["Message"]["text"]

    pinned = witness.create(pod("pinned", nodeName="control-plane"))
    assert pinned.titles == ["Queue", "Bind", "Message"]
    assert "`nodeName`" in pinned["Queue"]["text"]

    copied = {"annotations": {COPIED: "true"}}
    copy = witness.create(pod("copy", metadata=copied, nodeName="worker-a1"))
    assert "twin" in copy["Queue"]["text"]
    assert "TaintToleration" in witness.create(pod("waited", metadata=copied)).titles

    foreign = witness.kube.create(pod("foreign", schedulerName="mine"))
    assert "ignores it" in Story(foreign, witness.kube.snapshot())["Queue"]["text"]
    binding = manifest("Binding", "foreign", target={"kind": "Node", "name": "control-plane"})
    witness.kube.send("POST", RESOURCES["Pod"].path("default") + "/foreign/binding", body=binding)
    poll(lambda: "foreign" in witness.words, "the binding")
    by_hand = Story(*witness.words["foreign"][0])
    assert by_hand.titles == ["Queue", "Filters", "No scores", "Bind", "Message"]
    assert not (by_hand.out or by_hand.passed or by_hand.message)

    now = witness.kube.snapshot()
    static = Story(now.get("Pod", "etcd-control-plane", "kube-system"), now, None, False)
    assert "static pod" in static["Queue"]["text"]

    witness.kube.create(workload("daemon", "DaemonSet"))
    poll(lambda: any(name.startswith("daemon") for name in list(witness.words)), "a daemon pod")
    daemon = witness.story(next(n for n in list(witness.words) if n.startswith("daemon")))
    assert daemon.titles == ["Queue", "PreFilter", "Filters", "Bind", "Message"]
    assert daemon.tied["evaluatedNodes=1"] == [node_of(daemon.pod)]


def test_preemption(witness):
    kube = witness.kube
    kube.create(manifest("PriorityClass", "urgent", value=1000))
    kube.create(manifest("PriorityClass", "top", value=2000))
    big = {"containers": [container(cpu="600m")]}
    kube.create(pod("low-a1", nodeName="worker-a1", **big))
    kube.create(
        pod(
            "top-a1",
            nodeName="worker-a1",
            priorityClassName="top",
            containers=[container(cpu="200m")],
        )
    )
    kube.create(pod("top-a2", nodeName="worker-a2", priorityClassName="top", **big))
    settle(kube)
    urgent = {"priorityClassName": "urgent", "nodeSelector": {ZONE: "zone-a"}}

    hopeless = witness.create(pod("hopeless", containers=[container(cpu="800m")], **urgent))
    assert hopeless.tied["2 Insufficient cpu"] == ["worker-a1", "worker-a2"]
    assert hopeless.tied["1 Insufficient cpu"] == ["worker-a1"]
    assert hopeless.tied[f"1 {NO_VICTIMS}"] == ["worker-a2"]
    assert not hopeless.untied
    kube.delete("Pod", "hopeless", grace=0)

    nominated = witness.create(pod("urgent", **big, **urgent))
    assert "nominated for `worker-a1`" in nominated["No node"]["text"]
    poll(lambda: node_of(witness.words["urgent"][-1][0]), "the binding")
    placed = witness.story("urgent", len(witness.words["urgent"]) - 1)
    assert placed.titles == ["Queue", "Nominated node", "Filters", "Bind", "Message"]
    assert placed.tied["evaluatedNodes=1"] == ["worker-a1"]
    later = Story(kube.get("Pod", "urgent"), kube.snapshot(), placed.scores, False)
    assert later.out == placed.out


def test_a_burst_and_a_look_back_give_no_false_reason(witness):
    apart = pod_affinity("podAntiAffinity", "apart")
    witness.kube.create(workload("apart", replicas=8, affinity=apart))
    now = settle(witness.kube)
    names = [name_of(subject) for subject in now.of_kind("Pod", "default")]
    assert len(names) == 8
    for story in map(witness.story, names):
        back = Story(now.get("Pod", name_of(story.pod)), now, story.scores, False)
        assert "before the recording" in back["Queue"]["text"]
        assert back.out.keys() == story.out.keys()
        for each in (story, back):
            reasons = {each.out[name] for name in each.out.keys() & WORKERS}
            assert reasons <= {"near a pod that it avoids", "reason not known"}
        assert node_of(back.pod) or not back.untied


def test_the_log_puts_a_burst_in_order(witness):
    rules = {
        "containers": [container(cpu="400m")],
        "topologySpreadConstraints": spread("web", ZONE),
    }
    witness.kube.create(workload("web", replicas=14, **rules))
    now = settle(witness.kube)
    stories = [witness.story(name_of(subject)) for subject in now.of_kind("Pod", "default")]
    log = witness.cluster.scheduler_log()
    waiting = [
        pod | {"spec": pod["spec"] | {"nodeName": None}} for pod in now.of_kind("Pod", "default")
    ]
    # The worst that the API could show: no binding yet, and all of them.
    none = Snapshot([*now.nodes, *now.of_kind("Pod", "kube-system"), *waiting])
    assert len(stories) == 14
    assert any("Not known" in Story(s.pod, none, s.scores).titles for s in stories)
    for story in stories:
        for then in (witness.words[name_of(story.pod)][0][1], none, now):
            seen = Story(story.pod, with_assumed_pods(story.pod, then, now, log), story.scores)
            assert "Not known" not in seen.titles
            assert not seen.untied


def test_a_large_cluster_is_not_searched_to_the_end(witness):
    kube, names = witness.kube, [f"extra-{index}" for index in range(105)]
    try:
        for index, name in enumerate(names):
            kube.create(node(name, {"extra": "yes", "good": str(index % 35 > 0)}))
        anywhere = {"tolerations": [{"operator": "Exists"}]}
        witness.catch_up()
        easy = witness.create(pod("easy", **anywhere))
        picky = witness.create(pod("picky", nodeSelector={"good": "True"}, **anywhere))
    finally:
        kube.send("DELETE", RESOURCES["Node"].path(), query={"labelSelector": "extra"})
    assert Counter(easy.out.values()) == {"not tried": 12}
    assert len(easy.tied["evaluatedNodes=100"]) == 100
    assert Counter(picky.out.values()) == {"failed or not tried: we don't know": 12}
    assert not picky.passed
    assert [text.split("=")[0] for text in picky.tied] == ["node", "feasibleNodes"]


@pytest.mark.cluster
def test_messages_are_tied_in_random_worlds(home):
    """The referee's extender refuses the nodes that pass, which we cannot know of."""
    tied = Counter()
    with referee(home) as scheduler:
        for world in map(World, range(1, 5)):
            for subject in world.subjects:  # so that they may preempt, but outrank no pod
                del subject["spec"]["priorityClassName"]
            then = scheduler.rule_on(world)
            for subject in (p for p in then.pods if name_of(p).startswith("subject")):
                story = Story(subject, then)
                passed = set(re.findall(rf"{PASSED}(\w+)", story.message))
                assert {n for n, why in story.out.items() if why == "reason not known"} == passed
                excused = (PASSED, NO_VICTIMS) if passed else ()
                assert all(any(e in text for e in excused) for text in story.untied), story.message
                tied.update(text.split(" ", 1)[1] for text in story.tied)
    assert {NOT_HELPFUL, NO_VICTIMS} < tied.keys()
    assert len(tied) > 15


# The rest need a cluster that differs from the one that the scheduler saw, so they build it.

NODES = [node("a"), node("b"), node("c", taints=[taint("x")]), node("d", unschedulable=True)]


def bound(name, to, at="2030-01-01T00:00:10Z", **spec):
    condition = {"type": "PodScheduled", "status": "True", "lastTransitionTime": at}
    return pod(name, nodeName=to, status={"conditions": [condition]}, **spec)


def refused(message, status="False"):
    condition = {"type": "PodScheduled", "status": status, "message": message}
    return pod("p", status={"conditions": [condition]})


def logged(evaluated, **totals):
    by_node = {name: {"NodeResourcesFit": total} for name, total in totals.items()}
    return Scores("a", by_node, totals, evaluated)


def test_the_log_wins():
    nodes = [*NODES, node("e", taints=[taint("x")])]
    story = Story(bound("p", "a"), Snapshot([*nodes, pod("p")]), logged(5, a=9, c=5))
    assert story.out == {"d": "cordoned", "b": "reason not known", "e": "reason not known"}
    assert "At most 4 nodes" in story["NodeUnschedulable"]["text"]
    assert not story.passed


def test_a_message_that_was_meant_for_an_earlier_pod_of_its_name_is_no_attempt():
    story = Story(refused("0/4 nodes are available: 4 Insufficient cpu.", ""), Snapshot(NODES))
    assert "has said nothing about it yet" in story["Queue"]["text"]


def test_the_message_wins():
    text = "0/4 nodes are available: 1 node(s) were unschedulable, 3 Insufficient cpu."
    story = Story(refused(text), Snapshot(NODES))
    assert story.out == {"d": "cordoned"} | dict.fromkeys("abc", "reason not known")
    assert story.tied == {"1 node(s) were unschedulable": ["d"]}
    assert not Story(refused(text), Snapshot([*NODES, node("e")])).tied


@pytest.mark.parametrize("text", ["no nodes available to schedule pods", "binding rejected: no"])
def test_a_message_of_another_shape_is_shown_whole(text):
    assert Story(refused(text), Snapshot(NODES)).titles == ["Queue", "No node", "Message"]


def test_a_pod_that_is_not_tried_yet():
    assert "nothing about it yet" in Story(pod("p"), Snapshot(NODES))["Queue"]["text"]


def test_no_score_is_guessed():
    then = Snapshot([*NODES, pod("p")])
    story = Story(bound("p", "a"), then)
    assert story.out.keys() == {"c", "d"}
    assert "No scores" in story.titles
    assert not story.message
    assert not Story(bound("p", "d"), then).out


def test_an_extender_gets_the_rest_of_the_total():
    scores = replace(logged(4, a=5, b=9), totals={"a": 25, "b": 9})
    story = Story(bound("p", "a", schedulerName="mine"), Snapshot([*NODES, pod("p")]), scores)
    assert story["Extender"]["points"] == {"a": 20, "b": 0}
    assert story["NodeResourcesFit"]["text"].startswith("By default")
    assert set(story.out.values()) == {"reason not known"}


def test_a_look_back_leaves_out_what_came_later():
    half = {"containers": [container(cpu="600m")]}
    newer = node("e")
    newer["metadata"]["creationTimestamp"] = "2030-01-01T00:00:20Z"
    subject = bound("p", "a", **half)
    earlier = bound("earlier", "b", "2030-01-01T00:00:05Z", **half)
    story = Story(subject, Snapshot([*NODES, newer, subject, earlier]), logged(4), False)
    assert (story.out["b"], story.out["e"]) == ("needs 600m cpu, 400m free", "joined later")
    later = bound("later", "b", "2030-01-01T00:00:15Z", **half)
    story = Story(subject, Snapshot([*NODES, subject, later]), logged(4), False)
    assert story.out["b"] == "reason not known"


def test_within_one_second_the_log_tells_which_pod_came_first():
    apart = {"labels": {"app": "web"}, "affinity": pod_affinity("podAntiAffinity", "web")}
    pods = [bound(f"on-{name}", name, **apart) for name in "abe"]
    story = Story(pods[0], Snapshot([*NODES, node("e"), *pods]), logged(5, a=9, b=9), False)
    assert story.out["e"] == "near a pod that it avoids"


@pytest.mark.parametrize(("count", "untied"), [(20, []), (21, ["21 Too many pods"])])
def test_preemption_is_tried_out_on_few_nodes_only(count, untied):
    nodes = [node(f"n{index}", room={"pods": "0"}) for index in range(count)]
    lower = [bound(f"on-{name}", name, priority=-1) for name in map(name_of, nodes)]
    half = f"0/{count} nodes are available: {count} Too many pods."
    assert Story(refused(f"{half} preemption: {half}"), Snapshot(nodes + lower)).untied == untied
