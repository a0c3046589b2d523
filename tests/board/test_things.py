"""Disks, devices and prices: in the frame, the still picture and Chromium. No cluster is needed."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from lab_helpers.board import picture
from lab_helpers.board.contract import Recording
from lab_helpers.board.node_life import dollars
from lab_helpers.board.view import Viewer
from lab_helpers.model import marks
from lab_helpers.model.objects import ARCH, HOSTNAME, ZONE
from lab_helpers.model.snapshot import Snapshot
from tests import builders
from tests.board import samples
from tests.board.onlooker import frame_at
from tests.board.samples import Studio, claim, node, priced, step_of, user, volume
from tests.board.schema import validate
from tests.board.static_site import PlayedBoard
from tests.board.test_replay import IN_VIEW

pytestmark = pytest.mark.xdist_group("things")  # one Chromium serves them all

LIT = "[data-lit]:is([data-pod], [data-disk], [data-device])"
NAMES = "(all) => all.map(({ dataset: d }) => d.pod ?? d.disk ?? d.device).sort().join(' ')"


@pytest.fixture
def recording():
    return samples.recording_of_things()


@pytest.fixture
def board(site, recording):
    played = PlayedBoard(site, recording)
    played.seek(recording["steps"][0])
    played.expect_tense("past")
    return played


def frame_of(*objects):
    return Viewer().view(Snapshot(objects))


def lit(board):
    board.page.evaluate("new Promise(requestAnimationFrame)")
    return board.floor.locator(LIT).evaluate_all(NAMES)


def test_each_disk_has_its_state_its_place_and_its_workload(recording):
    validate(recording, Recording)
    disks = frame_at(recording["steps"][:1])["disks"].values()
    db = "StatefulSet/default/db"
    assert {d["name"]: (d["state"], d["where"], d["workload"]) for d in disks} == {
        "data-db-0": ("bound", {ZONE: "a"}, db),
        "data-db-1": ("bound", {ZONE: "d"}, db),
        "data-db-2": ("bound", {ZONE: "b"}, db),  # though it has no pod
        "scratch": ("deleting", {HOSTNAME: "a1"}, db),
        "old": ("released", {}, None),
        "pv-spare": ("available", {}, None),
        "wish": ("unbound", {}, "Pod/default/pinned"),
        "orphan": ("lost", {}, None),
    }


def test_a_new_claim_does_not_get_the_released_disk_of_its_name():
    frame = frame_of(volume("data", ZONE, "a"), claim("data", "Pending", uid="another"))
    assert sorted(disk["state"] for disk in frame["disks"].values()) == ["released", "unbound"]


def test_a_shared_disk_counts_once_against_the_attach_limit():
    limit = next(each for each in samples.DISKS if each["kind"] == "CSINode")
    pods = (user(name, "data", nodeName="a1") for name in ("one", "two"))
    frame = frame_of(node("a1", "a"), limit, claim("data"), volume("data", ZONE, "a"), *pods)
    assert frame["nodes"]["a1"]["resources"][-1]["text"] == "1/2"


def test_a_cluster_without_these_things_has_none_of_their_keys():
    frame = frame_of(*samples.LASTING)
    assert "disks" not in frame
    assert not any(each.keys() & {"price", "phase", "devices"} for each in frame["nodes"].values())
    assert picture.describe(frame).splitlines()[-1].startswith("Waiting for a node")


@pytest.mark.parametrize("price", ["", "cheap", "$1", "-1", "nan", "inf", "1e400"])
def test_a_bad_price_is_ignored(price):
    assert "price" not in frame_of(priced(node("a1"), price))["nodes"]["a1"]


def test_only_some_simulated_workers_are_flagged():
    added, control_plane = node("b1", "b", marks.ADDED), samples.control_plane()
    assert not frame_of(added, control_plane)["nodes"]["b1"]["simulated"]
    assert frame_of(added, control_plane, node("a1", "a"))["nodes"]["b1"]["simulated"]


def test_the_architecture_shows_where_nodes_differ_in_it():
    nodes = [node("a1"), node("a2")]
    for architectures, shows in ((("amd64", "amd64"), False), (("amd64", "arm64"), True)):
        for each, architecture in zip(nodes, architectures, strict=True):
            each["metadata"]["labels"][ARCH] = architecture
        assert (ARCH in frame_of(*nodes)["overview"]["labels"]) == shows


def test_the_picture_and_the_text_show_them(recording):
    frame = frame_at(recording["steps"][:1])
    text = picture.describe(frame)
    assert "; gpu-0 a100 (held by train); gpu-1 a100 (free)" in text
    assert "\ndisk data-db-1 in d: for db-1\n" in text
    assert text.endswith("The nodes cost $0.525 an hour.")

    def pixels(frame):
        return Image.open(io.BytesIO(picture.draw(frame, ZONE, [])[0])).convert("RGB").tobytes()

    bare = {k: v for k, v in frame["nodes"]["b1"].items() if k != "devices"}
    others = (frame | {"disks": {}}, frame | {"nodes": frame["nodes"] | {"b1": bare}})
    assert pixels(frame) not in map(pixels, others)


def test_a_disk_stands_where_it_is_under_any_grouping(board):
    def disks(place):
        return board.floor.locator(place).locator("[data-disk]")

    expect(disks("[data-group='zone=d']")).to_have_text(["data-db-1"])
    expect(board.floor.locator("[data-group='zone=d']")).to_contain_text("No node")
    expect(disks("[data-node=a1]")).to_have_text(["scratchTerminating"])
    expect(disks("[data-shelf='No disk yet']")).to_have_text(["wish"])
    assert board.floor.evaluate(IN_VIEW)
    board.board.get_by_label("Group by").select_option("disk")
    expect(disks("[data-shelf='Disks in d']")).to_have_text(["data-db-1"])
    expect(disks(":scope")).to_have_count(8)


def test_pointing_and_selecting_tie_a_pod_to_what_it_holds(board):
    for pointed, expected in (
        ("[data-pod=db-0]", "data-db-0 db-0 scratch"),
        ("[data-disk=scratch]", "db-0 scratch"),
        ("[data-disk=data-db-1]", "data-db-1 db-1"),
        ("[data-device=gpu-0]", "gpu-0 train-x train-y"),
    ):
        board.floor.locator(pointed).hover()
        assert lit(board) == expected
    board.page.mouse.move(0, 0)
    board.floor.locator("[data-pod=db-0]").focus()
    board.page.keyboard.press("ArrowRight")
    board.page.keyboard.press("Enter")
    expect(board.inspector).to_contain_text("db-0 is on a1")
    assert "data-db-0" in lit(board)
    expect(
        board.board.get_by_role("button", name="device gpu-1 on b1, model a100, free")
    ).to_be_visible()


def test_a_node_that_only_the_scheduler_can_judge_is_not_refused(board):
    board.floor.locator("[data-pod=train-z]").click()
    expect(board.inspector).to_contain_text("1 of 4 nodes might take it")
    expect(board.node("b1").locator(".sl-reason")).to_contain_text("? Has 2 free devices")
    expect(board.node("a1").locator(".sl-reason")).to_contain_text("✗ Needs 1 device")


def test_a_pod_whose_disks_are_in_two_zones_is_told_so():
    disks = (each for zone in "ab" for each in (claim(zone), volume(zone, ZONE, zone)))
    pod = user("both", "a", "b", status={"phase": "Pending"})
    (step,) = Studio([node("a1", "a"), node("b1", "b"), *disks, pod]).tape.steps
    assert "No node is in both" in step["explanations"]["inspections"]["uid-both"]["notes"][0]


def test_the_cost_and_the_nodes_follow_the_replay(board, recording):
    cost = board.board.locator(".sl-cost")
    expect(cost).to_have_text("$0.525/h")
    board.seek(step_of(recording, "disrupted"))
    expect(cost).to_have_text("$0.525 → $0.65/h")
    expect(board.node("spot-1")).to_contain_text("leaving")
    expect(board.node("spot-2")).to_contain_text("starting")
    board.seek(step_of(recording, "spot-1 removed"))
    expect(cost).to_have_text("$0.525/h")
    expect(board.board.get_by_role("group", name="spot-1, removed")).to_be_visible()


def test_a_node_that_has_started_no_longer_says_starting(site):
    studio = Studio([node("a1", "a", taints=[builders.taint("example.com/agent-not-ready")])])
    studio.maker.record([samples.written(node("a1", "a"))])
    card = PlayedBoard(site, studio.recording).node("a1")
    expect(card.locator(".sl-taint[data-tag=removed]")).to_be_visible()
    expect(card.locator(".sl-state")).to_have_count(0)


@pytest.mark.parametrize("key", ["readiness.k8s.io/gpu", "karpenter.sh/unregistered"])
def test_the_board_knows_the_start_up_taints_that_the_tools_know(key):
    frame = Viewer().view(Snapshot([node("a1", "a", taints=[builders.taint(key)])]))
    assert frame["nodes"]["a1"]["phase"] == "starting"


def test_the_page_writes_a_price_as_python_does(site):
    prices = [0, 0.1, 0.125, 0.0416, 0.1 + 0.2, 12, 100]
    shown = site.evaluate("async (all) => all.map((await import('./js/cost.js')).hourly)", prices)
    assert shown == [f"{dollars(price)}/h" for price in prices]
    assert shown[:3] == ["$0.00/h", "$0.10/h", "$0.125/h"]


@pytest.mark.parametrize(
    ("motion", "names"), [("no-preference", ["sl-leave", "sl-arrive"]), ("reduce", ["none"] * 2)]
)
def test_nodes_move_only_for_those_who_want_motion(site, recording, motion, names):
    site.emulate_media(reduced_motion=motion)
    cards = PlayedBoard(site, recording).floor.locator("[data-gone-node], [data-node=spot-2]")
    found = cards.evaluate_all("(all) => all.map((each) => getComputedStyle(each).animationName)")
    site.emulate_media(reduced_motion="null")
    assert found == names


def test_a_board_of_tiles_counts_disks_and_shows_those_of_the_selected_pod(site):
    nodes = [node(f"b{number}", "b") for number in range(1, 25)]
    objects = [node("a1", "a"), *nodes, *samples.DISKS, *samples.DEVICES]
    played = PlayedBoard(site, Studio(objects).recording)
    expect(played.node("b1").get_by_role("img", name="devices: 1/3")).to_be_attached()
    expect(played.floor.locator("[data-group='zone=a'] .sl-held")).to_have_text("2")
    expect(played.floor.locator("[data-disk]")).to_have_count(0)
    played.floor.locator("[data-pod=db-0]").click()
    assert lit(played) == "data-db-0 db-0 scratch"


def test_a_cluster_with_no_worker_says_so(site):
    played = PlayedBoard(site, Studio([node("control-plane")]).recording)
    expect(played.floor.locator(".sl-groups")).to_have_text("No other node")
