"""Keeping a pod that was not ready from being replaced by one that is.

In a twin every pod could be ready at once. Then a rollout that is stuck would finish, and a budget
would allow what it refuses on the real cluster.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers.kube.client import Kube
from lab_helpers.kube.policies import MUTATING_BINDING, MUTATING_POLICY, await_policies
from lab_helpers.kube.settle import settle
from lab_helpers.model.marks import UNREADY, is_marked
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    controller_of,
    is_down,
    name_of,
    namespace_of,
    node_of,
    phase_of,
    uid_of,
)
from lab_helpers.model.owners import stored_owner_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.rollouts import has_old_revision
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress

_POLICY = "schedlab-unready"


def is_starting(pod: Obj) -> bool:
    return (pod.get("status") or {}).get("phase") == "Pending"


def is_unready(pod: Obj) -> bool:
    """For a pod that has a node. One that was written by hand has no conditions."""
    ready = (condition_of(pod, "Ready") or {}).get("status")
    return ready not in (None, "True") or is_starting(pod) or phase_of(pod) == "Unknown"


def makes_unready_pods(source: Snapshot, workload: Obj, pods: list[Obj]) -> bool:
    """Whether no pod of the revision that it would make next is ready, with no node to blame."""
    witnesses = [pod for pod in pods if _is_on_a_sound_node(source, pod)]
    newest = [pod for pod in witnesses if _is_newest(pod, workload)] or witnesses
    return bool(newest) and all(map(is_unready, newest))


def _is_on_a_sound_node(snapshot: Snapshot, pod: Obj) -> bool:
    node = snapshot.get("Node", node_of(pod) or "") if is_active(pod) else None
    return node is not None and not is_down(node)


def _is_newest(pod: Obj, workload: Obj) -> bool:
    rolling = (workload["spec"].get("updateStrategy") or {}).get("rollingUpdate") or {}
    # Below a partition, a StatefulSet goes on making pods of the old revision.
    return bool(rolling.get("partition")) or not has_old_revision(pod, workload)


class Heirs:
    """Where only some pods of an owner are unready, as many of its new ones stay so as it loses.

    A policy marks all of its new pods, and those that replace ready ones are then let go. Marking
    pods once they exist would be too late: the owner's controller would have seen them ready.
    """

    def __init__(self, kube: Kube, before: Snapshot, nodes: list[str], report: OnProgress) -> None:
        self._kube, self._report = kube, report
        self._old = set(map(uid_of, before.pods))
        self._unready: dict[str, list[Obj]] = defaultdict(list)  # by the owner's uid
        for pod in (pod for node in nodes for pod in before.pods_on(node)):
            if is_marked(pod, UNREADY) and _is_on_a_sound_node(before, pod):
                owner = stored_owner_of(before, pod)
                if owner and not is_marked(owner["spec"]["template"], UNREADY):
                    self._unready[uid_of(owner)].append(pod)

    @contextmanager
    def held(self) -> Iterator[None]:
        objects = _policy(list(self._unready)) if self._unready else []
        try:
            for obj in objects:
                self._kube.create(obj)
            if objects:
                await_policies(self._kube)
            yield
        finally:
            for obj in objects:
                self._kube.delete(obj["kind"], _POLICY)
            if objects:
                await_policies(self._kube)

    def settle(self) -> Snapshot:
        while True:
            snapshot = settle(self._kube, self._report, timeout=600)
            if not (sound := list(self._sound(snapshot))):
                return snapshot
            for pod in sound:
                patch = {"metadata": {"annotations": {UNREADY: None}}}
                self._kube.patch("Pod", name_of(pod), patch, namespace_of(pod))

    def _sound(self, snapshot: Snapshot) -> Iterator[Obj]:
        active = {uid_of(pod): pod for pod in snapshot.pods if is_active(pod)}
        marked = [p for uid, p in active.items() if uid not in self._old and is_marked(p, UNREADY)]
        for owner, unready in self._unready.items():
            lost = {name_of(pod) for pod in unready if uid_of(pod) not in active}
            held = [pod for pod in marked if (controller_of(pod) or {}).get("uid") == owner]
            # A StatefulSet's namesakes stay held, and next those that have no node anyway.
            held.sort(key=lambda pod: (name_of(pod) not in lost, bool(node_of(pod))))
            yield from held[len(lost) :]


def _policy(owners: list[str]) -> list[Obj]:
    pods = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]}
    is_owned = (
        f"object.metadata.?ownerReferences.orValue([]).exists(o, o.uid in {json.dumps(owners)})"
    )
    mark = f'Object{{metadata: Object.metadata{{annotations: {{"{UNREADY}": "true"}}}}}}'
    specs = {
        MUTATING_POLICY: {
            "matchConstraints": {"resourceRules": [pods | {"operations": ["CREATE"]}]},
            "matchConditions": [{"name": "is-owned", "expression": is_owned}],
            "reinvocationPolicy": "Never",
            "mutations": [
                {"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": mark}}
            ],
        },
        MUTATING_BINDING: {"policyName": _POLICY},
    }
    version = RESOURCES[MUTATING_POLICY].api_version
    return [
        {"apiVersion": version, "kind": kind, "metadata": {"name": _POLICY}, "spec": spec}
        for kind, spec in specs.items()
    ]
