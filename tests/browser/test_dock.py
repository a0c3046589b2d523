"""The dock through a learner's day: a whole lab, two notebooks, a reload, restarts (embedded)."""

import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lab_helpers import material
from lab_helpers.cluster import lifecycle
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import find_lab
from lab_helpers.kube.waiting import poll
from scripts import jupyter_driver
from scripts.jupyter_driver import PLAYGROUND

LABELS = 'from lab_helpers import open_lab\nlab = open_lab("labels")'
WATCH_THE_NODES = Path(__file__).with_name("watch_the_nodes.js").read_text()
# Shows every step that the scene has recorded, whatever the pace has skipped.
EVERY_STEP = """async (slider) => {
    for (let step = Number(slider.min); step <= Number(slider.max); step++) {
        slider.value = step;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
}"""


@pytest.fixture
def visit(pages, session):
    """Opens notebooks in pages of their own, and ends them and their kernels."""
    opened = []

    def visit(name, *cells):
        if not cells:  # an earlier test's run may have been saved
            original = notebooks.cleared(notebooks.read(material.NOTEBOOKS / name))
            (pages.server.folder / name).write_text(notebooks.as_text(original))
        opened.append((name, pages.write(name, *cells) if cells else pages.open(name)))
        return opened[-1][1]

    yield visit
    for name, notebook in opened:
        notebook.page.close()
        pages.server.stop_kernel(name)


def cells_of(pages, lab):
    return nbformat.read(pages.server.folder / lab.notebook.name, 4).cells


def walk_through(pages, visit, lab):
    notebook, cells = visit(lab.notebook.name), cells_of(pages, lab)
    first, *others = (n for n, cell in enumerate(cells) if cell.cell_type == "code")
    notebook.run(first)
    dock = notebook.dock
    dock.set_pace("off")
    dock.expect_tense("live")
    dock.floor.evaluate(WATCH_THE_NODES, 7 if lab.id < "16" else 1)  # electives replace the workers
    for index in others:
        if re.match(r"lab\.(start|reset|drill)\(", cells[index].source):
            dock.board.get_by_role("slider").evaluate(EVERY_STEP)
        notebook.run(index)
        dock.expect_tense("live")
    dock.board.get_by_role("slider").evaluate(EVERY_STEP)
    assert notebook.page.evaluate("hidden") == []
    assert notebook.page.evaluate("looks") > len(others) / 2


def test_every_node_is_in_view_at_every_change_of_a_whole_lab(pages, visit):
    walk_through(pages, visit, find_lab("deadlocks"))


@pytest.mark.soak
@pytest.mark.parametrize("number", [n for n in range(1, 19) if n != 7])
def test_and_of_every_other_lab(pages, visit, number):
    walk_through(pages, visit, find_lab(number))


def test_an_exercise_is_failed_replayed_and_passed_from_its_card(pages, visit, lab_home):
    lab = find_lab("deadlocks")
    cells, exercise = cells_of(pages, lab), lab.exercises["node-upgrade"]
    answer = next(n for n, cell in enumerate(cells) if notebooks.exercise_of(cell) == exercise.name)
    start = max(n for n in range(answer) if cells[n].source.startswith("lab.start("))
    lab_home.progress_file.unlink(missing_ok=True)
    notebook = visit(lab.notebook.name)
    notebook.run(1)
    dock, card = notebook.dock, notebook.run(start).locator(".sl-card")
    dock.set_pace("off")
    card.get_by_role("button", name="Hint").dblclick()
    expect(card).to_contain_text(f"1 of {len(exercise.hints)} hints seen")
    card.get_by_role("button", name="Check").click()
    expect(card).to_contain_text("Make your change, then check again")

    notebook.run(answer, "!kubectl label node worker-a2 pool=core")
    notebook.reveal(len(cells) - 2)  # the card has followed into the dock
    card = dock.board.locator(".sl-card")
    expect(card).to_contain_text("The drain of worker-b1 keeps waiting", use_inner_text=True)
    card.get_by_role("button", name="Check").click()
    expect(card.locator(".sl-standing")).to_have_text("Not yet")
    card.get_by_role("button", name="Replay where it failed: Draining worker-b1").click()
    expect(dock.caption).to_have_text(re.compile("^The trial failed here: worker-b1 is empty"))
    dock.expect_tense("past")
    expect(dock.pods("checkout", "waiting")).to_have_count(1)

    card.get_by_role("button", name="Start again").click()
    expect(card.locator(".sl-standing")).to_have_text("In progress")
    expect(dock.node("worker-a2")).not_to_contain_text("pool=core")
    expect(card.get_by_role("button", name="Start again")).to_be_enabled()
    expect(card.get_by_role("button", name="Start again")).to_be_focused()
    card.get_by_role("button", name="Solution").click()
    notebook.run(answer, card.locator("pre").inner_text())
    output = notebook.run(answer + 1)  # the method, whose result the card shows too
    expect(output).to_contain_text("Passed")
    expect(output.get_by_role("button", name="Replay: Draining worker-b1")).to_be_visible()
    expect(card.locator(".sl-standing")).to_have_text("Passed")


def test_the_one_dock_follows_the_notebook_in_front(pages, visit):
    notebook = visit("first.ipynb", LABELS, 'lab.start("upper-case")')
    page, dock = notebook.page, notebook.dock
    for index in (0, 1):
        notebook.run(index)
    expect(dock.pods("orders", "waiting").first).to_be_visible()

    pages.server.write_notebook("second.ipynb", PLAYGROUND)
    notebook.menu("File", "Open from Path…")
    page.locator(".jp-Dialog input").fill("second.ipynb")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start the lab").click()
    expect(dock.pods("web")).to_have_count(6)
    expect(dock.control_panel.get_by_role("tab")).to_have_count(17)

    page.locator(".lm-DockPanel-tabBar").get_by_text("first.ipynb").click()
    expect(dock.board.get_by_role("alert")).to_contain_text("Lab playground has taken the cluster")
    dock.button("Resume the lab").click()
    opening = notebook.cell(0).filter(has_text="Labels, nodeSelector")
    expect(opening).to_contain_text("Your work in this lab is back")
    expect(dock.pods("orders", "waiting").first).to_be_visible()
    expect(dock.board.get_by_role("alert")).to_have_count(0)
    expect(page.locator(".sl-board")).to_have_count(1)
    pages.server.stop_kernel("second.ipynb")


def save(notebook, path, words):
    notebook.menu("File", "Save Notebook")
    poll(lambda: words in path.read_text(), "the notebook to be saved")


def test_it_survives_a_reload_and_stays_closed_once_it_is_closed(pages, visit):
    notebook = visit("reload.ipynb", PLAYGROUND, "!kubectl cordon worker-a1", "lab.board()")
    page, dock = notebook.page, notebook.dock
    for index in (0, 1):
        notebook.run(index)
    save(notebook, pages.server.folder / "reload.ipynb", "worker-a1 cordoned")
    page.reload()
    expect(dock.node("worker-a1")).to_contain_text("cordoned")
    dock.tab("Timeline").get_by_text("worker-a1 cordoned").click()
    dock.expect_tense("past")

    handle = page.locator(".jp-SideBar [data-id=schedlab-dock]")
    handle.click()
    notebook.run(1)
    expect(dock.board).to_be_hidden()
    notebook.run(2)
    expect(dock.board).to_be_visible()
    handle.click()
    expect(dock.board).to_be_hidden()
    handle.click()
    dock.expect_tense("live")


def expect_resumed(notebook):
    dock = notebook.dock
    dock.expect_tense("live")
    expect(dock.floor.locator("[data-group='disk=ssd']")).to_be_visible()
    expect(dock.pods("orders", "waiting").first).to_be_visible()
    card = notebook.reveal(1).locator(".sl-card")
    card.get_by_role("button", name="Check").click()
    expect(card).to_contain_text("Make your change, then check again")
    expect(notebook.run(3, "lab")).to_have_text(re.compile("<Lab 02-labels>"))


ROUND = (
    LABELS,
    'lab.start("upper-case")',
    'lab.board(controls=["label"], group_by="disk")',
    "pass",
)


def test_after_a_kernel_restart_one_button_resumes_the_lab(visit, kube):
    notebook = visit("restart.ipynb", *ROUND)
    for index in range(3):
        notebook.run(index)
    pods, dock = kube.list("Pod", "default"), notebook.dock
    notebook.restart_kernel()
    dock.expect_tense("offline")
    expect(dock.button("Add label")).to_be_disabled()
    expect(notebook.reveal(1).get_by_role("button", name="Check")).to_be_disabled()
    expect(notebook.page.get_by_role("button", name="Resume the lab")).to_have_count(1)
    dock.button("Resume the lab").click()
    expect_resumed(notebook)
    assert kube.list("Pod", "default") == pods


def test_and_after_a_server_restart_in_the_old_page_or_a_new(pages, lab_home, tmp_path, request):
    with jupyter_driver.jupyter(lab_home, tmp_path) as server:
        notebook = pages.open(server.write_notebook("server.ipynb", *ROUND), server=server)
        request.addfinalizer(notebook.page.close)  # or it would log errors in later tests
        for index in range(3):
            notebook.run(index)
        save(notebook, server.folder / "server.ipynb", "image/png")
    notebook.dock.expect_tense("offline")

    with jupyter_driver.jupyter(lab_home, tmp_path, again=server):
        page = notebook.page
        page.add_locator_handler(page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"))
        notebook.dock.button("Resume the lab").click()
        expect_resumed(notebook)
        page.close()
        server.stop_kernel("server.ipynb")

        lifecycle.down(lab_home)  # as after a night with the laptop off
        notebook = pages.open("server.ipynb", server=server)
        expect(notebook.reveal(2).locator("img")).to_be_visible()
        notebook.page.get_by_role("button", name="Resume the lab").click()
        notebook.dock.button("OK").click()
        expect_resumed(notebook)
        notebook.page.close()
    pages.excuse(
        "ERR_CONNECTION", "WebSocket connection", "Failed to fetch", "404", "Canceled future"
    )
