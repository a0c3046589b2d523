"""A volume that is labelled with a zone or region serves only the nodes there."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.claims import claims_of
from lab_helpers.model.objects import ZONE, Obj, labels_of
from lab_helpers.model.selectors import Requirement
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import labels_against

OTHER_ZONE = "node(s) had no available volume zone"

_REGION = "topology.kubernetes.io/region"
# Each label, and the one that a node may carry in its place.
_LABELS = {
    "failure-domain.beta.kubernetes.io/zone": ZONE,
    "failure-domain.beta.kubernetes.io/region": _REGION,
    ZONE: ZONE,
    _REGION: _REGION,
}


class VolumeZone(Rule):
    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._places = [
            (claim, Requirement(key, "In", zones))
            for claim in claims_of(cycle.snapshot, cycle.pod)
            if claim.volume and not claim.is_ephemeral
            for key, value in labels_of(claim.volume).items()
            if key in _LABELS and all(zones := tuple(value.split("__")))
        ]

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        labels = labels_of(node)
        if not self._places or labels.keys().isdisjoint(_LABELS):
            return
        for claim, place in self._places:
            wanted = place if place.key in labels else place._replace(key=_LABELS[place.key])
            if not wanted.matches(labels):
                what = f"the volume `{claim.volume_name}` of the claim `{claim.name}`"
                detail = f"{what} is in `{place}`; {labels_against(wanted, labels)}"
                yield self.fail(OTHER_ZONE, detail, claim)
