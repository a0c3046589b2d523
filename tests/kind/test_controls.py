"""The board's Drain, Delete and Stop against kubectl, where real kubelets stop the pods."""

import pytest

from lab_helpers.board.controls.hand import Hand
from tests.board.controls.hosts import host_of
from tests.board.controls.test_like_kubectl import CASES, compare, compare_on_stopped_nodes

pytestmark = pytest.mark.kind

ON_KIND = [
    "drain: an emptyDir stops it",
    "drain: with both flags",
    "drain: a zone with a blocker on the later node",
    "delete: a slow pod is waited for",
]


@pytest.mark.parametrize("name", ON_KIND)
def test_the_button_does_what_its_command_does(kind, name):
    compare(kind, CASES[name])


def test_deleting_and_draining_on_a_stopped_node(kind):
    compare_on_stopped_nodes(kind, Hand(host_of(kind)))
