"""js/controls.js in Chromium, against a real ControlPanel. Each test decides when views arrive."""

import pytest
from playwright.sync_api import expect

from lab_helpers.kube import actions
from lab_helpers.model.objects import name_of, taints_of
from tests.board.controls.offline import deployment, hand_on, snapshot_of, spec_of
from tests.board.controls.panel_page import PanelPage
from tests.builders import node, pod, spread, taint, workload

# One Chromium serves them all.
pytestmark = pytest.mark.xdist_group("controls-page")

TOLERATIONS = [{"key": key, "operator": "Exists"} for key in ("fire", "flood", "quake")]


@pytest.fixture
def page(site):
    yield site
    assert site.page_errors() == []


def slow_double_click(panel, locator, between):
    """All of the first click's work is done and drawn before the second."""
    locator.hover()
    for count in (1, 2):
        panel.page.mouse.down(click_count=count)
        panel.page.mouse.up(click_count=count)
        between()


def presses(messages):
    return [message["command"] for message in messages if message["type"] == "press"]


def test_a_double_click_does_what_one_click_does(page, hand_with, cluster):
    kube = cluster.kube
    for key in ("one", "two"):
        actions.taint(kube, "worker-a1", key, "", "NoSchedule")
    panel = PanelPage(page, hand_with(pod("a"), pod("b"), workload("web", replicas=0)))

    panel.open("Delete pod", {"Pod": "b"})
    place = panel.button("Delete pod").bounding_box()
    slow_double_click(panel, panel.button("Delete pod"), panel.finish)
    assert list(map(name_of, kube.list("Pod", "default"))) == ["a"]
    assert panel.text(".sl-outcome") == "✓ b deleted"
    assert panel.button("Delete pod").bounding_box() == place
    expect(panel.button("Delete pod")).to_be_focused()

    panel.open("Taint")
    panel.button("one:NoSchedule").click()
    panel.exchange()
    slow_double_click(panel, panel.button("Remove taint"), panel.finish)
    assert [t["key"] for t in taints_of(kube.get("Node", "worker-a1"))] == ["two"]

    panel.open("Roll out")
    slow_double_click(panel, panel.button("Roll out"), panel.finish)
    panel.button("Roll out").press("Enter")
    page.keyboard.press("Enter")
    panel.finish()
    assert panel.started == ["Delete b", "Remove a taint from worker-a1", *["Roll out web"] * 2]


def test_a_rule_is_edited_and_applied_with_the_keyboard(page, hand_with, cluster):
    panel = PanelPage(page, hand_with(workload("web", replicas=0, tolerations=TOLERATIONS[:2])))

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            panel.exchange()

    press("Tab", "End", *["ArrowLeft"] * 6)
    expect(page.get_by_role("tab", selected=True)).to_have_text("Tolerations")
    press("Tab", "Tab", "Tab", "Enter", *["Tab"] * 4)
    expect(panel.field("Key")).to_be_focused()
    press("i", "c", "e", *["Tab"] * 4)
    expect(page.locator(".sl-difference [data-change=added]")).to_contain_text("key: ice")
    press("Enter")
    panel.finish()
    expect(panel.button("Apply")).to_be_focused()
    stored = spec_of(cluster.kube.get("Deployment", "web"))["tolerations"]
    assert [toleration["key"] for toleration in stored] == ["ice", "flood"]


def test_a_double_click_removes_one_rule(page):
    panel = PanelPage(page, hand_on(deployment(tolerations=TOLERATIONS)))
    panel.open("Tolerations")
    slow_double_click(panel, panel.button("Remove fire"), panel.exchange)
    assert [state for _, state in panel.hand.rules] == ["removed", "same", "same"]
    expect(panel.button("Put back fire")).to_be_focused()


def test_late_views_leave_the_typing_and_the_caret_alone(page):
    panel = PanelPage(page, hand_on())
    key = panel.field("Key")
    key.press("Home")
    page.keyboard.type("fa")
    stale = panel.hand.view
    first, second = panel.take_messages()
    panel.deliver([first])
    for view in (stale, panel.hand.view):
        panel.show(view)
    panel.deliver([second])
    panel.show()
    panel.show(stale)
    page.keyboard.type("st-")
    panel.exchange()
    assert key.input_value() == "fast-disk"
    assert panel.text(".sl-action pre") == "kubectl label node a1 fast-disk=ssd --overwrite"


def test_a_click_straight_after_typing_runs_what_was_typed(page):
    panel = PanelPage(page, hand_on(deployment()))
    panel.open("Scale")
    panel.field("Replicas").fill("7")
    panel.button("Scale").click()
    panel.show()  # it has not heard of the 7
    messages = panel.take_messages()
    assert presses(messages) == []
    panel.deliver(messages)
    panel.show()
    assert presses(panel.take_messages()) == ["kubectl scale deployment web --replicas=7"]


def test_a_waiting_click_does_not_follow_the_board_to_another_target(page):
    panel = PanelPage(page, hand_on())
    panel.field("Value").fill("hdd")
    panel.button("Add label").click()
    panel.hand.panel.aim_at_node("b1")
    panel.exchange()
    assert panel.started == []
    assert panel.text(".sl-outcome").endswith("so nothing was done.")


def test_blocked_buttons_keep_their_place_and_focus_and_lost_typing_is_sent_again(page):
    panel = PanelPage(page, hand_on())
    panel.field("Value").fill("hdd")
    panel.take_messages()  # the connection drops them
    button = panel.button("Add label")
    button.focus()
    place = button.bounding_box()
    panel.show(blocked="The kernel is gone.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The kernel is gone.")).to_be_in_viewport(ratio=1)
    expect(button).to_be_focused()
    expect(button).to_be_disabled()
    assert button.bounding_box() == place

    panel.show()
    panel.exchange()
    assert panel.started == []
    assert "disk=hdd" in panel.text(".sl-action pre")


def test_a_new_panel_forgets_what_the_last_one_never_heard(page):
    panel = PanelPage(page, hand_on())
    panel.field("Value").fill("hdd")
    panel.button("Add label").click()
    panel.hand = hand_on()
    panel.show()
    panel.exchange()
    assert (panel.started, panel.field("Value").input_value()) == ([], "ssd")


def test_text_stays_text_and_a_command_copies_exactly(page):
    panel = PanelPage(page, hand_on())
    panel.fill({"Value": "<img src=x> --a `b`"})
    assert panel.text(".sl-action pre") == panel.hand.action("Add label")["command"]
    panel.fill({"Key": "<img>="})
    assert panel.text(".sl-preview code") == "<img>="
    expect(page.locator("img")).to_have_count(0)


def test_a_running_timer_counts_down_with_no_new_view(page):
    page.clock.install()
    hand = hand_on()
    limits = [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 50}]
    tainted = node("a1", taints=[taint("fire", effect="NoExecute")])
    hand.snapshot = snapshot_of(pod("p", nodeName="a1", tolerations=limits), nodes=[tainted])
    panel = PanelPage(page, hand)
    panel.open("Taint", {"Effect": "NoExecute"})
    page.clock.fast_forward(60_000)
    expect(page.locator(".sl-preview")).to_contain_text("Eviction in at most 0 s.")


def test_every_control_fits_a_laptops_dock(page, hand_with):
    rules = spread("web") + spread("web", whenUnsatisfiable="ScheduleAnyway")
    panel = PanelPage(page, hand_with(workload("web", replicas=0, topologySpreadConstraints=rules)))
    for title in panel.hand.view["tabs"]:
        panel.open(title)
        if "builder" in panel.hand.form and not panel.hand.rules:
            panel.button("+ Add rule").click()
            panel.exchange()
        assert page.evaluate("[panel.scrollWidth, panel.scrollHeight]") == [600, 250], title
