"""Tables as text, CSV and HTML. What a learner typed stays text in each."""

import csv
import io
import re
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from pathlib import Path

from rich.cells import cell_len

from lab_helpers.classroom.tables import Cell, Table
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically

# A spreadsheet makes a formula, a number or a date of nearly all that doesn't begin with a letter.
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+$",
    re.IGNORECASE,
)


def as_text(table: Table, columns: int | None = None, rows: int | None = None) -> str:
    """Of so many columns and rows."""
    cells: list[Sequence[Cell]] = [table.columns, *table.rows[:rows]]
    lines = [list(map(str, row[:columns])) for row in cells]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    padded = (
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True)
        )
        for line in lines
    )
    return "\n".join([table.title, *map(str.rstrip, padded)])


def as_csv(table: Table) -> str:
    def guarded(cell: Cell) -> Cell:
        if isinstance(cell, int):
            return cell
        # Where the list separator is a semicolon, one in the middle of a name can begin a cell.
        text = re.sub(r";(?=[\s\"]*[=+@-])", ";'", cell)
        return f"'{text}" if _NOT_TEXT_TO_A_SPREADSHEET.match(text) else text

    file = io.StringIO()
    file.write("\ufeff")  # or Excel takes it for a local encoding
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guarded, table.columns))
    writer.writerows(map(guarded, row) for row in table.rows)
    return file.getvalue()


def as_html(tables: Sequence[Table]) -> str:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            f"<title>schedlab: the room</title><style>{style}</style><h1>schedlab: the room</h1>",
            *map(_section, tables),
            "</html>\n",
        ]
    )


def _section(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in table.columns)
    body = "\n".join(
        f"<tr>{''.join(_cell(*pair) for pair in zip_longest(row, table.totals))}</tr>"
        for row in table.rows
    )
    content = f"<table><tr>{head}</tr>\n{body}</table>" if table.rows else "<p>None yet.</p>"
    return f"<h2>{escape(table.title)}</h2><section>{content}</section>"


def _cell(cell: Cell, total: int | None) -> str:
    if isinstance(cell, str):
        return f'<td dir="auto">{escape(cell)}</td>'
    if not total:
        return f'<td class="number">{cell}</td>'
    return f'<td class="number share" style="--share: {cell / total:.0%}">{cell}/{total}</td>'


def write_report(tables: Sequence[Table], folder: Path) -> list[str]:
    """Returns the names of the files."""
    files = {"report.html": as_html(tables)} | {f"{t.name}.csv": as_csv(t) for t in tables}
    try:
        for name, text in files.items():
            write_atomically(folder / name, text, mode=0o644)
    except OSError as error:
        raise SchedlabError(
            f"Could not write the report to {folder}: {error.strerror}. Name another folder."
        ) from error
    return list(files)
