"""How JupyterLab is started for the course: on its own, or as a JupyterHub's single-user server."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

from lab_helpers.cli.console import say
from lab_helpers.cluster.home import Home
from lab_helpers.course import workspace
from lab_helpers.course.catalog import all_labs

# Our own kernel, though the user may have installed another under the same name.
SETTINGS = {"JUPYTER_PREFER_ENV_PATH": "1"}


def hand_out(chosen: Path | str | None) -> tuple[Path, str]:
    """Copies the course. Returns its folder, and the name of the notebook to open."""
    folder = Path(chosen or workspace.default_folder(Home.default())).expanduser().absolute()
    for line in workspace.hand_out(folder):
        say(line)
    return folder, all_labs()[0].notebook.name


def jupyter_command(
    folder: Path, first_notebook: str, port: int | None, browser: bool
) -> list[str]:
    options = _course_options(folder) | {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": os.geteuid() == 0,  # as in many containers
        "LabApp.open_browser": browser,
        "LabApp.default_url": _url_of(first_notebook),
    }
    if port is not None:
        options |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    return [sys.executable, "-m", "jupyterlab", *_as_arguments(options)]


def singleuser_arguments(folder: Path, first_notebook: str) -> list[str]:
    """The hub chooses the address, and says who may come in."""
    options = _course_options(folder) | {
        "ServerApp.default_url": _url_of(first_notebook),
        # Unix sockets. On a TCP port, any account could subscribe to a kernel's output.
        "KernelManager.transport": "ipc",
    }
    return _as_arguments(options)


def _course_options(folder: Path) -> dict[str, object]:
    return {
        "ServerApp.root_dir": folder,
        # A plain shell would read the user's start-up file, and with it their own KUBECONFIG.
        # -P keeps the files beside their notebooks from being imported.
        "ServerApp.terminado_settings": {
            "shell_command": [sys.executable, "-P", "-m", "lab_helpers", "shell"]
        },
        # Nothing is fetched from the internet.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }


def _url_of(notebook: str) -> str:
    return f"/lab/tree/{quote(notebook)}"


def _as_arguments(options: dict[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items()]
