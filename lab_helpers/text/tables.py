"""Tables for a terminal."""

import io
import sys
from collections.abc import Container, Sequence

from lab_helpers.text.wording import printable


def table_lines(rows: Sequence[Sequence[object]], right: Container[int] = ()) -> list[str]:
    """The first row is the heading. The columns whose numbers are in `right` line up there."""
    # Only now, since most commands print no table and must start quickly.
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(justify="right" if n in right else "left") for n in range(len(rows[0])))
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    page = io.StringIO()
    Console(file=page, width=sys.maxsize, color_system=None, force_jupyter=False).print(table)
    return [line.rstrip() for line in page.getvalue().splitlines()]
