"""What the kernel can tell about the cell that is running."""

from collections import defaultdict
from collections.abc import Callable

from IPython.core.getipython import get_ipython

from lab_helpers.model.objects import Obj

_closers: dict[str, list[Callable[[], None]]] = defaultdict(list)


def is_in_an_editor() -> bool:
    """Editors say which cell they run. nbval and other programs, with nobody looking, don't."""
    return "cellId" in _metadata()


def running_cell() -> str:
    """Its id. Where a client sends none, its code serves."""
    return str(_metadata().get("cellId") or _request().get("content", {}).get("code", ""))


def close_with_cell(close: Callable[[], None]) -> None:
    """Calls `close` when the running cell is run again, or is found to have been deleted.

    Jupyter never frees a widget itself.
    """
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)  # a second time changes nothing
        _closers[running_cell()].append(close)


def after_this_cell(call: Callable[[], None]) -> None:
    """What `call` displays then stands below the cell's result."""
    if shell := get_ipython():

        def once(_result: object) -> None:
            shell.events.unregister("post_run_cell", once)
            call()

        shell.events.register("post_run_cell", once)


def _before_cell(_info: object) -> None:
    for cell in (running_cell(), *(_metadata().get("deletedCells") or [])):
        for close in _closers.pop(cell, []):
            close()


def _request() -> Obj:
    return getattr(get_ipython(), "parent_header", None) or {}


def _metadata() -> Obj:
    return _request().get("metadata") or {}
