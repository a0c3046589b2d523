"""`lint`: every workload in some files, alone and then against a cluster."""

import contextlib
import os
from collections.abc import Iterator

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests.conform import Misfit, conform, is_built_in
from lab_helpers.model.admission import as_stored
from lab_helpers.model.objects import Obj, is_finished, name_of, namespace_of, node_of
from lab_helpers.model.owners import ObjectRef, pods_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.model.workloads import WORKLOAD_KINDS, pod_spec_path
from lab_helpers.text.spelling import closest
from lab_helpers.text.wording import counted
from lab_helpers.tools.findings.codes import CODES
from lab_helpers.tools.findings.finding import IGNORE, Finding, Subject, silenced_codes
from lab_helpers.tools.findings.findings import Findings
from lab_helpers.tools.lint.alone import habit_flaws, term_flaws
from lab_helpers.tools.lint.capacity import capacity_flaws
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.lint.reading import Reading, read_files
from lab_helpers.tools.lint.selection import Selection
from lab_helpers.tools.lint.structure import Structure

# Those that change a pod as it is admitted. A release may bring its own.
_ADMITTING = ("LimitRange", "PriorityClass", "RuntimeClass")
_MISREAD = "kubectl reads it without a word, and probably not as it was meant."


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
    world = _world(reading, cluster, namespace)
    findings, notes, silenced, judged = [], list(reading.notes), 0, 0
    for file, manifest in reading.manifests:
        is_workload = manifest.obj["kind"] in ("Pod", *WORKLOAD_KINDS) and is_built_in(manifest.obj)
        if not (is_workload or manifest.slips) or _is_managed(manifest.obj):
            continue
        structure = Structure(manifest, is_workload)
        obj, metadata = structure.obj, structure.obj.setdefault("metadata", {})
        name = metadata.get("name") or str(metadata.get("generateName") or "unnamed")
        subject = Subject(manifest.obj["kind"], metadata.get("namespace", ""), name)
        metadata |= {"name": name, "namespace": subject.namespace or namespace}
        flaws = list(structure.flaws) if is_workload else []
        try:
            flaws += _placement_flaws(obj, world, not structure.errors) if is_workload else ()
        except Misfit as misfit:
            notes += [] if flaws else [f"In {file}, {subject} was not fully judged: {misfit}."]
        ignored = silenced_codes(obj)
        for code in sorted(ignored - CODES.keys()):
            guess = f" Did you mean `{close}`?" if (close := closest(code, CODES)) else ""
            notes.append(f"In {file}, `{IGNORE}` names `{code}`, which is no code.{guess}")
        found = [
            Finding(
                *(flaw.code, flaw.severity, subject, flaw.message, flaw.consequence, flaw.fix),
                *(file, manifest.find(flaw.path)[0]),
            )
            for flaw in flaws
        ]
        for line, problem, fix in manifest.slips:
            said = problem if problem.startswith("kubectl") else problem[0].upper() + problem[1:]
            found.append(Finding("yaml-slip", "warning", subject, said, _MISREAD, fix, file, line))
        kept = [finding for finding in found if finding.code not in ignored]
        findings += sorted(kept, key=lambda finding: finding.line or 0)
        silenced, judged = silenced + len(found) - len(kept), judged + is_workload
    return Findings(findings, counted(judged, "workload"), [*notes, *world.notes], silenced)


def _is_managed(obj: Obj) -> bool:
    """In kubectl's output, a Deployment's ReplicaSets and pods would repeat its findings."""
    return isinstance(obj.get("metadata"), dict) and bool(obj["metadata"].get("ownerReferences"))


def _world(reading: Reading, cluster: Snapshot | None, namespace: str) -> Snapshot:
    brought = []
    for _, manifest in reading.manifests:
        if manifest.obj["kind"] in _ADMITTING and is_built_in(manifest.obj):
            with contextlib.suppress(Misfit):
                obj = conform(manifest.obj)
                if obj["kind"] == "LimitRange":
                    obj["metadata"].setdefault("namespace", namespace)
                brought.append(obj)
    if cluster is None or not brought:
        return cluster or Snapshot(brought)
    replaced = {id(cluster.get(obj["kind"], name_of(obj), namespace_of(obj))) for obj in brought}
    kept = (obj for obj in cluster.objects() if id(obj) not in replaced)
    return Snapshot([*kept, *brought], cluster.unread, cluster.notes)


def _placement_flaws(obj: Obj, world: Snapshot, is_valid: bool) -> Iterator[Flaw]:
    kind, path = obj["kind"], pod_spec_path(obj["kind"])
    template = obj
    for step in path[:-1]:
        template = template.get(step) or {}
    if "spec" not in template:
        return
    # A Kustomize patch names the object and one rule, and says nothing of its labels or size.
    is_whole = bool(template["spec"].get("containers")) and (
        kind in ("Pod", "Job", "CronJob") or "selector" in obj["spec"] or "metadata" in template
    )
    template["spec"].setdefault("containers", [])
    obj = conform(obj)
    yield from (flaw.under(path) for flaw in habit_flaws(template, kind))
    if not is_valid:
        return
    pod = as_stored(world, obj) if kind == "Pod" else pod_from_template(world, obj)
    flaws = [f for f in term_flaws(pod) if is_whole or f.code != "spread-misses-own-pods"]
    if is_whole and world.nodes and not any(flaw.severity == "error" for flaw in flaws):
        flaws += _cluster_flaws(obj, pod, world)
    yield from (flaw.under(path) for flaw in flaws)


def _cluster_flaws(obj: Obj, pod: Obj, cluster: Snapshot) -> Iterator[Flaw]:
    if pin := node_of(pod):
        if not cluster.get("Node", pin):
            fix = "Name a node that exists, or select nodes by a label."
            problem, never = f"There is no node `{pin}`.", "Its pods never start."
            yield Flaw("no-matching-node", ("nodeName",), problem, fix, never)
        return
    selection = Selection(cluster, pod, obj["kind"])
    flaws = list(selection.flaws())
    if selection.allowed:
        target = ObjectRef.of(obj)
        own = [p for p in pods_of(cluster, target) if node_of(p) and not is_finished(p)]
        flaws += capacity_flaws(cluster, obj, pod, own, selection.allowed)
    is_idle = obj["spec"].get("replicas") == 0
    yield from (flaw._replace(severity="warning") if is_idle else flaw for flaw in flaws)
