"""Panels on a snapshot alone, for what needs no API: choices, fields and commands."""

import json
import shlex

from lab_helpers.board.controls.hand import Hand
from lab_helpers.model.objects import ZONE
from lab_helpers.model.snapshot import Snapshot
from tests.board.controls.hosts import host_of
from tests.builders import node, workload

NODES = [node("a1", {ZONE: "a"}), node("a2", {ZONE: "a"}), node("b1", {ZONE: "b"})]


def snapshot_of(*objects, nodes=NODES):
    """Each object gets its name as its UID, unless it has one."""
    return Snapshot(
        obj | {"metadata": {"uid": obj["metadata"]["name"]} | obj["metadata"]}
        for obj in (*nodes, *objects)
    )


def deployment(name="web", replicas=1, **spec):
    fields = {"strategy": {"type": "Recreate"}}
    spec = {"schedulerName": "default-scheduler"} | spec
    return workload(name, replicas=replicas, fields=fields, **spec)


def reborn(obj):
    return obj | {"metadata": obj["metadata"] | {"uid": "reborn"}}


def hand_on(*objects, workload=None):
    return Hand(host_of(None), snapshot_of(*objects), workload)


def merged(old, patch):
    """JSON Merge Patch, RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    new = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = merged(new.get(key), value)
    return new


def after_command(hand, obj, button="Apply"):
    """The workload as the command that is shown would leave it."""
    *_, kind, _, patch = shlex.split(hand.action(button)["command"])
    assert kind == "--type=merge"
    return merged(obj, json.loads(patch))


def spec_of(obj):
    return obj["spec"]["template"]["spec"]
