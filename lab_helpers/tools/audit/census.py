"""A cluster, indexed once, so that each of the audit's questions costs little."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.owners import workload_of
from lab_helpers.model.selectors import REQUIRED, Selector, affinity_of, node_matcher
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints
from lab_helpers.model.tolerations import tolerations_of
from lab_helpers.tools.findings.finding import Subject

LabelPair = tuple[str, str]


@dataclass
class Family:
    """A workload's placed pods, or one bare pod."""

    subject: Subject
    pods: list[Obj] = field(default_factory=list)

    @property
    def newest(self) -> Obj:
        return max(self.pods, key=lambda pod: pod["metadata"].get("creationTimestamp") or "")

    @property
    def is_per_node(self) -> bool:
        """A DaemonSet's pods, and static pods."""
        return (controller_of(self.pods[0]) or {}).get("kind") in ("DaemonSet", "Node")


def subject_of(snapshot: Snapshot, pod: Obj) -> Subject:
    owner = workload_of(snapshot, pod)
    return Subject(owner.kind, owner.namespace, owner.name)


class Census:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.nodes = {name_of(node): node for node in snapshot.nodes}
        self.labelled: dict[LabelPair, list[str]] = defaultdict(list)  # the names of nodes
        self._pods_in: dict[str, list[Obj]] = defaultdict(list)
        self._pods_with: dict[tuple[str, str, str], list[Obj]] = defaultdict(list)
        self._domains: dict[str, frozenset[str]] = {}
        families: dict[Subject, Family] = {}
        for name, node in self.nodes.items():
            for label in labels_of(node).items():
                self.labelled[label].append(name)
            for pod in snapshot.pods_on(name):
                namespace = namespace_of(pod)
                self._pods_in[namespace].append(pod)
                for key, value in labels_of(pod).items():
                    self._pods_with[namespace, key, value].append(pod)
                if not is_terminating(pod):
                    subject = subject_of(snapshot, pod)
                    families.setdefault(subject, Family(subject)).pods.append(pod)
        self.families = {subject: families[subject] for subject in sorted(families)}

    def node_of(self, pod: Obj) -> Obj:
        return self.nodes[pod["spec"]["nodeName"]]

    def domain_of(self, pod: Obj, key: str) -> str | None:
        return labels_of(self.node_of(pod)).get(key)

    def matching(self, selector: Selector, namespace: str) -> list[Obj]:
        """Placed pods."""
        sieves = (
            [pod for value in values for pod in self._pods_with.get((namespace, key, value), ())]
            for key, operator, values in selector.requirements or ()
            if operator == "In"
        )
        candidates = min(sieves, key=len, default=self._pods_in[namespace])
        return [pod for pod in candidates if selector.matches(labels_of(pod))]

    def domains(
        self, pod: Obj, key: str, selected: bool = True, open_: bool = True
    ) -> frozenset[str]:
        """The key's values on nodes that the pod has `selected`, and that are `open_` to it."""
        spec, required = pod["spec"], affinity_of(pod, "nodeAffinity").get(REQUIRED)
        rules = [selected and [spec.get("nodeSelector"), required], open_ and tolerations_of(pod)]
        # Thousands of workloads have a handful of different rules between them.
        if (signature := json.dumps([key, rules])) not in self._domains:
            matches = node_matcher(pod)
            self._domains[signature] = frozenset(
                labels_of(node)[key]
                for node in self.nodes.values()
                if key in labels_of(node)
                and (not selected or matches(node))
                and not (open_ and closing_taints(pod, node))
            )
        return self._domains[signature]
