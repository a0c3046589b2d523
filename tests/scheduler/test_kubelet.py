import pytest

from lab_helpers.model.tolerations import eviction_delay
from lab_helpers.scheduler.kubelet import admit
from tests.builders import container, node, pod, taint


def test_a_pod_that_is_too_large_gets_the_kubelets_message():
    assert admit(pod("p", containers=[container(cpu="64")]), node("n", room={"cpu": "2"}), []) == (
        "OutOfcpu",
        "Pod was rejected: Node didn't have enough resource: "
        "cpu, requested: 64000, used: 0, capacity: 2000",
    )


@pytest.mark.parametrize(
    ("spec", "host", "reason"),
    [
        ({"nodeSelector": {"disk": "ssd"}}, node("n"), "NodeAffinity"),
        ({"containers": [container(port=80)]}, node("n"), "NodePorts"),
        ({}, node("n", taints=[taint("a", effect="NoExecute")]), "TaintToleration"),
        ({}, node("n", room={"pods": "1"}), "OutOfpods"),
        ({}, node("n", taints=[taint("a")], unschedulable=True), None),
    ],
)
def test_what_the_kubelet_checks(spec, host, reason):
    rejection = admit(pod("p", **spec), host, [pod("other", containers=[container(port=80)])])
    assert (rejection and rejection.reason) == reason


@pytest.mark.parametrize(
    ("seconds", "delay"), [([], 0), ([None], None), ([30], 30), ([-5], 0), ([5, None], 5)]
)
def test_the_first_matching_toleration_sets_the_delay(seconds, delay):
    tolerations = [{"operator": "Exists", "tolerationSeconds": s} for s in seconds]
    host = node("n", taints=[taint("a", effect="NoExecute")])
    assert eviction_delay(pod("p", tolerations=tolerations), host) == delay
