"""A snapshot of a running cluster, with as much in it as the credentials may read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from http import HTTPStatus

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Reader
from lab_helpers.kube.connection import Query
from lab_helpers.kube.errors import ApiError
from lab_helpers.manifests.conform import KINDS
from lab_helpers.memory import collector_paused
from lab_helpers.model.autoscaler_events import REASONS, is_from_an_autoscaler
from lab_helpers.model.objects import Obj, owners_of
from lab_helpers.model.pod_state import is_waiting
from lab_helpers.model.providers import possible_autoscaler_of
from lab_helpers.model.releases import Release, parse_release
from lab_helpers.model.resources import DEVICE_KINDS, RESOURCES
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import WORKLOAD_KINDS, pod_spec_path
from lab_helpers.text.wording import printable

_NOT_KUBERNETES = (
    "The server has no list of {}, though every Kubernetes cluster has one.\n"
    "Check the context's `server`, and the path in it."
)
_TEMPLATES = "the pod that a workload would make next"
# What cannot be judged without each kind. The rest shape a workload's pods.
_NEEDED_FOR = {
    "Pod": "free room, host ports, spread and pod affinity",
    "Namespace": "pod affinity with a namespaceSelector",
    "PersistentVolumeClaim": "volumes",
    "PersistentVolume": "volumes",
    "StorageClass": "unbound claims",
    "CSINode": "volume limits",
    "CSIDriver": "storage capacity",
    "PodDisruptionBudget": "disruption budgets",
    **dict.fromkeys(DEVICE_KINDS, "resource claims"),
}
_DEVICE_VERSIONS = ("v1", "v1beta2", "v1beta1")
_FOR_CLAIMS = ("PersistentVolumeClaim", "PersistentVolume", "StorageClass", "CSINode", "CSIDriver")
_ONLY_AS_OWNERS = ("CronJob", "ReplicationController")


class LiveSnapshot(Snapshot):
    """`namespace` is the one that was asked for, where the `confined` kinds were listed.

    The `skipped` kinds were not asked for, or are not served in a version that can be read.
    """

    def __init__(
        self,
        objects: Sequence[Obj],
        version: Release | None,
        namespace: str,
        denied: Sequence[str],
        confined: Sequence[str],
        skipped: Sequence[str] = (),
    ) -> None:
        # Beside the pods of one namespace, nothing else of the other namespaces is looked up.
        unread = [*denied, *skipped, *(["Pod"] if "Pod" in confined else confined)]
        super().__init__(objects, unread, _notes(namespace, denied, confined), version=version)
        self.namespace = namespace
        self._denied = set(filter(self._matters, denied))
        self._confined = set(filter(self._matters, confined))
        self.is_partial = bool(self._denied or self._confined)

    def has_all_of(self, namespace: str | None) -> bool:
        """Whether all that matters inside this namespace, or inside every one, was read."""
        missing = self._denied if namespace == self.namespace else self._denied | self._confined
        return not any(RESOURCES[kind].namespaced for kind in missing)

    def _matters(self, kind: str) -> bool:
        """False where the objects that were read show that nothing uses this kind."""
        if kind in _FOR_CLAIMS:
            volumes = (v for pod in self.pods for v in pod["spec"].get("volumes") or ())
            return any("persistentVolumeClaim" in v or "ephemeral" in v for v in volumes)
        if kind in _ONLY_AS_OWNERS:
            owned = (obj for k in ("Pod", *WORKLOAD_KINDS) for obj in self.of_kind(k))
            return any(owner["kind"] == kind for obj in owned for owner in owners_of(obj))
        return True


def read_live(reader: Reader, namespace: str = "default") -> LiveSnapshot:
    objects = _nodes(reader)
    denied: list[str] = []
    confined: list[str] = []

    def read(source: Reader, kinds: Iterable[str]) -> None:
        for kind in kinds:
            items = _list(source, kind, None)
            if items is None and RESOURCES[kind].namespaced:
                items = _list(source, kind, namespace)
                confined.extend([kind] if items is not None else [])
            denied.extend([kind] if items is None else [])
            objects.extend(items or ())

    with collector_paused():
        read(reader, (kind for kind in KINDS if kind not in ("Node", *DEVICE_KINDS)))
        if devices := any(map(_claims_devices, objects)) and _device_reader(reader):
            read(devices, DEVICE_KINDS)
        objects += _autoscaler_events(reader, Snapshot(objects), namespace)
    skipped = () if devices else DEVICE_KINDS
    return LiveSnapshot(objects, _version(reader), namespace, denied, confined, skipped)


def with_autoscaler_events(reader: Reader, snapshot: Snapshot) -> Snapshot:
    """For a snapshot of a lab's cluster, which holds no Events."""
    if not (events := _autoscaler_events(reader, snapshot, "default")):
        return snapshot
    return Snapshot([*snapshot.objects(), *events], snapshot.unread, version=snapshot.version)


def _autoscaler_events(reader: Reader, snapshot: Snapshot, namespace: str) -> list[Obj]:
    """An explanation can do without them, so a refusal is no gap in the snapshot."""
    if not any(map(is_waiting, snapshot.pods)):
        return []
    if not possible_autoscaler_of(snapshot):
        return []
    for place in (None, namespace):
        with suppress(ApiError):
            selectors = (f"involvedObject.kind=Pod,reason={reason}" for reason in REASONS)
            events = (e for s in selectors for e in reader.list("Event", place, fieldSelector=s))
            return list(filter(is_from_an_autoscaler, events))
    return []


def _claims_devices(obj: Obj) -> bool:
    if obj["kind"] != "Pod" and obj["kind"] not in WORKLOAD_KINDS:
        return False
    spec = obj
    for field in pod_spec_path(obj["kind"]):
        spec = spec.get(field) or {}
    return bool(spec.get("resourceClaims"))


class _InVersion(Reader):
    """Asks for the kinds of devices in another version of their API."""

    def __init__(self, reader: Reader, version: str) -> None:
        self._reader, self._version = reader, version

    def read(self, path: str, query: Query | None = None) -> Obj:
        return self._reader.read(path.replace("/v1/", f"/{self._version}/", 1), query)


def _device_reader(reader: Reader) -> Reader | None:
    """For the newest version that the cluster serves. A refusal shows nothing, so it counts."""
    for version in _DEVICE_VERSIONS:
        versioned = _InVersion(reader, version)
        try:
            versioned.read(RESOURCES["DeviceClass"].path(), {"limit": 1})
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                continue
            if error.status != HTTPStatus.FORBIDDEN:
                raise
        return versioned
    return None


def _nodes(reader: Reader) -> list[Obj]:
    try:
        return reader.list("Node")
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            raise SchedlabError(
                "These credentials may not list nodes, so no rule can be judged.\n"
                f"The cluster says: {printable(str(error))}\n"
                "Ask for `list` on nodes and pods, or for a dump to read with --from."
            ) from error
        if error.status == HTTPStatus.NOT_FOUND:
            raise SchedlabError(_NOT_KUBERNETES.format("nodes")) from error
        raise


def _list(reader: Reader, kind: str, namespace: str | None) -> list[Obj] | None:
    """None if it is denied. A cluster that does not serve a kind has none of it."""
    try:
        return reader.list(kind, namespace)
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            return None
        if error.status != HTTPStatus.NOT_FOUND:
            raise
        if kind == "Pod":
            raise SchedlabError(_NOT_KUBERNETES.format("pods")) from error
        return []


def _version(reader: Reader) -> Release | None:
    try:
        return parse_release(reader.read("/version").get("gitVersion"))
    except SchedlabError:  # some gateways pass on only the API, and the kubelets say theirs
        return None


def _notes(namespace: str, denied: Sequence[str], confined: Sequence[str]) -> list[str]:
    notes = []
    if confined:
        kinds = ["Pod"] if "Pod" in confined else confined
        notes.append(
            f"RBAC allows {_plurals(kinds)} to be listed only in `{namespace}`. "
            f"Not fully judged: {_needs(kinds)}."
        )
    if denied:
        notes.append(f"RBAC denied listing {_plurals(denied)}. Not judged: {_needs(denied)}.")
    if "Pod" in denied:
        notes.append(
            f"No pod was read, not even in `{namespace}`. If you have rights in another namespace, "
            "name it with -n or in the context."
        )
    return notes


def _plurals(kinds: Sequence[str]) -> str:
    return ", ".join(RESOURCES[kind].plural for kind in kinds)


def _needs(kinds: Sequence[str]) -> str:
    return "; ".join(dict.fromkeys(_NEEDED_FOR.get(kind, _TEMPLATES) for kind in kinds))
