"""What became of each pod, from a snapshot before a change and one after it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from lab_helpers.model.objects import Obj, controller_of, key_of, node_of, uid_of
from lab_helpers.model.owners import ObjectRef, workload_of
from lab_helpers.model.pod_state import is_active, is_waiting
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.explain.causes import by_cause
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.render.phrases import why_waiting
from lab_helpers.twin.changes import Change, Evictions
from lab_helpers.twin.workloads import ABSENT_OWNER

FATES = {
    "replaced": "replaced",
    "pending": "its replacement stays Pending",
    "no-controller": "gone for good: it has no controller",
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
            "after_seconds": self.after_seconds,
            "preempted": self.was_preempted,
        }


def moves_of(
    change: Change, course: Evictions, before: Snapshot, after: Snapshot
) -> Iterator[Move]:
    old, active = set(map(uid_of, before.pods)), {uid_of(p) for p in after.pods if is_active(p)}
    new: dict[ObjectRef, list[Obj]] = defaultdict(list)
    for pod in sorted(after.pods, key=lambda pod: (not node_of(pod), node_of(pod) or "")):
        if uid_of(pod) in active and uid_of(pod) not in old:
            new[workload_of(after, pod)].append(pod)
    waiting = [pod for pods in new.values() for pod in pods if is_waiting(pod)]
    causes = by_cause(waiting, partial(Explanation, after))
    whys = {key: why_waiting(cause.explanation) for cause in causes for key in cause.pods}
    for pod in sorted(filter(node_of, filter(is_active, before.pods)), key=key_of):
        uid, owner, controller = uid_of(pod), workload_of(before, pod), controller_of(pod) or {}
        is_there = node_of(pod) in change.nodes
        if uid in active:
            if uid in course.blocked:
                yield Move(pod, owner, "blocked")
            elif (
                change.verb == "lose"
                and is_there
                and controller.get("kind") not in ("DaemonSet", "Node")
            ):
                yield Move(pod, owner, "stranded")
            continue
        # A StatefulSet's pod is replaced by its namesake, and by no other.
        heirs = [p for p in new[owner] if owner.kind != "StatefulSet" or key_of(p) == key_of(pod)]
        if heir := next(iter(heirs), None):
            new[owner].remove(heir)
            fate = "replaced" if node_of(heir) else "pending"
        elif controller.get("apiVersion") == ABSENT_OWNER:
            fate = "operator"
        else:
            fate = "not-replaced" if controller else "no-controller"
        why = whys.get(key_of(heir), "") if heir else ""
        yield Move(pod, owner, fate, heir, why, course.delays.get(uid, 0), not is_there)
