"""The room's strip above the board: asking for help, and the vote or the drill that was called."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from lab_helpers.classroom.room import questions
from lab_helpers.classroom.room.attendance import Attendance, RoomStatus
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.button_work import ButtonWork
from lab_helpers.notebook.room_drill import RoomDrill
from lab_helpers.notebook.room_puzzle import RoomPuzzle
from lab_helpers.text.markup import render


@dataclass
class RoomCard:
    attendance: Attendance
    puzzle: RoomPuzzle
    drill: RoomDrill
    work: ButtonWork = field(default_factory=ButtonWork)
    _call: object = None  # what the room last asked for
    _is_folded: bool = False
    _is_leaving: bool = False
    _drafts: dict[str, list[str]] = field(default_factory=dict)  # by round: marked, but not sent

    def resume(self, scene: str) -> None:
        """Takes up a puzzle or a drill that an earlier kernel left in the cluster."""
        with suppress(SchedlabError):  # no room keeps a lab from opening
            status = self.attendance.status()
            if status.vote:
                self.puzzle.resume(status.vote, scene)
            if status.drill:
                self.drill.resume(status.drill)

    def notice_call(self) -> bool:
        """Whether the room asks for something new, which then comes into view."""
        self.puzzle.follow()
        status = self.attendance.status()
        vote, drill = status.vote, self.drill.shown(status.drill)
        call = (vote["id"], vote["phase"]) if vote else drill and drill["id"]
        if call == self._call:
            return False
        self._call = call
        self.work.forget()
        is_left = drill and self.drill.record_of(drill) and not self.drill.page_of(drill)
        self._is_folded = bool(is_left and not vote)
        return bool(call) and not self._is_folded

    def html(self) -> str:
        status = self.attendance.status()
        if not status.membership.is_in:
            return ""
        drill = None if status.vote else self.drill.shown(status.drill)
        return render(
            "notebook/templates/room.html",
            status=status,
            vote=status.vote,
            marked=self._marked(status),
            takes_one_press=status.vote and _takes_one_press(status.vote),
            is_on_board=status.vote and self.puzzle.is_on_board(status.vote),
            questions=questions,
            drill=drill,
            record=self.drill.record_of(drill) if drill else {},
            page=self.drill.page_of(drill) if drill else "",
            lab=self.drill.lab,
            is_folded=self._is_folded,
            is_leaving=self._is_leaving,
            step=self.work.step,
            problem=self.work.problem,
        )

    def text(self) -> str:
        """For where there are no buttons."""
        return "\n".join(_lines(self.attendance.status()))

    def press(self, button: str) -> None:
        self._is_leaving = button == "leave?"
        with self.work.under_way():
            match button.split(" ", 2):
                case ["hand", "up" | "down" as way]:
                    self.attendance.raise_hand(way == "up")
                case ["leave"]:
                    self.attendance.leave()
                case ["fold"]:
                    self._is_folded = not self._is_folded
                case ["vote", round_id, key]:
                    self._mark(round_id, key)
                case ["send", round_id]:
                    self._send(round_id)
                case ["puzzle", vote_id]:
                    self._take_puzzle(vote_id)
                case ["drill", drill_id]:
                    self._take_drill(drill_id)

    def _marked(self, status: RoomStatus) -> list[str]:
        if not (vote := status.vote):
            return []
        if not vote["round"]:
            return status.counted(2) or status.counted(1) or []
        return self._drafts.get(vote["round"], status.choice or [])

    def _mark(self, round_id: str, key: str) -> None:
        status = self.attendance.status()
        if (vote := status.vote) and vote["round"] == round_id and not _takes_one_press(vote):
            self._drafts = {round_id: questions.toggled(vote, self._marked(status), key)}
        else:
            self.attendance.cast(round_id, [key])

    def _send(self, round_id: str) -> None:
        if keys := self._drafts.pop(round_id, None):
            self.attendance.cast(round_id, keys)

    def forget_marks(self) -> None:
        self._drafts = {}

    def _take_puzzle(self, vote_id: str) -> None:
        vote = self.attendance.status().vote
        if vote and vote["id"] == vote_id and not self.puzzle.is_on_board(vote):
            self.work.report("Setting the puzzle")
            self.forget_marks()
            self.puzzle.pose(vote, self.work.report)

    def _take_drill(self, drill_id: str) -> None:
        drill = self.attendance.status().drill
        if drill and (drill["id"], drill["lab"]) == (drill_id, self.drill.lab):
            self.work.report("Breaking the cluster")
            self.drill.take(drill, self.work.report)


def _takes_one_press(vote: Obj) -> bool:
    return len(vote["groups"]) == 1 and not vote["groups"][0]["multiple"]


def _lines(status: RoomStatus) -> list[str]:
    reach = status.refusal or ("" if status.news.reach == "connected" else "It has not answered.")
    lines = [f"You are in a room as {status.membership.name}. {reach}".strip()]
    lines += ["You have asked for help."] if status.wants_help else []
    if vote := status.vote:
        lines += _vote_lines(vote)
        if status.choice:
            fate = "is counted" if status.is_counted else "is not counted yet"
            lines.append(f"Your vote for {questions.in_words(vote, status.choice)} {fate}.")
    if drill := status.drill:
        call = f"lab.drill(level={drill['level']}, seed={drill['seed']})"
        lines.append(f"The room's drill: `{call}`, in {drill['lab']}.ipynb.")
    return lines


def _vote_lines(vote: Obj) -> Iterator[str]:
    for name, node in vote["nodes"].items():
        pods = [f"pod {pod}" for pod in node["pods"]]
        yield f"{name}: {', '.join([*node['labels'], *node['taints'], *pods])}"
    yield from (f"{exhibit['title']}\n{exhibit['yaml']}" for exhibit in vote["exhibits"])
    yield vote["ask"]
    result = vote.get("result")
    for group in vote["groups"]:
        yield from filter(None, (group["title"], group["facts"]))
        for option in group["options"]:
            line = f"  ({option['label'] or option['key']}) {option['says']}"
            if result:
                counts = (str(each["chose"].get(option["key"], 0)) for each in result["rounds"])
                is_answer = option["key"] in result["answer"]
                line += f"  Votes: {', then '.join(counts)}.{' ✓' * is_answer}"
            yield line
    if result:
        yield result["why"]
    else:
        yield "Answer with `lab.vote(…)`." if vote["round"] else "Talk it over in pairs."
