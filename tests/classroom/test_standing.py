"""Where the report says that a learner is, and what it says they are stuck on."""

import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab_helpers.classroom import formats
from lab_helpers.classroom.exports import Learner
from lab_helpers.classroom.tables import own_tables, room_tables
from lab_helpers.course import progress as progress_module
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.progress import Progress
from lab_helpers.course.puzzles.beliefs import beliefs

ONE, FOUR, DRILLS = LABS = [find_lab(number) for number in (1, 4, 13)]
EASY, HARD = ONE.exercise_names[0], "wrong-effect"
MONDAY, TUESDAY = "2026-12-21T09:00:00+00:00", "2026-12-22T09:00:00+00:00"


@pytest.fixture
def progress(home, monkeypatch):
    """Its clock moves on with every reading."""
    ticks = count()
    clock = lambda: f"2027-01-04T09:00:00.{next(ticks):03}+00:00"  # noqa: E731
    monkeypatch.setattr(progress_module, "timestamp", clock)
    return Progress(home.progress_file)


def rows(labs, table="learners"):
    (found,) = (t for t in room_tables([Learner("Kim", labs)], LABS) if t.name == table)
    return [dict(zip(found.columns, row, strict=True)) for row in found.rows]


def told(labs, *columns):
    (row,) = rows(labs)
    return tuple(row[column] for column in columns)


def exercises(**records):
    return {"exercises": records}


def test_misses_move_a_learner_as_passes_do(progress):
    progress.record_check(ONE.id, EASY, passed=True)
    for _ in range(3):
        progress.record_check(FOUR.id, HARD, passed=False)
    assert told(progress.labs(), "At", "Stuck on", "Why stuck", "Last active") == (
        FOUR.id,
        HARD,
        "3 failed checks",
        "2027-01-04T09:00:00+00:00",
    )

    progress.record_visit(ONE.id, None)
    assert told(progress.labs(), "At", "Stuck on", "Left unsolved") == (
        ONE.id,
        "",
        f"{FOUR.id}: {HARD}",
    )


@pytest.mark.parametrize(
    "act",
    [
        lambda progress: progress.record_visit(FOUR.id, None),
        lambda progress: progress.record_start(FOUR.id, HARD),
        lambda progress: progress.record_hint(FOUR.id, HARD, 3),
        lambda progress: progress.record_choice(FOUR.id, "no-schedule", "a"),
        lambda progress: progress.record(FOUR.id, "puzzles", "taints/1/5", {"right": True}),
        lambda progress: progress.record_drill(FOUR.id, 1, 5, {}, passed=False),
    ],
)
def test_whatever_a_learner_does_says_where_they_are(progress, act):
    progress.record_check(DRILLS.id, "any", passed=True)
    act(progress)
    assert told(progress.labs(), "At", "Stuck on") == (FOUR.id, "")


@pytest.mark.parametrize(
    ("labs", "at", "stuck"),
    [
        ({ONE.id: {"passed": MONDAY}, FOUR.id: {"misses": 3}}, FOUR.id, "task"),
        ({ONE.id: {"passed": TUESDAY}, FOUR.id: {"passed": MONDAY}}, ONE.id, ""),
        ({FOUR.id: {"misses": 3}, ONE.id: {"passed": MONDAY}}, ONE.id, ""),
        ({ONE.id: {"misses": 1}, FOUR.id: {"hints": 3}}, FOUR.id, "task"),
        ({}, "", ""),
    ],
)
def test_a_file_with_times_for_passes_alone_is_read_by_its_order(labs, at, stuck):
    old = {lab: exercises(task=record) for lab, record in labs.items()}
    assert told(old, "At", "Stuck on", "Last active") == (at, stuck, "")


def test_hints_with_no_check_are_being_stuck(progress):
    stuck = []
    for _ in range(3):
        progress.record_hint(FOUR.id, HARD, most=3)
        stuck.append(told(progress.labs(), "Stuck on", "Why stuck"))
    assert stuck == [("", ""), ("", ""), (HARD, "3 hints")]
    progress.record_check(FOUR.id, HARD, passed=True)
    assert told(progress.labs(), "Stuck on") == ("",)


def test_so_is_asking_for_a_hint_that_is_not_there(progress):
    for _ in range(3):
        progress.record_hint(FOUR.id, HARD, most=2)
    assert told(progress.labs(), "Stuck on", "Why stuck") == (HARD, "2 hints")


def test_the_page_reads_in_order_while_the_csv_keeps_its_columns(progress):
    progress.record_check(FOUR.id, HARD, passed=False)
    table = room_tables([Learner("Kim", progress.labs(), exported=MONDAY)], LABS)[0]
    assert table.columns[:6] == ["Learner", "At", "Stuck on", "Passed", FOUR.id, "Exported"]
    page = table.for_a_page()
    assert list(zip(page.columns, *page.rows, page.totals, strict=True))[3:] == [
        ("Stuck on", HARD, None),
        ("Why stuck", "1 failed check", None),
        ("Passed", 0, None),
        (FOUR.id, 0, len(FOUR.exercise_names)),
        ("Drills", 0, None),
        ("Last active", "2027-01-04 09:00 UTC", None),
        ("Exported", "2026-12-21 09:00 UTC", None),
    ]


def test_starting_an_exercise_is_not_trying_it(progress):
    progress.record_start(FOUR.id, HARD)
    assert told(progress.labs(), "Doing") == (HARD,) and rows(progress.labs(), "exercises") == []


def test_a_pass_after_the_solution_is_told_from_a_look_after_the_pass(progress, home):
    old = exercises(both={"passed": MONDAY, "saw_solution": True}, earlier={"passed": MONDAY})
    home.path.mkdir()
    home.progress_file.write_text(json.dumps({"version": 1, "labs": {"50-ours": old}}))
    progress.record_solution("50-ours", "copied")
    for name in ("copied", "curious"):
        progress.record_check("50-ours", name, passed=True)
    for name in ("curious", "earlier", "both"):
        progress.record_solution("50-ours", name)
    assert told(progress.labs(), "After solution") == ("both (order unknown), copied",)
    counted = {
        r["Exercise"]: r["Passed after solution"] for r in rows(progress.labs(), "exercises")
    }
    assert counted == {"both": 0, "copied": 1, "curious": 0, "earlier": 0}


def test_passes_count_in_a_lab_that_this_machine_lacks(progress):
    progress.record_check(ONE.id, EASY, passed=True)
    progress.record_check("50-ours", "pools", passed=True)
    assert told(progress.labs(), "At", "Passed", "50-ours") == ("50-ours", 2, 1)
    assert own_tables(Learner("Kim", progress.labs()), LABS)[0].rows[-1][:2] == ["50-ours", "1"]


def test_a_drill_shows_while_it_is_under_way(progress):
    tally = {"misses": 1, "wrong_causes": ["cordon"], "saw_solution": True}
    progress.record_drill(DRILLS.id, 2, 41, tally, passed=False)
    progress.record_failed_drill_check(DRILLS.id, 2, 41)
    why = "1 failed check, 1 wrong cause, saw the solution"
    assert told(progress.labs(), "Stuck on", "Why stuck", "Drills") == ("drill 2/41", why, 0)
    assert rows(progress.labs(), "drills")[0]["Commonest wrong cause"] == "cordon"

    progress.record_drill(DRILLS.id, 1, 7, {}, passed=False)
    assert told(progress.labs(), "Stuck on", "Doing") == ("", "drill 1/7")
    progress.record_drill(DRILLS.id, 2, 41, {"saw_solution": False})  # started again, and passed
    assert told(progress.labs(), "Drills", "After solution") == (1, "drill 2/41")


def test_puzzles_are_counted_by_topic_with_the_idea_behind_most_misses(progress):
    for seed, matched in enumerate(["any-label", "label-reserves", "any-label", None]):
        record = {"right": not matched, "matched": matched}
        progress.record("practice", "puzzles", f"selectors/1/{seed}", record)
    (row,) = rows(progress.labs(), "puzzles")
    assert list(row.values()) == ["selectors", 4, 3, beliefs()["any-label"].claim]


def test_before_and_after_are_the_first_and_the_last_finished_form(progress):
    def sit(name, right, **more):
        topics = {"taints": {"right": right, "of": 2}, "spread": {"right": 1, "of": 2}}
        progress.record("exam", "sittings", name, {"topics": topics, **more})
        (row,) = rows(progress.labs(), "exam")
        return [row[column] for column in ("Before", "After", "Practical", "taints: after")]

    assert sit("puzzles/1", 0, finished=MONDAY) == ["1 of 4", "", "", ""]
    assert sit("puzzles/10", 2, finished=TUESDAY) == ["1 of 4", "3 of 4", "", "2 of 2"]
    assert sit("puzzles/2", 1, finished=MONDAY) == sit("puzzles/11", 0)
    assert sit("practical/1", 1, finished=TUESDAY) == ["1 of 4", "3 of 4", "2 of 4", "2 of 2"]
    assert "exam" not in rows(progress.labs())[0]


SECTIONS = ["visits", "exercises", "predictions", "drills", "puzzles", "sittings"]
FIELDS = """changed passed misses hints saw_solution after_solution exercise first_choice answer
    wrong_causes failed_checks right matched finished topics of"""
ODD = st.recursive(
    st.sampled_from([None, True, -1, 2, 10**400, 0.5, "", "\ud800\x1b", MONDAY, "0001-01-01"])
    | st.just("9999-12-31T23:59:59-23:00"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["right", "of", "taints"]), inner)
    ),
    max_leaves=5,
)
ODD_RECORDS = st.dictionaries(
    st.sampled_from(["no-schedule", "puzzles/1", "puzzles/²", "/", ""]),
    st.dictionaries(st.sampled_from(FIELDS.split()), ODD),
    max_size=2,
)
ODD_LABS = st.dictionaries(
    st.sampled_from([FOUR.id, "exam", "Passed"]),
    st.dictionaries(st.sampled_from(SECTIONS), ODD_RECORDS | ODD, max_size=3),
)


@settings(max_examples=60, deadline=None, database=None, derandomize=True)
@given(ODD_LABS)
def test_odd_values_from_one_learner_cost_nobody_the_report(labs):
    sound = Learner("Kim", {FOUR.id: exercises(**{HARD: {"misses": 1}})})
    tables = room_tables([sound, Learner("Odd", labs)], LABS)
    assert tables[0].rows[0][:3] == ["Kim", FOUR.id, HARD]
    everything = [formats.as_html(tables), *map(formats.as_csv, tables)]
    assert "\x1b" not in "".join(everything).encode().decode()
