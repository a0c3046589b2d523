import pytest

from lab_helpers.notebook.cards import Card
from lab_helpers.text.markup import prose
from lab_helpers.text.spelling import closest, similar
from lab_helpers.text.tables import table_lines


def test_a_table_measures_wide_characters():
    rows = [("Learner", "Passed"), ("田中", 3), ("Zoe\u0308", 12)]
    assert table_lines(rows, right=[1]) == [
        "Learner  Passed",
        "田中          3",
        "Zoe\u0308          12",
    ]


def test_a_cell_stays_text_and_is_never_cut():
    long = "x " * 400 + "x"
    assert table_lines([("[bold]:smile:", "\x1b[2J"), (long, "")]) == [
        "[bold]:smile:".ljust(len(long)) + "  \\x1b[2J",
        long,
    ]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("`<b>` & <i>", "<code>&lt;b&gt;</code> &amp; &lt;i&gt;"),
        ("`` and `a`", "<code></code> and <code>a</code>"),
        ("one ` tick\nnext", "one ` tick<br>next"),
        (r"`\1 {{ 7 }}`", r"<code>\1 {{ 7 }}</code>"),
    ],
)
def test_backticks_mark_code_and_all_else_stays_text(text, html):
    assert prose(text) == html


def test_quotes_are_escaped_as_stored_notebooks_have_them():
    page = Card("It's", '"a" &#39;', code="<script>")._repr_html_()
    assert "<b>It&#x27;s</b> &quot;a&quot; &amp;#39;" in page
    assert "&lt;script&gt;" in page


def test_guesses_ignore_case_and_come_likeliest_first():
    assert closest("nodeselecter", ["nodeName", "nodeSelector"]) == "nodeSelector"
    assert closest("volumes", ["nodeName", "nodeSelector"]) is None
    assert similar("web-1", ["db", "web-12", "WEB-1"], 3, 0.7) == ["WEB-1", "web-12"]
