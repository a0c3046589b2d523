"""Telling the taints that make a pool from those that tell a node's state."""

from fnmatch import fnmatchcase
from functools import cache

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import ARCH, CONTROL_PLANE_ROLES, Obj, taints_of
from lab_helpers.model.providers import is_transient
from lab_helpers.model.tolerations import CORDON_TAINT, HARD_EFFECTS, OUTAGE_KEYS, is_tolerated

# Controllers add and remove these as nodes come, go and ail.
_PASSING = ("node.kubernetes.io/", "node.cluster.x-k8s.io/")
_WINDOWS = "node.kubernetes.io/os"  # GKE's, which stays in spite of its prefix
# An agent removes these when it has prepared a new node. The first three are conventions.
_FOR_STARTUP = (
    "startup-taint.*",
    "ignore-taint.cluster-autoscaler.kubernetes.io/*",
    "*/agent-not-ready",
    "karpenter.sh/unregistered",
    "node.cloudprovider.kubernetes.io/uninitialized",
    "readiness.k8s.io/*",
)
# The node controller adds and removes these, to match a node's conditions and its cordon.
MANAGED_TAINTS = {*OUTAGE_KEYS, CORDON_TAINT["key"]}
# Pods tolerate these so as to run anywhere, and not so as to run there.
_SYSTEM = (*CONTROL_PLANE_ROLES, "CriticalAddonsOnly", ARCH)


def own_taints(node: Obj) -> list[Obj]:
    """All but those that the node controller manages."""
    return [taint for taint in taints_of(node) if taint["key"] not in MANAGED_TAINTS]


def is_passing(taint: Obj) -> bool:
    """It follows the node's state. It comes back if removed, and means what it says."""
    is_built_in = taint["key"].startswith(_PASSING) and taint["key"] != _WINDOWS
    return is_built_in or is_transient(taint) or is_for_startup(taint)


def is_for_startup(taint: Obj) -> bool:
    return _is_startup_key(taint["key"])


@cache
def _is_startup_key(key: str) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in _FOR_STARTUP)


def lasting_taints(node: Obj) -> list[Obj]:
    """Those that somebody put there to keep pods out."""
    hard = (taint for taint in taints_of(node) if taint["effect"] in HARD_EFFECTS)
    return [taint for taint in hard if not is_passing(taint)]


def pool_taints(node: Obj) -> list[Obj]:
    return [taint for taint in lasting_taints(node) if taint["key"] not in _SYSTEM]


def closing_taints(pod: Obj, node: Obj) -> list[Obj]:
    """The lasting taints that keep this pod out."""
    return [taint for taint in lasting_taints(node) if not is_tolerated(pod, taint)]


def parse_taint(text: str) -> Obj:
    """From kubectl's `key=value:Effect` or `key:Effect`."""
    pair, colon, effect = text.rpartition(":")
    if not colon:
        raise SchedlabError(f"The taint {text!r} has no effect. Write it as key=value:NoSchedule.")
    key, _, value = pair.partition("=")
    return {"key": key, "effect": effect} | ({"value": value} if value else {})
