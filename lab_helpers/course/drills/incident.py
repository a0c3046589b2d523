"""What a lab hands the engine for one drill."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from lab_helpers.course.review import Review
from lab_helpers.course.stage import Stage
from lab_helpers.model.snapshot import Snapshot


@dataclass(frozen=True)
class Clue:
    command: str
    shows: str


@dataclass(frozen=True)
class Fault:
    cause: str  # one of the lab's CAUSES
    story: str  # what went wrong
    trail: Sequence[Clue]  # the shortest way to it, once the faults before it are repaired
    repair: Sequence[str]  # kubectl commands
    near_misses: Mapping[str, str] = field(default_factory=dict)  # half-right causes, and replies

    @property
    def hints(self) -> list[str]:
        return [*(f"`{clue.command}` shows {clue.shows}." for clue in self.trail), self.story]


@dataclass(frozen=True)
class Distraction:
    cause: str  # what it could be taken for
    harmless: str  # why it is not that


@dataclass(frozen=True)
class Incident:
    workload: str
    faults: Sequence[Fault]  # each hides the next
    distractions: Sequence[Distraction]
    build: Callable[[Stage], None]  # on an empty cluster
    page: Callable[[Snapshot], str]
    obstacles: Callable[[Snapshot], set[str]]  # the causes that hold the workload back now
    check: Callable[[Review], str]  # as an exercise's
    innocent: Mapping[str, str]  # causes that its sound rules could be taken for, and replies
