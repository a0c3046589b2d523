"""What labs may use beyond surface.json. Things may be added, and never removed."""

import pytest

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import authoring
from lab_helpers.kube.client import Kube
from tests.released import surface
from tests.released.test_surface import accepts_every_old_call

MERGE = "application/merge-patch+json"


class Promised:
    def scheduler_log(self): ...
    def get(self, kind, name, namespace="default"): ...
    def list(self, kind, namespace=None, **query): ...
    def create(self, obj): ...
    def patch(
        self, kind, name, patch, namespace="default", *, subresource="", content_type=MERGE
    ): ...


@pytest.mark.parametrize(
    "method", [Cluster.scheduler_log, Kube.get, Kube.list, Kube.create, Kube.patch]
)
def test_a_public_method_takes_every_old_call(method):
    promised = getattr(Promised, method.__name__)
    assert accepts_every_old_call(surface.parameters(promised), surface.parameters(method))


def test_names():
    assert "kube" in surface.members(Cluster)
    assert {"Observation", "Scores"} <= set(authoring.__all__)
    assert authoring.Finding is authoring.Observation
