"""Printing where pods are."""

from collections.abc import Iterable

from lab_helpers.course import summaries
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import is_system, key_of
from lab_helpers.model.owners import Ownership, workloads_in
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.cards import faint, show


def every_workload(snapshot: Snapshot) -> list[Workload]:
    owners = Ownership(snapshot)
    ours = (obj for obj in workloads_in(snapshot) if not is_system(obj))
    return [Workload(snapshot, obj, owners) for obj in sorted(ours, key=key_of)]


def tell_placements(lines: Iterable[str], workloads: Iterable[Workload]) -> None:
    """The lines that nbval compares, then the very nodes, which may differ from run to run."""
    print("\n".join(lines), flush=True)
    nodes = [f"{w.name} on {summaries.this_time(w)}" for w in workloads if w.running]
    if nodes:
        show(faint("This time: " + "; ".join(nodes)))
