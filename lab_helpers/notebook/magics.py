"""The cell magics. In `%%apply`, the cell is a manifest."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from IPython.core.getipython import get_ipython

from lab_helpers.board.host import Host
from lab_helpers.course import summaries
from lab_helpers.course.session import Session
from lab_helpers.differences import line_on
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.apply import Applied, apply
from lab_helpers.kube.client import Kube
from lab_helpers.kube.settle import settle, settle_or_tell
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.manifests.reader import read_manifests
from lab_helpers.model.objects import key_of, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import WATCHED_WORKLOAD_KINDS
from lab_helpers.notebook.cards import faint, show
from lab_helpers.notebook.completion.hook import register_completion
from lab_helpers.notebook.indicator import waiting
from lab_helpers.notebook.placements import every_workload, tell_placements
from lab_helpers.notebook.program_magics import remarks, run_program, run_scheduler, settle_all
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import joined

_CATCH_UP_SECONDS = 20
_PASTED_MAGIC = re.compile("^%%apply$", re.MULTILINE)  # a card's manifest has that line too


def register_apply(kube: Kube, apply_cell: Callable[[list[Manifest]], None]) -> None:
    def apply_magic(line: str, cell: str) -> None:
        """Applies the cell's YAML to the cluster."""
        if line.strip():
            raise SchedlabError("`%%apply` stands alone on its line. Start the YAML below it.")
        if manifests := read_manifests(_PASTED_MAGIC.sub("", cell), first_line=2):
            apply_cell(manifests)
        else:
            print("There is no YAML here yet. Write a manifest, then run the cell again.")

    if shell := get_ipython():
        shell.register_magic_function(apply_magic, "cell", "apply")
        register_completion(shell.Completer, WatchCache.shared(kube).snapshot)


def register_magics(session: Session) -> None:
    def scheduler_magic(line: str, cell: str) -> None:
        """Runs a second kube-scheduler, with the cell as its KubeSchedulerConfiguration."""
        run_scheduler(session, line, cell)

    def program_magic(line: str, cell: str) -> None:
        """`%%program NAME [--wait]` runs the cell's Python as a process, until the next scene."""
        run_program(session, line, cell)

    register_apply(session.cluster.kube, partial(apply_and_tell, session))
    if shell := get_ipython():
        shell.register_magic_function(scheduler_magic, "cell", "scheduler")
        shell.register_magic_function(program_magic, "cell", "program")


def apply_and_tell(host: Host, manifests: list[Manifest]) -> None:
    """Says where the pods landed."""
    with waiting("Applying") as report:
        host.require_hold()
        applied = _apply_in_turn(host.cluster.kube, manifests, report)
        snapshot, unfinished = settle_all(host.cluster, report)
    _tell(applied, snapshot, [*remarks(host.cluster, snapshot), *unfinished])


def apply_plainly(
    kube: Kube, require_place: Callable[[list[object]], None], manifests: list[Manifest]
) -> None:
    """Says only what was applied. `require_place` raises if objects of these names don't belong."""
    headers = (manifest.obj.get("metadata") for manifest in manifests)
    with waiting("Applying") as report:
        require_place([each.get("name") for each in headers if isinstance(each, dict)])
        applied = _apply_in_turn(kube, manifests, report)
        _, unfinished = settle_or_tell(kube, report)
    print(*_warnings(applied), *map(_receipt, applied), *_notes(applied), *unfinished, sep="\n")


def _apply_in_turn(kube: Kube, manifests: list[Manifest], report: OnProgress) -> list[Applied]:
    """The scheduler must first have heard of a taint or label from the cell before."""
    with suppress(StillWaiting):
        settle(kube, report, timeout=_CATCH_UP_SECONDS, before_a_change=True)
    return apply(kube, manifests)


def _tell(applied: list[Applied], snapshot: Snapshot, unfinished: list[str]) -> None:
    known = {(work.kind, key_of(work.obj)): work for work in every_workload(snapshot)}
    lines = _warnings(applied)
    workloads = []
    for step in applied:
        kind, name = step.obj["kind"], name_of(step.obj)
        if work := known.get((kind, key_of(step.obj))):
            workloads.append(work)
            lines.append(summaries.summary(work))
        elif kind in ("Pod", *WATCHED_WORKLOAD_KINDS) and not snapshot.get(
            kind, name, namespace_of(step.obj)
        ):
            lines.append(f"{name}: created, and already deleted again")
        else:
            lines.append(_receipt(step))
    tell_placements([*lines, *unfinished], workloads)
    if notes := _notes(applied):
        show(faint("\n".join(notes)))


def _warnings(applied: list[Applied]) -> list[str]:
    return [f"Warning: {warning}" for step in applied for warning in step.warnings]


def _receipt(step: Applied) -> str:
    return f"{step.obj['kind']} {name_of(step.obj)}: applied"


def _notes(applied: list[Applied]) -> list[str]:
    """On what `kubectl apply` would have done otherwise."""
    notes = [line_on("recreates", name=name_of(s.obj)) for s in applied if s.action == "recreate"]
    for step in (step for step in applied if step.swept):
        fields = joined([f"`{name}`" for name in step.swept])
        notes.append(line_on("whole-spec", fields=fields, name=name_of(step.obj)))
    return notes
