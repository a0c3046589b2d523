"""A pod that is created with `nodeName` goes to that node and to no other."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj, name_of, node_of
from lab_helpers.scheduler.framework import Cycle, Failure, Rule

OTHER_NAME = "node(s) didn't match the requested node name"


def pinned_node(cycle: Cycle) -> str | None:
    """Only a pod that is yet to be created is pinned. One that exists is lifted off its node."""
    return None if cycle.stored else node_of(cycle.pod)


class NodeName(Rule):
    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        pinned = pinned_node(self.cycle)
        if pinned and pinned != name_of(node):
            missing = "" if pinned in self.cycle.nodes else ", and there is no such node"
            yield self.fail(OTHER_NAME, f"nodeName pins the pod to `{pinned}`{missing}")
