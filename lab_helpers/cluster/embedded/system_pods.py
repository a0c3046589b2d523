"""Stand-ins for kind's system pods, so that both backends leave the same room on each node."""

from lab_helpers.model.objects import PAUSE_IMAGE, Obj, name_of, uid_of

# What kubeadm's static pods request.
_STATIC_REQUESTS = {
    "etcd": {"cpu": "100m", "memory": "100Mi"},
    "kube-apiserver": {"cpu": "250m"},
    "kube-controller-manager": {"cpu": "200m"},
    "kube-scheduler": {"cpu": "100m"},
}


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
                    "kubernetes.io/config.mirror": program,
                    "kubernetes.io/config.source": "file",
                },
                "ownerReferences": [owner | {"uid": uid_of(node)}],
            },
            "spec": _spec(program, requests, {"operator": "Exists", "effect": "NoExecute"})
            | {"nodeName": name_of(node)},
        }
        for program, requests in _STATIC_REQUESTS.items()
    ]
