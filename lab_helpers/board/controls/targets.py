"""What controls aim at. A choice never falls to another entry: when it is gone, it says so."""

import heapq
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.fields import Fields
from lab_helpers.board.workloads import editable_workloads, id_of, title_of
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.model.objects import (
    CONTROL_PLANE,
    ZONE,
    Obj,
    is_system,
    labels_of,
    name_of,
    namespace_of,
    uid_of,
)
from lab_helpers.model.snapshot import Snapshot

_PODS_LISTED = 200  # a click on the board reaches the rest


@dataclass(frozen=True)
class Target:
    """A pod, a workload, a node, or the nodes of a zone, as the page showed them."""

    words: str
    objects: list[Obj]
    selector: str = ""  # for a zone

    @property
    def obj(self) -> Obj:
        return self.objects[0]

    @property
    def arguments(self) -> list[str]:
        """As kubectl is told. A node's kind is left to the command."""
        if self.selector:
            return ["-l", self.selector]
        if self.obj["kind"] == "Node":
            return [name_of(node) for node in self.objects]
        namespace = [] if namespace_of(self.obj) == "default" else ["-n", namespace_of(self.obj)]
        return [self.obj["kind"].lower(), name_of(self.obj), *namespace]

    def confirm(self, kube: Kube) -> list[Obj]:
        """The same objects as the API has them now, since a watch lags. Raises if they are not."""
        if self.selector:
            found = kube.list("Node", labelSelector=self.selector)
        else:
            stored = (kube.get(o["kind"], name_of(o), namespace_of(o)) for o in self.objects)
            found = [obj for obj in stored if obj]
        if set(map(uid_of, found)) != set(map(uid_of, self.objects)):
            news = "has other nodes now" if self.selector else "is gone"
            raise SchedlabError(f"{self.words} {news}, so nothing was done.")
        return found


class Aim(ABC):
    """One choice, which all the controls of a panel share."""

    label: ClassVar[str]
    nothing: ClassVar[str]  # what to say while there is no choice

    def __init__(self) -> None:
        self.choice = ""

    @abstractmethod
    def options(self, snapshot: Snapshot) -> dict[str, str]:
        """Each value of `choice`, and its text."""

    @abstractmethod
    def find(self, snapshot: Snapshot) -> Target | None: ...

    @property
    @abstractmethod
    def words(self) -> str: ...

    def choose(self, choice: str) -> None:
        self.choice = choice

    def identity(self, target: Target | None) -> str:
        return " ".join([self.choice, *map(uid_of, target.objects if target else ())])

    def absence(self) -> str:
        return f"{self.words} is gone. Choose another." if self.choice else self.nothing

    def field(self, snapshot: Snapshot) -> FieldView:
        options = self.options(snapshot)
        if self.choice not in options:
            options = {self.choice: f"{self.words} (gone)" if self.choice else "none"} | options
        return Fields({"target": self.choice}).choice("target", options, self.label)


class NodeAim(Aim):
    label = "Node or zone"
    nothing = "There is no node to work on."

    @property
    def words(self) -> str:
        return self.choice.rpartition("=")[2]

    def options(self, snapshot: Snapshot) -> dict[str, str]:
        nodes = sorted(snapshot.nodes, key=lambda node: CONTROL_PLANE in labels_of(node))
        zones = sorted({labels_of(node)[ZONE] for node in nodes if ZONE in labels_of(node)})
        names = {name_of(node): name_of(node) for node in nodes}
        return names | {f"{ZONE}={zone}": f"all of {zone}" for zone in zones}

    def find(self, snapshot: Snapshot) -> Target | None:
        self.choice = self.choice or next(iter(self.options(snapshot)), "")
        if "=" in self.choice:
            nodes = [node for node in snapshot.nodes if labels_of(node).get(ZONE) == self.words]
            return Target(self.words, nodes, self.choice) if nodes else None
        node = snapshot.get("Node", self.choice)
        return Target(self.words, [node]) if node else None


class WorkloadAim(Aim):
    """By name, so that a workload that is made again is chosen again."""

    label = "Workload"
    nothing = "There is no Deployment, StatefulSet or DaemonSet yet. Apply one."

    def __init__(self, preferred: str | None) -> None:
        super().__init__()
        self._preferred = preferred
        self._is_default = True

    @property
    def words(self) -> str:
        return self.choice.partition("/")[2].removeprefix("default/")

    def choose(self, choice: str) -> None:
        self.choice, self._is_default = choice, not choice

    def options(self, snapshot: Snapshot) -> dict[str, str]:
        options: dict[str, str] = {}
        previous = ""
        for workload in _workloads(snapshot).values():
            title = title_of(workload)
            kind = f" ({workload['kind']})" if title == previous else ""
            options[id_of(workload)], previous = title + kind, title
        return options

    def find(self, snapshot: Snapshot) -> Target | None:
        workloads = _workloads(snapshot)
        if self._is_default:
            wanted = (k for k, w in workloads.items() if self._preferred in (k, title_of(w)))
            if key := next(wanted, None):
                self.choose(key)
            elif self.choice not in workloads:
                self.choice = next(iter(workloads), "")
        workload = workloads.get(self.choice)
        return Target(self.words, [workload]) if workload else None


def _workloads(snapshot: Snapshot) -> dict[str, Obj]:
    return snapshot.memo("editable", lambda: {id_of(w): w for w in editable_workloads(snapshot)})


class PodAim(Aim):
    """By UID, since a StatefulSet's next pod has the same name. There is no default."""

    label = "Pod"
    nothing = "Choose a pod, or click one on the board."

    @staticmethod
    def choice_of(pod: Obj) -> str:
        return f"{namespace_of(pod)}/{name_of(pod)} {uid_of(pod)}"

    @property
    def words(self) -> str:
        return self.choice.partition(" ")[0].removeprefix("default/")

    def identity(self, target: Target | None) -> str:
        """It stays the same when the pod goes, because that is the result to tell."""
        return self.choice

    def options(self, snapshot: Snapshot) -> dict[str, str]:
        pods = (pod for pod in snapshot.pods if not is_system(pod))
        listed = heapq.nsmallest(_PODS_LISTED, pods, key=name_of)
        listed += target.objects if (target := self.find(snapshot)) else []
        return {self.choice_of(pod): title_of(pod) for pod in listed}

    def find(self, snapshot: Snapshot) -> Target | None:
        namespace, _, name = self.choice.partition(" ")[0].partition("/")
        pod = snapshot.get("Pod", name, namespace)
        return Target(self.words, [pod]) if pod and self.choice_of(pod) == self.choice else None
