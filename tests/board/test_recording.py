"""How writes become steps, and how a recording stays small. No cluster is needed."""

import pytest

from lab_helpers.board import recording, step_maker
from lab_helpers.board.contract import Recording
from lab_helpers.board.recording import as_text
from lab_helpers.model import marks
from tests.board import samples
from tests.board.onlooker import explanation_at, frame_at
from tests.board.samples import RUNNING, Studio, node, web_pod, written
from tests.board.schema import validate


def marked(scene):
    annotations = {marks.HOLDER: "02-labels"} | ({} if scene is None else {marks.SCENE: scene})
    metadata = {"name": "kube-system", "uid": "namespace", "annotations": annotations}
    return written({"kind": "Namespace", "metadata": metadata})


def told(studio):
    return [(step["kind"], step["caption"]) for step in studio.tape.steps[1:]]


def test_the_sample_is_told_cause_first():
    made = samples.recording()
    validate(made, Recording)
    assert [step["caption"] for step in made["steps"][:11]] == [
        "The cluster as the board found it",
        "node b2 joined",
        "label disk removed from b1; taint new:PreferNoSchedule added to b1",
        "web-doomed deleted from b1",
        "web-next created to replace web-doomed",
        "web-next waits: 0/6 nodes are available",
        "web-next scheduled on b2",
        "Trial: a drain",
        "b2 cordoned",
        "It passed",
        "Undone",
    ]


def test_a_write_with_no_caption_joins_the_step_before():
    studio = Studio(samples.LASTING)
    studio.maker.record([written(web_pod("new", {"phase": "Pending"}, "b1"))])
    studio.maker.record([written(web_pod("new", RUNNING, "b1"))])
    (step,) = studio.tape.steps[1:]
    assert {uid: pod["state"] for uid, pod in step["changes"]["pods"].items()} == {
        "uid-web-new": "running"
    }


def test_the_making_of_a_scene_is_one_step_that_tells_nothing():
    studio = Studio([*samples.LASTING, marked("").obj])
    studio.maker.record([marked(None), written(node("b1", "b", unschedulable=True))])
    assert told(studio) == [("scene", "Setting the scene…")]
    studio.maker.record([written(web_pod("secret", RUNNING, "a1")), marked("drill")])
    assert told(studio) == [("scene", "The scene is set: drill")]
    frame = frame_at(studio.tape.steps)
    assert frame["nodes"]["b1"]["cordoned"] and "uid-web-secret" in frame["pods"]


def test_a_write_that_the_first_frame_already_had_is_not_told():
    first, second = (written(node("z", "z", unschedulable=each)) for each in (False, True))
    studio = Studio([second.obj])
    studio.maker.record([first, second])
    assert told(studio) == [] and frame_at(studio.tape.steps)["nodes"]["z"]["cordoned"]


def test_pods_that_wait_for_the_same_reason_share_a_step():
    pods = [web_pod(name, {"phase": "Pending"}) for name in "xyz"]
    studio = Studio([*samples.LASTING, *pods])
    for name in "xyz":
        studio.maker.record([written(web_pod(name, samples.REFUSED))])
    caption = "web-x waits: 0/6 nodes are available. The same for 2 more pods"
    assert told(studio) == [("waiting", caption)]
    assert studio.tape.steps[1]["about"] == ["uid-web-x", "uid-web-y", "uid-web-z"]


def test_a_flood_is_one_step():
    studio, count = Studio(samples.LASTING, explains=False), step_maker.MOST_WRITES_TOLD + 1
    studio.maker.record([written(web_pod(str(n), {"phase": "Pending"})) for n in range(count)])
    assert told(studio) == [("created", f"web-0 created, and {count - 1} more changes")]


@pytest.mark.parametrize(("limit", "value"), [("MOST_STEPS", 12), ("MOST_BYTES", 200_000)])
def test_a_full_recording_folds_its_past_and_keeps_its_present(monkeypatch, limit, value):
    monkeypatch.setattr(recording, limit, value)
    bounded, whole = Studio(samples.LASTING), Studio(samples.LASTING)
    for number in range(40):
        pod = web_pod(str(number // 2), RUNNING, "b1")
        write = written(pod, is_deletion=number % 2 == 1 and number > 1)
        for studio in (bounded, whole):
            studio.maker.record([write])
        bounded.tape.make_room()
        assert len(bounded.tape.steps) <= recording.MOST_STEPS
        assert len(as_text(bounded.tape.steps[1:])) <= recording.MOST_BYTES

    validate(bounded.recording, Recording)
    kept, steps = bounded.tape.steps, whole.tape.steps
    assert 1 < len(kept) < len(steps) and kept[1:] == steps[kept[1]["id"] :]
    then = steps[: kept[0]["id"] + 1]
    assert frame_at(kept[:1]) == frame_at(then)
    assert None not in kept[0]["changes"]["pods"].values()
    explained = (explanation_at(each, "inspections", "uid-web-0") for each in (kept[:1], then))
    assert next(explained) == next(explained)
