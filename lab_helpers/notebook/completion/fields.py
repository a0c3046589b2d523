"""What the schema allows at a place in a manifest."""

from dataclasses import dataclass
from typing import Any

from lab_helpers.manifests.conform import KINDS
from lab_helpers.manifests.manifest import FieldPath
from lab_helpers.manifests.schema import fields_of, stored_types
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.notebook.completion.cursor import Cursor

_COMMON = ("Pod", "Deployment", "DaemonSet", "StatefulSet", "Job", "PodDisruptionBudget")
USUAL_KINDS = tuple(dict.fromkeys((*_COMMON, "PriorityClass", *KINDS)))
_ANY_OBJECT = {"apiVersion": "string", "kind": "string", "metadata": "ObjectMeta"}
# The fields of this course, in the order in which people write them.
_FIRST = f"""apiVersion kind metadata spec name namespace labels annotations image replicas selector
    template strategy key operator value values effect tolerationSeconds containers nodeSelector
    affinity tolerations topologySpreadConstraints priorityClassName nodeName schedulerName
    schedulingGates resources requests limits nodeAffinity podAffinity podAntiAffinity {REQUIRED}
    {PREFERRED} weight maxSkew topologyKey whenUnsatisfiable labelSelector matchLabels
    matchExpressions matchLabelKeys minDomains minAvailable maxSurge maxUnavailable"""
_RANK = {name: rank for rank, name in enumerate(_FIRST.split())}
# The cluster writes these.
_NOISE = """status creationTimestamp deletionTimestamp deletionGracePeriodSeconds generation
    managedFields ownerReferences resourceVersion selfLink uid timeAdded ephemeralContainers
    priority"""


@dataclass(frozen=True)
class Slot:
    """A place in the schema."""

    shape: Any
    trail: tuple[str, ...]  # the types and fields that lead there, the kind first

    def step(self, step: str | int) -> "Slot | None":
        if isinstance(step, int):
            return _named(self.shape[0], self.trail) if isinstance(self.shape, list) else None
        if not isinstance(self.shape, dict) or step == "!":
            return None
        if step in self.shape:
            return _named(self.shape[step], (*self.trail, step))
        return _named(self.shape["*"], (*self.trail, "*")) if "*" in self.shape else None

    def follow(self, path: FieldPath) -> "Slot | None":
        slot: Slot | None = self
        for step in path:
            slot = slot and slot.step(step)
        return slot

    def is_required(self, field: str) -> bool:
        return field in self.shape.get("!", ())

    def fields(self) -> list[str]:
        """Required ones first, then those of the course, then the rest."""

        def order(field: str) -> tuple[bool, int]:
            comes_first = self.is_required(field) or (len(self.trail) == 1 and field in _ANY_OBJECT)
            return not comes_first, _RANK.get(field, len(_RANK))

        noise = _NOISE.split()
        useful = (f for f in fields_of(self.shape) if f not in noise or self.is_required(f))
        return sorted(useful, key=order)

    def allowed_words(self) -> list[str]:
        if self.shape == "boolean":
            return ["true", "false"]
        return list(filter(None, self.shape.split("|"))) if "|" in self.shape else []


def _named(shape: Any, trail: tuple[str, ...]) -> Slot:
    if isinstance(shape, str) and shape in stored_types():
        return Slot(stored_types()[shape], (*trail, shape))
    return Slot(shape, trail)


def slots_at(cursor: Cursor) -> list[Slot]:
    """One slot for each kind that the manifest may be, the most likely first."""
    return [slot for root in _roots(cursor) if (slot := root.follow(cursor.path))]


def _roots(cursor: Cursor) -> list[Slot]:
    if kind := cursor.outline.get(("kind",)):
        return [_named(kind, ()) if kind in KINDS else Slot(_ANY_OBJECT, (kind,))]
    version = cursor.outline.get(("apiVersion",))
    kinds = [kind for kind in USUAL_KINDS if RESOURCES[kind].api_version == version]
    roots = [_named(kind, ()) for kind in kinds or USUAL_KINDS]
    fits = [sum(root.follow(path) is not None for path in cursor.outline) for root in roots]
    return [root for root, fit in zip(roots, fits, strict=True) if fit == max(fits)]
