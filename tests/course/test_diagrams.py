"""The labs' diagrams: that they are current, look like the board, and can be read."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from scripts import diagrams, jupyter_driver
from scripts.diagrams import colours
from scripts.diagrams.canvas import Box, Canvas
from tests.prerequisites import give_up

DRAWINGS = diagrams.drawings()
THEME = diagrams.FOLDER.parents[1] / "lab_helpers/board/css/theme.css"
NAMESPACES = {"": "http://www.w3.org/2000/svg"}

# Each text's place and colour, and the topmost filled shape under each of its corners.
TEXTS = """() => {
  const shapes = [...document.querySelectorAll("rect, circle, polygon")].reverse()
    .filter(shape => getComputedStyle(shape).fill !== "none");
  const ground = (x, y) => {
    const shape = shapes.find(each => each.isPointInFill(new DOMPoint(x, y)));
    return shape ? getComputedStyle(shape).fill : null;
  };
  return [...document.querySelectorAll("text")].map(text => {
    const { fill, fontSize } = getComputedStyle(text), size = parseFloat(fontSize);
    const { x, width } = text.getBBox(), baseline = text.y.baseVal[0].value;
    const [left, right, top, bottom] = [x + 1, x + width - 1, baseline - 0.75 * size, baseline + 1];
    const grounds = [left, right].flatMap(side => [ground(side, top), ground(side, bottom)]);
    return { words: text.textContent, fill, size, left, right, top, bottom, grounds };
  });
}"""


@pytest.fixture(scope="module")
def page():
    if not jupyter_driver.find_chromium():
        give_up("there is no chromium on the PATH")
    with jupyter_driver.chromium() as browser:
        yield browser.new_page()


def luminance(rgb):
    parts = [int(part) / 255 for part in re.findall(r"\d+", rgb)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def faults(page, svg, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_content(svg)
    texts = page.evaluate(TEXTS)
    assert texts
    for text in texts:
        ground, *others = set(text["grounds"])
        if text["size"] < 12:
            yield f"{text['words']} is too small"
        if None in text["grounds"]:
            yield f"{text['words']} leaves the canvas"
        elif others:
            yield f"{text['words']} crosses an edge"
        elif contrast(text["fill"], ground) < 4.5:
            yield f"{text['words']} is too faint"
    for a, b in combinations(texts, 2):
        across = a["left"] < b["right"] and b["left"] < a["right"]
        if across and a["top"] < b["bottom"] and b["top"] < a["bottom"]:
            yield f"{a['words']} overlaps {b['words']}"


def test_the_files_are_what_the_code_draws():
    files = {path.name: path.read_text(encoding="utf-8") for path in diagrams.FOLDER.glob("*.svg")}
    stale = [name for name in files | DRAWINGS if files.get(name) != DRAWINGS.get(name)]
    assert not stale, "Run `python -m scripts.diagrams`, and delete any file that it doesn't draw."


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_diagram_says_in_words_what_it_teaches(name):
    root = ElementTree.fromstring(DRAWINGS[name])
    assert root.findtext("title", namespaces=NAMESPACES)
    description = root.findtext("desc", namespaces=NAMESPACES)
    assert 1 <= len(re.findall(r"\.(?: |$)", description)) <= 3
    assert not set(description) & set("[]`*"), "It must serve as a Markdown image's text."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_text_can_be_read(page, scheme):
    found = {name: list(faults(page, svg, scheme)) for name, svg in DRAWINGS.items()}
    assert {name: each for name, each in found.items() if each} == {}


def test_text_that_cannot_be_read_is_found(page):
    c = Canvas("Faults", "One of each.", 200)
    c.text(20, 50, "small", size=9)
    c.text(560, 50, "outside")
    c.box(Box(20, 70, 20, 20), colours.GROUND)
    c.text(25, 80, "too long")
    c.text(20, 110, "black", colours.BLACK)
    c.text(20, 140, "under")
    c.text(30, 144, "over")
    in_both = {
        "small is too small",
        "outside leaves the canvas",
        "too long crosses an edge",
        "under overlaps over",
    }
    assert set(faults(page, c.svg(), "light")) == in_both
    assert set(faults(page, c.svg(), "dark")) == in_both | {"black is too faint"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_are_the_boards(page, scheme):
    # The board takes its surface and its ink from JupyterLab's theme.
    jupyter = {"light": "", "dark": "--jp-layout-color1: #212121; --jp-ui-font-color0: #fff"}
    page.set_content(
        f'<style>{THEME.read_text(encoding="utf-8")}</style><body style="{jupyter[scheme]}" '
        f'data-jp-theme-light="{str(scheme == "light").lower()}"><p class="sl-display">'
    )
    as_srgb = """(board, name) => {
      board.style.background = `color-mix(in srgb, var(--sl-${name}), var(--sl-${name}))`;
      return getComputedStyle(board).backgroundColor;
    }"""
    names = ("ink", "quiet", "ground", "card", "line", "accent", "good", "warn", "bad")
    ours = {name: getattr(colours, name.upper()) for name in names}
    for name, colour in (ours | {"workload-system": colours.SYSTEM}).items():
        shown = page.locator(".sl-display").evaluate(as_srgb, name)
        parts = [255 * float(part) for part in re.findall(r"[\d.]+", shown)]
        assert list(bytes.fromhex(getattr(colour, scheme)[1:])) == pytest.approx(parts, abs=1), name
