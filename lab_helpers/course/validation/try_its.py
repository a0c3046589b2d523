"""Following each "Try it" on the board's controls, as a learner would."""

import re
from collections.abc import Iterator

from lab_helpers.board.controls.hand import Hand
from lab_helpers.board.controls.targets import PodAim
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import summaries
from lab_helpers.course.definitions import ControlAction, LabDefinition, TryIt, TryItStep
from lab_helpers.course.own_controls import controls_of
from lab_helpers.course.session import Session
from lab_helpers.course.try_it_words import AIM_LABELS, NEW_RULE
from lab_helpers.course.workload import Workload
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import Obj, is_system, name_of, node_of
from lab_helpers.model.pod_state import state_of

_VIEW = re.compile(r"(?P<name>\S+)(?: (?P<how>by|across) (?P<key>\S+))?")


def try_it_problems(lab: LabDefinition, cluster: Cluster) -> Iterator[str]:
    if not lab.try_its:
        return
    session = Session(cluster, lab)
    try:
        session.open()
        for try_it in lab.try_its.values():
            yield from _follow(session, try_it)
    finally:
        WatchCache.release(cluster.kube)


def _follow(session: Session, try_it: TryIt) -> Iterator[str]:
    """Stops at the first step that goes wrong, since the later ones build on it."""
    part = "the scene"
    try:
        session.start(try_it.scene) if try_it.scene else session.reset()
        hand = hand_for(session, try_it)
        for number, step in enumerate(try_it.steps, start=1):
            part = f"step {number}"
            take_step(session, hand, step)
    except SchedlabError as error:
        yield f"{part} of the Try it {try_it.name}: {error}"


def hand_for(session: Session, try_it: TryIt) -> Hand:
    board = session.lab.board_for(try_it.scene) | try_it.board
    names, own = board.get("controls", ()), controls_of(session.lab)
    return Hand(session, workload=board.get("workload"), controls=names, own=own)


def take_step(session: Session, hand: Hand, step: TryItStep) -> None:
    lines = {"preview": "", "result": ""}
    for action in step.do:
        _fill_in(hand, action)
        lines = {"preview": hand.preview, "result": ""}
        if action.press:
            lines["result"] = hand.press(action.press) or ""
            if lines["result"].startswith("refused") and "result" not in step.expect:
                raise SchedlabError(f"{action.press} was {lines['result']}")
    for view, wanted in step.expect.items():
        seen = lines[view] if view in lines else _placement(hand, view)
        if not (wanted in seen if view in lines else wanted == seen):
            raise SchedlabError(f"`{view}` should show {wanted!r}, and shows {seen!r}.")
    if step.holds:
        _require_true(session, step.holds)


def _require_true(session: Session, name: str) -> None:
    if not (holds := session.lab.function("experiments", name)):
        raise SchedlabError(f"experiments.py has no function `{name}`.")
    if holds(stage := session.stage()) is not True:
        pods = (pod for pod in stage.snapshot.pods if not is_system(pod))
        seen = "; ".join(f"{name_of(p)} {state_of(p)} on {node_of(p) or 'no node'}" for p in pods)
        raise SchedlabError(f"`{name}` in experiments.py was not true. The pods: {seen or 'none'}.")


def _fill_in(hand: Hand, action: ControlAction) -> None:
    hand.open(action.open)
    aims = {label: value for label, value in action.set.items() if label in AIM_LABELS}
    for label, value in aims.items():
        if isinstance(value, dict):
            hand.edit("target", _any_of(hand, value))
        else:
            hand.fill({label: value})
    try:
        if action.remove_rule:
            hand.on_rule("remove", action.remove_rule - 1)
        if action.rule == NEW_RULE:
            hand.add_rule()
        elif action.rule:
            hand.on_rule("rule", int(action.rule) - 1)
    except LookupError:
        raise SchedlabError(f"{action.open} lists no such rule.") from None
    hand.fill({label: value for label, value in action.set.items() if label not in aims})


def _any_of(hand: Hand, wanted: Obj) -> str:
    work = Workload.find(hand.snapshot, wanted.get("node_of") or wanted["pod_of"])
    pods = [pod for pod in work.running if wanted.get("node") in (None, node_of(pod))]
    if not pods:
        raise SchedlabError(f"No running pod fits {wanted}. {summaries.summary(work)}")
    return str(node_of(pods[0])) if "node_of" in wanted else PodAim.choice_of(pods[0])


def _placement(hand: Hand, view: str) -> str:
    """What `lab.where` would say, after the workload's name."""
    if not (match := _VIEW.fullmatch(view)):
        raise SchedlabError(f"`{view}` must be like `web`, `web by zone` or `web across node`.")
    work = Workload.find(hand.snapshot, match["name"])
    count = summaries.by_label if match["how"] == "by" else summaries.across
    line = count(work, match["key"]) if match["how"] else summaries.summary(work)
    return line.partition(": ")[2]
