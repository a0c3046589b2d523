"""The board's stop and drain, where a real kubelet stops and starts the pods."""

import pytest

from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.model.objects import is_ready, node_of
from tests.board.learner import Learner
from tests.board.playground import fresh_playground

pytestmark = pytest.mark.kind


@pytest.fixture
def learner(kind_cluster):
    learner = Learner(fresh_playground(kind_cluster))
    yield learner
    learner.display.close()


def test_stop_and_drain(learner, kind_cluster, engine):
    kube, name = learner.kube, KindBackend(kind_cluster.home).name

    def drawn(node):
        return next(view for view in learner.frame["nodes"] if view["name"] == node)

    learner.open("Stop or start", {"Node or zone": "worker-b2"})
    assert learner.press("Stop").startswith("✓")
    assert len(engine.containers(name, "paused")) == 1
    assert drawn("worker-b2")["stopped"] and not is_ready(kube.get("Node", "worker-b2"))
    assert learner.press("Start").startswith("✓")
    assert engine.containers(name, "paused") == []
    assert not drawn("worker-b2")["stopped"] and is_ready(kube.get("Node", "worker-b2"))

    before = kube.list("Pod", "default", labelSelector="app=cache")
    node = node_of(before[0])
    learner.open("Drain", {"Node or zone": node})
    assert learner.press("Drain").startswith("✓")
    after = kube.list("Pod", "default", labelSelector="app=cache")
    assert drawn(node)["cordoned"] and node not in map(node_of, after)
    assert sum(map(is_ready, after)) == len(before)
    learner.wait_for_story(rf"cache…\w+ evicted from {node}")
