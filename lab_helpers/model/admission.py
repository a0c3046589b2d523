"""What the API server adds to a pod when it is created, as far as placement goes."""

import copy

from lab_helpers.model.objects import Obj, annotations_of, containers_in, name_of, namespace_of
from lab_helpers.model.selectors import label_key_requirements, pod_selecting_terms
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import OUTAGE_KEYS, tolerations_of

SYSTEM_PRIORITIES = {"system-cluster-critical": 2000000000, "system-node-critical": 2000001000}
CLASS_FIELDS = {"PriorityClass": "priorityClassName", "RuntimeClass": "runtimeClassName"}
DEFAULT_TOLERATIONS = [
    {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
    for key in OUTAGE_KEYS
]


def as_stored(snapshot: Snapshot, manifest: Obj) -> Obj:
    """A copy with the built-in defaults. What a webhook would change cannot be known."""
    pod = copy.deepcopy(manifest)
    pod["metadata"]["namespace"] = namespace_of(pod)
    pod["spec"].setdefault("schedulerName", "default-scheduler")
    _default_resources(snapshot, pod)
    _default_tolerations(pod)
    _resolve_priority(snapshot, pod["spec"])
    _apply_runtime_class(snapshot, pod["spec"])
    _merge_label_keys(pod)
    return pod


def _default_resources(snapshot: Snapshot, pod: Obj) -> None:
    ranges = [
        limits
        for limit_range in snapshot.of_kind("LimitRange", namespace_of(pod))
        for limits in (limit_range.get("spec") or {}).get("limits") or ()
        if limits.get("type") == "Container"
    ]
    for container in containers_in(pod["spec"]):
        resources = container["resources"] = container.get("resources") or {}
        limits = resources.get("limits") or {}
        requests = limits | (resources.get("requests") or {})
        for rule in ranges:
            default = (rule.get("max") or {}) | (rule.get("default") or {})
            fallback = (rule.get("min") or {}) | default | (rule.get("defaultRequest") or {})
            limits, requests = default | limits, fallback | requests
        resources.update({k: v for k, v in (("limits", limits), ("requests", requests)) if v})


def _default_tolerations(pod: Obj) -> None:
    own = tolerations_of(pod)
    pod["spec"]["tolerations"] = own + [
        dict(default)
        for default in DEFAULT_TOLERATIONS
        if not any(
            (t.get("key") or default["key"]) == default["key"]
            and (t.get("effect") or "NoExecute") == "NoExecute"
            for t in own
        )
    ]


def _resolve_priority(snapshot: Snapshot, spec: Obj) -> None:
    classes = snapshot.of_kind("PriorityClass")
    values = SYSTEM_PRIORITIES | {name_of(c): c.get("value", 0) for c in classes}
    defaults = (name_of(c) for c in classes if c.get("globalDefault"))
    default = min(defaults, key=values.__getitem__, default="")
    name = spec.get("priorityClassName") or default
    spec.setdefault("priority", values.get(name, values.get(default, 0)))
    if policy := (snapshot.get("PriorityClass", name) or {}).get("preemptionPolicy"):
        spec.setdefault("preemptionPolicy", policy)


def _apply_runtime_class(snapshot: Snapshot, spec: Obj) -> None:
    runtime = snapshot.get("RuntimeClass", spec.get("runtimeClassName") or "")
    if runtime is None:
        return
    if overhead := (runtime.get("overhead") or {}).get("podFixed"):
        spec["overhead"] = overhead
    scheduling = runtime.get("scheduling") or {}
    if selector := scheduling.get("nodeSelector"):
        spec["nodeSelector"] = selector | (spec.get("nodeSelector") or {})
    more = scheduling.get("tolerations") or ()
    spec["tolerations"] += [t for t in more if t not in spec["tolerations"]]


def _merge_label_keys(pod: Obj) -> None:
    for term in pod_selecting_terms(pod["spec"]):
        if (selector := term.get("labelSelector")) is None:
            continue
        for key, operator, values in label_key_requirements(pod, term):
            expression = {"key": key, "operator": operator, "values": list(values)}
            if expression not in (expressions := selector.get("matchExpressions") or []):
                # A fresh selector, since YAML anchors may share one between terms.
                selector = selector | {"matchExpressions": [*expressions, expression]}
        term["labelSelector"] = selector


def absent_classes(spec: Obj, snapshot: Snapshot) -> dict[str, str]:
    """By kind, the names that the snapshot lacks. The API server refuses a pod that has one."""
    named = {kind: spec.get(field) for kind, field in CLASS_FIELDS.items()}
    return {
        kind: name
        for kind, name in named.items()
        if name
        and not snapshot.get(kind, name)
        and not (kind == "PriorityClass" and name in SYSTEM_PRIORITIES)
    }


def default_class_name(snapshot: Snapshot) -> str | None:
    """The StorageClass of a new claim that names none: the newest that is marked as default."""
    marked = [
        storage_class
        for storage_class in snapshot.of_kind("StorageClass")
        if annotations_of(storage_class).get("storageclass.kubernetes.io/is-default-class")
        == "true"
    ]
    newest = max(marked, key=lambda c: c["metadata"].get("creationTimestamp") or "", default=None)
    return name_of(newest) if newest else None
