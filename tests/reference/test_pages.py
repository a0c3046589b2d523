import re
import shutil

import pytest

from lab_helpers import SchedlabError
from lab_helpers.course.catalog import all_labs, find_lab
from scripts import reference_pages as pages
from scripts.agendas import agenda_rows

NOTEBOOK = "notebooks/13-on-call.ipynb"


def test_the_committed_pages_are_current():
    stale = [str(path.relative_to(pages.ROOT)) for path in pages.stale_files()]
    assert not stale, f"Out of date: {', '.join(stale)}. Run `{pages.COMMAND}`."


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("docs/messages.md", "Too many pods"),
        ("docs/choosing.md", "Dedicate a pool"),
        ("docs/myths.md", "skips every check"),
        ("docs/agendas.md", "Lunch"),
        ("README.md", "03 · Node affinity"),
        (NOTEBOOK, "The node is cordoned."),
    ],
)
def test_an_edit_is_noticed_and_undone(tmp_path, file, words):
    for folder in ("docs", "notebooks"):
        (tmp_path / folder).mkdir()
    for partly_written in (NOTEBOOK, "README.md"):
        shutil.copy(pages.ROOT / partly_written, tmp_path / partly_written)
    pages.main(tmp_path)
    path = tmp_path / file
    original = path.read_bytes()
    path.write_bytes(original.replace(words.encode(), b"something else"))

    assert list(pages.stale_files(tmp_path)) == [path]
    pages.main(tmp_path)
    assert path.read_bytes() == original


def test_every_myth_of_the_course_has_a_row():
    page = pages.myths_page()
    claims = [lab.questions[name].myth.claim for lab in all_labs() for name in lab.myths]
    assert re.findall(r"^\| \*\*(.+?)\*\* \| (?:True|False) \|", page, re.MULTILINE) == claims
    assert "| **`nodeName` skips every check.** | False |" in page


def test_a_developers_own_course_stays_off_the_page(request):
    before = pages.myths_page()
    assert request.getfixturevalue("tiny").myths
    assert pages.myths_page() == before


def test_a_bar_or_a_line_break_stays_in_its_cell():
    assert pages.table(["A"], [["`x | y`\nz"]]).splitlines()[2:] == [r"| `x \| y` z |"]


def test_a_notebook_without_the_table_is_refused():
    with pytest.raises(SchedlabError, match="exactly one cell"):
        pages.with_short_table('{"cells": []}')


def test_an_agenda_takes_a_labs_time_from_the_lab():
    agendas = {"A": {"longest": 90, "items": [{"Coffee": 50}, "your-first-pods"]}}
    minutes = find_lab("your-first-pods").minutes + 5
    rows = [row[:2] for row in agenda_rows("A", agendas)]
    assert rows == [["0:00", "50"], ["0:50", str(minutes)], [f"1:{minutes - 10}", ""]]


@pytest.mark.parametrize(
    ("items", "words"),
    [(["deadlocks"], "05-eviction must come before 07"), ([{"Lunch": 91}], "takes 91 minutes")],
)
def test_an_agenda_that_skips_a_lab_or_runs_over_is_refused(items, words):
    with pytest.raises(SchedlabError, match=words):
        list(agenda_rows("A", {"A": {"longest": 90, "items": items}}))
