"""HTML, from Jinja templates. Whatever a template is given stays text.

A template's line breaks and indentation are for its reader, and are left out of the page. Styles
are inline, since an untrusted notebook loses its style sheets.
"""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from lab_helpers.text.wording import counted, listed, printable


class _WithoutLayout(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s*", "", source)


def prose(text: str, code_style: str = "") -> Markup:
    """`Backticks` mark code."""
    tag = Markup('<code style="{}">').format(code_style) if code_style else "<code>"
    marked = re.sub(r"`([^`]*)`", lambda match: f"{tag}{match[1]}</code>", escape(text))
    return Markup(marked.replace("\n", "<br>"))


def markdown(text: str, inline: bool = False) -> Markup:
    """HTML in it stays text."""
    from markdown_it import MarkdownIt  # few cards need it

    parser = MarkdownIt("js-default")
    return Markup(parser.renderInline(text) if inline else parser.render(text))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=[_WithoutLayout],
    auto_reload=False,
)
_TEMPLATES.filters.update(
    prose=prose, markdown=markdown, printable=printable, counted=counted, listed=listed
)


def render(template: str, **values: object) -> str:
    """`template` is a path below lab_helpers/."""
    page = _TEMPLATES.get_template(template).render(values)
    # nbval compares HTML, and notebooks store these two signs as Python's own escaping spells them.
    return page.replace("&#39;", "&#x27;").replace("&#34;", "&quot;")
