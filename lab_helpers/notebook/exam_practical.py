"""The practical in a notebook: its card, a card for each task, and the board while it lasts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lab_helpers.board.puzzle import PuzzleView
from lab_helpers.course.exam.paper import TOPICS, exam_task
from lab_helpers.course.exam.practical import MINUTES, Practical
from lab_helpers.course.exam.results import TITLES
from lab_helpers.course.exam.sittings import Sitting
from lab_helpers.course.exam.task import cell_of
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import CheckResult
from lab_helpers.notebook.exam_card import ExamCard
from lab_helpers.notebook.exam_clock import time_left
from lab_helpers.reporting import OnProgress

_LAST_MINUTES = 5


class PracticalView:
    def __init__(self, practical: Practical) -> None:
        self._practical = practical
        self.open_topic: str | None = None  # as last seen, so that a card needs no cluster
        self.rechecked: CheckResult | None = None  # of the open task, after the end

    def look(self) -> None:
        with suppress(SchedlabError):
            if (topic := self._practical.open_topic) != self.open_topic:
                self.open_topic, self.rechecked = topic, None

    def card(self, **actions: Callable[[OnProgress], object]) -> ExamCard:
        return ExamCard("exam_practical", self._values, actions)

    def task_card(self, topic: str, **actions: Callable[[OnProgress], object]) -> ExamCard:
        return ExamCard("exam_task", partial(self._task_values, topic), actions)

    def on_the_board(self) -> PuzzleView | None:
        """As a puzzle with nothing to choose, since the board then explains nothing."""
        sitting = self._practical.sitting
        if not sitting or sitting.finished:
            return None
        button = "Judge my work" if sitting.is_closed else "Finish"
        task = f"Task {sitting.at} of {len(TOPICS)}\n{self.text_of(TOPICS[sitting.at - 1])}"
        return {
            "turn": -sitting.at,  # which no puzzle has
            "heading": "The practical",
            "ask": "The tasks are closed." if sitting.handed_in else time_left(sitting),
            "task": "" if sitting.is_closed else task,
            "exhibits": [],
            "groups": [{"title": "", "facts": "", "multiple": False, "options": []}],
            "choice": [],
            "isOpen": True,
            "grade": None,
            "buttons": [],
            "busy": "",
            "remark": f"The button “{button}” is at the end of the notebook.",
        }

    def text_of(self, topic: str) -> str:
        sitting = self._practical.sitting
        return exam_task(sitting.seed, topic).text if sitting else ""

    def _values(self) -> Obj:
        sitting = self._practical.sitting
        numbers = list(enumerate(TOPICS, start=1))
        return {
            "sitting": sitting,
            "minutes": MINUTES,
            "tasks": len(TOPICS),
            "clock": sitting and _clock(sitting),
            "unopened": [str(n) for n, t in numbers if sitting and t not in sitting.opened],
        }

    def _task_values(self, topic: str) -> Obj:
        values = self._values() | {"number": TOPICS.index(topic) + 1, "title": TITLES[topic]}
        if sitting := self._practical.sitting:
            task, is_open = exam_task(sitting.seed, topic), topic == self.open_topic
            values |= {
                "task": task,
                "is_open": is_open,
                "manifest": task.manifest and cell_of(task.manifest),
                "verdict": sitting.verdicts.get(topic),
                "solution": list(map(cell_of, task.solution)),
                "rechecked": self.rechecked._repr_html_() if is_open and self.rechecked else "",
            }
        return values


def _clock(sitting: Sitting) -> Obj:
    is_up = sitting.seconds_left <= 0
    return {
        "words": "Handed in" if sitting.handed_in and not is_up else time_left(sitting),
        "is_urgent": sitting.seconds_left <= _LAST_MINUTES * 60,
    }
