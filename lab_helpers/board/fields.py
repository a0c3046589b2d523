"""The ipywidgets that controls are made of."""

import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets

from lab_helpers.errors import SchedlabError

Widget = Any  # ipywidgets has no type information


class Kit:
    """Makes the widgets of one control panel, and closes them all with it."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.on_change = on_change
        self.closed = False
        # Each widget would otherwise open a Layout of its own.
        self._layout = ipywidgets.Layout()
        self._widgets: list[Widget] = [self._layout]

    def make(self, kind: Callable[..., Widget], *classes: str, **traits: object) -> Widget:
        widget = kind(layout=self._layout, _dom_classes=classes, **traits)
        self._widgets += [widget, *([widget.style] if widget.has_trait("style") else [])]
        return widget

    def close(self) -> None:
        self.closed = True
        for widget in reversed(self._widgets):
            widget.close()


class Field:
    def __init__(self, kit: Kit, kind: Callable[..., Widget], label: str, **traits: object) -> None:
        self.widget = kit.make(kind, description=label, **traits)
        self.widget.observe(lambda _: kit.on_change(), "value")
        self.shown = True


class Number(Field):
    """Unbounded, so that it is the API that refuses a weight of 101, and says why."""

    def __init__(self, kit: Kit, label: str, value: int) -> None:
        super().__init__(kit, ipywidgets.IntText, label, value=value, continuous_update=True)

    @property
    def value(self) -> int:
        return int(self.widget.value)

    @value.setter
    def value(self, value: int) -> None:
        self.widget.value = value


class Text(Field):
    def __init__(self, kit: Kit, label: str, value: str = "", empty: str = "") -> None:
        """`empty` says what an empty field means."""
        placeholder = empty or "\N{ZERO WIDTH SPACE}"
        super().__init__(kit, ipywidgets.Combobox, label, value=value, placeholder=placeholder)

    @property
    def value(self) -> str:
        return str(self.widget.value).strip()

    @value.setter
    def value(self, value: str) -> None:
        self.widget.value = value

    def required(self, what: str) -> str:
        if not self.value:
            raise SchedlabError(f"Type {what}.")
        return self.value

    def items(self) -> list[str]:
        return [item.strip() for item in self.value.split(",") if item.strip()]

    def as_number(self) -> dict[str, int]:
        """`{its label: number}`, or nothing if it is empty."""
        name = self.widget.description
        try:
            return {name: int(self.value)} if self.value else {}
        except ValueError:
            raise SchedlabError(f"{name} is a whole number, not `{self.value}`.") from None

    def suggest(self, options: Iterable[str]) -> None:
        self.widget.options = tuple(sorted(set(options)))


class Choice(Field):
    """A drop-down that keeps to what was chosen while its options come and go."""

    def __init__(self, kit: Kit, label: str, *options: str) -> None:
        self.wanted: str | None = None
        # The feed's thread may be offering options while the kernel's hears of the user's choice.
        self._offering_thread: int | None = None
        self._options = {option: option for option in options}
        self.widget = kit.make(ipywidgets.Dropdown, description=label, options=self._options)
        self.widget.observe(lambda change: self._chosen(kit, change.new), "value")
        self.shown = True

    @property
    def value(self) -> str:
        return str(self.widget.value or "")

    def prefer(self, wanted: str | None) -> None:
        """Chooses by value or by text, now or when such an option appears."""
        self.wanted = wanted
        self.offer(self._options)

    def offer(self, options: Mapping[str, str] | Iterable[str]) -> None:
        """A mapping gives each option's text and its value."""
        options = dict(options) if isinstance(options, Mapping) else {o: o for o in options}
        candidates = (options.get(self.wanted or ""), self.wanted, self.widget.value)
        values = options.values()
        value = next((c for c in (*candidates, *values) if c in values), None)
        self._offering_thread = threading.get_ident()
        try:
            with self.widget.hold_sync():
                if options != self._options:
                    self.widget.options = self._options = options
                self.widget.value = value
        finally:
            self._offering_thread = None

    def _chosen(self, kit: Kit, value: str | None) -> None:
        if self._offering_thread != threading.get_ident():
            self.wanted = value
            kit.on_change()
