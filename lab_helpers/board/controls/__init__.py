"""The controls that a lab can put beside its board."""

from collections.abc import Sequence

from lab_helpers.board.controls.control import Control
from lab_helpers.board.controls.node_rules import (
    NodeAffinityControl,
    NodeSelectorControl,
    TolerationsControl,
)
from lab_helpers.board.controls.nodes import (
    CordonControl,
    DrainControl,
    LabelControl,
    PowerControl,
    TaintControl,
)
from lab_helpers.board.controls.pod_rules import PodAffinityControl, SpreadControl
from lab_helpers.board.controls.priority import PriorityControl
from lab_helpers.board.controls.resources import RequestsControl
from lab_helpers.board.controls.scheduler import SchedulerControl
from lab_helpers.board.controls.workloads import (
    DeleteControl,
    ResetControl,
    RolloutControl,
    ScaleControl,
)
from lab_helpers.errors import SchedlabError

CONTROLS: dict[str, type[Control]] = {
    "label": LabelControl,
    "taint": TaintControl,
    "cordon": CordonControl,
    "drain": DrainControl,
    "power": PowerControl,
    "scale": ScaleControl,
    "rollout": RolloutControl,
    "delete": DeleteControl,
    "node-selector": NodeSelectorControl,
    "node-affinity": NodeAffinityControl,
    "tolerations": TolerationsControl,
    "pod-affinity": PodAffinityControl,
    "spread": SpreadControl,
    "requests": RequestsControl,
    "priority": PriorityControl,
    "scheduler": SchedulerControl,
    "reset": ResetControl,
}


def controls_named(names: Sequence[str]) -> list[type[Control]]:
    """`all` stands for every control."""
    for name in names:
        if name != "all" and name not in CONTROLS:
            raise SchedlabError(
                f"There is no control {name!r}. Choose from: {', '.join(CONTROLS)}, all."
            )
    return [CONTROLS[name] for name in (CONTROLS if "all" in names else names)]
