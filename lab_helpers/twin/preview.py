"""`preview`: what a change would do, found by doing it on a twin."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from filelock import FileLock

from lab_helpers.cluster.home import Home, explaining_the_disk
from lab_helpers.kube.removal import why_stuck
from lab_helpers.kube.settle import settle, settle_or_tell
from lab_helpers.model.marks import UNREADY, is_marked
from lab_helpers.model.objects import Obj, key_of, node_of
from lab_helpers.model.owners import workload_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, quiet
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.findings.findings import Findings
from lab_helpers.twin.changes import carry_out, parse_change
from lab_helpers.twin.consequences import consequences
from lab_helpers.twin.moves import FATES, Move, Moves
from lab_helpers.twin.preemptions import Preemptions
from lab_helpers.twin.readiness import Heirs
from lab_helpers.twin.twin_cluster import TwinCluster

_TIES = "Ties and timing vary, so another run may place the replacements differently."
_SCRATCH = "`kubectl drain` needs `--delete-emptydir-data` for: {}."
_ROLLS_ON = (
    "In the twin, the change lets a rollout of {} continue, which also removes pods on other "
    "nodes: {}. How far it really gets depends on its new pods becoming ready."
)
_STUCK = "`kubectl drain` would never end. These stay Terminating, because {}: {}."


@dataclass(frozen=True, repr=False)
class Preview(Findings):
    """Its `scope` is the change."""

    nodes: Sequence[str] = ()
    moves: Sequence[Move] = ()

    @property
    def _result(self) -> str:
        fates = Counter(move.fate for move in self.moves)
        gone = sum(move.goes for move in self.moves)
        counts = {
            "replaced": fates["replaced"],
            "left Pending": fates["pending"],
            "left to Fargate": fates["provider"],
        }
        counts["not replaced"] = gone - sum(counts.values())
        parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        leaving = f"{counted(gone, 'pod')} would go: {parts}." if gone else "no pod would go."
        blocked = f" Budgets hold {fates['blocked']:,} back." if fates["blocked"] else ""
        return f"After `{self.scope}`, {leaving}{blocked}"

    def summary(self) -> str:
        """Without the nodes that won ties."""
        return "\n".join([self.headline, *(f"  {f.severity} {f.code}: {f.object}" for f in self)])

    def to_json(self) -> Obj:
        pods = [move.to_json() for move in self.moves]
        return super().to_json() | {"change": self.scope, "nodes": list(self.nodes), "pods": pods}

    @property
    def _table(self) -> list[tuple[str, str, str]]:
        rows = [(key_of(m.pod), node_of(m.pod) or "", _outcome(m)) for m in self.moves]
        return [("Pod", "On", "What happens"), *rows] if rows else []


def _outcome(move: Move) -> str:
    landed = move.replacement and node_of(move.replacement)
    when = f"after {move.after_seconds} s, " if move.after_seconds else ""
    cause = "preempted, " if move.was_preempted else ""
    if move.replacement and landed:
        state = ", and assumed to be not ready" if is_marked(move.replacement, UNREADY) else ""
        return f"{when}{cause}{FATES[move.fate]} on {landed}{state}"
    return f"{when}{cause}{FATES[move.fate]}{f', unless {move.unless}' if move.unless else ''}"


def preview(
    cluster: Snapshot, change: str, *, backend: str | None = None, report: OnProgress = quiet
) -> Preview:
    """Try a change on a twin that is made for it, and removed afterwards."""
    taint = parse_change(change, cluster).taint
    home = Home.default().preview
    with explaining_the_disk(), FileLock(f"{home.path}.turn"):
        twin = TwinCluster.create(home, cluster, backend, report, [taint] if taint else [])
        try:
            return try_on(twin, change, report)
        finally:
            twin.close()


def try_on(twin: TwinCluster, text: str, report: OnProgress = quiet) -> Preview:
    """The twin stays changed."""
    kube = twin.cluster.kube
    # Read it all now: later, the API server may have forgotten the lazy snapshot's version.
    before = Snapshot(settle(kube, report, timeout=600).objects())
    change = parse_change(text, before)
    report(f"Trying it: {change.text}")
    heirs, preemptions = Heirs(kube, before, change.nodes, report), Preemptions(kube, before)
    with preemptions.watched(), heirs.held():
        evictions = carry_out(change, twin.cluster, before, heirs.settle)
        after, restless = settle_or_tell(kube, report, 600)
        after = Snapshot(after.objects())
        evictions.preempted = preemptions.victims(after)
    found = Moves(change, evictions, before, after, twin.blueprint)
    moves = found.moves
    notes = [*restless, *twin.differences, *twin.blueprint.cautions]
    if owners := sorted({str(workload_of(before, pod)) for pod in found.bystanders}):
        pods = listed(list(map(key_of, found.bystanders)))
        notes.append(_ROLLS_ON.format(listed(owners), pods))
    scratch = [m for m in moves if any("emptyDir" in v for v in m.pod["spec"].get("volumes", ()))]
    if change.verb == "drain" and scratch:
        notes.append(_SCRATCH.format(listed([key_of(move.pod) for move in scratch])))
    if change.verb == "drain":
        notes += _endless_wait(moves, after)
    notes += [_TIES] if any(move.fate == "replaced" for move in moves) else []
    findings = consequences(change, moves, before, after)
    is_partial = twin.blueprint.is_partial
    return Preview(findings, change.text, notes, 0, change.nodes, moves, is_partial=is_partial)


def _endless_wait(moves: Sequence[Move], after: Snapshot) -> list[str]:
    stuck = {key_of(m.pod): why for m in moves if m.goes and (why := why_stuck(after, m.pod))}
    return [_STUCK.format(next(iter(stuck.values())), listed(list(stuck)))] if stuck else []
