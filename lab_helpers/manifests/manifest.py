"""An object as it was written: the line of every field, and what looks like a slip."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

FieldPath = tuple[str | int, ...]
# A value's line, its spelling if it is a scalar, and the places of the values inside it.
Place = tuple[int, str, dict[Any, "Place"]]


class Slip(NamedTuple):
    line: int
    problem: str
    fix: str

    def __str__(self) -> str:
        return f"{self.problem} {self.fix}"


class ManifestError(SchedlabError):
    """Each problem is a line number and what to do about it."""

    def __init__(self, problems: list[tuple[int, str]], lines: Sequence[str] = ()) -> None:
        self.problems, told = sorted(set(problems)), []
        for number, problem in self.problems:
            told.append(f"Line {number}: {problem}")
            if 0 < number <= len(lines) and lines[number - 1].strip():
                told.append(f"    {number} | {lines[number - 1].rstrip()}")
        super().__init__("\n".join([*told, "Nothing was changed."]))


@dataclass(frozen=True)
class Manifest:
    obj: Obj
    place: Place = (1, "", {})
    slips: list[Slip] = field(default_factory=list)  # those that kubectl reads without a word
    lines: Sequence[str] = field(default=(), repr=False)

    @property
    def warnings(self) -> list[str]:
        return [f"line {slip.line}: {slip}" for slip in self.slips]

    def find(self, path: FieldPath) -> Place:
        """The place of a field, or of the nearest parent that was written."""
        place = self.place
        for step in path:
            if step not in place[2]:
                break
            place = place[2][step]
        return place

    def entries(self, items: list[Any], path: FieldPath) -> list["Manifest"]:
        """A manifest for each of the items at `path`, with the slips on its lines."""
        places = [self.find((*path, index)) for index in range(len(items))]
        entries = [Manifest(*pair, [], self.lines) for pair in zip(items, places, strict=True)]
        for slip in self.slips if entries else ():
            after = bisect_right(places, slip.line, lo=1, key=lambda place: place[0])
            entries[after - 1].slips.append(slip)
        return entries

    def error(self, *problems: tuple[FieldPath, str]) -> ManifestError:
        """It names the slips too, since one of them is often the cause."""
        located = [(self.find(path)[0], problem) for path, problem in problems]
        return ManifestError(located + [(slip.line, str(slip)) for slip in self.slips], self.lines)
