"""A caption for each write that matters. It must hear them in order, cause before effect."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from lab_helpers.board.causes import disruption, node_changes, object_changes, pod_edits
from lab_helpers.board.claim_causes import CLAIM_KINDS, claim_change
from lab_helpers.board.contract import StepKind
from lab_helpers.board.countdowns import Countdowns
from lab_helpers.board.decision.pods import nominated_node
from lab_helpers.board.removals import place_of, why_removed
from lab_helpers.board.troubles import container_trouble
from lab_helpers.board.workloads import job_note, short_name, title_of
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_finished,
    is_system,
    is_terminating,
    last_attempt_of,
    name_of,
    node_of,
    phase_of,
    uid_of,
)
from lab_helpers.model.owners import stored_owner_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.node_affinity import MISMATCH
from lab_helpers.scheduler.plugins.taint_toleration import UNTOLERATED
from lab_helpers.text.wording import joined
from lab_helpers.tools.explain.message import gist, parse_reasons

_SLOW_SHUTDOWN_SECONDS = 1.5  # a quicker one needs no caption of its own
_UNTOLD_KINDS = ("CSINode",)  # a kubelet writes its own
_JOB_ENDS = {"complete": "is complete", "failed": "has failed"}


@dataclass(frozen=True)
class Told:
    kind: StepKind
    caption: str
    about: list[str] = field(default_factory=list)
    is_asked_for: bool = False  # by a person, and not a controller's answer to something else
    departure: str = ""  # how the pod went
    likeness: str = ""  # a run of captions that share one is told once


class Narrator:
    def __init__(
        self,
        countdowns: Countdowns,
        surroundings: Callable[[], Snapshot],
        objects: Mapping[str, Obj],
    ) -> None:
        """Both are from just before the write: `objects` by UID, and `surroundings` less pods."""
        self._objects = objects
        self.replaces: dict[str, str] = {}  # by pod UID: the name of the pod that it replaces
        self._countdowns = countdowns
        self._surroundings = surroundings
        # By controller UID: pods that it has yet to replace, and how many it means to remove.
        self._vacancies: dict[str, list[Obj]] = defaultdict(list)
        self._surplus: Counter[str] = Counter()
        self._terminating_since: dict[str, float] = {}

    def tell(self, old: Obj | None, new: Obj | None, now: float) -> Told | None:
        obj = new or old or {}
        if is_system(obj) or obj["kind"] in _UNTOLD_KINDS:
            return None
        if obj["kind"] == "Pod":
            return self._pod_changed(old, new, now)
        if obj["kind"] == "Node":
            changes = dict(node_changes(old, new))
            return _cause(changes, [name_of(obj)], any(changes.values()))
        if obj["kind"] in CLAIM_KINDS:
            cause = claim_change(old, new, self._surroundings(), self._objects)
            return Told("cause", *cause) if cause else None
        if (
            obj["kind"] == "Job"
            and old
            and new
            and job_note(new) not in ("", "suspended", job_note(old))
        ):
            return Told("cause", f"Job {title_of(new)} {_JOB_ENDS[job_note(new)]}")
        self._count_replicas(old, new)
        return None if controller_of(obj) else _cause(object_changes(old, new), [])

    def _count_replicas(self, old: Obj | None, new: Obj | None) -> None:
        uid = uid_of(new or old or {})
        before, after = (((obj or {}).get("spec") or {}).get("replicas", 0) for obj in (old, new))
        if before != after or not new:
            self._vacancies.pop(uid, None)
            unfinished = self._surplus.pop(uid, 0)
            if new and after < before:
                self._surplus[uid] = unfinished + before - after

    def _pod_changed(self, old: Obj | None, new: Obj | None, now: float) -> Told | None:
        pod = new or old or {}
        name, uid, node = short_name(pod), uid_of(pod), node_of(pod)
        if not new:
            self.replaces.pop(uid, None)
            since = self._terminating_since.pop(uid, 0)
            if not is_terminating(pod):
                return self._pod_removed(pod)
            is_slow = node and now - since > _SLOW_SHUTDOWN_SECONDS
            return Told("gone", f"{name} has stopped, and frees {node}", [uid]) if is_slow else None
        if is_terminating(new):
            self._terminating_since.setdefault(uid, now)
            return self._pod_removed(new) if old and not is_terminating(old) else None
        if not old:
            return self._pod_created(new)
        if node and not node_of(old):
            return Told("placed", f"{name} scheduled on {node}", [uid, node])
        if phase_of(new) == "Failed" and phase_of(old) != "Failed":
            self._vacate(new)
            return Told("gone", f"{name} failed: {new['status'].get('reason', 'Error')}", [uid])
        if phase_of(new) == "Succeeded" and phase_of(old) != "Succeeded":
            likeness = f"{_controller_uid(new) or uid} finished"
            return Told("cause", f"{name} finished, and frees its room", [uid], likeness=likeness)
        if (trouble := container_trouble(new)) and trouble != container_trouble(old):
            return Told("cause", f"{name} does not run on {node}: {trouble}", [uid])
        if _gates_of(new) != _gates_of(old):
            return _ungated(old, new)
        if (nominee := nominee_of(new)) and nominee != nominee_of(old):
            caption = f"{name} is nominated for {nominee}, and waits for room there"
            return Told("waiting", caption, [uid, nominee])
        if (refusal := _refusal(new)) and refusal != _refusal(old):
            likeness = f"{_controller_uid(new) or uid} {refusal}"
            return Told("waiting", f"{name} waits: {refusal}", [uid], likeness=likeness)
        return _cause(pod_edits(old, new), [uid])

    def _pod_created(self, pod: Obj) -> Told:
        caption, uid = f"{short_name(pod)} created", uid_of(pod)
        vacancies = self._vacancies.get(_controller_uid(pod), [])
        if former := next((old for old in vacancies if place_of(old) == place_of(pod)), None):
            vacancies.remove(former)
            self.replaces[uid] = short_name(former)
            caption += f" to replace {self.replaces[uid]}"
        if node := node_of(pod):
            caption += f", and sent to {node} by nodeName, without the scheduler"
        elif pod["spec"].get("schedulingGates"):
            caption += ", and blocked by a scheduling gate"
        return Told("placed" if node else "created", caption, [uid], not controller_of(pod))

    def _pod_removed(self, pod: Obj) -> Told | None:
        surroundings, controller = self._surroundings(), _controller_uid(pod)
        owner = stored_owner_of(surroundings, pod)
        if (controller and not owner) or phase_of(pod) == "Failed":
            return None  # its workload's deletion, or its failure, has been told
        if is_finished(pod):
            return Told("gone", f"{short_name(pod)}, which had finished, deleted", [uid_of(pod)])
        against_its_will = disruption(surroundings, pod, self._countdowns.seconds_of(pod))
        verb, why = against_its_will or ("deleted", "")
        is_surplus = not why and self._surplus[controller] > 0
        if owner and not why and (reason := why_removed(surroundings, pod, is_surplus)):
            verb, why = "removed", reason
        if is_surplus:
            self._surplus[controller] -= 1
        elif not (owner and owner["kind"] == "Job" and job_note(owner)):
            self._vacate(pod)
        place = f" from {node_of(pod)}" if node_of(pod) else ""
        ending = "" if owner else ". No controller will replace it"
        caption = f"{short_name(pod)} {verb}{place}{why}{ending}"
        return Told("gone", caption, [uid_of(pod)], not why or "Eviction API" in why, verb)

    def _vacate(self, pod: Obj) -> None:
        if controller := _controller_uid(pod):
            self._vacancies[controller].append(pod)


def _cause(captions: Iterable[str], about: list[str], is_asked_for: bool = True) -> Told | None:
    caption = "; ".join(captions)
    return Told("cause", caption, about, is_asked_for) if caption else None


def _gates_of(pod: Obj) -> list[str]:
    return [gate["name"] for gate in pod["spec"].get("schedulingGates") or ()]


def _ungated(old: Obj, new: Obj) -> Told:
    """Gates can only be removed."""
    left, uid = _gates_of(new), uid_of(new)
    gone = joined([gate for gate in _gates_of(old) if gate not in left])
    outlook = f"{joined(left)} still blocks it" if left else "the scheduler can now try it"
    caption = f"gate {gone} removed from {short_name(new)}: {outlook}"
    return Told(
        "cause", caption, [uid], True, likeness=f"{_controller_uid(new) or uid} {gone} {left}"
    )


def _controller_uid(pod: Obj) -> str:
    return str((controller_of(pod) or {}).get("uid", ""))


def nominee_of(pod: Obj) -> str | None:
    return None if node_of(pod) else nominated_node(pod)


def last_refusal_of(pod: Obj) -> str:
    condition = last_attempt_of(pod)
    return str(condition.get("message", "")) if condition.get("status") == "False" else ""


def _refusal(pod: Obj) -> str:
    """The scheduler's last word, in short, and without its remarks on claims and preemption."""
    message = last_refusal_of(pod)
    _, reasons = parse_reasons(message) or (0, Counter())
    if not reasons:
        return message.partition(" no new claims")[0].partition(" preemption:")[0].rstrip(".")
    # Taints and labels are filtered first, so the other reasons are those of the nearest misses.
    telling = sorted(reasons, key=lambda reason: (reason == UNTOLERATED, reason == MISMATCH))
    return f"no node fits ({', '.join(f'{gist(each)} on {reasons[each]}' for each in telling)})"
