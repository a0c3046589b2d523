"""What became of each pod, from a snapshot before a change and one after it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from lab_helpers.model.objects import (
    Obj,
    controller_kind_of,
    controller_of,
    key_of,
    node_of,
    uid_of,
)
from lab_helpers.model.owners import ObjectRef, workload_of
from lab_helpers.model.pod_state import is_active, is_waiting
from lab_helpers.model.requests import requests_of
from lab_helpers.model.rollouts import target_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.profiles import is_for_fargate
from lab_helpers.tools.explain.causes import by_cause
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.render.phrases import why_waiting
from lab_helpers.twin.blueprint import Blueprint
from lab_helpers.twin.changes import Change, Evictions
from lab_helpers.twin.new_nodes import fits_a_new_node
from lab_helpers.twin.workloads import ABSENT_OWNER

FATES = {
    "replaced": "replaced",
    "pending": "its replacement stays Pending",
    "provider": "its replacement is left to Fargate, which makes a node for each pod",
    "no-controller": "gone, and not replaced: it has no controller",
    "operator": "gone, and its owner does not run in the twin",
    "not-replaced": "gone, and not replaced",
    "blocked": "stays: a budget forbids its eviction",
    "stranded": "never evicted from its lost node",
}


@dataclass(frozen=True)
class Move:
    pod: Obj
    owner: ObjectRef
    fate: str
    replacement: Obj | None = None
    why: str = ""  # for a replacement that waits
    after_seconds: int = 0
    was_preempted: bool = False
    unless: str = ""  # what may yet place such a replacement, as words that follow "unless"

    @property
    def goes(self) -> bool:
        return self.fate not in ("blocked", "stranded")

    def to_json(self) -> Obj:
        return {
            "pod": key_of(self.pod),
            "owner": f"{self.owner.kind}/{self.owner.name}",
            "from": node_of(self.pod),
            "fate": self.fate,
            "to": self.replacement and node_of(self.replacement),
            "why": self.why,
            "unless": self.unless,
            "after_seconds": self.after_seconds,
            "preempted": self.was_preempted,
        }


class Moves:
    def __init__(
        self,
        change: Change,
        evictions: Evictions,
        before: Snapshot,
        after: Snapshot,
        blueprint: Blueprint,
    ) -> None:
        self._change, self._evictions, self._blueprint = change, evictions, blueprint
        self._before, self._after = before, after
        self._old = {uid_of(pod): pod for pod in before.pods}
        self._active = {uid_of(pod) for pod in after.pods if is_active(pod)}
        self._heirs: dict[ObjectRef, list[Obj]] = defaultdict(list)
        for pod in filter(is_active, after.pods):
            # A pod that was waiting may take the place of one that goes.
            old = self._old.get(uid_of(pod))
            if old is None or (node_of(pod) and not node_of(old)):
                self._heirs[workload_of(after, pod)].append(pod)
        waiting = [pod for pods in self._heirs.values() for pod in pods if is_waiting(pod)]
        causes = by_cause(waiting, partial(Explanation, after))
        self._whys = {key: why_waiting(c.explanation) for c in causes for key in c.pods}
        self._fits: dict[tuple[str, str], bool] = {}
        self.bystanders: list[Obj] = []  # pods elsewhere that their own controller removed
        self.moves = list(self._moves())

    def _moves(self) -> Iterator[Move]:
        change, evictions = self._change, self._evictions
        for pod in sorted(filter(node_of, filter(is_active, self._before.pods)), key=key_of):
            uid, kind = uid_of(pod), controller_kind_of(pod)
            is_there = node_of(pod) in change.nodes
            if kind == "Node":  # the kubelet runs a static pod, whatever becomes of its mirror
                continue
            if uid in evictions.blocked and uid in self._active:
                yield Move(pod, workload_of(self._before, pod), "blocked")
            elif uid in self._active:
                if change.verb == "lose" and is_there and kind != "DaemonSet":
                    yield Move(pod, workload_of(self._before, pod), "stranded")
            elif is_there or uid in evictions.preempted:
                yield self._departure(pod)
            else:
                self.bystanders.append(pod)

    def _departure(self, pod: Obj) -> Move:
        owner, controller = workload_of(self._before, pod), controller_of(pod)
        why = unless = ""
        job = f"{owner.namespace}/{controller['name']}" if controller else None
        if controller and controller["kind"] == "Job" and job in self._blueprint.last_tries:
            heir, fate = None, "not-replaced"
        elif heir := self._take_heir(pod, owner):
            fate = "replaced" if node_of(heir) else "pending"
            if fate == "pending" and is_for_fargate(heir):
                fate = "provider"
            elif fate == "pending":
                why, unless = self._whys.get(key_of(heir), ""), self._unless(pod, heir)
        elif controller is None:
            fate = "no-controller"
        elif controller.get("apiVersion") == ABSENT_OWNER:
            fate = "operator"
        else:
            fate = "not-replaced"
        uid, evictions = uid_of(pod), self._evictions
        seconds, was_preempted = evictions.delays.get(uid, 0), uid in evictions.preempted
        return Move(pod, owner, fate, heir, why, seconds, was_preempted, unless)

    def _take_heir(self, pod: Obj, owner: ObjectRef) -> Obj | None:
        def may_follow(heir: Obj) -> bool:
            if owner.kind == "DaemonSet":
                return target_of(heir) == node_of(pod)
            return owner.kind != "StatefulSet" or key_of(heir) == key_of(pod)

        def rank(heir: Obj) -> tuple[bool, bool, bool, str]:
            is_sibling = controller_of(heir) == controller_of(pod)
            return not is_sibling, not node_of(heir), uid_of(heir) in self._old, node_of(heir) or ""

        heirs = self._heirs[owner]
        if heir := min(filter(may_follow, heirs), key=rank, default=None):
            heirs.remove(heir)
        return heir

    def _unless(self, pod: Obj, heir: Obj) -> str:
        if devices := requests_of(heir).keys() & self._blueprint.from_devices:
            return f"a device supplies its {min(devices)}"
        home = self._before.get("Node", node_of(pod) or "")
        if not (home and (autoscaler := self._blueprint.autoscaler)):
            return ""
        # Replicas ask for the same, and judging one takes a look at the whole cluster.
        owner = controller_of(heir) or {}
        alike = key_of(heir) if owner.get("kind") == "StatefulSet" else owner["uid"], key_of(home)
        if alike not in self._fits:
            self._fits[alike] = fits_a_new_node(heir, home, self._change, self._after)
        return f"{autoscaler} adds a node" if self._fits[alike] else ""
