"""Every lab and puzzle, recorded on the embedded backend, and used in Chromium."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from lab_helpers.course.puzzles.mastery import SKILLS
from lab_helpers.site.build import site_labs
from lab_helpers.site.links import PRACTICE, REFERENCE_PAGES, page_name
from lab_helpers.site.puzzle_recording import first_puzzles
from tests.site.sites import PHONE, Page, broken_links, compressed_size

pytestmark = [pytest.mark.soak, pytest.mark.cluster, pytest.mark.xdist_group("whole site")]

LABS = [lab for lab in site_labs() if lab.id != PRACTICE]
OPEN_EVERYTHING = """() => {
    for (const part of document.querySelectorAll("main [hidden]")) part.hidden = false;
    for (const part of document.querySelectorAll("details")) {
        part.removeAttribute("name");
        part.open = true;
    }
}"""
TOO_WIDE = """(parts) => parts
    .filter((part) => part.scrollWidth > part.clientWidth)
    .map((part) => part.innerText.slice(0, 60))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "site"
    command = [sys.executable, "-m", "lab_helpers", "site", folder, "--backend=embedded"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_every_link_holds_and_no_page_is_large(site):
    assert list(broken_links(site)) == []
    pages = [page_name(lab.id) for lab in LABS]
    assert {*pages, page_name(PRACTICE)} <= Page(site / "index.html").links
    sizes = {page: compressed_size(site, page) for page in pages}
    print(sizes)
    assert {page: size for page, size in sizes.items() if size > 1_000_000} == {}


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.id)
def test_a_reader_can_answer_and_play_everything(site, visit, lab):
    page, board = visit(page_name(lab.id))
    for card in page.locator("[data-question]").all():
        name = card.get_attribute("data-question")
        verdict = page.locator(f"[data-verdict='{name}'] [data-if-chosen]:visible")
        expect(verdict).to_have_count(0)
        card.locator(f"[data-option='{lab.questions[name].answer}']").click()
        card.locator("[data-run]").click()
        expect(verdict).to_contain_text("Your prediction was right.")
    expect(page.locator(".block[hidden]")).to_have_count(0)

    for button in page.locator("[data-play]").all():
        button.evaluate("button => button.closest('details')?.setAttribute('open', '')")
        button.click()
        cue = json.loads(button.get_attribute("data-play"))
        steps = json.loads((site / cue["clip"]).read_bytes())["steps"][: cue["until"] + 1]
        expect(board.caption).to_have_attribute("title", steps[-1]["caption"])
        for replay in button.locator("xpath=ancestor::details").locator("[data-replay]").all():
            assert float(replay.get_attribute("data-replay")) in {step["at"] for step in steps}


@pytest.mark.parametrize("name", [*(page_name(lab.id) for lab in LABS), *REFERENCE_PAGES])
def test_a_page_fits_a_phone(visit, name):
    page, _ = visit(name if name.endswith(".html") else f"{name}.html", PHONE)
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("html, .shown").evaluate_all(TOO_WIDE) == []


def test_every_puzzle_takes_its_right_answer(site, visit):
    puzzles = [puzzle for skill in SKILLS for puzzle in first_puzzles(skill, 4)]
    assert len(list(site.glob("recordings/practice/*-*.json"))) == len(puzzles)
    for puzzle in puzzles:
        page, board = visit(f"practice.html#{puzzle.id}")
        for key in puzzle.answer:
            board.board.locator(f"[data-choice='{key}']").click()
        board.button("Ask the cluster").click()
        expect(board.board.locator(".sl-grade")).to_contain_text("Right.")
        page.close()
