"""How a managed cluster shows itself: the marks that providers and autoscalers leave on it.

docs/providers.md gives the source of each row, and a test holds that page against this table.
"""

from collections.abc import Iterator
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from lab_helpers.model.marks import AUTOSCALER, is_marked
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    phase_of,
    taints_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import HARD_EFFECTS


class Sign(Enum):
    POOL_LABEL = auto()  # names the node's pool, which may be at zero nodes
    LABEL = auto()  # any other node label that the provider writes
    TAINT = auto()  # kept on a kind of node; `taint_marker` says whether the provider put it there
    TRANSIENT_TAINT = auto()  # "starting" or "about to go": never tolerate it, or remove it by hand
    VIRTUAL_NODE = auto()  # `key=value` of a label or a taint, on a node that is no shared machine
    MACHINE_ANNOTATION = auto()  # the node is made from a definition, which no label names
    ANNOTATION = auto()  # any other annotation of a node
    NODE_NAME = auto()
    POD_LABEL = auto()  # `key=value` on an autoscaler's own pod
    ADD_ON_LABEL = auto()  # `key=value` on a workload whose spec the provider keeps
    ADD_ON_NAMESPACE = auto()  # holds such workloads
    SCHEDULER = auto()  # a `schedulerName` that the provider sets and runs


class Marker(NamedTuple):
    provider: str
    sign: Sign
    key: str  # `*` stands for any text
    scales: bool = False  # shows that something adds nodes on demand


_AUTOSCALER = "the cluster autoscaler"
LABS_AUTOSCALER = "the lab's autoscaler"  # a model, whose nodes borrow the real ones' labels

# The first match wins. Karpenter leads, because its nodes carry their cloud's labels too.
MARKERS = (
    Marker("Karpenter", Sign.POOL_LABEL, "karpenter.sh/nodepool", scales=True),
    Marker("Karpenter", Sign.POOL_LABEL, "karpenter.sh/provisioner-name", scales=True),
    Marker("Karpenter", Sign.LABEL, "karpenter.sh/*", scales=True),
    Marker("Karpenter", Sign.LABEL, "karpenter.k8s.aws/*", scales=True),
    Marker("Karpenter", Sign.LABEL, "karpenter.azure.com/*", scales=True),
    Marker("Karpenter", Sign.TRANSIENT_TAINT, "karpenter.sh/unregistered", scales=True),
    Marker("Karpenter", Sign.TRANSIENT_TAINT, "karpenter.sh/disrupted", scales=True),
    Marker("Karpenter", Sign.TRANSIENT_TAINT, "karpenter.sh/disruption", scales=True),
    Marker("Karpenter", Sign.POD_LABEL, "app.kubernetes.io/name=karpenter", scales=True),
    Marker("EKS", Sign.POOL_LABEL, "eks.amazonaws.com/nodegroup"),
    Marker("EKS", Sign.POOL_LABEL, "alpha.eksctl.io/nodegroup-name"),
    Marker("EKS", Sign.LABEL, "eks.amazonaws.com/*"),
    Marker("EKS", Sign.LABEL, "alpha.eksctl.io/*"),
    Marker("EKS", Sign.TAINT, "eks.amazonaws.com/compute-type"),
    Marker("EKS", Sign.VIRTUAL_NODE, "eks.amazonaws.com/compute-type=fargate"),
    Marker("EKS", Sign.SCHEDULER, "fargate-scheduler"),
    Marker("AWS", Sign.LABEL, "*.amazonaws.com/*"),
    Marker("AWS", Sign.LABEL, "topology.k8s.aws/*"),
    Marker("AWS", Sign.LABEL, "*.csi.aws.com/*"),
    Marker("AWS", Sign.TRANSIENT_TAINT, "*.csi.aws.com/agent-not-ready"),
    Marker("AWS", Sign.TRANSIENT_TAINT, "aws-node-termination-handler/*"),
    Marker("GKE", Sign.POOL_LABEL, "cloud.google.com/gke-nodepool"),
    Marker("GKE", Sign.LABEL, "cloud.google.com/compute-class", scales=True),
    Marker("GKE", Sign.LABEL, "cloud.google.com/*"),
    Marker("GKE", Sign.LABEL, "*.cloud.google.com/*"),
    Marker("GKE", Sign.LABEL, "*.gke.io/*"),
    Marker("GKE", Sign.TAINT, "nvidia.com/gpu"),
    Marker("GKE", Sign.TAINT, "google.com/tpu"),
    Marker("GKE", Sign.TAINT, "kubernetes.io/arch"),
    Marker("GKE", Sign.TAINT, "sandbox.gke.io/runtime"),
    Marker("GKE", Sign.TAINT, "cloud.google.com/gke-spot"),
    Marker("GKE", Sign.TAINT, "cloud.google.com/gke-preemptible"),
    Marker("GKE", Sign.TAINT, "cloud.google.com/machine-family"),
    Marker("GKE", Sign.TAINT, "cloud.google.com/compute-class", scales=True),
    Marker("GKE", Sign.TAINT, "cloud.google.com/gke-queued", scales=True),
    Marker("GKE", Sign.TRANSIENT_TAINT, "cloud.google.com/impending-node-termination"),
    Marker("GKE", Sign.TRANSIENT_TAINT, "cloud.google.com/gke-quick-remove", scales=True),
    Marker("GKE", Sign.TRANSIENT_TAINT, "autoscaling.gke.io/defrag-*", scales=True),
    Marker("GKE", Sign.TRANSIENT_TAINT, "node.gke.io/balloon-pod-resize", scales=True),
    Marker("GKE", Sign.NODE_NAME, "gk3-*", scales=True),
    Marker("GKE", Sign.SCHEDULER, "gke.io/optimize-utilization-scheduler", scales=True),
    Marker("GKE", Sign.SCHEDULER, "gke.io/default-scheduler"),
    Marker("AKS", Sign.POOL_LABEL, "kubernetes.azure.com/agentpool"),
    Marker("AKS", Sign.POOL_LABEL, "agentpool"),
    Marker("AKS", Sign.LABEL, "kubernetes.azure.com/*"),
    Marker("AKS", Sign.TAINT, "kubernetes.azure.com/scalesetpriority"),
    Marker("AKS", Sign.TAINT, "CriticalAddonsOnly"),
    Marker("AKS", Sign.TAINT, "virtual-kubelet.io/provider"),
    Marker("AKS", Sign.TRANSIENT_TAINT, "remediator.kubernetes.azure.com/unschedulable"),
    Marker("AKS", Sign.VIRTUAL_NODE, "type=virtual-kubelet"),
    Marker("AKS", Sign.ADD_ON_LABEL, "kubernetes.azure.com/managedby=aks"),
    Marker("Azure", Sign.LABEL, "*.csi.azure.com/*"),
    Marker("OpenShift", Sign.POOL_LABEL, "hypershift.openshift.io/nodePool"),
    Marker("OpenShift", Sign.LABEL, "node.openshift.io/*"),
    Marker("OpenShift", Sign.LABEL, "machine.openshift.io/*"),
    Marker("OpenShift", Sign.TRANSIENT_TAINT, "UpdateInProgress"),
    Marker("OpenShift", Sign.MACHINE_ANNOTATION, "machine.openshift.io/machine"),
    Marker("OpenShift", Sign.ADD_ON_NAMESPACE, "openshift-*"),
    Marker(_AUTOSCALER, Sign.TRANSIENT_TAINT, "ToBeDeletedByClusterAutoscaler", scales=True),
    Marker(_AUTOSCALER, Sign.TRANSIENT_TAINT, "DeletionCandidateOfClusterAutoscaler", scales=True),
    Marker(
        _AUTOSCALER, Sign.TRANSIENT_TAINT, "*-taint.cluster-autoscaler.kubernetes.io/*", scales=True
    ),
    Marker(_AUTOSCALER, Sign.ANNOTATION, "cluster-autoscaler.kubernetes.io/*", scales=True),
    Marker(_AUTOSCALER, Sign.POD_LABEL, "app=cluster-autoscaler", scales=True),
    Marker(_AUTOSCALER, Sign.POD_LABEL, "k8s-app=cluster-autoscaler", scales=True),
    Marker(_AUTOSCALER, Sign.POD_LABEL, "app.kubernetes.io/name=*cluster-autoscaler", scales=True),
    Marker("the add-on manager", Sign.ADD_ON_LABEL, "addonmanager.kubernetes.io/mode=Reconcile"),
    Marker("the cloud controller", Sign.TRANSIENT_TAINT, "node.cloudprovider.kubernetes.io/*"),
    Marker("the node readiness controller", Sign.TRANSIENT_TAINT, "readiness.k8s.io/*"),
    Marker("Cilium", Sign.TRANSIENT_TAINT, "node.cilium.io/agent-not-ready"),
)
_UNSEEN_AUTOSCALERS = ("GKE", "AKS")  # theirs run in the control plane, and may leave no mark
_POOL_LABELS = [marker for marker in MARKERS if marker.sign is Sign.POOL_LABEL]
_POD_LABEL_KEYS = sorted({m.key.partition("=")[0] for m in MARKERS if m.sign is Sign.POD_LABEL})


@cache
def marker_for(key: str, *signs: Sign) -> Marker | None:
    """The first row of one of these signs that the label key, taint key or name matches."""
    return next((m for m in MARKERS if m.sign in signs and fnmatchcase(key, m.key)), None)


def label_marker(key: str) -> Marker | None:
    return marker_for(key, Sign.POOL_LABEL, Sign.LABEL)


def taint_marker(key: str, node: Obj) -> Marker | None:
    """Whose taint this is. Anybody may set `nvidia.com/gpu`, so the node must be theirs too."""
    marker = marker_for(key, Sign.TAINT, Sign.TRANSIENT_TAINT)
    if marker and marker.sign is Sign.TAINT and marker.provider != maker_of(node):
        return None
    return marker


def is_transient(taint: Obj) -> bool:
    return marker_for(taint["key"], Sign.TRANSIENT_TAINT) is not None


def is_starting_or_leaving(node: Obj) -> bool:
    labels = labels_of(node)
    # A Karpenter pool may name any taint as a startup taint, so only these labels tell.
    is_starting = "karpenter.sh/registered" in labels and "karpenter.sh/initialized" not in labels
    hard = (taint for taint in taints_of(node) if taint["effect"] in HARD_EFFECTS)
    return is_starting or is_terminating(node) or any(map(is_transient, hard))


def pool_of(node: Obj) -> tuple[Marker, str] | None:
    """Who makes and replaces this node, and the name of its pool."""
    labels = labels_of(node)
    return next(((m, labels[m.key]) for m in _POOL_LABELS if labels.get(m.key)), None)


def virtual_marker(node: Obj) -> Marker | None:
    """Fargate's nodes and the virtual kubelet's run each pod apart, and no DaemonSet."""
    pairs = {*labels_of(node).items(), *((t["key"], t.get("value")) for t in taints_of(node))}
    return next((m for pair, m in _pairs_of(Sign.VIRTUAL_NODE) if pair in pairs), None)


def manager_of(obj: Obj) -> str | None:
    """Who keeps this workload or pod as it is, and so undoes an edit of its rules."""
    pairs = labels_of(obj).items()
    marker = next((m for pair, m in _pairs_of(Sign.ADD_ON_LABEL) if pair in pairs), None)
    marker = marker or marker_for(namespace_of(obj), Sign.ADD_ON_NAMESPACE)
    return marker.provider if marker else None


@cache
def _pairs_of(sign: Sign) -> list[tuple[tuple[str, str], Marker]]:
    return [(marker.key.partition("=")[::2], marker) for marker in MARKERS if marker.sign is sign]


def maker_of(node: Obj) -> str | None:
    """Who makes this node from a definition, so that its successor lacks any change by hand."""
    if is_marked(node, AUTOSCALER):
        return LABS_AUTOSCALER
    if pool := pool_of(node):
        return pool[0].provider
    machines = (marker_for(key, Sign.MACHINE_ANNOTATION) for key in annotations_of(node))
    marker = virtual_marker(node) or next(filter(None, machines), None)
    return marker.provider if marker else None


def autoscaler_of(snapshot: Snapshot) -> str | None:
    """What adds nodes to this cluster on demand, if the cluster shows that something does."""

    def search() -> str | None:
        system = snapshot.get("Namespace", "kube-system")
        if any(is_marked(obj, AUTOSCALER) for obj in (*snapshot.nodes, *filter(None, [system]))):
            return LABS_AUTOSCALER
        shown = (m for signs, texts in _marks(snapshot) for m in _scaling(signs, texts))
        return next((marker.provider for marker in shown), None)

    return snapshot.memo("autoscaler", search)


def unseen_autoscaler_of(snapshot: Snapshot) -> str | None:
    """The provider whose autoscaler may be on, even if `autoscaler_of` finds no sign of it."""

    def search() -> str | None:
        return next((m for m in map(maker_of, snapshot.nodes) if m in _UNSEEN_AUTOSCALERS), None)

    return snapshot.memo("unseen autoscaler", search)


def possible_autoscaler_of(snapshot: Snapshot) -> str | None:
    return autoscaler_of(snapshot) or unseen_autoscaler_of(snapshot)


def _scaling(signs: tuple[Sign, ...], texts: set[str]) -> Iterator[Marker]:
    rows = (marker for marker in MARKERS if marker.scales and marker.sign in signs)
    return (marker for marker in rows if any(fnmatchcase(text, marker.key) for text in texts))


def _marks(snapshot: Snapshot) -> Iterator[tuple[tuple[Sign, ...], set[str]]]:
    """What the cluster shows of each sign. Pods come last, since there are many."""
    nodes = snapshot.nodes
    yield (Sign.POOL_LABEL, Sign.LABEL), {key for node in nodes for key in labels_of(node)}
    yield (Sign.NODE_NAME,), set(map(name_of, nodes))
    yield (Sign.TAINT, Sign.TRANSIENT_TAINT), {t["key"] for node in nodes for t in taints_of(node)}
    yield (Sign.ANNOTATION,), {key for node in nodes for key in annotations_of(node)}
    yield (Sign.SCHEDULER,), {pod["spec"].get("schedulerName") or "" for pod in snapshot.pods}
    running = [labels_of(pod) for pod in snapshot.pods if phase_of(pod) == "Running"]
    own = {f"{key}={labels[key]}" for key in _POD_LABEL_KEYS for labels in running if key in labels}
    yield (Sign.POD_LABEL,), own
