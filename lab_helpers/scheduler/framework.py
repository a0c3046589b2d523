"""What every filter rule is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from lab_helpers.model.objects import (
    Obj,
    is_finished,
    key_of,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    priority_of,
)
from lab_helpers.model.requests import Amounts, held_by, requested_on
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.selectors import Selector
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.spelling import near_miss


@dataclass(frozen=True)
class Failure:
    """One thing that keeps a pod off a node."""

    rule: str
    """The scheduler plugin, by its upstream name."""
    detail: str
    """The values on both sides."""
    reason: str = ""
    """The scheduler's own words for it."""
    about: Any = field(default=None, compare=False, repr=False)
    """The taint, requirement, pods and so on that a fix would have to change."""
    certain: bool = True
    """False where the rule could not be judged."""
    is_hearsay: bool = False
    """The rule could not be judged, and this is what the scheduler has said."""


class Cycle:
    """One attempt to place a pod: the cluster as it would be without that pod.

    `changed_node` and `without` try out a change without building another snapshot.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        pod: Obj,
        changed_node: Obj | None = None,
        without: Iterable[Obj] = (),
    ) -> None:
        self.snapshot, self.pod = snapshot, pod
        self.spec: Obj = pod["spec"]
        self.namespace = namespace_of(pod)
        self.nodes = {name_of(node): node for node in snapshot.nodes}
        if changed_node:
            self.nodes[name_of(changed_node)] = changed_node
        self.stored = snapshot.get("Pod", name_of(pod), self.namespace)
        self.lifted = [*without, self.stored] if self.stored else list(without)
        self._lifted = {id(other) for other in self.lifted}
        self._lifted_from = {node_of(other) for other in self.lifted}

    def pods_on(self, node: str) -> list[Obj]:
        pods = self.snapshot.pods_on(node)
        return self.present(pods) if node in self._lifted_from else pods

    def requested_on(self, node: str) -> Amounts:
        if node in self._lifted_from:
            return held_by(self.snapshot, self.pods_on(node))
        return requested_on(self.snapshot, node)

    def placed_pods(self) -> list[Obj]:
        """Lifted pods included, so that what is derived from these can be remembered."""
        snapshot = self.snapshot
        return snapshot.memo(
            "placed", lambda: [pod for node in self.nodes for pod in snapshot.pods_on(node)]
        )

    def present(self, pods: Iterable[Obj]) -> list[Obj]:
        return [pod for pod in pods if id(pod) not in self._lifted]

    def matching(self, selector: Selector) -> list[Obj]:
        """The placed pods that a selector matches, in every namespace."""

        def search() -> list[Obj]:
            pods = self.placed_pods()
            # A first sieve without calls: most selectors want a label that few pods have.
            for key, operator, values in selector.requirements or ():
                if operator == "In":
                    pods = [
                        p for p in pods if (p["metadata"].get("labels") or {}).get(key) in values
                    ]
            return [pod for pod in pods if selector.matches(labels_of(pod))]

        return self.present(self.snapshot.memo(selector, search))

    def labels_around(self, pod: Obj) -> dict[str, str]:
        """The labels of a placed pod's node."""
        return labels_of(self.nodes[pod["spec"]["nodeName"]])

    @cached_property
    def nominees(self) -> dict[str, list[Obj]]:
        """By node, the pods that are promised room there and that this one must not overtake."""
        by_node: dict[str, list[Obj]] = {}
        for other in self.present(self.snapshot.memo("nominated", self._nominated)):
            if priority_of(other) >= priority_of(self.pod) and key_of(other) != key_of(self.pod):
                by_node.setdefault(other["status"]["nominatedNodeName"], []).append(other)
        return by_node

    def _nominated(self) -> list[Obj]:
        return [
            pod
            for pod in self.snapshot.pods
            if not pod["spec"].get("nodeName")
            and (pod.get("status") or {}).get("nominatedNodeName")
            and not is_finished(pod)
        ]


class Rule:
    """A filter plugin. Its class is named as upstream names it, and is built once for each pod."""

    reports_every_reason: ClassVar[bool] = False
    """Whether the scheduler's message counts all of this rule's reasons, or only the first."""

    def __init__(self, cycle: Cycle) -> None:
        self.cycle = cycle

    def blockers(self) -> Iterable[Failure]:
        """What stops the pod before any node is looked at."""
        return ()

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterable[Failure]:
        """Everything that this rule has against a node, were the nominees running on it."""
        raise NotImplementedError

    def caveats(self) -> Iterable[str]:
        """What was assumed for want of an object."""
        return ()

    def fail(self, reason: str, detail: str, about: Any = None) -> Failure:
        return Failure(type(self).__name__, f"{detail}.", reason, about)

    def doubt(self, detail: str, about: Any = None) -> Failure:
        return Failure(type(self).__name__, f"{detail}.", about=about, certain=False)

    def missing(self, kind: str, name: str, what: str, about: Any, reason: str = "") -> Failure:
        """For an object that the snapshot lacks. It is a doubt unless all of its kind were read."""
        snapshot = self.cycle.snapshot
        if kind in snapshot.unread:
            return self.doubt(f"{what} was not found: it does not exist, or no {kind} was read")
        namespace = self.cycle.namespace if RESOURCES[kind].namespaced else None
        similar = near_miss(name, map(name_of, snapshot.of_kind(kind, namespace)))
        hint = f"; there is one named `{similar}`" if similar else ""
        return self.fail(reason, f"{what} was not found{hint}", about)
