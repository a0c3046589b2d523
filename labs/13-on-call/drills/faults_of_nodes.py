"""Faults in which a node's state, and what the pod asks of a node, disagree."""

from lab_helpers.course.authoring import REQUIRED, ZONE, Clue, Fault

from .needs import SYNCED, cache_in
from .objects import label_term
from .variants import newest_pod, patch, template_field, variant
from .world import MAINTENANCE, World, zone_of

_TAINTED = "untolerated taint"
_UNMATCHED = "didn't match Pod's node affinity/selector"
_SKEWED = "didn't match pod topology spread constraints"
_TAINTS = "kubectl get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'"
_WHICH_RULE = "A label is involved, but the nodeSelector matches. Which other rule reads labels?"


@variant("cordon", "one node", "were unschedulable")
def left_cordoned(world: World) -> Fault:
    world.cordoned.append(world.target)
    return Fault(
        "cordon",
        f"{world.target} was cordoned for an update, and nobody uncordoned it.",
        [
            newest_pod(world, "that some nodes `were unschedulable`"),
            Clue("kubectl get nodes -L pool", f"that {world.target} is `SchedulingDisabled`"),
        ],
        [f"kubectl uncordon {world.target}"],
        {"taint": "Kubernetes adds that taint by itself. Which kubectl command causes it?"},
    )


def _tainted(world: World) -> Clue:
    return newest_pod(
        world, "that the control plane is not the only node with an `untolerated taint`"
    )


@variant("taint", "one node", _TAINTED)
def left_in_maintenance(world: World) -> Fault:
    job = world.dice.pick("job", ("firmware", "kernel", "disk-swap"))
    world.taints[world.target].append(f"{MAINTENANCE}={job}:NoSchedule")
    return Fault(
        "taint",
        f"The work on {world.target} is finished, but nobody removed its `{MAINTENANCE}` taint.",
        [_tainted(world), Clue(_TAINTS, f"a `{MAINTENANCE}` taint on {world.target}")],
        [f"kubectl taint node {world.target} {MAINTENANCE}-"],
    )


@variant("taint", "one node", _TAINTED, "reserved")
def mistyped_taint(world: World) -> Fault:
    wrong = world.dice.pick("taint", (world.pool.capitalize(), f"{world.pool}-pool"))
    world.taints[world.target][0] = f"dedicated={wrong}:NoSchedule"
    return Fault(
        "taint",
        f"{world.target} was rebuilt with the taint `dedicated={wrong}`, but the pod tolerates "
        f"`dedicated={world.pool}`.",
        [
            _tainted(world),
            Clue(_TAINTS, f"that the taint on {world.target} has a different value"),
        ],
        [f"kubectl taint node {world.target} {world.reservation} --overwrite"],
    )


@variant("taint", "every pod", _TAINTED, "reserved")
def wrong_toleration(world: World) -> Fault:
    (sound,) = world.spec["tolerations"]
    slips = (
        ({"effect": "NoExecute"}, "has the effect `NoExecute`, but the taint has `NoSchedule`"),
        ({"value": ""}, "has no value. Without `operator: Exists`, the values must be equal"),
        (
            {"key": "pool"},
            "has the key `pool`, but the taint has the key `dedicated`",
        ),
    )
    change, problem = world.dice.pick("toleration", slips)
    world.spec["tolerations"] = [sound | change]
    return Fault(
        "taint",
        f"The pod's toleration {problem}.",
        [
            _tainted(world),
            Clue(_TAINTS, f"`{world.reservation}` on the pool, as it should be"),
            template_field(world, "tolerations", "a toleration that nearly matches it"),
        ],
        [patch(world.name, {"tolerations": [sound]})],
    )


def _unmatched(world: World) -> Clue:
    return newest_pod(
        world, f"that over three nodes `{_UNMATCHED}`. The general pool has only three"
    )


@variant("labels", "one node", _UNMATCHED)
def mislabelled_node(world: World) -> Fault:
    wrong = world.dice.pick("label", (None, world.pool.capitalize(), "general"))
    world.relabelled["pool"] = wrong
    has = f"`pool={wrong}`" if wrong else "no `pool` label"
    return Fault(
        "labels",
        f"{world.target} was rebuilt with {has}, but the pod selects `pool={world.pool}`.",
        [_unmatched(world), Clue("kubectl get nodes -L pool", f"that {world.target} has {has}")],
        [f"kubectl label node {world.target} pool={world.pool} --overwrite"],
    )


@variant("labels", "every pod", _UNMATCHED)
def mistyped_selector(world: World) -> Fault:
    slips = (("pool", world.pool.capitalize()), ("nodepool", world.pool))
    key, value = world.dice.pick("selector", slips)
    world.spec["nodeSelector"] = {key: value}
    return Fault(
        "labels",
        f"The pod selects `{key}={value}`, but the nodes have `pool={world.pool}`.",
        [
            _unmatched(world),
            template_field(world, "nodeSelector", f"`{key}={value}`"),
            Clue(f"kubectl get nodes -l {key}={value}", "no node"),
        ],
        [patch(world.name, {"nodeSelector": {key: None} | {"pool": world.pool}})],
    )


@variant("labels", "every pod", _UNMATCHED)
def retired_hardware(world: World) -> Fault:
    key = "example.com/generation"
    for node in world.members:
        world.labels[node][key] = "6"
    required = {"nodeSelectorTerms": [label_term(key, "5")]}
    world.affinity.setdefault("nodeAffinity", {})[REQUIRED] = required
    return Fault(
        "labels",
        "The nodeSelector is right, but the node affinity must match too. It asks for old "
        "hardware, which has been replaced. `kubectl describe` does not print affinity.",
        [
            _unmatched(world),
            template_field(world, "affinity.nodeAffinity", f"that it requires `{key}=5`"),
            Clue(f"kubectl get nodes -L {key}", "that the pool's nodes are generation 6"),
        ],
        [patch(world.name, {"affinity": {"nodeAffinity": {REQUIRED: None}}})],
    )


@variant("volume", "one node", "PersistentVolume's node affinity", "catalog")
def unreachable_volume(world: World) -> Fault:
    key, value = SYNCED
    world.relabelled[key] = world.dice.pick("synced", (None, "true"))
    return Fault(
        "volume",
        f"Only nodes with `{key}={value}` can use the volume. The volume's note says that "
        f"{world.target} has the data, but the node was rebuilt without that label.",
        [
            newest_pod(world, "that a node `didn't match PersistentVolume's node affinity`"),
            Clue("kubectl describe pv catalog-data", f"that it wants the label `{key}={value}`"),
            Clue(f"kubectl get nodes -L {key}", f"that {world.target} does not have that label"),
        ],
        [f"kubectl label node {world.target} {key}={value} --overwrite"],
        {"labels": _WHICH_RULE, "claim": "Storage is involved, but the claim has its volume."},
    )


@variant("spread", "one node", _SKEWED, "zones")
def lost_zone(world: World) -> Fault:
    elsewhere = next(zone_of(node) for node in world.members if node != world.target)
    # With another zone's label it could take a replica, which would hide its own zone's lost cache.
    lacks_cache = (
        "cache" in world.needs and not world.neighbour(cache_in(world.target))["spec"]["replicas"]
    )
    wrong = None if lacks_cache else world.dice.pick("zone", (None, elsewhere))
    world.relabelled[ZONE] = wrong
    has = f"the label of {wrong}" if wrong else "no zone label"
    return Fault(
        "spread",
        f"{world.target} has {has}, so the pool seems to have only two zones. With "
        "`minDomains: 3`, each of those zones can then have only one replica.",
        [
            newest_pod(world, f"that the pool's nodes `{_SKEWED}`"),
            Clue(f"kubectl get nodes -L pool,{ZONE}", f"that {world.target} has {has}"),
        ],
        [f"kubectl label node {world.target} {ZONE}={zone_of(world.target)} --overwrite"],
        {"labels": _WHICH_RULE},
    )


@variant("spread", "every pod", "missing required label", "zones")
def retired_zone_key(world: World) -> Fault:
    old = "failure-domain.beta.kubernetes.io/zone"
    world.spec["topologySpreadConstraints"][0]["topologyKey"] = old
    path = "/spec/template/spec/topologySpreadConstraints/0/topologyKey"
    change = f'[{{"op":"replace","path":"{path}","value":"{ZONE}"}}]'
    return Fault(
        "spread",
        f"The spread constraint uses the old label `{old}`, which no node has. With "
        "`DoNotSchedule`, a node without that label cannot take the pod.",
        [
            newest_pod(world, f"`{_SKEWED} (missing required label)`"),
            template_field(world, "topologySpreadConstraints", f"a key other than `{ZONE}`"),
        ],
        [f"kubectl patch deployment {world.name} --type=json -p '{change}'"],
        {"labels": _WHICH_RULE},
    )
