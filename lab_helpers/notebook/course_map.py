"""The course's map, with the learner's progress."""

import html
from urllib.parse import quote

from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.progress import Progress
from lab_helpers.notebook.cards import as_html, show

CAPTION = "The labs, and how far you are in each."
_CELL = "style='text-align:left;vertical-align:top'"


def course_map() -> None:
    """Shows the labs and how far you are. It leaves the cluster alone."""
    progress = Progress(Home.default().progress_file, warn=print)
    labs = [lab for lab in all_labs() if lab.exercise_names]
    headings = ("Lab", "Minutes", "Exercises", "Predictions")
    rows = [f"<tr>{''.join(f'<th {_CELL}>{heading}</th>' for heading in headings)}</tr>"]
    lines = []
    for lab in labs:
        passed, total = len(progress.passed(lab)), len(lab.exercise_names)
        link = f"<a href='{quote(lab.notebook.name)}'><b>{html.escape(_heading(lab))}</b></a>"
        dots = f"<span aria-hidden='true'>{'●' * passed}{'○' * (total - passed)}</span>"
        cells = (
            f"{link}<br>{as_html(lab.summary)}",
            lab.minutes,
            f"{dots}&nbsp;{passed}&nbsp;of&nbsp;{total}",
            _predictions(lab, progress),
        )
        rows.append(f"<tr>{''.join(f'<td {_CELL}>{cell}</td>' for cell in cells)}</tr>")
        lines.append(f"{_heading(lab)}: {passed} of {total} exercises passed")
    table = f"<table style='margin-left:0;font-size:inherit'>{''.join(rows)}</table>"
    show({"text/plain": "\n".join(lines), "text/html": table}, compared=CAPTION)


def _heading(lab: LabDefinition) -> str:
    number = lab.id.removesuffix(lab.name).rstrip("-")
    return f"{number} · {lab.title}" if number else lab.title


def _predictions(lab: LabDefinition, progress: Progress) -> str:
    made = [p for p in progress.of(lab.id, "predictions").values() if p.get("first_choice")]
    right = sum(prediction["first_choice"] == prediction["answer"] for prediction in made)
    return f"{right}&nbsp;of&nbsp;{len(made)}&nbsp;right" if made else ""
