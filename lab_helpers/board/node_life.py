"""What a node costs, and whether it is still starting or already leaving."""

import math
from fnmatch import fnmatchcase

from lab_helpers.board.contract import NodePhase
from lab_helpers.model.marks import PRICE
from lab_helpers.model.objects import Obj, annotations_of, is_terminating, taints_of
from lab_helpers.model.taints import is_for_startup

# The keys of the taints by which autoscalers and clouds mark a node that will go.
_LEAVING = (
    "ToBeDeletedByClusterAutoscaler",
    "karpenter.sh/disrupt*",
    "aws-node-termination-handler/*",
    "cloud.google.com/impending-node-termination",
)
_HIGHEST_PRICE = 1e6


def phase_of_taint(taint: Obj) -> NodePhase | None:
    if any(fnmatchcase(taint["key"], key) for key in _LEAVING):
        return "leaving"
    return "starting" if is_for_startup(taint) else None


def phase_of_node(node: Obj) -> NodePhase | None:
    phases = set(map(phase_of_taint, taints_of(node)))
    if is_terminating(node) or "leaving" in phases:
        return "leaving"
    return "starting" if "starting" in phases else None


def price_of(node: Obj) -> float | None:
    """In dollars an hour. Anybody can write the annotation, so it may be no price at all."""
    try:
        price = float(annotations_of(node).get(PRICE, math.nan))
    except ValueError:
        return None
    return abs(price) if 0 <= price <= _HIGHEST_PRICE else None  # -0 is a number too


def dollars(price: float) -> str:
    """Cents, and up to two more places where the price has them. js/cost.js does the same."""
    text = f"{price:.4f}"
    return f"${text[:-2]}{text[-2:].rstrip('0')}"
