"""A cluster, indexed once, so that each of the audit's questions costs little."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from lab_helpers.model.objects import (
    CONTROL_PLANE_ROLES,
    OS,
    Obj,
    is_per_node,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.owners import workload_of
from lab_helpers.model.providers import (
    is_starting_or_leaving,
    maker_of,
    manager_of,
    pool_of,
    virtual_marker,
)
from lab_helpers.model.selectors import (
    REQUIRED,
    Selector,
    affinity_of,
    node_matcher,
    node_requirements,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints, lasting_taints
from lab_helpers.model.tolerations import tolerations_of
from lab_helpers.text.wording import listed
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
        return is_per_node(self.pods[0])


def subject_of(snapshot: Snapshot, pod: Obj) -> Subject:
    owner = workload_of(snapshot, pod)
    return Subject(owner.kind, owner.namespace, owner.name)


def selected_by(pod: Obj) -> set[LabelPair]:
    rules = node_requirements(pod)
    return {(rule.key, value) for rule in rules if rule.operator == "In" for value in rule.values}


def is_control_plane(node: Obj) -> bool:
    return not labels_of(node).keys().isdisjoint(CONTROL_PLANE_ROLES)


class Census:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.nodes = {name_of(node): node for node in snapshot.nodes}
        self.virtual = {name for name, node in self.nodes.items() if virtual_marker(node)}
        self.passing = {name for name, node in self.nodes.items() if is_starting_or_leaving(node)}
        # The nodes whose labels and taints are as somebody meant them to stay.
        self.steady = {
            name: node
            for name, node in self.nodes.items()
            if name not in self.virtual and name not in self.passing
        }
        # Those that take a Linux pod with no toleration.
        self.open_nodes = {
            name
            for name, node in self.steady.items()
            if not lasting_taints(node) and labels_of(node).get(OS) != "windows"
        }
        self.labelled: dict[LabelPair, list[str]] = defaultdict(list)  # the names of steady nodes
        self._pods_in: dict[str, list[Obj]] = defaultdict(list)
        self._pods_with: dict[tuple[str, str, str], list[Obj]] = defaultdict(list)
        self._nodes_for: dict[str, frozenset[str]] = {}
        self._domains: dict[tuple[str, frozenset[str]], frozenset[str]] = {}
        families: dict[Subject, Family] = {}
        for name, node in self.nodes.items():
            for label in labels_of(node).items() if name in self.steady else ():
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

    def manager_of(self, family: Family) -> str | None:
        kind, namespace, name = family.subject
        return manager_of(self.snapshot.get(kind, name, namespace) or family.pods[0])

    def definition_of(self, names: Iterable[str]) -> str | None:
        """Where to change these nodes, if a provider makes any of them. It is for a sentence."""
        nodes = [self.nodes[name] for name in names]
        if not (maker := next(filter(None, map(maker_of, nodes)), None)):
            return None
        pools = sorted({f"`{p[1]}`" for p in map(pool_of, nodes) if p and p[0].provider == maker})
        if not pools or any(maker_of(node) != maker for node in nodes):
            return f"the definition from which {maker} makes its nodes"
        plural = "s" if len(pools) > 1 else ""
        return f"the definition{plural} of the {maker} pool{plural} {listed(pools)}"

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
        nodes = self.nodes_for(pod, selected, open_)
        if (key, nodes) not in self._domains:
            labels = (labels_of(self.nodes[name]) for name in nodes)
            self._domains[key, nodes] = frozenset(own[key] for own in labels if key in own)
        return self._domains[key, nodes]

    def nodes_for(self, pod: Obj, selected: bool = True, open_: bool = True) -> frozenset[str]:
        spec, required = pod["spec"], affinity_of(pod, "nodeAffinity").get(REQUIRED)
        rules = [selected and [spec.get("nodeSelector"), required], open_ and tolerations_of(pod)]
        # Thousands of workloads have a handful of different rules between them.
        if (signature := json.dumps(rules)) not in self._nodes_for:
            matches = node_matcher(pod)
            self._nodes_for[signature] = frozenset(
                name
                for name, node in (self.steady if open_ else self.nodes).items()
                if (not selected or matches(node)) and not (open_ and closing_taints(pod, node))
            )
        return self._nodes_for[signature]
