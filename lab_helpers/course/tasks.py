"""An exercise's task, as its notebook words it."""

from dataclasses import dataclass
from itertools import takewhile

from lab_helpers.course.cells import HEADING_OR_CODE, cells_of
from lab_helpers.course.definitions import EXERCISE_TAG, LabDefinition
from lab_helpers.errors import SchedlabError


@dataclass(frozen=True)
class Task:
    title: str
    markdown: str
    other_starts: frozenset[str]  # the ids of cells that set its scene for a round, and not for it


def task_of(lab: LabDefinition, exercise: str) -> Task:
    """The last heading above the exercise's cell, and all the text between the two."""
    try:
        cells = cells_of(lab)
    except SchedlabError:
        # The exercise works without it, and `schedlab verify` names the fault.
        return Task(exercise, f"It is in `{lab.notebook.name}`, which can't be read.", frozenset())
    above = list(takewhile(lambda cell: EXERCISE_TAG + exercise not in cell.tags, cells))
    starts = [cell for cell in cells if f'lab.start("{exercise}")' in cell.source]
    own = [cell for cell in starts if cell in above][-1:]
    others = frozenset(cell.id for cell in starts if cell not in own)
    text = "\n\n".join(cell.source for cell in above if not cell.is_code)
    headings = [match for match in HEADING_OR_CODE.finditer(text) if match["title"]]
    if not headings:
        return Task(exercise, text, others)
    return Task(headings[-1]["title"].strip(), text[headings[-1].end() :].strip(), others)
