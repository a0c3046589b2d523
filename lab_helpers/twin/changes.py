"""The changes that can be previewed, and doing them on a twin."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.kube.drain import drain
from lab_helpers.model.names import is_label_value, is_subdomain
from lab_helpers.model.objects import Obj, is_terminating, labels_of, name_of, namespace_of, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import EFFECTS, eviction_delay, keeps_timer
from lab_helpers.text.spelling import closest
from lab_helpers.text.wording import listed

_FORMS = "`taint NODE KEY=VALUE:EFFECT`, `drain NODE` or `lose LABEL=VALUE`"


@dataclass(frozen=True)
class Change:
    text: str
    verb: str
    nodes: list[str]
    taint: Obj | None = None
    label: str = ""  # the key by which the nodes were chosen


@dataclass
class Evictions:
    """What happened on the way, by the uid of each pod."""

    blocked: set[str] = field(default_factory=set)
    delays: dict[str, int] = field(default_factory=dict)
    preempted: set[str] = field(default_factory=set)


def split_change(text: str) -> list[str]:
    """Refuses what is wrong on any cluster."""
    words = text.split()
    if not words or len(words) != {"taint": 3, "drain": 2, "lose": 2}.get(words[0]):
        raise SchedlabError(f"Cannot preview {text!r}. Write {_FORMS}.")
    if words[0] == "taint":
        taint = parse_taint(words[2])
        prefix, _, name = taint["key"].rpartition("/")
        if taint["effect"] not in EFFECTS:
            raise SchedlabError(
                f"{taint['effect']!r} is not a taint effect. Use {', '.join(EFFECTS)}."
            )
        parts = (name and is_label_value(name), is_label_value(taint.get("value", "")))
        if not all(parts) or (prefix and not is_subdomain(prefix)):
            raise SchedlabError(
                f"{words[2]!r} is not a taint. Write it like dedicated=gpu:NoSchedule."
            )
    return words


def parse_change(text: str, cluster: Snapshot) -> Change:
    verb, target, *rest = split_change(text)
    if verb == "lose" and "=" in target:
        nodes = _labelled(cluster, *target.split("=", 1))
    else:
        nodes = [re.sub(r"^nodes?/", "", target)]
        if not cluster.get("Node", nodes[0]):
            names = list(map(name_of, cluster.nodes))
            guess = closest(nodes[0], names)
            advice = f"Did you mean {guess}?" if guess else f"There are: {listed(names, 6)}."
            raise SchedlabError(f"There is no node {nodes[0]!r}. {advice}")
    if verb == "lose" and len(nodes) == len(cluster.nodes):
        raise SchedlabError(
            f"{target} is every node. Kubernetes then evicts nothing. Choose fewer nodes."
        )
    taint = parse_taint(rest[0]) if rest else None
    label = target.partition("=")[0] if "=" in target else ""
    return Change(" ".join((verb, target, *rest)), verb, nodes, taint, label)


def _labelled(cluster: Snapshot, key: str, value: str) -> list[str]:
    if nodes := [name_of(node) for node in cluster.nodes if labels_of(node).get(key) == value]:
        return nodes
    pairs = {pair for node in cluster.nodes for pair in labels_of(node).items()}
    near = sorted(f"{k}={v}" for k, v in pairs if k == key or k.endswith(f"/{key}") or v == value)
    advice = (
        f"Nodes have: {listed(near, 6)}." if near else "`kubectl get nodes --show-labels` helps."
    )
    raise SchedlabError(f"No node has the label {key}={value}. {advice}")


def carry_out(
    change: Change, cluster: Cluster, before: Snapshot, rest: Callable[[], Snapshot]
) -> Evictions:
    """`rest` waits until placement has settled."""
    kube, evictions = cluster.kube, Evictions()
    if change.verb == "drain":
        evictions.blocked = set(map(uid_of, drain(kube, change.nodes[0], force=True, rest=rest)))
        return evictions
    for node in change.nodes:
        if change.taint:
            actions.taint(kube, node, **{"value": ""} | change.taint)
        else:
            cluster.stop_node(node)
    # Tolerations are not waited out. Their pods are deleted as the controller would, in its order.
    snapshot, old = rest(), set(map(uid_of, before.pods))
    due = [
        (delay, pod)
        for name in change.nodes
        for pod in snapshot.pods_on(name)
        if uid_of(pod) in old
        and not is_terminating(pod)
        and (delay := _delay(pod, before.get("Node", name), snapshot.get("Node", name)))
    ]
    for moment in sorted({delay for delay, _ in due}):
        for pod in (pod for delay, pod in due if delay == moment):
            evictions.delays[uid_of(pod)] = moment
            kube.delete("Pod", name_of(pod), namespace_of(pod))
        rest()
    return evictions


def _delay(pod: Obj, before: Obj | None, after: Obj | None) -> int | None:
    """Kubernetes does not record when a running timer began, so it counts in full."""
    before, after = before or {}, after or {}
    return eviction_delay(pod, before if keeps_timer(pod, before, after) else after)
