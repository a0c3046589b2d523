"""A control acts on what was chosen, or on nothing."""

import pytest

from lab_helpers.board.controls import controls_named
from lab_helpers.board.controls.contract import PanelView
from lab_helpers.board.controls.hand import Hand
from lab_helpers.board.controls.panel import ControlPanel
from lab_helpers.board.controls.targets import NodeAim, WorkloadAim
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.model.objects import ZONE, labels_of, uid_of
from tests.board.controls.hosts import host_of
from tests.board.controls.offline import NODES, deployment, hand_on, reborn, snapshot_of
from tests.board.playground import fresh_playground
from tests.board.schema import validate
from tests.builders import pod, workload

ALL = controls_named(["all"])
ON_WORKLOADS = [control.title for control in ALL if control.aims_with is WorkloadAim]
ON_NODES = [control.title for control in ALL if control.aims_with is NodeAim]


def first_click(hand):
    """With a rule added, where there is nothing to apply without one."""
    if "builder" in hand.form:
        hand.add_rule()
    action = hand.form["actions"][0]
    assert action["ready"]
    return hand.click(action["button"])


def layout(hand):
    return [f["label"] for f in hand.form["fields"]], [a["button"] for a in hand.form["actions"]]


@pytest.mark.parametrize("control", ON_WORKLOADS)
def test_a_workload_that_goes_is_not_swapped_for_another(control):
    api, web = deployment("api"), deployment("web")
    hand = hand_on(api, web, workload="web")
    hand.open(control)
    click, before = first_click(hand), layout(hand)

    hand.snapshot = snapshot_of(api)
    assert (hand.shown("Workload"), layout(hand)) == ("web (gone)", before)
    assert not any(action["ready"] for action in hand.form["actions"])
    assert hand.send(**click) is None
    assert hand.outcome == "refused: web is gone, so nothing was done."

    hand.snapshot = snapshot_of(api, reborn(web))
    assert (hand.shown("Workload"), hand.outcome) == ("web", None)
    assert first_click(hand)["command"] == click["command"]
    assert hand.send(**click) is None


@pytest.mark.parametrize("control", ON_NODES)
def test_a_node_that_goes_is_not_swapped_for_another(control, embedded_cluster):
    hand = Hand(host_of(embedded_cluster), snapshot_of())
    hand.open(control, {"Node or zone": "a2"})
    click = first_click(hand)
    assert hand.view["node"] == "a2"

    hand.snapshot = snapshot_of(nodes=NODES[::2])
    assert (hand.shown("Node or zone"), hand.view["node"]) == ("a2 (gone)", "")
    assert hand.send(**click) is None
    hand.snapshot = snapshot_of(reborn(NODES[1]), nodes=NODES[::2])
    assert hand.send(**click) is None


def test_a_pod_is_never_swapped_even_for_its_namesake():
    hand = hand_on(pod("db-0"), pod("web"))
    hand.open("Delete pod")
    assert hand.view["aimsAtPod"] and not hand.action("Delete pod")["ready"]
    hand.fill({"Pod": "db-0"})
    click = first_click(hand)
    hand.snapshot = snapshot_of(reborn(pod("db-0")), pod("web"))
    assert hand.shown("Pod") == "db-0 (gone)"
    assert hand.send(**click) is None


def test_a_click_on_the_board_reaches_a_pod_that_is_not_listed():
    hand = hand_on(deployment(), *(pod(f"p{n:03}") for n in range(300)))
    hand.panel.aim_at_pod(hand.snapshot, hand.snapshot.get("Pod", "p299"))
    hand.open("Delete pod")
    assert hand.action("Delete pod")["command"] == "kubectl delete pod p299"
    hand.open("Scale")
    assert hand.shown("Workload") == "web"


def test_a_default_gives_way_to_the_labs_workload_until_it_is_used():
    api, web = deployment("api"), deployment("web")
    idle, busy = hand_on(api, workload="web"), hand_on(api, workload="web")
    idle.open("Scale")
    busy.open("Scale", {"Replicas": 9})
    idle.snapshot = busy.snapshot = snapshot_of(api, web)
    assert (idle.shown("Workload"), busy.shown("Workload")) == ("web", "api")


def test_typing_survives_changes_in_the_cluster():
    hand = hand_on(deployment())
    hand.open("Scale")
    hand.snapshot = snapshot_of(deployment(replicas=2))
    assert hand.shown("Replicas") == "2"
    hand.fill({"Replicas": 9})
    hand.snapshot = snapshot_of(deployment(replicas=3), deployment("api"))
    assert hand.action("Scale")["command"] == "kubectl scale deployment web --replicas=9"


def test_a_click_on_an_older_command_or_panel_runs_nothing():
    hand = hand_on(deployment())
    hand.open("Scale")
    click = hand.click("Scale")
    assert hand.send(**click, panel="of the last scene") is None
    hand.fill({"Replicas": 9})
    assert hand.send(**click) is None
    assert hand.outcome.endswith("so nothing was done.")


def test_every_control_copes_with_an_empty_cluster_and_odd_messages():
    hand = Hand(host_of(None), snapshot_of(nodes=[]))
    for title in hand.view["tabs"]:
        hand.open(title)
        for name in ("pick", "add", "rule", "remove", "discard", "Container", None):
            hand.edit(name, None)
        hand.send(type="press", turn=0, button=[], command={})
        validate(hand.view, PanelView)
        assert hand.preview, title


def test_an_unknown_control_lists_the_known_ones():
    with pytest.raises(SchedlabError, match=r"no control 'taints'.*label, taint"):
        ControlPanel(None, ["taints"], None, print)


def test_the_api_has_the_last_word_on_a_target(hand_with, cluster):
    """The panel's snapshot lags, and still has the old objects."""
    kube, web, solo = cluster.kube, workload("web", replicas=0), pod("solo")
    hand = hand_with(web, solo)
    kube.delete("Deployment", "web")
    kube.delete("Pod", "solo", grace=0)
    actions.label(kube, "worker-b1", {ZONE: "zone-a"})
    new_web, new_solo = kube.create(web), kube.create(solo)

    chosen = {"Delete pod": {"Pod": "solo"}, "Scale": {"Replicas": 2}}
    for control in (*ON_WORKLOADS, "Delete pod", *ON_NODES):
        zone = {"Node or zone": "all of zone-a"} if control in ON_NODES else {}
        hand.open(control, chosen.get(control, zone))
        assert hand.send(**first_click(hand))
        assert hand.result().endswith("so nothing was done."), control
    assert kube.get("Deployment", "web")["spec"] == new_web["spec"]
    assert uid_of(kube.get("Pod", "solo")) == uid_of(new_solo)
    assert "disk" not in labels_of(kube.get("Node", "worker-a1"))


def test_a_result_stays_with_its_target(hand_with, cluster):
    hand = hand_with(workload("api", replicas=0), workload("web", replicas=0))
    hand.open("Roll out")
    click = hand.click("Roll out")
    assert hand.send(**click) == "Roll out api"
    hand.finish()
    assert hand.send(**click) is None  # the second half of a double click
    assert hand.outcome == "done: a rollout of api has begun"
    hand.fill({"Workload": "web"})
    assert hand.outcome is None

    hand.press("Roll out")
    cluster.kube.delete("Deployment", "web")
    hand.catch_up()
    assert hand.outcome is None


def test_the_control_plane_cannot_be_stopped(hand_with):
    hand = hand_with()
    hand.open("Stop or start", {"Node or zone": "control-plane"})
    assert "can't be stopped" in hand.preview
    assert not hand.action("Stop")["ready"] and not hand.view["threatened"]


def test_reset_brings_the_chosen_workload_back(embedded_cluster):
    hand = Hand(fresh_playground(embedded_cluster))
    hand.open("Scale", {"Workload": "cache", "Replicas": 1})
    hand.press("Scale")
    hand.open("Reset")
    assert hand.press("Reset the lab") == "done: the lab is back at its start"
    hand.open("Scale")
    assert (hand.shown("Workload"), hand.shown("Replicas"), hand.outcome) == ("cache", "2", None)
