"""Recorded rulings of kube-scheduler 1.34.3."""

import json
from pathlib import Path

import pytest

from lab_helpers import explain, read_dump
from lab_helpers.tools.explain.message import parse_reasons

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expected.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_verdict_is_the_schedulers(case):
    expected = json.loads((case / "expected.json").read_text())
    verdict = explain(read_dump(case / "cluster.yaml"), "default/subject").explanation.verdict
    assert verdict.feasible == expected["feasible"]
    if expected["message"]:
        assert parse_reasons(expected["message"]) == (len(verdict.nodes), verdict.reasons)
