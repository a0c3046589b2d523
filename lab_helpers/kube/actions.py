"""The changes that kubectl's verbs make, for the board and for labs' scenes."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.model.objects import Obj, name_of, namespace_of, taints_of, uid_of
from lab_helpers.model.resources import RESOURCES


def label(kube: Kube, node: str, labels: dict[str, str | None]) -> None:
    """A value of None removes the label."""
    kube.patch("Node", node, {"metadata": {"labels": labels}})


def taint(kube: Kube, node: str, key: str, value: str, effect: str) -> None:
    """Replaces a taint that has the same key and effect."""
    added = {"key": key, "effect": effect} | ({"value": value} if value else {})
    edit_taints(kube, node, lambda taints: [*_without(taints, key, effect), added])


def untaint(kube: Kube, node: str, key: str, effect: str | None = None) -> None:
    edit_taints(kube, node, lambda taints: _without(taints, key, effect))


def _without(taints: list[Obj], key: str, effect: str | None) -> list[Obj]:
    return [t for t in taints if t["key"] != key or effect not in (None, t["effect"])]


def edit_taints(kube: Kube, name: str, edit: Callable[[list[Obj]], list[Obj]]) -> None:
    """Taints are one list, which controllers write too: start over if one got there first."""
    while True:
        node = kube.request("GET", RESOURCES["Node"].path(name=name))
        patch = {
            "metadata": {"resourceVersion": node["metadata"]["resourceVersion"]},
            "spec": {"taints": edit(taints_of(node))},
        }
        try:
            kube.patch("Node", name, patch)
            return
        except ApiError as error:
            if error.status != 409:
                raise


def cordon(kube: Kube, node: str, cordoned: bool = True) -> None:
    kube.patch("Node", node, {"spec": {"unschedulable": cordoned or None}})


def scale(kube: Kube, kind: str, name: str, replicas: int, namespace: str = "default") -> None:
    kube.patch(kind, name, {"spec": {"replicas": replicas}}, namespace, subresource="scale")


def restart(kube: Kube, kind: str, name: str, namespace: str = "default") -> None:
    """Starts a rollout, as `kubectl rollout restart` does."""
    stamp = {"kubectl.kubernetes.io/restartedAt": datetime.now(UTC).isoformat()}
    kube.patch(kind, name, {"spec": {"template": {"metadata": {"annotations": stamp}}}}, namespace)


def delete_pod(kube: Kube, pod: Obj, force: bool = False) -> None:
    """This very pod: the API refuses if it is gone, or if a new pod has its name."""
    options = {
        "gracePeriodSeconds": 0 if force else None,
        "propagationPolicy": "Background",
        "preconditions": {"uid": uid_of(pod)},
    }
    kube.send("DELETE", RESOURCES["Pod"].path(namespace_of(pod), name_of(pod)), body=options)


def shorten_grace(kube: Kube, pod: Obj) -> None:
    """Gives a Terminating pod one more second. Its kubelet still stops it, unlike with --force."""
    options = {"gracePeriodSeconds": 1, "preconditions": {"uid": uid_of(pod)}}
    with suppress(ApiError):  # it has gone meanwhile
        kube.send("DELETE", RESOURCES["Pod"].path(namespace_of(pod), name_of(pod)), body=options)


def evict(kube: Kube, pod: Obj) -> ApiError | None:
    """Returns the API's refusal, if it refuses. A pod that is gone already counts as evicted."""
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name_of(pod)}}
    path = RESOURCES["Pod"].path(namespace_of(pod), name_of(pod))
    try:
        kube.send("POST", f"{path}/eviction", body=eviction)
    except ApiError as error:
        return None if error.status == 404 else error
    return None


def timestamp() -> str:
    """The present, as the API writes it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def record_event(kube: Kube, obj: Obj, source: Obj, kind: str, reason: str, message: str) -> None:
    """`kind` is Normal or Warning."""
    now = timestamp()
    known = {key: obj["metadata"].get(key) for key in ("name", "namespace", "uid")}
    kube.create(
        {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"generateName": f"{name_of(obj)}.x", "namespace": namespace_of(obj)},
            "involvedObject": {"apiVersion": obj["apiVersion"], "kind": obj["kind"]} | known,
            "type": kind,
            "reason": reason,
            "message": message,
            "source": source,
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
    )
