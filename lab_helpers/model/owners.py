"""Which pods belong to which workload.

A pod goes on belonging to its workload when an owner is gone, or is missing from a dump.
"""

from collections import defaultdict
from dataclasses import dataclass

from lab_helpers.model.objects import Obj, controller_of, labels_of, name_of, namespace_of, uid_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import TEMPLATE_HASH, WATCHED_WORKLOAD_KINDS


@dataclass(frozen=True, order=True)
class ObjectRef:
    """A pod or a workload, which a snapshot may not hold."""

    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, obj: Obj) -> "ObjectRef":
        return cls(obj["kind"], namespace_of(obj), name_of(obj))

    def __str__(self) -> str:
        """As it can be typed."""
        namespace = "" if self.namespace == "default" else f"{self.namespace}/"
        return f"{namespace}{'' if self.kind == 'Pod' else f'{self.kind.lower()}/'}{self.name}"


def owner_chain(snapshot: Snapshot, pod: Obj) -> list[ObjectRef]:
    """The pod's controller, then that one's controller. A static pod has none."""
    reference, namespace = controller_of(pod), namespace_of(pod)
    if reference is None or reference["kind"] == "Node":
        return []
    owner = ObjectRef(reference["kind"], namespace, reference["name"])
    if stored := snapshot.get(owner.kind, owner.name, namespace):
        above = controller_of(stored)
        return [owner, ObjectRef(above["kind"], namespace, above["name"])] if above else [owner]
    suffix = f"-{labels_of(pod).get(TEMPLATE_HASH)}"
    if owner.kind == "ReplicaSet" and owner.name.endswith(suffix):
        return [owner, ObjectRef("Deployment", namespace, owner.name.removesuffix(suffix))]
    return [owner]


def workload_of(snapshot: Snapshot, pod: Obj) -> ObjectRef:
    """The last of its owners. A bare pod is its own workload."""
    return (owner_chain(snapshot, pod) or [ObjectRef("Pod", namespace_of(pod), name_of(pod))])[-1]


def pods_of(snapshot: Snapshot, owner: ObjectRef) -> list[Obj]:
    """Oldest first."""
    pods = _pods_by_owner(snapshot, owner.namespace).get(owner, ())
    return sorted(pods, key=lambda p: (p["metadata"].get("creationTimestamp") or "", name_of(p)))


def _pods_by_owner(snapshot: Snapshot, namespace: str) -> dict[ObjectRef, list[Obj]]:
    """A namespace at a time, since a question about a large dump concerns only one."""

    def by_controller() -> dict[str, dict[tuple[str, str], list[Obj]]]:
        siblings: dict[str, dict[tuple[str, str], list[Obj]]] = defaultdict(dict)
        for pod in snapshot.pods:
            if reference := controller_of(pod):
                key = reference["kind"], reference["name"]
                siblings[namespace_of(pod)].setdefault(key, []).append(pod)
        return siblings

    def by_owner() -> dict[ObjectRef, list[Obj]]:
        owned: dict[ObjectRef, list[Obj]] = defaultdict(list)
        for pods in snapshot.memo("pods by controller", by_controller)[namespace].values():
            for owner in owner_chain(snapshot, pods[0]):
                owned[owner] += pods
        return owned

    return snapshot.memo(("pods by owner", namespace), by_owner)


def stored_owner_of(snapshot: Snapshot, obj: Obj) -> Obj | None:
    """Its controller, unless that is gone. A new object of the same name does not count."""
    reference = controller_of(obj) or {"kind": "", "name": ""}
    stored = snapshot.get(reference["kind"], reference["name"], namespace_of(obj))
    return stored if stored and stored["metadata"].get("uid") == reference.get("uid") else None


class Ownership:
    """The same answers, for workloads that a live snapshot holds."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._replica_sets: dict[str, list[Obj]] = defaultdict(list)
        for replica_set in snapshot.of_kind("ReplicaSet"):
            if owner := controller_of(replica_set):
                self._replica_sets[owner["uid"]].append(replica_set)

    def replica_sets(self, deployment: Obj) -> list[Obj]:
        return self._replica_sets.get(uid_of(deployment), [])

    def pods(self, obj: Obj) -> list[Obj]:
        if obj["kind"] == "Pod":
            return [obj]
        return list(_pods_by_owner(self._snapshot, namespace_of(obj)).get(ObjectRef.of(obj), ()))

    def active_pods(self, obj: Obj) -> list[Obj]:
        return list(filter(is_active, self.pods(obj)))


def workloads_in(snapshot: Snapshot, namespace: str | None = None) -> list[Obj]:
    """Workloads and bare pods: what nothing else manages."""
    kinds = (*WATCHED_WORKLOAD_KINDS, "Pod")
    return [o for kind in kinds for o in snapshot.of_kind(kind, namespace) if not controller_of(o)]
