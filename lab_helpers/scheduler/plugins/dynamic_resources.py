"""Devices that a pod claims through dynamic resource allocation. These are not modelled."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj
from lab_helpers.scheduler.framework import Failure, Rule
from lab_helpers.text.wording import listed


class DynamicResources(Rule):
    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        if claims := self.cycle.spec.get("resourceClaims"):
            names = listed([f"`{claim.get('name')}`" for claim in claims])
            yield self.doubt(f"the pod has resource claims ({names}), which are not modelled")
