"""Boards on a real embedded cluster, driven through their widgets with no browser."""

import pytest

from lab_helpers.board.contract import Frame
from tests.board.learner import Learner
from tests.board.playground import fresh_playground
from tests.board.schema import validate


@pytest.fixture
def session(embedded_cluster):
    return fresh_playground(embedded_cluster)


@pytest.fixture
def kube(session):
    return session.cluster.kube


@pytest.fixture
def learner(session):
    learner = Learner(session)
    yield learner
    learner.display.close()
    validate(learner.frame, Frame)
