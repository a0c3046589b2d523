"""Making a cluster what a plan says."""

import json

from lab_helpers.course.authoring import Obj, Snapshot, Stage, name_of, poll, refusal_of

from .objects import container, manifest
from .world import World


def build(world: World, stage: Stage) -> None:
    """In the order of the story: what ran before, what then went wrong, and the workload."""
    _set_up_nodes(world, stage)
    claims = [obj for obj in world.supports if obj["kind"] == "PersistentVolumeClaim"]
    others = [obj for obj in world.supports if obj not in claims]
    stage.apply(*others, *(neighbour.obj for neighbour in world.neighbours))
    if claims:
        # A claim that comes before its volume is known waits for the controller's next round.
        stage.wait_until(_new_volume)
        stage.apply(*claims)
    if world.previous:
        stage.apply(world.previous)

    for key, value in world.relabelled.items():
        stage.label(world.target, key, value)
    for node, taints in world.taints.items():
        for taint in taints:
            stage.taint(node, taint)
    stage.cordon(world.cordoned)
    # A full quota would refuse the probe for a limit range.
    for policy in sorted(world.policies, key=lambda obj: obj["kind"] == "ResourceQuota"):
        stage.apply(policy)
        _await_effect(stage, policy)
    stage.apply(world.deployment)


def _set_up_nodes(world: World, stage: Stage) -> None:
    for node, labels in world.labels.items():
        for key, value in labels.items():
            stage.label(node, key, value)
    for extra in world.extra_nodes:
        stage.add_node(extra.name, extra.labels, extra.taints)
        note = manifest("Node", extra.name, extra.note)
        stage.cluster.kube.patch("Node", extra.name, note)
        if extra.cordoned:
            stage.cordon(extra.name)


def _new_volume(snapshot: Snapshot) -> str | None:
    volumes = snapshot.of_kind("PersistentVolume")
    new = (volume for volume in volumes if volume["status"]["phase"] == "Pending")
    return next((f"the volume {name_of(volume)}" for volume in new), None)


def _await_effect(stage: Stage, policy: Obj) -> None:
    """Admission reads its policies from a cache, so only a dry run shows that one is in force."""
    probe = manifest("Pod", "probe", spec={"containers": [container("probe", {})]})

    def is_in_force() -> bool:
        if policy["kind"] == "ResourceQuota":
            return "exceeded quota" in (refusal_of(stage.cluster.kube, probe) or "")
        tried = stage.kubectl(
            "create --raw /api/v1/namespaces/default/pods?dryRun=All -f -", json.dumps(probe)
        )
        tried.check_returncode()
        return bool(json.loads(tried.stdout)["spec"]["containers"][0]["resources"])

    poll(is_in_force, f"the {policy['kind']} to take effect")
