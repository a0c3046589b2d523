"""The result of a part, by topic: the first sitting beside the latest, and what to revisit."""

from dataclasses import dataclass

from lab_helpers.course.exam import paper
from lab_helpers.course.exam.puzzle_form import choice_in, puzzles_of
from lab_helpers.course.exam.sittings import PUZZLES, Sitting, Sittings
from lab_helpers.course.puzzles.beliefs import Lesson
from lab_helpers.course.puzzles.topics import TOPICS

TITLES = {name: topic.title for name, topic in TOPICS.items()} | {"incident": "An incident"}


@dataclass(frozen=True)
class TopicResult:
    title: str
    scores: list[dict[str, int] | None]  # one for each sitting shown; None if it was not judged
    revisit: list[Lesson]  # by the latest


@dataclass(frozen=True)
class PartScores:
    part: str
    sittings: list[Sitting]  # the first that was finished, and the latest if that is another
    topics: list[TopicResult]
    is_repeat: bool  # whether the latest had a seed that was used before

    @classmethod
    def of(cls, sittings: Sittings, part: str) -> "PartScores":
        finished = [sitting for sitting in sittings.of(part) if sitting.finished]
        if not finished:
            return cls(part, [], [], is_repeat=False)
        *earlier, latest = finished
        shown = [*earlier[:1], latest]
        revisit = _after_puzzles(latest) if part == PUZZLES else _after_tasks(latest)
        topics = [
            TopicResult(TITLES[topic], [each.topics.get(topic) for each in shown], rounds)
            for topic, rounds in revisit.items()
        ]
        return cls(part, shown, topics, any(each.seed == latest.seed for each in earlier))


def _after_puzzles(sitting: Sitting) -> dict[str, list[Lesson]]:
    rounds: dict[str, list[Lesson]] = {}
    for puzzle in puzzles_of(sitting.seed):
        listed, choice = rounds.setdefault(puzzle.topic, []), choice_in(sitting, puzzle)
        if choice != puzzle.answer:
            belief = puzzle.belief_behind(choice) or puzzle.trap
            if belief.lesson not in listed:
                listed.append(belief.lesson)
    return rounds


def _after_tasks(sitting: Sitting) -> dict[str, list[Lesson]]:
    missed = {topic for topic, score in sitting.topics.items() if score["right"] < score["of"]}
    return {
        topic: [Lesson(*each) for each in paper.exam_task(sitting.seed, topic).rounds]
        if topic in missed
        else []
        for topic in paper.TOPICS
    }
