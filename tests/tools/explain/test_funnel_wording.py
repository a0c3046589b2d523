import pytest

from lab_helpers import explain
from lab_helpers.model.snapshot import Snapshot
from tests.builders import node, pod, taint

TAINTED = [node(name, taints=[taint("gpu")]) for name in "ab"]


@pytest.mark.parametrize(
    ("nodes", "comment"),
    [
        (
            [TAINTED[0], node("c")],
            "labels do not match; would also remove 1 node that another filter removed first",
        ),
        (TAINTED, "would remove 2 nodes that another filter removed first"),
        ([node("c")], "labels do not match"),
    ],
)
def test_a_filter_tells_of_the_nodes_that_never_reach_it(nodes, comment):
    report = explain(Snapshot([*nodes, pod("p", nodeSelector={"disk": "ssd"})]), "p")
    assert f" left  {comment}\n" in report.text(200)
    assert f">{comment}<" in report.html()
    assert "another filter" not in report.summary()
