"""What a room got wrong, for its report and its live page. Unknown labs count too."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lab_helpers.classroom.records import ProgressEntry
from lab_helpers.classroom.shapes import plain
from lab_helpers.classroom.standing import Standing
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.puzzles.beliefs import beliefs
from lab_helpers.model.objects import Obj


@dataclass(frozen=True)
class Missed:
    """A question or a kind of puzzle, and its commonest wrong answer."""

    place: str  # a lab, or a puzzle's topic
    name: str
    answered: int
    wrong: int
    ask: str = ""
    mistake: str = ""
    made_by: int = 0  # how many of the wrong answers were that mistake
    answer: str = ""


def by_item(room: Sequence[Standing], section: str) -> dict[tuple[str, str], list[ProgressEntry]]:
    """By lab and name, in order."""
    items = defaultdict(list)
    for standing in room:
        for entry in standing.all_of(section):
            items[entry.lab, entry.name].append(entry)
    return dict(sorted(items.items()))


def was_judged(prediction: Obj) -> bool:
    return bool(prediction.get("first_choice") and prediction.get("answer"))


def commonest(answers: Iterable[str]) -> tuple[str, int]:
    counts = Counter(answers)
    return max(sorted(counts.items()), key=lambda pair: pair[1], default=("", 0))


def missed_predictions(room: Sequence[Standing], labs: Mapping[str, LabDefinition]) -> list[Missed]:
    """A prediction counts as it stood when its experiment first started."""
    found = []
    for (lab, name), entries in by_item(room, "predictions").items():
        if not (judged := [entry.record for entry in entries if was_judged(entry.record)]):
            continue
        wrong = [r["first_choice"] for r in judged if r["first_choice"] != r["answer"]]
        mistake, made_by = commonest(wrong)
        question = labs[lab].questions.get(name) if lab in labs else None
        mistake, answer = (
            plain(question.line_of(key) if question and key in question.options else f"({key})")
            if key
            else ""
            for key in (mistake, commonest(record["answer"] for record in judged)[0])
        )
        ask = plain(question.ask) if question else ""
        found.append(Missed(lab, name, len(judged), len(wrong), ask, mistake, made_by, answer))
    return sorted(found, key=lambda missed: -missed.wrong)


def missed_puzzles(room: Sequence[Standing]) -> list[Missed]:
    """By topic. The mistake is the misunderstanding that most wrong answers matched."""
    topics = defaultdict(list)
    for standing in room:
        for entry in standing.all_of("puzzles"):
            if "right" in entry.record:
                topics[entry.name.partition("/")[0]].append(entry.record)
    found = []
    for topic, records in sorted(topics.items()):
        wrong = [record for record in records if not record["right"]]
        belief, made_by = commonest(r["matched"] for r in wrong if r.get("matched"))
        claim = beliefs()[belief].claim if belief in beliefs() else belief  # of a later release
        found.append(Missed(topic, "", len(records), len(wrong), "", claim, made_by))
    return sorted(found, key=lambda missed: -missed.wrong)
