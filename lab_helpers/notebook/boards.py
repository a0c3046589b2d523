"""What `board()` leaves in its cell."""

import base64
from collections.abc import Callable
from copy import copy

from lab_helpers.board.board import BoardOptions
from lab_helpers.board.view import Viewer
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import show, widget_view
from lab_helpers.notebook.cells import close_with_cell
from lab_helpers.notebook.dock import Dock

CAPTION = "The board: the cluster's nodes, and the pods on each."
# Our JupyterLab extension takes this type before a widget, and shows the picture small.
BOARD_TYPE = "application/vnd.schedlab.board+json"


def show_board(dock: Dock, options: BoardOptions) -> None:
    """Sets the dock up. The cell gets a picture and a text of this moment, for later readers."""
    from lab_helpers.board.picture import PICTURE_SCALE, describe, draw  # Pillow is slow to import

    dock.set_up(options)
    dock.show("controls")
    recorder = dock.recorder
    viewer = Viewer(copy(recorder.maker.palette) if recorder else None)  # with the dock's colours
    source = recorder.cache if recorder and recorder.cache.connected else dock.host.cluster.kube
    frame = viewer.view(source.snapshot())
    png, width = draw(frame, options.group_by, options.labels)
    bundle, close = inline_board(dock, options)
    close_with_cell(close)
    still = {"image/png": base64.b64encode(png).decode(), "text/plain": describe(frame)}
    show(bundle | still, CAPTION, {"image/png": {"width": width // PICTURE_SCALE}})


def show_unless_docked(dock: Dock) -> None:
    """A board in the cell, for what can't be done without one."""
    if not dock.is_attached:
        board, close = inline_board(dock, BoardOptions())
        close_with_cell(close)
        show(board)


def inline_board(dock: Dock, options: BoardOptions) -> tuple[Obj, Callable[[], None]]:
    """A live board for a cell, unless the dock is known to be there; and what closes it."""
    bundle: Obj = {BOARD_TYPE: {"version": 1}}
    if dock.is_attached:
        return bundle, lambda: None
    from lab_helpers.board.widget import BoardWidget

    widget = BoardWidget(dock.host, options, dock.on_inspect, dock.puzzle)
    return bundle | widget_view(widget), widget.close
