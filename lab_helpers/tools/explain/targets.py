"""From what a person types to a pod or a workload."""

from lab_helpers.errors import SchedlabError
from lab_helpers.model.owners import ObjectRef, owner_chain
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import WORKLOAD_KINDS
from lab_helpers.text import spelling

_SHORT_NAMES = {
    "po": "Pod",
    "deploy": "Deployment",
    "sts": "StatefulSet",
    "ds": "DaemonSet",
    "cj": "CronJob",
    "rs": "ReplicaSet",
    "rc": "ReplicationController",
}
_KINDS = _SHORT_NAMES | {
    kind.lower() + ending: kind for kind in ("Pod", *WORKLOAD_KINDS) for ending in ("", "s")
}


def kind_named(word: str) -> str | None:
    """Takes kubectl's spellings: deploy, deployments, deployment.apps."""
    return _KINDS.get(word.lower().partition(".")[0])


def workload_target(text: str) -> str:
    """Refuses what `--workload` cannot mean."""
    prefixes = text.split("/")[:-1]
    if prefixes and kind_named(prefixes[-1]) not in WORKLOAD_KINDS:
        kinds = ", ".join(kind.lower() for kind in WORKLOAD_KINDS)
        raise SchedlabError(f"{text!r} is not a workload. Write KIND/NAME, with one of: {kinds}.")
    return text


def namespace_in(text: str | None, default: str) -> str:
    return default if text is None else _readings(text.strip(), default)[0].namespace


def find(snapshot: Snapshot, text: str, namespace: str = "default") -> ObjectRef:
    """Takes NAME, NAMESPACE/NAME, KIND/NAME and NAMESPACE/KIND/NAME."""
    readings = _readings(text.strip(), namespace)
    for target in readings:
        if snapshot.get(target.kind, target.name, target.namespace):
            return target
    # A dump may hold a workload's pods without the workload.
    owners = {owner for pod in snapshot.pods for owner in owner_chain(snapshot, pod)}
    for target in readings:
        if target in owners:
            return target
    raise SchedlabError("\n".join((_not_found(snapshot, readings[0], owners), *snapshot.notes)))


def _readings(text: str, namespace: str) -> list[ObjectRef]:
    *prefixes, name = text.split("/")
    kind = kind_named(prefixes[-1]) if prefixes else None
    if not name or len(prefixes) > 2 or (len(prefixes) == 2 and not kind):
        raise SchedlabError(
            f"Cannot tell what {text!r} names. Write a name, NAMESPACE/POD, or KIND/NAME "
            "such as deployment/web."
        )
    if kind and len(prefixes) == 2:
        return [ObjectRef(kind, prefixes[0], name)]
    of_any_kind = [ObjectRef(k, (*prefixes, namespace)[0], name) for k in ("Pod", *WORKLOAD_KINDS)]
    return [ObjectRef(kind, namespace, name), *of_any_kind] if kind else of_any_kind


def _not_found(snapshot: Snapshot, wanted: ObjectRef, owners: set[ObjectRef]) -> str:
    known = owners | {
        ObjectRef.of(obj) for kind in ("Pod", *WORKLOAD_KINDS) for obj in snapshot.of_kind(kind)
    }
    known = {t for t in known if t.kind != "ReplicaSet" or wanted.kind == "ReplicaSet"}
    here = sorted((t for t in known if t.namespace == wanted.namespace), key=_workloads_first)
    close = spelling.similar(wanted.name, [t.name for t in here[:5000]], 3, 0.7)
    similar = sorted(t for t in known if t.name == wanted.name)
    similar += [t for name in close for t in here if t.name == name]
    similar += [t for t in here if t.name.startswith(wanted.name)]

    what = "pod or workload" if wanted.kind == "Pod" else wanted.kind
    missing = f"There is no {what} `{wanted.name}` in the namespace `{wanted.namespace}`."
    if similar:
        return f"{missing} Did you mean {' or '.join(map(str, list(dict.fromkeys(similar))[:3]))}?"
    if here:
        more = ", …" if len(here) > 6 else "."
        return f"{missing} It holds {', '.join(map(str, here[:6]))}{more}"
    if not snapshot.pods:
        return f"{missing} No pods were found at all."
    return f"{missing} Name another one as NAMESPACE/{wanted.name}."


def _workloads_first(target: ObjectRef) -> tuple[bool, ObjectRef]:
    return target.kind == "Pod", target
