"""One change that removes one failure."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from lab_helpers.model.objects import Obj

StepKind = Literal[
    "uncordon",
    "untaint",
    "label",
    "unlabel",
    "delete-pods",
    "force-delete",
    "max-unavailable",
    "ungate",
    "default-scheduler",
    "unpin",
    "tolerate",
    "respell-selector",
    "change-selector",
    "drop-selector",
    "widen-affinity",
    "drop-requirement",
    "drop-affinity",
    "drop-preference",
    "drop-host-port",
    "request-less",
    "honor-taints",
    "min-domains",
    "max-skew",
    "soften-spread",
    "soften-affinity",
    "soften-anti-affinity",
]


class Risk(IntEnum):
    """Ranks fixes that take the same number of changes."""

    NONE = 0
    SLIGHT = 1
    WEAKENS_THE_POD = 2
    AFFECTS_OTHERS = 4
    DISRUPTS = 6


@dataclass(frozen=True)
class FixStep:
    """Edits the pod's spec, or runs kubectl to edit the node or delete pods."""

    kind: StepKind
    title: str
    risk: Risk = Risk.NONE
    warning: str = ""
    edit_spec: Callable[[Obj], object] | None = None
    edit_node: Callable[[Obj], object] | None = None
    deletes: tuple[Obj, ...] = ()
    commands: tuple[tuple[str, ...], ...] = ()
    """Arguments for kubectl."""

    @property
    def size(self) -> int:
        return max(1, len(self.deletes))
