"""What a control is: some fields, and a proposal of what its buttons would do with them."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from lab_helpers.board.contract import Deadline
from lab_helpers.board.controls.contract import FieldView, OptionView, PreviewLine, RulesView
from lab_helpers.board.controls.fields import Texts
from lab_helpers.board.controls.targets import Aim, Target
from lab_helpers.board.host import Host
from lab_helpers.kube.client import Kube
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress

Deadlines = Mapping[str, Deadline]


@dataclass(frozen=True)
class Action:
    button: str
    title: str  # names the target
    command: str  # the kubectl command that does the same
    run: Callable[[OnProgress], str] | None  # returns the result line; None if there is no use


@dataclass(frozen=True)
class Proposal:
    actions: Sequence[Action] = ()
    preview: Sequence[PreviewLine] = ()
    hit: Sequence[Obj] = ()  # the pods that the first button would harm


class Control(ABC):
    title: ClassVar[str]
    buttons: tuple[str, ...]  # always all on the page, so that none takes another's place
    aims_with: ClassVar[type[Aim] | None] = None
    defaults: ClassVar[Texts] = {}

    def __init__(self, host: Host) -> None:
        self.host = host
        self.texts = dict(self.defaults)

    @property
    def kube(self) -> Kube:
        return self.host.cluster.kube

    def follow(self, choice: str, target: Target | None) -> None:  # noqa: B027 - optional
        """Called before all else, with what is chosen, and its objects unless they are gone."""

    def edit(self, field: str, value: str) -> None:
        if field in self.texts:
            self.texts[field] = value

    def pressed(self) -> None:  # noqa: B027 - optional
        """Called when one of its actions starts."""

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        return []

    def picks(self, target: Target | None) -> list[OptionView] | None:
        return None

    def rules(self) -> RulesView | None:
        return None

    @abstractmethod
    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        """A SchedlabError shows as a warning, and turns the buttons off."""


def kubectl(*arguments: str) -> str:
    return shlex.join(["kubectl", *arguments])


def note(text: str) -> list[PreviewLine]:
    return [PreviewLine(tone="note", text=text)] if text else []


def warning(text: str) -> list[PreviewLine]:
    return [PreviewLine(tone="warning", text=text)] if text else []
