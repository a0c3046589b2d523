"""What holds of every drill, over many seeds. No cluster: the filter rules place the pods."""

import hashlib
import json
from collections import Counter

import pytest

from lab_helpers.course.drills.dice import Dice
from lab_helpers.model.objects import HOSTNAME, ZONE, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.templates import pod_from_template
from lab_helpers.scheduler.verdict import judge
from tests.course.drilling import CAUSES, VARIANTS, cast, names_in, plan

LEVELS = pytest.mark.parametrize("level", [1, 2, 3])


def nodes_of(world):
    def node(name, labels, taints, cordoned):
        labels = {HOSTNAME: name, **labels}
        return {
            "kind": "Node",
            "metadata": {"name": name, "labels": {k: v for k, v in labels.items() if v}},
            "spec": {"taints": list(map(parse_taint, taints)), "unschedulable": cordoned},
            "status": {"allocatable": {"cpu": "900m", "memory": "974Mi", "pods": "110"}},
        }

    for name, labels in world.labels.items():
        spoilt = world.relabelled if name == world.target else {}
        labels = {ZONE: f"zone-{name[-2]}"} | labels | spoilt
        yield node(name, labels, world.taints.get(name, []), name in world.cordoned)
    for extra in world.extra_nodes:
        yield node(extra.name, extra.labels, extra.taints, extra.cordoned)


def complaint(world, spare_the_target=False):
    """What stops the workload, in Kubernetes' words; or None if all its pods would run.

    A pod stays through a node's repair. So one that a tie sends to the target would hide a later
    fault there for good, and `spare_the_target` allows no such tie.
    """
    objects = [*nodes_of(world), *world.supports, *world.policies]

    def seat(workload, node):
        pod = pod_from_template(Snapshot(objects), workload)
        pod["metadata"]["name"] += str(len(objects))
        objects.append(pod | {"spec": pod["spec"] | {"nodeName": node}})

    for other in (neighbour.obj for neighbour in world.neighbours):
        pin = other["spec"]["template"]["spec"]["nodeSelector"].get(HOSTNAME)
        if pin and other["spec"]["replicas"]:
            seat(other, pin)
    for node in world.members if world.previous else ():
        seat(world.previous, node)

    have = {(obj["kind"], name_of(obj)) for obj in objects}
    if (name := world.spec.get("priorityClassName")) and ("PriorityClass", name) not in have:
        return "no PriorityClass"
    if ("ResourceQuota", "pod-count") in have:
        (quota,) = (obj for obj in world.policies if obj["kind"] == "ResourceQuota")
        used = sum(other.obj["spec"]["replicas"] for other in world.neighbours)
        assert int(quota["spec"]["hard"]["pods"]) == used
        return "exceeded quota"
    bare = list(world.members)
    while bare:
        snapshot = Snapshot(objects)
        verdict = judge(snapshot, pod_from_template(snapshot, world.deployment))
        if verdict.blockers:
            return verdict.blockers[0].reason
        if not verdict.feasible:
            asked = [world.target] if world.previous else bare
            return " ".join(reason for node in asked for reason in verdict.node(node).reasons)
        assert set(verdict.feasible) <= set(bare)
        if spare_the_target and world.target in verdict.feasible:
            return None
        seat(world.deployment, verdict.feasible[0])
        bare.remove(verdict.feasible[0])
    names = (source["configMapRef"]["name"] for source in world.container.get("envFrom", []))
    return "configmap" if any(("ConfigMap", name) not in have for name in names) else None


def prove_on_paper(level, seed):
    variants = cast(level, seed)
    causes = [variant.cause for variant in variants]
    story = f"level {level}, seed {seed}: {names_in(level, seed)}"
    assert complaint(plan(level, seed, without=causes).world) is None, story
    for number, variant in enumerate(variants):
        is_needed = any(later.reach == "one node" for later in variants[number + 1 :])
        said = complaint(plan(level, seed, without=causes[:number]).world, is_needed)
        assert said is not None and variant.sign in said, story
        assert not any(later.sign in said for later in variants[number + 1 :]), story
        alone = complaint(plan(level, seed, without=set(causes) - {variant.cause}).world)
        assert alone is not None and variant.sign in alone, story


@LEVELS
def test_each_fault_hides_the_next_and_none_cancels_another(level):
    for seed in range(150):
        prove_on_paper(level, seed)


def test_no_tie_hides_a_lost_cache_behind_a_lost_zone():
    assert names_in(2, 348) == ["lost_zone", "cache_switched_off"]
    prove_on_paper(2, 348)


@pytest.mark.soak
@LEVELS
def test_that_holds_for_every_seed_that_a_fresh_drill_can_get(level):
    for seed in range(10_000):
        prove_on_paper(level, seed)


@LEVELS
def test_every_variant_comes_up_and_no_family_is_rare_or_dominant(level):
    casts = [cast(level, seed) for seed in range(2000)]
    assert {variant for each in casts for variant in each} == set(VARIANTS.values())
    assert all(len({variant.cause for variant in each}) == level for each in casts)
    shares = Counter(variant.cause for each in casts for variant in each)
    fair = 2000 * level / len(CAUSES)
    assert shares.keys() == CAUSES.keys() and len(CAUSES) >= 12
    assert all(fair / 8 < share < fair * 2 for share in shares.values()), shares


def test_higher_levels_have_distractions():
    assert [len(plan(level, 1).distractions) for level in (1, 2, 3)] == [0, 2, 3]


def test_a_throw_depends_on_the_seed_and_its_name_alone():
    expected = int(hashlib.sha256(b"2/7/node").hexdigest(), 16) % 1000
    dice = Dice(2, 7)
    dice.pick("something else", "abc")
    assert dice.pick("node", range(1000)) == expected


def test_seeds_keep_their_meaning():
    """If this fails on purpose, a room's seeds now give other incidents: say so in the commit."""
    digest = hashlib.sha256()
    for level, seed in ((level, seed) for level in (1, 2, 3) for seed in range(300)):
        world = plan(level, seed).world
        objects = [world.deployment, *nodes_of(world), *world.supports, *world.policies]
        objects += [neighbour.obj for neighbour in world.neighbours]
        digest.update(
            json.dumps([(o["kind"], name_of(o), o.get("spec")) for o in objects]).encode()
        )
    assert digest.hexdigest()[:16] == "69ad1bd6838abaf1"
