"""The authoring rules of version 2 that keep a lab fair, and its stated time honest."""

import re
from collections.abc import Iterator

from lab_helpers.course import timing
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.cells import IMAGE, Cell, cells_of, pictures_of
from lab_helpers.course.definitions import (
    BLANK,
    EXERCISE_MINUTES,
    EXERCISE_TAG,
    Exercise,
    LabDefinition,
    Question,
)
from lab_helpers.course.discussion import discussion_of
from lab_helpers.course.validation.tricks import working_tricks
from lab_helpers.text.wording import joined

_GIVES_A_REASON = re.compile(r"\b(since|because|as it|as they)\b")
_MYTHS_FOR_ONE_TRUE = 4


def broken_teaching_rules(lab: LabDefinition) -> Iterator[str]:
    cells = cells_of(lab)
    yield from _pictures(lab, cells)
    yield from _try_its(lab, cells)
    for question in lab.questions.values():
        yield from (f"question {question.name} {p}" for p in _options(question))
    yield from working_tricks(list(lab.questions.values()))
    true = [name for name in lab.myths if lab.questions[name].is_myth_true]
    if len(true) < len(lab.myths) // _MYTHS_FOR_ONE_TRUE:
        yield f"{len(true)} of its {len(lab.myths)} myths are true; make one in four true"
    for exercise in lab.exercises.values():
        yield from (f"exercise {exercise.name} {p}" for p in _exercise(exercise, cells))
    if lab.exercises:
        yield from _times(lab)
        yield from _opening(lab, cells[0])
        for asked, answer in discussion_of(lab).items():
            if not answer:
                yield f"instructor.md has no model answer below {asked!r}"


def _pictures(lab: LabDefinition, cells: list[Cell]) -> Iterator[str]:
    for image in (i for cell in cells if not cell.is_code for i in IMAGE.finditer(cell.source)):
        if not image["alt"].strip():
            yield f"the picture {image['path']} has no alternative text"
        if ":" not in image["path"] and image["path"] not in pictures_of(lab):
            yield f"the picture {image['path']} is not in {lab.notebook.parent}"


def _try_its(lab: LabDefinition, cells: list[Cell]) -> Iterator[str]:
    shown = [name for cell in cells for name in cell.arguments_of("try_it")]
    for name, try_it in lab.try_its.items():
        if name not in shown:
            yield f'the Try it {name} needs a cell with `lab.try_it("{name}")`'
        for number, step in enumerate(try_it.steps, start=1):
            if not (step.expect or step.holds):
                yield f"step {number} of the Try it {name} needs `expect` or `holds`"


def _options(question: Question) -> Iterator[str]:
    texts = [option.says for option in question.options.values()]
    lengths = [len(text.split()) for text in texts]
    if max(lengths) - min(lengths) > max(3, min(lengths) / 2):
        yield f"has options of {min(lengths)} and {max(lengths)} words; make them alike in length"
    if len({bool(_GIVES_A_REASON.search(text)) for text in texts}) > 1:
        yield "gives a reason in only some options; keep reasons for `why`"


def _exercise(exercise: Exercise, cells: list[Cell]) -> Iterator[str]:
    starters = [cell.source for cell in cells if EXERCISE_TAG + exercise.name in cell.tags]
    if starters and BLANK not in exercise.with_blanks(starters[0]):
        yield f"needs `blanks`, which put {BLANK} in place of the solution's key parts"
    if exercise.minutes < EXERCISE_MINUTES:
        yield f"may not have fewer `minutes` than {EXERCISE_MINUTES}"


def _times(lab: LabDefinition) -> Iterator[str]:
    sections = timing.sections_of(lab)
    main, deeper = (timing.exact_minutes(sections, is_deeper) for is_deeper in (False, True))
    if main > timing.LONGEST_MAIN_PATH:
        parts = "; ".join(f"{s.title}: {s.minutes:.1f}" for s in sections if not s.is_deeper)
        yield (
            f"its main path takes {main:.1f} minutes, and may take {timing.LONGEST_MAIN_PATH}. "
            f"Move some of it below a heading `## {timing.GO_DEEPER}` ({parts})"
        )
    for key, minutes in (("minutes", main), ("deeper_minutes", deeper)):
        if getattr(lab, key) != timing.rounded(minutes):
            yield f"lab.yaml must say `{key}: {timing.rounded(minutes)}`; it takes {minutes:.1f}"


def _opening(lab: LabDefinition, first: Cell) -> Iterator[str]:
    earlier = {other.id: other for other in all_labs() if other.id < lab.id}
    if unknown := [name for name in lab.builds_on if name not in earlier]:
        yield f"`builds_on` must hold ids of earlier labs, such as 02-labels, not {unknown[0]!r}"
        return
    line = f"**Time:** {lab.minutes} minutes"
    if lab.deeper_minutes:
        line += f", and {lab.deeper_minutes} more for “{timing.GO_DEEPER}”"
    line += "."
    if links := [f"[{earlier[n].heading}]({earlier[n].notebook.name})" for n in lab.builds_on]:
        line += f" **Builds on:** {joined(links)}."
    if line not in first.source:
        yield f"its first cell must say: {line}"
