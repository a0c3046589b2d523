"""Taints and tolerations, as the scheduler reads them."""

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichChange, WhichNodes
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, node
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.spec_parts import selects, tolerates
from lab_helpers.model.objects import Obj


def _tainted(*taints: str) -> Worker:
    return node(taints=taints)


def _which_nodes(draw: Draw, workers: list[Worker], *tolerations: Obj) -> PuzzleForm:
    return WhichNodes(Situation(workers, App(draw.name(), tolerates(*tolerations))))


def toleration_alone(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    given = [_tainted(t.taint()), _tainted(u.taint()), node()]
    return _which_nodes(draw, draw.workers(given, given, 4), t.toleration())


def soft_taint(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    given = [_tainted(t.taint("PreferNoSchedule")), _tainted(u.taint())]
    workers = draw.workers(given, [node(), node(), _tainted(u.taint("NoExecute"))], 4)
    return _which_nodes(draw, workers, *draw.one([], [u.toleration()]))


def other_value(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    given = [_tainted(t.taint()), _tainted(t.taint(value=t.other))]
    workers = draw.workers(given, [node(), _tainted(t.taint(value=t.third)), given[0]], 4)
    return _which_nodes(draw, workers, t.toleration())


def selector_alone(draw: Draw) -> PuzzleForm:
    (t,), (a,) = draw.taints(1), draw.labels(1)
    others = [node(a.yes), node(a.yes), node(a.no, taints=[t.taint()])]
    workers = draw.workers([node(a.yes, taints=[t.taint()]), node(a.no)], others, 4)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes))))


def no_value(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    given = [_tainted(t.taint()), _tainted(t.taint(value="")), _tainted(u.taint())]
    workers = draw.workers(given, [node(), _tainted(u.taint(value=u.other))], 5)
    return _which_nodes(draw, workers, *draw.shuffled([t.toleration(value=""), u.any_value()]))


def two_effects(draw: Draw, names_an_effect: bool = True) -> PuzzleForm:
    t, u = draw.taints(2)
    given = [_tainted(t.taint()), _tainted(t.taint("NoExecute")), _tainted(u.taint())]
    workers = draw.workers(given, [node(), _tainted(t.taint(value=t.other)), node()], 5)
    effect = draw.one("NoSchedule", "NoExecute") if names_an_effect else ""
    return _which_nodes(draw, workers, t.toleration(effect))


def no_effect(draw: Draw) -> PuzzleForm:
    return two_effects(draw, names_an_effect=False)


def two_taints(draw: Draw) -> PuzzleForm:
    t, u, v = draw.taints(3)
    given = [_tainted(t.taint(), u.taint()), _tainted(t.taint())]
    others = [node(), _tainted(u.taint()), _tainted(t.taint(), v.taint()), _tainted(v.taint())]
    return _which_nodes(draw, draw.workers(given, others, 5), t.toleration(), v.toleration())


def taint_without_label(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    given = [_tainted(t.taint()), node(t.yes, taints=[t.taint()]), node()]
    workers = draw.workers(given, [node(t.yes), node(t.no, taints=[t.taint(value=t.other)])], 5)
    pod = App(draw.name(), selects(t.yes) | tolerates(t.toleration()))
    return WhichNodes(Situation(workers, pod))


def tolerates_everything(draw: Draw) -> PuzzleForm:
    """Its selector keeps it off the control plane, which no answer may turn on."""
    (t,), (a,) = draw.taints(1), draw.labels(1)
    given = [node(a.yes, cordoned=True), node(a.yes, taints=[t.taint("NoExecute")]), node(a.no)]
    workers = draw.workers(given, [node(a.yes), node(a.no, cordoned=True)], 5)
    everything = draw.one({"operator": "Exists"}, {"operator": "Exists", "effect": "NoSchedule"})
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes) | tolerates(everything))))


def time_limit(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    evicting = t.taint("NoExecute")
    given = [_tainted(evicting), _tainted(t.taint(), evicting)]
    workers = draw.workers(given, [node(), _tainted(u.taint("NoExecute")), _tainted(t.taint())], 5)
    limited = t.toleration("NoExecute", tolerationSeconds=draw.one(600, 900, 3600))
    return _which_nodes(draw, workers, limited)


def cure_for_two_taints(draw: Draw) -> PuzzleForm:
    t, u, v = draw.taints(3)
    (a,) = draw.labels(1)
    given = [
        node(a.yes, taints=[t.taint(), u.taint()]),
        node(a.no, taints=[t.taint()]),
        node(a.yes, taints=draw.one([v.taint()], [v.taint()], [u.taint(), v.taint()])),
    ]
    workers = draw.workers(given, [node(a.no), node(a.nor, taints=[u.taint()])], 4)
    options = [changes.tolerate(trait.toleration()) for trait in draw.shuffled([t, u, v])]
    return WhichChange(Situation(workers, App(draw.name(), selects(a.yes))), options)


def cure_by_selector(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    (a,) = draw.labels(1)
    others = [node(a.no, taints=[u.taint()]), node(a.no, cordoned=True)]
    workers = draw.workers([node(a.yes, taints=[t.taint()])], others, 4)
    near_misses = [t.toleration(value=""), t.toleration("NoExecute"), t.toleration(value=t.other)]
    first, second = draw.some(near_misses, 2)
    tolerations = [first, draw.one(t.toleration(""), t.any_value(), second)]
    options = [changes.select(a.yes), *map(changes.tolerate, tolerations)]
    return WhichChange(Situation(workers, App(draw.name())), draw.shuffled(options))


RECIPES: Recipes = {
    1: {
        "toleration-attracts": toleration_alone,
        "prefer-blocks": soft_taint,
        "any-value": other_value,
        "selector-beats-taint": selector_alone,
    },
    2: {
        "no-value-is-any": no_value,
        "any-effect": two_effects,
        "no-effect-is-none": no_effect,
        "one-toleration": two_taints,
        "taint-is-a-label": taint_without_label,
    },
    3: {
        "cordon-stops-all": tolerates_everything,
        "seconds-keep-out": time_limit,
        "one-toleration": cure_for_two_taints,
        "selector-beats-taint": cure_by_selector,
    },
}
