"""Measures text without a font, so that every machine draws the same files.

The canvas pins each run of text to the width given here, so the layout holds in any font.
"""

import re
from typing import Literal, NamedTuple

Face = Literal["plain", "bold", "code"]

SANS = "Helvetica, Arial, 'Liberation Sans', Inter, sans-serif"
MONO = "Menlo, Consolas, 'Liberation Mono', 'DejaVu Sans Mono', monospace"

# Helvetica's widths in hundredths of an em. The digits, and whatever is not listed, have 56.
_USUAL, _CODE = 56, 60
_PLAIN = {
    22: "ijl'",
    28: " !,./:;I[]ft",
    33: "()-r",
    50: "Jcksvxyz",
    58: "+=<>×−≤",
    61: "FTZ",
    67: "ABEKPSVXY",
    72: "CDHNRUw",
    78: "GOQ",
    83: "Mm",
    92: "%W",
}
_BOLD = {
    28: " ,./Iijl'",
    33: "!():;[]-ft",
    39: "r",
    50: "z",
    58: "+=<>×−≤",
    61: "?FLTZbdghnopqu",
    67: "EPSVXY",
    72: "ABCDHKNRU",
    78: "GOQw",
    83: "M",
    89: "%m",
    94: "W",
}


class Run(NamedTuple):
    """Words in one face, and where they stand in their line."""

    words: str
    face: Face
    start: float
    width: float


def _width(words: str, face: Face, size: float) -> float:
    if face == "code":
        return len(words) * _CODE * size / 100
    table = _BOLD if face == "bold" else _PLAIN
    widths = {letter: width for width, letters in table.items() for letter in letters}
    return sum(widths.get(letter, _USUAL) for letter in words) * size / 100


def runs(line: str, size: float) -> list[Run]:
    """Splits a line at its `code` and its *bold* words."""
    faces: dict[str, Face] = {"`": "code", "*": "bold"}
    found, x = [], 0.0
    for part in re.split(r"(`.+?`|\*.+?\*)", line):
        face = faces.get(part[:1], "plain")
        words = part if face == "plain" else part[1:-1]
        # SVG drops the spaces at each end of a text, so they become a gap.
        if ink := words.strip():
            gap = _width(words[: words.index(ink)], face, size)
            found.append(Run(ink, face, x + gap, _width(ink, face, size)))
        x += _width(words, face, size)
    return found


def width_of(line: str, size: float = 12) -> float:
    return max((run.start + run.width for run in runs(line, size)), default=0)
