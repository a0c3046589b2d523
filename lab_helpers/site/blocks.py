"""A recorded lab as the blocks of its page, and the prediction that each one waits for.

Nothing may give a prediction away before it is made. So what follows one is hidden, up to the
next scene under a new heading. Only the text under a heading is always there.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from lab_helpers.course.cells import HEADING_OR_CODE, Cell
from lab_helpers.course.definitions import EXERCISE_TAG
from lab_helpers.course.drills.engine import DRILL
from lab_helpers.course.notebooks import NEW_SCENE
from lab_helpers.site.editor import Take
from lab_helpers.site.lab_recording import PlayedDrill, RecordedLab

# The page has a card of its own for each of these.
_CARD_CALL = re.compile(
    rf'^lab\.((predict|reveal|try_it)\(.*\)|check\("{DRILL}"\))$\n?', re.MULTILINE
)


@dataclass(frozen=True)
class PageBlock:
    kind: Literal["prose", "cell", "question", "verdict", "try it", "exercise", "drill", "notice"]
    text: str = ""  # Markdown, or code
    name: str = ""  # of the question, "Try it" or exercise
    take: Take | None = None
    drill: PlayedDrill | None = None
    waits_for: str = ""
    result_waits_for: str = ""  # an experiment's code is shown before its result

    @property
    def heading(self) -> tuple[int, str]:
        """Its level is 0 if it has none."""
        found = HEADING_OR_CODE.match(self.text) if self.kind == "prose" else None
        return (len(found["level"]), found["title"]) if found and found["title"] else (0, "")


def blocks_of(recorded: RecordedLab) -> Iterator[PageBlock]:
    asked: list[str] = []  # questions whose experiment is under way
    answered, is_new_round, was_visible = "", False, False
    blocks = list(_plain_blocks(recorded))
    revealed = {block.name for block in blocks if block.kind == "verdict"}
    for block in blocks:
        is_new_round = is_new_round or block.heading[0] > 0
        begins_scene = block.kind == "try it" or NEW_SCENE.search(block.text)
        if is_new_round and block.kind != "prose" and begins_scene:
            answered = ""
        waits_for = "" if is_new_round and block.kind == "prose" else answered
        if block.kind == "verdict" and block.name in asked:
            waits_for = answered = block.name
            asked, is_new_round = [name for name in asked if name != block.name], False
        elif waits_for and was_visible:
            yield PageBlock("notice", name=waits_for)
        was_visible = is_new_round and not waits_for
        result_waits_for = asked[-1] if asked and block.kind == "cell" else ""
        yield replace(block, waits_for=waits_for, result_waits_for=result_waits_for)
        asked += [block.name] if block.kind == "question" and block.name in revealed else []


def _plain_blocks(recorded: RecordedLab) -> Iterator[PageBlock]:
    exercise = ""
    for each in recorded.cells:
        cell = each.cell
        tags = (tag for tag in cell.tags if tag.startswith(EXERCISE_TAG))
        if not cell.is_code:
            yield from (PageBlock("prose", text) for text in _cut_at_headings(cell.source))
        elif exercise:  # these cells are part of its answers
            exercise = "" if exercise in cell.arguments_of("check") else exercise
        elif exercise := next(tags, "").removeprefix(EXERCISE_TAG):
            yield PageBlock("exercise", cell.source, exercise)
        elif cell.source.strip():
            yield from _code_blocks(cell, each.take)
        if each.drill:
            yield PageBlock("drill", name=f"{DRILL}-{cell.id}", drill=each.drill)


def _code_blocks(cell: Cell, take: Take | None) -> Iterator[PageBlock]:
    code = _CARD_CALL.sub("", cell.source).strip()
    reveals, try_its = cell.arguments_of("reveal"), cell.arguments_of("try_it")
    if code:
        yield PageBlock("cell", code, take=None if reveals or try_its else take)
    yield from (PageBlock("try it", name=name, take=take) for name in try_its)
    for name in reveals:
        yield PageBlock("verdict", name=name, take=take if name == reveals[-1] else None)
    yield from (PageBlock("question", name=name) for name in cell.arguments_of("predict"))


def _cut_at_headings(text: str) -> list[str]:
    starts = [found.start() for found in HEADING_OR_CODE.finditer(text) if found["title"]]
    pieces = (text[start:end] for start, end in pairwise([0, *starts, len(text)]))
    return [piece for piece in pieces if piece.strip()]
