"""Keeps Python's garbage collector out of the way while large data is built."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_pauses: list[bool] = []  # for each that is under way, whether it found the collector running


@contextmanager
def collector_paused() -> Iterator[None]:
    """Parsing makes millions of containers and no cycles. Looking for some doubles its time."""
    with _lock:
        _pauses.append(gc.isenabled())
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            if _pauses.pop():  # threads overlap: the last to end takes what the first found
                gc.enable()
