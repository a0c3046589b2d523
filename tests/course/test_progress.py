import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.progress import Progress
from lab_helpers.errors import SchedlabError

# As format 1 is written. Every later release must read this.
FORMAT_1 = {
    "version": 1,
    "labs": {
        "02-labels": {
            "exercises": {"ledger": {"misses": 2, "passed": "2026-12-25T09:00:00+00:00"}},
            "predictions": {"two-pairs": {"choice": "a", "first_choice": "b", "answer": "a"}},
        }
    },
}


@pytest.fixture
def path(home):
    home.path.mkdir()
    return home.progress_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labs_lists_what_a_format_1_file_says(path, schedlab, encoding):
    path.write_text(json.dumps(FORMAT_1), encoding=encoding)
    listed = {lab["id"]: lab for lab in json.loads(schedlab("labs", "--json").stdout)}
    labels = listed["02-labels"]
    assert labels.keys() == {"id", "title", "minutes", "exercises", "myths", "passed"}
    assert labels["passed"] == ["ledger"] and "client-dry-run" in labels["myths"]
    assert "playground" not in listed


def test_a_pass_is_never_taken_back(path):
    for passed in (False, True, False):
        Progress(path).record_check("02-labels", "ledger", passed)
    assert Progress(path).passed(find_lab(2)) == ["ledger"]
    assert Progress(path).of("02-labels", "exercises")["ledger"]["misses"] == 1


def test_only_a_choice_made_before_the_answer_counts(path):
    progress = Progress(path)
    for choice in "ba":
        progress.reopen_answered("lab", "q")
        progress.record_choice("lab", "q", choice)
        assert progress.record_answer("lab", "q", "a") == choice
    assert progress.of("lab", "predictions")["q"]["first_choice"] == "b"


def test_a_closed_choice_stays_until_the_answer_has_been_seen(path):
    progress = Progress(path)
    progress.record_choice("lab", "q", "b")
    progress.close_choice("lab", "q")
    progress.reopen_answered("lab", "q")
    progress.record_choice("lab", "q", "a")
    assert progress.record_answer("lab", "q", "a") == "b"


def test_writers_at_once_lose_nothing(path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Progress(path).record_check("lab", str(n), True), range(24)))
    assert len(Progress(path).of("lab", "exercises")) == 24


@pytest.mark.parametrize(
    "damage",
    [b'{"version": 1, "la', b"", b"[]", json.dumps(FORMAT_1).replace(": 2,", ": null,").encode()],
)
def test_a_damaged_file_is_kept_aside(path, damage):
    path.write_bytes(damage)
    warnings = []
    Progress(path, warnings.append).record_check("lab", "one", True)
    (kept,) = path.parent.glob("progress-damaged-*")
    assert kept.read_bytes() == damage and str(kept) in warnings[0]
    assert list(Progress(path).of("lab", "exercises")) == ["one"]


def test_a_newer_file_is_left_alone(path):
    path.write_text('{"version": 2}')
    with pytest.raises(SchedlabError, match="newer schedlab"):
        Progress(path).record_check("lab", "one", True)
    assert path.read_text() == '{"version": 2}'


def test_a_failed_write_leaves_the_old_file(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text(json.dumps(FORMAT_1))
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(SchedlabError, match="No space left"):
        Progress(path).record_check("lab", "one", True)
    assert json.loads(path.read_text()) == FORMAT_1
    assert not list(path.parent.glob(".progress*"))
