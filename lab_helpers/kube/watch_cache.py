"""A copy of the cluster that watches keep current."""

import contextlib
import json
import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar

import urllib3

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.lazy_snapshot import LazySnapshot
from lab_helpers.kube.list_memory import ListMemory
from lab_helpers.memory import collector_paused
from lab_helpers.model.authorship import trim_managed_fields
from lab_helpers.model.objects import Obj, uid_of
from lab_helpers.model.resources import RESOURCES, SCHEDULING_KINDS
from lab_helpers.model.snapshot import Snapshot

# Called with ADDED, MODIFIED or DELETED and the object before and after; or with CONNECTED or
# DISCONNECTED and no objects. It runs on a watch's thread, so it must be quick.
Subscriber = Callable[[str, Obj | None, Obj | None], None]

# These take most of the other version numbers. They are watched for that alone, and not kept.
# The last three come with each namespace or DaemonSet, and would hold the board up.
_CHATTER = ("Event", "Lease", "ServiceAccount", "ConfigMap", "ControllerRevision")
_WATCH_SECONDS = 240
_RECONNECT_SECONDS = (0.1, 2.0)  # the first pause and the longest


class WatchCache:
    _shared: ClassVar[dict[Path, "WatchCache"]] = {}
    _sharing: ClassVar[threading.Lock] = threading.Lock()

    @classmethod
    def shared(cls, kube: Kube) -> "WatchCache":
        """This process's one cache of the cluster."""
        with cls._sharing:
            if kube.kubeconfig not in cls._shared:
                cls._shared[kube.kubeconfig] = cls(kube, chatter=_CHATTER)
            return cls._shared[kube.kubeconfig]

    @classmethod
    def release(cls, kube: Kube) -> None:
        """Ends the shared cache. Whoever asks for it next gets a new one."""
        with cls._sharing:
            if cache := cls._shared.pop(kube.kubeconfig, None):
                cache.close()

    def __init__(
        self,
        kube: Kube,
        kinds: Iterable[str] = SCHEDULING_KINDS,
        *subscribers: Subscriber,
        chatter: tuple[str, ...] = (),
    ) -> None:
        self._kube, self._chatter = kube, chatter
        self._objects: dict[str, dict[str, Obj]] = {
            kind: {} for kind in (*kinds, *chatter) if kind not in kube.unserved
        }
        self._watches: dict[str, urllib3.BaseHTTPResponse] = {}
        self._subscribers = list(subscribers)
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._snapshot: Snapshot | None = None
        self._memory = ListMemory()
        self.changes = 0
        self.version = 0  # the highest that a watch has shown
        for kind in self._objects:
            threading.Thread(
                target=self._follow, args=(kind,), name=f"watch {kind}", daemon=True
            ).start()

    @property
    def connected(self) -> bool:
        """Whether every kind has been listed and is being watched."""
        return len(self._watches) == len(self._objects)

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def snapshot(self) -> Snapshot:
        with self._changed:
            if self._snapshot is None:
                self._snapshot = Snapshot(o for by in self._objects.values() for o in by.values())
            return self._snapshot

    def confirmed(self, kinds: Iterable[str] = SCHEDULING_KINDS) -> Snapshot:
        """The cluster as the API server has it now. Only kinds that may have changed are listed."""
        return LazySnapshot(self._kube.listing, kinds, self._memory if self.connected else None)

    def is_chatter(self, version: int) -> bool:
        """Whether this version number is known to have gone to a kind that is not kept."""
        return self._memory.kind_written_at(version) in self._chatter

    def set_bookmark(self) -> None:
        self._memory.bookmark = int(self._kube.version_of("Namespace"))

    def saw_every_write_since_bookmark(self) -> bool:
        """If so, no object has changed but those of the kinds that are watched."""
        memory = self._memory
        since = memory.bookmark if self.connected else None
        return bool(since and memory.are_all_known(since, int(self._kube.version_of("Namespace"))))

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that ends the subscription."""

        def unsubscribe() -> None:
            with contextlib.suppress(ValueError):
                self._subscribers.remove(subscriber)

        self._subscribers.append(subscriber)
        return unsubscribe

    def wait_for_change(self, seen: int, timeout: float) -> bool:
        """Whether `changes` moved on from `seen` in time."""
        with self._changed:
            return self._changed.wait_for(lambda: self.changes != seen, timeout)

    def close(self) -> None:
        self._closed.set()
        for watch in list(self._watches.values()):
            with contextlib.suppress(ValueError, RuntimeError, OSError):  # it has just ended
                watch.shutdown()  # close() would block behind the reading thread

    def _follow(self, kind: str) -> None:
        pause, longest = _RECONNECT_SECONDS
        while not self._closed.is_set():
            try:
                version = self._kube.version_of(kind) if kind in self._chatter else self._load(kind)
                pause = _RECONNECT_SECONDS[0]
                while version and not self._closed.is_set():
                    version = self._watch(kind, version)
            except (ApiError, Unreachable, urllib3.exceptions.HTTPError, OSError, ValueError):
                self._set_watch(kind, None)
                self._closed.wait(pause)
                pause = min(pause * 1.3, longest)

    def _watch(self, kind: str, version: str) -> str:
        """Returns the version to go on from, or nothing if the kind must be listed again."""
        watch = self._kube.send(
            "GET",
            RESOURCES[kind].path(),
            query={"watch": 1, "resourceVersion": version, "timeoutSeconds": _WATCH_SECONDS},
            timeout=_WATCH_SECONDS + 15,
            stream=True,
        )
        with contextlib.closing(watch):
            self._set_watch(kind, watch)
            for line in watch:
                event = json.loads(line)
                if event["type"] == "ERROR":
                    return ""
                obj = event["object"]
                trim_managed_fields(obj)
                version = obj["metadata"]["resourceVersion"]
                self._store(kind, obj, gone=event["type"] == "DELETED")
        return version

    def _load(self, kind: str) -> str:
        """Replaces the objects of a kind. Returns the version to watch from."""
        with collector_paused():
            items, version = self._kube.listing(kind)
        listed = {uid_of(item) for item in items}
        for uid in self._objects[kind].keys() - listed:
            self._store(kind, self._objects[kind][uid], gone=True)
        for item in items:
            if self._objects[kind].get(uid_of(item)) != item:
                self._store(kind, item, gone=False)
        return version

    def _store(self, kind: str, obj: Obj, gone: bool) -> None:
        version = int(obj["metadata"]["resourceVersion"])
        self._memory.note_write(kind, version)
        self.version = max(self.version, version)
        if kind in self._chatter:
            return
        uid = uid_of(obj)
        with self._changed:
            old = self._objects[kind].pop(uid, None) if gone else self._objects[kind].get(uid)
            if not gone:
                self._objects[kind][uid] = obj
            self._snapshot = None
        if gone:
            self._announce("DELETED", obj, None)
        else:
            self._announce("MODIFIED" if old else "ADDED", old, obj)

    def _set_watch(self, kind: str, watch: urllib3.BaseHTTPResponse | None) -> None:
        with self._changed:
            before = self.connected
            if watch is None:
                self._watches.pop(kind, None)
            else:
                self._watches[kind] = watch
            after = self.connected
            if after != before:
                self._memory = ListMemory()  # it may be a new cluster, which counts from 1 again
                self.version = 0
        if after != before:
            self._announce("CONNECTED" if after else "DISCONNECTED", None, None)

    def _announce(self, event: str, old: Obj | None, new: Obj | None) -> None:
        for subscriber in list(self._subscribers):
            try:
                subscriber(event, old, new)
            except Exception:  # one broken subscriber must not end everyone's watch
                logging.getLogger(__name__).exception("A subscriber failed")
        with self._changed:
            self.changes += 1
            self._changed.notify_all()
