"""Ties what a cell shows to that run of the cell, since Jupyter never frees a widget itself."""

from collections import defaultdict
from collections.abc import Callable

from IPython.core.getipython import get_ipython

_closers: dict[str, list[Callable[[], None]]] = defaultdict(list)


def close_with_cell(close: Callable[[], None]) -> None:
    """Calls `close` when the running cell is run again, or is found to have been deleted."""
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)  # a second time changes nothing
        _closers[_cells()[0]].append(close)


def _before_cell(_info: object) -> None:
    for cell in _cells():
        for close in _closers.pop(cell, []):
            close()


def _cells() -> list[str]:
    """The running cell, then any deleted ones. Where a client sends no id, the code serves."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    metadata = request.get("metadata") or {}
    running = metadata.get("cellId") or request.get("content", {}).get("code", "")
    return [running, *(metadata.get("deletedCells") or [])]
