"""Picks the words that fit what is typed, and spells them as YAML."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from lab_helpers.manifests.scalars import unquoted
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.completion.cursor import Cursor
from lab_helpers.notebook.completion.fields import Slot, slots_at
from lab_helpers.notebook.completion.words import Word, keys_for, values_for

_PLAIN = re.compile(r"\w([\w./:@-]*\w)?")


def suggest(cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    """Each word's text is to replace the cursor's whole word."""
    if cursor.outline.get(cursor.path):
        return []  # it has a value already, so this line is indented too far
    offers = [_offer(slot, cursor, snapshot) for slot in slots_at(cursor)]
    # While the kind is unknown, `repl` means a Deployment's `replicas`, and not a part of a word.
    begun = (words for words in offers if words and _begins(words[0].text, cursor.typed))
    return next(begun, None) or next(filter(None, offers), [])


def _offer(slot: Slot, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    item = slot.step(0)
    inner = item or slot
    if not cursor.at_key and cursor.inside(cursor.path):
        return []  # its fields or items are on the lines below
    if item:  # the list is not begun, or the dash is missing: complete a new item
        cursor = replace(cursor, path=(*cursor.path, -1))
    is_map = isinstance(inner.shape, dict)
    words = (_keys if is_map else _values)(inner, cursor, snapshot)
    before, after = _around(cursor, is_list=item is not None, is_map=is_map)
    if cursor.needs_space and not before.startswith("\n"):
        before = f" {before}"
    return [Word(f"{before}{text}{after}", note) for text, note in words]


def _around(cursor: Cursor, is_list: bool, is_map: bool) -> tuple[str, str]:
    """What must open the map or list that the word goes into, and what closes it."""
    if cursor.at_key:
        return "- " if is_list and not cursor.in_flow else "", ""
    if not is_map:
        return ("[", "]") if is_list else ("", "")
    if cursor.in_flow:
        return "[{" if is_list else "{", ""
    return "\n" + " " * (cursor.indent + 2) + ("- " if is_list else ""), ""


def _keys(slot: Slot, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    colon = "" if cursor.before_colon else ": "
    present = cursor.inside(cursor.path)
    keys = (key for key in keys_for(slot, cursor, snapshot) if key.text not in present)
    return [
        Word(_as_text(key, cursor.quote) + colon, note)
        for key, note in _matching(keys, cursor.typed)
    ]


def _values(slot: Slot, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    if not cursor.path or (cursor.at_key and (cursor.in_flow or cursor.before_colon)):
        return []
    in_list = isinstance(cursor.path[-1], int)
    present = set(cursor.inside(cursor.path[:-1]).values()) if in_list else set()
    for words in values_for(slot, cursor, snapshot):
        if found := _matching((w for w in words if w.text not in present), cursor.typed):
            if slot.shape == "boolean":
                return found
            return [Word(_as_text(text, cursor.quote), note) for text, note in found]
    return []


def _matching(words: Iterable[Word], typed: str) -> list[Word]:
    """Those that begin with what is typed, or else hold it: `zone` finds the whole zone key."""
    unique: dict[str, Word] = {}
    for word in words:
        unique.setdefault(word.text, word)
    holding = [word for word in unique.values() if typed.lower() in word.text.lower()]
    return [word for word in holding if _begins(word.text, typed)] or holding


def _begins(text: str, typed: str) -> bool:
    return text.lower().startswith(typed.lower())


def _as_text(word: str, quote: str) -> str:
    """In quotes if the learner began with one, or if kubectl would not read it as text."""
    with suppress(ValueError):  # such as `.inf`
        if not quote and _PLAIN.fullmatch(word) and isinstance(unquoted(word), str):
            return word
    return f"'{word}'" if quote == "'" and "'" not in word else json.dumps(word)
