"""The requirements that a check can state without changing the cluster."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import summaries
from lab_helpers.course.checks import budgets, neighbours, places, stuck
from lab_helpers.course.checks.allowance import Allowance
from lab_helpers.course.checks.guard import Guard
from lab_helpers.course.checks.layouts import Imagined, huddles, needs_company, node_like, shut_out
from lab_helpers.course.checks.not_yet import NotYet, require
from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.checks.program import running_requests, shrunk
from lab_helpers.course.checks.shortcuts import require_scheduled_and_named
from lab_helpers.course.checks.spacing import Spacing, require_room_to_grow, require_spare_node
from lab_helpers.course.records import recorded
from lab_helpers.course.stage import Names, Stage, each
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import (
    Obj,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    uid_of,
)
from lab_helpers.model.owners import workloads_in
from lab_helpers.model.requests import requests_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import own_taints
from lab_helpers.model.tolerations import format_taint
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import counted, listed

NODE_PARTS = ("labels", "taints", "cordon", "resources")


class Requirements(Stage):
    def __init__(
        self, cluster: Cluster, folder: Path, report: OnProgress, before: Snapshot, guard: Guard
    ) -> None:
        super().__init__(cluster, folder, report)
        self.before = before  # as `lab.start` left it
        self._guard = guard
        if guard.is_strict:
            # A pod that the scene left Terminating is part of the task.
            scenery = {uid_of(pod) for pod in before.pods if is_terminating(pod)}
            self._hurry = lambda pod: uid_of(pod) not in scenery

    def allow(
        self,
        *edit: str,
        resize: Names = (),
        remove: Names = (),
        displace: Names = (),
        fields: Mapping[str, Collection[str]] | None = None,
        labels: Mapping[str, Collection[str]] | None = None,
        taints: Names = (),
        cordons: Names = (),
        autoscaled: Nodes | None = None,
    ) -> None:
        """States what may differ from the scene, and refuses every other difference."""
        allowed = Allowance(
            edit,
            each(resize),
            each(remove),
            each(displace),
            fields or {},
            labels or {},
            each(taints),
            each(cordons),
            autoscaled or (),
        )
        self._guard.look(self.before, recorded(self.cluster, self.snapshot), allowed)

    def original(self, name: str) -> Workload:
        return Workload.find(self.before, name)

    def require_running(self, work: Workload, replicas: int | None = None) -> None:
        """All its pods run, on the newest revision; at least `replicas` of them, if given."""
        if replicas is not None:
            require(
                work.replicas >= replicas,
                f"`{work.name}` asks for {counted(work.replicas, 'replica')}, "
                f"and the task needs {replicas}.",
            )
        if len(work.running) < max(work.replicas, 1) or work.unscheduled or work.outdated:
            clue = ""
            if work.unscheduled and self._guard.advises:
                clue = f'\n`lab.why("{work.name}")` goes through the nodes.'
            if self._guard.is_strict and (cause := stuck.held_up_by(work, self.before)):
                clue = f"\n{cause}{self._way_out()}"
            raise NotYet(f"{summaries.summary(work)}.{clue}")

    def require_no_shortcuts(self, work: Workload) -> None:
        """No nodeName, no tolerate-all, and no fewer replicas or smaller requests than before."""
        name = f"`{work.name}`"
        require_scheduled_and_named(work)
        # By name alone, since it may have been made again as another kind.
        known = {name_of(obj): obj for obj in workloads_in(self.before, namespace_of(work.obj))}
        if earlier := known.get(work.name):
            original = Workload(self.before, earlier)
            require(
                work.kind == "DaemonSet" or work.replicas >= original.replicas,
                f"{name} is down to {counted(work.replicas, 'replica')}. "
                f"It needs its {original.replicas}.",
            )
            had = running_requests if self._guard.is_strict else requests_of
            self.require_requests(work, had(original.template))

    def require_requests(self, work: Workload, needed: dict[str, int]) -> None:
        """CPU in millicores, memory in bytes."""
        has = running_requests if self._guard.is_strict else requests_of
        if words := shrunk(work.name, has(work.template), needed):
            raise NotYet(words)

    def require_unchanged(self, name: str, field: str = "spec", kind: str | None = None) -> None:
        """A workload, or an object of another `kind`, still has this dotted field as it had."""
        old = self.before.get(kind, name) if kind else self.original(name).obj
        assert old, f"the scene has no {kind} {name}"
        new = self.snapshot.get(old["kind"], name_of(old), namespace_of(old))
        require(new, f"the {old['kind']} `{name}` is gone, and it has to stay.")
        what = f"`{name}`" if field == "spec" else f"`{field.rpartition('.')[2]}` of `{name}`"
        require(
            _dig(new, field) == _dig(old, field),
            f"{what} has changed, and in this exercise it is not yours to change.",
        )

    def require_undisturbed(self, name: str) -> None:
        """Every pod of the workload that was running still is: none was evicted or deleted."""
        now = {uid_of(pod) for pod in self.workload(name).running}
        lost = [pod for pod in self.original(name).running if uid_of(pod) not in now]
        said = f"`{name}` lost {counted(len(lost), 'running pod')} on the way."
        require(not lost, said + self._way_out())

    def require_nodes_unchanged(self, *parts: str, except_on: tuple[str, ...] = ()) -> None:
        """Parts are labels, taints, cordon and resources; the default is all of them."""
        old, new = ({name_of(n): n for n in s.nodes} for s in (self.before, self.snapshot))
        if strangers := sorted((old.keys() ^ new.keys()) - set(except_on)):
            raise NotYet(f"the cluster's nodes are not the same: {listed(strangers)} came or went.")
        for name in sorted(old.keys() - set(except_on)):
            for part in parts or NODE_PARTS:
                was, now = _node_part(old[name], part), _node_part(new[name], part)
                changes = [f"lost {x}" for x in sorted(was - now)]
                changes += [f"gained {x}" for x in sorted(now - was)]
                require(
                    not changes,
                    f"{name} has {' and '.join(changes)}. "
                    f"In this exercise, leave the {part} of that node alone.",
                )

    def require_confined(self, work: Workload, nodes: list[str], place: str) -> None:
        """Its pods are on `nodes`, which `place` describes, and not by luck."""
        strays = [pod for pod in work.running if node_of(pod) not in nodes]
        # A bare pod is placed once, so its neighbours of today may confine it.
        is_placed_once = self._guard.is_strict and work.kind == "Pod"
        allowed = Imagined(work).open_nodes() if is_placed_once else work.allowed_nodes
        open_nodes = [node for node in allowed if node not in nodes]
        # The rule comes first, so that the words don't depend on a tie.
        require(
            not open_nodes,
            f"the rules of `{work.name}` also allow {listed(open_nodes)}, outside {place}. "
            "Wherever its pods are now, the next one may land there.",
        )
        require(
            not strays,
            f"{len(strays)} of the pods of `{work.name}` still run outside {place}. "
            f"The scheduler never moves a running pod.{self._way_out()}",
        )

    def require_open(self, work: Workload, nodes: list[str], place: str) -> None:
        """Its rules allow every one of `nodes`."""
        shut = [node for node in nodes if node not in work.allowed_nodes]
        require(not shut, f"the rules of `{work.name}` shut out {listed(shut)}, in {place}.")
        if self._guard.is_strict:
            _require_free(work, nodes, place)

    def require_available(self, work: Workload, pods: int) -> None:
        """It is a Deployment, and its strategy keeps this many pods running through a rollout."""
        require(
            work.kind == "Deployment",
            f"`{work.name}` is a {work.kind}. The task asks for a Deployment.",
        )
        kept = work.replicas - rollout_limits(work.obj)[1]
        require(
            kept >= pods,
            f"the strategy of `{work.name}` lets a rollout go down to "
            f"{counted(kept, 'running pod')}, and the task needs {pods} at all times.",
        )

    def require_replicas(self, work: Workload, replicas: int) -> None:
        require(
            work.replicas == replicas,
            f"`{work.name}` asks for {counted(work.replicas, 'replica')}, "
            f"and the task needs {replicas}.",
        )

    def require_budget(self, work: Workload, keeps: int) -> None:
        """One budget covers it, keeps this many pods running, and allows an eviction."""
        budgets.require_budget(work, keeps)

    # On every node that could exist

    def require_only(self, work: Workload, place: Nodes) -> None:
        self.require_confined(work, self._names(place), place.name)
        stranger = places.taken_outside(work, place)
        require(
            not stranger,
            f"the rules of `{work.name}` reach beyond {place.name}. {stranger} would take it.",
        )

    def require_any(self, work: Workload, place: Nodes) -> None:
        _require_free(work, self._names(place), place.name, place)
        member = places.refused_inside(work, place)
        if needs_company(work, self._names(place)):
            member = "A new node, without the pods that its affinity requires,"
        by_name = " Select what a node is, and not what it is called."
        require(
            not member,
            f"`{work.name}` has to be free to use {place.name}, future ones too. {member} would "
            f"be shut out.{by_name if places.names_a_node(work) else ''}",
        )

    def require_exactly(self, work: Workload, place: Nodes) -> None:
        self.require_only(work, place)
        self.require_any(work, place)

    def require_prefers(self, work: Workload, place: Nodes, among: Sequence[str] = ()) -> None:
        places.require_preferred(work, place, among or work.allowed_nodes)

    def _way_out(self) -> str:
        return self._guard.way_out if self._guard.is_strict else ""

    def _names(self, place: Nodes) -> list[str]:
        return [name_of(node) for node in self.snapshot.nodes if node in place]

    # In every layout that could be reached

    def require_apart(
        self,
        work: Workload,
        key: str,
        *,
        most: int = 1,
        old_pods: bool = True,
        outages: bool = True,
        now: bool = True,
    ) -> None:
        """At most so many pods share a domain, in any rollout and whatever nodes close."""
        spacing = Spacing(work, key, relabelled=old_pods)
        self._guard.warnings.append(spacing.require_at_most(most, old_pods, outages))
        self.require_running(work)
        require(not now or max(work.count_by(key).values()) <= most, _unmoved(work, key))

    def require_even(
        self, work: Workload, key: str, *, up_to: int = 0, rollouts: bool = False, now: bool = True
    ) -> None:
        """No domain has two pods more than another, at any size up to `up_to` or its own."""
        spacing = Spacing(work, key)
        self._guard.warnings.append(spacing.require_even(max(up_to, work.replicas), rollouts))
        require_room_to_grow(work, up_to)
        self.require_running(work)
        require(not now or spacing.is_even(work.nodes), _unmoved(work, key))

    def require_spare_node(self, work: Workload) -> None:
        """Whichever node is drained or lost, its rules leave a place for every replica."""
        require_spare_node(work)

    def require_follows(self, work: Workload, leader: Workload, key: str) -> None:
        neighbours.require_follows(work, leader, key)

    def require_drawn_to(self, work: Workload, other: Workload, key: str) -> None:
        neighbours.require_drawn_to(work, other, key)
        if key == "node":
            neighbours.require_welcome_twice(work, other)

    def imagined(self, like: str, name: str, labels: dict[str, str | None] | None = None) -> Obj:
        """A node that could join tomorrow, for `Workload.allows`. None removes a label."""
        node = self.snapshot.get("Node", like)
        require(node, f"{like} is gone.")
        assert node
        return node_like(node, name, labels or {})


def _require_free(
    work: Workload, nodes: list[str], place: str, future: Container[Obj] = ()
) -> None:
    if shut := shut_out(work, nodes):
        rule = next(iter(shut.values()))
        names = listed([node for node in shut if shut[node] == rule])
        raise NotYet(
            f"`{work.name}` is shut out of {names} by {summaries.rule_in_words(rule)}. "
            f"It has to be free to use {place}."
        )
    require(
        not huddles(work, nodes, future),
        f"`{work.name}` requires its own pods, so once the first has landed, the others are shut "
        f"out of every node that is not near it. It has to be free to use {place}.",
    )


def _unmoved(work: Workload, key: str) -> str:
    return (
        f"the rules are right, but they move no running pod. {summaries.across(work, key)}.\n"
        "Delete a pod where there are too many, and its replacement will obey them."
    )


def _dig(obj: Any, field: str) -> Any:
    value = reduce(lambda inner, key: (inner or {}).get(key), field.split("."), obj)
    return _without_restarts(value)


def _without_restarts(value: Any) -> Any:
    """`kubectl rollout restart` writes an annotation, but changes no rule."""
    if not isinstance(value, dict):
        return value
    inner = {k: _without_restarts(v) for k, v in value.items() if not k.endswith("/restartedAt")}
    return {key: item for key, item in inner.items() if item or key != "annotations"}


def _node_part(node: Obj, part: str) -> set[str]:
    match part:
        case "labels":
            return {f"`{key}={value}`" for key, value in labels_of(node).items()}
        case "taints":
            return {f"`{format_taint(taint)}`" for taint in own_taints(node)}
        case "cordon":
            return {"a cordon"} if node["spec"].get("unschedulable") else set()
        case "resources":
            return {f"`{key}: {value}`" for key, value in node["status"]["allocatable"].items()}
    raise ValueError(f"{part!r} is not one of {NODE_PARTS}")
