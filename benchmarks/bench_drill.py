"""How long a learner waits for a drill's page. On the embedded backend."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.report import Figures
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.drills.engine import LEVELS, Drills
from lab_helpers.course.session import Session

SEEDS = range(1, 16)


def seconds_to_start(drills: Drills, level: int, seed: int) -> float:
    """Clearing away whatever came before counts too."""
    started = time.perf_counter()
    drills.start(level, seed)
    return time.perf_counter() - started


def main() -> None:
    report = Figures("Drills, on embedded")
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        try:
            session = Session(lifecycle.up(home, "embedded"), find_lab("on-call"))
            session.open()
            drills = Drills(session)
            for level in LEVELS:
                times = [seconds_to_start(drills, level, seed) for seed in SEEDS]
                report.figure(f"level {level} (median)", statistics.median(times), "s")
                slowest = f"level {level} (slowest of {len(SEEDS)} seeds)"
                report.figure(slowest, max(times), "s", at_most=5)
            session.start("fleet")
            after_fleet = seconds_to_start(drills, LEVELS[-1], SEEDS[0])
            report.figure("level 3, straight after the 69-node scene", after_fleet, "s", at_most=5)
        finally:
            lifecycle.down(home)
    report.finish()


if __name__ == "__main__":
    main()
