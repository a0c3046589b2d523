"""Answers IPython's requests for completions in YAML cells."""

import re
from collections.abc import Callable, Iterator

from IPython.core.completer import Completion, IPCompleter

from lab_helpers.model.snapshot import Snapshot

_MAGIC_LINE = re.compile(r"\s*%%(apply|scheduler)\b.*\n")
_MOST = 500  # a twin may have thousands of nodes


def register_completion(completer: IPCompleter, look: Callable[[], Snapshot]) -> None:
    """`look` must answer at once, even while the cluster is down."""

    def completions(text: str, offset: int) -> Iterator[Completion]:
        magic = _MAGIC_LINE.match(text)
        if not magic or offset < magic.end():
            yield from type(completer).completions(completer, text, offset)
        elif magic[1] == "apply":
            yield from _complete(text, magic.end(), offset, look())

    # A custom matcher won't do: when it finds nothing, IPython offers Python's names instead.
    completer.completions = completions  # type: ignore[method-assign]


def _complete(text: str, begin: int, offset: int, snapshot: Snapshot) -> Iterator[Completion]:
    # Imported at the first Tab, so that `open_lab` doesn't wait for them.
    from lab_helpers.notebook.completion.cursor import find_cursor
    from lab_helpers.notebook.completion.suggestions import suggest

    if cursor := find_cursor(text[begin:], offset - begin):
        for word in suggest(cursor, snapshot)[:_MOST]:
            yield Completion(begin + cursor.start, begin + cursor.end, word.text, type=word.note)
