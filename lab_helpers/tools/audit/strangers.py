"""Pods in a dedicated pool or a reserve that did not ask to be there."""

from collections import defaultdict
from collections.abc import Iterator

from lab_helpers.model.admission import SYSTEM_PRIORITIES
from lab_helpers.model.label_keys import names_a_pool
from lab_helpers.model.objects import Obj, labels_of
from lab_helpers.model.requests import requests_of
from lab_helpers.model.tolerations import (
    format_taint,
    is_tolerated,
    is_tolerated_by_key,
)
from lab_helpers.text.wording import listed
from lab_helpers.tools.audit.census import Census, Family, selected_by
from lab_helpers.tools.audit.pools import Pools, is_reserve, names_a_device
from lab_helpers.tools.findings.finding import Finding

Trespass = tuple[str, str]  # why, and the fix


def strangers(census: Census, pools: Pools) -> Iterator[Finding]:
    closed = {name: pools.taints_on(name) for name in census.steady}
    reserves = {
        name: (key, value)
        for name, node in census.steady.items()
        for key, value in labels_of(node).items()
        if is_reserve(value, node) and names_a_pool(key)
    }
    for family in census.families.values():
        found: dict[Trespass, set[str]] = defaultdict(set)
        for pod in () if family.is_per_node else family.pods:
            node = pod["spec"]["nodeName"]
            taints = closed.get(node)
            if taints and (trespass := _past_a_taint(census, family, pod, taints)):
                found[trespass].add(node)
            elif node in reserves and reserves[node] not in selected_by(pod):
                found[_in_reserve(census, node, "=".join(reserves[node]))].add(node)
        for (why, fix), nodes in sorted(found.items()):
            yield Finding(
                "stranger-in-pool",
                "warning",
                family.subject,
                f"It runs on {listed(sorted(nodes))}, {why}.",
                "It takes room that is kept for others, and nothing will move it.",
                fix,
            )


def _past_a_taint(census: Census, family: Family, pod: Obj, taints: list[Obj]) -> Trespass | None:
    for taint in taints:
        text = format_taint(taint)
        if not is_tolerated(pod, taint):
            return f"and does not tolerate the pool's taint `{text}`", _way_out(census, family, pod)
        if not is_tolerated_by_key(pod, taint) and not _belongs(census, family, pod, taint):
            why = f"in spite of `{text}`, because it tolerates every taint"
            return why, "Name the key of each taint that it needs."
    return None


def _way_out(census: Census, family: Family, pod: Obj) -> str:
    if not census.nodes_for(pod):
        return (
            "No node is open to it, so a restart would leave it Pending. "
            "Tolerate that taint, or let it use other nodes first."
        )
    if family.subject.kind == "Pod":
        return "Nothing replaces this pod, so make it again from its manifest."
    return "Restart it, so that it leaves."


def _belongs(census: Census, family: Family, pod: Obj, taint: Obj) -> bool:
    """It asked for such a node, or is a part of the cluster that has to run whatever happens."""
    if census.manager_of(family) or pod["spec"].get("priorityClassName") in SYSTEM_PRIORITIES:
        return True
    chosen = census.nodes_for(pod, open_=False)
    return names_a_device(taint, requests_of(pod)) or chosen.isdisjoint(census.open_nodes)


def _in_reserve(census: Census, node: str, label: str) -> Trespass:
    definition = census.definition_of([node])
    where = f" in {definition}" if definition else ""
    fix = f"Taint the reserve{where}, see that it does not tolerate that, and restart it."
    return f"in the reserve (`{label}`), which it did not ask for", fix
