"""The node agent: it plays the kubelet for every simulated node, on any backend.

It is run as a module, with a kubeconfig and the seconds between two renewals of a node's lease.
It takes its orders from the cluster: a node's annotations say whether it is simulated or stopped.
"""

import logging
import queue
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lab_helpers.cluster.agent import statuses
from lab_helpers.cluster.agent.leases import renew_lease
from lab_helpers.kube.actions import delete_pod, record_event
from lab_helpers.kube.client import STRATEGIC_PATCH, Kube
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.lazy_snapshot import LazySnapshot
from lab_helpers.kube.settle import lagging_resources, shutdown_seconds
from lab_helpers.kube.waking import wake_after_departures
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.claims import claim_names_of
from lab_helpers.model.marks import ADDED, COPIED, SIMULATED, STOPPED, UNREADY, is_marked
from lab_helpers.model.objects import (
    Obj,
    is_finished,
    is_ready,
    is_static,
    is_system,
    is_terminating,
    name_of,
    namespace_of,
    node_of,
    phase_of,
    uid_of,
)
from lab_helpers.model.resources import RESOURCES, SCHEDULING_KINDS
from lab_helpers.scheduler.kubelet import Rejection, admit, foreign_images, what_holds_up

_WORKERS = 4
# A real kubelet refuses about this many, and a Deployment replaces each one at once.
_REFUSALS_PER_SECOND = 8


def _is_live(node: Obj) -> bool:
    return is_marked(node, SIMULATED) and not is_marked(node, STOPPED)


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


class NodeAgent:
    def __init__(self, kube: Kube, renewal_seconds: float) -> None:
        self._kube = kube
        self._renewal_seconds = renewal_seconds
        self._lock = threading.Lock()
        self._attaching = threading.Lock()  # or two nodes could both take a volume that is free
        self._nodes: dict[str, Obj] = {}
        self._pods: dict[str, dict[str, Obj]] = defaultdict(dict)  # by node, then by uid
        self._admitted: set[str] = set()  # uids; the watch may not show them Running yet
        self._handled: dict[str, str] = {}  # uid to the version that we last acted on
        self._removed: set[str] = set()  # the added nodes that have been deleted
        self._due: set[str] = set()
        self._alarms: dict[str, float] = {}
        # A node always goes to the same worker, so its pods are admitted one at a time.
        self._queues: list[queue.SimpleQueue[str]] = [queue.SimpleQueue() for _ in range(_WORKERS)]

    def run(self) -> None:
        for work in self._queues:
            _in_background(self._work, work)
        cache = WatchCache(self._kube, ("Node", "Pod"), self._observe)
        _in_background(wake_after_departures, self._kube, cache)
        while True:
            started = time.monotonic()
            for node in filter(_is_live, list(self._nodes.values())):
                try:
                    renew_lease(self._kube, node)
                except (ApiError, Unreachable) as error:
                    logging.warning("Could not renew %s: %s", name_of(node), error)
            time.sleep(max(0, started + self._renewal_seconds - time.monotonic()))

    def _observe(self, event: str, old: Obj | None, new: Obj | None) -> None:
        obj = new or old
        if obj is None:
            return
        uid = uid_of(obj)
        node = name_of(obj) if obj["kind"] == "Node" else node_of(obj)
        if node is None:
            return
        with self._lock:
            held, key = (self._nodes, node) if obj["kind"] == "Node" else (self._pods[node], uid)
            if new:
                held[key] = new
            else:
                held.pop(key, None)
                self._admitted.discard(uid)
                self._handled.pop(uid, None)
            if not new and obj["kind"] == "Node" and is_marked(obj, ADDED):
                self._removed.add(node)
                _in_background(self._sweep, list(self._pods[node].values()))
            elif obj["kind"] == "Node":
                self._removed.discard(node)
            elif node in self._removed and new and old and not node_of(old):
                _in_background(self._sweep_latecomer, new)
        self._wake(node)

    def _sweep_latecomer(self, pod: Obj) -> None:
        """The scheduler may bind a pod to a node before it hears that the node has gone."""
        with suppress(ApiError, Unreachable):
            if not self._kube.get("Node", pod["spec"]["nodeName"]):
                self._sweep([pod])

    def _sweep(self, pods: list[Obj]) -> None:
        """Kubernetes would take a minute to collect the pods of a node that was deleted."""
        for pod in sorted(pods, key=is_system):  # settling waits for those, so they go last
            with suppress(ApiError, Unreachable):
                delete_pod(self._kube, pod, force=True)

    def _wake(self, node: str) -> None:
        with self._lock:
            if node not in self._due:
                self._due.add(node)
                self._queues[hash(node) % _WORKERS].put(node)

    def _wake_later(self, node: str, seconds: float) -> None:
        """One timer for a node, or each wake-up would add another. The earliest time wins."""
        due = time.monotonic() + seconds
        if time.monotonic() < self._alarms.get(node, 0) <= due:
            return
        self._alarms[node] = due
        timer = threading.Timer(seconds, self._wake, [node])
        timer.daemon = True
        timer.start()

    def _work(self, work: queue.SimpleQueue[str]) -> None:
        while True:
            name = work.get()
            with self._lock:
                self._due.discard(name)
                node, pods = self._nodes.get(name), list(self._pods[name].values())
            if node is None or not _is_live(node):
                continue
            for obj in (node, *pods):
                uid, version = uid_of(obj), obj["metadata"]["resourceVersion"]
                try:
                    if self._handled.get(uid) != version and self._tend(obj, node, pods):
                        self._handled[uid] = version
                except Exception as error:  # one odd object must not silence a quarter of the nodes
                    # After a 404 or a conflict, the watch brings the news.
                    if not isinstance(error, ApiError) or error.status not in (404, 409):
                        logging.warning("Could not tend %s: %r", name_of(obj), error)
                        self._wake_later(name, 1)

    def _tend(self, obj: Obj, node: Obj, pods: list[Obj]) -> bool:
        """Returns whether this version of the object needs nothing more."""
        if obj is node:
            self._tend_node(node)
        elif is_terminating(obj):
            return self._finish(obj)
        elif not (is_finished(obj) or is_ready(obj) or is_marked(obj, UNREADY)):
            return not self._was_cut_off(obj) and self._start(obj, node, pods)
        return True

    def _was_cut_off(self, pod: Obj) -> bool:
        """A lost node's pods are marked not ready, and we may hear that before the node's news."""
        if phase_of(pod) != "Running":
            return False
        node = self._kube.get("Node", pod["spec"]["nodeName"])
        return not (node and _is_live(node))

    def _tend_node(self, node: Obj) -> None:
        if changed := lagging_resources(node):
            self._report(node, {"allocatable": changed})
        if not is_ready(node):
            renew_lease(self._kube, node)
            self._report(node, statuses.healthy_node())

    def _start(self, pod: Obj, node: Obj, pods: list[Obj]) -> bool:
        def is_admitted(other: Obj) -> bool:
            return (
                is_static(other) or phase_of(other) == "Running" or uid_of(other) in self._admitted
            )

        if not is_admitted(pod):
            neighbours = [other for other in pods if is_admitted(other) and not is_finished(other)]
            if rejection := self._rejection_of(pod, node, neighbours):
                self._refuse(pod, rejection)
                return True
            self._admitted.add(uid_of(pod))
        for kind, name in statuses.settings_of(pod) if phase_of(pod) == "Pending" else ():
            if not self._kube.get(kind, name, namespace_of(pod)):
                self._report(pod, statuses.unconfigured_pod(pod, kind, name))
                self._wake_later(name_of(node), 0.5)
                return False
        has_claims = claim_names_of(pod) or pod["spec"].get("resourceClaims")
        # A twin's volumes are only as much of a copy as the scheduler needs.
        if not has_claims or is_marked(node, COPIED):
            return self._run(pod, node)
        with self._attaching:
            return self._has_all_it_claims(pod, node) and self._run(pod, node)

    def _rejection_of(self, pod: Obj, node: Obj, neighbours: list[Obj]) -> Rejection | None:
        """We may hear of a pod before its node's new label, and a refusal can't be taken back."""
        if not admit(pod, node, neighbours):
            return None
        return admit(pod, self._kube.get("Node", name_of(node)) or node, neighbours)

    def _has_all_it_claims(self, pod: Obj, node: Obj) -> bool:
        hold_up = what_holds_up(LazySnapshot(self._kube.listing, SCHEDULING_KINDS), pod)
        if hold_up and not pod["status"].get("containerStatuses"):
            self._warn(pod, hold_up.reason, hold_up.message)
            self._report(pod, statuses.held_up_pod(pod))
        if hold_up:
            self._wake_later(name_of(node), 0.5)
        return not hold_up

    def _run(self, pod: Obj, node: Obj) -> bool:
        if not foreign_images(pod, node):
            self._report(pod, statuses.running_pod(pod))
        elif phase_of(pod) == "Pending":
            self._warn(pod, "BackOff", "Back-off restarting failed container")
            self._report(pod, statuses.crashing_pod(pod))
        return True

    def _warn(self, pod: Obj, reason: str, message: str) -> None:
        source = {"component": "kubelet", "host": pod["spec"]["nodeName"]}
        record_event(self._kube, pod, source, "Warning", reason, message)

    def _refuse(self, pod: Obj, rejection: Rejection) -> None:
        self._warn(pod, rejection.reason, rejection.message.removeprefix("Pod was rejected: "))
        self._report(pod, statuses.rejected_pod(rejection))
        time.sleep(1 / _REFUSALS_PER_SECOND)

    def _finish(self, pod: Obj) -> bool:
        metadata = pod["metadata"]
        if (shutdown := shutdown_seconds(pod)) and phase_of(pod) == "Running":
            deadline = datetime.fromisoformat(metadata["deletionTimestamp"]).timestamp()
            left = deadline - metadata["deletionGracePeriodSeconds"] + shutdown - time.time()
            if left > 0:
                self._wake_later(pod["spec"]["nodeName"], left)
                return False
        if metadata.get("finalizers") and not is_finished(pod):
            self._report(pod, statuses.stopped_pod())  # it stays, but holds no room
        # By uid, because a StatefulSet may already have made a new pod of this name.
        options = {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}}
        path = RESOURCES["Pod"].path(namespace_of(pod), name_of(pod))
        self._kube.send("DELETE", path, body=options)
        return True

    def _report(self, obj: Obj, status: Obj) -> None:
        self._kube.patch(
            obj["kind"],
            name_of(obj),
            {"metadata": {"uid": uid_of(obj)}, "status": status},
            namespace_of(obj),
            subresource="status",
            content_type=STRATEGIC_PATCH,
        )


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    NodeAgent(Kube(Path(sys.argv[1])), float(sys.argv[2])).run()
