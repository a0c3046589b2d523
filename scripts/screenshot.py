"""Makes the pictures in docs/images/ from a real cluster: `python -m scripts.screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from scripts.jupyter_driver import LAPTOP, BoardPage, Notebook, chromium, jupyter

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# JupyterLab takes the system's font, which on a server is seldom what a learner would see.
FONT = "body { --jp-ui-font-family: Inter, system-ui; --jp-content-font-family: Inter, system-ui }"


def eviction(board: BoardPage) -> None:
    """In the past: one pod has been evicted and its replacement waits, and another counts down."""
    victim = board.floor.locator("[data-node]:has([data-pod^=cache]):has([data-pod^=web])").first
    victim.get_by_role("button").first.click()
    board.fill({"Effect": "NoExecute"})
    board.press("Add taint", f"{victim.get_attribute('data-node')} maintenance:NoExecute")
    board.tab("Timeline").get_by_text("created to replace web").first.click()
    board.expect_tense("past")


def decision(board: BoardPage) -> None:
    """A pod that no node will take, at the scheduler's message."""
    board.open("Taint")
    board.press("Remove taint", "maintenance:NoExecute-")
    board.open("Scale")
    board.fill({"Workload": "cache", "Replicas": 12})
    board.press("Scale", "--replicas=12")
    expect(board.caption).to_contain_text("waits")
    board.expect_tense("live")
    board.pods("cache", "waiting").first.click()
    board.button("Step through the decision").click()
    board.board.locator(".sl-stage").last.click()
    expect(board.board.locator(".sl-part").first).to_be_visible()


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / name, animations="disabled")
    print(IMAGES / name)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="schedlab-") as folder:
        home = Home(Path(folder) / "home")
        try:
            with jupyter(home, Path(folder)) as server, chromium() as browser:
                page = browser.new_page(viewport=LAPTOP, device_scale_factor=1.5)
                notebook = Notebook(page, server, "playground.ipynb")
                page.add_style_tag(content=FONT)
                notebook.run(1)
                notebook.dock.open("Taint")
                eviction(notebook.dock)
                save(page, "board.png")
                notebook.use_theme("Dark")
                decision(notebook.dock)
                save(page, "board-dark.png")
        finally:
            lifecycle.down(home)


if __name__ == "__main__":
    main()
