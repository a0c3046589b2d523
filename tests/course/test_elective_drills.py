"""The drills of labs 16 to 18."""

import hashlib

import pytest

from lab_helpers.course.drills.engine import LEVELS
from tests.course.elective_drills import LABS, causes_of, covering, play

EACH_LAB = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.id)


GAMES = [(lab, level, seed) for lab in LABS for level in LEVELS for seed in covering(lab, level)]


def test_each_elective_has_drills():
    assert [lab.id for lab in LABS] == ["16-disks", "17-autoscaling", "18-devices"]


@EACH_LAB
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_a_number_of_different_causes(lab, level):
    for seed in range(200):
        incident, causes = lab.drills.incident(level, seed), causes_of(lab, level, seed)
        assert len(set(causes)) == len(causes) == level
        assert bool(incident.distractions) == (level > 1)
        harmless = {each.cause for each in incident.distractions} | set(incident.innocent)
        close = {cause for fault in incident.faults for cause in fault.near_misses}
        assert harmless | close | set(causes) <= set(lab.drills.CAUSES)


@EACH_LAB
def test_every_cause_is_met_at_the_first_level(lab):
    met = {cause for seed in range(200) for cause in causes_of(lab, 1, seed)}
    assert met == set(lab.drills.CAUSES)


def test_seeds_keep_their_meaning():
    """A room's seeds must give the same incidents in every release."""

    def digest(lab):
        incidents = (lab.drills.incident(level, seed) for level in LEVELS for seed in range(300))
        plans = [(i.workload, [(f.cause, list(f.repair)) for f in i.faults]) for i in incidents]
        return hashlib.sha256(repr(plans).encode()).hexdigest()[:12]

    assert list(map(digest, LABS)) == ["985095796592", "f1cd939a8394", "93431d4512ee"]


@pytest.mark.answers
@EACH_LAB
def test_three_faults_are_repaired_in_turn(cluster, lab):
    play(cluster, lab, level=3, seed=1)


@pytest.mark.soak
@pytest.mark.parametrize(("lab", "level", "seed"), GAMES, ids=lambda it: getattr(it, "id", it))
def test_every_cause_is_played_at_every_level(cluster, lab, level, seed):
    play(cluster, lab, level, seed)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("lab", "seed"),
    [(lab, seed) for lab, level, seed in GAMES if level == 1],
    ids=lambda it: getattr(it, "id", it),
)
def test_every_cause_comes_back_with_saved_work(cluster, lab, seed):
    play(cluster, lab, 1, seed, with_breaks=True)


@pytest.mark.soak
@EACH_LAB
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(101, 107))
def test_more_seeds(cluster, lab, level, seed):
    play(cluster, lab, level, seed)
