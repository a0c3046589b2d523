import os

import pytest

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.engine import find_engine
from lab_helpers.cluster.home import Home
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.watch_cache import WatchCache
from tests.prerequisites import give_up


@pytest.fixture(scope="session", autouse=True)
def engine():
    try:
        return find_engine()
    except SchedlabError as error:
        give_up(str(error).splitlines()[0])


@pytest.fixture(scope="session")
def kind_cluster(engine, tmp_path_factory):
    """One for the whole run."""
    home = Home(tmp_path_factory.mktemp("kind"))
    yield lifecycle.up(home, "kind")
    WatchCache.release(Kube(home.kubeconfig))
    lifecycle.down(home)


@pytest.fixture
def kind(kind_cluster):
    """The kind cluster, as `up` left it."""
    os.environ["SCHEDLAB_BACKEND"] = "kind"
    kind_cluster.reset()
    return kind_cluster
