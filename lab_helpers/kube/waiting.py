"""Waiting for the cluster to reach a state."""

import time
from collections.abc import Callable

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, quiet

# Says what is still missing, as words that follow "Waiting for", or None when nothing is.
Missing = Callable[[Snapshot], str | None]

_LOOKS_PER_SECOND = 25
_SILENCE_BEFORE_ASKING = 2.0


class StillWaiting(SchedlabError):
    def __init__(self, missing: str) -> None:
        super().__init__(
            f"Gave up waiting for {missing}.\n"
            "`kubectl get pods -o wide` shows how things stand, and `lab.reset()` starts again."
        )
        self.missing = missing
        self.remark = f"Not at rest yet: still waiting for {missing}."


def wait_until(
    kube: Kube, missing: Missing, report: OnProgress = quiet, timeout: float = 120
) -> Snapshot:
    """The first consistent snapshot in which nothing is missing.

    The cache says when to look. Its watches lag, and not in step, so the API has the last word.
    """
    cache = WatchCache.shared(kube)
    deadline = time.monotonic() + timeout
    ask_api = True
    while True:
        seen, started = cache.changes, time.monotonic()
        awaited = None if ask_api else missing(cache.snapshot())
        if awaited is None:
            snapshot = cache.confirmed()
            if (awaited := missing(snapshot)) is None:
                return snapshot
        if time.monotonic() > deadline:
            raise StillWaiting(awaited)
        report(f"Waiting for {awaited}")
        # Leave the watches at least half of the time, however long one look takes.
        time.sleep(max(1 / _LOOKS_PER_SECOND, 0 if ask_api else time.monotonic() - started))
        ask_api = not cache.wait_for_change(seen, _SILENCE_BEFORE_ASKING)


def poll(done: Callable[[], bool], awaited: str, timeout: float = 60) -> None:
    """For conditions that no watch reports."""
    deadline = time.monotonic() + timeout
    while not done():
        if time.monotonic() > deadline:
            raise StillWaiting(awaited)
        time.sleep(1 / _LOOKS_PER_SECOND)
