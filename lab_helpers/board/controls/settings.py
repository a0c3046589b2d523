"""Controls whose fields show some settings of a workload, until the learner types over them."""

from abc import abstractmethod
from dataclasses import dataclass, field

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import Control
from lab_helpers.board.controls.fields import Fields, Texts
from lab_helpers.board.controls.targets import Target, WorkloadAim
from lab_helpers.board.host import Host
from lab_helpers.model.objects import Obj, uid_of
from lab_helpers.model.snapshot import Snapshot


@dataclass
class _Typing:
    uid: str
    stored: Texts
    typed: Texts = field(default_factory=dict)
    sent: Texts = field(default_factory=dict)


class SettingsControl(Control):
    aims_with = WorkloadAim

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        # For each workload, because a click on a pod aims at another one.
        self._typings: dict[str, _Typing] = {}
        self._typing: _Typing | None = None

    @abstractmethod
    def read(self, workload: Obj) -> Texts: ...

    @abstractmethod
    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]: ...

    @property
    def stored(self) -> Texts:
        return self._typing.stored if self._typing else {}

    def follow(self, choice: str, target: Target | None) -> None:
        typing = self._typings.get(choice)
        if target:
            stored = self.read(target.obj)
            if not typing or typing.uid != uid_of(target.obj):
                typing = self._typings[choice] = _Typing(uid_of(target.obj), stored)
            if stored != typing.stored:
                # What was sent has arrived, perhaps spelt otherwise. Newer typing stays.
                kept = typing.typed.items() - typing.sent.items()
                typing.typed = {name: text for name, text in kept if name in stored}
                typing.stored, typing.sent = stored, {}
        self._typing = typing
        self.texts = typing.stored | typing.typed if typing else {}

    def edit(self, field: str, value: str) -> None:
        if self._typing and field in self.texts:
            self._typing.typed[field] = value
            if value == self.stored[field] and not self._typing.sent:
                del self._typing.typed[field]

    def pressed(self) -> None:
        if self._typing:
            self._typing.sent = dict(self._typing.typed)

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        return self.form(Fields(self.texts), snapshot) if self.texts else []
