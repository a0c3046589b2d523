"""Anti-affinity, and the rollouts that it stops."""

from functools import partial

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.forms import PuzzleForm, WhetherItFinishes, WhichChange, WhichNodes
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, names_of, node, zoneless
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.spec_parts import apart, selects, with_affinity
from lab_helpers.model.objects import HOSTNAME, ZONE, Obj
from lab_helpers.model.workloads import TEMPLATE_HASH


def _limits(surge: int | str, unavailable: int | str) -> Obj:
    return {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}


def _plain_workers(draw: Draw, size: int) -> list[Worker]:
    return draw.workers([], [node()], size)


def _kept_apart(
    draw: Draw, kind: str, hosts: list[Worker], key: str = HOSTNAME, **fields: object
) -> App:
    name = draw.name()
    return App(name, with_affinity(apart(name, key, True, **fields)), names_of(hosts), kind)


def _zones_with_a_spare(draw: Draw, zones: int) -> tuple[list[Worker], list[Worker]]:
    """All the workers, and one of each zone."""
    hosts = [node() for _ in range(zones)]
    spares = [[node()], *(draw.one([], [node()]) for _ in hosts[1:])]
    return draw.zones(*([host, *more] for host, more in zip(hosts, spares, strict=True))), hosts


def one_on_each_node(draw: Draw, sizes: tuple[int, ...], strategies: tuple[Obj, ...]) -> PuzzleForm:
    workers = _plain_workers(draw, draw.one(*sizes))
    app = _kept_apart(draw, "Deployment", workers)
    app.strategy = dict(draw.one(*strategies))
    return WhetherItFinishes(Situation(workers, app))


def one_replica_too_many(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    hosts = [node() for _ in range(draw.one(2, 3))]
    workers = draw.workers(hosts, [node(cordoned=True), node(taints=[t.taint()])], draw.one(3, 4))
    return WhichNodes(Situation(workers, _kept_apart(draw, "ReplicaSet", hosts)))


def next_zone(draw: Draw) -> PuzzleForm:
    workers, hosts = _zones_with_a_spare(draw, 3)
    app = _kept_apart(draw, "ReplicaSet", hosts[: draw.one(1, 2)], ZONE)
    return WhichNodes(Situation(workers, app))


def only_preferred(draw: Draw) -> PuzzleForm:
    workers, name = _plain_workers(draw, 4), draw.name()
    hosts = draw.some(workers, draw.one(2, 3, 4))
    app = App(
        name, with_affinity(apart(name, HOSTNAME, is_required=False)), names_of(hosts), "ReplicaSet"
    )
    return WhichNodes(Situation(workers, app))


def rollout_by_zone(draw: Draw) -> PuzzleForm:
    workers, hosts = _zones_with_a_spare(draw, draw.one(2, 3))
    return WhetherItFinishes(Situation(workers, _kept_apart(draw, "Deployment", hosts, ZONE)))


def own_revision(draw: Draw, cpus: tuple[str, ...] = ("",)) -> PuzzleForm:
    workers = _plain_workers(draw, draw.one(2, 3))
    app = _kept_apart(draw, "Deployment", workers, matchLabelKeys=[TEMPLATE_HASH])
    app.cpu = draw.one(*cpus)
    return WhetherItFinishes(Situation(workers, app))


def closed_spare(draw: Draw) -> PuzzleForm:
    (t,), (a,) = draw.taints(1), draw.labels(1)
    hosts = [node(a.yes) for _ in range(draw.one(2, 3))]
    spares = [node(a.no), node(a.yes, cordoned=True), node(a.yes, taints=[t.taint()])]
    workers = draw.workers(hosts, spares, 4)
    app = _kept_apart(draw, "Deployment", hosts)
    app.rules = selects(a.yes) | app.rules
    return WhetherItFinishes(Situation(workers, app))


def unwelcome_pod(draw: Draw) -> PuzzleForm:
    workers, hosts = _zones_with_a_spare(draw, 3)
    pod = App(draw.name())
    rule = with_affinity(apart(pod.name, draw.one(ZONE, HOSTNAME)))
    neighbours = [App(draw.name(), rule, [hosts[0].name]), App(draw.name(), {}, [hosts[1].name])]
    return WhichNodes(Situation(workers, pod, neighbours))


def node_without_a_zone(draw: Draw) -> PuzzleForm:
    workers, hosts = _zones_with_a_spare(draw, 2)
    stray = zoneless()
    app = _kept_apart(draw, "ReplicaSet", draw.one(hosts, [hosts[0], stray], [*hosts, stray]), ZONE)
    return WhichNodes(Situation([*workers, stray], app))


def rollout_without_a_zone(draw: Draw) -> PuzzleForm:
    workers, hosts = _zones_with_a_spare(draw, 2)
    app = _kept_apart(draw, "Deployment", hosts, ZONE)
    return WhetherItFinishes(Situation([*workers, zoneless()], app))


def rule_removed(draw: Draw) -> PuzzleForm:
    workers = _plain_workers(draw, draw.one(2, 3))
    app = _kept_apart(draw, "Deployment", workers)
    app.old_rules, app.rules = app.rules, {}
    return WhetherItFinishes(Situation(workers, app))


def cure_in_another_zone(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    hosts, closed, tainted = [node(), node()], node(cordoned=True), node(taints=[t.taint()])
    first, second = draw.shuffled([closed, tainted])
    zones = draw.one([[hosts[1]], [second]], [[hosts[1]], [second]], [[hosts[1], second]])
    workers = draw.zones([hosts[0], first], *zones)
    options = [changes.cordon(closed, False), changes.untaint(tainted, t.taint())]
    options = draw.shuffled([*options, changes.drop_anti_affinity()])
    return WhichChange(Situation(workers, _kept_apart(draw, "ReplicaSet", hosts, ZONE)), options)


_WHOLE_PODS: tuple[Obj, ...] = ({}, _limits(1, 0), _limits(0, 1), _limits(1, 1))
_SHARES = (_limits("50%", "20%"), _limits("25%", "30%"), _limits("10%", "40%"), _limits(1, "50%"))

RECIPES: Recipes = {
    1: {
        "old-pod-goes-first": partial(one_on_each_node, sizes=(2, 3), strategies=_WHOLE_PODS),
        "always-needs-a-spare": partial(one_on_each_node, sizes=(3, 4), strategies=_WHOLE_PODS),
        "required-gives-way": one_replica_too_many,
        "apart-is-by-node": next_zone,
        "preferred-apart-filters": only_preferred,
    },
    2: {
        "apart-is-by-node": rollout_by_zone,
        "revisions-always-repel": own_revision,
        "empty-node-is-spare": closed_spare,
        "always-needs-a-spare": partial(one_on_each_node, sizes=(2, 3, 4), strategies=_SHARES),
        "only-own-rules": unwelcome_pod,
        "no-key-keeps-out": node_without_a_zone,
    },
    3: {
        "only-own-rules": rule_removed,
        "surge-needs-no-room": partial(own_revision, cpus=("600m", "700m")),
        "revisions-always-repel": partial(own_revision, cpus=("300m", "400m")),
        "no-key-keeps-out": rollout_without_a_zone,
        "apart-is-by-node": cure_in_another_zone,
    },
}
