"""What a learner does in a room. All but joining only change a file, which the link then sends."""

import getpass
import os
import re
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass

from lab_helpers.classroom.room import questions
from lab_helpers.classroom.room.link import knock
from lab_helpers.classroom.room.membership import HUB_ROOM, Membership, MembershipFiles, RoomNews
from lab_helpers.classroom.room.protocol import LONGEST_NAME
from lab_helpers.classroom.shapes import plain
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import not_found
from lab_helpers.course.progress import timestamp
from lab_helpers.course.puzzles.answers import read_answer
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

_KNOCK_SECONDS = 1
_JOIN_LINK = re.compile(r"https?://[!-.0-~]+(/[!-~]+)?/join/[a-z0-9-]+", re.IGNORECASE)
_EXAMPLE = '`lab.join("http://…/join/CODE", name="Kim")`'


@dataclass(frozen=True)
class RoomStatus:
    """How a learner stands with their room at one moment."""

    membership: Membership
    news: RoomNews

    @property
    def refusal(self) -> str:
        return str(self.news.said.get("refused", ""))

    @property
    def wants_help(self) -> bool:
        return self.membership.hand not in ("", self.news.said.get("lowered"))

    @property
    def vote(self) -> Obj | None:
        return self.news.said.get("vote") if self.membership.is_in else None

    @property
    def drill(self) -> Obj | None:
        return self.news.said.get("drill") if self.membership.is_in else None

    @property
    def choice(self) -> list[str] | None:
        """In the open round."""
        return self.membership.ballots.get(self.vote["round"]) if self.vote else None

    def counted(self, number: int) -> list[str] | None:
        """What the room has counted for them in the first round, or the second."""
        return self.vote["counted"].get(f"{self.vote['id']}/{number}") if self.vote else None

    @property
    def is_counted(self) -> bool:
        return bool(self.vote and self.vote["counted"].get(self.vote["round"]) == self.choice)


class Attendance:
    def __init__(self, home: Home) -> None:
        self.files = MembershipFiles(home)

    def status(self) -> RoomStatus:
        membership = self.files.load()
        return RoomStatus(membership, self.files.news(membership))

    def join(self, url: str | None, name: str | None) -> bool:
        """Returns whether the room has answered. One that is down is joined all the same."""
        status = self.status()
        now, wanted = status.membership, copy(status.membership)
        wanted.enter(*_link_and_name(url, name, now))
        if now.is_in and not status.refusal and (now.url, now.name) == (wanted.url, wanted.name):
            return status.news.reach == "connected"
        answer = knock(wanted, _KNOCK_SECONDS)
        if answer and "refused" in answer:
            raise SchedlabError(answer["refused"])
        with self.files.editing() as membership:
            vars(membership).update(vars(wanted))
        return answer is not None

    def leave(self) -> None:
        if self.files.load().is_in:
            with self.files.editing() as membership:
                membership.left = timestamp()

    def raise_hand(self, is_up: bool) -> None:
        if self._present().wants_help != is_up:  # or they would lose their place in the queue
            with self.files.editing() as membership:
                membership.hand = timestamp() if is_up else ""

    def vote(self, choices: Sequence[object], pods: Obj) -> None:
        """A prediction's option, or what would answer the puzzle."""
        vote = self._present().vote
        if not (vote and vote["round"]):
            raise SchedlabError("No vote is open. `lab.room()` shows what the room is doing.")
        if vote["puzzle"]:
            form = questions.puzzle_of(vote).form
            self.cast(vote["round"], read_answer(form, *choices, pods, verb="lab.vote"))
        else:
            self.cast(vote["round"], [_option_of(vote, [*choices, *pods])])

    def cast(self, round_id: str, keys: Collection[str]) -> None:
        """The round is named, since a press may have waited for a cell while the vote moved on."""
        vote = self._present().vote
        if not (vote and round_id and vote["round"] == round_id):
            raise SchedlabError("That vote had closed, so your choice was not counted.")
        with self.files.editing() as membership:
            membership.ballots = {round_id: sorted(keys)}

    def _present(self) -> RoomStatus:
        status = self.status()
        if not status.membership.is_in:
            raise SchedlabError(f"You are not in a room. Ask for its link, and run {_EXAMPLE}.")
        if status.refusal:
            raise SchedlabError(status.refusal)
        return status


def _option_of(vote: Obj, choices: Sequence[object]) -> str:
    """By its label or its key."""
    if len(choices) != 1:
        raise SchedlabError("Choose one option, as in `lab.vote(2)`.")
    options = vote["groups"][0]["options"]
    keys = {
        option[field].lower(): option["key"] for field in ("key", "label") for option in options
    }
    if (typed := str(choices[0]).strip("() ").lower()) not in keys:
        raise not_found("option", typed, (option["label"] for option in options))
    return str(keys[typed])


def _link_and_name(url: object, name: object, last: Membership) -> tuple[str | None, str]:
    """What is left out is as it was. No link stands for the hub's room."""
    if url is None and os.environ.get(HUB_ROOM):
        if name is not None:
            raise SchedlabError("On this hub you join under your own name. Run `lab.join()`.")
        return None, os.environ.get("JUPYTERHUB_USER", "")
    if url is None and not last.link:
        raise SchedlabError(f"Ask the instructor for the room's link, and run {_EXAMPLE}.")
    link = last.link if url is None else str(url).strip().strip("<>").rstrip("/.")
    link = link if "://" in link else f"http://{link}"
    if not _JOIN_LINK.fullmatch(link):
        raise SchedlabError(f"That is not a link for joining a room. One looks like {_EXAMPLE}.")
    scheme, _, rest = link.partition("://")
    place, _, code = rest.rpartition("/")
    shown = plain(last.name or getpass.getuser() if name is None else name)
    if not 0 < len(shown) <= LONGEST_NAME:
        raise SchedlabError(f'Give a name of 1 to {LONGEST_NAME} characters, as in `name="Kim"`.')
    return f"{scheme.lower()}://{place}/{code.lower()}", shown
