"""Running the kind program, always with a kubeconfig of our own."""

import contextlib
import re
import subprocess
from pathlib import Path

import psutil

from lab_helpers.cluster.engine import Engine
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.kind.failures import explain_failure
from lab_helpers.errors import SchedlabError
from lab_helpers.reporting import OnProgress, quiet

_STEP = re.compile(r" • ([A-Za-z -]*[A-Za-z])")


def create_cluster(
    engine: Engine, name: str, config: Path, kubeconfig: Path, report: OnProgress
) -> None:
    # We do the cleaning up. A kind that outlived its caller would delete the next cluster.
    arguments = ["create", "cluster", "--retain", f"--name={name}", f"--config={config}"]
    if failure := _run(engine, arguments, kubeconfig, report):
        raise SchedlabError(explain_failure(failure, engine.name))


def delete_cluster(engine: Engine, name: str, kubeconfig: Path) -> None:
    if failure := _run(engine, ["delete", "cluster", f"--name={name}"], kubeconfig, quiet):
        raise SchedlabError(
            f"kind could not delete the cluster {name}:\n{failure.strip()}\n"
            f"Restart {engine.name}, and run `schedlab down` again."
        )


def _run(engine: Engine, arguments: list[str], kubeconfig: Path, report: OnProgress) -> str | None:
    """Returns kind's output if it failed."""
    output = []
    with subprocess.Popen(
        [require("kind", report=report)["kind"], *arguments, f"--kubeconfig={kubeconfig}"],
        env=engine.environment_for_kind(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as kind:
        try:
            for line in kind.stdout or ():
                output.append(line)
                if step := _STEP.match(line):
                    report(step[1])
        except BaseException:
            _end_with_children(kind.pid)
            raise
    return ("".join(output) or f"exit status {kind.returncode}") if kind.returncode else None


def _end_with_children(pid: int) -> None:
    """Waits for any `run` that is under way, or it would add a container after the clean-up."""
    with contextlib.suppress(psutil.NoSuchProcess):
        kind = psutil.Process(pid)
        kind.suspend()
        children = kind.children()
        kind.kill()
        for child in children:
            with contextlib.suppress(psutil.Error):
                if "run" not in child.cmdline():  # cut short, that one leaves half a container
                    child.terminate()
        psutil.wait_procs(children, timeout=30)
