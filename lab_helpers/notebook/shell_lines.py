"""Keeping a kernel's `!` lines on the lab's cluster."""

import os

from IPython.utils import process

from lab_helpers.cluster.environment import lab_settings
from lab_helpers.cluster.home import Home


def point_kubectl_at(home: Home) -> None:
    """Call it first, so that `!kubectl` reaches no other cluster even if the rest fails."""
    os.environ.update(lab_settings(home))
    # IPython reads SHELL at the first `!` line, and has no public way to forget it.
    process.system.__self__._sh = None  # type: ignore[attr-defined]
