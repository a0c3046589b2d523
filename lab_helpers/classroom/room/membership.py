"""A learner's place in a room, in files that all their kernels share.

Kernels write what the learner wants. One of them sends that, and writes what the room replies.
"""

import hashlib
import hmac
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from filelock import FileLock

from lab_helpers.classroom.room.protocol import from_room
from lab_helpers.classroom.shapes import fields, flag, list_of, map_of, words
from lab_helpers.cluster.home import Home, explaining_the_disk
from lab_helpers.course.progress import timestamp
from lab_helpers.files import write_atomically
from lab_helpers.model.objects import Obj
from lab_helpers.versions import has_version

VERSION = 1
HUB_ROOM = "SCHEDLAB_HUB_ROOM"  # a hub sets it to its room's address

Reach = Literal["connecting", "connected", "away", "refused"]
_STORED = fields(
    secret=words,
    link=lambda link: link if isinstance(link, str) else None,
    on_hub=flag,
    name=words,
    joined=words,
    left=words,
    hand=words,
    ballots=map_of(list_of(words)),
)


@dataclass
class Membership:
    secret: str = field(default_factory=secrets.token_hex)
    link: str = ""
    on_hub: bool = False
    name: str = ""
    joined: str = ""  # a time, as are the next two
    left: str = ""
    hand: str = ""
    ballots: dict[str, list[str]] = field(default_factory=dict)

    @property
    def url(self) -> str:
        """Empty if there is no room to reach."""
        if self.on_hub:
            return f"{room.rstrip('/')}/join/hub" if (room := os.environ.get(HUB_ROOM)) else ""
        return self.link

    @property
    def is_in(self) -> bool:
        return bool(self.url and not self.left)

    @property
    def key(self) -> str:
        """Each room gets another, so that none can act as the learner in the next.

        It follows from the link's code alone, since an instructor's address may change.
        """
        if self.on_hub:
            return os.environ.get("JUPYTERHUB_API_TOKEN", "")
        code = self.link.rpartition("/")[2]
        return hmac.new(self.secret.encode(), code.encode(), hashlib.sha256).hexdigest()

    def enter(self, link: str | None, name: str) -> None:
        """With no link, the hub's room."""
        self.link, self.on_hub, self.name, self.joined = link or "", link is None, name, timestamp()
        self.left, self.hand, self.ballots = "", "", {}


@dataclass(frozen=True)
class RoomNews:
    reach: Reach = "connecting"
    said: Obj = field(default_factory=dict)  # the room's last word, as `protocol.from_room`


class MembershipFiles:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.member_file = home.membership_dir / "member.json"
        self.news_file = home.membership_dir / "news.json"

    def load(self) -> Membership:
        """A damaged file is no membership, and the learner can join again."""
        return Membership(**_STORED(_read(self.member_file)))

    @contextmanager
    def editing(self) -> Iterator[Membership]:
        with explaining_the_disk(self.home), FileLock(self.member_file.with_suffix(".lock")):
            membership = self.load()
            yield membership
            _write(self.member_file, asdict(membership))

    def news(self, membership: Membership) -> RoomNews:
        stored = _read(self.news_file)
        if stored.get("about") != [membership.joined, membership.left]:
            return RoomNews()
        return RoomNews(stored.get("reach", "connecting"), from_room(stored.get("said")) or {})

    def save_news(self, membership: Membership, news: RoomNews) -> None:
        if news != self.news(membership):
            _write(self.news_file, {"about": [membership.joined, membership.left], **asdict(news)})

    def join_hub(self) -> None:
        """Unless the learner has left its room, or has joined another."""
        self.news_file.unlink(missing_ok=True)  # a refusal may have been of the last token
        if os.environ.get(HUB_ROOM) and not self.member_file.exists():
            with self.editing() as membership:
                membership.enter(None, os.environ["JUPYTERHUB_USER"])


def stamp_of(path: Path) -> tuple[int, int] | None:
    """It changes whenever the file is replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _read(path: Path) -> Obj:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return dict(stored) if has_version(stored, VERSION, path, "Upgrade, or delete it.") else {}


def _write(path: Path, values: Obj) -> None:
    write_atomically(path, json.dumps({"version": VERSION, **values}, indent=1))
