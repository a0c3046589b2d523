"""Boxes, text and lines, written as an SVG that needs no script and no font of its own."""

import math
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from scripts.diagrams.colours import INK, LINE, PAGE, QUIET, Colour
from scripts.diagrams.lettering import MONO, SANS, runs, width_of

WIDTH = 580  # of a notebook's column beside the dock, on a laptop
LEFT, RIGHT = 16, WIDTH - 16

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Dash = Literal["5 4", "1.5 3"]
DASHED: Dash = "5 4"
DOTTED: Dash = "1.5 3"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def cx(self) -> float:
        return self.x + self.width / 2

    @property
    def cy(self) -> float:
        return self.y + self.height / 2

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [Box(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]


def left_edge(x: float, width: float, align: Align) -> float:
    return x - width * {"left": 0, "centre": 0.5, "right": 1}[align]


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _points(*points: Point) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


class Canvas:
    """`title` is also drawn, as the heading. `description` serves as the alternative text."""

    def __init__(self, title: str, description: str, height: int) -> None:
        self._dark_rules: set[str] = set()
        self._root = ElementTree.Element(
            "svg",
            {"font-family": SANS, "stroke-linecap": "round", "stroke-linejoin": "round"},
            xmlns="http://www.w3.org/2000/svg",
            width=str(WIDTH),
            height=str(height),
            viewBox=f"0 0 {WIDTH} {height}",
            role="img",
        )
        ElementTree.SubElement(self._root, "title").text = title
        ElementTree.SubElement(self._root, "desc").text = description
        self._style = ElementTree.SubElement(self._root, "style")
        self.box(Box(0.5, 0.5, WIDTH - 1, height - 1), PAGE, LINE, radius=12)
        self.text(LEFT, 24, f"*{title}*", size=15)

    def _add(
        self, tag: str, fill: Colour | None, stroke: Colour | None, **values: str | float | None
    ) -> ElementTree.Element:
        element = ElementTree.SubElement(self._root, tag)
        for name, value in values.items():
            if value is not None:
                text = value if isinstance(value, str) else _number(value)
                element.set(name.replace("_", "-"), text)
        # Light colours are attributes, so a program that reads no CSS still shows them.
        element.set("fill", "none")
        classes = []
        for paint, colour in (("fill", fill), ("stroke", stroke)):
            if colour:
                element.set(paint, colour.light)
                classes.append(f"{paint}-{colour.dark[1:]}")
                self._dark_rules.add(f".{classes[-1]} {{ {paint}: {colour.dark} }}")
        element.set("class", " ".join(classes))
        return element

    def box(
        self,
        box: Box,
        fill: Colour | None,
        stroke: Colour | None = None,
        *,
        radius: float = 7,
        weight: float | None = None,
        dash: Dash | None = None,
    ) -> Box:
        outline = {"rx": radius, "stroke_width": weight, "stroke_dasharray": dash}
        self._add("rect", fill, stroke, **box._asdict(), **outline)
        return box

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._add("circle", fill, None, cx=x, cy=y, r=radius)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        colour: Colour = INK,
        *,
        size: float = 12,
        align: Align = "left",
    ) -> None:
        """`y` is the middle of the first line. The words may have `code` and *bold* parts."""
        for number, line in enumerate(words.split("\n")):
            left = left_edge(x, width_of(line, size), align)
            for run in runs(line, size):
                self._add(
                    "text",
                    colour,
                    None,
                    x=left + run.start,
                    y=round(y + size * 0.35 + number * (size + 4)),
                    font_size=size,
                    font_weight="bold" if run.face == "bold" else None,
                    font_family=MONO if run.face == "code" else None,
                    textLength=run.width,
                    lengthAdjust="spacingAndGlyphs",
                ).text = run.words

    def line(
        self, *points: Point, colour: Colour = QUIET, weight: float = 1.5, dash: Dash | None = None
    ) -> None:
        path = _points(*points)
        self._add("polyline", None, colour, points=path, stroke_width=weight, stroke_dasharray=dash)

    def arrow(self, *points: Point, colour: Colour = QUIET, weight: float = 1.5) -> None:
        neck = self._head(points[-2], points[-1], colour, weight)
        self.line(*points[:-1], neck, colour=colour, weight=weight)

    def bent_arrow(self, start: Point, corner: Point, tip: Point, colour: Colour) -> None:
        """A curve that sets out towards `corner`, and arrives from it."""
        neck = self._head(corner, tip, colour, 2.5)
        path = f"M{_points(start)} Q{_points(corner, neck)}"
        self._add("path", None, colour, d=path, stroke_width=2.5)

    def _head(self, source: Point, tip: Point, colour: Colour, weight: float) -> Point:
        """Draws an arrow's head, and returns where its shaft must end."""
        scale = (4 + 2 * weight) / math.dist(source, tip)
        dx, dy = (tip[0] - source[0]) * scale, (tip[1] - source[1]) * scale
        x, y = tip[0] - dx, tip[1] - dy
        barbs = (x - dy * 0.55, y + dx * 0.55), (x + dy * 0.55, y - dx * 0.55)
        self._add("polygon", colour, None, points=_points(tip, *barbs))
        return x, y

    def svg(self) -> str:
        rules = "".join(f"    {rule}\n" for rule in sorted(self._dark_rules))
        self._style.text = f"@media (prefers-color-scheme: dark) {{\n{rules}  }}"
        ElementTree.indent(self._root)
        notice = "<!-- Written by `python -m scripts.diagrams`. Edit that, and run it again. -->"
        return f"{ElementTree.tostring(self._root, encoding='unicode')}\n{notice}\n"
