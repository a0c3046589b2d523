"""Makes the pictures in docs/images/ from a real cluster: `python -m scripts.screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from scripts.jupyter_driver import PLAYGROUND, BoardPage, Notebook, chromium, jupyter

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BOARD = 'lab.board(controls=["taint", "drain", "scale", "tolerations", "spread"])'
# JupyterLab takes the system's font, which on a server is seldom what a learner would see.
FONT = "body { --jp-ui-font-family: Inter, system-ui, sans-serif; }"


def eviction(board: BoardPage) -> None:
    """One pod is evicted and replaced, another counts down, and a third shows its scores."""
    victim = board.board.locator("[data-node]:has([data-pod^=cache]):has([data-pod^=web])").first
    victim.get_by_role("button").first.click()
    board.fill({"Effect": "NoExecute"})
    board.press("Add taint", f"{victim.get_attribute('data-node')} maintenance:NoExecute")
    expect(board.timeline).to_contain_text("scheduled on")
    expect(board.board.locator("[data-state=gone]")).to_have_count(0)
    board.pods("batch").first.click()
    expect(board.board.locator(".sl-scores").first).to_be_visible()


def deadlock(board: BoardPage) -> None:
    """A rule builder, and a pod that no node will take."""
    board.press("Remove maintenance:NoExecute", "maintenance:NoExecute-")
    board.open("Spread")
    board.fill({"Workload": "web"})
    expect(board.control_panel.get_by_label("Pods labelled")).to_have_value("app=web")
    board.fill({"minDomains": 4})
    board.press("Apply", "minDomains: 4")
    board.pods("web", "waiting").first.click()
    expect(board.board.locator("[data-fits=false]")).to_have_count(7)


def save(board: BoardPage, name: str) -> None:
    board.page.mouse.move(0, 0)
    board.display.screenshot(path=IMAGES / name, animations="disabled")
    print(IMAGES / name)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="schedlab-") as folder:
        home = Home(Path(folder) / "home")
        try:
            with jupyter(home, Path(folder)) as server, chromium() as browser:
                page = browser.new_page(
                    viewport={"width": 1480, "height": 1300}, device_scale_factor=1.5
                )
                notebook = Notebook(
                    page, server, server.write_notebook("a.ipynb", PLAYGROUND, BOARD)
                )
                page.add_style_tag(content=FONT)
                notebook.run(0)
                board = BoardPage(notebook.run(1))
                eviction(board)
                save(board, "board.png")
                deadlock(board)
                notebook.use_theme("Dark")
                save(board, "board-dark.png")
        finally:
            lifecycle.down(home)


if __name__ == "__main__":
    main()
