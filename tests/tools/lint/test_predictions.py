"""Backend: embedded. For each error, the real cluster does what lint says."""

import pytest

from lab_helpers.kube import actions
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.live import read_live
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import wait_until
from lab_helpers.model.objects import ZONE, annotations_of, is_ready, node_of
from tests.tools.lint import cases


def each(table):
    return pytest.mark.parametrize(("code", "manifest"), table, ids=[code for code, _ in table])


def errors(findings):
    return [finding.code for finding in findings if finding.severity == "error"]


def pods(cluster):
    return settle(cluster.kube).of_kind("Pod", "default")


def is_new(pod):
    return "kubectl.kubernetes.io/restartedAt" in annotations_of(pod)


@each(cases.REJECTED)
def test_it_is_rejected(code, manifest, linted, embedded_cluster):
    assert errors(linted(manifest)) == [code]
    kube, strictly = embedded_cluster.kube, {"dryRun": "All", "fieldValidation": "Strict"}
    with pytest.raises(ApiError) as refusal:
        kube.send("POST", kube.resource_of(manifest).path("default"), body=manifest, query=strictly)
    assert refusal.value.status in (400, 422)


@each(cases.PENDING_ANYWHERE + cases.PENDING_HERE)
def test_a_pod_stays_pending(code, manifest, linted, cluster):
    assert errors(linted(manifest, cluster=read_live(cluster.kube))) == [code]
    cluster.kube.create(manifest)
    assert sum(not node_of(pod) for pod in pods(cluster)) == 1


@each(cases.STALLING_HERE)
def test_it_runs_and_its_rollout_stalls(code, manifest, linted, cluster):
    assert errors(linted(manifest, cluster=read_live(cluster.kube))) == [code]
    cluster.kube.create(manifest)
    assert all(map(is_ready, pods(cluster)))
    assert errors(linted(manifest, cluster=read_live(cluster.kube))) == [code]

    actions.restart(cluster.kube, manifest["kind"], "web")

    def refusal(snapshot):
        new = filter(is_new, snapshot.pods)
        tried = (c for pod in new for c in pod["status"].get("conditions", ()))
        return None if any(c.get("reason") == "Unschedulable" for c in tried) else "a refusal"

    after = wait_until(cluster.kube, refusal).of_kind("Pod", "default")
    assert all(is_new(pod) != is_ready(pod) for pod in after)


@pytest.mark.parametrize("manifest", cases.ROLLING_HERE)
def test_with_no_error_it_runs_and_rolls_out(manifest, linted, cluster):
    cluster.kube.create(manifest)
    settle(cluster.kube)
    assert errors(linted(manifest, cluster=read_live(cluster.kube))) == []
    actions.restart(cluster.kube, "Deployment", "web")
    assert [is_new(p) and is_ready(p) for p in pods(cluster)] == [True] * manifest["spec"][
        "replicas"
    ]


def test_old_pods_enforce_a_rule_that_the_manifest_drops(linted, cluster):
    cluster.kube.create(cases.web(replicas=3, affinity=cases.apart(ZONE)))
    settle(cluster.kube)
    findings = linted(cases.web(replicas=3), cluster=read_live(cluster.kube))
    assert errors(findings) == ["rollout-deadlock"]
    cluster.kube.patch("Deployment", "web", {"spec": {"template": {"spec": {"affinity": None}}}})
    assert [node_of(pod) for pod in pods(cluster) if "affinity" not in pod["spec"]] == [None]


def test_a_pod_pinned_to_a_missing_node_does_not_start(linted, cluster):
    manifest = cases.web(nodeName="gone")
    assert errors(linted(manifest, cluster=read_live(cluster.kube))) == ["no-matching-node"]
    cluster.kube.create(manifest)
    assert [pod["status"]["phase"] for pod in pods(cluster)] == ["Pending"]
