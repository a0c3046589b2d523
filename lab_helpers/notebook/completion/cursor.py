"""Where the cursor stands in half-typed YAML, which a real parser would refuse."""

import re
from dataclasses import dataclass, replace
from functools import cache

from lab_helpers.manifests.manifest import FieldPath

# A manifest, flat: each field and list item by its path, with its text if it is a scalar.
Outline = dict[FieldPath, str]

_MARK = "\0"  # stands in for the cursor, so that even an empty place is a word
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_COMMENT = r"\s#"
_FLOW_SIGN = r"[,\[\]{}]"
_KEYS_COLON = r""":(\s|$|[\w./"'-]*\0)"""  # the space may be forgotten in the cursor's word
_COLON = re.compile(r"\s*:")
_DASH = re.compile(r"-(?=[\s\0]|$)")
_GAP = re.compile(r"\s*(?:[&!][^\s\0]*\s+)*(?:[&!][^\s\0]*$)?")  # with any anchor or tag
_NEW_DOCUMENT = re.compile(r"(---|\.\.\.)(\s|$)")
_REST_OF_WORD = re.compile(r"(?:[\w./-]|:(?=\w))*")


@dataclass(frozen=True)
class Cursor:
    """`path` leads to the value under the cursor or, where a key may stand, to that key's map."""

    path: FieldPath
    at_key: bool
    in_flow: bool  # between braces or brackets
    indent: int  # the column of the nearest key or dash outside them
    typed: str  # the word up to the cursor, without its quote
    quote: str
    start: int  # where the whole word lies in the text
    end: int
    before_colon: bool
    needs_space: bool  # it touches the colon or dash before it
    outline: Outline  # the cursor's manifest, without the cursor's word
    cell: list[Outline]

    def beside(self, field: str) -> str:
        """The text of another field in the same map as the cursor's value."""
        holder = self.path[:-2] if isinstance(self.path[-1], int) else self.path[:-1]
        return self.outline.get((*holder, field), "")

    def inside(self, path: FieldPath) -> dict[str | int, str]:
        """The fields or items that are already written at a path."""
        return {at[-1]: text for at, text in self.outline.items() if at and at[:-1] == path}


def find_cursor(text: str, offset: int) -> Cursor | None:
    """None in a comment, in a block of text, and wherever else no word can stand."""
    text = text.replace(_MARK, " ")
    scanner, start = _Scanner(text, offset), 0
    for line in f"{text[:offset]}{_MARK}{text[offset:]}".split("\n"):
        scanner.read(line.rstrip(), start)
        start += len(line) + 1
    return scanner.cursor and _out_of_list(scanner.cursor)


def _out_of_list(cursor: Cursor) -> Cursor:
    """Each item of a `List` is a manifest of its own."""
    if cursor.path[:1] != ("items",) or len(cursor.path) < 2:
        return cursor
    items: dict[FieldPath, Outline] = {cursor.path[:2]: {}}
    for path, text in cursor.outline.items():
        if path[:1] == ("items",) and len(path) > 2:
            items.setdefault(path[:2], {})[path[2:]] = text
    own = items[cursor.path[:2]]
    return replace(cursor, path=cursor.path[2:], outline=own, cell=[*cursor.cell, *items.values()])


@dataclass
class _Level:
    """An open map or list."""

    step: str | int  # its current key or index; a map between two fields has ""
    column: int  # in flow style, that of the block around it
    in_flow: bool = False


class _Scanner:
    def __init__(self, text: str, offset: int) -> None:
        self.cursor: Cursor | None = None
        self._text, self._offset = text, offset
        self._cell: list[Outline] = [{}]
        self._levels: list[_Level] = []
        self._in_text = False  # below `key: |` or `key: >`

    @property
    def _path(self) -> FieldPath:
        return tuple(level.step for level in self._levels)

    @property
    def _column(self) -> int:
        return self._levels[-1].column if self._levels else -1

    @property
    def _in_flow(self) -> bool:
        return bool(self._levels) and self._levels[-1].in_flow

    def read(self, line: str, start: int) -> None:
        if _NEW_DOCUMENT.match(line.replace(_MARK, "")):
            self._cell.append({})
            self._levels, self._in_text = [], False
            return
        content = line.lstrip()
        indent = len(line) - len(content)
        if not content or content[0] == "#" or (self._in_text and indent > self._column):
            return
        self._in_text = False
        while self._in_flow and indent <= self._column:  # its bracket is not closed yet
            self._levels.pop()
        self._read_tokens(line, start)

    def _read_tokens(self, line: str, start: int) -> None:
        at, key_may_follow = 0, True
        while (at := _end_of(_GAP, line, at)) < len(line) and line[at] != "#":
            char = line[at]
            if char in "{[" or (self._in_flow and char in ",]}"):
                self._punctuation(char)
                at, key_may_follow = at + 1, False
            elif key_may_follow and not self._in_flow and _DASH.match(line, at):
                self._item(at)
                at += 1
            elif char in "|>" and not self._in_flow:
                self._in_text = True
                return
            else:
                at, key_may_follow = self._word(line, at, start, key_may_follow), False

    def _word(self, line: str, at: int, start: int, key_may_follow: bool) -> int:
        """Reads a key with its colon, or a value, and returns where it ends."""
        if self._in_flow:
            key_may_follow = self._levels[-1].step == ""
        end = max(_end_of(_word_pattern(self._in_flow, key_may_follow), line, at), at + 1)
        word, after = line[at:end].rstrip(), _end_of(_COLON, line, end)
        # The cursor's word may be a key that has no colon yet.
        is_key = key_may_follow and (after > end or self._in_flow or _MARK in word)
        if is_key:
            self._key(word, at)
        if _MARK in word:
            self._note_cursor(start + at, is_key)
        else:
            self._cell[-1][self._path] = "" if is_key else word.strip("\"'")
        return after

    def _punctuation(self, char: str) -> None:
        if char in "{[":
            self._levels.append(_Level("" if char == "{" else 0, self._column, in_flow=True))
        elif char == ",":
            level = self._levels[-1]
            level.step = level.step + 1 if isinstance(level.step, int) else ""
        else:
            self._levels.pop()

    def _item(self, column: int) -> None:
        while self._column > column:
            self._levels.pop()
        if self._column == column and isinstance(index := self._levels[-1].step, int):
            self._levels[-1].step = index + 1
        else:
            self._levels.append(_Level(0, column))

    def _key(self, word: str, column: int) -> None:
        name = word.strip("\"'")
        if self._in_flow:
            self._levels[-1].step = name
            return
        # This closes the field before it, and a list whose dashes stand in the same column.
        while self._column >= column:
            self._levels.pop()
        self._levels.append(_Level(name, column))

    def _note_cursor(self, start: int, at_key: bool) -> None:
        typed = self._text[start : self._offset]
        quote = typed[0] if typed.startswith(('"', "'")) else ""
        end = _end_of(_REST_OF_WORD, self._text, self._offset)
        if quote and self._text.startswith(quote, end):
            end += 1
        self.cursor = Cursor(
            path=self._path[:-1] if at_key else self._path,
            at_key=at_key,
            in_flow=self._in_flow,
            indent=self._column,
            typed=typed.removeprefix(quote),
            quote=quote,
            start=start,
            end=end,
            before_colon=self._text.startswith(":", end),
            needs_space=self._text.endswith((":", "-"), 0, start),
            outline=self._cell[-1],
            cell=self._cell,
        )


@cache
def _word_pattern(in_flow: bool, may_be_key: bool) -> re.Pattern[str]:
    stops = [_COMMENT, *[_FLOW_SIGN] * in_flow, *[_KEYS_COLON] * may_be_key]
    return re.compile(f"{_QUOTED}|((?!{'|'.join(stops)}).)+")


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
