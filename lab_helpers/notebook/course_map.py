"""The course's map, with the learner's progress."""

from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.progress import Progress
from lab_helpers.notebook.cards import show
from lab_helpers.text.markup import render

CAPTION = "The labs, and how far you are in each."


class _Row:
    def __init__(self, lab: LabDefinition, progress: Progress) -> None:
        self.lab = lab
        self.heading = lab.heading
        self.builds_on = ", ".join(name.partition("-")[0] for name in lab.builds_on)
        self.passed, self.exercises = len(progress.passed(lab)), len(lab.exercise_names)
        made = [p for p in progress.of(lab.id, "predictions").values() if p.get("first_choice")]
        self.predictions = len(made)
        self.right = sum(prediction["first_choice"] == prediction["answer"] for prediction in made)


def course_map() -> None:
    """Shows the labs and how far you are. It leaves the cluster alone."""
    progress = Progress(Home.default().progress_file, warn=print)
    rows = [_Row(lab, progress) for lab in all_labs() if lab.exercise_names]
    text = "\n".join(f"{r.heading}: {r.passed} of {r.exercises} exercises passed" for r in rows)
    table = render("notebook/templates/course_map.html", rows=rows)
    show({"text/plain": text, "text/html": table}, compared=CAPTION)
