"""Running a notebook in a kernel of its own, against a given cluster."""

import subprocess
import tempfile
from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode

from lab_helpers.cluster.cluster import Cluster

CELL_TIMEOUT = 600


def kernel_environment(cluster: Cluster) -> dict[str, str]:
    # Our own kernel, though the user may have installed another under the same name.
    return cluster.environment() | {"JUPYTER_PREFER_ENV_PATH": "1"}


class _Client(NotebookClient):
    """Records what nbval sees: each display as it first was. Updates carry what varies."""

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        if msg["msg_type"].startswith("comm"):
            return None
        if msg["msg_type"] != "update_display_data":
            return super().process_message(msg, cell, cell_index)
        update = msg["content"]
        if "image/png" in update["data"]:  # the board's picture, which nbval skips
            cell.outputs[-1].data["image/png"] = update["data"]["image/png"]
            cell.outputs[-1].metadata = update["metadata"]
        return None


def run(notebook: NotebookNode, cluster: Cluster, allow_errors: bool = False) -> None:
    """Fills in the notebook's outputs."""
    with tempfile.TemporaryDirectory(prefix="schedlab-") as folder:
        _Client(
            notebook,
            kernel_name="python3",
            timeout=CELL_TIMEOUT,
            allow_errors=allow_errors,
            record_timing=False,
            store_widget_state=False,
            shutdown_kernel="immediate",
        ).execute(env=kernel_environment(cluster), cwd=folder, stderr=subprocess.DEVNULL)
