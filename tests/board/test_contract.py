"""The board's JavaScript and CSS against board/contract.py, in Chromium, with no cluster."""

import re
import shutil
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import get_args

import pytest

from lab_helpers import board
from lab_helpers.board.contract import Effect, Frame, Inspection
from lab_helpers.board.frames import FrameEncoder
from lab_helpers.board.widget import Board
from lab_helpers.model.objects import ZONE, uid_of
from lab_helpers.model.pod_state import PodState
from scripts import jupyter_driver
from tests.board import samples
from tests.board.schema import declared_in, schema_of, validate
from tests.prerequisites import give_up

FOLDER = Path(board.__file__).parent
SCHEMAS = {"frame": schema_of(Frame), "inspection": schema_of(Inspection)}
GONE = "gone"  # the one state that only the browser knows

WATCHED_PLAY = """async ([steps, schemas]) => {
    const { play, read, undeclared, watchFrames } = await import("./stand_in.js");
    await watchFrames(schemas.frame);
    const pages = await play((await import("./js/board.js")).render, steps, schemas);
    return { pages, read: [...read], undeclared: [...undeclared] };
}"""
LOADED_PLAY = """async (steps) => {
    const { importText, play } = await import("./stand_in.js");
    return play((await importText(steps[0].board._esm)).default.render, steps);
}"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """A static site below a path, which has the board's js/ as it is."""
    if not jupyter_driver.find_chromium():
        give_up("there is no chromium on the PATH")
    site = tmp_path_factory.mktemp("site")
    shutil.copytree(FOLDER / "js", site / "course" / "js")
    shutil.copy(Path(__file__).with_name("stand_in.js"), site / "course")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with jupyter_driver.chromium() as browser:
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/course/")
            yield page
        server.shutdown()


@pytest.fixture(scope="module")
def steps():
    widget, encoder = Board(group_by=ZONE), FrameEncoder()
    traits = widget.get_state()
    widget.close()

    def feed(frame):
        base, changes = encoder.encode(frame)
        return {"base": base, "changes": changes, "sent_at": 2e9}

    before, after = samples.frames()
    selection = {"pod": uid_of(samples.SELECTED), "inspection": samples.scored_inspection()}
    return [
        {"board": traits, "feed": feed(before)},
        {"feed": feed(after)},
        {"board": selection | {"node": "a1", "threatened": ["uid-guest"]}},
        {"feed": feed(after | {"compact": True}), "click": "[data-action=system]"},
        {"feed": feed(after | {"connected": False})},
    ]


@pytest.fixture(scope="module")
def played(page, steps):
    return page.evaluate(WATCHED_PLAY, [steps, SCHEMAS]) | {"errors": page.page_errors()}


@pytest.fixture(scope="module")
def elements(played):
    """The attributes of everything that was drawn."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda _tag, attributes: found.append(dict(attributes))
    parser.feed("".join(played["pages"]))
    return found


def test_the_producers_keep_to_the_contract():
    for frame in samples.frames():
        validate(frame, Frame)
    validate(samples.scored_inspection(), Inspection)


def test_the_board_reads_nothing_that_is_not_declared(played):
    assert played["undeclared"] == []
    assert played["errors"] == []
    assert re.findall(r".{0,40}(?:undefined|null|NaN|\[object)", "".join(played["pages"])) == []


def test_the_board_reads_every_declared_field_and_meets_every_value(played):
    declared = {name for schema in SCHEMAS.values() for name in declared_in(schema)}
    assert declared - set(played["read"]) == set()


def test_the_scripts_name_the_pod_states_once_and_as_python_does(page):
    states = page.evaluate("async () => ({ ...(await import('./js/pod_state.js')) })")
    assert states == {state.name: state.value for state in PodState} | {"GONE": GONE}
    for file in FOLDER.glob("js/*.js"):
        assert not re.findall(r"""\bstate(?::| [!=]==?) ["'`].*""", file.read_text()), file.name


def test_each_state_and_each_effect_has_a_sign_of_its_own(played):
    pages = "".join(played["pages"])
    states = dict(re.findall(r'data-state="([^"]*)"[^>]*><span class="sl-sign">([^⚠<])<', pages))
    effects = dict(re.findall(r'data-effect="(\w+)"[^>]*>(.)<', pages))
    assert (set(states), set(effects)) == ({*PodState, GONE}, set(get_args(Effect)))
    assert (len(set(states.values())), len(set(effects.values()))) == (len(states), len(effects))


def test_the_style_sheets_select_only_what_is_drawn(elements):
    """So a state, an effect or a kind of step can't be renamed and leave its style behind."""
    sheets = [file for file in FOLDER.glob("css/*.css") if file.name != "controls.css"]
    css = "".join(file.read_text() for file in sheets)
    selected = set(re.findall(r"""\[(data-(?!jp-)[\w-]+)(?:=["']?([^]"']*))?""", css))
    drawn = {
        (name, value) for each in elements for name in each for value in (each[name] or "", "")
    }
    assert ("data-state", PodState.RUNNING) in selected
    assert selected - drawn == set()
    classes = {name for each in elements for name in each.get("class", "").split()}
    assert set(re.findall(r"\.(sl-[\w-]+)", css)) - classes == set()


def test_every_shade_and_colour_that_is_drawn_has_a_style(elements):
    drawn = {each["data-shade"] for each in elements if "data-shade" in each}
    assert drawn == set(re.findall(r'data-shade="(\w+)"', Board._css))
    used = {name for e in elements for name in re.findall(r"var\((--[\w-]+)", e.get("style", ""))}
    assert used <= set(re.findall(r"(--[\w-]+):", Board._css))


def test_the_kernels_copy_draws_what_the_static_files_draw_and_fetches_nothing(page, steps, played):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    pages = page.evaluate(LOADED_PLAY, steps)
    assert pages[:2] == played["pages"][:2]  # in later ones, a pod may or may not have faded yet
    assert 'class="sl-score-row"' in pages[3]
    assert [url for url in requests if not url.startswith("blob:")] == []


def test_the_loader_gives_each_file_its_own_scope_and_runs_it_once(page):
    modules = {
        "board.js": 'import { a } from "./a.js"; import { b } from "./b.js";'
        "export const render = () => [a, b];",
        "a.js": 'import { next } from "./count.js"; const x = "a"; export const a = x + next();',
        "b.js": 'import { next } from "./count.js"; const x = "b"; export const b = x + next();',
        "count.js": "let count = 0; export const next = () => ++count;",
    }
    load = """async ([loader, modules]) => {
        const { importText } = await import("./stand_in.js");
        return (await importText(loader)).default.render({ model: { get: () => modules } });
    }"""
    assert page.evaluate(load, [Board._esm, modules]) == ["a1", "b2"]


def test_the_browser_puts_together_the_frame_that_was_encoded(page):
    before, after = samples.frames()
    crowd = [after["pods"][0] | {"uid": str(number)} for number in range(300)]
    frames = [before, after, after | {"pods": crowd}, before | {"pods": crowd[1:]}]
    texts = list(map(FrameEncoder().encode, frames))
    assert texts[1][0] != texts[2][0] == texts[3][0]
    follow = """async (texts) => {
        const frames = new (await import("./js/frames.js?unwatched")).Frames();
        return texts.map(([base, changes]) => {
            frames.follow(new Map(Object.entries({ base, changes })));
            return frames.current;
        });
    }"""

    def in_order(frame):
        return frame | {"pods": sorted(frame["pods"], key=lambda pod: pod["uid"])}

    assert list(map(in_order, page.evaluate(follow, texts))) == list(map(in_order, frames))
