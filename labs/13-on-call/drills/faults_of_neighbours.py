"""Faults in which another workload is in the way, or is missing."""

from lab_helpers.course.authoring import HOSTNAME, ZONE, Clue, Fault, Obj

from .needs import cache_in
from .objects import pod_labels, pod_rule, pod_spec
from .variants import newest_pod, patch, template_field, variant
from .world import GENERAL, World, zone_of

_NO_PORT = "didn't have free ports"
_NOT_NEAR = "didn't match pod affinity rules"
_TOO_NEAR = "didn't match pod anti-affinity rules"
_REPELLED = "didn't satisfy existing pods anti-affinity rules"
_WHOSE_RULE = "The cause is an anti-affinity rule. But which workload has that rule?"
# Either leaves less than the smallest replica needs, and enough for four small neighbours.
_MOST_OF_A_NODE = {"cpu": "775m", "memory": "800Mi"}


def _intruder(
    world: World, name: str, requests: dict[str, str] | None = None
) -> tuple[Obj, Clue, list[str]]:
    """A workload on the target that may go, or must only move. With its note, and the repair."""
    if world.dice.pick(f"{name} is needed", (True, False)):
        note = f"This is in use, so it must keep running. You may move it to the {GENERAL} pool."
        moving = ("nodeSelector", "nodeAffinity", "tolerations")
        obj = world.add_neighbour(name, world.target, "may move", note, requests, may_change=moving)
        repair = patch(name, {"nodeSelector": {HOSTNAME: None, "pool": GENERAL}})
        allowed = "that it must keep running, but may move"
    else:
        note = "This was for a test that ended last week. You may delete it."
        obj = world.add_neighbour(name, world.target, "may go", note, requests)
        repair, allowed = f"kubectl delete deployment {name}", "that it may be deleted"
    return obj, Clue(f"kubectl describe deployment {name}", f"a note {allowed}"), [repair]


def _on_target(world: World, options: str, shows: str) -> Clue:
    return Clue(f"kubectl get pods --field-selector spec.nodeName={world.target} {options}", shows)


def _bare_node(world: World) -> Clue:
    return Clue(f"kubectl get pods -l app={world.name} -o wide", f"no pod on {world.target}")


@variant("host-port", "one node", _NO_PORT, "port")
def port_taken(world: World) -> Fault:
    name = world.dice.pick("port holder", ("tls-proxy", "echo-server", "packet-tap"))
    obj, note, repair = _intruder(world, name)
    pod_spec(obj)["containers"][0]["ports"] = [{"containerPort": 8080, "hostPort": world.port}]
    columns = "-o 'custom-columns=NAME:.metadata.name,PORTS:.spec.containers[*].ports'"
    return Fault(
        "host-port",
        f"`{name}` uses TCP port {world.port} on {world.target}.",
        [
            newest_pod(world, f"that three nodes `{_NO_PORT}`. Replicas explain only two"),
            _bare_node(world),
            _on_target(world, columns, f"that `{name}` has the port there"),
            note,
        ],
        repair,
    )


def _crowded(world: World, name: str, resource: str) -> list[Clue]:
    return [
        newest_pod(world, f"`Insufficient {resource}` on one node"),
        _bare_node(world),
        Clue(
            f"kubectl describe node {world.target}",
            f"that `{name}` requests most of the {resource}",
        ),
    ]


@variant("room", "one node", "Insufficient")
def room_taken(world: World) -> Fault:
    name = world.dice.pick("hog", ("profiler", "data-export", "replay"))
    resource = world.dice.pick("resource", ("cpu", "memory"))
    _, note, repair = _intruder(world, name, {resource: _MOST_OF_A_NODE[resource]})
    return Fault(
        "room",
        f"`{name}` requests most of the {resource} of {world.target}.",
        [*_crowded(world, name, resource), note],
        repair,
    )


@variant("room", "one node", "Insufficient")
def room_reserved_in_vain(world: World) -> Fault:
    amounts = (("cpu", "100m", 100), ("memory", "128Mi", 128 * 2**20))
    resource, enough, amount = world.dice.pick("resource", amounts)
    note = (
        f"It must keep running on this node. It needs {enough} of {resource}. The rest of its "
        "request was for work that has finished, so you may lower the request."
    )
    requests = {resource: _MOST_OF_A_NODE[resource]}
    needs = {resource: amount}
    world.add_neighbour(
        "indexer", world.target, "stays", note, requests, needs=needs, may_change=("requests",)
    )
    return Fault(
        "room",
        f"`indexer` requests most of the {resource} of {world.target}, but needs only a little. "
        "The scheduler counts requests, and not real use.",
        [
            *_crowded(world, "indexer", resource),
            Clue("kubectl describe deployment indexer", f"a note that {enough} is enough"),
        ],
        [f"kubectl set resources deployment indexer --requests={resource}={enough}"],
    )


@variant("pod-affinity", "one node", _NOT_NEAR, "cache")
def cache_switched_off(world: World) -> Fault:
    cache = cache_in(world.target)
    world.neighbour(cache)["spec"]["replicas"] = 0
    return Fault(
        "pod-affinity",
        f"`{cache}` was scaled to zero, so {zone_of(world.target)} has no cache for the pod.",
        [
            newest_pod(world, f"that a node `{_NOT_NEAR}`"),
            template_field(world, "affinity.podAffinity", "that it wants `role=cache` in its zone"),
            Clue("kubectl get deployments", f"that `{cache}` has no replica"),
        ],
        [f"kubectl scale deployment {cache} --replicas=1"],
    )


@variant("pod-affinity", "every pod", _NOT_NEAR, "cache")
def cache_renamed(world: World) -> Fault:
    key, value = world.dice.pick("old label", (("role", "redis"), ("tier", "cache")))
    world.affinity["podAffinity"] = pod_rule(ZONE, {key: value})
    return Fault(
        "pod-affinity",
        f"The pod must be near a pod with `{key}={value}`, but the caches have `role=cache`.",
        [
            newest_pod(world, f"that the pool's nodes `{_NOT_NEAR}`"),
            template_field(world, "affinity.podAffinity", f"that it wants `{key}={value}`"),
            Clue("kubectl get pods --show-labels", "that no pod has that label"),
        ],
        [patch(world.name, {"affinity": {"podAffinity": pod_rule(ZONE, {"role": "cache"})}})],
        {"labels": "A label is involved, but it is not a node's label."},
    )


@variant("anti-affinity", "one node", _TOO_NEAR, "hosts")
def selector_too_wide(world: World) -> Fault:
    name = f"{world.pool}-{world.dice.pick('teammate', ('audit', 'reports', 'webhooks'))}"
    note = "It must keep running on this node. You may change the labels of its pods."
    teammate = world.add_neighbour(name, world.target, note=note, may_change=("labels",))
    pod_labels(teammate)["team"] = world.pool
    sound = world.affinity["podAntiAffinity"]
    world.affinity["podAntiAffinity"] = pod_rule(HOSTNAME, {"team": world.pool})
    return Fault(
        "anti-affinity",
        f"The rule that keeps the replicas apart selects the whole team, so `{name}` on "
        f"{world.target} counts as a replica.",
        [
            newest_pod(world, f"that three nodes `{_TOO_NEAR}`. Replicas explain only two"),
            template_field(
                world, "affinity.podAntiAffinity", f"that it avoids `team={world.pool}`"
            ),
            Clue(f"kubectl get pods -l team={world.pool} -o wide", f"that `{name}` has that label"),
        ],
        [patch(world.name, {"affinity": {"podAntiAffinity": sound}})],
        {"repelled": _WHOSE_RULE},
    )


@variant("repelled", "one node", _REPELLED)
def unsociable_neighbour(world: World) -> Fault:
    name = world.dice.pick("loner", ("latency-probe", "benchmark", "canary-judge"))
    obj, note, repair = _intruder(world, name)
    pod_spec(obj)["affinity"] = {"podAntiAffinity": pod_rule(HOSTNAME, {"app": world.name})}
    columns = "-o 'custom-columns=NAME:.metadata.name,AVOIDS:.spec.affinity.podAntiAffinity'"
    return Fault(
        "repelled",
        f"`{name}` on {world.target} has an anti-affinity rule against `{world.name}`. The rule "
        f"also keeps `{world.name}` away, although its own manifest does not show it.",
        [
            newest_pod(world, f"that a node `{_REPELLED}`"),
            _bare_node(world),
            _on_target(world, columns, f"that `{name}` avoids `app={world.name}`"),
            note,
        ],
        repair,
        {"anti-affinity": _WHOSE_RULE},
    )
