"""A team's lab and three puzzles, recorded on the embedded backend, and read in Chromium."""

import os
import re
from contextlib import closing
from unittest.mock import patch

import nbformat
import pytest
from playwright.sync_api import expect

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.scaffold import scaffold
from lab_helpers.course.validation.spare_clusters import THRIFTY_GO
from lab_helpers.reporting import quiet
from lab_helpers.site.build import build_site
from tests.course.puzzles.samples import around, trapped
from tests.site.sites import PHONE, broken_links, compressed_size

pytestmark = [pytest.mark.cluster, pytest.mark.xdist_group("site")]

LAB = "lab-50-pools.html"
PUZZLES = [
    around("taints", 1, "any-value"),
    around("taints", 3, "one-toleration"),
    around("deadlocks", 2, "empty-node-is-spare"),
]
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    configurable: true,
    get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
ODD_TEXT = "<script>window.ran = 1</script> ![far away](https://example.org/a.png)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with patch.dict(os.environ, THRIFTY_GO, SCHEDLAB_COURSE=str(folder / "ours")):
        path = find_lab(scaffold("pools", folder / "ours").name).notebook
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source += f"\n\n{ODD_TEXT}"
        nbformat.write(notebook, path)
        labs, site = ["pools", "practice"], folder / "host" / "a path"
        parts = build_site(site, labs, "embedded", quiet, PUZZLES)
        assert [part.problem for part in parts] == ["", "", ""]
    return site


def scroll_to(element):
    element.evaluate("element => element.scrollIntoView()")


def test_every_link_holds_and_every_page_says_what_it_is(site):
    assert list(broken_links(site)) == []
    assert compressed_size(site, LAB) < 1_000_000
    pages = sorted(site.glob("*.html"))
    assert len(pages) == 7
    for text in (page.read_text() for page in pages):
        assert "A recording of Kubernetes 1.34.3" in text and "make lab" in text


def test_the_front_page_plays_the_deadlock_and_one_click_looks_inside(visit):
    page, board = visit("index.html")
    expect(board.board.locator(".sl-tense")).to_have_text("Recorded · playing")
    page.get_by_role("button", name="Look inside").click()
    expect(board.inspector).to_contain_text("0 of 7 nodes would take it")
    expect(board.node("worker-a1")).to_contain_text("Anti-affinity")
    board.button("Step through the decision").click()
    expect(board.board.locator(".sl-decision")).to_be_visible()
    page.get_by_role("link", name="50 · Pools").click()
    expect(page.get_by_text("<script>window.ran = 1</script>")).to_be_visible()
    expect(page.get_by_role("link", name="far away")).to_be_visible()


def test_a_prediction_is_answered_by_keys_and_only_then_revealed(visit):
    page, board = visit(LAB)
    answer = page.get_by_text("The cluster's answer:")
    scroll_to(page.get_by_role("region", name="Prediction"))
    expect(board.pods("reports")).to_have_count(2)
    expect(answer).to_be_hidden()
    expect(board.button("Step forward")).to_be_disabled()
    expect(board.floor).not_to_contain_text("dedicated")

    page.get_by_role("button", name="They are replaced.").focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Only NoExecute acts on a pod")).to_be_visible()
    expect(answer).to_be_visible()
    expect(board.node("worker-c1")).to_contain_text("dedicated")
    page.keyboard.press("Alt+b")
    expect(board.board.get_by_role("tab", name="Timeline")).to_be_focused()
    page.keyboard.press("Alt+b")
    expect(page.get_by_role("region", name="Prediction")).to_be_focused()

    front, _ = visit("index.html")
    expect(front.get_by_text("1 of 1 predictions made, 0 right")).to_be_visible()
    page.reload()
    expect(answer).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Forget my answers").click()
    expect(page.get_by_role("button", name="I don't know")).to_be_visible()
    expect(answer).to_be_hidden()


def test_a_try_it_and_each_answer_play_with_the_checks_own_words(visit):
    page, board = visit(LAB)
    page.get_by_role("button", name="Play step 1").click()
    expect(board.pods("reports", "waiting")).to_have_count(1)
    expect(page.get_by_text("The first two pods stay")).to_be_visible()

    exercise = page.get_by_role("region", name="Exercise")
    for title, words in {
        "Wrong answer 1": "Not yet:.*outside the analytics pool",
        "Wrong answer 2": "Not yet:.*lost the taint",
        "The solution": "Passed:",
    }.items():
        answer = exercise.locator("details", has=page.get_by_text(title, exact=True))
        answer.locator("summary").click()
        expect(answer.locator(".result")).to_be_hidden()
        answer.get_by_role("button", name="Play it, and check").click()
        expect(answer.locator(".result")).to_contain_text(re.compile(words), use_inner_text=True)
    expect(board.board.locator("[data-node^=worker-c] [data-state=running]")).to_have_count(2)
    board.pods("reports").first.click()
    expect(board.node("worker-c1")).to_contain_text("scored")


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_a_puzzle_grades_a_trap_and_a_right_answer(visit, puzzle):
    for choice, words in ((trapped(puzzle), puzzle.trap.claim), (puzzle.answer, "Right.")):
        page, board = visit(f"practice.html#{puzzle.id}")
        for key in choice:
            board.board.locator(f"[data-choice='{key}']").click()
        board.button("Ask the cluster").click()
        expect(board.board.locator(".sl-grade")).to_contain_text(words.replace("`", ""))
    page.get_by_label("Level").select_option("2" if puzzle.level == 1 else "1")
    expect(board.board).to_have_attribute("data-puzzle", "open")
    expect(page.locator("[data-call]")).not_to_have_text(puzzle.call)


def test_a_recording_that_does_not_come_is_told_of(host):
    browser, address = host
    with closing(browser.new_page()) as page:
        page.route("**/recordings/**", lambda route: route.fulfill(status=503))
        page.goto(address + LAB)
        expect(page.get_by_text("A recording could not be loaded (status 503)")).to_be_visible()


def test_a_browser_that_blocks_storage_can_still_answer(host):
    browser, address = host
    with closing(browser.new_page()) as page:
        page.add_init_script(BLOCK_STORAGE)
        page.goto(address + LAB)
        page.get_by_role("button", name="I don't know").click()
        expect(page.get_by_text("The cluster's answer:")).to_be_visible()
        expect(page.locator("[data-node=worker-c1]")).to_contain_text("dedicated")


@pytest.mark.parametrize("name", ["index.html", LAB, "practice.html", "messages.html"])
def test_a_page_fits_a_phone_and_keeps_its_theme(visit, name):
    page, board = visit(name, PHONE)
    if name != "messages.html":
        expect(board.node("control-plane")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 29)")
