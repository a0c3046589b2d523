"""Puzzles in JupyterLab, as a learner with only a keyboard meets them."""

from playwright.sync_api import expect

from tests.course.puzzles.samples import around, trapped

PUZZLE = around("deadlocks", 2, "revisions-always-repel")


def test_a_wrong_answer_by_keys_leads_to_its_round_and_enter_sets_the_next(pages):
    first = 'from lab_helpers import open_lab\nlab = open_lab("practice")'
    notebook = pages.write("puzzles.ipynb", first, PUZZLE.call)
    page, dock = notebook.page, notebook.dock
    notebook.run(0)
    card = notebook.run(1)
    expect(card).to_contain_text("Does the rollout finish?")
    expect(dock.button("Ask the cluster")).to_be_disabled()

    page.keyboard.press("Alt+b")
    expect(dock.button("Ask the cluster")).to_be_focused()
    (key,) = trapped(PUZZLE)
    page.keyboard.press(str(list(PUZZLE.form.groups[0].options).index(key) + 1))
    expect(dock.button("Ask the cluster")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(dock.board.locator(".sl-grade")).to_contain_text(PUZZLE.trap.claim.replace("`", ""))
    expect(card).to_contain_text("0 of 1 right")

    expect(dock.button("Next puzzle")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(dock.board).to_have_attribute("data-puzzle", "open")
    heading = dock.board.locator(".sl-puzzle-heading").inner_text()
    expect(card).to_contain_text(heading)
    assert not heading.endswith(f"seed {PUZZLE.seed}")

    notebook.run(1)
    expect(dock.button("I don't know")).to_be_enabled()
    dock.button("I don't know").click()
    dock.board.get_by_role("link", name=PUZZLE.trap.lesson.title).click()
    expect(page.get_by_role("heading", name=PUZZLE.trap.round)).to_be_in_viewport()
    page.close()
    for name in ("puzzles.ipynb", f"{PUZZLE.trap.lab}.ipynb"):
        pages.server.stop_kernel(name)
