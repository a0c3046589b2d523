"""A board with its controls, in a notebook cell."""

import base64
import contextlib
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets
from IPython.display import display, update_display

from lab_helpers.board.cells import close_with_cell
from lab_helpers.board.control_panel import ControlPanel
from lab_helpers.board.controls import controls_named
from lab_helpers.board.feed import Feed
from lab_helpers.board.host import Host
from lab_helpers.board.inspection import Inspector
from lab_helpers.board.picture import PICTURE_SCALE, describe, draw
from lab_helpers.board.widget import Board
from lab_helpers.board.workloads import pod_with_uid, workload_object
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import ZONE, Obj, name_of
from lab_helpers.model.snapshot import Snapshot

CAPTION = "The board: the cluster's nodes, and the pods on each."
# Our JupyterLab extension takes this type, and shows the picture when the widget has no kernel.
_BOARD_TYPE = "application/vnd.schedlab.board+json"

OnInspect = Callable[[str], object]  # hears the name of the workload whose pod was clicked


def show_board(host: Host, **options: Any) -> None:
    """Displays a live board. The options are those of `BoardDisplay`."""
    board_display = BoardDisplay(host, **options)
    close_with_cell(board_display.close)
    # nbval compares a display and skips its updates, so all that varies comes as an update.
    display_id = board_display.widget.model_id
    display({"text/plain": CAPTION}, raw=True, display_id=display_id)
    data, metadata = board_display.bundle()
    update_display(data, metadata=metadata, raw=True, display_id=display_id)


class BoardDisplay:
    def __init__(
        self,
        host: Host,
        controls: Sequence[str] = (),
        labels: Sequence[str] = (),
        group_by: str = ZONE,
        workload: str | None = None,  # preselected in the controls
        on_inspect: OnInspect | None = None,
    ) -> None:
        kinds = controls_named(_listed(controls))
        self._host = host
        self._feed = Feed.shared(host.cluster.kube)
        self._inspector = Inspector(host.cluster)
        self._refreshing = threading.RLock()
        self.board = Board(
            feed_id=self._feed.channel.model_id, labels=_listed(labels), group_by=group_by
        ).add_class("sl-stage")
        self.control_panel = ControlPanel(host, self.board, kinds, workload) if kinds else None
        beside = [self.control_panel.widget] if self.control_panel else []
        self.widget = ipywidgets.Box([self.board, *beside]).add_class("sl-display")
        self.board.observe(lambda _: self._refresh(self._feed.cache.snapshot()), "pod")
        if on_inspect:
            self.board.observe(lambda _: self._tell_of_click(on_inspect), "pod")
        self._feed.listeners.append(self._refresh)
        self._refresh(self._feed.cache.snapshot())

    def bundle(self) -> tuple[Obj, Obj]:
        """The live widget, and a picture and text of this moment for when there is no kernel."""
        frame = self._feed.publish()
        png, width = draw(frame, self.board.group_by, self.board.labels)
        data = self.widget._repr_mimebundle_() | {
            _BOARD_TYPE: {"version": 1},
            "image/png": base64.b64encode(png).decode(),
            "text/plain": describe(frame),
        }
        return data, {"image/png": {"width": width // PICTURE_SCALE}}

    def close(self) -> None:
        self._feed.listeners.remove(self._refresh)
        if self.control_panel:
            self.control_panel.close()
        for widget in (self.widget, self.board):
            widget.layout.close()
            widget.close()

    def _tell_of_click(self, on_inspect: OnInspect) -> None:
        snapshot = self._feed.cache.snapshot()
        if pod := pod_with_uid(snapshot, self.board.pod):
            with contextlib.suppress(SchedlabError):  # the board says when the cluster is gone
                on_inspect(name_of(workload_object(snapshot, pod)))

    def _refresh(self, snapshot: Snapshot) -> None:
        with self._refreshing:
            connected = self._feed.cache.connected
            self.board.notice = (connected and self._host.takeover_notice(snapshot)) or ""
            pod = pod_with_uid(snapshot, self.board.pod)
            self.board.inspection = self._inspector.inspect(snapshot, pod) if pod else None
        if self.control_panel:
            self.control_panel.refresh()


def _listed(names: Iterable[str]) -> list[str]:
    """One name may stand for a list of one."""
    return [names] if isinstance(names, str) else list(names)
