"""Findings as text and as HTML. Backticks mark code; all else stays text."""

import re
import textwrap
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from lab_helpers.text.wording import printable

if TYPE_CHECKING:
    from lab_helpers.tools.findings.finding import Finding, Findings

_COLOURS = {
    "error": "var(--jp-error-color1, #d32f2f)",
    "warning": "var(--jp-warn-color1, #f57c00)",
}
_SIGNS = {"error": "✗", "warning": "⚠"}
_MUTED = "color:var(--jp-ui-font-color2, #616161)"
_MOST_SHOWN = 200


def as_text(report: "Findings", width: int, table: Sequence[Sequence[str]] = ()) -> str:
    def wrapped(text: str, indent: str = "") -> str:
        return textwrap.fill(
            text,
            width,
            initial_indent=indent,
            subsequent_indent=" " * len(indent),
            break_long_words=False,
            break_on_hyphens=False,
        )

    blocks = [_columns(table)] if table else []
    for finding in report:
        place = f"{finding.file}:{finding.line}: " if finding.file else ""
        lines = (
            f"{place}{finding.severity} {finding.code}: {finding.object}",
            wrapped(finding.message, "  "),
            wrapped(finding.consequence, "  So:  "),
            wrapped(finding.fix, "  Fix: "),
            f"  Lab: {finding.lab}",
        )
        blocks.append("\n".join(lines))
    blocks.append("\n".join([*(wrapped(note, "Note: ") for note in report.notes), report.headline]))
    return printable("\n\n".join(blocks))


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_html(report: "Findings", table: Sequence[Sequence[str]] = ()) -> str:
    parts = [f"<div style='font-size:15px;font-weight:600'>{_prose(report.headline)}</div>"]
    if table:
        rows = (
            "".join(f"<{tag} style='text-align:left'>{_prose(cell)}</{tag}>" for cell in row)
            for tag, row in zip(["th", *["td"] * _MOST_SHOWN], table, strict=False)
        )
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        parts.append(f"<table style='margin:8px 0;font-size:inherit'>{body}</table>")
    parts += map(_card, report.findings[:_MOST_SHOWN])
    notes = list(report.notes)
    if max(len(report.findings), len(table) - 1) > _MOST_SHOWN:
        notes.insert(0, f"Only the first {_MOST_SHOWN} are shown. `text()` has them all.")
    parts += (f"<div style='{_MUTED};margin-top:4px'>{_prose(note)}</div>" for note in notes)
    # Without these classes, MathJax would typeset whatever stands between two dollar signs.
    style = "font-size:13px;line-height:1.5;max-width:920px;overflow-wrap:anywhere"
    return f"<div class='tex2jax_ignore mathjax_ignore' style='{style}'>{''.join(parts)}</div>"


def _card(finding: "Finding") -> str:
    colour = _COLOURS[finding.severity]
    place = f" · {finding.file}, line {finding.line}" if finding.file else ""
    return (
        f"<div style='border-left:4px solid {colour};padding:2px 12px;margin:10px 0'>"
        f"<div><b>{_SIGNS[finding.severity]} {_prose(str(finding.object))}</b> "
        f"<span style='{_MUTED}'>{finding.severity} · {finding.code}{_prose(place)} · "
        f"<a href='{finding.lab}.ipynb'>lab {finding.lab[:2]}</a></span></div>"
        f"<div>{_prose(finding.message)} {_prose(finding.consequence)}</div>"
        f"<div><b>Fix:</b> {_prose(finding.fix)}</div></div>"
    )


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(printable(text)))
