"""Making every object what it was when the cluster was made."""

import time
from collections.abc import Callable
from math import inf

from lab_helpers.cluster.reset.as_made import CRD, AsMade, ByPath, Mess, edits_between
from lab_helpers.kube.client import MERGE_PATCH, Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.policies import POLICY_KINDS, await_policies
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import (
    Obj,
    is_system,
    is_terminating,
    name_of,
    namespace_of,
    owners_of,
)
from lab_helpers.model.resources import RESOURCES

# Policies can refuse the deletion of a webhook. Nothing can refuse that of a policy.
ADMISSION_KINDS = (*POLICY_KINDS, "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration")
_MADE_BY_CONTROLLERS = {"Job", "ReplicaSet", "ControllerRevision", "Pod", "PersistentVolumeClaim"}
# Thousands of pods keep the API server so busy that a request for many outlasts its minute.
_MOST_IN_ONE_REQUEST = 500
_AT_ONCE = {"gracePeriodSeconds": 0, "propagationPolicy": "Background"}
_FROZEN = ("immutable", "cannot change", "may not be changed")
_LINGER_SECONDS = 10  # a deleted policy or webhook goes on refusing, for about a second


class ObjectReset:
    """Goes round until it finds nothing, since a controller may make one last pod."""

    def __init__(self, kube: Kube, made: AsMade, first_write: Callable[[], object]) -> None:
        """`first_write` is called as soon as no policy or webhook can refuse it."""
        self._kube, self._made = kube, made
        self._first_write: Callable[[], object] | None = first_write
        self._kinds: set[str] | None = None  # those worth another look; at first, all
        self._put_back: set[str] = set()  # once is enough: a controller may write it again
        self._admission_lingers = False
        self._refused_since = inf

    def run(self) -> None:
        poll(self._is_done, "the last lab's objects to go", timeout=600)

    def _is_done(self) -> bool:
        try:
            is_done = self._go_round()
        except ApiError:
            self._refused_since = min(self._refused_since, time.monotonic())
            if time.monotonic() - self._refused_since > _LINGER_SECONDS:
                raise
            return False
        self._refused_since = inf
        return is_done

    def _go_round(self) -> bool:
        mess = self._made.compare(self._kube, self._kinds)
        edited = {path: obj for path, obj in mess.edited.items() if path not in self._put_back}
        wrong = [*mess.extra.values(), *edited.values(), *mess.missing.values()]
        if not mess.refusal:
            self._kinds = {obj["kind"] for obj in wrong} | _MADE_BY_CONTROLLERS
        self._lift_admission(mess)
        if self._first_write:
            self._first_write()
            self._first_write = None
            self._kube.send("DELETE", RESOURCES["Event"].path("default"))
        for path, obj in edited.items():
            self._undo_edits(path, obj)
        self._remove(mess.extra)
        for path, obj in sorted(mess.missing.items(), key=lambda i: i[1]["kind"] != "Namespace"):
            self._send("POST", path.rpartition("/")[0], obj)
            self._put_back.add(path)
        if mess.refusal:
            raise mess.refusal
        return not wrong

    def _lift_admission(self, mess: Mess) -> None:
        for kind in ADMISSION_KINDS:
            for path in [path for path, obj in mess.extra.items() if obj["kind"] == kind]:
                self._admission_lingers = True
                self._delete(path, mess.extra.pop(path))
        if self._admission_lingers:
            await_policies(self._kube)
            self._admission_lingers = False

    def _undo_edits(self, path: str, obj: Obj) -> None:
        try:
            self._send("PATCH", path, edits_between(obj, self._made.objects[path]))
        except ApiError as refusal:
            if not any(words in str(refusal) for words in _FROZEN):
                raise
            self._delete(path, obj)  # the next round misses it
        self._put_back.add(path)

    def _remove(self, extra: ByPath) -> None:
        """Kubernetes takes five seconds or more to empty a namespace, so this does it."""
        pods = [obj for obj in extra.values() if obj["kind"] == "Pod" and not is_system(obj)]
        emptied = set(map(namespace_of, pods)) if len(pods) <= _MOST_IN_ONE_REQUEST else set()
        inhabited = {obj["metadata"].get("namespace") for obj in extra.values()}
        last = {}
        for path, obj in sorted(extra.items(), key=lambda item: _turn_of(item[1])):
            if obj["kind"] == "Namespace":
                self._end_namespace(path, obj, is_empty=name_of(obj) not in inhabited)
            elif obj["kind"] == "Pod" and namespace_of(obj) in emptied:
                last[path] = obj
            else:
                self._delete(path, obj)
        for namespace in emptied:
            self._send("DELETE", RESOURCES["Pod"].path(namespace), _AT_ONCE)
        for path, pod in last.items():
            self._drop_finalizers(path, pod)

    def _end_namespace(self, path: str, namespace: Obj, is_empty: bool) -> None:
        """Kubernetes empties a namespace by name, and could hit the next one of that name.

        So its finalizer goes before the deletion. If someone else deleted the namespace, Kubernetes
        may be at work already, and has to finish.
        """
        name = name_of(namespace)
        if not is_terminating(namespace):
            self._finalize(path, name, kept=[])
            self._send("DELETE", path, _AT_ONCE)  # from now on, nothing can be made in it
        elif is_empty:
            self._send("DELETE", RESOURCES["Event"].path(name), _AT_ONCE)
            finalizers = namespace["spec"].get("finalizers", [])
            self._finalize(path, name, kept=[each for each in finalizers if each == "kubernetes"])

    def _finalize(self, path: str, name: str, kept: list[str]) -> None:
        """Drops all other finalizers. The note is a change, which ends a controller's back-off."""
        metadata = {"name": name, "annotations": {"schedlab.io/ending": "true"}}
        bare = {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
        self._send("PUT", f"{path}/finalize", bare | {"spec": {"finalizers": kept}})

    def _delete(self, path: str, obj: Obj) -> None:
        self._send("DELETE", path, _AT_ONCE)
        # A definition's own finalizer clears the store of its objects, so that one may stay.
        self._drop_finalizers(path, obj, but="customresourcecleanup.apiextensions.k8s.io")

    def _drop_finalizers(self, path: str, obj: Obj, but: str = "") -> None:
        if set(obj["metadata"].get("finalizers") or ()) - {but}:
            self._send("PATCH", path, {"metadata": {"finalizers": None}})

    def _send(self, method: str, path: str, body: Obj) -> None:
        """Whatever is gone already, or was changed meanwhile, is for the next round."""
        form = MERGE_PATCH if method == "PATCH" else "application/json"
        try:
            self._kube.send(method, path, body=body, content_type=form)
        except ApiError as error:
            if error.status not in (404, 409):
                raise


def _turn_of(obj: Obj) -> tuple[bool, bool, bool, bool]:
    """Owners go before what they own, and a definition after its objects."""
    is_owned = bool(owners_of(obj))
    return obj["kind"] != "Namespace", obj["kind"] == CRD, obj["kind"] == "Pod", is_owned
