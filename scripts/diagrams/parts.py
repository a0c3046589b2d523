"""The shapes that the board has too. A chip or a pod is placed by the middle of its height."""

from typing import Literal

from scripts.diagrams.canvas import DASHED, DOTTED, Align, Box, Canvas, Dash, left_edge
from scripts.diagrams.colours import (
    ACCENT,
    BAD,
    BLACK,
    CARD,
    GOOD,
    GROUND,
    INK,
    LINE,
    PAGE,
    QUIET,
    WARN,
    WHITE,
    Colour,
    tint,
)
from scripts.diagrams.lettering import width_of

State = Literal["running", "waiting", "starting", "failed", "gone"]
_OUTLINES: dict[State, Dash] = {"waiting": DASHED, "gone": DOTTED}


def zone(c: Canvas, box: Box, name: str = "") -> Box:
    """The tinted ground under things that belong together."""
    c.box(box, GROUND, radius=9)
    c.text(box.x + 8, box.y + 12, name and f"*{name}*", QUIET)
    return box


def card(c: Canvas, box: Box, tone: Colour | None = None) -> Box:
    return c.box(box, tint(tone, 0.06) if tone else CARD, tone or LINE)


def node(c: Canvas, box: Box, name: str, tone: Colour | None = None) -> Box:
    card(c, box, tone)
    c.text(box.x + 8, box.y + 14, f"*{name}*", size=12.5)
    return box


def tray(c: Canvas, box: Box) -> Box:
    c.box(box, tint(WARN, 0.05), WARN, radius=9, dash=DASHED)
    c.text(box.x + 10, box.y + 14, "*Waiting for a node*", WARN)
    return box


def pod(
    c: Canvas,
    x: float,
    y: float,
    name: str,
    colour: Colour,
    state: State = "running",
    *,
    badge: str = "",
    align: Align = "left",
) -> Box:
    width = 27 + width_of(f"*{name}*") + (width_of(f"*{badge}*") + 9 if badge else 0)
    box = Box(left_edge(x, width, align), y - 11, width, 22)
    fill, ink = (colour, WHITE) if state == "running" else (tint(colour, 0.16), INK)
    c.box(box, fill, colour, radius=11, weight=1.5, dash=_OUTLINES.get(state))
    _sign(c, box.x + 11, y, state, fill)
    c.text(box.x + 19, y, f"*{name}*", ink)
    if badge:
        _badge(c, box.right - 3, y, badge)
    return box


def _sign(c: Canvas, x: float, y: float, state: State, ground: Colour) -> None:
    if state == "running":
        c.disc(x, y, 3.5, WHITE)
    elif state == "gone":
        _cross(c, x, y, BAD)
    elif state == "failed":
        c.line((x, y - 4), (x, y + 1), colour=BAD, weight=2)
        c.disc(x, y + 4.2, 1.2, BAD)
    else:
        c.disc(x, y, 4, INK)
        c.disc(x, y, 2.7, ground)
        if state == "starting":
            c.box(Box(x - 3, y - 2.7, 3, 5.4), INK, radius=1)


def _badge(c: Canvas, right: float, y: float, words: str) -> None:
    width = width_of(f"*{words}*") + 10
    box = c.box(Box(right - width, y - 7.5, width, 15), WHITE, radius=7.5)
    c.text(box.cx, y, f"*{words}*", BLACK, align="centre")


def chip(c: Canvas, x: float, y: float, words: str, colour: Colour, align: Align = "left") -> Box:
    lines = words.splitlines()
    width = max(map(width_of, lines)) + 10
    box = Box(left_edge(x, width, align), y - 9, width, 2 + 16 * len(lines))
    c.box(box, tint(colour, 0.11), radius=4)
    c.text(box.x + 5, y, words, colour)
    return box


def label(c: Canvas, x: float, y: float, words: str, align: Align = "left") -> Box:
    return chip(c, x, y, words, INK, align)


def taint(c: Canvas, x: float, y: float, words: str, align: Align = "left") -> Box:
    return chip(c, x, y, words, BAD if words.endswith(":NoExecute") else WARN, align)


def _cross(c: Canvas, x: float, y: float, colour: Colour) -> None:
    c.line((x - 3, y - 3), (x + 3, y + 3), colour=colour, weight=1.8)
    c.line((x - 3, y + 3), (x + 3, y - 3), colour=colour, weight=1.8)


def verdict(c: Canvas, x: float, y: float, is_good: bool, words: str = "") -> None:
    """A green tick or a red cross around the point, and words after it."""
    colour = GOOD if is_good else BAD
    c.disc(x, y, 8, colour)
    if is_good:
        c.line((x - 3.7, y + 0.3), (x - 1, y + 3), (x + 3.7, y - 2.8), colour=PAGE, weight=1.8)
    else:
        _cross(c, x, y, PAGE)
    c.text(x + 13, y, words, colour)


def step(c: Canvas, x: float, y: float, number: int, colour: Colour = ACCENT) -> None:
    c.disc(x, y, 10, colour)
    c.text(x, y, f"*{number}*", PAGE, align="centre")
