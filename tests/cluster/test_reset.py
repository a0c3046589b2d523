"""On the embedded backend."""

from lab_helpers.kube import actions
from lab_helpers.model.objects import labels_of, name_of, namespace_of, node_of, taints_of
from tests.builders import container, pod, workload


def outline(snapshot):
    nodes = [
        (name_of(n), labels_of(n), taints_of(n), n["status"]["allocatable"]) for n in snapshot.nodes
    ]
    others = [o for o in snapshot.objects() if o["kind"] not in ("Node", "Pod")]
    return (
        nodes,
        sorted((namespace_of(p), node_of(p), p["status"]["phase"]) for p in snapshot.pods),
        sorted((obj["kind"], name_of(obj)) for obj in others),
    )


def test_reset_undoes_any_mess(cluster):
    kube = cluster.kube
    clean = outline(kube.snapshot())
    kube.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team"}})
    kube.create(workload("guest") | {"metadata": {"name": "guest", "namespace": "team"}})
    kube.create(workload("loop", nodeName="worker-a1", containers=[container(cpu="64")]))
    kube.create(workload("crowd", replicas=60))
    kube.create(workload("store", "StatefulSet", replicas=2))
    kube.create(pod("stubborn", metadata={"finalizers": ["example.com/never"]}))
    urgent = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "value": 5}
    kube.create(urgent | {"metadata": {"name": "urgent"}})
    actions.label(kube, "worker-a2", {"kubernetes.io/hostname": None, "new": "label"})
    actions.untaint(kube, "control-plane", "node-role.kubernetes.io/control-plane")
    actions.taint(kube, "worker-b1", "all", "out", "NoExecute")
    actions.cordon(kube, "worker-b2")
    gpu = {"status": {"capacity": {"example.com/gpu": "1"}}}
    kube.patch("Node", "worker-b2", gpu, subresource="status")
    cluster.stop_node("worker-c1")
    cluster.add_node("extra")
    kube.delete("Node", "worker-c2")
    kube.delete("DaemonSet", "kindnet", "kube-system")
    kube.delete("ServiceAccount", "default")

    assert outline(cluster.reset()) == clean
    kube.create(pod("fresh"))
