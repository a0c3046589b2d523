"""How long a lab takes a newcomer. docs/writing-a-lab.md states the rule."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lab_helpers.course.cells import HEADING_OR_CODE, IMAGE, Cell, cells_of
from lab_helpers.course.definitions import EXERCISE_MINUTES, EXERCISE_TAG, LabDefinition

GO_DEEPER = "Go deeper"  # the heading at which the main path ends
LONGEST_MAIN_PATH = 45

_WORDS_A_MINUTE = 130
_LINK_TARGET = re.compile(r"\]\([^)\s]+\)")


@dataclass
class Section:
    """What stands under one `##` heading. The opening has the lab's title."""

    title: str
    is_deeper: bool
    cells: list[Cell] = field(default_factory=list)
    minutes: float = 0


def sections_of(lab: LabDefinition) -> list[Section]:
    sections = [Section(lab.title, is_deeper=False)]
    for cell in cells_of(lab):
        for title, piece in _cut_at_headings(cell):
            if title:
                sections.append(Section(title, sections[-1].is_deeper or title == GO_DEEPER))
            sections[-1].cells.append(piece)
            sections[-1].minutes += _minutes(lab, piece)
    return sections


def exact_minutes(sections: Iterable[Section], deeper: bool) -> float:
    return sum(section.minutes for section in sections if section.is_deeper == deeper)


def rounded(minutes: float) -> int:
    """Up to the next five, since the rule is no more exact than that."""
    return 5 * math.ceil(minutes / 5)


def _cut_at_headings(cell: Cell) -> list[tuple[str, Cell]]:
    if cell.is_code:
        return [("", cell)]
    headings = [m for m in HEADING_OR_CODE.finditer(cell.source) if m["level"] == "##"]
    cuts = [0, *(heading.start() for heading in headings), len(cell.source)]
    titles = ["", *(heading["title"].strip() for heading in headings)]
    return [
        (title, Cell(cell.id, False, cell.source[start:end]))
        for title, start, end in zip(titles, cuts, cuts[1:], strict=False)
        if start < end
    ]


def _minutes(lab: LabDefinition, cell: Cell) -> float:
    if not cell.is_code:
        text = _LINK_TARGET.sub("]", IMAGE.sub("", cell.source))
        return _reading(text) + len(IMAGE.findall(cell.source))
    exercises = [work for name, work in lab.exercises.items() if EXERCISE_TAG + name in cell.tags]
    try_its = [lab.try_its[name] for name in cell.arguments_of("try_it") if name in lab.try_its]
    steps = [step for try_it in try_its for step in try_it.steps]
    return (
        _reading(cell.source)
        + min(_reading(cell.output), 1)  # a long table is searched, and not read
        + len(cell.arguments_of("predict"))
        + sum(1 + _reading(f"{step.ask} {step.see}") for step in steps)
        + sum(exercise.minutes for exercise in exercises)
        + EXERCISE_MINUTES * len(re.findall(r"^lab\.drill\(", cell.source, re.MULTILINE))
    )


def _reading(text: str) -> float:
    return sum(any(map(str.isalnum, word)) for word in text.split()) / _WORDS_A_MINUTE
