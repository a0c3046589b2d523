"""Frames and an inspection that hold all of the contract, made by the real producers."""

import copy
import itertools
from typing import get_args

from lab_helpers.board.contract import Effect
from lab_helpers.board.countdowns import Countdowns
from lab_helpers.board.inspection import inspection
from lab_helpers.board.timeline import Timeline
from lab_helpers.board.view import Viewer
from lab_helpers.model import marks
from lab_helpers.model.objects import ZONE
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.verdict import judge
from lab_helpers.tools.explain.scores import MEANINGS, Scores
from tests import builders

_NOW = 1_700_000_000.0
_READY = {"conditions": [{"type": "Ready", "status": "True"}]}
_RUNNING = {"phase": "Running", **_READY}
_REFUSED = {"type": "PodScheduled", "status": "False", "message": "0/5 nodes are available"}
_versions = itertools.count()


def _stored(obj, owner=None, **metadata):
    obj["metadata"] |= {
        "uid": f"uid-{obj['metadata']['name']}",
        "resourceVersion": str(next(_versions)),
        "creationTimestamp": "2023-01-01T00:00:00Z",
        **metadata,
    }
    if owner:
        names = {key: owner["metadata"][key] for key in ("name", "uid")}
        obj["metadata"]["ownerReferences"] = [{"kind": owner["kind"], "controller": True, **names}]
    return obj


def _node(name, zone=None, mark=None, **spec):
    node = builders.node(name, {ZONE: zone, "disk": "ssd"} if zone else {}, **spec)
    node["status"] |= {} if mark == marks.STOPPED else _READY
    return _stored(node, annotations={mark: "true"} if mark else {})


def _revision(kind, name, number, owner=None):
    annotations = {"deployment.kubernetes.io/revision": str(number)}
    return _stored(builders.workload(name, kind), owner, annotations=annotations)


_WEB = _revision("Deployment", "web", 2)
_OLD, _NEW = (_revision("ReplicaSet", f"web-{number}", number, _WEB) for number in (1, 2))


def _web(name, status, node=None, owner=_NEW, **metadata):
    spec = {"topologySpreadConstraints": builders.spread("web", ZONE, minDomains=4)}
    spec |= {"nodeName": node} if node else {}
    return _stored(
        builders.pod(f"web-{name}", {"app": "web"}, status=status, **spec), owner, **metadata
    )


_GUEST = {
    "tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30}],
    "containers": [builders.container(cpu="950m")],
}
SELECTED = _web("running", _RUNNING, "a1")
_LASTING = [
    _node("a1", "a"),
    _node("a2", "a", taints=[builders.taint("key", "value", e) for e in get_args(Effect)]),
    _node("b1", "b", marks.ADDED),
    _node("c1", "c", marks.STOPPED, unschedulable=True),
    _node("control-plane"),
    *(_WEB, _OLD, _NEW, SELECTED),
    _web("old", _RUNNING, "a1", _OLD),
    _web("starting", {"phase": "Pending"}, "a1"),
    _web("waiting", {"phase": "Pending"}),
    _web("unready", {"phase": "Unknown"}, "a1"),
    _web("ending", _RUNNING, "a1", deletionTimestamp="2023-01-02T00:00:00Z"),
    _web("done", {"phase": "Succeeded"}, "a1"),
    _web("failed", {"phase": "Failed", "reason": "OutOfcpu"}, "a1"),
    _stored(builders.pod("guest", status=_RUNNING, nodeName="a2", **_GUEST)),
    _stored(builders.pod("dns", namespace="kube-system", status=_RUNNING, nodeName="b1")),
]


def frames():
    """Before and after a node joins, a pod is deleted, and its replacement waits and lands."""
    joining, doomed = _node("b2", "b"), _web("doomed", _RUNNING, "b1")
    created = _web("next", {"phase": "Pending"})
    refused = _web("next", {"phase": "Pending", "conditions": [_REFUSED]})
    placed = _web("next", _RUNNING, "b2")
    events = [
        (None, joining),
        (doomed, None),
        (None, created),
        (created, refused),
        (refused, placed),
    ]
    viewer, timeline, countdowns = Viewer(), Timeline(), Countdowns()
    for objects, changes in (([doomed], []), ([joining, placed], events)):
        snapshot = Snapshot([*_LASTING, *objects])
        timeline.record(changes, snapshot, _NOW)
        deadlines = countdowns.update(snapshot, _NOW, watching=False)
        frame = viewer.view(snapshot) | timeline.view()
        yield copy.deepcopy(frame | {"deadlines": deadlines, "connected": True})


def scored_inspection():
    """Every plugin has a say, and so has one that the board does not know."""
    points = {"a1": 20, "b1": 10}
    by_node = {node: dict.fromkeys([*MEANINGS, "Custom"], each) for node, each in points.items()}
    by_node = {node: scores | {"VolumeBinding": 5} for node, scores in by_node.items()}
    scores = Scores("a1", by_node, {node: sum(each.values()) for node, each in by_node.items()})
    verdict = judge(Snapshot([*_LASTING, _node("b2", "b")]), SELECTED)
    return inspection(SELECTED, verdict, scores)
