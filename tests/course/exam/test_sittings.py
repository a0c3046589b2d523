"""Sittings as progress stores them, the form of puzzles, and the result. None needs a cluster."""

import pytest

from lab_helpers import SchedlabError
from lab_helpers.course.exam.paper import TOPICS, exam_task, variant_of
from lab_helpers.course.exam.practical import variants_of
from lab_helpers.course.exam.puzzle_form import ExamPuzzles, puzzles_of
from lab_helpers.course.exam.results import PartScores
from lab_helpers.course.exam.sittings import PRACTICAL, PUZZLES, Sittings
from lab_helpers.course.progress import Progress, timestamp
from lab_helpers.notebook.exam_card import ExamCard
from lab_helpers.notebook.exam_clock import time_left
from lab_helpers.notebook.exam_results import result_text, result_values

SIX = TOPICS[:-1]


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "progress.json")


@pytest.fixture
def sittings(progress):
    return Sittings(progress)


@pytest.fixture
def form(sittings):
    return ExamPuzzles(sittings)


def sit(form, seed, choose=lambda puzzle: puzzle.answer):
    form.start(seed)
    for puzzle in puzzles_of(seed):
        form.answer(choose(puzzle))
    return form.sitting


def trapped(puzzle):
    return min(puzzle.form.answers(puzzle.trap.reading) - {puzzle.answer}, key=sorted)


def card(sittings, part):
    return ExamCard("exam_results", lambda: result_values(sittings, part)).html()


def finished_practical(sittings, passed, feedback="", **more):
    sitting = sittings.begin(PRACTICAL, 1, minutes=60)
    states = {topic: "passed" if topic in passed else "not yet" for topic in TOPICS}
    verdicts = {topic: {"state": state, "feedback": feedback} for topic, state in states.items()}
    topics = {topic: {"right": int(topic in passed), "of": 1} for topic in TOPICS}
    sittings.update(sitting, finished=timestamp(), verdicts=verdicts, topics=topics, **more)


def test_forms_have_one_make_up_and_other_puzzles():
    first, second = puzzles_of(1), puzzles_of(2)
    make_up = [(topic, level) for level in (1, 2) for topic in SIX]
    assert [[(p.topic, p.level) for p in form] for form in (first, second)] == [make_up] * 2
    assert {p.id for p in first}.isdisjoint(p.id for p in second)


def test_a_seed_keeps_its_puzzles():
    seeds = [35001, 45491, 96017, 49853, 99037, 27321, 59587, 11277, 39505, 40471, 75507, 83919]
    assert [puzzle.seed for puzzle in puzzles_of(1)] == seeds


def test_a_sitting_is_stored_as_the_room_reads_it(form, progress):
    form.start(1)
    form.answer(puzzles_of(1)[0].answer)
    under_way = progress.of("exam", "sittings")["puzzles/1"]
    assert (under_way["seed"], under_way["topics"]) == (1, {}) and "finished" not in under_way

    form.finish()
    sit(form, 2)
    first, second = (progress.of("exam", "sittings")[f"puzzles/{n}"] for n in (1, 2))
    assert first["started"] <= first["finished"] <= second["started"]
    assert first["topics"] == {t: {"right": int(t == "selectors"), "of": 2} for t in SIX}
    assert second["topics"] == {topic: {"right": 2, "of": 2} for topic in SIX}


def test_a_later_releases_field_is_kept(form, progress):
    form.start(1)
    progress.record("exam", "sittings", "puzzles/1", {"later": True})
    assert form.finish().finished and progress.of("exam", "sittings")["puzzles/1"]["later"]


@pytest.mark.parametrize("record", [{}, {"seed": 1, "started": "noon"}, {"started": timestamp()}])
def test_a_damaged_record_is_named(sittings, progress, record):
    progress.record("exam", "sittings", "puzzles/3", record)
    with pytest.raises(SchedlabError, match="`puzzles/3` in progress"):
        sittings.latest(PUZZLES)


def test_going_back_replaces_an_answer(form):
    first = puzzles_of(1)[0]
    form.start(1)
    assert form.go_back().at == 1
    form.answer(trapped(first))
    assert form.go_back().at == 1
    form.answer(first.answer)
    assert form.finish().score == (1, 12)


def test_the_tenth_sitting_follows_the_ninth_and_no_seed_comes_twice(form, sittings):
    for _ in range(11):
        form.start(None)
        sittings.update(form.sitting, finished=timestamp())
    assert [sitting.number for sitting in sittings.of(PUZZLES)] == list(range(1, 12))
    assert len({sitting.seed for sitting in sittings.of(PUZZLES)}) == 11


def test_a_second_practical_has_the_other_variants(sittings):
    finished_practical(sittings, [])
    seed = sittings.fresh_seed(PRACTICAL, variants_of)
    assert [topic for topic in SIX if variant_of(seed, topic) is variant_of(1, topic)] == []


@pytest.mark.parametrize("seed", ["7", 7.0, True])
def test_a_bad_seed_begins_nothing(form, seed):
    with pytest.raises(SchedlabError, match="not a whole number"):
        form.start(seed)
    assert form.sitting is None


def test_one_sitting_is_under_way_at_most(form, sittings):
    form.start(1)
    for part in (PUZZLES, PRACTICAL):
        with pytest.raises(SchedlabError, match="puzzles is under way"):
            sittings.begin(part, 2)


@pytest.mark.parametrize(
    ("waited", "words"),
    [(90, "61 minutes left"), (-3510, "1 minute left"), (-3570, "Under a"), (-3600, "Time is up")],
)
def test_the_clock_rounds_down(sittings, waited, words):
    assert time_left(sittings.begin(PRACTICAL, 1, minutes=60, waited=waited)).startswith(words)


def test_the_result_sets_the_first_sitting_beside_the_latest(form, sittings):
    assert "not finished" in result_text(sittings, PUZZLES)
    sit(form, 1, lambda _: frozenset())
    assert "You skipped 12 puzzles." in result_text(sittings, PUZZLES)
    sit(form, 3)
    sit(form, 2, lambda puzzle: trapped(puzzle) if puzzle.topic == "taints" else puzzle.answer)

    said, missed = result_text(sittings, PUZZLES), puzzles_of(2)[2::6]
    assert said.startswith("The puzzles: 0 of 12, then 10 of 12.")
    assert "Topology spread: 0 of 2, then 2 of 2.\n" in said and "that seed before" not in said
    links = {r.link for topic in PartScores.of(sittings, PUZZLES).topics for r in topic.revisit}
    assert links == {puzzle.trap.lesson.link for puzzle in missed}
    html = card(sittings, PUZZLES)
    assert all(f"seed={puzzle.seed})" in html for puzzle in puzzles_of(2))
    assert all(words in html for words in ("First", "Latest", "Guessing", "were computed", *links))

    form.start(4)
    assert result_text(sittings, PUZZLES) == said
    assert "hidden until" in card(sittings, PUZZLES) and "idea" not in card(sittings, PUZZLES)


def test_the_result_says_what_made_a_sitting_unlike_others(sittings):
    finished_practical(sittings, [], late=700, at=4)
    finished_practical(sittings, SIX, minutes=90)
    said = result_text(sittings, PRACTICAL)
    assert "0 of 7, then 6 of 7" in said and "no certificate" in said
    assert "task 4 was judged as it stood 11 minutes later" in said
    assert "limit of 90 minutes" in said and "that seed before" in said
    assert said.count("Revisit") == 1 and exam_task(1, "incident").rounds[0][1] in said


def test_feedback_stays_text(sittings):
    finished_practical(sittings, [], feedback="<img src=x> has `<b>`")
    assert "&lt;img src=x&gt; has <code>&lt;b&gt;</code>" in card(sittings, PRACTICAL)
