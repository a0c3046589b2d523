"""Whether a pod's labels and tolerations agree with a cluster's nodes."""

from collections import Counter
from collections.abc import Iterator

from lab_helpers.manifests.manifest import FieldPath
from lab_helpers.model.label_keys import is_machine_made
from lab_helpers.model.objects import Obj, labels_of, name_of
from lab_helpers.model.requests import allocatable_of, requests_of
from lab_helpers.model.selectors import (
    PREFERRED,
    NodeTerm,
    Requirement,
    affinity_of,
    equalities,
    node_matcher,
    node_requirements,
    node_terms,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import closing_taints, pool_taints
from lab_helpers.model.tolerations import format_taint, tolerates, tolerations_of
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import listed
from lab_helpers.tools.lint.alone import NODE_TERMS
from lab_helpers.tools.lint.flaw import PENDING, Flaw

_ROLE = "node-role.kubernetes.io/"


def with_devices(pod: Obj, nodes: list[Obj]) -> list[Obj]:
    """Those that have each kind of device that the pod asks for."""
    devices = {name for name, amount in requests_of(pod).items() if "/" in name and amount}
    return [node for node in nodes if not devices or devices <= allocatable_of(node).keys()]


class Selection:
    def __init__(self, snapshot: Snapshot, pod: Obj, kind: str) -> None:
        self._nodes, self._pod, self._kind = snapshot.nodes, pod, kind
        self._pairs = equalities(pod["spec"].get("nodeSelector") or {})
        self._terms = node_terms(pod) or []
        preferred = affinity_of(pod, "nodeAffinity").get(PREFERRED) or ()
        self._wishes = [NodeTerm.parse(entry.get("preference") or {}) for entry in preferred]
        self._path: FieldPath = ("nodeSelector",) if self._pairs or not self._terms else NODE_TERMS
        self._selected = list(filter(node_matcher(pod), self._nodes))
        self.allowed = [node for node in self._selected if not closing_taints(pod, node)]

    def flaws(self) -> Iterator[Flaw]:
        if self.allowed:
            yield from self._closed_wishes()
            yield from self._unselected_pools() if self._kind != "DaemonSet" else ()
            return
        flaw = self._closed(self._selected, "may use", self._path) if self._selected else None
        flaw = flaw or self._no_match()
        if self._kind == "DaemonSet":
            flaw = flaw._replace(consequence="It runs no pod, and none shows as Pending.")
        # A DaemonSet for hardware that this cluster lacks is common, and does no harm.
        is_idle = self._kind == "DaemonSet" and not self._selected
        yield flaw._replace(severity="warning" if is_idle else "error", is_for_want_of_nodes=True)

    def _no_match(self) -> Flaw:
        wanted = node_requirements(self._pod)
        unmet = [r for r in wanted if not any(r.matches(labels_of(n)) for n in self._nodes)]
        # What a kubelet or a provider writes is a fact about the machine, and not ours to set.
        is_theirs = any(is_machine_made(r.key) and not r.key.startswith(_ROLE) for r in unmet)
        other = "add such nodes" if is_theirs else "label the nodes"
        fix = f"Correct the rule, or {other}. `kubectl get nodes --show-labels` lists them."
        if not unmet:
            fields = [r for term in self._terms for r in term.fields]
            rules = listed([f"`{requirement}`" for requirement in (*wanted, *fields)], 5)
            return Flaw("no-matching-node", self._path, f"No node meets {rules}.", fix, PENDING)
        first = unmet[0]
        path = ("nodeSelector", first.key) if first in self._pairs else NODE_TERMS
        problem = f"No node has `{first}`.{self._instead(first)}"
        return Flaw("no-matching-node", path, problem, fix, PENDING)

    def _instead(self, wanted: Requirement) -> str:
        keys = {key for node in self._nodes for key in labels_of(node)}
        if not (key := wanted.key if wanted.key in keys else near_miss(wanted.key, keys)):
            return ""
        values = sorted({labels_of(node)[key] for node in self._nodes if key in labels_of(node)})
        close = next(filter(None, (near_miss(value, values) for value in wanted.values)), None)
        return f" Nodes have {listed([f'`{key}={v}`' for v in ([close] if close else values)])}."

    def _closed(self, nodes: list[Obj], verb: str, path: FieldPath) -> Flaw:
        # The cheapest way in: the commonest set of taints, of the fewest.
        sets = Counter(tuple(map(format_taint, closing_taints(self._pod, n))) for n in nodes)
        taints = " and ".join(f"`{t}`" for t in min(sets, key=lambda s: (len(s), -sets[s])))
        return Flaw(
            "pool-not-tolerated",
            path,
            f"Every node that it {verb} ({listed([name_of(node) for node in nodes])}) has a "
            "taint that it does not tolerate.",
            f"Tolerate {taints}, if it belongs there.",
            PENDING,
        )

    def _closed_wishes(self) -> Iterator[Flaw]:
        for index, wish in enumerate(self._wishes):
            nodes = list(filter(wish.matches, self._selected))
            if nodes and not any(map(wish.matches, self.allowed)):
                flaw = self._closed(
                    nodes, "prefers", ("affinity", "nodeAffinity", PREFERRED, index)
                )
                yield flaw._replace(consequence="The preference is never met.", severity="warning")

    def _unselected_pools(self) -> Iterator[Flaw]:
        # A request for a GPU sends a pod to its pool as surely as a selector does.
        nodes = with_devices(self._pod, self.allowed)
        outside = [node for node in nodes if not pool_taints(node)]
        requested = requests_of(self._pod)
        for index, toleration in enumerate(tolerations_of(self._pod)):
            if toleration.get("key") in requested:  # admission may have added it
                continue
            opened = [
                (node, taint)
                for node in nodes
                for taint in pool_taints(node)
                if toleration.get("key") and tolerates(toleration, taint)
            ]
            if opened and outside and not self._singles_out([n for n, _ in opened], outside):
                yield Flaw(
                    "pool-not-selected",
                    ("tolerations", index),
                    f"It tolerates `{format_taint(opened[0][1])}`, and nothing sends it there.",
                    "Select the pool's label too, or prefer it, or remove the toleration.",
                    f"Its pods can land elsewhere, on {listed(list(map(name_of, outside)))}.",
                    "warning",
                )

    def _singles_out(self, pool: list[Obj], outside: list[Obj]) -> bool:
        """Whether a rule names something that only the pool has, or puts the pool last."""
        for term in (*self._terms, *self._wishes):
            for rule in term.expressions:
                inside = {labels_of(node).get(rule.key) for node in pool}
                if inside.isdisjoint(labels_of(node).get(rule.key) for node in outside):
                    return True
        return False
