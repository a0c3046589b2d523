"""Undoing what a trial did, and only that. A field that has changed again since is left alone."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.reset.nodes import set_node
from lab_helpers.course.journal import Journal, Key, TrialChange, changeable
from lab_helpers.differences import tell_difference
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.authorship import spec_as_written
from lab_helpers.model.fields import Fields, changed, field_name, flatten, merge_patch, nest
from lab_helpers.model.marks import STOPPED, is_marked
from lab_helpers.model.objects import (
    Obj,
    is_system,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import own_taints
from lab_helpers.reporting import OnProgress, hearing, tell
from lab_helpers.text.wording import joined

_NODE_WORDS = {"unschedulable": "cordon", "stopped": "power", "status": "resources"}


@contextmanager
def undone_afterwards(journal: Journal, report: OnProgress) -> Iterator[None]:
    """Whatever goes on record meanwhile."""
    earlier = len(journal.changes())
    try:
        yield
    finally:
        try:
            _put_back(journal, report, earlier)
        except KeyboardInterrupt:
            tell("The trial is not undone yet. Your next `lab` call or `%%apply` does that.")
            raise


def finish_undoing(journal: Journal, report: OnProgress) -> None:
    """Does nothing unless a check was cut short."""
    if journal.has_changes and (steps := _put_back(journal, report, earlier=0)):
        tell(
            f"A check was interrupted in a trial, so schedlab has now {joined(steps)}. "
            "Your own changes stay."
        )


@contextmanager
def without_ready_delays(
    journal: Journal, snapshot: Snapshot, report: OnProgress
) -> Iterator[None]:
    """`minReadySeconds` only slows a rollout down, so a check does without it."""
    slow = [obj for obj in changeable(snapshot).values() if obj["spec"].get("minReadySeconds")]
    with undone_afterwards(journal, report):
        with journal.recording():
            for obj in slow:
                patch = {"spec": {"minReadySeconds": 0}}
                journal.cluster.kube.patch(obj["kind"], name_of(obj), patch, namespace_of(obj))
                tell_difference("no-ready-delay", workload=name_of(obj))
        yield


def _put_back(journal: Journal, report: OnProgress, earlier: int) -> list[str]:
    """Returns what it did. It is safe to repeat, so it may be interrupted."""
    changes, steps = journal.changes(), []
    if changes[earlier:]:
        report("Putting things back")
        with hearing(), journal.recording(is_on=False):
            steps = _Undoing(journal.cluster, changes[earlier:]).run(report)
    journal.keep_only(changes[:earlier])
    return steps


class _Undoing:
    def __init__(self, cluster: Cluster, changes: list[TrialChange]) -> None:
        self._cluster, self._kube = cluster, cluster.kube
        self._steps: list[str] = []
        self._snapshot = self._kube.snapshot()
        self._changes: dict[Key, list[TrialChange]] = defaultdict(list)
        for change in changes:
            if not change.is_risk or _may_have_ended(change.before or {}, changes, self._snapshot):
                self._changes[change.key].append(change)

    def run(self, report: OnProgress) -> list[str]:
        for now, wanted in self._differences():
            if now and not wanted and now["kind"] != "Node":
                self._remove(now)
        for now, wanted in self._differences():
            if (now or wanted or {})["kind"] == "Node":
                self._restore(now, wanted)
        # So that pods find the nodes as they were, and those that were evicted have gone.
        if any(wanted and wanted["kind"] != "Node" for _, wanted in self._differences()):
            self._snapshot = settle(self._kube, report)
            for now, wanted in self._differences():
                if wanted and wanted["kind"] != "Node":
                    self._restore(now, wanted)
        return self._steps

    def _differences(self) -> Iterator[tuple[Obj | None, Obj | None]]:
        """Each object as it is, and as it would be without the trial."""
        for key, changes in self._changes.items():
            now = self._snapshot.get(*key)
            wanted = _without(now, changes)
            if wanted is not now and not (now and wanted and _is_as_good(now, wanted)):
                yield now, wanted

    def _restore(self, now: Obj | None, wanted: Obj | None) -> None:
        if now and wanted and _uid(now) == _uid(wanted) and not is_terminating(now):
            paths = changed(_fields(now), _fields(wanted))
            (self._edit_node if now["kind"] == "Node" else self._edit)(now, wanted)
            parts = sorted({_word_for(now["kind"], path) for path in paths})
            self._steps.append(f"put back the {joined(parts)} of `{name_of(now)}`")
            return
        if now:
            self._remove(now, grace=0)
            poll(lambda: not self._kube.stored(now), f"{name_of(now)} to go")
        if wanted:
            self._kube.create(_as_new(wanted))
            self._steps.append(f"made `{name_of(wanted)}` again")

    def _remove(self, obj: Obj, grace: int | None = None) -> None:
        if obj["kind"] == "Node":
            self._cluster.remove_node(name_of(obj))
        else:
            self._kube.delete(obj["kind"], name_of(obj), namespace_of(obj), grace=grace)
        self._steps.append(f"removed `{name_of(obj)}`")

    def _edit(self, now: Obj, wanted: Obj) -> None:
        bare: Obj = {"metadata": {"labels": {}}}  # or the patch would remove all the metadata
        old, new = (bare | nest(_fields(each)) for each in (now, wanted))
        self._kube.patch(now["kind"], name_of(now), merge_patch(old, new), namespace_of(now))

    def _edit_node(self, now: Obj, wanted: Obj) -> None:
        name, is_off = name_of(now), is_marked(wanted, STOPPED)
        if is_marked(now, STOPPED) != is_off:
            (self._cluster.stop_node if is_off else self._cluster.start_node)(name)
        cordoned = bool(wanted["spec"].get("unschedulable"))
        set_node(self._kube, now, labels_of(wanted), own_taints(wanted), cordoned)
        if offers := merge_patch(_offers(now), _offers(wanted)):
            status = dict.fromkeys(("capacity", "allocatable"), offers)
            self._kube.patch("Node", name, {"status": status}, subresource="status")


def _without(now: Obj | None, changes: list[TrialChange]) -> Obj | None:
    state = now
    for change in reversed(changes):
        before, after = change.before, change.after
        if before and after:
            state = _reverted(state, before, after) if state else None
        elif before and (not state or (is_terminating(state) and _uid(state) == _uid(before))):
            state = state if is_terminating(before) else before
        elif after and state and _is_as_made(state, after):
            state = None
    return state


def _reverted(state: Obj, before: Obj, after: Obj) -> Obj:
    fields, old, new = _fields(state), _fields(before), _fields(after)
    ours = [path for path in changed(old, new) if fields.get(path) == new.get(path)]
    if _uid(state) != _uid(before) or not ours:
        return state
    kept = {path: value for path, value in fields.items() if path not in ours}
    view = nest(kept | {path: old[path] for path in ours if path in old})
    metadata = state["metadata"] | {"labels": view.get("metadata", {}).get("labels", {})}
    if state["kind"] != "Node":
        return state | {"metadata": metadata, "spec": view.get("spec", state["spec"])}
    # In their old order, since the scheduler's message names the first that it meets.
    taints = view.get("taints", {})
    order = dict.fromkeys([*map(_taint_key, own_taints(before)), *taints])
    spec = {"taints": [taints[key][0] for key in order if key in taints]}
    return state | {
        "metadata": metadata | {"annotations": {STOPPED: "true" if view.get("stopped") else ""}},
        "spec": spec | {"unschedulable": view.get("unschedulable")},
        "status": {"capacity": view.get("status", {})},
    }


def _fields(obj: Obj) -> Fields:
    """Those that can be put back. A pod's spec can't."""
    view: Obj = {"metadata": {"labels": labels_of(obj)} if labels_of(obj) else None}
    if obj["kind"] == "Node":
        taints = {_taint_key(t): [_without_time(t)] for t in own_taints(obj)}
        view |= {
            "taints": taints or None,
            "unschedulable": obj["spec"].get("unschedulable") or None,
            "stopped": is_marked(obj, STOPPED) or None,
            "status": _offers(obj) or None,
        }
    elif obj["kind"] != "Pod":
        view["spec"] = obj["spec"]
    return flatten(view)


def _is_as_made(state: Obj, made: Obj) -> bool:
    """A workload that the learner has edited or replaced since is theirs."""
    if not _uid(made):  # the kernel died before it heard the answer
        return True
    is_edited = state["kind"] not in ("Node", "Pod") and _fields(state) != _fields(made)
    return _uid(state) == _uid(made) and not is_edited


def _is_as_good(now: Obj, wanted: Obj) -> bool:
    """A workload that was replaced by its like need not be replaced again."""
    is_same = _uid(now) == _uid(wanted) or now["kind"] != "Pod"
    return is_same and not is_terminating(now) and _fields(now) == _fields(wanted)


def _may_have_ended(pod: Obj, changes: list[TrialChange], snapshot: Snapshot) -> bool:
    """Whether the trial can have had this pod evicted or preempted."""
    if any(change.key[:2] == ("Node", node_of(pod)) for change in changes):
        return True
    classes = [c["value"] for c in snapshot.of_kind("PriorityClass") if c["value"] <= 10**9]
    others = [other["spec"].get("priority", 0) for other in snapshot.pods if not is_system(other)]
    return bool(max([0, *classes, *others]) > pod["spec"].get("priority", 0))


def _as_new(obj: Obj) -> Obj:
    """Such as a bare pod that the trial evicted. The scheduler places it again."""
    kept = ("name", "namespace", "labels", "annotations")
    new = obj | {"metadata": {key: obj["metadata"][key] for key in kept if key in obj["metadata"]}}
    if obj["kind"] == "Pod":
        new["spec"] = spec_as_written(obj)
    return new


def _word_for(kind: str, path: tuple[str, ...]) -> str:
    if path[-1].endswith("/restartedAt"):
        return "revision"
    return _NODE_WORDS.get(path[0], field_name(path)) if kind == "Node" else field_name(path)


def _offers(node: Obj) -> Obj:
    return {key: amount for key, amount in node["status"].get("capacity", {}).items() if "/" in key}


def _taint_key(taint: Obj) -> str:
    return f"{taint['key']}:{taint['effect']}"


def _without_time(taint: Obj) -> Obj:
    return {key: value for key, value in taint.items() if key != "timeAdded"}


def _uid(obj: Obj) -> str | None:
    uid: str | None = obj["metadata"].get("uid")
    return uid
