"""What a change to a node does to the pods that run on it."""

from lab_helpers.course.puzzles import changes
from lab_helpers.course.puzzles.changes import Alteration
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichPodsGo
from lab_helpers.course.puzzles.recipes.draw import Draw, Recipes, Trait, node
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.spec_parts import selects, tolerates
from lab_helpers.model.objects import Obj

# A learner waits for these in real time. They are far enough apart to tell on a busy machine.
_SHORT, _LONG = 4, 8


def _for(trait: Trait, seconds: int | None = None) -> Obj:
    return trait.toleration("NoExecute", tolerationSeconds="" if seconds is None else seconds)


def _pod(draw: Draw, *tolerations: Obj) -> App:
    return App(draw.name(), tolerates(*tolerations))


def _plain_pod(draw: Draw, taint: Trait) -> App:
    """Of any fate, so that nobody can count on one pod of each."""
    return _pod(draw, *draw.one([], [_for(taint)], [_for(taint, _SHORT)]))


def _only_node(draw: Draw, *labels: dict[str, str]) -> Worker:
    return draw.zones([node(*labels)])[0]


def _which_pods(draw: Draw, worker: Worker, pods: list[App], *events: Alteration) -> PuzzleForm:
    first, *others = draw.shuffled(pods)
    for pod in pods:
        pod.nodes = [worker.name]
    return WhichPodsGo(Situation([worker], first, others), list(events))


def _after_taints(draw: Draw, pods: list[App], *taints: str) -> PuzzleForm:
    worker = _only_node(draw)
    return _which_pods(draw, worker, pods, changes.taint(worker, *taints))


def three_tolerations(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    third = _pod(draw, _for(draw.one(t, u), draw.one(None, _SHORT)))
    pods = [_plain_pod(draw, t), _plain_pod(draw, t), third]
    return _after_taints(draw, pods, t.taint("NoExecute"))


def no_schedule(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    pods = [_pod(draw), _pod(draw, t.toleration()), _pod(draw, _for(t, _SHORT))]
    return _after_taints(draw, pods, t.taint())


def cordon_and_taint(draw: Draw) -> PuzzleForm:
    (t,), worker = draw.taints(1), _only_node(draw)
    pods = [_plain_pod(draw, t), _plain_pod(draw, t), _pod(draw, _for(t, _SHORT))]
    events = [changes.cordon(worker), *draw.one([], [changes.taint(worker, t.taint("NoExecute"))])]
    return _which_pods(draw, worker, pods, *events)


def other_effect(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    pods = [_pod(draw, t.toleration()), _pod(draw, t.toleration("")), _plain_pod(draw, t)]
    return _after_taints(draw, pods, t.taint("NoExecute"))


def other_value(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    near_miss = _for(t, draw.one(None, _SHORT)) | {"value": t.other}
    pods = [
        _pod(draw, near_miss),
        _pod(draw, t.any_value("NoExecute")),
        _plain_pod(draw, t),
    ]
    return _after_taints(draw, pods, t.taint("NoExecute"))


def with_a_budget(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    guarded = _pod(draw, *draw.one([], [_for(t, _SHORT)]))
    guarded.has_budget = True
    pods = [guarded, _plain_pod(draw, t), _pod(draw, draw.one(t.toleration(), _for(t, _SHORT)))]
    return _after_taints(draw, pods, t.taint("NoExecute"))


def with_a_daemon_set(draw: Draw) -> PuzzleForm:
    (t,) = draw.taints(1)
    agent = _pod(draw, *draw.one([], [t.toleration()]))
    agent.kind = "DaemonSet"
    pods = [agent, _plain_pod(draw, t), _pod(draw, draw.one(t.toleration(""), _for(t)))]
    return _after_taints(draw, pods, t.taint("NoExecute"))


def two_evicting_taints(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    limits = draw.one((_SHORT, _LONG), (_LONG, _SHORT), (None, _SHORT), (_SHORT, None))
    pods = [
        _pod(draw, _for(t, draw.one(None, _SHORT))),
        _pod(draw, _for(t, limits[0]), _for(u, limits[1])),
        _pod(draw, *draw.one([_for(t), _for(u)], [_for(t), u.toleration()], [_for(u, _SHORT)])),
    ]
    return _after_taints(draw, pods, t.taint("NoExecute"), u.taint("NoExecute"))


def two_effects(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    pods = [
        _pod(draw, _for(t, draw.one(None, _SHORT))),
        _pod(draw, u.toleration(), *draw.one([], [t.toleration()])),
        _pod(draw, u.toleration(), _for(t, draw.one(None, _SHORT))),
    ]
    return _after_taints(draw, pods, *draw.shuffled([t.taint("NoExecute"), u.taint()]))


def two_taints_and_no_effect(draw: Draw) -> PuzzleForm:
    t, u = draw.taints(2)
    pods = [
        _pod(draw, t.any_value(""), _for(u, draw.one(None, _SHORT))),
        _pod(draw, t.toleration("", value=""), u.toleration("")),
        _pod(draw, _for(t, _SHORT), draw.one(_for(u), u.toleration())),
    ]
    return _after_taints(draw, pods, t.taint("NoExecute"), u.taint("NoExecute"))


def relabelled_node(draw: Draw, has_daemon_set: bool = False) -> PuzzleForm:
    a, b = draw.labels(2)
    worker = _only_node(draw, a.yes, b.yes)
    pods = [App(draw.name(), selects(*traits)) for traits in ([a.yes], [b.yes], [a.yes, b.yes])]
    if has_daemon_set:
        pods[draw.one(0, 2)].kind = "DaemonSet"
        pods[1].kind = draw.one("Pod", "DaemonSet")
    event = draw.one(changes.unlabel(worker, a.key), changes.label(worker, a.no))
    return _which_pods(draw, worker, pods, event)


RECIPES: Recipes = {
    1: {
        "tolerated-is-for-good": three_tolerations,
        "no-seconds-is-zero": three_tolerations,
        "no-schedule-evicts": no_schedule,
        "cordon-evicts": cordon_and_taint,
    },
    2: {
        "any-effect": other_effect,
        "any-value": other_value,
        "budget-protects": with_a_budget,
        "daemon-set-is-exempt": with_a_daemon_set,
    },
    3: {
        "one-toleration": two_evicting_taints,
        "no-schedule-evicts": two_effects,
        "no-effect-is-none": two_taints_and_no_effect,
    },
}
