"""Control panels on a real embedded cluster."""

import pytest

from lab_helpers.board.controls.contract import PanelView
from lab_helpers.board.controls.hand import Hand
from tests.board.controls.hosts import host_of
from tests.board.schema import validate


@pytest.fixture
def hand_with(cluster):
    """Creates objects in an empty cluster, and returns a hand on a panel that has seen them."""
    hands = []

    def make(*objects, workload=None):
        for obj in objects:
            cluster.kube.create(obj)
        hands.append(Hand(host_of(cluster), workload=workload))
        return hands[-1]

    yield make
    for hand in hands:
        validate(hand.view, PanelView)
