"""Faults that stop a pod before the scheduler looks at any node."""

from lab_helpers.course.authoring import Clue, Fault, Review, name_of, require

from .needs import CATALOG, TIER, TIER_VALUE
from .objects import claim, manifest
from .variants import newest_pod, patch, restart, template_field, variant
from .world import REPLICAS, World

_QUOTA = "pod-count"
_BACKOFF = "After each refusal, a ReplicaSet waits longer. A restart makes it try at once."


def _refusal(shows: str) -> Clue:
    return Clue(
        "kubectl get events --field-selector reason=FailedCreate",
        f"why the pod was not created: `{shows}`",
    )


@variant("priority-class", "every pod", "no PriorityClass", "priority")
def misnamed_class(world: World) -> Fault:
    wrong = world.spec["priorityClassName"] = world.dice.pick("class", ("tier-1", "tier1"))
    return Fault(
        "priority-class",
        f"The template names the class `{wrong}`, but its real name is `{TIER}`. The API server "
        "refuses such a pod, so the scheduler never sees one.",
        [
            _refusal(f"no PriorityClass with name {wrong} was found"),
            Clue("kubectl get priorityclasses", f"that the class is called `{TIER}`"),
        ],
        [patch(world.name, {"priorityClassName": TIER})],
    )


@variant("priority-class", "every pod", "no PriorityClass", "priority")
def deleted_class(world: World) -> Fault:
    world.supports.remove(world.support("PriorityClass"))
    create = f"kubectl create priorityclass {TIER} --value={TIER_VALUE} --preemption-policy=Never"
    return Fault(
        "priority-class",
        f"The class `{TIER}` was deleted, and the API server refuses a pod that names it. "
        f"{_BACKOFF}",
        [
            _refusal(f"no PriorityClass with name {TIER} was found"),
            Clue("kubectl get priorityclasses", "only the system's own classes"),
        ],
        [create, restart(world)],
    )


def _fill_quota(world: World, note: str, may_be_raised: bool) -> int:
    """A quota that the other workloads use up. Returns how many pods it allows."""
    pods: int = sum(other.obj["spec"]["replicas"] for other in world.neighbours)
    world.policies.append(
        manifest("ResourceQuota", _QUOTA, note, spec={"hard": {"pods": str(pods)}})
    )

    def guard(review: Review) -> None:
        quota = review.cluster.kube.get("ResourceQuota", _QUOTA) or {"spec": {}}
        limit = quota["spec"].get("hard", {}).get("pods")
        require(limit, f"the quota `{_QUOTA}` no longer limits pods. Its note says that it must.")
        require(
            may_be_raised or (limit.isdigit() and int(limit) <= pods),
            f"the quota `{_QUOTA}` was raised, but its note does not allow that.",
        )

    world.guards.append(guard)
    world.editable.append(f"ResourceQuota/{_QUOTA}")
    return pods


@variant("quota", "every pod", "exceeded quota")
def quota_eaten(world: World) -> Fault:
    note = "The test ended last week. You may scale this down, or delete it."
    # Enough to make room for the replicas, and for whatever another repair has to start.
    world.add_neighbour("load-test", None, "may go", note, replicas=REPLICAS + 2)
    _fill_quota(world, "Agreed with the platform team. Do not raise it or remove it.", False)
    return Fault(
        "quota",
        f"A forgotten `load-test` fills the namespace's quota of pods. {_BACKOFF}",
        [
            _refusal(f"exceeded quota: {_QUOTA}"),
            Clue("kubectl describe quota", "that it is full, and a note not to raise it"),
            Clue(
                "kubectl describe deployment load-test",
                "five pods, and a note that allows deleting it",
            ),
        ],
        ["kubectl delete deployment load-test", restart(world)],
    )


@variant("quota", "every pod", "exceeded quota")
def quota_outgrown(world: World) -> Fault:
    note = f"Set before {world.name} came here. You may raise it, but it must still limit pods."
    pods = _fill_quota(world, note, may_be_raised=True)
    raised = f'{{"spec":{{"hard":{{"pods":"{pods + 2 * REPLICAS}"}}}}}}'
    return Fault(
        "quota",
        f"The namespace's quota of pods was never raised for `{world.name}`. {_BACKOFF}",
        [
            _refusal(f"exceeded quota: {_QUOTA}"),
            Clue("kubectl describe quota", "that it is full, and a note that it may be raised"),
        ],
        [f"kubectl patch quota {_QUOTA} -p '{raised}'", restart(world)],
    )


@variant("gate", "every pod", "scheduling gates")
def forgotten_gate(world: World) -> Fault:
    gate = world.dice.pick("gate", ("example.com/old-capacity-check", "example.com/last-freeze"))
    world.spec["schedulingGates"] = [{"name": gate}]
    return Fault(
        "gate",
        f"The template has the gate `{gate}`, and no program removes it any more. If you "
        "remove it only from the pods, the next pod has it again.",
        [
            Clue(f"kubectl get pods -l app={world.name}", "the status `SchedulingGated`"),
            template_field(
                world, "schedulingGates", "the gate, which the runbook does not ask for"
            ),
        ],
        [patch(world.name, {"schedulingGates": None})],
    )


@variant("scheduler-name", "every pod", "")
def absent_scheduler(world: World) -> Fault:
    wrong = world.dice.pick("scheduler", ("kube-scheduler", "default", "bin-packer"))
    world.spec["schedulerName"] = wrong
    return Fault(
        "scheduler-name",
        f"The template asks for a scheduler called `{wrong}`, but only `default-scheduler` "
        "runs. No scheduler tries the pod, so there is no message.",
        [
            newest_pod(world, "no message at all"),
            template_field(world, "schedulerName", f"`{wrong}`"),
        ],
        [patch(world.name, {"schedulerName": "default-scheduler"})],
    )


def _use_claim(world: World, name: str) -> list[str]:
    """Returns the way back."""
    world.spec["volumes"][0]["persistentVolumeClaim"]["claimName"] = name
    volume = {"name": CATALOG, "persistentVolumeClaim": {"claimName": CATALOG}}
    return [patch(world.name, {"volumes": [volume]})]


@variant("claim", "every pod", "persistentvolumeclaim", "catalog")
def claim_names_the_volume(world: World) -> Fault:
    volume = name_of(world.support("PersistentVolume"))
    return Fault(
        "claim",
        f"The template must name the claim, but it names the volume, `{volume}`.",
        [
            newest_pod(world, f'`persistentvolumeclaim "{volume}" not found`'),
            Clue("kubectl get pvc", f"that the claim on that volume is called `{CATALOG}`"),
        ],
        _use_claim(world, volume),
        {"volume": "Storage is involved. But does the pod's claim lead to a volume?"},
    )


@variant("claim", "every pod", "unbound immediate", "catalog")
def unbound_claim(world: World) -> Fault:
    world.supports.append(claim("catalog-v2", storageClassName="network-ssd"))
    world.editable.append("PersistentVolumeClaim/catalog-v2")
    return Fault(
        "claim",
        "The template now uses the claim `catalog-v2`, whose StorageClass does not exist. That "
        "claim gets no volume, so the scheduler does not look at any node.",
        [
            newest_pod(world, "`pod has unbound immediate PersistentVolumeClaims`"),
            Clue("kubectl get pvc", f"that `catalog-v2` is Pending, and `{CATALOG}` has the data"),
        ],
        _use_claim(world, "catalog-v2"),
        {"volume": "Storage is involved. But does the pod's claim lead to a volume?"},
    )
