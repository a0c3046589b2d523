"""Undoing a check's experiment. What to go back to is on disk, in case the kernel dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.reset import own_taints, set_node
from lab_helpers.course.records import load_snapshot, save_snapshot
from lab_helpers.kube.settle import settle
from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.marks import STOPPED, is_marked
from lab_helpers.model.objects import Obj, is_system, labels_of, name_of, namespace_of
from lab_helpers.model.owners import workloads_in
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress


def _record(cluster: Cluster) -> Path:
    return cluster.home.cluster_dir / "trial.json"


def remember(cluster: Cluster, snapshot: Snapshot) -> None:
    save_snapshot(_record(cluster), snapshot)


def forget(cluster: Cluster) -> None:
    _record(cluster).unlink(missing_ok=True)


def put_back(cluster: Cluster, report: OnProgress) -> None:
    """Does nothing unless a trial is unfinished."""
    saved = load_snapshot(_record(cluster))
    if saved is None:
        return
    kube = cluster.kube
    now = kube.snapshot()
    before, after = _workloads(saved), _workloads(now)
    for kind, name, namespace in after.keys() - before.keys():
        kube.delete(kind, name, namespace)
    _restore_nodes(cluster, saved, now)
    changed = [
        key for key in before if key not in after or after[key]["spec"] != before[key]["spec"]
    ]
    if changed:
        settle(kube, report)  # so that their pods find the nodes as they were
    for key in changed:
        old = before[key]
        if key not in after:
            kube.create(_as_new(old))
        elif old["kind"] != "Pod":
            kube.send(
                "PATCH",
                kube.resource_of(old).path(namespace_of(old), name_of(old)),
                body=[{"op": "replace", "path": "/spec", "value": old["spec"]}],
                content_type="application/json-patch+json",
            )
    forget(cluster)


@contextmanager
def without_ready_delays(cluster: Cluster, snapshot: Snapshot) -> Iterator[None]:
    """`minReadySeconds` only slows a rollout down, so a check does without it."""
    slow = [obj for obj in _workloads(snapshot).values() if obj["spec"].get("minReadySeconds")]

    def delay(obj: Obj, seconds: int) -> None:
        patch = {"spec": {"minReadySeconds": seconds}}
        cluster.kube.patch(obj["kind"], name_of(obj), patch, namespace_of(obj))

    with ExitStack() as afterwards:
        for obj in slow:
            afterwards.callback(delay, obj, obj["spec"]["minReadySeconds"])
            delay(obj, 0)
        yield


def _workloads(snapshot: Snapshot) -> dict[tuple[str, str, str], Obj]:
    ours = (obj for obj in workloads_in(snapshot) if not is_system(obj))
    return {(obj["kind"], name_of(obj), namespace_of(obj)): obj for obj in ours}


def _restore_nodes(cluster: Cluster, saved: Snapshot, now: Snapshot) -> None:
    for node in now.nodes:
        name = name_of(node)
        old = saved.get("Node", name)
        if old is None:
            cluster.remove_node(name)
            continue
        if is_marked(node, STOPPED) != is_marked(old, STOPPED):
            (cluster.stop_node if is_marked(old, STOPPED) else cluster.start_node)(name)
        cordoned = bool(old["spec"].get("unschedulable"))
        set_node(cluster.kube, node, labels_of(old), own_taints(old), cordoned)


def _as_new(obj: Obj) -> Obj:
    """Such as a bare pod that the trial evicted."""
    kept = ("name", "namespace", "labels", "annotations")
    metadata = {key: value for key, value in obj["metadata"].items() if key in kept}
    spec = (
        obj["spec"] if is_pinned(obj) else {k: v for k, v in obj["spec"].items() if k != "nodeName"}
    )
    return {
        "apiVersion": obj["apiVersion"],
        "kind": obj["kind"],
        "metadata": metadata,
        "spec": spec,
    }
