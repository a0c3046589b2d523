"""The one reader of YAML and JSON. It reads as kubectl does."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lab_helpers.manifests import limits
from lab_helpers.manifests.manifest import Manifest, ManifestError
from lab_helpers.manifests.scalars import as_sent, unquoted

_DOCUMENT_START = re.compile(r"^(?=---(?:\s|$))", re.MULTILINE)
_GAP = re.compile(r"(?:[\s\ufeff]+|---)*")
_JSON_START = re.compile(r'(\[\s*)*\{\s*("|\}|$)|\[\s*(\[|\]|$)')
_DUMP_JSON = json.JSONDecoder()
_JSON = json.JSONDecoder(parse_float=lambda n: as_sent(unquoted(n)), parse_constant=str)
# What JSON allows and YAML does not.
_ONLY_JSON = re.compile(r"\t|\\u[dD]|[\x7f-\x9f\u2028\u2029]")


def read_manifests(text: str, first_line: int = 1) -> list[Manifest]:
    """`first_line` is the number that the user sees beside the text's first line."""
    return [each for document in read_documents(text, first_line) for each in _unpack(document)]


def read_documents(text: str, first_line: int = 1) -> list[Manifest]:
    """Whatever they hold: a program's configuration has no `metadata`, for one."""
    documents, errors = read_each(text, first_line)
    if errors:
        raise errors[0]
    return documents


def read_each(
    text: str, first_line: int = 1, is_wanted: Callable[[str], bool] = bool
) -> tuple[list[Manifest], list[ManifestError]]:
    """Like kubectl, it splits at `---` first. So a broken document spoils no other."""
    from lab_helpers.manifests.builder import ValueBuilder

    text = _plain(text)
    lines = [""] * (first_line - 1) + text.split("\n")
    builder, documents, errors = ValueBuilder(is_dump=False), [], []
    *parts, last = _DOCUMENT_START.split(text if text.endswith("\n") else f"{text}\n")
    for part in (*(f"{part}---" for part in parts), last):  # an error says what ended the part
        for value, source, line in _pieces(part, first_line) if is_wanted(part) else ():
            try:
                if value is None:
                    documents += builder.build(source, line)
                    continue
                documents.append(Manifest(value, (line, "", {})))
                with suppress(ManifestError):  # YAML's parser is asked only for lines and slips
                    (built,) = builder.build(_ONLY_JSON.sub(" ", source), line)
                    documents[-1] = replace(built, obj=value)
            except ManifestError as error:
                errors.append(ManifestError(error.problems, lines))
        first_line += part.count("\n")
    return [replace(document, lines=lines) for document in documents], errors


def read_dump_text(text: str) -> list[Manifest]:
    """Raises JSONDecodeError for broken JSON, and ManifestError for all else."""
    fault, is_small = None, len(text) <= limits.SMALL_TEXT
    text = _plain(text) if is_small else text
    try:
        if values := [Manifest(value) for value, _, _ in _json_values(text, _DUMP_JSON, is_small)]:
            return values
    except json.JSONDecodeError as error:
        # With a trailing comma it is still YAML. A comment would become part of a key.
        if not is_small or re.search(r"(?m)(^|\s)(//|/\*)", text):
            raise
        fault = error
    from lab_helpers.manifests.builder import ValueBuilder  # JSON does not pay for this import

    try:
        return ValueBuilder(is_dump=True).build(text if is_small else _plain(text), 1)
    except ManifestError as error:
        raise fault or error from None


def _plain(text: str) -> str:
    """Joined files may each begin with a byte order mark. Web pages bring no-break spaces."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\xa0", " ")


def _pieces(part: str, line: int) -> list[tuple[Any, str, int]]:
    """Each JSON value with its text and its line, or else None and the whole part."""
    pieces, counted, reached = [], 0, line
    with suppress(json.JSONDecodeError, ManifestError):
        for value, start, end in _json_values(part, _JSON, True):
            reached, counted = reached + part.count("\n", counted, start), start
            pieces.append((value, part[start:end], reached))
        return pieces or [(None, part, line)]
    return [*pieces[:-1], (None, part[counted:], reached)]


def _json_values(text: str, decoder: Any, is_bounded: bool) -> Iterator[tuple[Any, int, int]]:
    """Several may follow each other, as after `kubectl get … >> file`. YAML gives none."""
    start = _skip_gap(text, 0)
    is_json = _JSON_START.match(text, start, start + 4096)
    while is_json and start < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
            _check_depth([value] if is_bounded else [], 0)
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError) as error:
            is_deep = isinstance(error, RecursionError)
            what = limits.TOO_DEEP if is_deep else "holds a number with thousands of digits."
            raise ManifestError([(text.count("\n", 0, start) + 1, f"this {what}")]) from None
        yield value, start, end
        start = _skip_gap(text, end)


def _skip_gap(text: str, position: int) -> int:
    return gap.end() if (gap := _GAP.match(text, position)) else position


def _check_depth(level: list[Any], depth: int) -> None:
    if level := [value for value in level if isinstance(value, dict | list)]:
        if depth == limits.MAX_DEPTH:
            raise RecursionError
        _check_depth([x for v in level for x in (v.values() if type(v) is dict else v)], depth + 1)


def _unpack(manifest: Manifest) -> Iterator[Manifest]:
    obj = manifest.obj
    if not isinstance(obj, dict):
        raise manifest.error(((), "a manifest starts with `apiVersion:` and `kind:`."))
    for field in ("apiVersion", "kind"):
        if not obj.get(field) or not isinstance(obj[field], str):
            raise manifest.error(((field,), f"the manifest needs `{field}`, spelt just so."))
    if obj["kind"] == "List" and isinstance(obj.get("items"), list):
        for item in manifest.entries(obj["items"], ("items",)):
            yield from _unpack(item)
        return
    metadata = obj.get("metadata")
    if not isinstance(metadata, dict) or metadata.get("name") in (None, ""):
        raise manifest.error((("metadata",), "the manifest needs a `name` under `metadata`."))
    for field in ("name", "namespace"):
        if not isinstance(metadata.get(field) or "", str):
            raise manifest.error((("metadata", field), f"the {field} must be text. Quote it."))
    yield manifest
