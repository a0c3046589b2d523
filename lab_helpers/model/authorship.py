"""Who set a pod's `nodeName`: its author, or a scheduler. Only `managedFields` can tell."""

from lab_helpers.model.marks import COPIED, is_marked
from lab_helpers.model.objects import Obj


def is_pinned(pod: Obj) -> bool:
    """A scheduler's binding claims no field, so a claim on `nodeName` is the author's."""
    if is_marked(pod, COPIED):
        return False
    entries = pod["metadata"].get("managedFields") or []
    return any("f:nodeName" in entry.get("fieldsV1", {}).get("f:spec", {}) for entry in entries)


def trim_managed_fields(obj: Obj) -> None:
    """They are half of an object's size. Keeps only what `is_pinned` reads."""
    if is_pinned(obj):
        obj["metadata"]["managedFields"] = [{"fieldsV1": {"f:spec": {"f:nodeName": {}}}}]
    else:
        obj["metadata"].pop("managedFields", None)
