"""How a control's command and its messages are marked up. These need no cluster."""

import html
import re

import pytest

from lab_helpers.board.form import _command, _message


def key(text):
    return f'<span class="sl-yaml-key">{text}</span>'


def flag(text):
    return f'<span class="sl-word">{text}</span>'


PATCH = """\
kubectl patch deployment web --type=merge -p '
spec:
  tolerations:
  - key: example.com/a-b
    values: ["y", b]

  example.com/rack: null'"""
COMMANDS = {
    "kubectl cordon worker-a1": "kubectl cordon worker-a1",
    "kubectl label node -l a=b rack- --overwrite": (
        f"kubectl label node {flag('-l')} a=b rack- {flag('--overwrite')}"
    ),
    "kubectl taint node a fire:NoExecute-": "kubectl taint node a fire:NoExecute-",
    "# In a cell:\nlab.reset()": "# In a cell:\nlab.reset()",
    "kubectl label node a 'k=<b>&'": "kubectl label node a &#x27;k=&lt;b&gt;&amp;&#x27;",
    PATCH: (
        f"kubectl patch deployment web {flag('--type=merge')} {flag('-p')} &#x27;\n"
        f"{key('spec:')}\n"
        f"  {key('tolerations:')}\n"
        f"  - {key('key:')} example.com/a-b\n"
        f"    {key('values:')} [&quot;y&quot;, b]\n\n"
        f"  {key('example.com/rack:')} null&#x27;"
    ),
}


@pytest.mark.parametrize(("command", "marked"), COMMANDS.items())
def test_a_command_has_its_flags_and_keys_marked_and_copies_as_it_is(command, marked):
    assert _command(command) == f"<pre>{marked}</pre>"
    assert html.unescape(re.sub("<[^>]*>", "", _command(command))) == command


def test_a_message_marks_code_and_keeps_markup_as_text():
    assert _message("refused", "not `<b>`", role="alert") == (
        '<div class="sl-message" role="alert" data-tone="refused">'
        "✗ not <code>&lt;b&gt;</code></div>"
    )
    assert _message("note", "") == ""
