from datetime import date, datetime, time, timedelta

import pytest

from lab_helpers import course_map
from lab_helpers.course.progress import Progress
from lab_helpers.course.puzzles.catalog import traps_of
from lab_helpers.course.puzzles.mastery import SECTION, Mastery, Skill
from tests.notebook.shown import shown

FIRST_DAY = date(2030, 1, 10)
MISSED = Skill("taints", 2, "any-effect")
OTHERS = [Skill("spread", 1, trap) for trap in traps_of("spread", 1)]


class Learner:
    def __init__(self):
        self.records = {}
        self.labs = {"practice": {SECTION: self.records}}

    def answers(self, skill, right, day=0, matched=None):
        at = datetime.combine(on(day), time(12)).astimezone() + timedelta(seconds=len(self.records))
        record = {
            "trap": skill.trap,
            "right": right,
            "matched": matched,
            "answered": at.isoformat(),
        }
        self.records[f"{skill.topic}/{skill.level}/{len(self.records)}"] = record

    def due(self, day):
        return Mastery(self.labs).due(on(day))

    def next(self, topic=None, level=1, day=0):
        return Mastery(self.labs).next_skill(topic, level, on(day))


def on(day):
    return FIRST_DAY + timedelta(day)


@pytest.fixture
def kim():
    return Learner()


def test_a_miss_comes_back_after_two_other_puzzles_at_its_own_level(kim):
    kim.answers(MISSED, False)
    for other in OTHERS[:2]:
        assert kim.next().trap != MISSED.trap
        kim.answers(other, True)
    assert kim.next() == kim.next("taints", 2) == MISSED
    assert (kim.next("spread").topic, kim.next("taints", 1).level) == ("spread", 1)


def test_it_returns_after_one_three_and_seven_days_and_then_rests(kim):
    kim.answers(MISSED, False)
    asked_on = []
    for day in range(40):
        if kim.due(day) == [MISSED]:
            asked_on.append(day)
            kim.answers(MISSED, True, day)
    assert asked_on == [0, 1, 4, 11]


def test_more_right_answers_on_one_day_skip_no_later_day_and_a_miss_starts_over(kim):
    for right in (False, True, True, True, True):
        kim.answers(MISSED, right)
    assert (kim.due(0), kim.due(1)) == ([], [MISSED])
    kim.answers(MISSED, True, day=1)
    kim.answers(MISSED, False, day=2)
    assert kim.due(2) == [MISSED]


def test_what_was_never_missed_is_never_due(kim):
    kim.answers(MISSED, True)
    assert kim.due(100) == []


def test_an_idea_that_a_wrong_answer_fitted_is_due_too(kim):
    kim.answers(MISSED, False, matched="toleration-attracts")
    assert set(kim.due(0)) == {MISSED, Skill("taints", 1, "toleration-attracts")}


def test_a_wrong_prediction_in_a_lab_is_asked_first_and_a_right_one_is_not(kim):
    kim.labs["08-topology-spread"] = {
        "predictions": {
            "closed-zone": {"first_choice": "a", "answer": "b"},
            "next-pod": {"first_choice": "b", "answer": "b"},
            "one-node": {"first_choice": None, "answer": "b"},
        }
    }
    assert kim.due(0) == [kim.next()] == [Skill("spread", 2, "closed-zone-drops-out")]


def test_with_nothing_due_it_goes_through_the_traps_of_begun_labs_first(kim):
    kim.labs["08-topology-spread"] = {}
    met = []
    for _ in OTHERS:
        kim.answers(skill := kim.next(), True)
        met.append(skill)
    assert set(met) == set(OTHERS) and kim.next().topic != "spread"


def test_a_trap_is_known_by_its_last_answer(kim):
    for skill, right in zip([*OTHERS[:3], OTHERS[0]], (True, True, False, False), strict=True):
        kim.answers(skill, right)
    assert Mastery(kim.labs).known("spread", 1) == 1


def test_records_that_it_cannot_read_are_passed_over(kim):
    kim.answers(MISSED, False)
    (sound,) = kim.records.values()
    kim.records |= {
        "x": sound,
        "gangs/1/1": sound,
        "taints/2/8": {},
        "taints/2/9": sound | {"answered": 5},
    }
    kim.records["taints/2/10"] = sound | {"matched": ["odd"]}
    assert kim.due(0) == [MISSED]


def test_the_course_map_shows_each_topic(kim, home, shell):
    kim.answers(OTHERS[0], True)
    for name, record in kim.records.items():
        Progress(home.progress_file).record("04-taints", SECTION, name, record)
    Progress(home.progress_file).record("04-taints", "predictions", "half", {"first_choice": "a"})
    text = shown(course_map)  # every field of a record is optional
    assert "Topology spread: 1 of 12 traps avoided" in text
    assert "Affinity: 0 of 14 traps avoided" in text
