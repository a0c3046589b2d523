"""Our verdicts against the real scheduler's, on random clusters. Backend: embedded programs."""

import json
from collections import Counter

import pytest

from lab_helpers.model.objects import condition_of, key_of, name_of, namespace_of
from lab_helpers.scheduler.verdict import judge
from lab_helpers.tools.explain.message import gist, parse_reasons
from tests.scheduler.differential.referee import PASSED, referee
from tests.scheduler.differential.worlds import SUBJECTS, World

# NodeName never runs, since a pod with a nodeName skips the scheduler.
MUST_DECIDE = {
    "SchedulingGates: before the filters",
    "NodeUnschedulable: cordoned",
    "TaintToleration: untolerated taint",
    "NodeAffinity: before the filters",
    "NodeAffinity: labels do not match",
    "NodePorts: host port taken",
    "NodeResourcesFit: too many pods",
    "NodeResourcesFit: not enough cpu",
    "NodeResourcesFit: not enough memory",
    "NodeResourcesFit: not enough ephemeral-storage",
    "NodeResourcesFit: not enough example.com/gpu",
    "VolumeRestrictions: disk in use",
    "VolumeRestrictions: claim in use",
    "VolumeBinding: before the filters",
    "VolumeBinding: volume is elsewhere",
    "VolumeBinding: no volume to bind",
    "VolumeZone: volume is in another zone",
    "PodTopologySpread: skew too large",
    "PodTopologySpread: no topology label",
    "InterPodAffinity: its pod affinity",
    "InterPodAffinity: its anti-affinity",
    "InterPodAffinity: another pod's anti-affinity",
}


def agrees(verdict, message):
    if verdict.blockers:
        return verdict.blockers[0].reason in message
    passed = Counter(PASSED + name for name in verdict.feasible)
    return parse_reasons(message) == (len(verdict.nodes), verdict.reasons + passed)


def deciders(verdict):
    """What alone kept the pod off some node, so that a mistake in it would change the answer."""
    if verdict.blockers:
        return {f"{verdict.blockers[0].rule}: before the filters"}
    causes = ({f"{f.rule}: {gist(f.reason)}" for f in node.failures} for node in verdict.nodes)
    return {cause for node in causes if len(node) == 1 for cause in node}


@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(30), id="600"),
        pytest.param(range(1000, 1500), id="10000", marks=pytest.mark.soak),
    ],
)
@pytest.mark.cluster
def test_the_real_scheduler_agrees(seeds, home, tmp_path, capsys):
    decided, disagreements, with_room = Counter(), [], 0
    with referee(home) as scheduler:
        for seed in seeds:
            world = World(seed)
            snapshot = scheduler.rule_on(world)
            for subject in world.subjects:
                pod = snapshot.get("Pod", name_of(subject), namespace_of(subject))
                verdict = judge(snapshot, pod)
                message = condition_of(pod, "PodScheduled")["message"]
                decided.update(deciders(verdict))
                with_room += bool(verdict.feasible)
                if not agrees(verdict, message):
                    dump = tmp_path / f"seed-{seed}.json"
                    dump.write_text(json.dumps({"kind": "List", "items": snapshot.objects()}))
                    disagreements.append(
                        f"schedlab explain {key_of(pod)} --from {dump}\n  scheduler: {message}\n"
                        f"  ours: {verdict.feasible} {verdict.blockers or dict(verdict.reasons)}"
                    )

    with capsys.disabled():
        cases = len(seeds) * SUBJECTS
        print(f"\n{cases} cases, {with_room} with room, {len(disagreements)} disagreements.")
        print("Cases in which each cause alone ruled out a node:")
        print("\n".join(f"{count:7} {cause}" for cause, count in decided.most_common()))
    assert not disagreements, "\n".join(disagreements)
    assert decided.keys() >= MUST_DECIDE
