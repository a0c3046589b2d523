"""How long `schedlab up` takes, against the bare control plane and against kind.

kind is measured where it can run. With no registry: scripts/offline-kind make bench
"""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import Figures
from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.choices import asked_backend
from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.embedded.control_plane import control_plane
from lab_helpers.cluster.embedded.pki import write_credentials
from lab_helpers.cluster.engine import find_engine
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install.node_image import obtain_image, wanted_image
from lab_helpers.cluster.install.programs import require
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import poll
from lab_helpers.reporting import quiet

EMBEDDED_RUNS = 5
KIND_RUNS = 3


def bare_control_plane(home: Home) -> float:
    """From starting the four programs until a pod could be created. No nodes, and no Python."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    home.cluster_dir.mkdir()
    write_credentials(home.cluster_dir / "pki", home.own_kubeconfig, port)
    programs = control_plane(require(*CONTROL_PLANE_PROGRAMS), port, load_config())
    kube = Kube(home.own_kubeconfig)
    kube.answers()  # imports the client before the clock starts
    children = []
    started = time.perf_counter()
    try:
        for program in programs:
            if program.after_port:
                poll(kube.answers, "the API server")
            children.append(
                subprocess.Popen(program.command, cwd=home.cluster_dir, stderr=subprocess.DEVNULL)
            )
        poll(lambda: bool(kube.get("ServiceAccount", "default")), "the controller manager")
        return time.perf_counter() - started
    finally:
        for child in children:
            child.kill()
            child.wait()


def up_on(backend: str) -> Callable[[Home], float]:
    def whole_command(home: Home) -> float:
        command = [sys.executable, "-m", "lab_helpers", "up", "--backend", backend]
        environment = os.environ | {"SCHEDLAB_HOME": str(home.path)}
        started = time.perf_counter()
        try:
            result = subprocess.run(command, env=environment, capture_output=True, text=True)
            if result.returncode:
                sys.exit(result.stderr)
            return time.perf_counter() - started
        finally:
            lifecycle.down(home)

    return whole_command


def in_new_home(measure: Callable[[Home], float]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return measure(Home(Path(folder)))


def prepare_kind() -> str | None:
    """Returns what is in the way, if kind can't be measured."""
    if asked_backend(None) == "embedded":
        return "SCHEDLAB_BACKEND is embedded."
    try:
        obtain_image(find_engine(), wanted_image(None), quiet)
    except SchedlabError as error:
        return str(error).splitlines()[0]
    return None


def main() -> None:
    require(*CONTROL_PLANE_PROGRAMS, "kubectl", "kind")
    report = Figures("Starting a cluster of seven nodes (medians)")
    # In turns, so that both meet the same noise.
    pairs = [
        (in_new_home(bare_control_plane), in_new_home(up_on("embedded")))
        for _ in range(EMBEDDED_RUNS)
    ]
    bare, embedded = map(statistics.median, zip(*pairs, strict=True))
    report.figure("the bare control plane", bare, "s")
    report.figure("schedlab up --backend embedded", embedded, "s")
    report.figure("embedded against the bare control plane", embedded / bare, "×", at_most=1.5)
    if obstacle := prepare_kind():  # before the clock starts
        print(f"  kind was not measured. {obstacle}")
    else:
        single = statistics.median(in_new_home(up_on("kind-single")) for _ in range(KIND_RUNS))
        report.figure("schedlab up --backend kind-single", single, "s")
        kind = statistics.median(in_new_home(up_on("kind")) for _ in range(KIND_RUNS))
        report.figure("schedlab up --backend kind", kind, "s")
        report.figure("embedded against kind", 100 * embedded / kind, "%", at_most=100 / 8)
    report.finish()


if __name__ == "__main__":
    main()
