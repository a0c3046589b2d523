"""Stopping an embedded cluster that nobody uses. The next `up` or `open_lab` starts it again."""

import contextlib
import math
import os
import time
from pathlib import Path

from lab_helpers.cluster.home import Home
from lab_helpers.errors import SchedlabError

SETTING = "SCHEDLAB_IDLE_MINUTES"
LAST_USE = "last-use"  # an empty file in the cluster's folder; its time is what counts
_LIMIT = "idle-seconds"


def set_idle_limit(home: Home) -> None:
    if not (text := os.environ.get(SETTING)):
        return
    try:
        minutes = float(text)
    except ValueError:
        minutes = 0
    if not 0 < minutes < math.inf:
        raise SchedlabError(f"{SETTING} is {text!r}. Set it to a number above 0, or unset it.")
    (home.cluster_dir / _LIMIT).write_text(str(minutes * 60))


def note_use(home: Home) -> None:
    with contextlib.suppress(OSError):  # there is no cluster, or no room
        (home.cluster_dir / LAST_USE).touch()


def is_idle(cluster_dir: Path) -> bool:
    """Never before its first use, which is the end of `up`."""
    try:
        limit = float((cluster_dir / _LIMIT).read_text())
        return time.time() - (cluster_dir / LAST_USE).stat().st_mtime > limit
    except (OSError, ValueError):
        return False
