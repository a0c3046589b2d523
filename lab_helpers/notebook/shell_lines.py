"""Keeping a kernel's `!` lines on the lab's cluster, and their output whole."""

import os

import pexpect
from IPython.utils import process

from lab_helpers.cluster.environment import (
    NOTEBOOK_LAB,
    OPENING_CELL,
    PLAIN_KUBECTL,
    lab_settings,
)
from lab_helpers.cluster.home import Home
from lab_helpers.course.definitions import LabDefinition


class _ReadToTheEnd(pexpect.spawn):  # type: ignore[misc]
    """pexpect drops what a command prints between its last wait and the command's end.

    Our watch threads make that gap wide enough to lose all that `kubectl` said.
    """

    def read_nonblocking(self, size: int = 1, timeout: float | None = -1) -> bytes:
        try:
            return bytes(super().read_nonblocking(size, timeout))
        except pexpect.EOF:
            return bytes(super().read_nonblocking(size, timeout=0))


def tie_kubectl_to(lab: LabDefinition | None, opening_cell: str = "") -> None:
    """`!kubectl` then refuses while another lab holds the cluster."""
    os.environ[NOTEBOOK_LAB] = lab.id if lab else ""
    os.environ[OPENING_CELL] = opening_cell or (lab.opening_cell if lab else "")
    os.environ[PLAIN_KUBECTL] = "1" if lab and not lab.is_strict else ""


def point_kubectl_at(home: Home) -> None:
    """Call it first, so that `!kubectl` reaches no other cluster even if the rest fails."""
    os.environ.update(lab_settings(home), **{NOTEBOOK_LAB: os.environ.get(NOTEBOOK_LAB, "")})
    # IPython reads SHELL at the first `!` line, and has no public way to forget it.
    process.system.__self__._sh = None  # type: ignore[attr-defined]
    pexpect.spawnb = _ReadToTheEnd  # a name that pexpect lacks, and that IPython tries first
