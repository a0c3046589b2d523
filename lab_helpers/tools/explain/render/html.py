"""The full report, for a notebook.

Styles are inline, since an untrusted notebook loses its style sheets. Colours are JupyterLab's
variables, so both themes work.
"""

import re
from collections.abc import Iterator
from html import escape

from lab_helpers.model.objects import name_of, node_of
from lab_helpers.scheduler.verdict import Failure
from lab_helpers.text.wording import counted, listed, printable
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.render import phrases
from lab_helpers.tools.explain.report import Cause, Report
from lab_helpers.tools.explain.scores import Scores

_GOOD = "var(--jp-success-color1, #388e3c)"
_BAD = "var(--jp-error-color1, #d32f2f)"
_WARN = "var(--jp-warn-color1, #f57c00)"
_BRAND = "var(--jp-brand-color1, #1976d2)"
_LINE = "var(--jp-border-color2, #e0e0e0)"
_MUTED = "color:var(--jp-ui-font-color2, #616161)"
_SHADE = "background:var(--jp-layout-color2, #eee)"
_CODE = "font-family:var(--jp-code-font-family, monospace);font-size:12px"
_ROW = "display:flex;gap:10px;align-items:center;margin:3px 0"
_PAGE = (
    "font-family:var(--jp-ui-font-family, sans-serif);font-size:13px;line-height:1.5;"
    "color:var(--jp-ui-font-color1, #212121);max-width:920px;overflow-wrap:anywhere"
)
# A palette that colour-blind readers can tell apart, on light and on dark.
_PLUGIN_COLOURS = {
    "TaintToleration": "#d55e00",
    "NodeAffinity": "#0072b2",
    "InterPodAffinity": "#cc79a7",
    "PodTopologySpread": "#009e73",
    "NodeResourcesFit": "#e69f00",
    "NodeResourcesBalancedAllocation": "#56b4e9",
}


def render(report: Report) -> str:
    parts = [_div("font-size:15px;font-weight:600", _prose(report.title))] if report.title else []
    waiting = [cause for cause in report.causes if cause.pods or not report.placed]
    for cause in waiting:
        parts += _cause(cause)
    parts += _placed(report.placed)
    for cause in report.causes:
        if cause not in waiting:
            parts.append(_folded(_prose(cause.explanation.headline), *list(_cause(cause))[1:]))
    notes = [note for cause in report.causes for note in cause.explanation.notes] + report.notes
    parts += (_div(f"{_MUTED};margin-top:6px", _prose(note)) for note in dict.fromkeys(notes))
    # Without this class, MathJax would typeset whatever stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_PAGE}">{"".join(parts)}</div>'


def _cause(cause: Cause) -> Iterator[str]:
    explanation = cause.explanation
    is_fine = explanation.is_placed or explanation.feasible
    colour = _BAD if explanation.needs_fix else _GOOD if is_fine else _WARN
    others = f"The same goes for {listed(cause.pods[1:])}." if cause.pods[1:] else ""
    yield _card(
        colour, _div("font-weight:600", _prose(explanation.headline)), _div(_MUTED, _prose(others))
    )
    yield from map(_failure, explanation.verdict.blockers)
    if explanation.scores:
        yield _heading("Why there")
        yield from _scores(explanation.scores)
    if explanation.funnel:
        yield _heading("Filters, in the scheduler's order")
        yield from _funnel(explanation)
    if message := explanation.message:
        yield _heading("The scheduler's last message")
        quoted = _div(_CODE, _text(message.text))
        yield _card(
            _WARN if message.is_stale else _LINE, quoted, _div(_MUTED, _prose(message.comment))
        )
    if explanation.groups:
        yield _heading("Node by node")
        yield from _nodes(explanation)
    if explanation.needs_fix:
        yield _heading("Smallest fixes")
        yield from _fixes(explanation)


def _funnel(explanation: Explanation) -> Iterator[str]:
    total = len(explanation.verdict.nodes)
    rows = [("All nodes", total, 0, "")]
    rows += [(s.rule, s.left, s.removed, phrases.step_comment(s)) for s in explanation.funnel]
    for rule, left, removed, comment in rows:
        bar = _segment(left / total, _BRAND) + _segment(removed / total, _BAD)
        change = f'<span style="color:{_BAD}">−{removed}</span> → ' if removed else ""
        yield _div(
            _ROW,
            _div("flex:0 0 135px", _text(rule)),
            _div(f"flex:0 0 160px;display:flex;height:12px;{_SHADE}", bar),
            _div("flex:0 0 100px;white-space:nowrap", f"{change}<b>{left}</b>"),
            _div(f"flex:1;{_MUTED}", _text(comment)),
        )


def _nodes(explanation: Explanation) -> Iterator[str]:
    for group in explanation.groups[: phrases.MAX_GROUPS]:
        passes = _div(f"color:{_GOOD}", f"✓ {phrases.passing_words(explanation)}")
        yield _div(
            f"display:flex;gap:10px;padding:4px 0;border-top:1px solid {_LINE}",
            _div("flex:0 0 200px;font-weight:600", _text(phrases.group_title(group))),
            _div("flex:1", "".join(map(_failure, group.failures)) or passes),
        )
    yield _div(_MUTED, phrases.omitted_groups(explanation.groups))


def _failure(failure: Failure) -> str:
    mark, colour = ("✗", _BAD) if failure.certain else ("?", _WARN)
    rule = f'<span style="color:{colour}">{mark} {_text(failure.rule)}</span>'
    return _div("", f"{rule} {_prose(failure.detail)}")


def _fixes(explanation: Explanation) -> Iterator[str]:
    if not explanation.fixes:
        yield _div("", phrases.NO_FIX)
    for number, fix in enumerate(explanation.fixes, 1):
        body = [_div("", f'<b style="color:{_WARN}">!</b> {_prose(w)}') for w in fix.warnings]
        if fix.patch:
            body += [_div(_MUTED, _text(phrases.where_to_patch(explanation))), _block(fix.yaml)]
        if fix.commands:
            body.append(_block("\n".join(fix.commands)))
        title = _prose(f"{number}. {fix.title}")
        yield _folded(title, *body, is_open=number == 1)


def _placed(placed: list[Explanation]) -> Iterator[str]:
    if placed:
        yield _heading("Placed")
    for explanation in placed[-phrases.MAX_PLACED_PODS :]:
        if scores := explanation.scores:
            title = _text(f"{name_of(explanation.pod)} on {node_of(explanation.pod)}")
            yield _folded(title, *_scores(scores), is_open=explanation is placed[-1])
        else:
            yield _div("", _prose(explanation.headline))
    if (older := len(placed) - phrases.MAX_PLACED_PODS) > 0:
        yield _div(_MUTED, f"And {counted(older, 'older pod')}.")


def _scores(scores: Scores) -> Iterator[str]:
    """The bars leave out what every node got, which is most of the total and decides nothing."""
    yield _div("", _text(scores.sentence))
    colours = {p: _PLUGIN_COLOURS.get(p, "#999") for p in scores.deciding_plugins}
    longest = max((sum(s.get(p, 0) for p in colours) for s in scores.by_node.values()), default=0)
    for node in scores.ranking[: phrases.MAX_SCORED_NODES]:
        own = scores.by_node.get(node, {})
        bar = "".join(
            _segment(own[plugin] / longest, colour, str(own[plugin]), plugin)
            for plugin, colour in colours.items()
            if own.get(plugin)
        )
        yield _div(
            f"{_ROW};font-weight:{600 if node == scores.chosen else 400}",
            _div("flex:0 0 135px", _text(node) + " ✓" * (node == scores.chosen)),
            _div("flex:0 0 36px;text-align:right", str(scores.totals[node])),
            _div("flex:0 1 480px;display:flex;height:18px", bar),
        )
    legend = (f'<span style="color:{c}">■</span> {_text(p)}' for p, c in colours.items())
    yield _div("", " &nbsp; ".join(legend))
    yield _div(_MUTED, _text(f"{phrases.omitted_scores(scores)} {phrases.constant_scores(scores)}"))


def _segment(share: float, colour: str, label: str = "", title: str = "") -> str:
    style = (
        f"width:{share:.1%};background:{colour};color:#000;font-size:11px;line-height:18px;"
        "text-align:center;overflow:hidden;white-space:nowrap"
    )
    return f'<div title="{_text(title)}" style="{style}">{label}</div>'


def _folded(title: str, *body: str, is_open: bool = False) -> str:
    summary = f'<summary style="cursor:pointer;margin-top:4px">{title}</summary>'
    return f"<details{' open' * is_open}>{summary}{_div('margin:2px 0 8px 16px', *body)}</details>"


def _card(colour: str, *body: str) -> str:
    return _div(f"border-left:4px solid {colour};padding:2px 10px;margin:6px 0", *body)


def _heading(title: str) -> str:
    return _div(
        f"{_MUTED};margin:12px 0 4px;font-size:11px;font-weight:600;text-transform:uppercase", title
    )


def _block(code: str) -> str:
    return f'<pre style="{_CODE};{_SHADE};padding:6px 10px;margin:4px 0">{_text(code)}</pre>'


def _div(style: str, *children: str) -> str:
    return f'<div style="{style}">{"".join(children)}</div>' if any(children) or style else ""


def _text(text: str) -> str:
    return escape(printable(text))


def _prose(text: str) -> str:
    code = f'<code style="{_CODE};{_SHADE};padding:0 3px;border-radius:3px">'
    return re.sub(r"`([^`]*)`", lambda match: f"{code}{match[1]}</code>", _text(text))
