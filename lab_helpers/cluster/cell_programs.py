"""Python programs that are written in a cell, and run beside the cluster."""

import contextlib
import re
import sys
import time

import psutil

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.supervisor import lab_processes, processes
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.waiting import poll

# What the cells started. It makes running a program a change that `lab.check` can see.
RECORD = "schedlab-programs"
_TRACEBACK = re.compile(
    r'^(?:Traceback \(most recent call last\):\n|(?=  File "))(?: .*\n)+.+', re.MULTILINE
)
_LOOK_SECONDS = 0.25
_WORK_SECONDS = 0.02  # of CPU between two looks; less is a program that only polls
_LONGEST_WAIT = 30


def start(cluster: Cluster, name: str, source: str) -> None:
    """Replaces any program of that name. Returns once it has ended, listens, or waits for work."""
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,62}", name):
        raise SchedlabError(
            f"{name!r} can't name a program. Begin with a letter, and use only lower-case "
            "letters, digits and dashes."
        )
    home, port = cluster.home, port_of(cluster, name)
    folder = home.cluster_dir / "cells"
    write_atomically(folder / f"{name}.py", source)
    record(cluster, f"{name}.py", source)
    lab_processes.start(
        home,
        name,
        # -P, or a program called `random` would be imported in place of the library's module.
        [sys.executable, "-P", folder / f"{name}.py"],
        {"PORT": str(port), "NO_COLOR": "1", "PYTHONUTF8": "1"},
    )
    idle = IdleDetector(home, looks=3)

    def has_started() -> bool:
        process = lab_processes.process_of(home, name)
        return not process or _listens(process, port) or idle.is_idle([name])

    poll(has_started, f"`{name}` to start")


def port_of(cluster: Cluster, name: str) -> int:
    """A free port, which stays the program's for the scene, since a scheduler may be calling it."""
    if port := recorded(cluster, f"{name}.port"):
        return int(port)
    free = processes.free_port()
    record(cluster, f"{name}.port", str(free))
    return free


def output_of(home: Home, name: str) -> str:
    return lab_processes.log_of(home, name).replace(f"{home.cluster_dir / 'cells'}/", "")


def traceback_of(home: Home, name: str) -> str | None:
    """The last one. A server prints one for a request that fails, and goes on running."""
    found = _TRACEBACK.findall(output_of(home, name))
    return found[-1] if found else None


def record(cluster: Cluster, key: str, text: str) -> None:
    empty = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": RECORD}}
    cluster.kube.ensure(empty)
    cluster.kube.patch("ConfigMap", RECORD, {"data": {"version": "1", key: text}})


def recorded(cluster: Cluster, key: str) -> str | None:
    data: dict[str, str] = (cluster.kube.get("ConfigMap", RECORD) or {}).get("data", {})
    return data.get(key)


class IdleDetector:
    """Tells when programs have nothing more to do. Nothing else could: they are anyone's code.

    Only time in which they sit idle counts, so a busy machine makes no program look broken.
    """

    def __init__(self, home: Home, looks: int) -> None:
        self._home = home
        self._looks = looks
        self.renew()

    def renew(self) -> None:
        self._began = self._looked = time.monotonic()
        self._idle_looks = 0
        self._cpu_seconds = 0.0

    def is_idle(self, names: list[str]) -> bool:
        """Call it often."""
        now = time.monotonic()
        if now - self._looked >= _LOOK_SECONDS:
            used, is_runnable = 0.0, False
            found = (lab_processes.process_of(self._home, name) for name in names)
            for process in filter(None, found):
                with contextlib.suppress(psutil.Error):
                    used += sum(process.cpu_times()[:2])
                    # macOS says "running" of a process that sleeps.
                    is_runnable |= psutil.LINUX and process.status() != psutil.STATUS_SLEEPING
            self._idle_looks += not is_runnable and used - self._cpu_seconds < _WORK_SECONDS
            self._looked, self._cpu_seconds = now, used
        return self._idle_looks >= self._looks or now - self._began > _LONGEST_WAIT


def _listens(process: psutil.Process, port: int) -> bool:
    try:
        sockets = process.net_connections("tcp4")
    except psutil.Error:
        return False
    return any(s.status == psutil.CONN_LISTEN and s.laddr and s.laddr[1] == port for s in sockets)
