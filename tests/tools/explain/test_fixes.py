import shlex

from lab_helpers import explain
from lab_helpers.model.objects import CONTROL_PLANE, HOSTNAME, ZONE
from lab_helpers.model.selectors import REQUIRED
from lab_helpers.model.snapshot import Snapshot
from tests.builders import container, node, pod, taint


def fixes(*objects, **options):
    return explain(Snapshot(objects), "p", **options).explanation.fixes


def test_a_slip_of_case_is_mended_first_and_needs_no_warning():
    hosts = [node(f"a{n}", {"disk": f"type{n}"}) for n in range(20)] + [node("z", {"disk": "ssd"})]
    best = fixes(*hosts, pod("p", nodeSelector={"disk": "SSD"}))[0]
    assert (best.patch, best.warnings) == ({"spec": {"nodeSelector": {"disk": "ssd"}}}, ())


def test_fewer_changes_come_first_and_the_control_plane_comes_last():
    found = fixes(
        node("a", taints=[taint("x"), taint("y")]),
        node("boss", taints=[taint(CONTROL_PLANE)]),
        node("c", taints=[taint("gpu")]),
        pod("p"),
    )
    assert [(fix.kinds, fix.node) for fix in found] == [(("tolerate",), "c"), (("untaint",), "c")]
    assert all("isolation" in fix.warnings[0] for fix in found)


def test_several_failures_take_several_changes():
    subject = pod("p", nodeSelector={"pool": "GPU"}, containers=[container(cpu="1500m")])
    best = fixes(node("n", {"pool": "gpu"}, [taint("gpu")]), subject)[0]
    assert best.kinds == ("tolerate", "respell-selector", "request-less")
    assert best.patch["spec"]["containers"] == [
        {"name": "main", "resources": {"requests": {"cpu": "1"}}}
    ]


def test_no_fix_lies_about_a_node_or_ignores_that_it_is_down():
    assert not fixes(node("n", taints=[taint("node.kubernetes.io/unreachable")]), pod("p"))
    found = fixes(node("n", {ZONE: "zone-a"}), pod("p", nodeSelector={ZONE: "zone-x"}))
    assert [fix.kinds for fix in found] == [("change-selector",)]


def test_a_command_is_quoted_and_names_its_cluster():
    found = fixes(node("n; reboot", unschedulable=True), pod("p"), kubectl="kubectl --context prod")
    [command] = found[0].commands
    assert shlex.split(command) == ["kubectl", "--context", "prod", "uncordon", "n; reboot"]


def test_another_role_s_taint_is_not_taken_for_the_control_plane_s():
    infra = node("infra", taints=[taint("node-role.kubernetes.io/infra")])
    found = fixes(node("boss", taints=[taint(CONTROL_PLANE)]), infra, pod("p"))
    assert [fix.node for fix in found] == ["infra", "infra"]
    assert "control plane" not in found[0].warnings[0]


def test_the_node_whose_pod_is_leaving_is_tried_first():
    term = {"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": HOSTNAME}
    subject = pod("p", affinity={"podAntiAffinity": {REQUIRED: [term]}})
    leaving = {"deletionTimestamp": "2026-01-01T00:00:00Z"}
    rivals = (
        pod("stays", {"app": "web"}, nodeName="a"),
        pod("goes", {"app": "web"}, metadata=leaving, nodeName="b"),
    )
    best = fixes(node("a"), node("b"), *rivals, subject)[0]
    assert (best.kinds, best.node) == (("force-delete",), "b")
