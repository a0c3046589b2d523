"""`schedlab report`. It needs no cluster."""

import csv
import json
import os
from html.parser import HTMLParser

import pytest

from lab_helpers.classroom import formats
from lab_helpers.classroom.exports import Learner, read_exports, write_export
from lab_helpers.classroom.tables import room_tables
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.progress import Progress
from lab_helpers.errors import SchedlabError

LAB = find_lab("02")
EASY, HARD = LAB.exercise_names[:2]
QUESTION = next(iter(LAB.questions.values()))
MISTAKE = next(key for key in QUESTION.options if key != QUESTION.answer)


def take_the_lab(home, gets_stuck):
    progress = Progress(home.progress_file)
    progress.record_check(LAB.id, EASY, passed=True)
    for passed in (False, False, not gets_stuck):
        progress.record_check(LAB.id, HARD, passed)
    progress.record_choice(LAB.id, QUESTION.name, MISTAKE if gets_stuck else QUESTION.answer)
    progress.record_answer(LAB.id, QUESTION.name, QUESTION.answer)
    progress.record_choice(LAB.id, QUESTION.name, QUESTION.answer)  # too late to count


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_from_two_learners_to_the_rooms_report(schedlab, tmp_path):
    for name in ("甲", "Zoë"):
        os.environ["SCHEDLAB_HOME"] = str(tmp_path / name)
        take_the_lab(Home.default(), gets_stuck=name == "Zoë")
        own = schedlab("report", "--name", name, "--export", tmp_path / "in" / f"{name}.json")
    (line,) = (line for line in own.stdout.splitlines() if line.startswith(LAB.id))
    assert " ".join(line.split()) == f"{LAB.id} 1 of {len(LAB.exercise_names)} 0 0 of 1"
    (tmp_path / "in" / "cut.json").write_text('{"version": 1, "la')

    result = schedlab("report", tmp_path / "in", "--out", tmp_path / "out")
    assert result.returncode == 0 and "cut.json is cut off" in result.stderr
    learners = rows_of(tmp_path / "out" / "learners.csv")
    assert [(r["Learner"], r["At"], r["Stuck on"], r["Passed"]) for r in learners] == [
        ("Zoë", f"'{LAB.id}", HARD, "1"),
        ("甲", f"'{LAB.id}", "", "2"),
    ]
    hardest = rows_of(tmp_path / "out" / "exercises.csv")[0]
    assert [hardest[key] for key in ("Exercise", "Got it wrong", "Failed checks")] == [
        HARD,
        "2",
        "5",
    ]
    (prediction,) = rows_of(tmp_path / "out" / "predictions.csv")
    assert (prediction["Answered"], prediction["Got it wrong"]) == ("2", "1")
    assert QUESTION.options[MISTAKE].says in prediction["Commonest mistake"]
    assert "Zoë" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize(
    ("name", "in_a_spreadsheet"),
    [
        ('=HYPERLINK("x")', '\'=HYPERLINK("x")'),
        ("@team", "'@team"),
        ("007", "'007"),
        ("May 2", "'May 2"),
        ("a;=1+1", "a;'=1+1"),
        ("<script>alert(1)</script>", "'<script>alert(1)</script>"),
        ("O'Neil, Jr.", "O'Neil, Jr."),
    ],
)
def test_a_name_stays_text(name, in_a_spreadsheet):
    tables = room_tables([Learner(name, {})], [LAB])
    assert name in Page(formats.as_html(tables)).texts
    assert list(csv.reader(formats.as_csv(tables[0]).splitlines()))[1][0] == in_a_spreadsheet


def test_the_newest_export_counts_and_namesakes_are_kept_apart(tmp_path):
    done = {LAB.id: {"exercises": {EASY: {"passed": "2026-01-01"}}}}
    write_export(Learner("Sam", done, "laptop", "2026-01-02"), tmp_path / "a.json")
    write_export(Learner("Sam", {}, "laptop", "2026-01-01"), tmp_path / "b.json")
    write_export(Learner("Sam\x1b", {}, "tower", "2026-01-01"), tmp_path / "c.json")
    found = [(learner.name, learner.labs) for learner in read_exports([tmp_path], pytest.fail)]
    assert found == [("Sam", done), ("Sam (2)", {})]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_progress_file_saved_by_windows_is_named_after_its_folder(tmp_path, encoding):
    (tmp_path / "kim").mkdir()
    text = json.dumps({"version": 1, "labs": {}}, indent=1).replace("\n", "\r\n")
    (tmp_path / "kim" / "progress.json").write_text(text, encoding=encoding)
    assert [learner.name for learner in read_exports([tmp_path], pytest.fail)] == ["kim"]


def test_an_export_replaces_only_an_export(home):
    take_the_lab(home, gets_stuck=True)
    before = home.progress_file.read_text()
    with pytest.raises(SchedlabError, match="is not an export"):
        write_export(Learner.of(home, "Kim", print), home.progress_file)
    assert home.progress_file.read_text() == before
