"""A twin, in a notebook."""

import os
from collections.abc import Sequence
from functools import partial

from lab_helpers.board.board import BoardOptions
from lab_helpers.cluster.home import Home
from lab_helpers.kube.settle import settle_or_tell
from lab_helpers.model.objects import ZONE
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.boards import show_board
from lab_helpers.notebook.cards import Card, show
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.indicator import waiting
from lab_helpers.notebook.magics import apply_and_tell, register_apply
from lab_helpers.notebook.shell_lines import point_kubectl_at, tie_kubectl_to
from lab_helpers.reporting import OnProgress
from lab_helpers.tools.explain.report import explain
from lab_helpers.twin.preview import try_on
from lab_helpers.twin.twin_cluster import TwinCluster


def open_twin(cluster: Snapshot | None = None, *, backend: str | None = None) -> "Twin":
    """Makes a twin of a cluster, or finds the last one. `!kubectl` and `%%apply` then reach it."""
    home = Home.default()
    point_kubectl_at(home.twin)
    tie_kubectl_to(None)
    os.environ["SCHEDLAB_HOME"] = str(home.path)  # or a lab would be opened inside the twin's home
    with waiting("Making the twin") as report:
        made = (
            TwinCluster.create(home.twin, cluster, backend, report)
            if cluster
            else TwinCluster.find(home.twin)
        )
    register_apply(made.cluster.kube, partial(apply_and_tell, made))
    lines = [*made.differences, *made.blueprint.left_out.values()]
    card = Card(made.headline, "".join(f"\n• {line}" for line in lines), "info")
    show(card.bundle(), compared=made.headline)
    return Twin(made)


class Twin:
    """What `open_twin` returns."""

    def __init__(self, made: TwinCluster) -> None:
        self._twin = made
        self._dock = Dock(made, BoardOptions(controls="all"))

    def __repr__(self) -> str:
        return f"<Twin: {self._twin.headline}>"

    def board(
        self,
        *,
        controls: Sequence[str] = ("all",),
        labels: Sequence[str] = (),
        group_by: str = ZONE,
        workload: str | None = None,
    ) -> None:
        """Sets the board up."""
        show_board(self._dock, BoardOptions(controls, labels, group_by, workload))

    def why(self, target: str | None = None) -> None:
        """Explains a pod or a workload, node by node; or else every pod that waits."""
        with waiting("Looking") as report:
            answer = explain(self._look(report), target, self._twin.cluster.scheduler_log())
        show({"text/plain": answer.text(), "text/html": answer.html()}, compared=answer.summary())

    def preview(self, change: str) -> None:
        """Makes a change on the twin as it stands, and says what came of it."""
        with waiting("Trying it") as report:
            self._twin.require_hold()
            result = try_on(self._twin, change, report)
        show({"text/plain": result.text(), "text/html": result.html()}, compared=result.summary())

    def snapshot(self) -> Snapshot:
        """The twin as it is now, for `audit`, `lint` or `explain`."""
        with waiting("Looking") as report:
            return Snapshot(self._look(report).objects())

    def reset(self) -> None:
        """Undoes every change."""
        with waiting("Resetting") as report:
            self._twin.reset(report)
        print("The twin is as it was copied.")

    def close(self) -> None:
        """Removes the twin."""
        with waiting("Removing the twin"):
            self._dock.close()
            self._twin.close()

    def _look(self, report: OnProgress) -> Snapshot:
        self._twin.require_hold()
        return settle_or_tell(self._twin.cluster.kube, report)[0]
