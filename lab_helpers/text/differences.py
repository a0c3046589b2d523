"""How two texts differ, line by line."""

import difflib
from collections.abc import Sequence
from typing import Literal

LineChange = Literal["same", "removed", "added", "gap"]


def changed_lines(old: Sequence[str], new: Sequence[str]) -> list[tuple[LineChange, str]]:
    """With one unchanged line on each side of a change, and a gap where lines are left out."""
    lines: list[tuple[LineChange, str]] = []
    for group in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        if lines:
            lines.append(("gap", ""))
        for tag, old_start, old_end, new_start, new_end in group:
            if tag == "equal":
                lines += [("same", line) for line in old[old_start:old_end]]
            else:
                lines += [("removed", line) for line in old[old_start:old_end]]
                lines += [("added", line) for line in new[new_start:new_end]]
    return lines
