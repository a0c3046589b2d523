"""Searching the layouts that a workload's pods can reach, whatever the scores and the room.

The filters are those of `judge`. A pod that is Terminating counts as gone, and a closed node is one
that is cordoned or down: it is still in the cluster.
"""

import copy
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass

from lab_helpers.course.checks.pod_rules import rules_of
from lab_helpers.course.rollout_states import Layout
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import HOSTNAME, Obj, labels_of, name_of, taints_of, uid_of
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.selectors import pod_selecting_terms
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import copies_on, pod_of_next_revision
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.inter_pod_affinity import NOT_NEAR, selects
from lab_helpers.scheduler.verdict import judge_cycle

TWIN = "a-new-node"
_NEXT = "next"
_VERSION_KEYS = ("version", "revision", "release", "chart")
_CLOSED = {"key": "schedlab.io/closed", "effect": "NoSchedule"}


@dataclass(frozen=True)
class Landing:
    """A new pod may take `node`, while the others stand so and the `closed` nodes are closed."""

    node: str
    new: Layout
    old: Layout = ()
    closed: Layout = ()

    @property
    def after(self) -> Layout:
        return tuple(sorted((*self.new, self.node)))


class Imagined:
    """The cluster without a workload's pods, in which to put them anywhere."""

    def __init__(
        self, work: Workload, snapshot: Snapshot | None = None, relabelled: bool = False
    ) -> None:
        """If `relabelled`, the next revision changes the pod's `passing_labels`."""
        self.work = work
        own = {uid_of(pod) for pod in work.all_pods}
        objects = (snapshot or work.snapshot).objects()
        self._rest = [o for o in objects if o["metadata"].get("uid") not in own]
        self.pod = _next_pod(work, relabelled)
        self._known: dict[tuple[Layout, Layout], dict[str, list[Failure]]] = {}

    def obstacles(self, new: Layout = (), old: Layout = ()) -> dict[str, list[Failure]]:
        """For each node, the rules that keep the next pod off it. Lack of room is no rule."""
        if (new, old) not in self._known:
            self._known[new, old] = self._judge(new, old, (), None)
        return self._known[new, old]

    def open_nodes(self, new: Layout = (), old: Layout = ()) -> list[str]:
        return [node for node, failures in self.obstacles(new, old).items() if not failures]

    def open_without(self, closed: str, new: Layout) -> list[str]:
        return [
            node for node, failures in self._judge(new, (), [closed], None).items() if not failures
        ]

    def opening(self, node: str, new: Layout, old: Layout) -> Layout | None:
        """Nodes whose closing would open this one. Only a spread that honours taints has any."""
        failures = self.obstacles(new, old)[node]
        spreads = [f.about[0].constraint for f in failures if f.rule == "PodTopologySpread"]
        honouring = [each for each in spreads if each.get("nodeTaintsPolicy") == "Honor"]
        if len(honouring) < len(failures):
            return None
        others = [name for name in self.open_nodes() if name != node]
        # Closing hides a node's pods, and an empty domain. `minDomains` may need the full ones.
        for closed in (others, [name for name in others if name not in (*new, *old)]):
            if not self._judge(new, old, closed, [node])[node]:
                return tuple(closed)
        return None

    def fewest_closed(self, landing: Landing) -> Layout:
        closed = landing.closed
        for spared in landing.closed:
            fewer = tuple(name for name in closed if name != spared)
            if not self._judge(landing.new, landing.old, fewer, [landing.node])[landing.node]:
                closed = fewer
        return closed

    def _judge(
        self, new: Layout, old: Layout, closed: Iterable[str], only: list[str] | None
    ) -> dict[str, list[Failure]]:
        def maybe_closed(obj: Obj) -> Obj:
            is_closed = obj["kind"] == "Node" and name_of(obj) in closed
            return obj | {"spec": {"taints": [*taints_of(obj), _CLOSED]}} if is_closed else obj

        pods = [*copies_on(new, self.pod, "new"), *copies_on(old, self.work.template, "old")]
        snapshot = Snapshot([*(map(maybe_closed, self._rest) if closed else self._rest), *pods])
        return {
            node.name: [failure for failure in node.failures if failure.rule != "NodeResourcesFit"]
            for node in judge_cycle(Cycle(snapshot, self.pod), only).nodes
        }


def _next_pod(work: Workload, relabelled: bool) -> Obj:
    if work.kind == "Pod":
        return work.obj if work.is_pinned else work.obj | {"spec": work.spec | {"nodeName": None}}
    revised = copy.deepcopy(work.obj)
    template = revised["spec"]["template"]
    for key in passing_labels(work) if relabelled else ():
        template["metadata"]["labels"][key] = _NEXT
        for term in pod_selecting_terms(template["spec"]):
            selector = term.get("labelSelector") or {}
            if key in selector.get("matchLabels", ()):
                selector["matchLabels"][key] = _NEXT
            for each in selector.get("matchExpressions", ()):
                if (each["key"], each["operator"]) == (key, "In"):
                    each["values"] = [_NEXT]
    return pod_of_next_revision(work.snapshot, revised)


def passing_labels(work: Workload) -> list[str]:
    """Those of its pods' labels that a release changes, by their names or by `matchLabelKeys`."""
    spec = work.obj["spec"]
    free = labels_of(spec["template"]).keys() - spec["selector"].get("matchLabels", {}).keys()
    named = {k for r in rules_of(work.template) for k in r.term.source.get("matchLabelKeys", ())}
    return sorted(key for key in free if key in named or key.endswith(_VERSION_KEYS))


def node_like(node: Obj, name: str, changes: Mapping[str, str | None]) -> Obj:
    """A copy under a new name. None removes a label."""
    labels = {**labels_of(node), HOSTNAME: name, **changes}
    kept = {key: value for key, value in labels.items() if value is not None}
    return node | {"metadata": {"name": name, "labels": kept}}


def with_twin(work: Workload, node: str, changes: Mapping[str, str | None]) -> Snapshot:
    """The cluster with one more node, TWIN, which is like this one. None removes a label."""
    like = work.snapshot.get("Node", node) or {}
    return Snapshot([*work.snapshot.objects(), node_like(like, TWIN, {**changes, HOSTNAME: TWIN})])


def shut_out(work: Workload, nodes: list[str]) -> dict[str, str]:
    """Those of the nodes that a new pod may not use, each with the rule that says so."""
    obstacles = Imagined(work).obstacles()
    return {node: obstacles[node][0].rule for node in nodes if obstacles[node]}


def huddles(work: Workload, nodes: list[str], place: Container[Obj] = ()) -> bool:
    """Affinity to its own pods lets the first go anywhere, and the others only near it."""
    rules = rules_of(work.template, "podAffinity", required=True)
    own = [rule.term for rule in rules if selects(rule.term, work.template, work.snapshot)]
    if not (nodes and work.replicas > 1 and own):
        return False
    cluster = with_twin(work, nodes[0], {term.topology_key: _NEXT for term in own})
    if cluster.get("Node", TWIN) not in place:
        cluster = with_twin(work, nodes[0], {})
    obstacles = Imagined(work, cluster).obstacles((nodes[0],))
    return any(f.reason == NOT_NEAR for node in (*nodes, TWIN) for f in obstacles[node])


def needs_company(work: Workload, nodes: list[str]) -> bool:
    """Required affinity to another's pods shuts it out of a new node, which starts empty."""
    if not (nodes and rules_of(work.template, "podAffinity", required=True)):
        return False
    obstacles = Imagined(work, with_twin(work, nodes[0], {})).obstacles()
    return any(failure.reason == NOT_NEAR for failure in obstacles[TWIN])


def landings(
    imagined: Imagined,
    key: str,
    replicas: int,
    rollouts: bool = False,
    outages: bool = False,
    late_removals: bool = False,
) -> Iterator[Landing]:
    """Every way in which a pod can land, starting from none, and the shortest ways first.

    `rollouts` follow the workload's own strategy. With `outages`, any pod may be lost and any
    node closed, at any time. Of nodes that no rule and not `key` tells apart, one stands for all.

    A Deployment scales its old ReplicaSet down and then its new one up, and does not wait for the
    old pods' deletion between the two. With `late_removals`, the new pods may be placed first.
    """
    surge, unavailable = _limits(imagined.work)
    if late_removals and imagined.work.kind == "Deployment":
        # One step's worth: the next step waits until the old ReplicaSet has counted its pods again.
        surge += surge + unavailable
    recreates = imagined.work.obj["spec"].get("strategy", {}).get("type") == "Recreate"
    nodes = imagined.open_nodes() if outages else _distinct_nodes(imagined, key)
    waiting: deque[tuple[Layout, Layout]] = deque([((), ())])
    seen = set(waiting)
    while waiting:
        new, old = waiting.popleft()
        size, steps = len(new) + len(old), []
        if len(new) < replicas and size < replicas + surge and not (recreates and old):
            for node in nodes:
                closed: Layout | None = ()
                if imagined.obstacles(new, old)[node]:
                    closed = imagined.opening(node, new, old) if outages else None
                if closed is not None:
                    yield (landing := Landing(node, new, old, closed))
                    steps.append((landing.after, old))
        if outages or size > replicas - unavailable:
            steps += [(new, rest) for rest in _one_less(old)]
        if outages:
            steps += [(rest, old) for rest in _one_less(new)]
        if rollouts and len(new) == replicas and not old:
            steps.append(((), new))
        waiting += (step for step in dict.fromkeys(steps) if step not in seen)
        seen.update(steps)


def _limits(work: Workload) -> tuple[int, int]:
    """A StatefulSet replaces one pod at a time, and the old one goes first."""
    return rollout_limits(work.obj) if work.kind == "Deployment" else (0, 1)


def _one_less(layout: Layout) -> list[Layout]:
    return [layout[:index] + layout[index + 1 :] for index in range(len(layout))]


def _distinct_nodes(imagined: Imagined, key: str) -> list[str]:
    keys = {key, *(rule.term.topology_key for rule in rules_of(imagined.pod, required=True))}
    if host_ports_of(imagined.pod):
        keys.add(HOSTNAME)
    usable = imagined.open_nodes()
    first: dict[tuple[str | None, ...], str] = {}
    for node in imagined.work.snapshot.nodes:
        if name_of(node) in usable:
            first.setdefault(tuple(map(labels_of(node).get, sorted(keys))), name_of(node))
    return list(first.values())
