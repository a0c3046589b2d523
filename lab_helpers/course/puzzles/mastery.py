"""What a learner knows, and what to ask next. It all follows from their progress file."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from lab_helpers.course.puzzles.beliefs import beliefs
from lab_helpers.course.puzzles.catalog import traps_of
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.model.objects import Obj

SECTION = "puzzles"
_DAYS_UNTIL_AGAIN = (0, 1, 3, 7)  # after a miss, and after each day with a right answer since
_PUZZLES_BETWEEN = 2  # so that a trap's return does not test the last minute's memory


@dataclass(frozen=True)
class Skill:
    topic: str
    level: int
    trap: str


SKILLS = [Skill(t, level, trap) for t in TOPICS for level in LEVELS for trap in traps_of(t, level)]


@dataclass(frozen=True)
class _Try:
    at: datetime
    skill: Skill
    is_right: bool
    matched: str


class Mastery:
    def __init__(self, labs: Obj) -> None:
        """`labs` is as in the progress file."""
        self._labs = labs
        self._tries = sorted(_tries_in(labs), key=lambda each: each.at)
        self._known = {each.skill: each.is_right for each in self._tries}

    def known(self, topic: str, level: int) -> int:
        """How many of its traps the learner avoided when they last met them."""
        skills = (Skill(topic, level, trap) for trap in traps_of(topic, level))
        return sum(self._known.get(skill, False) for skill in skills)

    def due(self, today: date) -> list[Skill]:
        """What was missed and is to come back by now, the longest overdue first."""
        days = {
            skill: max(days) + timedelta(_DAYS_UNTIL_AGAIN[len(days) - 1])
            for skill, days in self._missed().items()
            if len(days) <= len(_DAYS_UNTIL_AGAIN)
        }
        return sorted((skill for skill in days if days[skill] <= today), key=days.__getitem__)

    def next_skill(self, topic: str | None, level: int, today: date) -> Skill:
        """With no topic, what is due comes first, at its own level."""
        recent = {each.skill.trap for each in self._tries[-_PUZZLES_BETWEEN:]}
        skills = [s for s in SKILLS if s.level == level and topic in (None, s.topic)]
        for skill in self.due(today):
            if skill.trap not in recent and (topic is None or skill in skills):
                return skill
        tries = Counter(each.skill for each in self._tries)
        by_topic = Counter(each.skill.topic for each in self._tries)

        def order(skill: Skill) -> tuple[object, ...]:
            is_taught = beliefs()[skill.trap].lab in self._labs
            is_known = self._known.get(skill, False)
            return (
                skill.trap in recent,
                is_known,
                not is_taught,
                tries[skill],
                by_topic[skill.topic],
            )

        return min(random.sample(skills, len(skills)), key=order)

    def _missed(self) -> dict[Skill, list[date]]:
        """The day of the last miss, and then each day on which it was due and answered rightly."""
        days = {_first_skill(trap): [date.min] for trap in self._mispredicted()}
        for each in self._tries:
            day, earlier = each.at.astimezone().date(), days.get(each.skill)
            if not each.is_right:
                days[each.skill] = [day]
                if each.matched in beliefs() and each.matched != each.skill.trap:
                    days[_first_skill(each.matched)] = [day]
            elif earlier and len(earlier) <= len(_DAYS_UNTIL_AGAIN):
                is_due = day >= earlier[-1] + timedelta(_DAYS_UNTIL_AGAIN[len(earlier) - 1])
                earlier += [day] * is_due
        return days

    def _mispredicted(self) -> Iterator[str]:
        for belief in beliefs().values():
            record = (
                self._labs.get(belief.lab, {}).get("predictions", {}).get(belief.prediction, {})
            )
            if record.get("first_choice") and record["first_choice"] != record.get("answer"):
                yield belief.id


def _first_skill(trap: str) -> Skill:
    return min((skill for skill in SKILLS if skill.trap == trap), key=lambda skill: skill.level)


def _tries_in(labs: Obj) -> Iterator[_Try]:
    """A record that another release wrote, or that somebody edited, is passed over."""
    for name, record in (item for lab in labs.values() for item in lab.get(SECTION, {}).items()):
        with suppress(KeyError, TypeError, ValueError):
            topic, level, _seed = name.split("/")
            skill = Skill(topic, int(level), record["trap"])
            at = datetime.fromisoformat(record["answered"]).astimezone()
            if skill in SKILLS:
                yield _Try(at, skill, record["right"] is True, str(record.get("matched")))
