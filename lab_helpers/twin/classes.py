"""PriorityClasses and RuntimeClasses. Admission refuses a pod that disagrees with its class."""

from lab_helpers.model.admission import SYSTEM_PRIORITIES
from lab_helpers.model.objects import Obj, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.twin.stripping import bare_copy, pick

_PREEMPTS = "PreemptLowerPriority"


def _named(kind: str, name: str) -> Obj:
    return bare_copy({"kind": kind, "metadata": {"name": name}})


def priority_classes(source: Snapshot, specs: list[Obj]) -> list[Obj]:
    """Gives each spec a class that has its priority, and makes those that are lacking."""
    classes = {
        name_of(c): bare_copy(c)
        | {"value": 0, "preemptionPolicy": _PREEMPTS}
        | pick(c, "value globalDefault preemptionPolicy")
        for c in source.of_kind("PriorityClass")
        if name_of(c) not in SYSTEM_PRIORITIES
    }
    for spec in specs:
        name, value = spec.get("priorityClassName"), spec.pop("priority", None)
        policy = spec.pop("preemptionPolicy", None)
        if (
            name in SYSTEM_PRIORITIES
            or value is None
            or (not name and not value and policy != "Never")
        ):
            continue
        if system := next((n for n, v in SYSTEM_PRIORITIES.items() if v == value), None):
            spec["priorityClassName"] = system
            continue
        known = classes.get(name or "", {})
        wanted = {
            "value": value,
            "preemptionPolicy": policy or known.get("preemptionPolicy", _PREEMPTS),
        }
        if not name or (known and pick(known, wanted) != wanted):
            name = spec["priorityClassName"] = (
                f"priority-{value}-{wanted['preemptionPolicy'].lower()}"
            )
        classes.setdefault(name, _named("PriorityClass", name) | wanted)
    return list(classes.values())


def runtime_classes(source: Snapshot, specs: list[Obj]) -> list[Obj]:
    classes = {
        name_of(c): bare_copy(c) | {"handler": "copied"} | pick(c, "overhead scheduling")
        for c in source.of_kind("RuntimeClass")
    }
    for spec in specs:
        name, overhead = spec.get("runtimeClassName"), spec.pop("overhead", None)
        if overhead and not name:
            name = spec["runtimeClassName"] = f"overhead-{len(classes)}"
        if name and name not in classes:
            fixed = {"overhead": {"podFixed": overhead}} if overhead else {}
            classes[name] = _named("RuntimeClass", name) | {"handler": "copied"} | fixed
    return list(classes.values())
