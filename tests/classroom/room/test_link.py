"""A learner's side of a room, with no notebook. Everything is on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from lab_helpers.classroom.room import attendance as attendance_module
from lab_helpers.classroom.room import link
from lab_helpers.classroom.room.attendance import Attendance
from lab_helpers.classroom.room.link import RoomLink
from lab_helpers.classroom.room.membership import HUB_ROOM, Membership, RoomNews
from lab_helpers.course.progress import Progress
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.waiting import poll
from scripts.room_driver import PATIENCE_SECONDS
from tests.classroom.room.test_server import row_of


@pytest.fixture
def learner(home, monkeypatch):
    monkeypatch.setattr(attendance_module, "_KNOCK_SECONDS", PATIENCE_SECONDS)
    return Attendance(home)


@pytest.fixture
def kernel(learner):
    """Starts what one kernel would."""
    with ExitStack() as stack:

        def start():
            stack.callback((started := RoomLink(learner.files)).stop)
            return started

        yield start


@pytest.fixture
def silent():
    """A port that takes connections, and says nothing."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE_SECONDS)
        yield listener


def address_of(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_kernels_take_turns_and_send_progress_alone_and_past_any_proxy(
    room, page, learner, kernel, home, silent
):
    os.environ.update(http_proxy=address_of(silent), no_proxy="", NO_PROXY="")
    progress = Progress(home.progress_file)
    progress.record("04-taints", "exercises", "wrong-effect", {"misses": 1, "cell": "PRIVATE"})
    progress.record("04-taints", "notes", "PRIVATE", {})
    assert learner.join(f" {room.join.upper().replace('JOIN', 'join')}/ ", "Turns")
    first = kernel()
    page.view(lambda view: row_of(view, "Turns").get("stuck"))
    assert "PRIVATE" not in first._message(with_progress=True)

    kernel()
    first.stop()
    progress.record_check("04-taints", "wrong-effect", passed=True)
    view = page.view(lambda view: row_of(view, "Turns")["passed"])
    assert not row_of(view, "Turns (2)")

    learner.leave()
    page.view(lambda view: row_of(view, "Turns")["presence"] == "left")
    progress.record_check("04-taints", "private", passed=True)
    assert json.loads(first._message(with_progress=True)).keys() == {"version", "joined", "left"}
    learner.join(None, None)
    page.view(lambda view: row_of(view, "Turns")["passed"] == 2)


def test_a_program_that_ends_at_once_still_sends_its_last_change(room, page, learner):
    learner.join(room.join, "Brief")
    program = f"""
from lab_helpers.classroom.room import attendance, link
link._LINGER_SECONDS = {PATIENCE_SECONDS}
learner = attendance.Attendance(attendance.Home.default())
link.RoomLink(learner.files)
learner.raise_hand(True)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    page.view(lambda view: row_of(view, "Brief").get("hand"))


def test_a_room_that_hangs_is_joined_given_up_on_and_tried_again(
    learner, kernel, silent, monkeypatch, capfd
):
    monkeypatch.setattr(attendance_module, "_KNOCK_SECONDS", 0.05)
    monkeypatch.setattr(link, "_TIMEOUT_SECONDS", 0.05)
    assert not learner.join(f"{address_of(silent)}/join/code", "Kim")
    kernel()
    poll(lambda: learner.status().news.reach == "away", "the link to give up")
    learner.raise_hand(True)
    for reply in (b"", b"", b"HTTP/1.1 404 Not Found\r\n\r\n", b"nonsense\r\n\r\n", b""):
        with silent.accept()[0] as connection:
            connection.sendall(reply)
    assert learner.status().wants_help and capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("change", "name", "words"),
    [
        (lambda room: room.join + "x", "Kim", "mistyped"),
        (lambda room: room.instructor, "Kim", "not a link for joining"),
        (lambda room: 5, "Kim", "not a link for joining"),
        (lambda room: room.join, " \n", "Give a name"),
        (lambda room: room.join, "x" * 61, "Give a name"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_learner_in_their_room(
    room, learner, change, name, words
):
    learner.join(room.join, "Settled")
    before = learner.status()
    with pytest.raises(SchedlabError, match=words):
        learner.join(change(room), name)
    assert learner.status() == before


def test_outside_a_room_each_verb_says_how_to_join_and_nothing_is_written(learner, home):
    for verb in (lambda: learner.join(None, None), lambda: learner.raise_hand(True)):
        with pytest.raises(SchedlabError, match=r"lab\.join\("):
            verb()
    learner.leave()
    assert not home.path.exists()


def test_each_room_gets_a_key_of_its_own_and_only_the_hubs_gets_the_hubs_token(learner):
    os.environ.update(JUPYTERHUB_API_TOKEN="token", JUPYTERHUB_USER="kim")
    os.environ[HUB_ROOM] = "http://127.0.0.1:1/services/room/"
    links = ("http://a/join/one", "http://moved/join/one", "http://a/join/two")
    one, moved, two = (Membership("secret", link).key for link in links)
    assert one == moved != two and "token" not in (one, two)

    learner.files.join_hub()
    membership = learner.status().membership
    assert (membership.name, membership.key, membership.is_in) == ("kim", "token", True)
    learner.files.save_news(membership, RoomNews("refused", {"refused": "An old token."}))
    learner.files.join_hub()  # as when their server starts again
    assert not learner.status().refusal
    learner.leave()
    learner.files.join_hub()
    assert not learner.status().membership.is_in
