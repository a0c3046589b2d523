"""How soon the board shows things, in Chromium and JupyterLab, on an embedded cluster."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import yaml
from playwright.sync_api import Page, expect

from benchmarks.report import Figures
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import ZONE, Obj
from scripts.jupyter_driver import LAPTOP, PLAYGROUND, BoardPage, Notebook, chromium, jupyter

CLICKS = 60
SCRUBS = 100
NODES, WORKLOADS, REPLICAS = 500, 50, 100
LARGE_CLICKS = 10
BOARD = 'lab.board(controls=["scale"], workload="batch")'
STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
SCRUB = Path(__file__).with_name("scrub.js").read_text()
PLACED_BATCH = "[data-node] [data-pod^=batch]"


@contextmanager
def playground(config: Obj, prepare: Callable[[Cluster], None]) -> Iterator[Notebook]:
    with tempfile.TemporaryDirectory(prefix="schedlab-") as folder:
        home = Home(Path(folder) / "home")
        try:
            (file := Path(folder) / "cluster.yaml").write_text(yaml.safe_dump(config))
            cluster = lifecycle.up(home, "embedded", file)
            Session(cluster, find_lab("playground")).open()
            prepare(cluster)
            WatchCache.release(cluster.kube)  # this process must not compete with the kernel
            with jupyter(home, Path(folder)) as server, chromium() as browser:
                page = browser.new_page(viewport=LAPTOP)
                notebook = Notebook(
                    page, server, server.write_notebook("a.ipynb", PLAYGROUND, BOARD)
                )
                yield notebook
        finally:
            lifecycle.down(home)


def timed(page: Page, selector: str, count: int, act: Callable[[], object]) -> float:
    page.evaluate(STOPWATCH, [selector, count])
    act()
    return float(page.evaluate("window.stopwatch"))


def scale_up_times(board: BoardPage, clicks: int) -> list[float]:
    """From a click on Scale to the paint that shows the new pod on its node, in milliseconds."""
    times = []
    for _ in range(clicks):
        board.fill({"Replicas": 3})
        press = partial(board.press, "Scale", "--replicas=3")
        times.append(timed(board.page, PLACED_BATCH, 3, press))
        expect(board.pods("batch")).to_have_count(3)
        board.fill({"Replicas": 2})
        board.press("Scale", "--replicas=2")
        expect(board.board.locator(PLACED_BATCH)).to_have_count(2)
    return times


def large_config() -> Obj:
    document = load_config().document
    extra = [
        {"role": "worker", "labels": {ZONE: f"zone-{'abc'[number % 3]}"}}
        for number in range(NODES - len(document["nodes"]))
    ]
    return document | {"nodes": document["nodes"] + extra}


def fill(cluster: Cluster) -> None:
    container = {
        "name": "main",
        "image": "registry.k8s.io/pause:3.10",
        "resources": {"requests": {"cpu": "20m", "memory": "32Mi"}},
    }
    WatchCache.release(cluster.kube)  # watching 5,000 pods start would take a third of a core
    for number in range(WORKLOADS):
        labels = {"app": f"service-{number}"}
        template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
        spec = {"replicas": REPLICAS, "selector": {"matchLabels": labels}, "template": template}
        header = {"apiVersion": "apps/v1", "kind": "Deployment"}
        cluster.kube.create(header | {"metadata": {"name": labels["app"]}, "spec": spec})

    def all_run(name: str) -> bool:
        deployment = cluster.kube.get("Deployment", name) or {}
        return bool(deployment["status"].get("readyReplicas") == REPLICAS)

    for number in range(WORKLOADS):
        poll(partial(all_run, f"service-{number}"), "the pods", timeout=1200)


def with_scale_open(notebook: Notebook) -> BoardPage:
    notebook.run(1)
    notebook.dock.set_pace("off")
    return notebook.dock


def percentile_95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def main() -> None:
    report = Figures("The board")
    with playground(load_config().document, lambda _: None) as notebook:
        notebook.run(0)
        board = with_scale_open(notebook)
        times = scale_up_times(board, CLICKS)
        scrubs = board.board.get_by_role("slider").evaluate(SCRUB, SCRUBS)
    report.figure("click to paint, scheduling included: median", statistics.median(times), "ms")
    label = f"click to paint: 95th percentile of {CLICKS}"
    report.figure(label, percentile_95(times), "ms", at_most=150)
    report.figure(f"scrub to paint: slowest of {SCRUBS}", max(scrubs), "ms", at_most=50)

    size = f"{NODES} nodes, {WORKLOADS * REPLICAS:,} pods"
    with playground(large_config(), fill) as notebook:
        notebook.reveal(0).locator(".cm-line").first.click()
        run = partial(notebook.page.keyboard.press, "Control+Enter")
        first = timed(notebook.page, ".sl-dot", WORKLOADS * REPLICAS, run)
        report.figure(f"{size}: a new kernel's first draw", first / 1000, "s", at_most=4)
        notebook.wait_for_kernel()
        board = with_scale_open(notebook)
        times = scale_up_times(board, LARGE_CLICKS)
        scrubs = board.board.get_by_role("slider").evaluate(SCRUB, SCRUBS)
    slowest = max(times) / 1000
    report.figure(f"{size}: click to paint, slowest of {LARGE_CLICKS}", slowest, "s", at_most=1)
    report.figure(f"{size}: scrub to paint, median", statistics.median(scrubs), "ms")
    report.finish()


if __name__ == "__main__":
    main()
