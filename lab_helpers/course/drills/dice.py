"""Choices that follow from a seed alone."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import TypeVar

from lab_helpers.errors import SchedlabError

T = TypeVar("T")

_FRESH_SEEDS = 9999  # short enough to call across a room


def random_seed() -> int:
    return 1 + secrets.randbelow(_FRESH_SEEDS)


def require_whole(seed: object, fresh: str) -> None:
    if type(seed) is not int:
        raise SchedlabError(
            f"The seed {seed!r} is not a whole number. Leave it out, for a fresh {fresh}."
        )


class Dice:
    """Each throw is a hash of the seed and the throw's name.

    `random` may change its sequences between Python versions, and a room's laptops differ.
    Nor does any throw depend on those made before it.
    """

    def __init__(self, *seed: int | str) -> None:
        self._seed = "/".join(map(str, seed))

    def pick(self, what: str, options: Sequence[T]) -> T:
        return options[self._throw(what) % len(options)]

    def sample(self, what: str, options: Sequence[T], count: int) -> list[T]:
        order = sorted(range(len(options)), key=lambda index: self._throw(f"{what}/{index}"))
        return [options[index] for index in order[:count]]

    def _throw(self, what: str) -> int:
        return int(hashlib.sha256(f"{self._seed}/{what}".encode()).hexdigest(), 16)
