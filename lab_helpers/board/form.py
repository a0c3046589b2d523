"""One control on the page: its fields, what it would do, its buttons, and how the last one went."""

import re
import threading
from itertools import cycle

import ipywidgets

from lab_helpers.board.controls.control import Action, Control, Proposal
from lab_helpers.board.fields import Kit, Widget
from lab_helpers.board.host import Host
from lab_helpers.errors import SchedlabError
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.markup import render

_SIGNS = {"busy": "… ", "done": "✓ ", "refused": "✗ ", "impact": "⚠ ", "note": ""}
# A YAML key after its indentation, or a flag.
_HIGHLIGHTED = re.compile(r"^([ -]*)([\w./-]+:)(?= |$)|(?<= )(--?[a-z][\w=-]*)", re.MULTILINE)


class Form:
    def __init__(self, host: Host, kit: Kit, control: Control) -> None:
        self.control = control
        self.proposal = Proposal()
        self._host = host
        self._kit = kit
        self._rows: list[Widget] = []
        self._fields = kit.make(ipywidgets.Box, "sl-fields")
        self._preview = kit.make(ipywidgets.HTML, "sl-preview")
        self.outcome = kit.make(ipywidgets.HTML, "sl-outcome")
        self._actions = kit.make(ipywidgets.VBox, "sl-actions")
        own_class = f"sl-form-{control.title.lower().replace(' ', '-')}"
        self.widget = kit.make(
            ipywidgets.VBox, "sl-form", own_class, children=[self._fields, self._actions]
        )

    def refresh(self, snapshot: Snapshot) -> Proposal:
        try:
            proposal = self.control.propose(snapshot)
        except SchedlabError as error:
            proposal = Proposal(note=str(error))
        self.proposal = proposal
        self._fields.children = [field.widget for field in self.control.fields if field.shown]
        self._preview.value = _message("impact" if proposal.hit else "note", proposal.note)
        while len(self._rows) < len(proposal.actions):
            self._add_row()
        for index, (row, action) in enumerate(zip(self._rows, proposal.actions, strict=False)):
            button, command = row.children
            button.description = action.button
            button.button_style = "" if index else "danger" if proposal.hit else "primary"
            command.value = _command(action.command)
        rows = self._rows[: len(proposal.actions)]
        self._actions.children = [self._preview, *rows, self.outcome]
        return proposal

    def _add_row(self) -> None:
        index = len(self._rows)
        button = self._kit.make(ipywidgets.Button)
        button.on_click(lambda _: self.press(index))
        command = self._kit.make(ipywidgets.HTML, "sl-command")
        self._rows.append(self._kit.make(ipywidgets.VBox, "sl-action", children=[button, command]))

    def press(self, index: int) -> None:
        """Runs the action as the page last showed it, on a thread so that nothing waits for it."""
        for action in self.proposal.actions[index : index + 1]:
            self._say("busy", action.button)
            threading.Thread(target=self._run, args=(action,), name="action", daemon=True).start()

    def _run(self, action: Action) -> None:
        try:
            self._host.require_hold()
            action.run(lambda step: self._say("busy", step))
        except SchedlabError as error:
            self._say("refused", str(error))
        except Exception as error:
            self._say("refused", f"schedlab itself failed: {error!r}")
            raise
        else:
            self._say("done", action.done)

    def _say(self, tone: str, text: str) -> None:
        self.outcome.value = _message(tone, text, role="alert")


def _message(tone: str, text: str, role: str = "note") -> str:
    values = {"tone": tone, "sign": _SIGNS[tone], "text": text, "role": role}
    return text and render("board/templates/message.html", **values)


def _command(text: str) -> str:
    pieces = zip(cycle(("", "", "yaml-key", "word")), _HIGHLIGHTED.split(text))
    return render("board/templates/command.html", pieces=[piece for piece in pieces if piece[1]])
