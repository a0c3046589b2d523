"""A learner's exam, before and after the course."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lab_helpers.classroom.standing import Standing
from lab_helpers.course.exam.sittings import EXAM, PRACTICAL, PUZZLES, SECTION


class Marks(NamedTuple):
    right: int
    of: int

    def __str__(self) -> str:
        return f"{self.right} of {self.of}" if self.of else ""


ByTopic = dict[str, Marks]


def added(marks: Iterable[Marks]) -> Marks:
    each = list(marks)
    return Marks(sum(one.right for one in each), sum(one.of for one in each))


@dataclass(frozen=True)
class ExamScores:
    """Each is empty until there is such a sitting. One that is under way does not count."""

    before: ByTopic  # their first form of puzzles
    after: ByTopic  # their last, if they took more than one
    practical: ByTopic  # their last

    @classmethod
    def of(cls, standing: Standing) -> "ExamScores":
        puzzles, practicals = (_finished(standing, kind) for kind in (PUZZLES, PRACTICAL))
        return cls(
            puzzles[0] if puzzles else {},
            puzzles[-1] if len(puzzles) > 1 else {},
            practicals[-1] if practicals else {},
        )

    def topics(self) -> list[str]:
        return list(self.before | self.after | self.practical)

    def in_words(self, topic: str | None = None) -> list[str]:
        """Before, after and the practical: in one topic, or in all."""
        return [
            str(added(marks for name, marks in sitting.items() if topic in (None, name)))
            for sitting in (self.before, self.after, self.practical)
        ]


def _finished(standing: Standing, kind: str) -> list[ByTopic]:
    sittings = {}
    for name, record in standing.records(EXAM, SECTION).items():
        its_kind, _, number = name.partition("/")
        if its_kind == kind and number.isdecimal() and record.get("finished"):
            scores = record.get("topics", {}).items()
            sittings[int(number)] = {
                topic: Marks(min(score["right"], score["of"]), score["of"])
                for topic, score in scores
                if score["of"]
            }
    return [sitting for _, sitting in sorted(sittings.items()) if sitting]
