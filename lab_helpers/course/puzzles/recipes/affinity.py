"""Node affinity, and affinity to other pods."""

from functools import partial

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichChange, WhichNodes
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, Trait, node, zoneless
from lab_helpers.course.puzzles.recipes.eviction import relabelled_node
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.spec_parts import expression, near, node_affinity, selects, with_affinity
from lab_helpers.model.objects import ZONE, Obj


def _is(trait: Trait) -> Obj:
    return expression(trait.key, "In", trait.value)


def _every_mix(draw: Draw, a: Trait, b: Trait, size: int) -> list[Worker]:
    others = [node(a.yes, b.yes), node(a.yes, b.yes), node(a.nor, b.no), node(a.yes), node(b.yes)]
    return draw.workers([node(a.yes, b.no), node(a.no, b.yes), node(a.no, b.no)], others, size)


def not_in(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    workers = draw.workers([node(a.yes), node(a.no), node()], [node(a.nor), node(a.no), node()], 4)
    rule = expression(a.key, "NotIn", *draw.one([a.other], [a.other, a.third]))
    return WhichNodes(Situation(workers, App(draw.name(), with_affinity(node_affinity([rule])))))


def two_terms(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    pod = App(draw.name(), with_affinity(node_affinity([_is(a)], [_is(b)])))
    return WhichNodes(Situation(_every_mix(draw, a, b, 4), pod))


def two_requirements(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    second = draw.one(_is(b), expression(b.key, "In", b.value, b.third))
    pod = App(draw.name(), with_affinity(node_affinity([_is(a), second])))
    return WhichNodes(Situation(_every_mix(draw, a, b, 4), pod))


def only_preferred(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    others = [node(a.yes), node(a.nor), node(), node(a.no, cordoned=True)]
    workers = draw.workers([node(a.yes), node(a.no)], others, 4)
    return WhichNodes(
        Situation(workers, App(draw.name(), with_affinity(node_affinity(prefers=_is(a)))))
    )


def generations(draw: Draw, has_two_digits: bool) -> PuzzleForm:
    bound = draw.one(3, 4, 5, 6)
    numbers = [bound - 1, bound, bound + 1, draw.one(10, 12) if has_two_digits else bound + 2]
    nodes = [node({"generation": str(number)}) for number in numbers]
    workers = draw.workers(nodes, [node(), *nodes], 5 if has_two_digits else 4)
    rule = expression("generation", "Gt" if has_two_digits else draw.one("Gt", "Lt"), str(bound))
    return WhichNodes(Situation(workers, App(draw.name(), with_affinity(node_affinity([rule])))))


def selector_too(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    rule = draw.one(_is(b), expression(b.key, "NotIn", b.other))
    pod = App(draw.name(), selects(a.yes) | with_affinity(node_affinity([rule])))
    return WhichNodes(Situation(_every_mix(draw, a, b, 5), pod))


def required_and_preferred(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    pod = App(draw.name(), with_affinity(node_affinity([_is(a)], prefers=_is(b))))
    return WhichNodes(Situation(_every_mix(draw, a, b, 5), pod))


def near_a_pod(draw: Draw) -> PuzzleForm:
    host, elsewhere = node(), node()
    workers = draw.zones([host, node()], [elsewhere, node()], [node()])
    friend, stranger = App(draw.name(), nodes=[host.name]), App(draw.name(), nodes=[elsewhere.name])
    return WhichNodes(
        Situation(
            workers, App(draw.name(), with_affinity(near(friend.name, ZONE))), [friend, stranger]
        )
    )


def three_part_rule(draw: Draw) -> PuzzleForm:
    a, b, c = draw.labels(3)
    given = [node(a.yes, b.no), node(a.no, c.yes), node(a.yes, draw.one(b.yes, {}))]
    workers = draw.workers(
        given, [node(a.no, b.yes), node(b.no, c.yes), node(c.no), node(a.yes)], 5
    )
    terms = draw.shuffled([[_is(a), expression(b.key, "NotIn", b.other)], [_is(c)]])
    return WhichNodes(Situation(workers, App(draw.name(), with_affinity(node_affinity(*terms)))))


def other_namespace(draw: Draw) -> PuzzleForm:
    first, second = node(), node()
    workers = draw.zones([first, node()], [second, node()], [node()])
    name = draw.name()
    friends = [App(name, nodes=[first.name], namespace="platform")]
    friends += draw.one([], [App(name, nodes=[second.name])])
    return WhichNodes(
        Situation(workers, App(draw.name(), with_affinity(near(name, ZONE))), friends)
    )


def first_of_its_kind(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    workers = draw.workers([node(a.yes), node(a.no)], [node(a.yes), node(a.nor)], 4)
    workers += draw.one([], [zoneless()])
    name = draw.name()
    return WhichNodes(
        Situation(
            workers, App(name, draw.one({}, selects(a.yes)) | with_affinity(near(name, ZONE)))
        )
    )


def cure_by_unlabelling(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    near_miss, far = node(a.no, b.yes), node(a.no, b.no)
    workers = draw.workers([near_miss, far], [node(a.yes, b.no), node(b.nor), node(a.no)], 4)
    options = [
        changes.unlabel(near_miss, a.key),
        changes.unlabel(far, a.key),
        changes.label(far, b.yes),
    ]
    pod = App(
        draw.name(), with_affinity(node_affinity([expression(a.key, "NotIn", a.other), _is(b)]))
    )
    return WhichChange(Situation(workers, pod), draw.shuffled(options))


RECIPES: Recipes = {
    1: {
        "not-in-needs-label": not_in,
        "all-terms": two_terms,
        "any-requirement": two_requirements,
        "preference-filters": only_preferred,
        "gt-includes": partial(generations, has_two_digits=False),
    },
    2: {
        "gt-compares-text": partial(generations, has_two_digits=True),
        "selector-or-affinity": selector_too,
        "preference-opens": required_and_preferred,
        "near-is-same-node": near_a_pod,
    },
    3: {
        "any-requirement": three_part_rule,
        "any-namespace": other_namespace,
        "first-pod-waits": first_of_its_kind,
        "not-in-needs-label": cure_by_unlabelling,
        "daemon-set-stays": partial(relabelled_node, has_daemon_set=True),
    },
}
