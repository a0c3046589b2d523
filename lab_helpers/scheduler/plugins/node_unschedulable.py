"""A cordoned node takes only pods that tolerate the cordon."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj
from lab_helpers.model.tolerations import CORDON_TAINT, is_tolerated
from lab_helpers.scheduler.framework import Failure, Rule

CORDONED = "node(s) were unschedulable"


class NodeUnschedulable(Rule):
    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        cordoned = (node.get("spec") or {}).get("unschedulable")
        if cordoned and not is_tolerated(self.cycle.pod, CORDON_TAINT):
            yield self.fail(CORDONED, "the node is cordoned (`spec.unschedulable: true`)")
