"""Messages with a plain and a rich form. `Backticks` mark code; all else stays text."""

import html
import re
from dataclasses import dataclass

from IPython.display import display, update_display

from lab_helpers.course.scorecard import Scorecard, Trial
from lab_helpers.course.session import Outcome
from lab_helpers.model.objects import Obj

_TONES = {
    "good": "var(--jp-success-color1, #2e7d32)",
    "warn": "var(--jp-warn-color1, #ef6c00)",
    "info": "var(--jp-brand-color1, #1976d2)",
    "calm": "var(--jp-border-color1, #9e9e9e)",
}
_TRIAL_MARKS = {
    "to come": ("○", "var(--jp-content-font-color2, #757575)"),
    "running": ("▶", _TONES["info"]),
    "passed": ("✓", _TONES["good"]),
    "failed": ("✗", "var(--jp-error-color1, #d32f2f)"),
}
_PUT_BACK = "Your specs and the nodes are as they were, but pods may have been replaced."


def as_html(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text)).replace("\n", "<br>")


@dataclass(frozen=True, repr=False)
class Card:
    heading: str
    text: str
    tone: str = "calm"
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.heading} {self.text}" + (f"\n\n{self.code}" if self.code else "")

    def _repr_html_(self) -> str:
        # Without these classes, JupyterLab would typeset text between dollar signs.
        return (
            "<div class='tex2jax_ignore mathjax_ignore' style='max-width:60em;padding:.4em .9em;"
            f"border-left:4px solid {_TONES[self.tone]}'>"
            f"<b>{as_html(self.heading)}</b> {as_html(self.text)}{self._below()}</div>"
        )

    def _below(self) -> str:
        return f"<pre style='margin:.6em 0 0'>{html.escape(self.code)}</pre>" if self.code else ""

    def bundle(self) -> Obj:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}


class CheckResult(Card):
    """What `lab.check` returns."""

    state: str
    scorecard: Scorecard

    def __init__(self, outcome: Outcome) -> None:
        tone = {"passed": "good", "not yet": "warn", "not attempted": "calm"}[outcome.state]
        super().__init__(f"{outcome.state.capitalize()}:", outcome.message, tone)
        object.__setattr__(self, "state", outcome.state)
        object.__setattr__(self, "scorecard", outcome.scorecard)

    def __repr__(self) -> str:
        rows = [f"{_TRIAL_MARKS[t.state][0]} {t.name}: {t.finding}" for t in self.scorecard]
        rows = [row.replace("\n", "\n  ") for row in rows]
        return "\n".join([super().__repr__(), *rows, *([_PUT_BACK] if rows else [])])

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    def _below(self) -> str:
        if not self.scorecard:
            return ""
        rows = "".join(
            f"<div role='listitem' style='display:flex;flex-wrap:wrap;gap:.1em 1em;margin:4px 0;"
            f"padding:.45em .8em;border-radius:7px;{_tint(trial)}'>"
            f"<b style='flex:0 0 9em'>{_marked_name(trial)}</b>"
            f"<span style='flex:1 1 20em'>{as_html(trial.finding)}</span></div>"
            for trial in self.scorecard
        )
        return f"<div role='list' style='margin:.6em 0'>{rows}</div>{faint(_PUT_BACK)['text/html']}"


def trials_so_far(scorecard: Scorecard) -> Obj:
    """A row of all the trials, in which the running one stands out."""
    chips, words = [], []
    for trial in scorecard:
        note, emphasis = "", ""
        if trial.state == "running":
            note = f": {trial.this_time}" if trial.this_time else ""
            emphasis = f"font-weight:600;box-shadow:inset 0 0 0 2px {_TONES['info']}"
        words.append(f"{_TRIAL_MARKS[trial.state][0]} {trial.name}{note}")
        chips.append(
            f"<span role='listitem' style='padding:.3em .8em;border-radius:1em;{_tint(trial)};"
            f"{emphasis}'>{_marked_name(trial)}{as_html(note)}</span>"
        )
    row = (
        "<div role='list' class='tex2jax_ignore mathjax_ignore' "
        f"style='display:flex;flex-wrap:wrap;gap:6px;margin:.3em 0'>{''.join(chips)}</div>"
    )
    return {"text/plain": "  ".join(words), "text/html": row}


def _marked_name(trial: Trial) -> str:
    mark, colour = _TRIAL_MARKS[trial.state]
    label = f"role='img' aria-label='{trial.state}'"
    return f"<span {label} style='color:{colour}'>{mark}</span>&ensp;{as_html(trial.name)}"


def _tint(trial: Trial) -> str:
    """Mostly transparent, so that the theme's own text reads well on it."""
    return f"background:color-mix(in srgb, {_TRIAL_MARKS[trial.state][1]} 13%, transparent)"


def show(varying: Obj, compared: str = "") -> None:
    """nbval compares a display as it first was, and skips updates. So `varying` is an update."""
    handle = display({"text/plain": compared} if compared else {}, raw=True, display_id=True)
    if handle:
        update_display(varying, raw=True, display_id=handle.display_id)


def faint(text: str) -> Obj:
    style = "color:var(--jp-content-font-color2, #757575);font-size:90%"
    body = f"<div class='tex2jax_ignore mathjax_ignore' style='{style}'>{as_html(text)}</div>"
    return {"text/plain": text, "text/html": body}
