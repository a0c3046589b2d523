"""The fields that controls are made of. Each holds text, exactly as it was typed."""

import re
from collections.abc import Iterable, Mapping

from lab_helpers.board.controls.contract import FieldKind, FieldView, OptionView
from lab_helpers.errors import SchedlabError

Texts = dict[str, str]  # by the field's name

_MOST_SUGGESTIONS = 50


class Fields:
    """Makes the views of fields that hold these texts. A name serves as the label by default."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def text(
        self,
        name: str,
        label: str = "",
        suggestions: Iterable[str] = (),
        hint: str = "",
        enabled: bool = True,
    ) -> FieldView:
        options = options_of(sorted(set(suggestions))[:_MOST_SUGGESTIONS])
        return self._field("text", name, label, options, hint, enabled)

    def number(self, name: str, label: str = "", hint: str = "", enabled: bool = True) -> FieldView:
        """Unbounded, so that it is the API that refuses a weight of 101, and says why."""
        return self._field("number", name, label, [], hint, enabled)

    def choice(
        self, name: str, options: Mapping[str, str] | Iterable[str], label: str = ""
    ) -> FieldView:
        """What the field holds is always among the options, so that it can't fall to another."""
        listed, value = options_of(options), self._texts[name]
        if all(option["value"] != value for option in listed):
            listed.append(OptionView(value=value, text=value))
        return self._field("choice", name, label, listed, "", True)

    def _field(
        self,
        kind: FieldKind,
        name: str,
        label: str,
        options: list[OptionView],
        hint: str,
        enabled: bool,
    ) -> FieldView:
        return FieldView(
            name=name,
            label=label or name,
            kind=kind,
            value=self._texts[name] if enabled else "",
            options=options,
            hint=hint if enabled else "",
            enabled=enabled,
        )


def small_button(name: str, label: str, sign: str) -> FieldView:
    return FieldView(
        name=name, label=label, kind="button", value="yes", options=[], hint=sign, enabled=True
    )


def options_of(options: Mapping[str, str] | Iterable[str]) -> list[OptionView]:
    """A mapping gives each option's value and its text."""
    texts = options if isinstance(options, Mapping) else {value: value for value in options}
    return [OptionView(value=value, text=text) for value, text in texts.items()]


def required(text: str, what: str) -> str:
    if not text.strip():
        raise SchedlabError(f"Type {what}.")
    return text.strip()


def whole_number(text: str, name: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,19}", required(text, f"a number for {name}")):
        raise SchedlabError(f"{name} must be a whole number, not `{text.strip()}`.")
    return int(text)
