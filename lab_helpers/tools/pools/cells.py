"""What one cell of an inventory may hold."""

import re
from collections.abc import Callable

from lab_helpers.model.names import is_label_value, is_subdomain

FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)")
# Valid as labels, but each would count as a pool or a failure domain of its own.
_PLACEHOLDERS = {"-", "?", "n/a", "na", "nan", "null", "tbd", "unknown"}
_UNITS = {"cpu": r"v?cpus?|v?cores?", "memory_gib": r"gib?|gb|g"}
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_NUMBER = re.compile(
    r"(?P<whole>\d{1,9}|\d{1,3}(?P<group>[.,'’ ])\d{3})(?:(?!(?P=group))[.,](?P<fraction>\d+))?",
    re.ASCII,
)


class BadCell(Exception):
    """Its text follows the cell's own, as in "'x' is not a number"."""


def hostname(cell: str) -> str:
    rule = "a node's name: at most 253 letters, digits, dashes and dots"
    return _name(cell, is_subdomain, rule)


def label_value(cell: str) -> str:
    rule = "a label's value: at most 63 letters, digits, dashes, underscores and dots"
    return _name(cell, is_label_value, rule)


def disk_type(cell: str) -> str:
    if cell.isdecimal():
        raise BadCell("is a number, and not a kind of disk. Have the row's cells moved along?")
    return label_value(cell)


def amount(cell: str, column: str) -> float:
    """With a decimal point or comma, and perhaps the column's unit."""
    _require_filled(cell)
    text = re.sub(rf" ?({_UNITS[column]})$", "", cell.lower())
    if _AMBIGUOUS.fullmatch(text):
        raise BadCell(
            f"may mean {text[:-4]}{text[-3:]}, or about {text[:-4]}. "
            "Write it with no thousands separator, and at most two decimals."
        )
    number = _NUMBER.fullmatch(text)
    whole = number and number["whole"].replace(number["group"] or " ", "")
    if not number or not (value := float(f"{whole}.{number['fraction'] or 0}")):
        unit = "CPUs" if column == "cpu" else "GiB"
        raise BadCell(f"is not a number of {unit} above 0. Write it like 8 or 7.5.")
    return value


def _name(cell: str, is_valid: Callable[[str], bool], rule: str) -> str:
    _require_filled(cell)
    if is_valid(name := cell.lower()):
        return name
    dashed = re.sub(r"[\s_/\u2010-\u2015]+", "-", name).strip("-.")
    advice = f" Did you mean {dashed}?" if dashed and is_valid(dashed) else ""
    raise BadCell(f"can't be {rule}, with a letter or digit at each end.{advice}")


def _require_filled(cell: str) -> None:
    if not cell:
        raise BadCell("is empty. Fill it in. Of merged cells, only the first is saved.")
    if FORMULA_ERROR.fullmatch(cell):
        raise BadCell("is a spreadsheet's error. Fix the formula, or type the value.")
    if cell.lower() in _PLACEHOLDERS:
        raise BadCell("stands for a missing value. Fill it in.")
