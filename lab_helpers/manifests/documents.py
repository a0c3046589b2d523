"""From a file's bytes to the JSON or YAML documents in it."""

import codecs
import json
import re
import sys
from pathlib import Path
from typing import Any, BinaryIO

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests import limits
from lab_helpers.manifests.limits import DumpError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh9")
_LOOKALIKES = {
    r"(NAMESPACE|NAME|LAST SEEN)([ \t]+[A-Z(]|\s*\n)": "a table from `kubectl get`",
    r"Name:[ \t]{2,}\S": "the output of `kubectl describe`",
    r"(node|pod)/\S+\s": "a list of names from `kubectl get`",
    r"No resources found|[Ee]rror( from server|:)|The connection to the server|Unable to connect": (
        "a message from kubectl"
    ),
}
_FENCE_OR_REMARK = re.compile(r"^(```\w*[ \t\r]*|//.*)$", re.MULTILINE)
_BLANK = re.compile(r"[\s\ufeff]*")
_JSON_START = re.compile(r'(\[\s*)*\{\s*("|\}|$)|\[\s*(\[|\]|$)')
# Walking a dump that is larger than this would cost more than parsing it.
SMALL_TEXT = 1_000_000


def read_documents(path: Path, source: str) -> tuple[list[Any], bool]:
    """The documents, and whether they are bulk JSON, which is only ever written by a program."""
    text = read_text(path, source)
    start = _skip_blank(text, 0)
    if start == len(text):
        raise DumpError(f"{source} is empty.")
    head = text[start : start + 4096]
    for pattern, what in _LOOKALIKES.items():
        if re.match(pattern, head):
            raise DumpError(f"{source} holds {what}. It does not hold the objects themselves.")
    if _JSON_START.match(head):
        return _parse_json(text, start, source)
    return _parse_yaml(text, source), False


def read_text(path: Path, source: str) -> str:
    try:
        if str(path) == "-":
            data = _read_bounded(sys.stdin.buffer, source)
        elif path.stat().st_size > limits.MAX_BYTES:
            raise _too_large(source)
        else:
            with path.open("rb") as file:
                data = _read_bounded(file, source)
    except OSError as error:
        raise SchedlabError(f"Cannot read {source}: {error.strerror}.") from None
    if data.startswith(_ARCHIVES):
        raise SchedlabError(f"{source} is compressed. Unpack it, or pipe it in as `-`.")
    text = _decode(data, source)
    if len(text) > SMALL_TEXT:
        return text
    # What a chat or a web page adds to text that is copied from it.
    return _FENCE_OR_REMARK.sub("", text).replace("\xa0", " ")


def _read_bounded(stream: BinaryIO, source: str) -> bytearray:
    data = bytearray()
    while chunk := stream.read(2**22):
        if not data and b"\0" * 8 in chunk[:4096]:
            raise DumpError(f"{source} is not a text file.")
        data += chunk
        if len(data) > limits.MAX_BYTES:
            raise _too_large(source)
    return data


def _too_large(source: str) -> SchedlabError:
    return SchedlabError(
        f"{source} is larger than {limits.MAX_BYTES / 2**30:g} GiB, which is the limit. "
        "Dump each kind to a file of its own, or read the cluster with --context."
    )


def _decode(data: bytearray, source: str) -> str:
    encoding = next((name for bom, name in _BYTE_ORDER_MARKS.items() if data.startswith(bom)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError as error:
        if error.end >= len(data) - 3:
            raise DumpError(f"{source} is cut off in the middle of a character.") from None
        if encoding or 0 in data[:4096]:
            raise DumpError(f"{source} is not a text file.") from None
    # Names and labels are ASCII, so a legacy code page can only have touched free text.
    return data.decode("cp1252", errors="replace")


def _skip_blank(text: str, position: int) -> int:
    match = _BLANK.match(text, position)
    return match.end() if match else position


def _parse_json(text: str, position: int, source: str) -> tuple[list[Any], bool]:
    """Several values may follow each other, as after `kubectl get … >> file`."""
    decoder, documents = json.JSONDecoder(), []
    while position < len(text):
        if text.startswith("---", position):
            position = _skip_blank(text, position + 3)
            continue
        try:
            document, end = decoder.raw_decode(text, position)
        except RecursionError:
            raise limits.too_deep(source) from None
        except json.JSONDecodeError as error:
            return _recover(text, error, source), False
        except ValueError:
            raise DumpError(f"{source} holds a number with thousands of digits.") from None
        documents.append(document)
        position = _skip_blank(text, end)
    is_bulk = len(text) > SMALL_TEXT
    if not is_bulk:
        _check_depth(documents, source)
    return documents, is_bulk


def _recover(text: str, error: json.JSONDecodeError, source: str) -> list[Any]:
    """JSON with a comment or a trailing comma is still YAML. Otherwise, name the fault."""
    if len(text) - error.pos < 4096 and not re.search(r"[\n}]", text[error.pos :].strip()):
        raise DumpError(f"{source} is cut off: its JSON stops short at line {error.lineno:,}.")
    if len(text) <= SMALL_TEXT and not re.search(r"(?m)(^|\s)(//|/\*)", text):
        try:
            return _parse_yaml(text, source)
        except DumpError:
            pass
    where = f"line {error.lineno:,}, column {error.colno:,}"
    raise DumpError(f"{source} is not valid JSON at {where}: {error.msg.removesuffix(' at')}.")


def _parse_yaml(text: str, source: str) -> list[Any]:
    # Imported here, so that reading JSON does not pay for it.
    from lab_helpers.manifests.yaml_documents import parse_yaml

    return parse_yaml(text, source)


def _check_depth(documents: list[Any], source: str) -> None:
    level = documents
    for _ in range(limits.MAX_DEPTH + 1):
        level = [value for value in level if isinstance(value, dict | list)]
        if not level:
            return
        level = [child for v in level for child in (v.values() if isinstance(v, dict) else v)]
    raise limits.too_deep(source)
