"""What an hour's recording costs: as many changes as a learner who made one every ten seconds."""

import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path

import psutil

from benchmarks.report import Figures
from lab_helpers.board.recorder import Recorder
from lab_helpers.board.recording import as_text
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session
from lab_helpers.course.stage import Stage
from lab_helpers.kube.waiting import poll

CHANGES = 360
ROUND: list[Callable[[Stage], object]] = [
    lambda stage: stage.scale("web", 12),
    lambda stage: stage.taint("worker-a1", "fire:NoExecute"),
    lambda stage: stage.untaint("worker-a1", "fire"),
    lambda stage: stage.scale("web", 6),
    lambda stage: stage.roll_out("batch"),
    lambda stage: stage.roll_out("cache"),
]


def main() -> None:
    report = Figures("The recording")
    with tempfile.TemporaryDirectory(prefix="schedlab-") as folder:
        home = Home(Path(folder))
        try:
            session = Session(lifecycle.up(home, "embedded"), find_lab("playground"))
            session.open()
            stage, largest = session.stage(), 0
            for change in ROUND:  # so that what settling itself keeps is not counted
                change(stage)
            before, tape = psutil.Process().memory_info().rss, Recorder.shared(stage.cluster).tape
            for change in itertools.islice(itertools.cycle(ROUND), CHANGES):
                change(stage)
                stage.settle()
                poll(lambda: "explanations" in tape.steps[-1], "the explanations")
                largest = max(largest, sum(len(as_text(step)) for step in list(tape.steps)))
            growth = psutil.Process().memory_info().rss - before
        finally:
            lifecycle.down(home)
    what = f"{CHANGES} changes in {tape.steps[-1]['id']:,} steps"
    report.figure(f"{what}: the recording at its largest", largest / 1e6, "MB", at_most=50)
    report.figure(f"{what}: growth of the kernel's memory", growth / 1e6, "MB", at_most=50)
    report.finish()


if __name__ == "__main__":
    main()
