"""Replicas that would fail together, and spreads that have drifted."""

import math
from collections import Counter
from collections.abc import Iterator

from lab_helpers.model.claims import claim_names_of
from lab_helpers.model.label_keys import names_a_failure_domain
from lab_helpers.model.objects import HOSTNAME, Obj, is_terminating, node_of
from lab_helpers.model.selectors import node_matcher
from lab_helpers.model.tolerations import untolerated
from lab_helpers.scheduler.plugins.pod_topology_spread import spread_selector
from lab_helpers.tools.audit.census import Census, Family
from lab_helpers.tools.findings.finding import Finding

_RESTART = "then restart it, since a rule moves no running pod."


def balance_findings(census: Census) -> Iterator[Finding]:
    keys = sorted({key for key, _ in census.labelled if names_a_failure_domain(key)})
    for family in census.families.values():
        if family.is_per_node or family.subject.kind in ("Job", "CronJob"):
            continue
        shared = _shared_node(census, family) if len(family.pods) > 1 else []
        yield from shared
        # No rule of the user's can even out a provider's add-on, or pods on virtual nodes.
        if census.manager_of(family) or census.virtual.intersection(map(node_of, family.pods)):
            continue
        if len(family.pods) > 1 and not shared:
            yield from _shared_domains(census, family, keys)
        for constraint in family.newest["spec"].get("topologySpreadConstraints") or ():
            yield from _drift(census, family, constraint)


def _shared_node(census: Census, family: Family) -> list[Finding]:
    total = len(family.pods)
    counts = Counter(node for node in map(node_of, family.pods) if node not in census.virtual)
    node, most = max(counts.items(), key=lambda item: item[1], default=(None, 0))
    if most < 2 or most * 2 < total:
        return []
    choices = len(census.domains(family.newest, HOSTNAME))
    # A cluster's own add-ons are often tied to its only control-plane node.
    manager = census.manager_of(family)
    is_add_on = bool(manager) or family.subject.namespace == "kube-system"
    is_alone = most == total and (choices > 1 or not is_add_on)
    if not is_alone and most <= math.ceil(total / max(choices, 1)):
        return []
    more = "Give it more nodes, spread" if choices < 2 else "Spread"
    fix = f"{more} it over `{HOSTNAME}`, {_RESTART}{_volume_caveat(family)}"
    if manager:
        fix = (
            f"Its rules are managed by {manager}. "
            "Evict one of these pods, so that it is placed again."
        )
    return [
        Finding(
            "shared-node",
            "warning",
            family.subject,
            f"{most} of its {total} replicas are on {node}.",
            f"Losing that node leaves {total - most or 'none'}.",
            fix,
        )
    ]


def _shared_domains(census: Census, family: Family, keys: list[str]) -> Iterator[Finding]:
    total = len(family.pods)
    for key in keys:
        domain, most = Counter(census.domain_of(pod, key) for pod in family.pods).most_common(1)[0]
        if domain is None or most * 2 <= total:
            continue
        choices = census.domains(family.newest, key)
        # A pool that lies in one domain of several is a risk too.
        if most > math.ceil(total / max(len(choices), 1)) or (
            most == total and len(census.domains(family.newest, key, False, False)) > 1
        ):
            more = "Give it nodes in another domain, spread" if len(choices) < 2 else "Spread"
            yield Finding(
                "shared-domain",
                "warning",
                family.subject,
                f"{most} of its {total} replicas are in `{key}={domain}`.",
                f"Losing that domain leaves {total - most or 'none'}.",
                f"{more} it over `{key}`, {_RESTART}{_volume_caveat(family)}",
            )


def _drift(census: Census, family: Family, constraint: Obj) -> Iterator[Finding]:
    pod, key = family.newest, constraint["topologyKey"]
    selector = spread_selector(pod, constraint)
    is_hard = constraint.get("whenUnsatisfiable") != "ScheduleAnyway"
    selected = constraint.get("nodeAffinityPolicy") != "Ignore"
    # A soft constraint only ranks the nodes that passed the filters.
    open_ = constraint.get("nodeTaintsPolicy") == "Honor" or not is_hard
    domains, matches = census.domains(pod, key, selected, open_), node_matcher(pod)
    counts = Counter(
        domain
        for other in (
            census.matching(selector, family.subject.namespace) if selector.requirements else ()
        )
        if (domain := census.domain_of(other, key)) in domains
        and not is_terminating(other)
        and (not selected or matches(census.node_of(other)))
        and not (is_hard and open_ and untolerated(pod, census.node_of(other)))
    )
    if not counts:
        return
    has_empty = len(counts) < max(len(domains), constraint.get("minDomains") or 1)
    (fullest, most), least = counts.most_common(1)[0], 0 if has_empty else min(counts.values())
    if most - least > constraint["maxSkew"]:
        yield Finding(
            "skew-drift",
            "warning",
            family.subject,
            f"Its skew over `{key}` is {most - least}, and maxSkew is {constraint['maxSkew']}: "
            f"`{fullest}` has {most}, and the emptiest has {least}.",
            "A constraint is checked only as a pod is placed, so this will not even out by itself.",
            f"Evict pods from `{fullest}`, one at a time. `matchLabelKeys: [pod-template-hash]` "
            f"keeps rollouts even.{_volume_caveat(family)}",
        )


def _volume_caveat(family: Family) -> str:
    if not claim_names_of(family.newest):
        return ""
    return " A pod whose volume is tied to a node or a zone comes back there."
