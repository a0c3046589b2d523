"""The page, and the check. The check demands what the page and the notes say, and no more."""

from lab_helpers.course.authoring import (
    ZONE,
    Review,
    Snapshot,
    Workload,
    labels_of,
    name_of,
    requests_of,
    require,
    rollout_limits,
    tolerations_of,
)

from .needs import container_named, needs_of, requests_in
from .objects import pod_labels
from .world import GENERAL, MAINTENANCE, REPLICAS, Neighbour, World, zone_of


def page(world: World, snapshot: Snapshot) -> str:
    name = f"`{world.name}`"
    if world.previous:
        alert = (
            f"`KubeDeploymentRolloutStuck`: {name} is not moving to release r{world.release}, "
            "which has an urgent fix."
        )
    else:
        available = len(Workload.find(snapshot, world.name).running)
        alert = (
            f"`KubeDeploymentReplicasMismatch`: {name} has {available} of {REPLICAS} replicas "
            f"available. {world.impact}"
        )
    lines = [
        f"It has {REPLICAS} replicas, labelled `app={world.name}` and `release=r{world.release}`. "
        f"Its container needs requests of {world.cpu}m CPU and {world.memory}Mi.",
        f"Its rules keep it in the {world.pool} pool: {', '.join(world.members)}.",
        *(need.line() for need in needs_of(world)),
        f"It stays off nodes that are cordoned, or tainted `{MAINTENANCE}`.",
        "Its rollouts finish, with at most one replica down at a time.",
    ]
    return "\n".join(
        [
            alert,
            f"\nThe runbook of {name} says that these things must be true:",
            *(f"• {line}" for line in lines),
            "\nYou may change the rest of its spec, and add objects that it needs. You may also "
            "change the labels, taints and cordons of those three nodes. No maintenance is in "
            "progress on them.",
            "You may not use a `system-` priority class, or change other nodes or other objects. "
            "But an object's `note` can allow a change, and `kubectl describe` shows that note.",
        ]
    )


def check(world: World, review: Review) -> str:
    """Until the pods run, it speaks only of the learner's own changes, to give no fault away."""
    _allow_what_the_page_does(world, review)
    work = review.workload(world.name)
    _require_no_blunt_fix(work)
    review.require_available(work, REPLICAS - 1)
    _require_true_zones(world, review)
    for neighbour in world.neighbours:
        _require_respected(world, neighbour, review)
    for guard in world.guards:
        guard(review)
    review.require_confined(work, world.members, f"the {world.pool} pool")
    for pool in ("other", None):
        require(
            not work.allows(review.imagined(world.others[0], "worker-new", {"pool": pool})),
            f"the rules of `{work.name}` also allow nodes outside its pool. A new node with "
            f"{f'`pool={pool}`' if pool else 'no `pool` label'} would take it.",
        )
    _require_running(work)

    _require_same_program(world, work)
    for need in needs_of(world):
        need.require(review, work)
    for node in world.members:
        require(
            node in work.open_nodes([other for other in world.members if other != node]),
            f"the pods of `{work.name}` run, but if the pod on {node} stopped, its replacement "
            "could not start. Your repair must also work for the next pod.",
        )
    if not rollout_limits(work.obj)[1]:
        review.require_rolls_out(work.name, "The runbook says that its rollouts finish.")
    return f"`{work.name}` has its {REPLICAS} replicas, and everything in its runbook is true."


def _allow_what_the_page_does(world: World, review: Review) -> None:
    fields = {name_of(n.obj): n.may_change for n in world.neighbours if n.may_change}
    review.allow(
        *world.editable,
        remove=[name_of(n.obj) for n in world.neighbours if n.freedom == "may go"],
        fields={world.name: ("spec",), **fields},
        labels={"*": world.members, ZONE: world.members},
        taints=world.members,
        cordons=world.members,
    )


def _require_no_blunt_fix(work: Workload) -> None:
    require(
        work.replicas >= REPLICAS,
        f"`{work.name}` is scaled to {work.replicas}. That stops the alert, but the runbook asks "
        f"for {REPLICAS} replicas.",
    )
    require(
        all(toleration["key"] != MAINTENANCE for toleration in tolerations_of(work.template)),
        f"`{work.name}` tolerates `{MAINTENANCE}`, so it no longer stays off nodes that are under "
        "maintenance.",
    )


def _require_true_zones(world: World, review: Review) -> None:
    for node in world.members:
        now, before = (snapshot.get("Node", node) for snapshot in (review.snapshot, review.before))
        assert now and before
        require(
            labels_of(now).get(ZONE) in (zone_of(node), labels_of(before).get(ZONE)),
            f"{node} is in {zone_of(node)}, and its zone label no longer says so.",
        )


def _require_respected(world: World, neighbour: Neighbour, review: Review) -> None:
    name = name_of(neighbour.obj)
    if not review.snapshot.get("Deployment", name):
        return  # its note lets it go
    before, now = review.original(name), review.workload(name)
    may_go = neighbour.freedom == "may go"
    require(
        may_go or (now.replicas >= before.replicas and len(now.running) >= len(before.running)),
        f"`{name}` has lost a pod, and it must keep running.",
    )
    require(
        len(now.unscheduled) <= len(before.unscheduled),
        f"a pod of `{name}` is now Pending. It will start as soon as a node can take it.",
    )
    if neighbour.needs:
        review.require_requests(now, requests_of(before.template) | neighbour.needs)
    if neighbour.freedom == "may move" and now.nodes != before.nodes:
        review.require_confined(now, world.others, f"the {GENERAL} pool")


def _require_running(work: Workload) -> None:
    current = len([pod for pod in work.running if pod not in work.outdated])
    require(
        current == work.replicas and not work.outdated,
        f"`{work.name}` has {current} of {work.replicas} replicas Running on its newest revision. "
        "Look at its newest pod again, because the message may have changed.",
    )


def _require_same_program(world: World, work: Workload) -> None:
    for key in ("app", "release"):
        value = pod_labels(world.deployment)[key]
        require(
            labels_of(work.template).get(key) == value,
            f"the pods of `{work.name}` are no longer labelled `{key}={value}`.",
        )
    requests = requests_in(container_named(work, world.name))
    for resource, needed in (("cpu", world.cpu), ("memory", world.memory * 2**20)):
        require(
            requests.get(resource, 0) >= needed,
            f"`{work.name}` requests less {resource} than its runbook says. A smaller request "
            "doesn't make the program smaller.",
        )
