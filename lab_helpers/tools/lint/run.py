"""`lint`: every workload and budget in some files, alone and then against a cluster."""

import os
from collections.abc import Iterator

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests.conform import Misfit, conform, is_built_in
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.spelling import closest
from lab_helpers.text.wording import capitalised, counted, listed
from lab_helpers.tools.findings.codes import CODES
from lab_helpers.tools.findings.finding import IGNORE, Finding, silenced_codes
from lab_helpers.tools.findings.findings import Findings
from lab_helpers.tools.lint.budgets import judge_budgets
from lab_helpers.tools.lint.entry import LintEntry
from lab_helpers.tools.lint.placement import Placement
from lab_helpers.tools.lint.reading import Reading, read_files
from lab_helpers.tools.lint.recognition import ADMITTING_KINDS
from lab_helpers.tools.lint.sizes import Sizes
from lab_helpers.tools.lint.skipped import Skip, skip_notes
from lab_helpers.tools.lint.templating import is_placeholder
from lab_helpers.tools.lint.versions import TargetRelease

_MISREAD = "kubectl gives no warning, but probably reads it differently than you meant."


def lint(
    *paths: str | os.PathLike[str], cluster: Snapshot | None = None, namespace: str = "default"
) -> Findings:
    """Judge the manifests in files and folders. `namespace` is for those that name none."""
    reading = read_files(*paths)
    findings = lint_reading(reading, cluster, namespace)
    if reading.unreadable:
        rest = ["", findings.text()] if findings.findings else []
        raise SchedlabError("\n".join([*reading.unreadable, *rest]))
    return findings


def lint_reading(reading: Reading, cluster: Snapshot | None, namespace: str) -> Findings:
    target = TargetRelease.of(cluster)
    entries = [
        LintEntry(file, manifest, file in reading.patches, namespace, target)
        for file, manifest in reading.manifests
    ]
    world = _world(entries, cluster, reading.unrendered_kinds)
    unfilled = {Skip.PLACEHOLDERS: [entry.file for entry in entries if entry.has_placeholders]}
    notes = [*skip_notes(reading.skipped | unfilled), *_judge(entries, world)]
    if cluster and not cluster.nodes:
        notes.append("The cluster has no nodes, so no workload was judged against it.")

    findings, silenced = [], 0
    for entry in entries:
        ignored, found = silenced_codes(entry.obj), list(_findings(entry))
        for code in sorted(ignored - CODES.keys()):
            guess = f" Did you mean `{close}`?" if (close := closest(code, CODES)) else ""
            notes.append(f"In {entry.file}, `{IGNORE}` names `{code}`, which is no code.{guess}")
        kept = [finding for finding in found if finding.code not in ignored]
        findings += sorted(kept, key=lambda finding: finding.line or 0)
        silenced += len(found) - len(kept)
    notes = list(dict.fromkeys([*notes, *world.notes]))
    return Findings(findings, _scope(entries), notes, silenced, is_partial=world.is_partial)


def _judge(entries: list[LintEntry], world: Snapshot) -> list[str]:
    """Add their flaws to the entries. Returns notes on what could not be judged."""
    sizes, notes = Sizes(entries, world), []
    placement = Placement(world, sizes)
    for entry in (entry for entry in entries if entry.is_workload):
        try:
            placement.judge(entry)
        except Misfit as misfit:
            if not (entry.flaws or entry.has_placeholders):
                notes.append(f"In {entry.file}, {entry.subject} was not fully judged: {misfit}.")
    notes += (f"For {listed(names)}, {reason}." for reason, names in placement.unjudged.items())
    return [*notes, *judge_budgets(entries, world, sizes)]


def _findings(entry: LintEntry) -> Iterator[Finding]:
    subject, file = entry.subject, entry.file
    for flaw in entry.flaws:
        said = flaw.message, flaw.consequence, flaw.fix
        line = entry.manifest.find(flaw.path)[0]
        yield Finding(flaw.code, flaw.severity, subject, *said, file, line)
    for line, problem, fix in entry.manifest.slips:
        message = problem if problem.startswith("kubectl") else capitalised(problem)
        yield Finding("yaml-slip", "warning", subject, message, _MISREAD, fix, file, line)


def _scope(entries: list[LintEntry]) -> str:
    workloads = counted(sum(entry.is_workload for entry in entries), "workload")
    budgets = sum(entry.is_budget for entry in entries)
    return f"{workloads} and {counted(budgets, 'budget')}" if budgets else workloads


def _world(entries: list[LintEntry], cluster: Snapshot | None, unrendered: set[str]) -> Snapshot:
    """The cluster, with the LimitRanges and classes that the input brings."""
    brought: list[Obj] = []
    unsure = unrendered.intersection(ADMITTING_KINDS)  # there may be more of these than are seen
    for entry in entries:
        if entry.kind in ADMITTING_KINDS and is_built_in(entry.manifest.obj):
            if is_placeholder(name_of(entry.obj)):
                unsure.add(entry.kind)
            try:
                brought.append(conform(entry.obj))
            except Misfit:
                unsure.add(entry.kind)
    if cluster is None:
        return Snapshot(brought)
    # Every cluster has two PriorityClasses of its own, so none at all means none were read.
    unsure |= set() if cluster.of_kind("PriorityClass") else {"PriorityClass"}
    if not brought and unsure <= cluster.unread:
        return cluster
    replaced = {id(cluster.get(obj["kind"], name_of(obj), namespace_of(obj))) for obj in brought}
    kept = (obj for obj in cluster.objects() if id(obj) not in replaced)
    return Snapshot(
        [*kept, *brought],
        cluster.unread | unsure,
        cluster.notes,
        version=cluster.version,
        is_partial=cluster.is_partial,
    )
