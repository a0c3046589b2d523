"""Resetting, and bringing a lab's work back, where the kubelets are real."""

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import MIRROR, annotations_of
from tests.cluster.test_reset import clears_random_messes
from tests.course.test_saved_work import keeps_its_verdicts

pytestmark = pytest.mark.kind


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.soak) for n in (0, 2))])
def test_random_messes(kind, seed):
    clears_random_messes(kind, seed)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("lab", "name"), [("02", "ledger"), ("01", "after-maintenance"), ("04", "side-door")]
)
def test_work_comes_back(kind, lab, name):
    keeps_its_verdicts(kind, find_lab(lab), name)


def test_held_controllers_come_back_as_new_pods(kind):
    """The kubelet would take a second start of one pod for a crash, and delay it."""

    def running():
        selector = "component in (kube-scheduler, kube-controller-manager)"
        return {
            annotations_of(pod)[MIRROR]: container["restartCount"]  # by the kubelet's own uid
            for pod in kind.kube.list("Pod", "kube-system", labelSelector=selector)
            for container in pod["status"].get("containerStatuses", [])
            if "running" in container["state"]
        }

    seen = set(running())
    for _ in range(2):
        with kind.controllers_held():
            pass
        poll(lambda: len(running().keys() - seen) == 2, "two new controllers")
        assert list(running().values()) == [0, 0]
        seen.update(running())
