"""Counting devices, against the real scheduler. Backend: embedded programs."""

import re
from types import SimpleNamespace

import pytest

from lab_helpers import explain
from lab_helpers.cluster.home import Home
from lab_helpers.model.objects import condition_of
from lab_helpers.scheduler.device_phrases import NO_DEVICES
from lab_helpers.scheduler.plugins.dynamic_resources import ELSEWHERE
from lab_helpers.scheduler.verdict import judge
from lab_helpers.tools.explain.message import parse_reasons
from scripts.reference_pages import rows_of
from tests.builders import node, pod
from tests.scheduler.devices import GPUS, asking, device_claim, gpus, held, using, wish
from tests.scheduler.differential.referee import PASSED, referee

pytestmark = pytest.mark.cluster
NODES = ("bare", "busy", "half", "idle", "renewed", "watched")
ANY_FREE = "half idle renewed watched"
# The wishes, the nodes with devices enough, and those of them that the scheduler accepts.
CASES = {
    "one": ([wish()], ANY_FREE, ANY_FREE),
    "two": ([wish(count=2)], "idle renewed", "idle"),
    "two-requests": ([wish(), wish()], "idle renewed", "idle"),
    "four": ([wish(count=4)], "renewed", ""),
    "picky": ([wish("a100")], ANY_FREE, "idle"),
    "hopeless": ([wish("h100")], ANY_FREE, ""),
    "listed": ([[wish(count=3), wish("t4")]], ANY_FREE, ANY_FREE),
    "listed-large": ([[wish(count=4), wish(count=2)]], "idle renewed", "idle"),
    "all": ([wish(allocationMode="All")], ANY_FREE, "idle renewed watched"),
    "admin": ([wish(adminAccess=True)], f"busy {ANY_FREE}", f"busy {ANY_FREE}"),
    "admin-two": ([wish(adminAccess=True, count=2)], "busy half idle renewed", "busy half idle"),
}


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    objects = [
        *(GPUS, *map(node, NODES)),
        *(gpus("busy", "a100", "a100"), held("all-of-busy", "busy", 0, 1)),
        *(gpus("half", "a100", "t4"), held("shared", "half", 0), gpus("idle", "a100", "t4", "t4")),
        *(gpus("renewed", "t4", "t4"), gpus("renewed", "t4", generation=2)),
        *(gpus("watched", "t4"), held("monitor", "watched", 0, adminAccess=True)),
        *(obj for name, (wishes, _, _) in CASES.items() for obj in asking(name, *wishes)),
        pod("sharing", **using("shared")),
        *(device_claim("more", wish(count=2)), pod("sharing-more", **using("shared", "more"))),
        *asking("classless", [wish(), wish(deviceClassName="gpus")]),
        *asking("broken", wish("t4", attribute="modle")),
    ]
    subjects = [obj for obj in objects if obj["kind"] == "Pod"]
    with referee(Home(tmp_path_factory.mktemp("home"))) as scheduler:
        scheduler.allow_admin_access()
        return scheduler.rule_on(SimpleNamespace(objects=objects, subjects=subjects))


def ruling(snapshot, name):
    subject = snapshot.get("Pod", name)
    message = condition_of(subject, "PodScheduled")["message"]
    reasons = (parse_reasons(message) or (0, {}))[1]
    passed = sorted(reason.removeprefix(PASSED) for reason in reasons if PASSED in reason)
    return judge(snapshot, subject), message, reasons, passed


@pytest.mark.parametrize("name", CASES)
def test_a_node_fails_for_certain_only_if_the_scheduler_refuses_it(ruled, name):
    verdict, _, reasons, passed = ruling(ruled, name)
    assert (verdict.undecided, passed) == tuple(nodes.split() for nodes in CASES[name][1:])
    assert set(passed) <= set(verdict.undecided)
    assert set(verdict.reasons) == {NO_DEVICES}
    assert reasons[NO_DEVICES] == len(NODES) - len(passed)


def test_a_shared_claim_decides_the_node(ruled):
    verdict, _, reasons, passed = ruling(ruled, "sharing")
    assert verdict.feasible == passed == ["half"]
    assert verdict.reasons[ELSEWHERE] == reasons[ELSEWHERE] == 5


def test_too_few_devices_are_reported_before_a_claim_that_is_elsewhere(ruled):
    verdict, _, reasons, _ = ruling(ruled, "sharing-more")
    assert verdict.node("idle").reasons == (ELSEWHERE,)
    assert verdict.node("bare").reasons == (NO_DEVICES,)
    assert reasons == {NO_DEVICES: 5, ELSEWHERE: 1}


def test_any_class_of_a_prioritized_list_must_exist(ruled):
    verdict, message, _, _ = ruling(ruled, "classless")
    reason = "request r0/s1: device class gpus does not exist"
    assert [blocker.reason for blocker in verdict.blockers] == [reason]
    assert reason in message


def test_the_scheduler_says_what_the_page_on_messages_quotes(ruled):
    messages = " ".join(condition_of(p, "PodScheduled")["message"] for p in ruled.pods)
    rows = [row for section in ("filters", "whole_pod") for row in rows_of("messages")[section]]
    quoted = [
        row["says"] for row in rows if re.search("resource(claim|slice)|devicec", row["next"])
    ]
    assert len(quoted) == 4
    for text in quoted:
        assert re.search(re.escape(text).replace("…", r"\S+"), messages), text


def test_the_schedulers_word_on_a_selector_is_passed_on(ruled):
    assert explain(ruled, "hopeless").summary().splitlines() == [
        "hopeless: the scheduler says that none of 6 nodes fits.",
        "  DynamicResources removes 6 (too few suitable devices), leaving 0",
        "  That is the scheduler's word: schedlab does not evaluate device selectors.",
    ]
    broken = explain(ruled, "broken").summary()
    assert "the error “selector #0: CEL runtime error: no such key: modle" in broken
    assert "default/broken" not in broken
