"""An exercise's task, as its notebook words it."""

import json
import re
from dataclasses import dataclass
from itertools import takewhile

from lab_helpers.course.definitions import EXERCISE_TAG, LabDefinition

_HEADING_OR_CODE = re.compile(r"^```(?s:.*?)^```|^#+ (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    title: str
    markdown: str
    other_starts: frozenset[str]  # the ids of cells that set its scene for a round, and not for it


def task_of(lab: LabDefinition, exercise: str) -> Task:
    """The last heading above the exercise's cell, and all the text between the two."""
    try:
        cells = json.loads(lab.notebook.read_bytes())["cells"]  # nbformat takes a second to import
    except (OSError, ValueError, KeyError):
        # The exercise works without it, and `schedlab verify` names the fault.
        return Task(exercise, f"It is in `{lab.notebook.name}`, which can't be read.", frozenset())
    tag = EXERCISE_TAG + exercise
    above = list(takewhile(lambda cell: tag not in cell["metadata"].get("tags", ()), cells))
    starts = [c for c in cells if f'lab.start("{exercise}")' in "".join(c["source"])]
    own = [cell for cell in starts if cell in above][-1:]
    others = frozenset(cell.get("id", "") for cell in starts if cell not in own)
    text = "\n\n".join("".join(c["source"]) for c in above if c["cell_type"] == "markdown")
    headings = [match for match in _HEADING_OR_CODE.finditer(text) if match[1]]
    if not headings:
        return Task(exercise, text, others)
    return Task(headings[-1][1].strip(), text[headings[-1].end() :].strip(), others)
