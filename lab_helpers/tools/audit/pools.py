"""Which taints make a pool, and pools whose labels and taints disagree."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from lab_helpers.model.label_keys import is_machine_made, names_a_pool
from lab_helpers.model.objects import HOSTNAME, Obj, labels_of
from lab_helpers.model.providers import label_marker, maker_of, pool_of, taint_marker
from lab_helpers.model.requests import allocatable_of
from lab_helpers.model.taints import pool_taints
from lab_helpers.model.tolerations import format_taint
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.census import Census, LabelPair
from lab_helpers.tools.findings.finding import Finding, Subject

OPEN_POOL = re.compile(r"general|shared|default|apps?\b|worker|system|main|standard|common", re.I)
NO_NAME = ("", "true", "false", "yes", "present")


class Pools:
    """A provider's label says which pool a node is in. For other nodes, we go by the taints."""

    def __init__(self, census: Census) -> None:
        self._census = census
        self._declared = {
            name: (pool[0].key, pool[1])
            for name, node in census.steady.items()
            if (pool := pool_of(node))
        }
        self._tainted: dict[str, set[str]] = defaultdict(set)
        self._taints: dict[str, Obj] = {}
        for name, node in census.steady.items():
            for taint in pool_taints(node):
                self._tainted[format_taint(taint)].add(name)
                self._taints[format_taint(taint)] = taint
        self._labels = {text: self._label_of(text) for text in self._tainted}
        self._meant = {
            (text, pool)
            for text in self._tainted
            for pool in self._declared_pools(text)
            if self._is_meant_for(text, pool)
        }

    @property
    def closed_keys(self) -> set[str]:
        """The label keys under which some pool has a taint."""
        return {label[0] for label in self._labels.values() if label}

    def taints_on(self, name: str) -> list[Obj]:
        """Those that keep this node for a pool's pods. Not, say, a taint for maintenance."""
        node = self._census.steady.get(name)
        return [taint for taint in pool_taints(node) if self._is_pool(taint, name)] if node else []

    def _is_pool(self, taint: Obj, name: str) -> bool:
        text = format_taint(taint)
        if name in self._declared:
            return (text, self._declared[name]) in self._meant
        return bool(self._labels[text]) or "dedicated" in text or self._is_for_a_device(text, name)

    def _is_for_a_device(self, text: str, name: str) -> bool:
        """A request for the device sends a pod there, so no label is needed."""
        return names_a_device(self._taints[text], allocatable_of(self._census.nodes[name]))

    def _declared_pools(self, text: str) -> list[LabelPair]:
        return sorted({self._declared[n] for n in self._tainted[text] if n in self._declared})

    def _is_meant_for(self, text: str, pool: LabelPair) -> bool:
        """Whether the whole of a provider's pool should have a taint that some of it has."""
        members, taint = self._census.labelled[pool], self._taints[text]
        without = [self._census.nodes[name] for name in members if name not in self._tainted[text]]
        if not without or taint_marker(taint["key"], without[0]):
            return True
        is_named = any(_is_named_like(label, taint) for label in labels_of(without[0]).items())
        return is_named or ("dedicated" in text and len(without) * 2 < len(members))

    def _label_of(self, text: str) -> LabelPair | None:
        """The label that goes with a taint: named like it, or else found where it is."""
        taint, labelled = self._taints[text], self._census.labelled
        is_declared = self._tainted[text] <= self._declared.keys()
        nodes = self._tainted[text] if is_declared else self._tainted[text] - self._declared.keys()
        counts = Counter(pair for n in nodes for pair in labels_of(self._census.nodes[n]).items())

        def likeness(label: LabelPair) -> int:
            # Two of a provider's pools may share any label, and differ in their taints on purpose.
            if is_declared and is_machine_made(label[0]):
                return 0
            if _is_named_like(label, taint):
                return 3
            if is_declared:
                return 0
            is_whole = counts[label] == len(labelled[label])
            is_most = counts[label] * 2 > len(labelled[label]) and not OPEN_POOL.search(label[1])
            if names_a_pool(label[0]) and (is_whole or is_most) and not label_marker(label[0]):
                return 2
            is_exclusive = is_whole and counts[label] == len(nodes)
            return int(is_exclusive and label[0] != HOSTNAME and "zone" not in label[0])

        def rank(label: LabelPair) -> tuple[int, int, int]:
            return likeness(label), counts[label], -len(labelled[label])

        best = max(sorted(counts), key=rank, default=None)
        return best if best and likeness(best) else None

    def _with_sisters(self, text: str) -> list[LabelPair]:
        """Several pools may share a taint, unless it is named for one of them."""
        if not (label := self._labels[text]):
            return []
        (key, value), taint, tainted = label, self._taints[text], self._tainted[text]
        if key == taint["key"] or ("dedicated" in text and value == taint.get("value")):
            return [label]
        values = Counter(labels_of(self._census.nodes[name]).get(key) for name in tainted)
        sisters = (
            (key, other)
            for other, count in values.items()
            if other and other != value and not near_miss(other, [value])
            if count
            >= len(self._census.labelled[key, other]) / (1 if OPEN_POOL.search(other) else 2)
        )
        return [label, *sorted(sisters)]

    def mismatches(self) -> Iterator[Finding]:
        census = self._census
        for text, nodes in sorted(self._tainted.items()):
            declared, labels = self._declared_pools(text), self._with_sisters(text)
            for pool in declared:
                yield from self._uneven(text, pool)
            members = {name for label in labels for name in census.labelled[label]}
            unlabelled = sorted(nodes - members - self._declared.keys())
            if bare := [name for name in unlabelled if not self._is_for_a_device(text, name)]:
                yield self._unlabelled(text, bare, self._labels[text])
            for label in labels:
                others = (
                    n for n in census.labelled[label] if self._declared.get(n) not in declared
                )
                if open_ := [name for name in others if not pool_taints(census.nodes[name])]:
                    yield self._unlike_the_rest(label, open_, text)

    def _uneven(self, text: str, pool: LabelPair) -> Iterator[Finding]:
        """The nodes of a provider's pool are made alike, so somebody has changed some of them."""
        members = self._census.labelled[pool]
        if not (without := [name for name in members if name not in self._tainted[text]]):
            return
        if (text, pool) in self._meant:
            yield self._unlike_the_rest(pool, without, text)
            return
        tainted = [name for name in members if name in self._tainted[text]]
        yield Finding(
            "taint-without-label",
            "warning",
            Subject("Node", "", tainted[0]),
            f"The taint `{text}` is on {listed(tainted)}, and not on the rest of that pool.",
            "Most pods are kept out of that room, until a new node without the taint replaces it.",
            "If somebody set it by hand, remove it when it is no longer needed. "
            "If the whole pool needs it, "
            f"add it to {self._census.definition_of(tainted)}.",
        )

    def _unlabelled(self, text: str, nodes: list[str], label: LabelPair | None) -> Finding:
        pair = "=".join(label or ())
        lacks = f"not the pool's label `{pair}`" if label else "no label that goes with it"
        wanted = f"`{pair}`" if label and not _states_a_fact(label[0]) else "of a pool"
        definition = self._census.definition_of(nodes)
        where = f", in {definition}" if definition else ""
        return Finding(
            "taint-without-label",
            "warning",
            Subject("Node", "", nodes[0]),
            f"The taint `{text}` is on {listed(nodes)}, with {lacks}.",
            "Most pods are kept out, and none can be sent there, so that room is idle.",
            f"Add the label {wanted}, or remove the taint{where}.",
        )

    def _unlike_the_rest(self, label: LabelPair, nodes: list[str], text: str) -> Finding:
        lacks = f"the taint `{text}` of the rest of that pool"
        if marker := taint_marker(self._taints[text]["key"], self._census.nodes[nodes[0]]):
            definition = self._census.definition_of(nodes)
            fix = f"{marker.provider} sets that taint from {definition}. Check that, and replace "
            return untainted(label, nodes, lacks, fix + "the nodes that lack it.")
        return untainted(label, nodes, lacks, advice_to_taint(self._census, nodes, text))


def names_a_device(taint: Obj, resources: Container[str]) -> bool:
    """Not a taint such as `memory=high`."""
    return "/" in taint["key"] and taint["key"] in resources


def is_reserve(name: str, node: Obj) -> bool:
    """In a cloud, `reserved` means paid for in advance, and so the first pool to fill."""
    return name in ("reserve", "spare", "standby") or (name == "reserved" and not maker_of(node))


def _states_a_fact(key: str) -> bool:
    """Such as the node's architecture, which is not to be copied to another node."""
    is_role = names_a_pool(key) or key.startswith("node-role.")
    return bool(label_marker(key)) or (is_machine_made(key) and not is_role)


def _is_named_like(label: LabelPair, taint: Obj) -> bool:
    value = taint.get("value") or ""
    return bool(label[0] == taint["key"] or (label[1] == value and value not in NO_NAME))


def advice_to_taint(census: Census, nodes: list[str], taint: str) -> str:
    fix = f"Give the pool's own pods a toleration, then add the taint `{taint}`"
    definition = census.definition_of(nodes)
    fix += f" to {definition}." if definition else "."
    if census.open_nodes.issubset(nodes):
        return f"No other node is open to ordinary pods, so add some first. {fix}"
    return fix


def untainted(label: LabelPair, nodes: list[str], lacks: str, fix: str) -> Finding:
    pair = "=".join(label)
    return Finding(
        "pool-without-taint",
        "warning",
        Subject("Node", "", nodes[0]),
        f"`{pair}` is on {counted(len(nodes), 'node')} without {lacks}: {listed(nodes)}.",
        "A label keeps nobody out, so any pod can land there.",
        fix,
    )
