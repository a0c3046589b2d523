import pytest

from tests.tools.explain.scoring import check_scores

pytestmark = pytest.mark.kind


def test_scores_come_from_the_log_of_the_schedulers_pod(kind):
    check_scores(kind)
