"""Who is where, and what the room got wrong. Every format is written from these tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab_helpers.classroom.exports import Learner, plain
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.model.objects import Obj

Cell = str | int
Labs = Sequence[LabDefinition]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    # For a column of passed exercises, how many there are.
    totals: tuple[int | None, ...] = ()


def own_progress(learner: Learner, labs: Labs) -> Table:
    rows: list[list[Cell]] = []
    for lab in labs:
        exercises = learner.records(lab.id, "exercises").values()
        guesses = [r for r in learner.records(lab.id, "predictions").values() if _was_judged(r)]
        right = sum(r["first_choice"] == r["answer"] for r in guesses)
        passed = f"{_passed(learner, lab)} of {len(lab.exercise_names)}"
        hints = sum(record.get("hints", 0) for record in exercises)
        rows.append([lab.id, passed, hints, f"{right} of {len(guesses)}" if guesses else ""])
    return Table("progress", "Your progress", ["Lab", "Passed", "Hints", "Predicted right"], rows)


def room_tables(learners: Sequence[Learner], labs: Labs) -> list[Table]:
    return [_whereabouts(learners, labs), _exercises(learners), _predictions(learners, labs)]


def _passed(learner: Learner, lab: LabDefinition) -> int:
    records = learner.records(lab.id, "exercises")
    return sum(bool(records.get(name, {}).get("passed")) for name in lab.exercise_names)


def _was_judged(prediction: Obj) -> bool:
    return bool(prediction.get("first_choice") and prediction.get("answer"))


def _whereabouts(learners: Sequence[Learner], labs: Labs) -> Table:
    begun = [lab for lab in labs if any(lab.id in learner.labs for learner in learners)]
    rows: list[list[Cell]] = []
    for learner in learners:
        counts = [_passed(learner, lab) for lab in begun]
        stuck = [
            plain(name)
            for lab in sorted(learner.labs)
            for name, record in learner.records(lab, "exercises").items()
            if record.get("misses") and not record.get("passed")
        ]
        at = _current_lab(learner, labs)
        rows.append([learner.name, at, ", ".join(stuck), sum(counts), *counts, learner.exported])
    columns = ["Learner", "At", "Stuck on", "Passed", *(lab.id for lab in begun), "Exported"]
    totals = (None, None, None, None, *(len(lab.exercise_names) for lab in begun), None)
    return Table("learners", "Who is where", columns, rows, totals)


def _current_lab(learner: Learner, labs: Labs) -> str:
    """That of the latest pass or, if there is none or that lab is finished, the next one begun."""
    passes = [
        (str(record["passed"]), lab)
        for lab in learner.labs
        for record in learner.records(lab, "exercises").values()
        if record.get("passed")
    ]
    latest = max(passes)[1] if passes else ""
    finished = {lab.id for lab in labs if _passed(learner, lab) == len(lab.exercise_names)}
    going_on = (lab for lab in sorted(learner.labs) if lab >= latest and lab not in finished)
    return plain(next(going_on, latest))


def _by_item(learners: Sequence[Learner], section: str) -> Iterator[tuple[str, str, list[Obj]]]:
    """Labs that this machine doesn't have count too."""
    keys = {
        (lab, name) for one in learners for lab in one.labs for name in one.records(lab, section)
    }
    for lab, name in sorted(keys):
        records = (learner.records(lab, section).get(name) for learner in learners)
        yield lab, name, [record for record in records if record]


def _exercises(learners: Sequence[Learner]) -> Table:
    rows: list[list[Cell]] = []
    for lab, name, records in _by_item(learners, "exercises"):
        counts = [
            sum(bool(record.get(field)) for record in records)
            for field in ("misses", "passed", "hints", "saw_solution")
        ]
        misses = sum(record.get("misses", 0) for record in records)
        rows.append([plain(lab), plain(name), len(records), *counts, misses])
    rows.sort(key=lambda row: (row[3], row[-1]), reverse=True)
    columns = ["Lab", "Exercise", "Tried", "Got it wrong", "Passed", "Took hints", "Saw solution"]
    return Table("exercises", "Exercises, hardest first", [*columns, "Failed checks"], rows)


def _predictions(learners: Sequence[Learner], labs: Labs) -> Table:
    """A prediction counts as it stood when its experiment first started."""
    known = {lab.id: lab for lab in labs}
    rows: list[list[Cell]] = []
    for lab, name, records in _by_item(learners, "predictions"):
        judged = list(filter(_was_judged, records))
        if not judged:
            continue
        wrong = Counter(str(r["first_choice"]) for r in judged if r["first_choice"] != r["answer"])
        question = known[lab].questions.get(name) if lab in known else None
        mistake, answer = (
            plain(question.line_of(key) if question and key in question.options else f"({key})")
            if key
            else ""
            for key in (
                max(sorted(wrong), key=wrong.__getitem__, default=""),
                str(judged[0]["answer"]),
            )
        )
        ask = plain(question.ask) if question else ""
        rows.append([plain(lab), plain(name), len(judged), wrong.total(), ask, mistake, answer])
    rows.sort(key=lambda row: row[3], reverse=True)
    columns = ["Lab", "Prediction", "Answered", "Got it wrong", "Question", "Commonest mistake"]
    return Table("predictions", "Predictions, most often wrong first", [*columns, "Answer"], rows)
