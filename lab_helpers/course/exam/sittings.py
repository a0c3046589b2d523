"""A learner's sittings, which are records of their progress. docs/exam.md gives the format."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from lab_helpers import material
from lab_helpers.course.drills.dice import random_seed, require_whole
from lab_helpers.course.progress import Progress, timestamp
from lab_helpers.errors import SchedlabError

EXAM, SECTION = "exam", "sittings"
EXAM_FOLDER = material.LABS / EXAM  # a team's own lab may have that name too
PUZZLES, PRACTICAL = "puzzles", "practical"
_SEEDS_TO_CHOOSE_FROM = 2000  # one in 64 has none of the last practical's variants


@dataclass(frozen=True)
class Sitting:
    part: str
    number: int
    seed: int
    started: str
    finished: str = ""
    topics: dict[str, dict[str, int]] = field(default_factory=dict)  # set at the end
    at: int = 1  # the puzzle or the task at hand
    # Of the puzzles:
    answers: dict[str, list[str]] = field(default_factory=dict)  # by the puzzle's id
    # Of the practical:
    minutes: int = 0
    waited: float = 0  # seconds spent on setting tasks up, which are not the learner's
    opened: list[str] = field(default_factory=list)
    handed_in: str = ""  # from then on, no change counts
    late: int = 0  # seconds after the limit, if the task at hand could only be taken then
    verdicts: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def seconds_left(self) -> float:
        return _moment(self.started) + self.minutes * 60 + self.waited - time.time()

    @property
    def is_closed(self) -> bool:
        """Of the practical: no change counts any more."""
        return bool(self.handed_in) or self.seconds_left <= 0

    @property
    def seconds_used(self) -> float:
        end = self.handed_in or self.finished
        spent = (_moment(end) if end else time.time()) - _moment(self.started) - self.waited
        return max(0, min(spent, self.minutes * 60 or spent))

    @property
    def score(self) -> tuple[int, int]:
        right, of = (sum(topic[key] for topic in self.topics.values()) for key in ("right", "of"))
        return right, of


class Sittings:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def of(self, part: str) -> list[Sitting]:
        """In the order taken."""
        records = self._progress.of(EXAM, SECTION).items()
        found = (_read(name, record) for name, record in records if name.startswith(f"{part}/"))
        return sorted(found, key=lambda sitting: sitting.number)

    def latest(self, part: str) -> Sitting | None:
        return next(reversed(self.of(part)), None)

    def under_way(self) -> Sitting | None:
        """The two parts share the cluster, so there is one at most."""
        latest = (self.latest(part) for part in (PUZZLES, PRACTICAL))
        return next((each for each in latest if each and not each.finished), None)

    def fresh_seed(self, part: str, content: Callable[[int], set[object]] | None = None) -> int:
        """One not used before, whose content has the least in common with the last sitting's."""
        earlier = [sitting.seed for sitting in self.of(part)]
        drawn = (random_seed() for _ in range(_SEEDS_TO_CHOOSE_FROM))
        unused = (seed for seed in drawn if seed not in earlier)
        if not (earlier and content):
            return next(unused)
        met = content(earlier[-1])
        return min(unused, key=lambda seed: len(met & content(seed)))

    def begin(self, part: str, seed: int, **more: Any) -> Sitting:
        require_whole(seed, "exam")
        if other := self.under_way():
            raise SchedlabError(
                f"Your sitting of the {other.part} is under way. Go on with it, or end it with "
                "`exam.finish()`."
            )
        number = latest.number + 1 if (latest := self.latest(part)) else 1
        sitting = Sitting(part, number, seed, timestamp())
        return self.update(sitting, seed=seed, started=sitting.started, topics={}, **more)

    def update(self, sitting: Sitting, **changes: Any) -> Sitting:
        self._progress.record(EXAM, SECTION, f"{sitting.part}/{sitting.number}", changes)
        return replace(sitting, **changes)


def _read(name: str, record: dict[str, Any]) -> Sitting:
    part, _, number = name.partition("/")
    known = {each.name for each in fields(Sitting)}  # a later release may store more
    try:
        _moment(record["started"])
        return Sitting(part, int(number), **{key: record[key] for key in known & record.keys()})
    except (KeyError, TypeError, ValueError):
        raise SchedlabError(
            f"The exam can't read the sitting `{name}` in progress.json, in SCHEDLAB_HOME. "
            "It needs a `seed`, and a time as `started`. Repair that record, or remove it."
        ) from None


def _moment(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
