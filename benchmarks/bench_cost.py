"""What embedded clusters and their learners cost a machine: the figures that size a hub.

One cluster's memory is the sum of its processes' resident sets, which is the strictest measure.
Clusters share the pages of their programs, so ten are measured by proportional set size, which
counts each page once. A learner's own memory is the part that no file backs, and none can share.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.report import Figures
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.supervisor import processes
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import find_lab
from scripts import jupyter_driver
from scripts.kernel_socket import Kernel

CLUSTERS = 10
LAB = "04"
REST_SECONDS = 10  # for the work of starting to die down
IDLE_SECONDS = 21  # seven renewals of each node's lease
MB = 10**6


def cpu_seconds(group: list[psutil.Process]) -> float:
    """With that of children that have ended, such as kubectl."""
    return sum(sum(process.cpu_times()[:4]) for process in group)


def resident(group: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in group) / MB


def unshared(group: list[psutil.Process]) -> float:
    return resident(group) - sum(process.memory_info().shared for process in group) / MB


def proportional(group: list[psutil.Process]) -> float:
    return sum(process.memory_full_info().pss for process in group) / MB


def idle_percent(group: list[psutil.Process]) -> float:
    time.sleep(REST_SECONDS)
    before = cpu_seconds(group)
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(group) - before) / IDLE_SECONDS


@contextmanager
def new_homes(count: int) -> Iterator[list[Home]]:
    with tempfile.TemporaryDirectory() as folder:
        homes = [Home(Path(folder, str(number))) for number in range(count)]
        try:
            yield homes
        finally:
            for home in homes:
                lifecycle.down(home)


def up_at_once(homes: list[Home]) -> list[psutil.Process]:
    command = [sys.executable, "-m", "lab_helpers", "up", "--backend", "embedded"]
    commands = [
        subprocess.Popen(
            command,
            env=os.environ | {"SCHEDLAB_HOME": str(home.path)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        for home in homes
    ]
    endings = [(up.communicate()[1], up.returncode) for up in commands]
    for complaint, status in endings:
        if status:
            sys.exit(complaint)
    return [process for home in homes for process in processes.running(home).values()]


def one_cluster(report: Figures, cluster: list[psutil.Process]) -> None:
    report.figure("one cluster: CPU to start its programs", cpu_seconds(cluster), "core-s")
    report.figure("one cluster, idle: CPU", idle_percent(cluster), "% of a core", at_most=6)
    report.figure("one cluster, idle: resident memory", resident(cluster), "MB", at_most=550)


def one_learner(report: Figures, home: Home, cluster: list[psutil.Process]) -> None:
    """Every cell of a solved lab, in a kernel of `schedlab start`. No browser draws the boards."""
    lab = find_lab(LAB)
    with jupyter_driver.jupyter(home, home.path) as server:
        kernel = Kernel(server.url, server.token)
        kernel_process = psutil.Process(int(kernel.run("import os; print(os.getpid())")))
        jupyter = [kernel_process, psutil.Process(kernel_process.ppid())]
        everything = jupyter + cluster
        report.figure("a learner: CPU to start a server and kernel", cpu_seconds(jupyter), "core-s")
        before = cpu_seconds(everything)
        for cell in notebooks.code_cells(notebooks.solved(lab)):
            if "raises-exception" not in notebooks.tags_of(cell):
                kernel.run(cell.source)
        cost = cpu_seconds(everything) - before
        report.figure(f"a learner: CPU for {lab.id}, a lab of {lab.minutes} min", cost, "core-s")
        report.figure("after it: the server, resident", resident(jupyter[1:]), "MB")
        report.figure("after it: the kernel, resident", resident(jupyter[:1]), "MB")
        report.figure("after it: server, kernel and cluster, resident", resident(everything), "MB")
        report.figure("after it: the learner's own part of that", unshared(everything), "MB")
        kernel.close()


def many_clusters(report: Figures, homes: list[Home]) -> None:
    started = time.perf_counter()
    clusters = up_at_once(homes)
    many = f"{len(homes)} clusters at once"
    report.figure(f"{many}: until the last is up", time.perf_counter() - started, "s")
    report.figure(f"{many}, idle: CPU", idle_percent(clusters), "% of a core")
    report.figure(f"{many}, idle: proportional memory", proportional(clusters), "MB")


def main() -> None:
    require(*CONTROL_PLANE_PROGRAMS, "kubectl")
    report = Figures("The cost of embedded clusters of seven nodes")
    with new_homes(1) as homes:
        cluster = up_at_once(homes)
        one_cluster(report, cluster)
        one_learner(report, homes[0], cluster)
    with new_homes(CLUSTERS) as homes:
        many_clusters(report, homes)
    report.finish()


if __name__ == "__main__":
    main()
