"""Disruption budgets that stop every drain, by the disruption controller's own sums."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from lab_helpers.model.objects import Obj, identity_of, name_of, namespace_of
from lab_helpers.model.owners import ObjectRef
from lab_helpers.model.quantities import count_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.lint.coverage import Coverage, Member, selector_of
from lab_helpers.tools.lint.entry import LintEntry
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.lint.recognition import BUDGET
from lab_helpers.tools.lint.sizes import Sizes

_HANGS = "No drain of their nodes can finish, so upgrades and scale-downs get stuck."
_LET_ONE_GO = "give the budget `maxUnavailable: 1` instead"
_WITHOUT_SCALE = ("Job", "CronJob", "DaemonSet")


class _Budget(NamedTuple):
    obj: Obj
    members: list[Member]
    entry: LintEntry | None  # None for the cluster's own


def judge_budgets(entries: list[LintEntry], cluster: Snapshot, sizes: Sizes) -> list[str]:
    """Add flaws to the input's budgets, or to its workloads for the cluster's. Returns notes."""
    budgets, notes = list(_budgets(entries, cluster, sizes)), []
    for budget in budgets:
        if flaw := _blocks_any_number(budget):
            _blame(budget, flaw)
        elif flaw := _blocks_this_number(budget):
            if assumed := [member.ref for member in budget.members if member.size.is_assumed]:
                notes.append(
                    f"The budget `{name_of(budget.obj)}` allows no eviction if "
                    f"{_named(assumed[0])} runs 1 replica. Its size is not stated here."
                )
            else:
                _blame(budget, flaw)
    _judge_overlaps(budgets)
    return notes


def _budgets(entries: list[LintEntry], cluster: Snapshot, sizes: Sizes) -> Iterator[_Budget]:
    coverage = Coverage(entries, cluster, sizes)
    given = [entry for entry in entries if entry.is_budget]
    for entry in given:
        if entry.is_whole and not entry.has_gaps and "spec" in entry.obj:
            yield _Budget(entry.obj, coverage.members(entry.obj), entry)
    replaced = {identity_of(entry.obj) for entry in given}
    namespaces = {namespace_of(entry.obj) for entry in entries}
    for obj in cluster.of_kind(BUDGET):
        if namespace_of(obj) in namespaces and identity_of(obj) not in replaced:
            yield _Budget(obj, coverage.members(obj), None)


def _blame(budget: _Budget, flaw: Flaw) -> None:
    if budget.entry:
        budget.entry.flaws.append(flaw)
    for member in () if budget.entry else _evictable(budget):
        if member.entry:
            member.entry.flaws.append(flaw._replace(path=("spec", "replicas")))


def _evictable(budget: _Budget) -> list[Member]:
    """A drain leaves a DaemonSet's pods alone."""
    return [m for m in budget.members if m.ref.kind != "DaemonSet" and m.size.fewest > 0]


def _flaw(budget: _Budget, problem: str, fix: str, consequence: str = _HANGS) -> Flaw:
    spec = budget.obj["spec"]
    key = next((key for key in ("maxUnavailable", "minAvailable") if key in spec), "")
    whose = "The" if budget.entry else "The cluster's"
    has = f"`{key}: {spec[key]}`" if key else "neither `minAvailable` nor `maxUnavailable`"
    message = f"{whose} budget `{name_of(budget.obj)}` has {has}, {problem}."
    return Flaw("no-eviction", ("spec", key), message, fix, consequence, "warning")


def _blocks_any_number(budget: _Budget) -> Flaw | None:
    spec, members = budget.obj["spec"], budget.members
    if selector_of(budget.obj).requirements is None or (members and not _evictable(budget)):
        return None
    most, least = spec.get("maxUnavailable"), spec.get("minAvailable")
    is_count = type(least) is int
    unscaled = [m.ref for m in members if m.ref.kind in _WITHOUT_SCALE]
    are_bare = bool(members) and all(member.ref.kind == "Pod" for member in members)
    count = "a `minAvailable` that is a number below the number of pods"
    if most in (0, "0%") or least == "100%" or most is least is None:
        fix = f"Use {count if unscaled or are_bare else '`maxUnavailable: 1`'} instead."
        return _flaw(budget, "so no pod that it selects may be evicted", fix)
    if not is_count and (unscaled or are_bare):
        what = _named(unscaled[0] if unscaled else members[0].ref)
        problem = f"which is computed from replicas, and it selects {what}, which has none"
        harm = "While those pods exist, it allows no eviction of any pod that it selects."
        return _flaw(budget, problem, f"Select only workloads with replicas, or use {count}.", harm)
    return None


def _blocks_this_number(budget: _Budget) -> Flaw | None:
    """Shares round up, so any `maxUnavailable` but 0 lets a pod go."""
    least = budget.obj["spec"].get("minAvailable")
    sizes = {member.ref: member.size for member in budget.members}
    if least is None or not _evictable(budget) or any(ref.kind == "DaemonSet" for ref in sizes):
        return None
    pods = sum(size.fewest for size in sizes.values())
    if type(least) is not int:
        expected = sum(size.fewest for ref, size in sizes.items() if ref.kind != "Pod")
        least = math.ceil(count_of(least, expected))
    if pods > least:
        return None
    whose = listed([_named(ref) for ref, size in sizes.items() if size.fewest])
    rounded = "" if least == budget.obj["spec"]["minAvailable"] else f"which rounds up to {least}, "
    problem = f"{rounded}and selects only {counted(pods, 'pod')} ({whose})"
    can_scale = not any(ref.kind in ("Pod", *_WITHOUT_SCALE) for ref in sizes)
    lower = _LET_ONE_GO if can_scale else "lower `minAvailable`"
    price = " With one pod, it is then down while it moves." if pods == 1 else ""
    if any(size.is_autoscaled for size in sizes.values()):
        harm = "While the autoscaler is at its minimum, no drain of their nodes can finish."
        return _flaw(budget, problem, f"Raise the autoscaler's minimum, or {lower}.{price}", harm)
    return _flaw(budget, problem, f"Run more pods, or {lower}.{price}")


def _judge_overlaps(budgets: list[_Budget]) -> None:
    seen: dict[tuple[ObjectRef, int], list[_Budget]] = defaultdict(list)
    told = set()
    for budget in sorted(budgets, key=lambda each: each.entry is not None):
        for member in _evictable(budget):
            earlier = seen[member.ref, id(member.entry)]
            other = next((each for each in earlier if _coexist(each, budget)), None)
            earlier.append(budget)
            if other and (entry := budget.entry or member.entry) and entry not in told:
                told.add(entry)
                entry.flaws.append(_overlap(other, budget, member))


def _coexist(earlier: _Budget, later: _Budget) -> bool:
    """Budgets in two folders may be for two clusters, as in Kustomize's overlays."""
    folders = {PurePath(each.entry.file).parent for each in (earlier, later) if each.entry}
    return name_of(earlier.obj) != name_of(later.obj) and len(folders) < 2


def _overlap(one: _Budget, other: _Budget, member: Member) -> Flaw:
    names = (f"`{name_of(b.obj)}`{'' if b.entry else ' (in the cluster)'}" for b in (one, other))
    return Flaw(
        "two-budgets",
        ("spec", "selector"),
        f"The budgets {' and '.join(names)} both select the pods of {_named(member.ref)}.",
        "Remove one, or narrow its selector.",
        "The API server refuses to evict a pod that has two budgets, so no drain can finish.",
        "warning",
    )


def _named(ref: ObjectRef) -> str:
    return f"{ref.kind} `{ref.name}`"
