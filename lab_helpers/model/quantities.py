"""Resource quantities such as `500m` and `1.5Gi`, as the integers that the scheduler compares."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from lab_helpers.errors import SchedlabError

_BINARY = {"Ei": 2**60, "Pi": 2**50, "Ti": 2**40, "Gi": 2**30, "Mi": 2**20, "Ki": 2**10}
_EXPONENTS = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_QUANTITY = re.compile(
    r"([+-]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40}))(?:[eE]([+-]?\d{1,2})|([KMGTPE]i|[numkMGTPE]?))",
    re.ASCII,
)


@lru_cache(maxsize=4096)
def parse_quantity(resource: str, text: str | float) -> int:
    """Millicores for cpu, otherwise units or bytes. Fractions round up."""
    match = _QUANTITY.fullmatch(str(text).strip())
    if not match:
        example = "500m or 2" if resource == "cpu" else "2, 512Mi or 1.5G"
        raise SchedlabError(f"{text!r} is not a quantity of {resource}. Write it like {example}.")
    number, exponent, suffix = match.groups()
    scale = _BINARY.get(suffix) or Fraction(10) ** int(exponent or _EXPONENTS[suffix])
    return math.ceil(Fraction(number) * scale * (1000 if resource == "cpu" else 1))


def is_quantity(text: str) -> bool:
    return bool(_QUANTITY.fullmatch(text.strip()))


def format_quantity(resource: str, amount: int) -> str:
    """Exact, so that it parses back to the same amount."""
    if resource == "cpu":
        return f"{amount}m" if amount % 1000 else str(amount // 1000)
    if amount and is_bytes(resource):
        decimal = {suffix: 10 ** _EXPONENTS[suffix] for suffix in "TGMk"}
        exact = [(size, unit) for unit, size in (_BINARY | decimal).items() if amount % size == 0]
        if exact:
            size, unit = max(exact)
            return f"{amount // size}{unit}"
    return str(amount)


def count_of(share: int | str, total: int) -> float:
    """For a number of pods or a percentage, as in a budget or a rollout. The caller rounds."""
    return int(text[:-1]) * total / 100 if (text := str(share)).endswith("%") else int(text)


def is_bytes(resource: str) -> bool:
    return resource.endswith(("memory", "storage")) or resource.startswith("hugepages-")
