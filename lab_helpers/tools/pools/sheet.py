"""From a CSV file, however it was saved, to rows numbered as a spreadsheet shows them."""

import csv
import io
import re
import sys
import unicodedata
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.files import decode

COLUMNS = ("hostname", "pool", "cpu", "memory_gib", "disk_type", "failure_domain")
MAX_BYTES = 16 * 2**20  # 5,000 nodes, the most that Kubernetes supports, make about 300 kB

_SAVE_AS = "Save the sheet as CSV, and give that file."
_OTHER_FORMATS = {
    b"PK\x03\x04": f"a workbook (.xlsx, .ods or .numbers) or a zip archive. {_SAVE_AS}",
    b"\xd0\xcf\x11\xe0": f"an Excel workbook. {_SAVE_AS}",
    b"%PDF": f"a PDF. {_SAVE_AS}",
    b"\x1f\x8b": "compressed. Unpack it first.",
}
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))
_HEADINGS = {column.replace("_", ""): column for column in COLUMNS}
_END = "\0"  # a last row of our own, which a quote that is never closed would swallow


@dataclass(frozen=True)
class Sheet:
    columns: dict[str, int]  # where each of COLUMNS is
    width: int  # of the header
    rows: dict[int, list[str]]  # those below the header, by number


def column_letter(index: int) -> str:
    """0 is A, and 26 is AA."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def headings_in(row: list[str]) -> list[str | None]:
    """The column that each cell names, if any. `Memory (GiB)` names memory_gib."""
    return [_HEADINGS.get(re.sub(r"[\W_]", "", cell).lower()) for cell in row]


def read_sheet(path: str, source: str) -> Sheet:
    text = decode(_read_bytes(path, source)).translate(_INVISIBLE)
    if not text.strip():
        raise SchedlabError(f"{source} is empty. Its first row should be: {','.join(COLUMNS)}")
    separators = _SEPARATORS
    if declared := _SEPARATOR_LINE.match(text):  # Excel obeys this line, and does not show it
        separators, text = declared[1] + separators, text[declared.end() :]
    # The right separator is the one that shows the header. Counting them is fooled by titles.
    tables = [_split(text, separator) for separator in separators]
    rows = max(tables, key=lambda table: max(map(_headings_found, table), default=0))
    if rows[-1:] != [[_END]]:
        raise SchedlabError(
            f"Row {max(len(rows), 1)} of {source} has a quote that is never closed, "
            "or is not text at all."
        )
    top = max(range(len(rows)), key=lambda index: _headings_found(rows[index]))
    below = dict(enumerate(rows[top + 1 : -1], start=top + 2))
    return Sheet(_columns(rows[top], top + 1, source), len(rows[top]), below)


def _read_bytes(path: str, source: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SchedlabError(f"Cannot read {source}: {error.strerror}.") from None
    for signature, what in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SchedlabError(f"{source} is {what}")
    if len(data) > MAX_BYTES:
        raise SchedlabError(f"{source} is larger than {MAX_BYTES // 2**20} MiB, the limit.")
    return data


def _split(text: str, separator: str) -> list[list[str]]:
    # Windows programs that add a CR to CRLF would otherwise put a blank row after each.
    lines = io.StringIO(f"{text}\n{_END}".replace("\r\r\n", "\n"), newline="")
    rows = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
            rows.append([unicodedata.normalize("NFKC", cell).strip() for cell in row])
    except csv.Error:  # a cell of over 128 kB
        rows.append([])
    return rows


def _headings_found(row: list[str]) -> int:
    return len(set(headings_in(row)) - {None})


def _columns(header: list[str], number: int, source: str) -> dict[str, int]:
    headings = headings_in(header)
    if _headings_found(header) < 2:
        raise SchedlabError(
            f"{source} has no header. Above the nodes, it needs a row with: {','.join(COLUMNS)}"
        )
    if missing := [column for column in COLUMNS if column not in headings]:
        unknown = [c[:40] for c, known in zip(header, headings, strict=True) if c and not known]
        others = f", or rename one of {', '.join(map(repr, unknown[:8]))}" if unknown else ""
        raise SchedlabError(
            f"The header in row {number} of {source} lacks {', '.join(missing)}. "
            f"Add {'them' if missing[1:] else 'it'}{others}."
        )
    for column in COLUMNS:
        letters = [column_letter(i) for i, heading in enumerate(headings) if heading == column]
        if len(letters) > 1:
            raise SchedlabError(
                f"In row {number} of {source}, columns {letters[0]} and {letters[1]} are both "
                f"headed {column}. Rename one."
            )
    return {column: headings.index(column) for column in COLUMNS}
