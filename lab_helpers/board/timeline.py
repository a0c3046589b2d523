"""Watch events, retold as chains of cause and effect."""

import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NotRequired

from lab_helpers.board.causes import disruption, node_changes, workload_changes
from lab_helpers.board.contract import Story, StoryStep, StoryStepKind, TimelineView
from lab_helpers.board.workloads import revision_of, short_name, workload_object
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    controller_of,
    is_system,
    is_terminating,
    node_of,
    phase_of,
    uid_of,
)
from lab_helpers.model.owners import stored_owner_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import ROLLOUT_KINDS

Transition = tuple[Obj | None, Obj | None]

_LENGTH = 60


class _OpenStory(Story):
    version: int
    pod: str | None  # the UID of the pod that it follows now
    name: NotRequired[str]  # of the pod to be replaced
    left: NotRequired[tuple[str, str]]


class Timeline:
    def __init__(self) -> None:
        self._stories: list[_OpenStory] = []
        self._ids = itertools.count()
        # By controller UID: pods that it has yet to replace, and how many it means to remove.
        self._vacancies: dict[str, deque[_OpenStory]] = defaultdict(deque)
        self._surplus: Counter[str] = Counter()
        self._replaces: dict[str, str] = {}
        self._now = 0.0
        self._version = 0

    def record(self, changes: Iterable[Transition], snapshot: Snapshot, now: float) -> None:
        """Each kind has a watch of its own, so only resourceVersion gives the true order."""
        self._now = now
        for old, new in sorted(changes, key=_version_of):
            obj = new or old or {}
            self._version = _version_of((old, new))
            if obj["kind"] == "Pod":
                self._pod_changed(snapshot, old, new)
            elif obj["kind"] == "Node":
                for text in node_changes(old, new):
                    self._begin(obj, "cause", text)
            elif obj["kind"] in (*ROLLOUT_KINDS, "ReplicaSet"):
                self._controller_changed(old, new)
        self._stories.sort(key=lambda story: story["version"])
        del self._stories[:-_LENGTH]

    def view(self) -> TimelineView:
        return {
            "timeline": [
                Story(id=s["id"], at=s["at"], system=s["system"], steps=s["steps"])
                for s in self._stories
            ],
            "replaces": self._replaces,
            "departures": dict(story["left"] for story in self._stories if "left" in story),
        }

    def _controller_changed(self, old: Obj | None, new: Obj | None) -> None:
        controller = new or old or {}
        if controller["kind"] != "ReplicaSet":
            for text in workload_changes(old, new):
                self._begin(controller, "cause", text)
        before, after = (obj["spec"].get("replicas", 0) if obj else 0 for obj in (old, new))
        if before != after or not new:
            self._vacancies.pop(uid_of(controller), None)
            unfinished = self._surplus.pop(uid_of(controller), 0)
            if new and after < before:
                self._surplus[uid_of(controller)] = unfinished + before - after

    def _pod_changed(self, snapshot: Snapshot, old: Obj | None, new: Obj | None) -> None:
        if not new or is_terminating(new):
            if old and not is_terminating(old):
                self._pod_removed(snapshot, new or old)
            if old and not new:
                self._replaces.pop(uid_of(old), None)
            return
        if not old:
            self._pod_created(new)
        if (node := node_of(new)) and not (old and node_of(old)):
            how = f"scheduled on {node}" if old else f"sent to {node} by nodeName, unscheduled"
            self._continue(new, "placed", how)
        elif (refusal := _refusal(new)) and refusal != (old and _refusal(old)):
            self._continue(new, "waiting", f"waits: {refusal}")
        if (nominee := _nominee(new)) and nominee != (old and _nominee(old)):
            self._continue(new, "waiting", f"nominated for {nominee}")
        if phase_of(new) == "Failed" and old and phase_of(old) != "Failed":
            story = self._continue(new, "gone", f"failed: {new['status'].get('reason', 'Error')}")
            self._vacate(new, story)

    def _pod_created(self, pod: Obj) -> None:
        vacancies = self._vacancies.get(_controller_uid(pod))
        if vacancies:
            story = vacancies.popleft()
            self._replaces[uid_of(pod)] = story["name"]
            if story in self._since_last_cause():
                story["pod"] = uid_of(pod)
                self._continue(pod, "created", f"replacement {short_name(pod)} created")
            else:
                self._begin(pod, "created", f"{short_name(pod)} created to replace {story['name']}")
        else:
            self._begin(pod, "created", f"{short_name(pod)} created")

    def _pod_removed(self, snapshot: Snapshot, pod: Obj) -> None:
        owner = stored_owner_of(snapshot, pod)
        if (controller_of(pod) and not owner) or phase_of(pod) == "Failed":
            return  # its workload's deletion, or its failure, has been told
        verb, why = disruption(snapshot, pod) or ("deleted", "")
        unwanted = not why and self._surplus[_controller_uid(pod)] > 0
        if unwanted:
            self._surplus[_controller_uid(pod)] -= 1
            outdated = revision_of(owner) != revision_of(workload_object(snapshot, pod))
            verb, why = "removed", " by the rollout" if outdated else " by scaling down"
        place = f" from {node_of(pod)}" if node_of(pod) else ""
        story = self._begin(pod, "gone", f"{short_name(pod)} {verb}{place}{why}")
        story["left"] = (uid_of(pod), verb)
        if not owner:
            story["steps"].append(StoryStep(kind="created", text="no controller will replace it"))
        elif not unwanted:
            self._vacate(pod, story)

    def _vacate(self, pod: Obj, story: _OpenStory) -> None:
        if controller := _controller_uid(pod):
            story["name"] = short_name(pod)
            self._vacancies[controller].append(story)

    def _begin(self, obj: Obj, kind: StoryStepKind, text: str) -> _OpenStory:
        story: _OpenStory = {
            "id": next(self._ids),
            "at": self._now,
            "version": self._version,
            "system": is_system(obj),
            "pod": uid_of(obj) if obj["kind"] == "Pod" else None,
            "steps": [StoryStep(kind=kind, text=text)],
        }
        self._stories.append(story)
        return story

    def _continue(self, pod: Obj, kind: StoryStepKind, text: str) -> _OpenStory:
        for story in self._since_last_cause():
            if story["pod"] == uid_of(pod):
                story["steps"].append(StoryStep(kind=kind, text=text))
                return story
        return self._begin(pod, kind, f"{short_name(pod)} {text}")

    def _since_last_cause(self) -> Iterable[_OpenStory]:
        """A chain ends at the next cause, or an effect would stand above what brought it about."""
        recent = itertools.islice(reversed(self._stories), _LENGTH)
        return itertools.takewhile(lambda story: story["pod"], recent)


def _version_of(change: Transition) -> int:
    return int((change[1] or change[0] or {})["metadata"]["resourceVersion"])


def _controller_uid(pod: Obj) -> str:
    return str((controller_of(pod) or {}).get("uid", ""))


def _nominee(pod: Obj) -> str | None:
    return None if node_of(pod) else (pod.get("status") or {}).get("nominatedNodeName")


def _refusal(pod: Obj) -> str:
    """The scheduler's last word, without its remarks on claims and preemption."""
    condition = condition_of(pod, "PodScheduled") or {}
    message: str = condition.get("message", "") if condition.get("status") == "False" else ""
    return message.partition(" no new claims")[0].partition(" preemption:")[0]
