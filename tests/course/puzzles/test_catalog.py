"""What puzzles ask, and what our rules answer. test_rulings.py holds that to the cluster."""

import hashlib
import inspect
import re
from collections import Counter
from functools import cache

import pytest
import yaml

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.cells import HEADING_OR_CODE, cells_of
from lab_helpers.course.puzzles import catalog, misreadings
from lab_helpers.course.puzzles.beliefs import beliefs
from lab_helpers.course.puzzles.forms import (
    NONE,
    WhetherItFinishes,
    WhichChange,
    WhichNodes,
    WhichPodsGo,
)
from lab_helpers.course.puzzles.grades import Grade
from lab_helpers.course.puzzles.mastery import SKILLS
from lab_helpers.course.puzzles.rollouts import rollout_endings
from lab_helpers.course.puzzles.rulings import Ruling
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.course.puzzles.views import as_text
from lab_helpers.course.spec_parts import apart, with_affinity
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import CONTROL_PLANE, HOSTNAME
from tests.course.puzzles.samples import around

pytestmark = pytest.mark.xdist_group("puzzle-catalog")  # they share the sample


@cache
def sample():
    return [catalog.generate(t, n, seed) for t in TOPICS for n in LEVELS for seed in range(1, 31)]


def test_a_seed_gives_the_same_puzzle_in_every_release():
    """People share seeds, and exam forms are made of them. Never update this digest."""
    text = "\n".join(f"{as_text(p)}\n{sorted(p.answer)}" for p in sample())
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0a5309536e42b0a7"


def test_every_level_has_three_traps_or_more_and_every_form_is_used():
    assert {(p.topic, p.level, p.trap.id) for p in sample()} == {
        tuple(vars(s).values()) for s in SKILLS
    }
    assert min(Counter((s.topic, s.level) for s in SKILLS).values()) >= 3
    forms = {(type(p.form), bool(p.form.situation.subject.nodes)) for p in sample()}
    assert {form for form, _ in forms} == {WhichNodes, WhichPodsGo, WhetherItFinishes, WhichChange}
    assert {(WhichNodes, True), (WhichNodes, False)} <= forms


def test_a_puzzle_is_small_and_asks_nothing_twice():
    for puzzle in sample():
        form = puzzle.form
        assert len(form.situation.workers) <= 6, puzzle.id
        assert len({group.facts for group in form.groups}) == len(form.groups), puzzle.id
        assert sum(len(app.nodes) for app in form.situation.apps) <= 8, puzzle.id
        assert sum(each.yaml.count("\n") + 1 for each in form.exhibits) <= 14, puzzle.id


def test_the_trap_gives_another_answer_and_that_answer_is_told_so():
    for puzzle in sample():
        offered = {key for group in puzzle.form.groups for key in group.options}
        wrong = puzzle.form.answers(puzzle.trap.reading) - {puzzle.answer}
        assert wrong and all(keys <= offered for keys in (puzzle.answer, *wrong)), puzzle.id
        assert {puzzle.belief_behind(keys) for keys in wrong} == {puzzle.trap}, puzzle.id
        assert puzzle.belief_behind(puzzle.answer) is None


def test_what_a_puzzle_shows_is_what_its_pod_has():
    for puzzle in (p for p in sample() if isinstance(p.form, WhichNodes | WhichChange)):
        shown = yaml.safe_load(puzzle.form.exhibits[0].yaml) or {}
        shown.pop("resources", None)
        assert shown == puzzle.form.situation.subject.rules, puzzle.id


def test_no_answer_turns_on_the_control_plane():
    for puzzle in sample():
        if not isinstance(puzzle.form, WhichPodsGo):
            node = Worker({CONTROL_PLANE: ""}, [f"{CONTROL_PLANE}:NoSchedule"], name="boss")
            answers = puzzle.form.answers(lambda seen, node=node: seen.workers.append(node))
            assert answers == {puzzle.answer}, puzzle.id


def test_no_answer_turns_on_the_room_that_system_pods_take():
    def with_system_pods(seen):
        seen.others.append(App("cni", nodes=[each.name for each in seen.workers], cpu="100m"))

    sized = [p for p in sample() if p.form.situation.subject.cpu]
    assert sized and all(p.form.answers(with_system_pods) == {p.answer} for p in sized)


def test_one_fixed_guess_gets_no_form_mostly_right():
    rollouts = Counter(p.answer for p in sample() if isinstance(p.form, WhetherItFinishes))
    assert max(rollouts.values()) / rollouts.total() < 0.65
    changes = Counter(p.answer for p in sample() if isinstance(p.form, WhichChange))
    assert len(changes) == 4 and max(changes.values()) / changes.total() < 0.45
    nodes = [p for p in sample() if isinstance(p.form, WhichNodes)]
    assert 0.05 < sum(p.answer == {NONE} for p in nodes) / len(nodes) < 0.25


def test_a_rollout_whose_end_turns_on_a_tie_is_seen_to_have_two_endings():
    """It goes on only if the old pod on the cordoned node is not the first to be removed."""
    workers = [Worker(name="a"), Worker(is_cordoned=True, name="b")]
    app = App("web", {}, ["a", "b"], "Deployment", old_rules=with_affinity(apart("web", HOSTNAME)))
    app.strategy = {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
    assert rollout_endings(Situation(workers, app)) == {True, False}


@pytest.mark.parametrize("skill", SKILLS[::5], ids=str)
def test_every_belief_can_be_tried_on_any_puzzle_and_changes_none(skill):
    puzzle = around(skill.topic, skill.level, skill.trap)
    before = as_text(puzzle)
    assert puzzle.belief_behind(frozenset(["no such answer"])) is None
    assert as_text(puzzle) == before


def test_a_wrong_answer_is_matched_beyond_the_puzzles_own_trap():
    puzzle = around("taints", 2, "one-toleration")
    tolerated = {each["key"] for each in puzzle.form.situation.subject.rules["tolerations"]}
    workers = puzzle.form.situation.workers
    drawn = {
        w.name for w in workers if w.taints and {t.split("=")[0] for t in w.taints} <= tolerated
    }
    assert drawn < puzzle.answer, "this seed needs a node without taints"
    grade = Grade.of(puzzle, frozenset(drawn), Ruling(puzzle.answer, ""))
    assert grade.matched.id == "toleration-attracts" and not grade.is_right
    assert grade.belief.lesson.link == "04-taints.ipynb#Tolerations"


def test_nobody_is_graded_by_a_cluster_that_disagrees():
    puzzle = around("taints", 1, "any-value")
    with pytest.raises(SchedlabError, match=r"(?s)Odd\. So it does not count.*seed="):
        Grade.of(puzzle, frozenset([NONE]), Ruling(frozenset([NONE]), "Odd."))


def test_each_belief_has_a_reading_a_puzzle_and_a_round_that_exists():
    readings = {
        name.replace("_", "-")
        for name, function in inspect.getmembers(misreadings, inspect.isfunction)
        if function.__module__ == misreadings.__name__ and not name.startswith("_")
    }
    assert set(beliefs()) == readings == {skill.trap for skill in SKILLS}
    for belief in beliefs().values():
        lab = find_lab(belief.lab)
        text = "\n".join(cell.source for cell in cells_of(lab) if not cell.is_code)
        headings = [match["title"] for match in HEADING_OR_CODE.finditer(text)]
        assert headings.count(belief.round) == 1, belief.id
        assert re.fullmatch(r"[\w .:?,'-]+", belief.round, re.ASCII), "a link would be encoded"
        assert not belief.prediction or belief.prediction in lab.questions, belief.id


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("taint", 1, 1), "no topic 'taint'. Did you mean 'taints'?"),
        ((2, 1, 1), "no topic 2. Choose from: selectors"),
        (("taints", 4, 1), "no level 4. Choose 1, 2 or 3"),
        (("taints", "2", 1), "no level '2'"),
        (("taints", True, 1), "no level True"),
        (("taints", 1, "7"), "The seed '7' is not a whole number"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(SchedlabError, match=re.escape(message)):
        catalog.generate(*arguments)


def test_a_puzzle_is_found_again_by_its_id():
    assert catalog.from_id("spread/2/-5").id == "spread/2/-5"
    with pytest.raises(SchedlabError, match="names no puzzle"):
        catalog.from_id("spread/two")


@pytest.mark.soak
@pytest.mark.parametrize("topic", TOPICS)
def test_every_fresh_seed_gives_a_puzzle(topic):
    made = [catalog.generate(topic, level, seed) for level in LEVELS for seed in range(1, 10_000)]
    assert all(puzzle.answer for puzzle in made)
