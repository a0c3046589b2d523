"""A snapshot of a running cluster, with as much in it as the credentials may read."""

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.manifests.conform import KINDS
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.snapshot import Snapshot

_UNAUTHORIZED, _FORBIDDEN, _NOT_SERVED = 401, 403, 404
_TEMPLATES = "the pod that a workload would make next"
# What cannot be judged without each kind. The rest are workloads.
_NEEDED_FOR = {
    "Pod": "free room, host ports, spread and pod affinity",
    "Namespace": "pod affinity with a namespaceSelector",
    "PersistentVolumeClaim": "volumes",
    "PersistentVolume": "volumes",
    "StorageClass": "unbound claims",
    "CSINode": "volume limits",
    "CSIDriver": "storage capacity",
    "PodDisruptionBudget": "disruption budgets",
}


def read_context(context: str, namespace: str = "default") -> Snapshot:
    """Read a context of the user's own kubeconfig. Nothing is written, to it or to the cluster.

    A kind that may not be listed everywhere is listed in `namespace`.
    """
    return read_live(Kube(None, context), namespace)


def read_live(kube: Kube, namespace: str = "default") -> Snapshot:
    objects: list[Obj] = []
    denied, confined = [], []
    for kind in KINDS:
        items = _list(kube, kind, None)
        if items is None and kind == "Node":
            raise SchedlabError(
                "These credentials may not list nodes, so no rule can be judged.\n"
                "Ask for `list` on nodes and pods, or for a dump to read with --from."
            )
        if items is None and RESOURCES[kind].namespaced:
            items = _list(kube, kind, namespace)
            confined += [kind] if items is not None else []
        denied += [kind] if items is None else []
        objects += items or ()

    notes = []
    if "Pod" in confined:
        notes.append(
            f"RBAC allows pods to be listed only in `{namespace}`. "
            f"Not fully judged: {_NEEDED_FOR['Pod']}."
        )
    if denied:
        needs = dict.fromkeys(_NEEDED_FOR.get(kind, _TEMPLATES) for kind in denied)
        plurals = ", ".join(RESOURCES[kind].plural for kind in denied)
        notes.append(f"RBAC denied listing {plurals}. Not judged: {'; '.join(needs)}.")
    # Of the other kinds, only those in the pod's own namespace matter.
    return Snapshot(objects, [*denied, *{"Pod"}.intersection(confined)], notes)


def _list(kube: Kube, kind: str, namespace: str | None) -> list[Obj] | None:
    """None if it is denied."""
    try:
        return kube.list(kind, namespace)
    except ApiError as error:
        if error.status == _FORBIDDEN:
            return None
        if error.status == _NOT_SERVED and kind != "Node":
            return []
        if error.status == _UNAUTHORIZED:
            raise SchedlabError(
                "The cluster did not accept the credentials. Log in to it again."
            ) from error
        raise
