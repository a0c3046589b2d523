"""The machines that an inventory lists."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from lab_helpers.errors import SchedlabError
from lab_helpers.text.wording import counted
from lab_helpers.tools.pools import cells
from lab_helpers.tools.pools.sheet import COLUMNS, Sheet, column_letter, headings_in, read_sheet

_READERS: dict[str, Callable[[str], Any]] = {
    "hostname": cells.hostname,
    "pool": cells.label_value,
    "cpu": partial(cells.amount, column="cpu"),
    "memory_gib": partial(cells.amount, column="memory_gib"),
    "disk_type": cells.disk_type,
    "failure_domain": cells.label_value,
}
_NAMES = ("hostname", "pool", "disk_type", "failure_domain")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum):?|", re.IGNORECASE)
_MOST_BAD_CELLS = 20


@dataclass(frozen=True)
class Machine:
    row: int
    hostname: str
    pool: str
    cpu: float
    memory_gib: float
    disk_type: str
    failure_domain: str


@dataclass(frozen=True)
class Inventory:
    machines: list[Machine]  # by name, so that the order of the rows changes nothing
    warnings: list[str]

    @property
    def pools(self) -> dict[str, list[Machine]]:
        pools: dict[str, list[Machine]] = {}
        for machine in self.machines:
            pools.setdefault(machine.pool, []).append(machine)
        return dict(sorted(pools.items()))


def read_inventory(path: str) -> Inventory:
    """`-` is standard input. One error names all the bad cells."""
    source = "standard input" if path == "-" else path if path.isprintable() else repr(path)
    sheet = read_sheet(path, source)
    machines, warnings, complaints = [], [], []
    for number, row in sheet.rows.items():
        if _is_decoration(row):
            continue
        texts = {name: row[at] if at < len(row) else "" for name, at in sheet.columns.items()}
        if _is_remark(row, texts):
            warnings.append(f"Row {number} was skipped, as a note or a total.")
            continue
        values, problems = _read_row(sheet, row, texts)
        complaints += [f"  row {number}, column {problem}" for problem in problems]
        if not problems:
            machines.append(Machine(number, **values))
    if complaints:
        more = len(complaints) - _MOST_BAD_CELLS
        lines = [*complaints[:_MOST_BAD_CELLS], *([f"  and {more:,} more"] if more > 0 else [])]
        heading = f"{source} has {counted(len(complaints), 'bad cell')}:"
        raise SchedlabError("\n".join([heading, *lines]))
    if not machines:
        raise SchedlabError(f"{source} lists no nodes. Add a row for each, below the header.")
    return Inventory(sorted(machines, key=lambda machine: machine.hostname), warnings)


def _is_decoration(row: list[str]) -> bool:
    """A blank row, a ruled line, or the header again."""
    return not any(map(str.isalnum, "".join(row))) or set(headings_in(row)) >= set(COLUMNS)


def _is_remark(row: list[str], texts: dict[str, str]) -> bool:
    """A comment, a footnote, or a row of units or sums. A lone name is a node with gaps."""
    if row[0].startswith("#") and not cells.FORMULA_ERROR.fullmatch(row[0]):
        # Unless the first column is the user's own, and holds something like `#12`.
        return row[0] in texts.values() or not texts["hostname"]
    filled = [cell for cell in row if cell]
    # A whole row in one cell, as when it has another separator, is no footnote.
    is_sentence = len(filled) == 1 and " " in filled[0] and len(re.split("[,;\t]", filled[0])) < 5
    return is_sentence or all(_TOTAL.fullmatch(texts[name]) for name in _NAMES)


def _read_row(
    sheet: Sheet, row: list[str], texts: dict[str, str]
) -> tuple[dict[str, Any], list[str]]:
    if beyond := [at for at in range(sheet.width, len(row)) if row[at]]:
        return {}, [
            f"{column_letter(beyond[0])}: {_shown(row[beyond[0]])} is past the header's end. "
            "If a cell holds the separator, as 7,5 may, put it in quotes."
        ]
    values, problems = {}, []
    for name in sorted(COLUMNS, key=sheet.columns.__getitem__):
        try:
            values[name] = _READERS[name](texts[name])
        except cells.BadCell as problem:
            letter = column_letter(sheet.columns[name])
            problems.append(f"{letter} ({name}): {_shown(texts[name])} {problem}")
    return values, problems


def _shown(cell: str) -> str:
    """`repr` keeps line breaks and a terminal's escapes out of the message."""
    return repr(cell[:40] + "..." * (len(cell) > 40)) if cell else "the cell"
