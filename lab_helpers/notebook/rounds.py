"""Keeps the dock as the lab's present round needs it, also across kernels."""

from dataclasses import asdict

from lab_helpers.board.board import BoardOptions
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.places import Place


class Rounds:
    def __init__(self, session: Session, dock: Dock) -> None:
        self._session, self._dock = session, dock
        self._place = Place(session.cluster.home.path, session.lab.id)
        self.scene = session.scene or ""
        self.left_at, chosen = self._place.load()
        try:
            dock.set_up(self.options(chosen if self.left_at == self.scene else {}))
        except (SchedlabError, TypeError):  # as another release may have saved them
            dock.set_up(self.options({}))

    def options(self, chosen: Obj) -> BoardOptions:
        """What is not chosen is as the lab has it for this scene."""
        return BoardOptions(**self._session.lab.board_for(self.scene) | chosen)

    def begin(self, scene: str) -> None:
        self.scene = scene
        self._dock.set_up(options := self.options({}))
        self.remember(options)

    def remember(self, options: BoardOptions) -> None:
        self.left_at = self.scene
        if self._dock.is_open:
            self._place.save(self.scene, asdict(options))
