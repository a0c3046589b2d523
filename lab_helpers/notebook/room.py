"""A lab's verbs for the live room, and the two threads that keep a kernel in touch with it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from lab_helpers.classroom.room.attendance import Attendance
from lab_helpers.classroom.room.link import LOOK_SECONDS, RoomLink
from lab_helpers.classroom.room.membership import stamp_of
from lab_helpers.classroom.room.protocol import WHAT_IS_SENT
from lab_helpers.cluster.home import Home
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import Card, faint, show
from lab_helpers.notebook.cells import is_in_an_editor
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.live_cards import LiveCards
from lab_helpers.notebook.room_card import RoomCard
from lab_helpers.notebook.room_puzzle import VOTED

_CARD = "room"  # labextension/modules/lab_notebook.js puts the card of this name above the board


class RoomVerbs:
    """What they show varies, so all of it is an update, which nbval skips."""

    _watching: ClassVar["RoomVerbs | None"] = None  # a kernel has one lab open at a time

    def __init__(self, card: RoomCard, live: LiveCards, dock: Dock) -> None:
        self._card, self._live, self._dock = card, live, dock
        self._attendance = card.attendance
        self._stopped = threading.Event()
        self._is_stale = False
        live.add(_CARD, card)
        card.work.refresh = lambda: live.refresh(_CARD)
        if RoomVerbs._watching:
            RoomVerbs._watching._stopped.set()
        if _may_have_a_room(self._attendance):
            self._keep_watching()

    def follow_scene(self) -> None:
        self._card.drill.forget()
        self._is_stale = True

    def join(self, url: str | None, name: str | None) -> None:
        is_there = self._attendance.join(url, name)
        RoomLink.keep(self._attendance.files)
        self._keep_watching()
        unanswered = (
            "It has not answered yet. If that lasts, check the link. It gets your progress as "
            "soon as it can be reached.\n"
        )
        text = f"{'' if is_there else unanswered}{WHAT_IS_SENT}\n{self._how_long()}"
        heading = f"You have joined the room as {self._attendance.status().membership.name}."
        show(Card(heading, text, "good" if is_there else "warn").bundle())

    def leave(self) -> None:
        self._attendance.leave()
        text = "No more is sent. A room keeps what it has, until its instructor removes that."
        show(Card("You are not in a room now.", text).bundle())

    def show(self) -> None:
        if not self._attendance.status().membership.is_in:
            show(Card("You are not in a room.", "`lab.join` takes you into one.").bundle())
            return
        show(self._live.bundle(_CARD) | {"text/plain": self._card.text()})

    def ask_for_help(self, is_asking: bool) -> None:
        self._attendance.raise_hand(is_asking)
        undo = "`lab.ask_for_help(False)` takes that back."
        card = Card("You have asked for help.", undo, "info")
        show((card if is_asking else Card("You are not asking for help.", "")).bundle())

    def vote(self, choices: Sequence[object], pods: Obj) -> None:
        self._attendance.vote(choices, pods)
        self._card.forget_marks()
        self._card.puzzle.show_choice()
        show(VOTED.bundle())

    def _how_long(self) -> str:
        rest = "" if self._dock.is_attached else " `lab.room()` shows its votes."
        return f"That holds in every lab, until you run `lab.leave()`.{rest}"

    def _keep_watching(self) -> None:
        if RoomVerbs._watching is not self:
            RoomVerbs._watching = self
            threading.Thread(target=self._watch, name="schedlab-room-card", daemon=True).start()

    def _watch(self) -> None:
        files, seen = self._attendance.files, None
        shown = ""
        while not self._stopped.wait(LOOK_SECONDS):
            watched = (files.member_file, files.news_file, files.home.progress_file)
            if (stamps := list(map(stamp_of, watched))) != seen or self._is_stale:
                seen, self._is_stale = stamps, False
                # Whatever a room sends, a traceback must not land in some cell's output.
                with suppress(Exception):
                    has_new_call = self._card.notice_call()
                    if shown or self._card.html():
                        shown = self._live.refresh(_CARD)
                    if has_new_call:
                        self._dock.show()


def keep_in_touch(home: Home) -> None:
    """For a notebook's first cell. On a hub nobody joins by hand, so it says what is sent."""
    if not _may_have_a_room(attendance := Attendance(home)):
        return
    RoomLink.keep(attendance.files)
    with suppress(SchedlabError):
        status = attendance.status()
        if status.membership.is_in and not status.refusal:
            name = status.membership.name
            leaving = "`lab.leave()`, in any lab, ends that."
            show(faint(f"You are in a room as {name}. {WHAT_IS_SENT} {leaving}"))


def _may_have_a_room(attendance: Attendance) -> bool:
    """In an editor, the learner may join from another notebook at any time."""
    return is_in_an_editor() or attendance.files.member_file.exists()
