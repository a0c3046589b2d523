"""The controls beside a board: one shows at a time, and follows the cluster."""

import threading
from collections.abc import Sequence

import ipywidgets

from lab_helpers.board.controls.control import Control, Targets
from lab_helpers.board.fields import Kit
from lab_helpers.board.form import Form
from lab_helpers.board.host import Host
from lab_helpers.board.widget import Board
from lab_helpers.board.workloads import id_of, pod_with_uid, workload_object
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import uid_of


class ControlPanel:
    def __init__(
        self, host: Host, board: Board, kinds: Sequence[type[Control]], workload: str | None
    ) -> None:
        self._host = host
        self._board = board
        self._cache = WatchCache.shared(host.cluster.kube)
        self._kinds = {kind.title: kind for kind in kinds}
        self._forms: dict[str, Form] = {}
        self._lock = threading.RLock()
        self._refreshing = False
        self._kit = Kit(self.refresh)
        self._targets = Targets(self._kit, workload)
        self.tabs = self._kit.make(ipywidgets.ToggleButtons, options=list(self._kinds))
        self.widget = self._kit.make(ipywidgets.VBox, "sl-control-panel")
        self.tabs.observe(lambda _: self.refresh(), "value")
        board.observe(self._node_clicked, "node")
        board.observe(self._pod_clicked, "pod")

    @property
    def form(self) -> Form:
        """The one that shows. It is built when first asked for, which keeps a board cheap."""
        title = self.tabs.value
        if title not in self._forms:
            control = self._kinds[title](self._host, self._kit, self._targets)
            self._forms[title] = Form(self._host, self._kit, control)
        return self._forms[title]

    def refresh(self) -> None:
        with self._lock:
            if self._refreshing or self._kit.closed:  # a refresh changes fields, which ask for one
                return
            self._refreshing = True
            try:
                snapshot, form = self._cache.snapshot(), self.form
                self._targets.follow(snapshot)
                self._board.threatened = [uid_of(pod) for pod in form.refresh(snapshot).hit]
                aims_at_nodes = self._targets.node in form.control.fields
                self._board.node = (aims_at_nodes and self._targets.node.value) or ""
                self.widget.children = [self.tabs, form.widget]
            finally:
                self._refreshing = False

    def close(self) -> None:
        with self._lock:
            self._kit.close()

    def _node_clicked(self, _change: object) -> None:
        with self._lock:
            if not self._refreshing:
                self._targets.node.prefer(self._board.node)
                self.refresh()

    def _pod_clicked(self, _change: object) -> None:
        with self._lock:
            snapshot = self._cache.snapshot()
            if pod := pod_with_uid(snapshot, self._board.pod):
                self._targets.pod.prefer(id_of(pod))
                self._targets.workload.prefer(id_of(workload_object(snapshot, pod)))
            self.refresh()
