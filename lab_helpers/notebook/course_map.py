"""The course's map, with the learner's progress."""

from datetime import date

from lab_helpers.classroom.mistakes import was_judged
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.progress import Progress
from lab_helpers.course.puzzles.catalog import traps_of
from lab_helpers.course.puzzles.mastery import Mastery
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.notebook.cards import show
from lab_helpers.text.markup import render

CAPTION = "The labs, and how far you are in each."


class _Row:
    def __init__(self, lab: LabDefinition, progress: Progress) -> None:
        self.lab = lab
        self.heading = lab.heading
        self.builds_on = ", ".join(name.partition("-")[0] for name in lab.builds_on)
        self.passed, self.exercises = len(progress.passed(lab)), len(lab.exercise_names)
        made = list(filter(was_judged, progress.of(lab.id, "predictions").values()))
        self.predictions = len(made)
        self.right = sum(prediction["first_choice"] == prediction["answer"] for prediction in made)


class _TopicRow:
    def __init__(self, topic: str, mastery: Mastery) -> None:
        self.title = TOPICS[topic].title
        self.levels = [(mastery.known(topic, n), len(traps_of(topic, n))) for n in LEVELS]
        self.due = sum(skill.topic == topic for skill in mastery.due(date.today()))

    def __str__(self) -> str:
        known, traps = map(sum, zip(*self.levels, strict=True))
        return f"{self.title}: {known} of {traps} traps avoided in puzzles"


def course_map() -> None:
    """Shows the labs and how far you are. It leaves the cluster alone."""
    progress = Progress(Home.default().progress_file, warn=print)
    rows = [_Row(lab, progress) for lab in all_labs() if lab.exercise_names]
    mastery = Mastery(progress.labs())
    topics = [_TopicRow(topic, mastery) for topic in TOPICS]
    lines = [f"{r.heading}: {r.passed} of {r.exercises} exercises passed" for r in rows]
    table = render("notebook/templates/course_map.html", rows=rows, topics=topics, levels=LEVELS)
    show(
        {"text/plain": "\n".join([*lines, *map(str, topics)]), "text/html": table}, compared=CAPTION
    )
