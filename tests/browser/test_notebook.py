"""The course in JupyterLab: cells, saved notebooks and terminals (embedded)."""

import json

import nbformat
from playwright.sync_api import expect

from lab_helpers.course import notebooks
from lab_helpers.course.catalog import find_lab
from lab_helpers.kube.waiting import poll
from scripts.jupyter_driver import PLAYGROUND, BoardPage

CENSUS = """\
import threading, ipywidgets.widgets.widget as w
watches = sum(t.name.startswith(("watch", "board")) for t in threading.enumerate())
print(len(w._instances), "widgets and", watches, "threads")"""


def test_running_a_cell_again_leaks_nothing(notebook, board):
    before = notebook.run(2, CENSUS).inner_text()
    assert "widgets and" in before
    board.open("Spread")
    for _ in range(3):
        board = BoardPage(notebook.run(1))
    expect(board.pods("web")).to_have_count(6)
    assert notebook.run(2).inner_text() == before


def test_a_saved_board_is_live_after_a_reload_and_a_picture_without_its_kernel(pages, session):
    notebook = pages.write("saved.ipynb", PLAYGROUND, "lab.board()")
    notebook.run(0)
    output = notebook.run(1)
    BoardPage(output).wait_for_pods(session.cluster.kube)
    expect(output.locator("img")).to_be_hidden()
    notebook.page.keyboard.press("ControlOrMeta+s")
    path = pages.server.folder / "saved.ipynb"
    poll(lambda: "image/png" in path.read_text(), "the notebook to be saved")
    notebook.page.close()

    notebook = pages.open("saved.ipynb")
    board = BoardPage(notebook.cell(1))
    board.fill({"Value": "nvme"})
    board.press("Add label", "disk=nvme")
    expect(board.node("worker-a1")).to_contain_text("disk=nvme")
    notebook.page.close()

    pages.server.stop_kernel("saved.ipynb")
    cell = pages.open("saved.ipynb").cell(1)
    expect(cell.locator(".sl-output img")).to_be_visible()
    expect(cell.get_by_text("The cluster when this cell ran")).to_be_visible()
    assert "worker-c2: " in cell.inner_text()
    assert "widget" not in cell.inner_text()
    cell.page.close()
    # ipywidgets logs this when it asks the new kernel for the old widget. Nothing else is excused.
    pages.problems = [text for text in pages.problems if "widget model not found" not in text]


def test_a_terminals_kubectl_reaches_the_lab(notebook, employers_kubeconfig):
    before = employers_kubeconfig.read_bytes()
    page, answer = notebook.page, employers_kubeconfig.with_name("answer.json")
    notebook.menu("File", "New", "Terminal")
    page.locator(".jp-Terminal .xterm-screen").click()
    page.keyboard.type("kubectl get nodes -o json > ~/part; mv ~/part ~/answer.json; exit\n")
    poll(answer.exists, "kubectl to answer")
    names = [node["metadata"]["name"] for node in json.loads(answer.read_text())["items"]]
    assert "worker-c2" in names
    assert employers_kubeconfig.read_bytes() == before
    expect(page.locator(".jp-Terminal")).to_have_count(0)


def test_a_learner_fails_an_exercise_fixes_it_and_sees_the_pods_land(pages, session):
    lab = find_lab("labels")
    cells = nbformat.read(pages.server.folder / lab.notebook.name, 4).cells
    edited = next(n for n, cell in enumerate(cells) if notebooks.exercise_of(cell) == "upper-case")

    def find(text, among):
        return next(n for n in among if cells[n].cell_type == "code" and text in cells[n].source)

    check = find("lab.check(", range(edited, len(cells)))
    watch = find("lab.board(", range(edited, 0, -1))
    exercise, starter = lab.exercises["upper-case"], cells[edited].source
    notebook = pages.open(lab.notebook.name)
    notebook.run(find("open_lab(", range(edited)))
    notebook.run(find('lab.start("upper-case")', range(edited)))
    output = notebook.run(watch)
    expect(BoardPage(output).pods("orders", "waiting").first).to_be_visible()

    wrong = next(answer for answer in exercise.wrong if answer.edit_starter)
    notebook.run(edited, exercise.cell_of(wrong, starter))
    expect(notebook.run(check)).to_contain_text(wrong.feedback.replace("`", ""))

    notebook.run(edited, exercise.cell_of(exercise.solution, starter))
    expect(notebook.cell(edited).locator(".cm-content")).to_have_attribute("data-language", "yaml")
    expect(notebook.run(check)).to_contain_text("Passed")
    notebook.reveal(watch)
    board = BoardPage(output)
    board.wait_for_pods(session.cluster.kube)
    expect(board.pods("orders", "waiting")).to_have_count(0)
    expect(board.timeline).to_contain_text("scheduled on worker-")
