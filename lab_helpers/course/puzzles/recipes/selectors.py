"""Labels and nodeSelector."""

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichChange, WhichNodes
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, Trait, node
from lab_helpers.course.puzzles.recipes.eviction import relabelled_node
from lab_helpers.course.puzzles.situation import App, Situation
from lab_helpers.course.spec_parts import selects


def _in_capitals(trait: Trait) -> dict[str, str]:
    return {trait.key: trait.value.upper()}


def two_labels(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    both, halves = node(a.yes, b.yes), [node(a.yes, b.no), node(a.no, b.yes)]
    workers = draw.workers(halves, [both, both, node(a.no, b.no), node(a.yes, b.nor)], 4)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes, b.yes))))


def extra_labels(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    workers = draw.workers(
        [node(a.yes), node(a.yes, b.yes), node(a.no)], [node(a.no, b.yes), node(a.yes, b.no)], 4
    )
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes))))


def unlabelled_node(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    workers = draw.workers([node(a.yes), node(a.no), node()], [node(a.yes), node(a.nor), node()], 4)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes))))


def capitals(draw: Draw) -> PuzzleForm:
    (a,) = draw.labels(1)
    workers = draw.workers([node(_in_capitals(a)), node(a.no)], [node(a.yes), node(a.nor)], 4)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes))))


def no_node_has_both(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    others = [node(a.no, b.no), node(a.yes), node(b.yes), node(a.nor, b.yes)]
    workers = draw.workers([node(a.yes, b.no), node(a.no, b.yes)], others, 5)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes, b.yes))))


def labelled_pod(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    others = [node(a.no, b.no), node(a.yes), node(a.yes, b.yes)]
    workers = draw.workers([node(a.yes, b.yes), node(a.yes, b.no), node(a.no, b.yes)], others, 5)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes), labels=b.yes)))


def cordoned_match(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    others = [node(a.yes, b.yes), node(a.no, b.yes), node(a.no, b.no, cordoned=True)]
    workers = draw.workers([node(a.yes, b.yes, cordoned=True), node(a.yes, b.no)], others, 5)
    return WhichNodes(Situation(workers, App(draw.name(), selects(a.yes, b.yes))))


def full_match(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    full, busy = node(a.yes, b.yes), node(draw.one(a.yes, a.yes, a.no), b.yes)
    others = [node(a.yes, b.yes), node(a.yes), node(a.no, b.yes), node(a.yes, b.yes, cordoned=True)]
    workers = draw.workers([full, busy], others, 5)
    # Far from the limit either way, since the system's own pods take a tenth of each node.
    tenants = [
        App(draw.name(), nodes=[full.name], cpu="700m"),
        App(draw.name(), nodes=[busy.name], cpu="200m"),
    ]
    pod = App(draw.name(), selects(a.yes, b.yes), cpu=draw.one("400m", "500m"))
    return WhichNodes(Situation(workers, pod, tenants))


def cure_behind_a_cordon(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    closed, far = node(a.yes, b.no, cordoned=True), node(a.no, b.no)
    near = node(a.no, draw.one(b.yes, b.yes, b.nor))
    workers = draw.workers([closed, near, far], [node(a.nor, b.nor), node(a.nor)], 4)
    options = [
        changes.label(closed, b.yes),
        changes.label(near, a.yes),
        draw.one(changes.label(far, a.yes), changes.cordon(closed, False)),
    ]
    pod = App(draw.name(), selects(a.yes, b.yes))
    return WhichChange(Situation(workers, pod), draw.shuffled(options))


def cure_in_capitals(draw: Draw) -> PuzzleForm:
    a, b = draw.labels(2)
    loud, near = node(_in_capitals(a)), node(draw.one(a.yes, a.yes, a.nor))
    workers = draw.workers([loud, near], [node(a.no, b.no), node(a.no), node(b.no)], 4)
    options = [changes.label(loud, b.yes), changes.label(near, b.yes), changes.unselect(a.key)]
    pod = App(draw.name(), selects(a.yes, b.yes))
    return WhichChange(Situation(workers, pod), draw.shuffled(options))


RECIPES: Recipes = {
    1: {
        "any-label": two_labels,
        "label-reserves": extra_labels,
        "missing-label-passes": unlabelled_node,
        "any-case": capitals,
    },
    2: {
        "selector-is-a-wish": no_node_has_both,
        "pod-labels-choose": labelled_pod,
        "selector-beats-cordon": cordoned_match,
        "label-change-evicts": relabelled_node,
    },
    3: {
        "room-does-not-matter": full_match,
        "selector-beats-cordon": cure_behind_a_cordon,
        "any-case": cure_in_capitals,
    },
}
