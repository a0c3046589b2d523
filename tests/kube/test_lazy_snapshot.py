"""On the embedded backend."""

from tests.builders import pod


def test_a_kind_that_is_read_later_is_as_it_was_at_first(cluster):
    lazy_snapshot = cluster.kube.lazy_snapshot()
    cluster.kube.create(pod("later"))
    assert lazy_snapshot.get("Pod", "later") is None
    assert len(lazy_snapshot.nodes) == 7 and lazy_snapshot.of_kind("DaemonSet")
    assert cluster.kube.lazy_snapshot().get("Pod", "later")
