"""Backend: embedded. The pod that we predict is the one that the real controllers make."""

import pytest

from lab_helpers.kube.settle import settle
from lab_helpers.model.claims import claim_names_of
from lab_helpers.model.objects import labels_of
from lab_helpers.model.requests import requests_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template, template_of
from tests.builders import IMAGE, pod, pod_affinity, spread, workload

SURROUNDINGS = [
    {
        "apiVersion": "v1",
        "kind": "LimitRange",
        "metadata": {"name": "defaults"},
        "spec": {"limits": [{"type": "Container", "default": {"cpu": "70m", "memory": "9Mi"}}]},
    },
    {
        "apiVersion": "scheduling.k8s.io/v1",
        "kind": "PriorityClass",
        "metadata": {"name": "usual"},
        "value": 7,
        "globalDefault": True,
    },
    {
        "apiVersion": "node.k8s.io/v1",
        "kind": "RuntimeClass",
        "metadata": {"name": "vm"},
        "handler": "vm",
        "overhead": {"podFixed": {"cpu": "5m"}},
        "scheduling": {"nodeSelector": {"kubernetes.io/os": "linux"}},
    },
]
CLAIM = {
    "metadata": {"name": "data"},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}


def placement(pod, *ignored_labels):
    spec = pod["spec"]
    return {
        "labels": {k: v for k, v in labels_of(pod).items() if not k.endswith(ignored_labels)},
        "requests": requests_of(pod),
        "claims": claim_names_of(pod),
        "tolerations": sorted(sorted(toleration.items()) for toleration in spec["tolerations"]),
        "anti-affinity": spec["affinity"]["podAntiAffinity"],
        **{key: spec[key] for key in ("nodeSelector", "priority", "topologySpreadConstraints")},
    }


@pytest.mark.parametrize(
    ("kind", "fields", "ignored_labels"),
    [
        ("Deployment", {}, ()),
        ("StatefulSet", {"volumeClaimTemplates": [CLAIM]}, ()),
        ("DaemonSet", {}, ("controller-revision-hash", "pod-template-generation")),
        ("Job", {}, ("controller-uid",)),
    ],
)
def test_the_predicted_pod_is_the_real_one(cluster, kind, fields, ignored_labels):
    for obj in SURROUNDINGS:
        cluster.kube.create(obj)
    keys = {"matchLabelKeys": ["pod-template-hash"]}
    manifest = workload(
        "web",
        kind,
        fields=fields,
        containers=[{"name": "main", "image": IMAGE, "resources": {"limits": {"memory": "20Mi"}}}],
        runtimeClassName="vm",
        restartPolicy="Never" if kind == "Job" else "Always",
        affinity=pod_affinity("podAntiAffinity", "web", **keys),
        topologySpreadConstraints=spread("web", **keys),
    )
    cluster.kube.create(manifest)
    snapshot = settle(cluster.kube)

    predicted = pod_from_template(snapshot, snapshot.get(kind, "web"))
    real = snapshot.of_kind("Pod", "default")[0]
    assert placement(predicted, *ignored_labels) == placement(real, *ignored_labels)
    assert requests_of(predicted) == {"cpu": 75, "memory": 20 * 2**20}


def test_without_replica_sets_the_hash_is_that_of_a_pod_which_follows_the_template():
    def replica(revision, made, image):
        owner = {"kind": "ReplicaSet", "name": f"web-{revision}", "controller": True}
        metadata = {"creationTimestamp": made, "ownerReferences": [owner]}
        labels = {"app": "web", "pod-template-hash": revision}
        containers = [each | {"image": image} for each in template_of(web)["spec"]["containers"]]
        return pod(f"web-{revision}-x", labels, metadata=metadata, containers=containers)

    web = workload("web") | {"status": {}}
    new = replica("new", "2026-01-01T00:00:00Z", IMAGE)
    replaced = replica("old", "2026-01-02T00:00:00Z", "older")
    next_pod = pod_from_template(Snapshot([web, new, replaced]), web)
    assert labels_of(next_pod)["pod-template-hash"] == "new"
