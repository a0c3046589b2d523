"""Faults in a workload's size, its rollout and its settings."""

import copy

from lab_helpers.course.authoring import Clue, Fault, Review, require

from .needs import SIDECAR, SIDECAR_MEMORY
from .objects import manifest, pod_labels
from .variants import newest_pod, patch, template_field, variant
from .world import World

_DEFAULTS = "defaults"


def _set_request(world: World, container: str, request: str) -> list[str]:
    return [f"kubectl set resources deployment {world.name} -c {container} --requests={request}"]


@variant("room", "every pod", "Insufficient")
def oversized_request(world: World) -> Fault:
    resources = world.container["resources"]
    slip = world.dice.pick("size", ("no m", "Gi", "limit"))
    resource, sound = ("memory", f"{world.memory}Mi") if slip == "Gi" else ("cpu", f"{world.cpu}m")
    if slip == "limit":
        del resources["requests"]["cpu"]
        resources["limits"] = {"cpu": "2"}
        story = "The container has a limit of 2 CPUs and no CPU request. So it requests 2 CPUs."
    else:
        wrong = resources["requests"][resource] = sound.replace("Mi", "Gi").removesuffix("m")
        story = f"The container requests `{wrong}` of {resource}. It should be `{sound}`."
    return Fault(
        "room",
        story,
        [
            newest_pod(world, f"`Insufficient {resource}` on every node of the pool"),
            template_field(world, "containers[0].resources", f"that it does not request `{sound}`"),
        ],
        _set_request(world, world.name, f"{resource}={sound}"),
    )


@variant("limit-range", "every pod", "Insufficient memory", "sidecar")
def oversized_default(world: World) -> Fault:
    del world.spec["containers"][1]["resources"]
    note = "Gives a default memory request. You may change the amount, but do not remove it."
    limits = [{"type": "Container", "defaultRequest": {"memory": "1Gi"}}]
    world.policies.append(manifest("LimitRange", _DEFAULTS, note, spec={"limits": limits}))

    def guard(review: Review) -> None:
        found = review.snapshot.get("LimitRange", _DEFAULTS)
        rules = (found and found["spec"]["limits"]) or []
        require(
            any("memory" in rule.get("defaultRequest", {}) for rule in rules),
            f"the LimitRange `{_DEFAULTS}` no longer gives a request. Its note says that it must.",
        )

    world.guards.append(guard)
    world.editable.append(f"LimitRange/{_DEFAULTS}")
    columns = (
        "custom-columns=NAME:.metadata.name,MEMORY:.spec.containers[*].resources.requests.memory"
    )
    return Fault(
        "limit-range",
        f"`{SIDECAR}` has no request, so a LimitRange gives it a request of 1Gi. You can see "
        "that in the pod, but not in the Deployment.",
        [
            newest_pod(world, "`Insufficient memory` on every node of the pool"),
            Clue(f"kubectl get pods -l app={world.name} -o '{columns}'", "a request of 1Gi"),
            Clue("kubectl describe limitranges", "where that request comes from"),
        ],
        _set_request(world, SIDECAR, f"memory={SIDECAR_MEMORY}Mi"),
        {"room": "The pod is too big. But does its Deployment ask for that much?"},
    )


@variant("rollout", "one node", "didn't match pod anti-affinity rules", "hosts")
def nowhere_to_surge(world: World) -> Fault:
    world.limit_rollouts(surge=1, unavailable=0)
    world.previous = copy.deepcopy(world.deployment)
    pod_labels(world.previous)["release"] = f"r{world.release - 1}"
    change = '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'
    return Fault(
        "rollout",
        "With `maxUnavailable: 0`, no old pod stops until a new pod runs. But each node allows "
        "only one replica, and already has an old one. So no new pod can start.",
        [
            Clue(
                f"kubectl get pods -l app={world.name} -o wide -L release",
                "an old pod on each node",
            ),
            Clue(f"kubectl describe deployment {world.name}", "`0 max unavailable, 1 max surge`"),
        ],
        [f"kubectl patch deployment {world.name} -p '{change}'"],
        {"anti-affinity": "The runbook asks for that rule. Why does no old pod stop?"},
    )


@variant("config", "every pod", "configmap", "settings")
def missing_settings(world: World) -> Fault:
    reference = world.container["envFrom"][0]["configMapRef"]
    sound = reference["name"]
    wrong = reference["name"] = world.dice.pick("settings", (f"{sound}-v2", f"{world.name}-config"))
    main = {"name": world.name, "envFrom": [{"configMapRef": {"name": sound}}]}
    return Fault(
        "config",
        f"The pods have nodes, so scheduling is done. But the kubelet can't start them. They "
        f"ask for the ConfigMap `{wrong}`, and its real name is `{sound}`.",
        [
            Clue(f"kubectl get pods -l app={world.name} -o wide", "`CreateContainerConfigError`"),
            template_field(world, "containers[0].envFrom", f"`{wrong}`"),
            Clue("kubectl get configmaps", f"that there is only `{sound}`"),
        ],
        [patch(world.name, {"containers": [main]})],
    )
