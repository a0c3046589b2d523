"""The board on a real embedded cluster, and its JavaScript on a static site."""

import pytest

from lab_helpers.board.contract import Recording
from scripts import jupyter_driver
from tests.board.onlooker import Onlooker
from tests.board.playground import fresh_playground
from tests.board.schema import validate
from tests.board.static_site import served_page
from tests.prerequisites import give_up


@pytest.fixture
def session(embedded_cluster):
    return fresh_playground(embedded_cluster)


@pytest.fixture
def kube(session):
    return session.cluster.kube


@pytest.fixture
def onlooker(session):
    with Onlooker(session.cluster) as onlooker:
        yield onlooker
        validate(onlooker.recording, Recording)


@pytest.fixture(scope="module")
def site():
    if not jupyter_driver.find_chromium():
        give_up("there is no chromium on the PATH")
    with served_page() as page:
        page.set_viewport_size(jupyter_driver.LAPTOP)
        yield page
