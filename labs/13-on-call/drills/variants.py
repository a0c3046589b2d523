"""The families of fault, and what all their variants share."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from lab_helpers.course.authoring import Clue, Fault, Obj

from .world import World

# In the order that a pod meets them, so an earlier one hides a later one.
CAUSES = {
    "priority-class": "the pod names a PriorityClass that does not exist",
    "quota": "a ResourceQuota (a limit for the namespace) refuses the pod",
    "gate": "a scheduling gate stops the pod from being tried",
    "scheduler-name": "the pod waits for a scheduler that does not run",
    "claim": "a PersistentVolumeClaim (a request for storage) is missing or has no volume",
    "cordon": "a node is cordoned",
    "taint": "the pod does not tolerate a node's taint",
    "labels": "a node's labels don't match the pod's nodeSelector or node affinity",
    "host-port": "another workload's pod uses the host port",
    "room": "the pod requests more CPU or memory than a node has left",
    "limit-range": "a LimitRange adds a request that is not in the manifest",
    "volume": "a node cannot reach the pod's volume",
    "spread": "a topology spread constraint can't be met",
    "pod-affinity": "the pod must be near another pod, which is not there",
    "anti-affinity": "the pod's own anti-affinity keeps it away from another workload's pod",
    "repelled": "another workload's anti-affinity keeps the pod away",
    "rollout": "the rollout's strategy waits for a spare node that does not exist",
    "config": "the pod has a node, but a ConfigMap that it needs is missing",
}

Reach = Literal["every pod", "one node"]


@dataclass(frozen=True)
class Variant:
    cause: str
    reach: Reach
    needs: tuple[str, ...]
    sign: str  # words of the message that Kubernetes gives; empty if it gives none
    spoil: Callable[[World], Fault]


VARIANTS: list[Variant] = []


def variant(
    cause: str, reach: Reach, sign: str, *needs: str
) -> Callable[[Callable[[World], Fault]], Variant]:
    def register(spoil: Callable[[World], Fault]) -> Variant:
        VARIANTS.append(Variant(cause, reach, needs, sign, spoil))
        return VARIANTS[-1]

    return register


def newest_pod(world: World, shows: str) -> Clue:
    command = (
        f"kubectl get pods -l app={world.name} --sort-by=.metadata.creationTimestamp "
        "-o 'custom-columns=NAME:.metadata.name,WHY:.status.conditions[*].message'"
    )
    return Clue(command, f"{shows}. Read the line of the newest waiting pod")


def template_field(world: World, field: str, shows: str, name: str | None = None) -> Clue:
    path = f"-o jsonpath='{{.spec.template.spec.{field}}}'"
    return Clue(f"kubectl get deployment {name or world.name} {path}", shows)


def patch(name: str, spec: Obj) -> str:
    """The command that patches a Deployment's pod spec. None removes a field."""
    change = json.dumps({"spec": {"template": {"spec": spec}}}, separators=(",", ":"))
    return f"kubectl patch deployment {name} -p '{change}'"


def restart(world: World) -> str:
    return f"kubectl rollout restart deployment {world.name}"
