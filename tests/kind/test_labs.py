"""Each lab's solved notebook, on real kubelets."""

import pytest

from lab_helpers.course.catalog import all_labs
from lab_helpers.course.validation.outputs import committed_problems, solved_problems

pytestmark = pytest.mark.kind


# In these a kubelet refuses pods, or falls silent. The others wait for `make soak`.
KUBELET_MATTERS = ("02-labels", "05-eviction")


@pytest.mark.parametrize(
    "lab",
    [
        pytest.param(lab, id=lab.id, marks=[] if lab.id in KUBELET_MATTERS else [pytest.mark.soak])
        for lab in all_labs()
    ],
)
def test_the_solved_notebook_passes(lab, kind):
    run = solved_problems if lab.exercises else committed_problems
    problems = list(run(lab, kind))
    assert not problems, "\n".join(problems)
