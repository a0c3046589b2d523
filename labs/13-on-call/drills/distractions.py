"""Things that look wrong, and do no harm."""

from collections.abc import Callable

from lab_helpers.course.authoring import PREFERRED, Distraction

from .objects import claim, label_term, manifest, pod_spec
from .world import ExtraNode, World


def retired_node(world: World) -> Distraction:
    name = f"{world.target[:-1]}3"
    taints = [world.reservation] if "reserved" in world.needs else []
    note = "This node has a failing disk. It is no longer in the pool. It must stay cordoned."
    labels = world.zone_labels | {"pool": world.pool}
    world.extra_nodes.append(ExtraNode(name, labels, taints, note, cordoned=True))
    return Distraction("cordon", f"{name} is cordoned on purpose, and the pool does not need it.")


def gpu_node(world: World) -> Distraction:
    labels, taints = world.zone_labels | {"pool": "gpu"}, ["example.com/gpu:NoSchedule"]
    world.extra_nodes.append(ExtraNode("gpu-1", labels, taints, "For training jobs only."))
    return Distraction("taint", "gpu-1 has a taint, but it is not in the pool.")


def soft_taint(world: World) -> Distraction:
    world.taints[world.target].append("example.com/old-kernel:PreferNoSchedule")
    return Distraction(
        "taint", f"A `PreferNoSchedule` taint only lowers the score of {world.target}."
    )


def idle_preference(world: World) -> Distraction:
    preference = {"weight": 100, "preference": label_term("disk", "nvme")}
    world.affinity.setdefault("nodeAffinity", {})[PREFERRED] = [preference]
    return Distraction("labels", "No node has `disk=nvme`, but the pod only prefers that.")


def another_waiting_pod(world: World) -> Distraction:
    note = "This waits for a large node that has been ordered. Its owners know."
    world.add_neighbour("forecast", None, note=note, requests={"memory": "8Gi"})
    return Distraction(
        "room", "`forecast` is too big for any node, but a waiting pod takes no room."
    )


def same_number_over_udp(world: World) -> Distraction:
    obj = world.add_neighbour("stats-relay", world.target)
    port = {"containerPort": 8125, "hostPort": world.port, "protocol": "UDP"}
    pod_spec(obj)["containers"][0]["ports"] = [port]
    return Distraction("host-port", f"`stats-relay` uses port {world.port} for UDP, not TCP.")


def unused_claim(world: World) -> Distraction:
    world.supports.append(claim("archive", storageClassName="cold"))
    return Distraction("claim", "The claim `archive` is Pending, but no pod uses it.")


def strict_budget(world: World) -> Distraction:
    spec = {"maxUnavailable": 0, "selector": {"matchLabels": {"app": world.name}}}
    world.supports.append(manifest("PodDisruptionBudget", world.name, "", "policy/v1", spec=spec))
    return Distraction(
        "rollout", "The disruption budget allows no eviction, but it does not limit a rollout."
    )


def full_quota_of_services(world: World) -> Distraction:
    spec = {"hard": {"services": "1"}}
    world.supports.append(manifest("ResourceQuota", "service-count", spec=spec))
    return Distraction("quota", "The quota `service-count` is full, but it does not count pods.")


DISTRACTIONS: tuple[Callable[[World], Distraction], ...] = (
    retired_node,
    gpu_node,
    soft_taint,
    idle_preference,
    another_waiting_pod,
    same_number_over_udp,
    unused_claim,
    strict_budget,
    full_quota_of_services,
)
