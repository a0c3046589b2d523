"""Backend: embedded, reached as someone else's cluster: a context with few rights."""

import json
import os
from pathlib import Path

import pytest

from lab_helpers import SchedlabError, explain, read_context
from lab_helpers.kube import client
from lab_helpers.kube.settle import settle
from tests.builders import claim_volume, pod


def test_a_context_is_paged_through_and_denied_kinds_are_named(cluster, guest, monkeypatch):
    cluster.kube.create(pod("plain"))
    cluster.kube.create(pod("stateful", volumes=claim_volume("data")))
    everything = settle(cluster.kube)
    guest("nodes,pods")
    monkeypatch.setattr(client, "_PAGE_SIZE", 2)
    snapshot = read_context("work")

    assert (len(snapshot.nodes), len(snapshot.pods)) == (7, len(everything.pods))
    assert len(explain(snapshot, "plain").explanation.feasible) == 6
    report = explain(snapshot, "stateful")
    assert len(report.explanation.verdict.undecided) == 6
    assert "persistentvolumeclaims" in report.notes[0]
    assert "volumes" in report.notes[0].partition("Not judged")[2]


def test_with_the_pods_of_one_namespace_nothing_is_said_to_fit(cluster, guest, schedlab):
    cluster.kube.create(pod("p", nodeSelector={"kubernetes.io/hostname": "worker-a1"}))
    settle(cluster.kube)
    guest("nodes")
    guest("pods", scope="")
    kubeconfig = Path(os.environ["KUBECONFIG"])
    before = kubeconfig.read_bytes()

    answer = json.loads(schedlab("explain", "p", "--context", "work", "--json").stdout)
    assert (answer["feasible"], answer["undecided"], answer["scores"]) == ([], ["worker-a1"], None)
    assert any("pods to be listed only in `default`" in note for note in answer["notes"])
    assert kubeconfig.read_bytes() == before


def test_without_nodes_nothing_can_be_judged(guest):
    with pytest.raises(SchedlabError, match="may not list nodes"):
        read_context("work")
