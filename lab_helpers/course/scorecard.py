"""How a series of trials stands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Trial:
    name: str  # such as "A zone lost"
    state: Literal["to come", "running", "passed", "failed"] = "to come"
    finding: str = ""
    this_time: str = ""  # what ties may change, such as the node that was chosen


Scorecard = tuple[Trial, ...]
Watch = Callable[[Scorecard], None]  # hears of every change while the trials run


# Hears that a trial begins, how it ends, and that it has been undone; each with some words.
OnTrial = Callable[[Literal["trial", "passed", "failed", "restored"], str], None]


def unheard(moment: str, words: str) -> None:
    """For callers with no board."""


def unwatched(scorecard: Scorecard) -> None:
    """The watch for callers with nobody to show."""


def shortfall(scorecard: Scorecard) -> str | None:
    """Such as `2 of 6 trials failed: a drain, an intruder.`"""
    failed = [t.name[0].lower() + t.name[1:] for t in scorecard if t.state == "failed"]
    if not failed:
        return None
    return f"{len(failed)} of {len(scorecard)} trials failed: {', '.join(failed)}."
