"""The nodes of a backend that runs no kubelet for them.

They get stand-ins for kind's system pods, so that every backend leaves the same room on each node.
"""

from lab_helpers.cluster.config import ClusterConfig, NodeSpec
from lab_helpers.cluster.flags import STATIC_PODS
from lab_helpers.cluster.nodes import simulated_node
from lab_helpers.kube.client import Kube
from lab_helpers.model.objects import MIRROR, PAUSE_IMAGE, Obj, name_of, uid_of

# What kubeadm's static pods request.
_STATIC_REQUESTS = {
    "etcd": {"cpu": "100m", "memory": "100Mi"},
    "kube-apiserver": {"cpu": "250m"},
    "kube-controller-manager": {"cpu": "200m"},
    "kube-scheduler": {"cpu": "100m"},
}


class SimulatedNodes:
    """The part of a backend that looks after its nodes."""

    is_simulated = True

    def register(self, kube: Kube, node: NodeSpec) -> None:
        kube.ensure(simulated_node(node, added=False))

    def restore_system(self, kube: Kube, config: ClusterConfig) -> None:
        # Looking costs far less than a creation that is refused.
        if not kube.stored(network := network_daemon_set()):
            kube.ensure(network)
        present = set(map(name_of, kube.list("Pod", "kube-system", labelSelector=STATIC_PODS)))
        if node := kube.get("Node", config.control_plane.name):
            for pod in mirror_pods(node):
                if name_of(pod) not in present:
                    kube.ensure(pod)

    def power(self, node: NodeSpec, on: bool) -> None:
        """The agent goes by the node's annotation."""


def _spec(name: str, requests: dict[str, str], toleration: Obj) -> Obj:
    return {
        "priorityClassName": "system-node-critical",
        "tolerations": [toleration],
        "containers": [{"name": name, "image": PAUSE_IMAGE, "resources": {"requests": requests}}],
    }


def network_daemon_set() -> Obj:
    labels = {"app": "kindnet"}
    spec = _spec("kindnet-cni", {"cpu": "100m", "memory": "50Mi"}, {"operator": "Exists"})
    return {
        "apiVersion": "apps/v1",
        "kind": "DaemonSet",
        "metadata": {"name": "kindnet", "namespace": "kube-system", "labels": labels},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": spec},
        },
    }


def mirror_pods(node: Obj) -> list[Obj]:
    """One for each program of the control plane, as a kubelet shows its static pods."""
    owner = {"apiVersion": "v1", "kind": "Node", "name": name_of(node), "controller": True}
    return [
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {
                "name": f"{program}-{name_of(node)}",
                "namespace": "kube-system",
                "labels": {"component": program, "tier": "control-plane"},
                "annotations": {
                    MIRROR: program,
                    "kubernetes.io/config.source": "file",
                },
                "ownerReferences": [owner | {"uid": uid_of(node)}],
            },
            "spec": _spec(program, requests, {"operator": "Exists", "effect": "NoExecute"})
            | {"nodeName": name_of(node)},
        }
        for program, requests in _STATIC_REQUESTS.items()
    ]
