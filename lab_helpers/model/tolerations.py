"""Taints and the tolerations that match them."""

import re
from collections.abc import Collection

from lab_helpers.model.objects import Obj, taints_of

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
HARD_EFFECTS = ("NoSchedule", "NoExecute")
NOT_READY, UNREACHABLE = "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"
OUTAGE_KEYS = (NOT_READY, UNREACHABLE)  # of the taints on a node that is down
CORDON_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
COMPARISONS = ("Gt", "Lt")  # from 1.35
OPERATORS = ("Equal", "Exists", *COMPARISONS)

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")


def tolerations_of(pod: Obj) -> list[Obj]:
    return pod["spec"].get("tolerations") or []


def tolerates(toleration: Obj, taint: Obj) -> bool:
    if toleration.get("effect") and toleration["effect"] != taint.get("effect"):
        return False
    if toleration.get("key") and toleration["key"] != taint.get("key"):
        return False
    return accepts_value(toleration, taint.get("value") or "")


def accepts_value(toleration: Obj, taint_value: str) -> bool:
    """`Gt` wants the taint's value to be greater than the toleration's."""
    operator, own = toleration.get("operator") or "Equal", toleration.get("value") or ""
    if operator not in COMPARISONS:
        return operator == "Exists" or (operator == "Equal" and own == taint_value)
    bound, number = as_number(own), as_number(taint_value)
    if bound is None or number is None:
        return False
    return number > bound if operator == "Gt" else number < bound


def as_number(value: str) -> int | None:
    """Stricter than in node affinity: 64 bits, with no leading zero and no plus sign."""
    if _PLAIN_INTEGER.fullmatch(value) and -(2**63) <= int(value) < 2**63:
        return int(value)
    return None


def is_tolerated(pod: Obj, taint: Obj) -> bool:
    return any(tolerates(toleration, taint) for toleration in tolerations_of(pod))


def is_tolerated_by_key(pod: Obj, taint: Obj) -> bool:
    """On purpose, and not by a toleration for every taint."""
    return any(t.get("key") and tolerates(t, taint) for t in tolerations_of(pod))


def untolerated(pod: Obj, node: Obj, effects: Collection[str] = HARD_EFFECTS) -> list[Obj]:
    return [t for t in taints_of(node) if t.get("effect") in effects and not is_tolerated(pod, t)]


def eviction_delay(pod: Obj, node: Obj) -> int | None:
    """Seconds for which the node's NoExecute taints let the pod stay. None is for ever."""
    delays = []
    for taint in taints_of(node):
        if taint.get("effect") != "NoExecute":
            continue
        # Only the first toleration that matches counts, even if a later one is more generous.
        first = next((t for t in tolerations_of(pod) if tolerates(t, taint)), None)
        if first is None:
            return 0
        if first.get("tolerationSeconds") is not None:
            delays.append(max(0, int(first["tolerationSeconds"])))
    return min(delays, default=None)


def keeps_timer(pod: Obj, before: Obj, after: Obj) -> bool:
    """Whether the pod's eviction timer runs on when its node's taints change like this.

    The controller never shortens or lengthens a timer. It ends one only if the pod may now stay
    for ever, or does not tolerate a taint at all.
    """
    return (
        bool(eviction_delay(pod, before))
        and eviction_delay(pod, after) is not None
        and not untolerated(pod, after, ("NoExecute",))
    )


def format_taint(taint: Obj) -> str:
    """As `kubectl taint` spells it."""
    value = f"={taint['value']}" if taint.get("value") else ""
    return f"{taint['key']}{value}:{taint['effect']}"
