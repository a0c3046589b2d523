"""The small process that runs one cluster's programs, and restarts any that ends.

It is run as a module, in the cluster's folder. `processes.py` starts and ends it, and
`lab_processes.py` gives it a lab's own programs to run.
"""

import contextlib
import http.client
import json
import os
import queue
import signal
import ssl
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from lab_helpers.cluster.idleness import is_idle
from lab_helpers.files import write_atomically

PLAN = "programs.json"
PIDS = "pids.json"
RESTARTS = "restarts.json"  # counted here, since a program may end before anyone else sees it
LAB_ORDERS = "companions.json"
LAB_ORDERS_DONE = "companions-done.json"  # a copy, once it has been carried out
_LOG_LIMIT = 16 * 2**20


@dataclass(frozen=True)
class Program:
    name: str
    command: list[str]
    after_port: int | None = None  # wait until the API server on this port is ready
    defaults: dict[str, str] = field(default_factory=dict)  # for its environment


def birth_of(process: psutil.Process) -> float:
    """With its pid, this tells a process from a later one that was given the same pid."""
    # From boot, because the wall clock can be set.
    return round(process.create_time() - psutil.boot_time(), 2)


class _Supervisor:
    def __init__(self) -> None:
        self._programs = [
            Program(**entry) for entry in json.loads(Path(PLAN).read_text())["programs"]
        ]
        self._children: dict[str, psutil.Popen] = {}
        self._lab_processes: dict[str, psutil.Popen] = {}
        self._restarts: Counter[str] = Counter()
        self._orders: dict[str, Any] = {}
        self._signals: queue.SimpleQueue[int] = queue.SimpleQueue()  # safe in a signal handler

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGUSR1):  # the second says that there are orders
            signal.signal(number, lambda received, _: self._signals.put(received))
        plan = Path(PLAN).resolve()
        try:
            Path(RESTARTS).unlink(missing_ok=True)  # an earlier supervisor's
            self._record()
            # A home that was deleted without `down` must not leave its programs running.
            while plan.exists() and not is_idle(plan.parent):
                for program in self._programs:
                    self._tend(program)
                self._tend_lab_processes()
                all_started = len(self._children) == len(self._programs)
                with contextlib.suppress(queue.Empty):
                    if self._signals.get(timeout=1 if all_started else 0.05) == signal.SIGTERM:
                        break
        finally:
            for process in self._lab_processes.values():
                _end_group(process)
            for child in self._children.values():
                if child.poll() is None:
                    child.kill()  # what etcd has written outlasts that
            for child in self._children.values():
                child.wait()

    def _tend(self, program: Program) -> None:
        log = Path(f"{program.name}.log")
        child = self._children.get(program.name)
        if child and child.poll() is None:
            _trim(log)
        elif program.after_port is None or _is_ready(program.after_port):
            if child:
                self._restarts[program.name] += 1
                write_atomically(Path(RESTARTS), json.dumps(self._restarts))
            # A killed etcd leaves its sockets, and then refuses to start.
            for socket in Path().glob(f"{program.name}*.sock:*"):
                socket.unlink()
            with log.open("ab") as output:
                self._children[program.name] = psutil.Popen(
                    program.command,
                    env=program.defaults | dict(os.environ),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            self._record()

    def _tend_lab_processes(self) -> None:
        for name in self._lab_processes:
            _trim(Path(f"{name}.log"))
        text = Path(LAB_ORDERS).read_text() if Path(LAB_ORDERS).exists() else "{}"
        orders = json.loads(text)
        if orders == self._orders:
            return
        for name in self._orders | orders:
            if orders.get(name) != self._orders.get(name):
                if name in self._lab_processes:
                    _end_group(self._lab_processes.pop(name))
                if name in orders:
                    self._start_lab_process(name, orders[name]["command"], orders[name]["settings"])
        self._orders = orders
        self._record()
        write_atomically(Path(LAB_ORDERS_DONE), text)

    def _start_lab_process(self, name: str, command: list[str], settings: dict[str, str]) -> None:
        # They talk only to loopback, and the Kubernetes client would send that through a proxy.
        direct = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        # That client also copies its key to a temporary file, and a killed one leaves it.
        direct["TMPDIR"] = str(Path.cwd())
        log = Path(f"{name}.log")
        log.unlink(missing_ok=True)
        with log.open("ab") as output:
            try:
                self._lab_processes[name] = psutil.Popen(
                    command,
                    env=direct | settings,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    process_group=0,
                )
            except OSError as error:
                output.write(f"Could not run {command[0]}: {error.strerror}\n".encode())

    def _record(self) -> None:
        # A lab's are not polled: until one is reaped, its group's id can't be given to another.
        children = {name: child for name, child in self._children.items() if child.poll() is None}
        running = children | self._lab_processes
        processes = {"supervisor": psutil.Process(), **running}
        pids = {name: [process.pid, birth_of(process)] for name, process in processes.items()}
        write_atomically(Path(PIDS), json.dumps(pids))


def _end_group(leader: psutil.Popen) -> None:
    """Ends the program and its children."""
    with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS refuses for a zombie
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()


def _trim(log: Path) -> None:
    """Keeps the newer half. The program appends, so it follows the cut."""
    if log.exists() and log.stat().st_size > _LOG_LIMIT:
        with log.open("r+b") as file:
            file.seek(-_LOG_LIMIT // 2, os.SEEK_END)
            file.readline()
            recent = file.read()
            file.seek(0)
            file.write(recent)
            file.truncate()


def _is_ready(port: int) -> bool:
    tls = ssl.create_default_context(cafile="pki/ca.crt")
    tls.load_cert_chain("pki/admin.crt", "pki/admin.key")
    connection = http.client.HTTPSConnection("127.0.0.1", port, context=tls, timeout=5)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


if __name__ == "__main__":
    _Supervisor().run()
