"""Markdown and code as parts of a web page. HTML in either stays text."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

Relink = Callable[[str], str | None]  # gives a link's address on the page, if it has one

_LANGUAGES = {"%%apply": "yaml", "%%scheduler": "yaml", "%%writefile": "text", "!": "shell"}
_LONGEST_PLAIN_ROW = 80  # characters
_LONG_WORD = re.compile(r"\S{30}")


def anchor_of(heading: str) -> str:
    """As JupyterLab names it, so that a link to a notebook's round holds here too."""
    return heading.replace("`", "").strip().replace(" ", "-")


def document(text: str, relink: Relink, repicture: Relink) -> Markup:
    """A link with no address becomes its words, and a picture with none becomes a link."""
    parser = MarkdownIt("js-default")
    tokens = parser.parse(re.sub(r"\A<!--.*?-->", "", text, flags=re.DOTALL))
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.attrSet("id", anchor_of(token.content))
        if token.children:
            token.children = list(_relinked(token.children, relink, repicture))
        for child in token.children or ():
            if child.type == "code_inline" and _LONG_WORD.search(child.content):
                child.attrSet("class", "long")
    _mark_wordy_tables(tokens)
    html = parser.renderer.render(tokens, parser.options, {})
    # On a phone a table scrolls by itself, and keys must be able to scroll it.
    html = html.replace("<table", '<div class="wide" tabindex="0"><table')
    return Markup(html.replace("</table>", "</table></div>"))


def _mark_wordy_tables(tokens: list[Token]) -> None:
    """A phone shows each row of such a table as a list, so each cell carries its heading."""
    for token, inside in pairwise(tokens):
        if token.type == "table_open":
            table, headings = token, []
        elif token.type == "th_open":
            headings.append(inside.content.replace("`", ""))
        elif token.type == "tr_open":
            column, length = 0, 0
        elif token.type == "td_open":
            token.attrSet("data-heading", headings[column])
            column, length = column + 1, length + len(inside.content)
            if len(headings) > 2 and length > _LONGEST_PLAIN_ROW:
                table.attrSet("class", "wordy")


def _relinked(tokens: list[Token], relink: Relink, repicture: Relink) -> Iterator[Token]:
    address: str | None = None
    for token in tokens:
        if token.type == "link_open" and (address := relink(str(token.attrs["href"]))):
            token.attrSet("href", address)
        if token.type == "image" and (place := repicture(str(token.attrs["src"]))):
            token.attrSet("src", place)
        elif token.type == "image":
            words = Token("text", "", 0, content=token.content or "A picture")
            link = Token("link_open", "a", 1, {"href": token.attrs["src"]})
            yield from _relinked([link, words, Token("link_close", "a", -1)], relink, repicture)
            continue
        if address or token.type not in ("link_open", "link_close"):
            yield token


def code_cell(source: str, changed_from: str = "") -> Markup:
    """Coloured. If it is an edit of another cell, its new lines are marked."""
    language = next((to for start, to in _LANGUAGES.items() if source.startswith(start)), "python")
    kept = _kept_lines(source, changed_from)
    new = [number + 1 for number in range(source.count("\n") + 1) if kept and number not in kept]
    return _coloured(source, language, new)


def code_changes(source: str, changed_from: str) -> Markup:
    """Only what differs, unless it is no edit of the other cell."""
    old, new = changed_from.split("\n"), source.split("\n")
    lines = list(difflib.unified_diff(old, new, n=2, lineterm=""))[2:]
    if not (lines and _kept_lines(source, changed_from)):
        return code_cell(source)
    return _coloured("\n".join("…" if line.startswith("@@") else line for line in lines), "diff")


def _kept_lines(source: str, changed_from: str) -> set[int]:
    """Empty if they are too few for it to be an edit."""
    lines = source.split("\n")
    matcher = difflib.SequenceMatcher(None, changed_from.split("\n"), lines, autojunk=False)
    kept = {block.b + n for block in matcher.get_matching_blocks() for n in range(block.size)}
    return kept if len(kept) > len(lines) / 3 else set()


def _coloured(source: str, language: str, marked: Sequence[int] = ()) -> Markup:
    formatter = HtmlFormatter(cssclass=f"code {language}", hl_lines=marked)
    html = highlight(source, get_lexer_by_name(language, stripnl=False), formatter)
    return Markup(html.replace("<pre>", '<pre tabindex="0">', 1))
