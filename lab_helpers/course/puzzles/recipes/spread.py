"""Topology spread."""

from collections.abc import Sequence
from functools import partial

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichChange, WhichNodes
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, node, zoneless
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.spec_parts import constraint, selects, spreads
from lab_helpers.model.objects import HOSTNAME, ZONE

Zones = list[list[Worker]]


def _plain_zones(draw: Draw, number: int = 3) -> Zones:
    return [
        [node() for _ in range(size)] for size in draw.shuffled([2, draw.one(1, 2), 1][:number])
    ]


def _hosts(draw: Draw, zones: Zones, counts: Sequence[int]) -> list[str]:
    """So many pods for each zone, on any of its nodes."""
    pairs = zip(zones, counts, strict=False)
    return sorted(draw.one(*zone).name for zone, number in pairs for _ in range(number))


def _spread_app(draw: Draw, hosts: list[str], max_skew: int = 1, **fields: object) -> App:
    name = draw.name()
    return App(
        name, spreads(constraint(name, ZONE, maxSkew=max_skew, **fields)), hosts, "ReplicaSet"
    )


def uneven_zones(draw: Draw, skews: tuple[int, ...], **fields: object) -> PuzzleForm:
    zones = _plain_zones(draw)
    workers = draw.zones(*zones)
    counts = draw.one((1, 1, 0), (1, 0, 0), (2, 1, 0), (2, 1, 1), (2, 2, 1), (3, 2, 1), (2, 0, 0))
    app = _spread_app(draw, _hosts(draw, zones, counts), draw.one(*skews), **fields)
    return WhichNodes(Situation(workers, app))


def closed_zone(draw: Draw, **fields: object) -> PuzzleForm:
    (t,) = draw.taints(1)
    zones = _plain_zones(draw, 2)
    tainted = node(taints=[t.taint()])
    workers = draw.zones(*zones, [tainted if fields else draw.one(tainted, node(cordoned=True))])
    hosts = _hosts(draw, zones, draw.one((1, 1), (2, 1), (2, 2), (3, 2)))
    return WhichNodes(Situation(workers, _spread_app(draw, hosts, draw.one(1, 2), **fields)))


def unselected_zone(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    first, second = [node(a.yes)], [node(a.yes) for _ in range(draw.one(1, 2))]
    workers = draw.zones([*first, *draw.one([], [node(a.no)])], second, [node(a.no)])
    app = _spread_app(draw, _hosts(draw, [first, second], draw.one((1, 1), (2, 1), (1, 2), (2, 2))))
    app.rules = selects(a.yes) | app.rules
    return WhichNodes(Situation(workers, app))


def with_strangers(draw: Draw) -> PuzzleForm:
    zones = _plain_zones(draw)
    workers = draw.zones(*zones)
    app = _spread_app(draw, _hosts(draw, zones, draw.one((1, 1, 0), (1, 0, 0), (2, 1, 1))))
    others = _hosts(draw, zones, draw.one((0, 0, 2), (0, 1, 2), (0, 0, 1)))
    return WhichNodes(Situation(workers, app, [App(draw.name(), {}, others, "ReplicaSet")]))


def node_without_a_zone(draw: Draw) -> PuzzleForm:
    zones = _plain_zones(draw, 2)
    workers = [*draw.zones(*zones), zoneless()]
    hosts = _hosts(draw, zones, draw.one((1, 1), (2, 1), (2, 2)))
    return WhichNodes(Situation(workers, _spread_app(draw, hosts)))


def too_few_zones(draw: Draw) -> PuzzleForm:
    zones = _plain_zones(draw, 2)
    workers = draw.zones(*zones)
    hosts = _hosts(draw, zones, draw.one((1, 1), (2, 1), (2, 2), (3, 2)))
    return WhichNodes(Situation(workers, _spread_app(draw, hosts, draw.one(1, 2, 3), minDomains=3)))


def zones_and_nodes(draw: Draw) -> PuzzleForm:
    zones = _plain_zones(draw)
    workers = draw.zones(*zones)
    app = _spread_app(draw, _hosts(draw, zones, draw.one((1, 1, 1), (2, 1, 1), (2, 2, 1))))
    app.rules["topologySpreadConstraints"].append(constraint(app.name, HOSTNAME))
    return WhichNodes(Situation(workers, app))


def cure_for_a_closed_zone(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    zones, spare = [[node()], [node()]], node(cordoned=True)
    workers = draw.zones([*zones[0], spare], zones[1], [node(taints=[t.taint()])])
    app = _spread_app(draw, _hosts(draw, zones, (2, 2)))
    no_cures = [
        changes.cordon(spare, False),
        changes.set_in_constraint("maxSkew", 2),
        changes.set_in_constraint("minDomains", 2),
        changes.set_in_constraint("nodeAffinityPolicy", "Honor"),
    ]
    options = [changes.set_in_constraint("nodeTaintsPolicy", "Honor"), *draw.some(no_cures, 2)]
    return WhichChange(Situation(workers, app), draw.shuffled(options))


def honoured_taints(draw: Draw) -> PuzzleForm:
    if draw.one(True, False):
        return closed_zone(draw, nodeTaintsPolicy="Honor")
    return cure_for_a_closed_zone(draw)


def cure_by_skew(draw: Draw) -> PuzzleForm:
    zones, closed = [[node()], [node()]], node(cordoned=True)
    spare = node(cordoned=True)
    workers = draw.zones([*zones[0], spare], zones[1], [closed])
    most = draw.one(2, 3)
    app = _spread_app(draw, _hosts(draw, zones, (most, draw.one(most, 3))))
    options = [
        changes.set_in_constraint("maxSkew", most),
        changes.cordon(spare, False),
        draw.one(changes.cordon(closed, False), changes.set_in_constraint("minDomains", 2)),
    ]
    return WhichChange(Situation(workers, app), draw.shuffled(options))


RECIPES: Recipes = {
    1: {
        "skew-before-landing": partial(uneven_zones, skews=(1, 2)),
        "only-the-emptiest": partial(uneven_zones, skews=(2,)),
        "spread-is-by-node": partial(uneven_zones, skews=(1,)),
        "soft-spread-filters": partial(
            uneven_zones, skews=(1,), whenUnsatisfiable="ScheduleAnyway"
        ),
    },
    2: {
        "closed-zone-drops-out": closed_zone,
        "unselected-zone-counts": unselected_zone,
        "all-pods-count": with_strangers,
        "no-key-is-a-domain": node_without_a_zone,
    },
    3: {
        "min-domains-is-a-wish": too_few_zones,
        "tainted-zone-always-counts": honoured_taints,
        "zones-come-first": zones_and_nodes,
        "skew-before-landing": cure_by_skew,
    },
}
