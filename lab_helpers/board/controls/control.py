"""What a control is: some fields, and a proposal of what its buttons would do with them."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from lab_helpers.board.fields import Choice, Field, Kit
from lab_helpers.board.host import Host
from lab_helpers.board.workloads import editable_workloads, id_of, title_of
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import CONTROL_PLANE, ZONE, Obj, labels_of, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress


@dataclass(frozen=True)
class Action:
    button: str
    command: str  # the kubectl command that does the same
    run: Callable[[OnProgress], object]
    done: str


@dataclass(frozen=True)
class Proposal:
    actions: Sequence[Action] = ()
    note: str = ""
    hit: Sequence[Obj] = ()  # the pods that the first action would harm


class Targets:
    """What the controls of one control panel aim at. A click on the board chooses these too."""

    def __init__(self, kit: Kit, workload: str | None) -> None:
        self.node = Choice(kit, "Node or zone")
        self.workload = Choice(kit, "Workload")
        self.pod = Choice(kit, "Pod")
        self.workload.prefer(workload)

    def follow(self, snapshot: Snapshot) -> None:
        nodes = sorted(snapshot.nodes, key=lambda node: CONTROL_PLANE in labels_of(node))
        zones = sorted({labels_of(node)[ZONE] for node in nodes if ZONE in labels_of(node)})
        self.node.offer(
            {name_of(node): name_of(node) for node in nodes}
            | {f"all of {zone}": f"{ZONE}={zone}" for zone in zones}
        )
        options: dict[str, str] = {}
        for workload in editable_workloads(snapshot):
            title, key = title_of(workload), id_of(workload)
            options[f"{title} ({workload['kind']})" if title in options else title] = key
        self.workload.offer(options)

    def chosen_nodes(self, snapshot: Snapshot) -> list[Obj]:
        key, is_zone, zone = self.node.value.partition("=")
        nodes = [
            node
            for node in snapshot.nodes
            if (labels_of(node).get(key) == zone if is_zone else name_of(node) == key)
        ]
        if not nodes:
            raise SchedlabError("There is no node to work on.")
        return nodes

    @property
    def node_arguments(self) -> list[str]:
        """The chosen nodes, as kubectl is told."""
        return ["-l", self.node.value] if "=" in self.node.value else [self.node.value]

    @property
    def node_words(self) -> str:
        return self.node.value.rpartition("=")[2]

    def chosen_workload(self, snapshot: Snapshot) -> Obj:
        for workload in editable_workloads(snapshot):
            if id_of(workload) == self.workload.value:
                return workload
        raise SchedlabError("There is no Deployment, StatefulSet or DaemonSet yet. Apply one.")


class Control(ABC):
    title: ClassVar[str]

    def __init__(self, host: Host, kit: Kit, targets: Targets) -> None:
        self.host = host
        self.kube = host.cluster.kube
        self.targets = targets
        self.fields = self.build(kit)
        self._loaded: object = None

    @abstractmethod
    def build(self, kit: Kit) -> list[Field]:
        """Makes the fields, and lists them in the order to show."""

    @abstractmethod
    def propose(self, snapshot: Snapshot) -> Proposal:
        """Called whenever a field or the cluster changes. A SchedlabError shows as a note."""

    def should_load(self, workload: Obj, current: object) -> bool:
        """Once for each workload and value, so that other changes leave what was typed alone."""
        before, self._loaded = self._loaded, (id_of(workload), current)
        return before != self._loaded


def kubectl(*arguments: str) -> str:
    return shlex.join(["kubectl", *arguments])


def arguments_for(obj: Obj) -> list[str]:
    """A pod or a workload, as kubectl is told."""
    namespace = [] if namespace_of(obj) == "default" else ["-n", namespace_of(obj)]
    return [obj["kind"].lower(), name_of(obj), *namespace]
