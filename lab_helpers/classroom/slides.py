"""Slides for a lab, made from its own notebook and files, so that they can't drift from it."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab_helpers.classroom.formats import write_files
from lab_helpers.course import timing
from lab_helpers.course.cells import HEADING_OR_CODE, IMAGE, Cell, pictures_of
from lab_helpers.course.definitions import EXERCISE_TAG, LabDefinition, Question
from lab_helpers.course.discussion import discussion_of
from lab_helpers.course.tasks import task_of
from lab_helpers.text.markup import render

_SUMMARY = "What to remember"
_LOCAL_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)]*\)")  # it leads nowhere from a slide
# The title slide has the first two, and the rest is for someone who has the notebook open.
_NOT_FOR_THE_ROOM = re.compile(r"^# |\*\*Time:\*\*|glossary\.md|Shift\+Enter")


@dataclass(frozen=True)
class Slide:
    kind: str  # slides.html draws each kind
    label: str = ""  # small, above the title
    title: str = ""
    markdown: str = ""
    picture: str = ""  # a data URI; `markdown` is then its alternative text
    question: Question | None = None


def write_slides(labs: Sequence[LabDefinition], folder: Path) -> list[str]:
    """Returns the names of the files."""
    return write_files("the slides", {f"{lab.id}.html": page_of(lab) for lab in labs}, folder)


def page_of(lab: LabDefinition) -> str:
    sections = timing.sections_of(lab)
    main = [section for section in sections if not section.is_deeper]
    plan = [(section.title, max(1, round(section.minutes))) for section in main[1:]]
    return render("classroom/slides.html", lab=lab, plan=plan, slides=slides_of(lab))


def slides_of(lab: LabDefinition) -> list[Slide]:
    """In the notebook's order, so that no picture comes before the question that it answers."""
    sections, pictures = timing.sections_of(lab), pictures_of(lab)

    def part(is_deeper: bool) -> list[Slide]:
        chosen = (section for section in sections if section.is_deeper == is_deeper)
        return [slide for section in chosen for slide in _slides(lab, section, pictures)]

    slides = [Slide("title", title=lab.heading, markdown=lab.summary)]
    if opening := _opening(sections[0].cells):
        slides.append(Slide("text", "The story", markdown=opening))
    slides += part(is_deeper=False)
    for asked, answer in discussion_of(lab).items():
        slides.append(Slide("discussion", "To discuss", asked))
        slides.append(Slide("text", "One answer", asked, _for_a_slide(answer)))
    if deeper := part(is_deeper=True):
        time = f"{lab.deeper_minutes} more minutes, for those who have time."
        slides += [Slide("title", title=timing.GO_DEEPER, markdown=time), *deeper]
    # Last, since a later heading can give an earlier answer away.
    return [*slides, Slide("plan", "For the instructor", "The main path's minutes")]


def _slides(
    lab: LabDefinition, section: timing.Section, pictures: dict[str, Path]
) -> Iterator[Slide]:
    heading = section.title
    for cell in section.cells:
        if not cell.is_code:
            titles = (match["title"] for match in HEADING_OR_CODE.finditer(cell.source))
            heading = next(reversed(list(filter(None, titles))), heading)
            for image in IMAGE.finditer(cell.source):
                if path := pictures.get(image["path"]):
                    yield Slide("picture", heading, markdown=image["alt"], picture=_as_uri(path))
        for kind, verb in (("question", "predict"), ("answer", "reveal")):
            for name in cell.arguments_of(verb):
                if question := lab.questions.get(name):
                    yield Slide(kind, heading, question=question)
        for name in cell.arguments_of("try_it"):
            if try_it := lab.try_its.get(name):
                asks = "\n".join(f"1. {step.ask}" for step in try_it.steps)
                yield Slide("text", "On your own board", "Try it", asks)
        for name, exercise in lab.exercises.items():
            if EXERCISE_TAG + name in cell.tags:
                task, label = task_of(lab, name), f"Exercise · {exercise.minutes} minutes"
                yield Slide("text", label, task.title, _for_a_slide(task.markdown))
    if section.title == _SUMMARY:
        points = (p for p in _paragraphs(section.cells) if p.startswith(("- ", "* ", "1. ")))
        yield Slide("text", title=_SUMMARY, markdown=_for_a_slide("\n\n".join(points)))


def _opening(cells: list[Cell]) -> str:
    kept = (text for text in _paragraphs(cells[:1]) if not _NOT_FOR_THE_ROOM.search(text))
    return _for_a_slide("\n\n".join(kept))


def _paragraphs(cells: list[Cell]) -> list[str]:
    return [text for cell in cells if not cell.is_code for text in cell.source.split("\n\n")]


def _for_a_slide(markdown: str) -> str:
    return _LOCAL_LINK.sub(r"\1", IMAGE.sub("", markdown)).strip()


def _as_uri(path: Path) -> str:
    content = base64.b64encode(path.read_bytes()).decode()
    return f"data:{mimetypes.guess_type(path)[0]};base64,{content}"
