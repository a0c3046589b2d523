"""A learner's line to the room. It has a thread of its own, so no cell ever waits for it.

Of a learner's kernels, whichever holds a lock keeps the line. When it ends, another takes over.
"""

import atexit
import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import ClassVar

import websocket
from filelock import FileLock

from lab_helpers.classroom.records import readable, seconds_of
from lab_helpers.classroom.room import protocol
from lab_helpers.classroom.room.membership import Membership, MembershipFiles, RoomNews, stamp_of
from lab_helpers.course.progress import timestamp
from lab_helpers.model.objects import Obj

LOOK_SECONDS = 0.1  # between two looks at the files
_TIMEOUT_SECONDS = 5
_LINGER_SECONDS = 1
_SILENCE_SECONDS = 2.5 * protocol.PING_SECONDS
_LONGEST_PAUSE_SECONDS = 3
_LEAVING_SECONDS = 3600  # for so long after leaving, it tries to say so


class RoomLink:
    _kept: ClassVar["RoomLink | None"] = None

    @classmethod
    def keep(cls, files: MembershipFiles) -> None:
        """A kernel needs one, however many labs it opens."""
        if cls._kept and cls._kept._files.home == files.home:
            return
        if cls._kept:
            cls._kept.stop()
        cls._kept = cls(files)

    def __init__(self, files: MembershipFiles) -> None:
        self._files = files
        self._stopped = threading.Event()
        self._dealt_with: object = None  # the files' stamps when nothing more could be done
        self._is_away = False
        threading.Thread(target=self._run, name="schedlab-room", daemon=True).start()
        atexit.register(self._linger)

    def stop(self) -> None:
        atexit.unregister(self._linger)
        self._stopped.set()

    def _linger(self) -> None:
        """So that a kernel's last change does not wait for the next kernel."""
        deadline = time.monotonic() + _LINGER_SECONDS
        while self._dealt_with != self._stamps() and time.monotonic() < deadline:
            if self._is_away:
                return
            time.sleep(LOOK_SECONDS / 2)

    def _stamps(self) -> tuple[object, object]:
        return stamp_of(self._files.member_file), stamp_of(self._files.home.progress_file)

    def _run(self) -> None:
        turn = FileLock(self._files.news_file.with_suffix(".lock"))
        while not self._stopped.wait(2 * LOOK_SECONDS):
            stamps = self._stamps()
            # Whatever goes wrong, a traceback must not land in some cell's output.
            with suppress(Exception):
                if self._has_work(membership := self._files.load()):
                    with turn.acquire(blocking=False):
                        self._keep_up(membership)
            self._dealt_with = stamps

    def _has_work(self, membership: Membership) -> bool:
        is_over = membership.left and time.time() > seconds_of(membership.left) + _LEAVING_SECONDS
        if is_over or not membership.url:
            return False
        return self._files.news(membership).reach != "refused"

    def _is_current(self, membership: Membership) -> bool:
        now = self._files.load()
        is_same = (now.joined, now.left) == (membership.joined, membership.left)
        return is_same and not self._stopped.is_set()

    def _keep_up(self, membership: Membership) -> None:
        files, pause = self._files, LOOK_SECONDS
        files.save_news(membership, replace(files.news(membership), reach="connecting"))
        while self._is_current(membership) and self._has_work(membership):
            try:
                with _connected(membership) as socket:
                    self._is_away = False
                    self._talk(socket, membership)
            except (OSError, ValueError, websocket.WebSocketException):
                self._is_away = True
                news = files.news(membership)
                pause = LOOK_SECONDS if news.reach == "connected" else pause
                files.save_news(membership, replace(news, reach="away"))
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
                self._stopped.wait(pause * random.uniform(0.5, 1))  # not the whole room at once

    def _talk(self, socket: websocket.WebSocket, membership: Membership) -> None:
        files, heard = self._files, time.monotonic()
        sent: tuple[object, object] = (False, False)
        next_turn = 0.0
        while True:
            stamps = self._stamps()
            if self._stopped.is_set() or (stamps != sent and not self._is_current(membership)):
                return
            if stamps != sent and time.monotonic() >= next_turn:
                socket.settimeout(_TIMEOUT_SECONDS)
                socket.send(self._message(with_progress=stamps[1] != sent[1]))
                sent, next_turn = stamps, time.monotonic() + 1 / protocol.MESSAGES_PER_SECOND
                self._dealt_with = stamps
            try:
                said = _receive(socket, LOOK_SECONDS)
            except websocket.WebSocketTimeoutException:
                if time.monotonic() > heard + _SILENCE_SECONDS:
                    raise
                continue
            heard = time.monotonic()
            if said is not None:
                is_refused = "refused" in said
                files.save_news(
                    membership, RoomNews("refused" if is_refused else "connected", said)
                )
                if is_refused:
                    return

    def _message(self, with_progress: bool) -> str:
        membership = self._files.load()
        message: Obj = {"version": protocol.VERSION, "joined": membership.joined}
        if membership.left:
            return json.dumps(message | {"left": True})
        message |= {"name": membership.name, "now": timestamp()}
        message |= {"hand": membership.hand, "ballots": membership.ballots}
        if with_progress:
            # Not through `Progress`, which would set a damaged file aside with nobody to tell.
            with suppress(OSError, ValueError, KeyError, TypeError):
                labs = json.loads(self._files.home.progress_file.read_bytes())["labs"]
                message["labs"] = protocol.newest_records(readable(labs))
        return json.dumps(message, separators=(",", ":"))


def knock(membership: Membership, seconds: float) -> Obj | None:
    """The room's first word, or None if there is none in time. It is told nothing."""
    answers: list[Obj | None] = [None]

    def ask() -> None:
        with suppress(Exception), _connected(membership) as socket:
            answers.append(_receive(socket, seconds))

    # In a thread, since no timeout covers looking up a name.
    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(seconds)
    return answers[-1]


@contextmanager
def _connected(membership: Membership) -> Iterator[websocket.WebSocket]:
    socket = websocket.create_connection(
        f"{membership.url.replace('http', 'ws', 1)}/socket",
        header={"Authorization": f"Bearer {membership.key}"},
        timeout=_TIMEOUT_SECONDS,
        # A room is on this machine or its network, where a proxy can't reach. The library takes
        # the environment's proxy unless it is given one, and only then reads the exceptions.
        http_proxy_host="never-used",
        http_no_proxy=["*"],
        redirect_limit=0,
    )
    try:
        yield socket
    finally:
        socket.shutdown()


def _receive(socket: websocket.WebSocket, seconds: float) -> Obj | None:
    """None for a ping."""
    socket.settimeout(seconds)
    kind, data = socket.recv_data(control_frame=True)
    if kind == websocket.ABNF.OPCODE_CLOSE:
        raise ConnectionError("the room closed the connection")
    is_text = kind == websocket.ABNF.OPCODE_TEXT
    return protocol.from_room(json.loads(data)) if is_text else None
