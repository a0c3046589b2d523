"""Writing a blueprint into an empty cluster whose controllers are held."""

import json
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lab_helpers.cluster.agent import statuses
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.policies import await_priority_class
from lab_helpers.model.marks import STOPPED, UNREADY, is_marked
from lab_helpers.model.objects import (
    Obj,
    key_of,
    name_of,
    namespace_of,
    node_of,
    uid_of,
)
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.workloads import REVISION_HASH
from lab_helpers.reporting import OnProgress
from lab_helpers.twin.readiness import is_starting
from lab_helpers.twin.workloads import ABSENT_OWNER, LINGER_SECONDS, own

_WRITERS = 6
# Owners come before what they own. What changes a pod as it is admitted comes after the pods.
_ORDER = (
    "Namespace Node PriorityClass RuntimeClass CSINode PersistentVolumeClaim PersistentVolume "
    "StorageClass Deployment ReplicaSet StatefulSet DaemonSet Job Pod PodDisruptionBudget "
    "LimitRange"
)
# What `up` made. On kind this takes in the only real node, so no container can ever start.
_CLEARED = "Node Deployment DaemonSet ReplicaSet ControllerRevision StorageClass CSINode Pod"


def clear(kube: Kube) -> None:
    for kind in _CLEARED.split():
        for obj in kube.list(kind):
            kube.delete(kind, name_of(obj), namespace_of(obj), grace=0)


class Loader:
    def __init__(self, kube: Kube, report: OnProgress) -> None:
        self._kube, self._report = kube, report
        self._uids: dict[tuple[str, str, str], str] = {}
        self._lost_nodes: set[str] = set()
        self.refused: list[str] = []

    def load(self, objects: list[Obj]) -> None:
        by_kind = defaultdict(list)
        for obj in objects:
            by_kind[obj["kind"]].append(obj)
        steps: dict[str, Callable[[Obj], object]] = {
            "Namespace": self._namespace,
            "Node": self._node,
            "PriorityClass": self._priority_class,
            "PersistentVolume": self._volume,
            "StatefulSet": self._with_revision,
            "DaemonSet": self._with_revision,
            "Pod": self._pod,
        }
        writers = ThreadPoolExecutor(_WRITERS)
        try:
            for kind in _ORDER.split():
                step, total = steps.get(kind, self._create), len(by_kind[kind])
                attempts = [writers.submit(self._attempt, step, obj) for obj in by_kind[kind]]
                for done, attempt in enumerate(attempts):
                    self._report(f"Waiting for {RESOURCES[kind].plural}: {done:,} of {total:,}")
                    attempt.result()
        finally:
            writers.shutdown(cancel_futures=True)
        for default in (c for c in by_kind["PriorityClass"] if c.get("globalDefault")):
            self._attempt(self._make_default, default)

    def _attempt(self, step: Callable[[Obj], object], obj: Obj) -> None:
        try:
            step(obj)
        except ApiError as refusal:
            if obj["kind"] == "Node":
                problem = f"Could not copy the node {name_of(obj)}: {refusal}"
                raise SchedlabError(f"{problem}\nCorrect it in the dump.") from None
            self.refused.append(f"{obj['kind']} {key_of(obj)} ({refusal})")

    def _create(self, obj: Obj) -> Obj:
        namespace, metadata = namespace_of(obj), dict(obj["metadata"])
        for owner in metadata.pop("ownerReferences", ()):
            key = owner["kind"], "default" if owner["kind"] == "Node" else namespace, owner["name"]
            # With a uid that names nothing, a built-in owner would have its pods collected.
            known = {"uid": self._uids[key]} if key in self._uids else {"apiVersion": ABSENT_OWNER}
            metadata["ownerReferences"] = [owner | {"uid": "/".join(key)} | known]
        stored = self._kube.create(obj | {"metadata": metadata})
        self._uids[obj["kind"], namespace, name_of(obj)] = uid_of(stored)
        return stored

    def _namespace(self, namespace: Obj) -> None:
        self._kube.ensure(namespace)
        self._kube.patch("Namespace", name_of(namespace), namespace)
        metadata = {"name": "default", "namespace": name_of(namespace)}
        self._kube.ensure({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata})

    def _node(self, node: Obj) -> None:
        self._create(node)
        if is_marked(node, STOPPED):
            self._lost_nodes.add(name_of(node))
        # Admission has tainted it as not ready.
        self._kube.patch("Node", name_of(node), {"spec": node["spec"]})

    def _volume(self, volume: Obj) -> None:
        spec = dict(volume["spec"])
        if claim := spec.get("claimRef"):
            key = "PersistentVolumeClaim", claim.get("namespace"), claim.get("name")
            spec["claimRef"] = claim | ({"uid": self._uids[key]} if key in self._uids else {})
        self._create(volume | {"spec": spec})

    def _with_revision(self, workload: Obj) -> None:
        """The controller keeps pods that have the hash of a revision equal to its template."""
        revision = workload["revision"]
        stored = self._create({key: value for key, value in workload.items() if key != "revision"})
        template, kind = stored["spec"]["template"], stored["kind"]
        # It compares bytes, so this must be spelt as Go would: compact, with sorted keys.
        data = {"spec": {"template": template | {"$patch": "replace"}}}
        metadata = {
            "name": revision if kind == "StatefulSet" else f"{name_of(stored)}-{revision}",
            "namespace": namespace_of(stored),
            "labels": template["metadata"]["labels"] | {REVISION_HASH: revision},
        }
        history = {"apiVersion": "apps/v1", "kind": "ControllerRevision", "metadata": metadata}
        own(history, kind, name_of(stored), "apps/v1")
        self._create(
            history | {"revision": 1, "data": json.loads(json.dumps(data, sort_keys=True))}
        )

    def _priority_class(self, priority_class: Obj) -> None:
        await_priority_class(self._kube, self._create(priority_class | {"globalDefault": False}))

    def _make_default(self, priority_class: Obj) -> None:
        self._kube.patch("PriorityClass", name_of(priority_class), {"globalDefault": True})

    def _pod(self, pod: Obj) -> None:
        stored = self._create(pod)
        path = RESOURCES["Pod"].path(namespace_of(pod), name_of(pod))
        # One that has not started stays Pending, since no budget protects such a pod.
        if node_of(pod) and not is_starting(pod):
            # A node controller that is starting may overlook the pods of a node that is lost.
            is_unready = is_marked(pod, UNREADY) or node_of(pod) in self._lost_nodes
            status = statuses.running_pod(stored, ready=not is_unready)
            stored["metadata"].pop("managedFields", None)
            stored["status"] |= status
            self._kube.send("PUT", f"{path}/status", body=stored)
        if pod["spec"].get("terminationGracePeriodSeconds") == LINGER_SECONDS:
            self._kube.delete("Pod", name_of(pod), namespace_of(pod))
