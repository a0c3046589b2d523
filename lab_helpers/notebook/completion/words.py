"""The keys and values that may stand at a place: from the schema, the cluster and the cell."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lab_helpers.model.label_keys import is_machine_made
from lab_helpers.model.objects import HOSTNAME, PAUSE_IMAGE, ZONE, labels_of, name_of, taints_of
from lab_helpers.model.requests import allocatable_of
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.selectors import NAME_FIELD
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import OUTAGE_KEYS
from lab_helpers.model.workloads import TEMPLATE_HASH, WORKLOAD_KINDS
from lab_helpers.notebook.completion.cursor import Cursor
from lab_helpers.notebook.completion.fields import USUAL_KINDS, Slot

_KIND_NAMED_BY = {
    "nodeName": "Node",
    "namespace": "Namespace",
    "namespaces": "Namespace",
    "priorityClassName": "PriorityClass",
    "runtimeClassName": "RuntimeClass",
    "storageClassName": "StorageClass",
    "volumeName": "PersistentVolume",
    "claimName": "PersistentVolumeClaim",
}
_OWN_SELECTOR = ("spec", "selector", "matchLabels")
_REQUIREMENTS = (
    "LabelSelectorRequirement",
    "NodeSelectorRequirement",
    "TopologySelectorLabelRequirement",
)
_NODE_RULES = {"nodeSelector", "NodeSelectorTerm", "TopologySelectorTerm", "Node"}
_REVISIONS = (TEMPLATE_HASH, "controller-revision-hash", "pod-template-generation")
# A pod tolerates these before any node has them.
_OUTAGE_TAINTS = [{"key": key, "effect": "NoExecute"} for key in OUTAGE_KEYS]


class Word(NamedTuple):
    text: str
    note: str  # shown beside it; yaml_cells.js knows our suggestions by these


def _words(texts: Iterable[str], note: str) -> list[Word]:
    return [Word(text, note) for text in texts]


def keys_for(slot: Slot, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    if slot.shape.get("*") == "Quantity":
        return _resources(slot, snapshot)
    if _holds_labels(slot.trail):
        return _label_keys(_labelled_kind(slot), cursor, snapshot)
    return [Word(f, "required" if slot.is_required(f) else "field") for f in slot.fields()]


def values_for(slot: Slot, cursor: Cursor, snapshot: Snapshot) -> Iterator[list[Word]]:
    """The best list first. A later one serves if what is typed fits nothing before it."""
    match slot.trail:
        case (_, "kind"):
            version, kinds = cursor.beside("apiVersion"), [*USUAL_KINDS, *RESOURCES]
            yield _words((k for k in kinds if RESOURCES[k].api_version == version), "value")
            yield _words(kinds, "value")
        case (_, "apiVersion"):
            if resource := RESOURCES.get(cursor.beside("kind")):
                yield [Word(resource.api_version, "value")]
            yield _words((RESOURCES[k].api_version for k in (*USUAL_KINDS, *RESOURCES)), "value")
        case (*_, "Toleration", "key" | "value" | "effect" as field):
            yield from _taint_parts(field, cursor, snapshot)
        case (*_, "NodeFieldRequirement", "key"):
            yield [Word(NAME_FIELD, "value")]
        case (*_, "NodeFieldRequirement", "operator"):
            yield _words(("In", "NotIn"), "value")
        case (*_, "NodeFieldRequirement", "values"):
            yield _names("Node", cursor, snapshot)
        case (*_, owner, "key") if owner in _REQUIREMENTS:
            yield _label_keys(_labelled_kind(slot), cursor, snapshot)
        case (*_, owner, "values") if owner in _REQUIREMENTS:
            yield _label_values(_labelled_kind(slot), cursor.beside("key"), cursor, snapshot)
        case (*above, "*") if _holds_labels(tuple(above)):
            yield _label_values(_labelled_kind(slot), str(cursor.path[-1]), cursor, snapshot)
        case (*_, "topologyKey"):
            keys = _label_keys("Node", cursor, snapshot)
            yield sorted(keys, key=lambda key: key.text not in (HOSTNAME, ZONE))
        case (kind, *_, "matchLabelKeys" | "mismatchLabelKeys"):
            revision = [Word(TEMPLATE_HASH, "value")] if kind == "Deployment" else []
            yield [*revision, *_label_keys("Pod", cursor, snapshot)]
        case (*_, "Container", "image"):
            yield [Word(PAUSE_IMAGE, "value")]
        case (*_, "schedulerName"):
            used = {pod["spec"].get("schedulerName") for pod in snapshot.pods}
            yield [Word("default-scheduler", "value"), *_words(sorted(used - {None}), "cluster")]
        case (*_, field) if field in _KIND_NAMED_BY:
            yield _names(_KIND_NAMED_BY[field], cursor, snapshot)
    yield _words(slot.allowed_words(), "value")


def _holds_labels(trail: tuple[str, ...]) -> bool:
    return trail[-1] in ("Labels", "nodeSelector")


def _labelled_kind(slot: Slot) -> str:
    """The kind of object whose labels are meant."""
    trail = slot.trail
    if "namespaceSelector" in trail:
        return "Namespace"
    if _NODE_RULES.intersection(trail):
        return "Node"
    if "PersistentVolumeClaimSpec" in trail:
        return "PersistentVolume"
    return _kind_of_labels(trail[0])


def _kind_of_labels(kind: str) -> str:
    return "Pod" if kind in (*WORKLOAD_KINDS, "PodDisruptionBudget") else kind


def _labels(kind: str, cursor: Cursor, snapshot: Snapshot) -> list[tuple[str, Word]]:
    """Keys with their values. The cell's come first, since its pods may not exist yet."""
    written = [
        (str(path[-1]), Word(text, "cell"))
        for outline in (cursor.outline, *cursor.cell)
        if _kind_of_labels(outline.get(("kind",)) or "Pod") == kind
        for path, text in outline.items()
        if text and (path[-3:-1] == ("metadata", "labels") or path[:-1] == _OWN_SELECTOR)
    ]
    objects = snapshot.of_kind(kind, _namespace(kind, cursor))
    live = sorted({pair for obj in objects for pair in labels_of(obj).items()})
    return [*written, *((key, Word(value, "cluster")) for key, value in live)]


def _namespace(kind: str, cursor: Cursor) -> str | None:
    """Where the manifest looks for such objects, or None for everywhere."""
    if kind not in RESOURCES or not RESOURCES[kind].namespaced:
        return None
    if "labelSelector" in cursor.path:
        term = cursor.inside(cursor.path[: cursor.path.index("labelSelector")])
        if "namespaces" in term or "namespaceSelector" in term:
            return None
    return cursor.outline.get(("metadata", "namespace")) or "default"


def _label_keys(kind: str, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    def is_dull(key: Word) -> bool:
        by_machine = is_machine_made(key.text) or key.text in _REVISIONS
        return by_machine and key.text not in (HOSTNAME, ZONE)

    keys = (Word(key, value.note) for key, value in _labels(kind, cursor, snapshot))
    return sorted(keys, key=is_dull)


def _label_values(kind: str, key: str, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    return [value for name, value in _labels(kind, cursor, snapshot) if name == key]


def _taint_parts(field: str, cursor: Cursor, snapshot: Snapshot) -> Iterator[list[Word]]:
    if field == "value" and cursor.beside("operator") == "Exists":
        return
    live = [taint for node in snapshot.nodes for taint in taints_of(node)]
    live.sort(key=lambda taint: (is_machine_made(taint["key"]), taint["key"]))
    given = {part: text for part in ("key", "value", "effect") if (text := cursor.beside(part))}
    given.pop(field, None)
    if field == "effect" and not given:
        return  # the schema has all three
    # A wrong effect or value must not hide the taint, but another key's values are of no use.
    for parts in (given, {part: given[part] for part in given.keys() & {"key"}}):
        yield [
            Word(taint[field], "cluster" if taint in live else "value")
            for taint in (*live, *_OUTAGE_TAINTS)
            if taint.get(field) and parts.items() <= taint.items()
        ]


def _names(kind: str, cursor: Cursor, snapshot: Snapshot) -> list[Word]:
    written = (o.get(("metadata", "name"), "") for o in cursor.cell if o.get(("kind",)) == kind)
    live = map(name_of, snapshot.of_kind(kind, _namespace(kind, cursor)))
    ours_first = sorted(live, key=lambda name: (name.startswith(("system-", "kube-")), name))
    return [*_words(filter(None, written), "cell"), *_words(ours_first, "cluster")]


def _resources(slot: Slot, snapshot: Snapshot) -> list[Word]:
    if {"PersistentVolumeClaimSpec", "PersistentVolumeSpec"}.intersection(slot.trail):
        return [Word("storage", "field")]
    offered = {name for n in snapshot.nodes for name, has in allocatable_of(n).items() if has}
    extended_first = sorted(offered - {"pods"}, key=lambda name: ("/" not in name, name))
    return [*_words(("cpu", "memory"), "field"), *_words(extended_first, "cluster")]
