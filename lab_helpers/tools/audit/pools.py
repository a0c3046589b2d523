"""Pools whose labels and taints disagree, and pods that don't belong in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from lab_helpers.model.label_keys import names_a_pool
from lab_helpers.model.objects import HOSTNAME, Obj, labels_of
from lab_helpers.model.selectors import equalities, node_terms
from lab_helpers.model.taints import lasting_taints, pool_taints
from lab_helpers.model.tolerations import format_taint, is_tolerated, tolerates, tolerations_of
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.census import Census, LabelPair
from lab_helpers.tools.findings.finding import Finding, Subject

_OPEN_POOL = re.compile(r"general|shared|default|apps?\b|worker|system|main|standard|common", re.I)
_RESERVE = ("reserve", "reserved", "spare", "standby")
_NO_NAME = ("", "true", "false", "yes", "present")


class Pools:
    def __init__(self, census: Census) -> None:
        self._census = census
        self._tainted: dict[str, list[str]] = defaultdict(list)
        self._taints: dict[str, Obj] = {}
        for name, node in census.nodes.items():
            for taint in pool_taints(node):
                self._tainted[format_taint(taint)].append(name)
                self._taints[format_taint(taint)] = taint
        self._labels = {text: self._label_of(text) for text in self._tainted}

    def _label_of(self, text: str) -> LabelPair | None:
        """The label that goes with a taint: named like it, or else found where it is."""
        taint, nodes = self._taints[text], self._tainted[text]
        value, labelled = taint.get("value") or "", self._census.labelled
        counts = Counter(pair for n in nodes for pair in labels_of(self._census.nodes[n]).items())

        def likeness(label: LabelPair) -> int:
            if label[0] == taint["key"] or (label[1] == value and value not in _NO_NAME):
                return 3
            if names_a_pool(label[0]) and counts[label] * 2 > len(labelled[label]):
                return 2
            is_exclusive = counts[label] == len(nodes) == len(labelled[label])
            return int(is_exclusive and label[0] != HOSTNAME and "zone" not in label[0])

        best = max(sorted(counts), key=lambda label: (likeness(label), counts[label]), default=None)
        return best if best and likeness(best) else None

    def is_pool(self, taint: Obj) -> bool:
        """Not, say, a taint for maintenance."""
        text = format_taint(taint)
        return bool(self._labels.get(text)) or (text in self._labels and "dedicated" in text)

    def findings(self) -> Iterator[Finding]:
        yield from self._mismatches()
        yield from self._open_pools()
        yield from self._strangers()

    def _mismatches(self) -> Iterator[Finding]:
        for text, nodes in sorted(self._tainted.items()):
            label = self._labels[text]
            members = self._census.labelled[label] if label else []
            pair = "=".join(label or ())
            if bare := sorted(set(nodes) - set(members)):
                lacks = f"not the pool's label `{pair}`" if label else "no label that goes with it"
                yield Finding(
                    "taint-without-label",
                    "warning",
                    Subject("Node", "", bare[0]),
                    f"The taint `{text}` is on {listed(bare)}, with {lacks}.",
                    "Most pods are kept out, and none can be sent there, so that room is idle.",
                    f"Add the label{f' `{pair}`' if label else ' of a pool'}, or remove the taint.",
                )
            if open_ := [n for n in members if not pool_taints(self._census.nodes[n])]:
                yield _untainted(pair, open_, f"the taint `{text}` of the rest of that pool", text)

    def _open_pools(self) -> Iterator[Finding]:
        """Pools with no taint at all, which look as if they were meant to have one."""
        census = self._census
        newest = [family.newest for family in census.families.values() if not family.is_per_node]
        selected = {label for pod in newest for label in _selected_by(pod)}
        tolerated = {t.get("value") for pod in newest for t in tolerations_of(pod)}
        has_closed_pools = {label[0] for label in self._labels.values() if label}
        for (key, value), nodes in sorted(census.labelled.items()):
            if not names_a_pool(key) or any(lasting_taints(census.nodes[n]) for n in nodes):
                continue
            is_special = len(nodes) * 2 <= len(census.nodes) and not _OPEN_POOL.search(value)
            is_asked_for = (key, value) in selected or key in has_closed_pools or "gpu" in value
            if (
                key.endswith("dedicated")
                or value in _RESERVE
                or (value not in _NO_NAME and value in tolerated)
                or (is_special and is_asked_for)
            ):
                yield _untainted(f"{key}={value}", nodes, "any taint", f"{key}={value}:NoSchedule")

    def _strangers(self) -> Iterator[Finding]:
        census = self._census
        closed = {name: self._closure(node) for name, node in census.nodes.items()}
        for family in census.families.values():
            found: dict[tuple[str, str], set[str]] = defaultdict(set)
            for pod in () if family.is_per_node else family.pods:
                node = pod["spec"]["nodeName"]
                if trespass := _trespass(pod, *closed[node]):
                    found[trespass].add(node)
            for (why, fix), nodes in sorted(found.items()):
                yield Finding(
                    "stranger-in-pool",
                    "warning",
                    family.subject,
                    f"It runs on {listed(sorted(nodes))}, {why}.",
                    "It takes room that is kept for others, and nothing will move it.",
                    fix,
                )

    def _closure(self, node: Obj) -> tuple[list[Obj], LabelPair | None]:
        """The node's pool taints, and the label that puts it in reserve."""
        reserve = ((k, v) for k, v in labels_of(node).items() if v in _RESERVE and names_a_pool(k))
        return list(filter(self.is_pool, pool_taints(node))), next(reserve, None)


def _trespass(pod: Obj, taints: list[Obj], reserve: LabelPair | None) -> tuple[str, str] | None:
    for taint in taints:
        text = format_taint(taint)
        if not is_tolerated(pod, taint):
            return (
                f"and does not tolerate the pool's taint `{text}`",
                "Restart it, so that it leaves.",
            )
        if not any(t.get("key") and tolerates(t, taint) for t in tolerations_of(pod)):
            why = f"in spite of `{text}`, because it tolerates every taint"
            return why, "Name the key of each taint that it needs."
    if reserve and reserve not in _selected_by(pod):
        fix = "Taint the reserve, see that it does not tolerate that, and restart it."
        return f"in the reserve (`{'='.join(reserve)}`), which it did not ask for", fix
    return None


def _selected_by(pod: Obj) -> set[LabelPair]:
    rules = equalities(pod["spec"].get("nodeSelector") or {})
    rules += (rule for term in node_terms(pod) or () for rule in term.expressions)
    return {(rule.key, value) for rule in rules if rule.operator == "In" for value in rule.values}


def _untainted(pair: str, nodes: list[str], lacks: str, taint: str) -> Finding:
    return Finding(
        "pool-without-taint",
        "warning",
        Subject("Node", "", nodes[0]),
        f"`{pair}` is on {counted(len(nodes), 'node')} without {lacks}: {listed(nodes)}.",
        "A label keeps nobody out, so any pod can land there.",
        f"Give the pool's own pods a toleration, then add the taint `{taint}`.",
    )
