"""How slow work says what it is waiting for."""

from collections.abc import Callable

OnProgress = Callable[[str], None]


def quiet(step: str) -> None:
    """The report for callers with nobody to tell."""
