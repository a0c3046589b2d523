"""Holding the cluster to what a task allows."""

from collections.abc import Iterator
from itertools import chain

from lab_helpers.course.checks.allowance import Allowance, Miss, is_among, typed_name
from lab_helpers.course.checks.leftovers import Leftovers
from lab_helpers.course.checks.node_changes import node_misses
from lab_helpers.course.checks.not_yet import NotYet
from lab_helpers.course.checks.object_changes import counterpart, object_misses
from lab_helpers.course.checks.shortcuts import require_admitted, require_ordinary
from lab_helpers.course.summaries import summary
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot

_MOST_MISSES = 4
_APPLICATIONS = ("Deployment", "StatefulSet", "ReplicaSet", "Job")


class Guard:
    """One for each run of a check. In a strict lab, a check that allows nothing gets nothing."""

    def __init__(
        self, is_strict: bool = False, again: str = "lab.reset()", advises: bool = True
    ) -> None:
        self.is_strict = is_strict
        self.advises = advises
        self.way_out = f"\n`{again}` puts everything back." if advises else ""
        self.has_yet_to_look = is_strict
        self.may_replace_nodes = False
        self.were_set_aside: list[str] = []
        self.warnings: list[str] = []  # limits of a pass, which follow the check's own sentence
        self._leftovers: list[Obj] = []
        self._displaced: list[str] = []

    def look(self, before: Snapshot, now: Snapshot, allowed: Allowance) -> None:
        self.has_yet_to_look = False
        self.may_replace_nodes = bool(allowed.autoscaled)
        leftovers = Leftovers(before, now, allowed)
        # A Job can't be made again as it was, and a finished pod holds nothing.
        self._leftovers = [w.obj for w in leftovers.workloads if w.pods and w.kind != "Job"]
        self._refuse(
            chain(
                node_misses(before, now, allowed),
                object_misses(before, now, allowed),
                leftovers.misses(),
            )
        )
        for work in leftovers.cast:
            if allowed.may_remove(work.obj):
                continue
            if allowed.may_touch(work.obj) and work.kind in _APPLICATIONS:
                require_ordinary(work)
            old = counterpart(work.obj, before)
            original = Workload(before, old) if old else None
            if work.kind != "Pod" and not (original and original.refusal):
                require_admitted(work)
            has_fewer = original and len(work.running) < len(original.running)
            if has_fewer and not is_among(work.obj, allowed.displace):
                self._displaced.append(
                    f"`{typed_name(work.obj)}` has fewer pods running than it had. {summary(work)}."
                )

    def set_aside(self) -> list[Obj]:
        """The learner's own workloads, for a trial to do without: they could tip its scores."""
        self.were_set_aside = [typed_name(obj) for obj in self._leftovers]
        return self._leftovers

    def conclude(self) -> None:
        """Last, since a check can often say better why pods do not run."""
        self._refuse(map(Miss, self._displaced))

    def _refuse(self, misses: Iterator[Miss]) -> None:
        if not (lines := [str(miss) for miss in misses]):
            return
        shown = [lines[0], *map(_as_sentence, lines[1:_MOST_MISSES])]
        more = [f"And {len(lines) - len(shown)} more."] if lines[_MOST_MISSES:] else []
        raise NotYet("\n".join([*shown, *more]) + self.way_out)


def _as_sentence(line: str) -> str:
    """A node's name keeps its case."""
    return f"T{line[1:]}" if line.startswith("the ") else line
