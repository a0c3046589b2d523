"""Counting and listing things in a sentence."""

import re
from collections.abc import Sequence

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a cluster must not be able to drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], limit: int = 3) -> str:
    if len(items) > limit + 1:
        return f"{', '.join(items[:limit])} and {len(items) - limit:,} more"
    return ", ".join(items)
