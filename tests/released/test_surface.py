"""What was written against a release goes on working. Things may be added, and never removed."""

import json
from pathlib import Path

import pytest

from lab_helpers import open_lab
from lab_helpers.board.controls.catalog import CONTROLS
from lab_helpers.course import authoring
from lab_helpers.course.catalog import find_lab
from lab_helpers.tools.findings.codes import CODES
from tests.released import json_keys, surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text())
KEYS = json.loads(Path(__file__).with_name("json-keys.json").read_text())


def accepts_every_old_call(old, new):
    if old is None or new is None:
        return old is new
    positional = [p for p in old if p[1] == "POSITIONAL_OR_KEYWORD"]
    added = [p for p in new if p not in old]
    return (
        new[: len(positional)] == positional
        and all(p in new for p in old)
        and all(default is not None or kind.startswith("VAR_") for _, kind, default in added)
    )


@pytest.mark.parametrize(
    ("new", "accepts"),
    [
        (lambda a, b=1, c=2, *, d=3: None, True),
        (lambda a, c=2, b=1: None, False),
        (lambda a, b=2: None, False),
        (lambda a, b=1, *, c: None, False),
        (lambda renamed, b=1: None, False),
    ],
)
def test_what_counts_as_a_break(new, accepts):
    old = surface.parameters(lambda a, b=1: None)
    assert accepts_every_old_call(old, surface.parameters(new)) is accepts


def test_python_names_and_signatures():
    now, then = surface.python_names(), RELEASED["python_names"]
    assert sorted(then.keys() - now.keys()) == []
    assert [name for name in then if not accepts_every_old_call(then[name], now[name])] == []


def test_constants():
    assert (authoring.HOSTNAME, authoring.ZONE, authoring.REQUIRED, authoring.PREFERRED) == (
        "kubernetes.io/hostname",
        "topology.kubernetes.io/zone",
        "requiredDuringSchedulingIgnoredDuringExecution",
        "preferredDuringSchedulingIgnoredDuringExecution",
    )


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_commands_options(name):
    now, then = surface.commands()[name], RELEASED["commands"][name]
    assert set(then["options"]) <= set(now["options"])
    assert set(now["required"]) <= set(then["required"])
    assert now["arguments"] == then["arguments"]


def test_make_targets():
    assert set(RELEASED["make_targets"]) <= set(surface.make_targets())


@pytest.mark.parametrize("name", RELEASED["labs"])
def test_a_labs_names_and_the_meaning_of_stored_answers(name):
    lab, then = find_lab(name), RELEASED["labs"][name]
    assert lab.id == name
    assert set(then["exercises"]) <= set(lab.exercises)
    assert [scene for scene in then["scenes"] if not lab.function("scenes", scene)] == []
    assert {name: lab.questions[name].answer for name in then["answers"]} == then["answers"]


def test_drill_seeds():
    assert surface.drills() == RELEASED["drills"]


def test_controls_and_the_codes_of_findings():
    controls = """label taint cordon drain power scale rollout delete node-selector node-affinity
        tolerations pod-affinity spread requests priority scheduler reset"""
    codes = """node-name tolerate-all misspelt-value unquoted-value misplaced-field invalid-field
        invalid-match-fields empty-term spread-misses-own-pods memory-in-millibytes
        no-matching-node pool-not-tolerated pool-not-selected too-few-domains no-spare-domain
        rollout-deadlock no-room no-surge-room missing-topology-key empty-domain misplaced-pod
        stranger-in-pool pool-without-taint taint-without-label shared-node shared-domain
        skew-drift daemonset-gap rival-labels leftover-pod unscheduled stays-pending no-controller
        not-replaced evicted-again budget-blocks budget-ignored"""
    assert set(controls.split()) <= CONTROLS.keys()
    assert set(codes.split()) <= CODES.keys()


def test_magics(shell, cluster, tiny):
    open_lab("tiny")
    assert {"apply", "scheduler", "program"} <= shell.magics_manager.magics["cell"].keys()


@pytest.mark.parametrize("name", json_keys.OFFLINE)
def test_json_keys(name):
    assert set(KEYS[name]) <= set(json_keys.keys_of(json_keys.OFFLINE[name]))


def test_json_keys_of_the_commands_that_need_a_cluster(cluster, schedlab):
    json_keys.with_pods()
    try:
        now = {name: json_keys.keys_of(arguments) for name, arguments in json_keys.LIVE.items()}
    finally:
        schedlab("twin", "--down")
    assert [(name, key) for name in now for key in KEYS[name] if key not in now[name]] == []
