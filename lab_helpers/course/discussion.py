"""The discussion questions of a lab's instructor.md, with their model answers."""

import re

from lab_helpers.course.definitions import LabDefinition

_SECTION = re.compile(r"^##\sTo\sdiscuss\s*$(.*?)(?=^##\s|\Z)", re.MULTILINE | re.DOTALL)


def discussion_of(lab: LabDefinition) -> dict[str, str]:
    """Each `###` heading under "To discuss", and the Markdown below it."""
    path = lab.folder / "instructor.md"
    section = path.exists() and _SECTION.search(path.read_text("utf-8-sig", errors="replace"))
    entries = re.split(r"^###\s", section[1], flags=re.MULTILINE)[1:] if section else []
    parts = (entry.partition("\n") for entry in entries)
    return {question.strip(): answer.strip() for question, _, answer in parts}
