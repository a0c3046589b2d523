"""Replay, stepping and the keyboard, from a recording alone: no kernel and no cluster."""

import pytest
from playwright.sync_api import expect

from lab_helpers.model import marks
from lab_helpers.model.objects import name_of
from tests import builders
from tests.board import samples
from tests.board.samples import RUNNING, Studio, node, step_of, web_pod, written
from tests.board.static_site import PlayedBoard

pytestmark = pytest.mark.xdist_group("replay")  # one Chromium serves them all

OWNERS = [each for each in samples.LASTING if each["kind"] in ("Deployment", "ReplicaSet")]
IN_VIEW = """(floor) => {
    const frame = floor.getBoundingClientRect();
    return [...floor.querySelectorAll("[data-node], .sl-tray, [data-pod]")].every((each) => {
        const box = each.getBoundingClientRect();
        return box.width > 0 && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
    });
}"""


@pytest.fixture
def recording():
    return samples.recording()


@pytest.fixture
def board(site, recording):
    return PlayedBoard(site, recording)


@pytest.fixture
def clock(site):
    """A page of its own, whose time passes only when the test says so."""
    page = site.context.browser.new_page()
    page.clock.install(time=0)
    page.goto(site.url)
    yield page
    page.close()


def frozen(page, recording):
    board = PlayedBoard(page, recording)
    page.clock.pause_at(3600)
    return board


def test_a_burst_is_shown_a_step_at_a_time_and_then_it_is_live(clock, recording):
    first, *burst = recording["steps"][:7]
    board = frozen(clock, recording | {"steps": [first]})
    board.receive(type="steps", steps=burst)
    clock.clock.run_for(50)
    for number, step in enumerate(burst, start=1):
        assert board.caption.inner_text() == step["caption"]
        tense = board.board.locator(".sl-tense").inner_text()
        assert tense.startswith("Live" if step is burst[-1] else f"Slow motion · {6 - number} step")
        clock.clock.run_for(1100)


def test_with_no_pacing_a_burst_is_live_at_once(clock, recording):
    board = frozen(clock, recording | {"steps": recording["steps"][:1]})
    board.set_pace("off")
    board.receive(type="steps", steps=recording["steps"][1:7])
    clock.clock.run_for(50)
    assert board.board.get_attribute("data-tense") == "live"
    assert board.caption.inner_text() == "web-next scheduled on b2"


def test_a_paused_picture_stays_while_the_cluster_goes_on(clock, recording):
    board = frozen(clock, recording | {"steps": recording["steps"][:3]})
    board.button("Pause").dispatch_event("click")
    board.receive(type="steps", steps=recording["steps"][3:7])
    clock.clock.run_for(60_000)
    assert board.board.get_attribute("data-tense") == "past"
    assert board.pods("web-doomed").count() == 1
    board.button("Play").dispatch_event("click")
    clock.clock.run_for(50)
    assert board.caption.inner_text() == "web-doomed deleted from b1"
    clock.clock.run_for(5000)
    assert board.board.get_attribute("data-tense") == "live"


def test_a_trial_is_replayed_up_to_the_moment_when_it_failed(clock, recording):
    board = frozen(clock, recording)
    assert clock.evaluate("at => board.replayTrial(at)", step_of(recording, "It failed")["at"])
    clock.clock.run_for(50)
    assert board.caption.inner_text() == "Trial: a drain"
    clock.clock.run_for(60_000)
    assert board.caption.inner_text() == "It failed"
    assert "cordoned" in board.node("b2").inner_text()
    assert board.board.get_attribute("data-tense") == "past"


def test_buttons_slider_and_timeline_all_move_through_time(board, recording):
    board.button("Step back").click()
    expect(board.caption).to_have_text("It failed")
    board.expect_tense("past")
    board.board.get_by_role("slider").fill("3")
    expect(board.caption).to_have_text("web-doomed deleted from b1")
    board.button("Step forward").click()
    expect(board.floor.locator(".sl-tray [data-pod=web-next]")).to_be_visible()
    board.tab("Timeline").get_by_text("node b2 joined").click()
    expect(board.pods("web-doomed", on="b1")).to_be_visible()
    board.button("Go live").click()
    board.expect_tense("live")
    expect(board.pods("web-next", on="b2")).to_be_visible()


def test_what_the_last_cell_changed_is_marked(board, recording):
    board.seek(step_of(recording, "scheduled"))
    expect(board.floor.locator("[data-pod][data-changed]")).to_have_attribute(
        "data-pod", "web-next"
    )
    expect(board.node("b1").locator("[data-ghost=web-doomed]")).to_contain_text("deleted")
    expect(board.node("b1").locator("[data-tag=added]")).to_contain_text("new:PreferNoSchedule")
    expect(board.node("b1").locator("[data-tag=removed]")).to_have_attribute("data-was", "disk=ssd")
    expect(board.floor.locator("[data-node][data-changed]")).to_have_attribute("data-node", "b2")
    expect(board.board.locator(".sl-caption")).to_contain_text("Step 6 of 6!kubectl delete pod")
    board.seek(step_of(recording, "Trial"))
    expect(board.floor.locator("[data-changed], [data-ghost], [data-tag]")).to_have_count(0)


def test_a_pod_in_the_past_is_explained_as_it_was_then(board, recording):
    board.pods("web-next").click()
    expect(board.inspector).to_contain_text("is on b2")
    board.seek(step_of(recording, "web-next waits"))
    expect(board.inspector).to_contain_text("waits for a node")
    board.seek(step_of(recording, "b2 cordoned"))
    expect(board.node("b2")).to_have_attribute("data-fits", "false")
    board.seek(step_of(recording, "joined"))
    expect(board.inspector).to_contain_text("is not in the cluster at this step")


def test_a_pod_that_the_recording_does_not_explain_is_asked_about(site, recording):
    known = recording["steps"][-1]["explanations"]
    for step in recording["steps"]:
        del step["explanations"]
    alone = PlayedBoard(site, recording)
    alone.pods("web-next").click()
    expect(alone.inspector).to_contain_text("not connected to a live cluster")

    board = PlayedBoard(site, recording, has_kernel=True)
    board.pods("web-next").click()
    expect(board.inspector).to_contain_text("Looking")
    question = {"type": "explain", "id": recording["steps"][-1]["id"], "uid": "uid-web-next"}
    assert site.evaluate("sent")[1:] == [question]
    board.receive(type="explained", uid="uid-web-next", explanations=known)
    expect(board.inspector).to_contain_text("is on b2")
    board.button("Step back").click()
    expect(board.inspector).to_contain_text("Looking")


def test_a_decision_goes_from_the_queue_to_the_schedulers_message(board):
    board.pods("web-next").click()
    board.button("Step through the decision").click()
    expect(board.caption).to_have_text("web-next scheduled on b2")
    pane, seen = board.board.locator(".sl-decision"), []
    for number in range(pane.locator(".sl-stage").count()):
        expect(pane.locator(".sl-stage").nth(number)).to_have_attribute("data-when", "shown")
        total = board.node("b2").locator(".sl-total").all_inner_texts()
        seen.append(
            (
                pane.locator("[data-current]").inner_text(),
                board.floor.locator("[data-fits=true]").count(),
                int(total[0].split()[1]) if total else 0,
                board.pods("web-next", on="b2").count(),
            )
        )
        board.page.keyboard.press("ArrowRight")
    phases, left, points, is_bound = zip(*seen, strict=True)
    assert list(dict.fromkeys(phases)) == ["Queue", "Filter", "Score", "Bind", "Message"]
    assert list(left) == sorted(left, reverse=True) and (left[0], left[-1]) == (6, 2)
    assert list(points) == sorted(points) and points[-1] == samples.scores().totals["b2"]
    assert is_bound == tuple(phase in ("Bind", "Message") for phase in phases)

    part = pane.locator(".sl-part", has_text="feasibleNodes=2")
    expect(board.node("b1").locator(".sl-part-letters")).to_contain_text(
        part.get_attribute("data-letter")
    )
    part.hover()
    expect(board.floor.locator("[data-node][data-lit] .sl-node-name")).to_have_text(["b1", "b2"])
    board.page.keyboard.press("Escape")
    board.expect_tense("live")


def test_the_keyboard_alone_rewinds_and_inspects(board):
    keyboard = board.page.keyboard
    board.button("Large mode, for a projector").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(board.inspector).to_contain_text("is on a1")
    for key in ("Escape", "Tab", "Tab", "Enter", "ArrowLeft"):  # the floor is one stop
        keyboard.press(key)
    expect(board.caption).to_have_text("b2 cordoned")
    board.board.get_by_role("slider").press("Home")
    expect(board.caption).to_have_text("The cluster as the board found it")
    keyboard.press("Escape")
    board.expect_tense("live")


def test_the_large_mode_fills_the_window_and_escape_leaves_it(board):
    small = board.node("a1").bounding_box()
    name = board.node("a1").locator(".sl-node-name")
    height = name.bounding_box()["height"]
    board.button("Large mode, for a projector").click()
    expect(board.button("Leave the large mode")).to_be_focused()
    assert board.board.bounding_box()["width"] == pytest.approx(1366, abs=2)
    assert name.bounding_box()["height"] > 1.3 * height
    assert board.floor.evaluate(IN_VIEW)
    board.page.keyboard.press("Escape")
    expect(board.button("Large mode, for a projector")).to_be_visible()
    assert board.node("a1").bounding_box() == small


@pytest.mark.parametrize(("nodes", "pods"), [(6, 6), (6, 90), (12, 40), (19, 60), (23, 60)])
def test_a_crowded_cluster_stays_in_view_whatever_the_drawer_shows(site, nodes, pods):
    workers = [node(f"worker-{n}", "abc"[n % 3]) for n in range(nodes)]
    crowd = [web_pod(f"{n:05}", RUNNING, f"worker-{n % nodes}") for n in range(pods)]
    studio = Studio([*workers, node("control-plane"), *OWNERS, *crowd])
    studio.maker.record([written(web_pod("extra", {"phase": "Pending"}))])
    board = PlayedBoard(site, studio.recording)
    place = board.floor.bounding_box()
    assert board.floor.evaluate(IN_VIEW)
    board.pods("web-extra", "waiting").click()
    expect(board.inspector).to_contain_text("waits for a node")
    assert board.floor.evaluate(IN_VIEW) and board.floor.bounding_box() == place


@pytest.mark.parametrize("sizes", [(2, 3, 2, 2, 6), (2, 2, 2, 9), (1, 14), (2, 3, 2, 2, 9)])
def test_tainted_pools_of_unequal_size_stay_in_view(site, sizes):
    taints = [builders.taint("dedicated", "observability", "NoSchedule")]
    nodes = [
        node(f"node-{pool}{n}", f"pool-{pool}", marks.ADDED, taints=taints)
        for pool, size in enumerate(sizes)
        for n in range(size)
    ]
    pods = [web_pod(name_of(each), RUNNING, name_of(each)) for each in nodes]
    studio = Studio([*nodes, node("control-plane"), *OWNERS, *pods], explains=False)
    assert PlayedBoard(site, studio.recording).floor.evaluate(IN_VIEW)


def test_tiles_of_unequal_pools_pack_into_view(site):
    sizes = {"apps": 10, "batch": 24, "data": 8, "gpu": 8, "web": 12, "spare": 6}
    nodes = [
        node(f"{pool}-{n:02}", pool, marks.ADDED)
        for pool, size in sizes.items()
        for n in range(size)
    ]
    studio = Studio([*nodes[:19], node("control-plane")])
    board = PlayedBoard(site, studio.recording)
    board.set_pace("off")
    assert board.floor.get_attribute("data-density")
    studio.maker.record([written(each) for each in nodes[19:]])
    board.receive(type="recording", recording=studio.recording)
    expect(board.board.locator("[data-node]")).to_have_count(69)
    assert not board.floor.get_attribute("data-density")  # the cards' shrinking is over
    assert board.floor.evaluate(IN_VIEW)
    assert board.floor.locator(".sl-groups").evaluate("it => it.scrollHeight <= it.clientHeight")


def test_an_empty_tile_is_no_taller_while_its_node_is_not_ready(site):
    nodes = [node(f"{pool}-{n:02}", pool, marks.ADDED) for pool in "abcd" for n in range(8)]
    for each in nodes[:8]:
        each["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
        each["spec"]["taints"] = [{"key": key, "effect": "NoSchedule"} for key in "abc"]
    board = PlayedBoard(site, Studio(nodes).recording)
    expect(board.node("a-00")).to_contain_text("NotReady")
    joining, ready = (board.node(name).bounding_box()["height"] for name in ("a-00", "b-00"))
    assert joining <= ready + 1


def test_a_legend_of_too_many_workloads_keeps_the_one_in_trouble(site, recording):
    healthy = {"kind": "Deployment", "system": False, "colour": 0, "ready": 2, "wanted": 2}
    workloads = {f"app-{n}": healthy | {"name": f"shop/app-{n}"} for n in range(9)}
    workloads["app-8"] |= {"ready": 1}
    first = recording["steps"][0]
    first = first | {"changes": {"nodes": first["changes"]["nodes"], "workloads": workloads}}
    legend = PlayedBoard(site, recording | {"steps": [first]}).board.locator(".sl-legends")
    expect(legend).to_contain_text("shop/app-8 1/2and 3 more")
    assert legend.evaluate("it => it.scrollHeight <= it.clientHeight + 1")
