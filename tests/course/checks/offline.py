"""Workloads on the course's six workers, with no cluster."""

from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import CONTROL_PLANE, ZONE
from lab_helpers.model.snapshot import Snapshot
from tests.builders import node, taint

WORKERS = [f"worker-{zone}{number}" for zone in "abc" for number in (1, 2)]
LINUX = {"kubernetes.io/os": "linux"}


def nodes(**labels):
    """Each keyword is a label, with its value on each worker in turn."""
    made = [node("control-plane", LINUX | {CONTROL_PLANE: ""}, [taint(CONTROL_PLANE)])]
    for index, name in enumerate(WORKERS):
        own = {key: values[index] for key, values in labels.items() if values[index]}
        made.append(node(name, LINUX | {ZONE: f"zone-{name[-2]}"} | own))
    return made


def stored(obj, *others, **labels):
    """With a ReplicaSet, so that its present revision differs from its next."""
    name = obj["metadata"]["name"]
    obj = obj | {"metadata": {"name": name, "uid": name}, "status": {"updateRevision": "old"}}
    owner = {"kind": "Deployment", "name": name, "uid": name, "controller": True}
    metadata = {"name": f"{name}-old", "labels": {"pod-template-hash": "old"}}
    replica_set = obj | {"kind": "ReplicaSet", "metadata": metadata | {"ownerReferences": [owner]}}
    return Workload(Snapshot([*nodes(**labels), obj, replica_set, *others]), obj)
