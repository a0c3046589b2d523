"""A builder loses nothing, whatever the pod spec."""

import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lab_helpers.board.controls import notation
from lab_helpers.board.controls.hand import Hand
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from tests.board.controls import specs
from tests.board.controls.hosts import host_of
from tests.board.controls.offline import after_command, deployment, hand_on, spec_of
from tests.builders import workload

BUILDERS = ("nodeSelector", "Node affinity", "Tolerations", "Pod affinity", "Spread")
BUTTONS = dict.fromkeys((*BUILDERS, "Requests", "Priority"), "Apply") | {
    "Scheduler": "Set scheduler",
    "Roll out": "Set strategy",
}


def examples(count):
    slow = [HealthCheck.too_slow, HealthCheck.function_scoped_fixture]
    return settings(derandomize=True, deadline=None, max_examples=count, suppress_health_check=slow)


def retype_every_rule(hand):
    for index in range(len(hand.rules)):
        hand.on_rule("rule", index)
        for field in hand.form["fields"]:
            if field["enabled"] and field["kind"] != "button":
                hand.edit(field["name"], "x")
                hand.edit(field["name"], field["value"])


@examples(40)
@given(specs.POD_SPECS)
def test_the_command_of_an_unedited_builder_changes_nothing(spec):
    web = deployment(**spec)
    hand = hand_on(copy.deepcopy(web))
    for control in BUILDERS:
        hand.open(control)
        retype_every_rule(hand)
        assert hand.form["builder"]["difference"] == []
        if hand.rules:
            assert after_command(hand, web) == web


@pytest.mark.parametrize("count", [25, pytest.param(500, marks=pytest.mark.soak)])
def test_an_unedited_control_changes_nothing_in_the_cluster(cluster, count):
    kube = cluster.kube

    @examples(count)
    @given(specs.POD_SPECS, specs.STRATEGIES)
    def check(spec, strategy):
        kube.delete("Deployment", "web")
        before = kube.create(workload("web", replicas=0, fields={"strategy": strategy}, **spec))
        hand = Hand(host_of(cluster), kube.snapshot(["Deployment"]))
        for control, button in BUTTONS.items():
            hand.open(control)
            if control not in BUILDERS or hand.rules:
                assert hand.send(**hand.click(button))
                assert hand.result() == "done: web has this already"
        assert kube.get("Deployment", "web")["spec"] == before["spec"]

    check()


def lists_of(spec, control):
    """The spec's own lists of rules, in the order in which the builder shows them."""
    if control in ("Tolerations", "Spread"):
        return [
            spec.get("tolerations" if control == "Tolerations" else "topologySpreadConstraints")
        ]
    affinity = spec.get("affinity", {})
    if control == "Node affinity":
        rules = affinity.get("nodeAffinity", {})
        return [rules.get(REQUIRED, {}).get("nodeSelectorTerms"), rules.get(PREFERRED)]
    kinds = (affinity.get(kind, {}) for kind in ("podAntiAffinity", "podAffinity"))
    return [kind.get(strength) for kind in kinds for strength in (REQUIRED, PREFERRED)]


def rules_of(spec, control):
    return [rule for rules in lists_of(spec, control) for rule in rules or ()]


def edit_in_both(hand, control, rule):
    """Makes one edit in the builder, and the same in the rule itself."""
    term = rule.get("preference", rule.get("podAffinityTerm", rule))
    if control == "Tolerations":
        hand.fill({"Key": "edited"})
        rule["key"] = "edited"
    elif control != "Node affinity":
        hand.fill({"Pods labelled": "edited=yes"})
        term["labelSelector"] = {"matchLabels": {"edited": "yes"}}
    elif conditions := term.get("matchExpressions", []) + term.get("matchFields", []):
        hand.fill({"Key": "edited"})
        conditions[0]["key"] = "edited"
    else:
        hand.fill({"Add a condition (AND)": "", "Key": "edited", "Operator": "Exists"})
        term["matchExpressions"] = [{"key": "edited", "operator": "Exists"}]


@examples(40)
@given(specs.POD_SPECS)
def test_an_edit_or_a_removal_changes_only_its_rule(spec):
    web = deployment(**spec)
    hand = hand_on(copy.deepcopy(web))
    for control in BUILDERS[1:]:
        hand.open(control)
        rules = rules_of(spec, control)
        assert len(hand.rules) == len(rules)
        for index in range(len(rules)):
            expected = copy.deepcopy(web)
            hand.on_rule("rule", index)
            edit_in_both(hand, control, rules_of(spec_of(expected), control)[index])
            assert after_command(hand, web) == expected
            hand.edit("discard", "yes")

            hand.on_rule("remove", index)
            left = spec_of(after_command(hand, web))
            for other in BUILDERS[1:]:
                kept = rules[:index] + rules[index + 1 :]
                assert rules_of(left, other) == (
                    kept if other == control else rules_of(spec, other)
                )
            hand.on_rule("restore", index)

    hand.open("nodeSelector")
    for index, key in enumerate(spec.get("nodeSelector", ())):
        expected = copy.deepcopy(web)
        spec_of(expected)["nodeSelector"][key] = "edited"
        hand.on_rule("rule", index)
        hand.fill({"Value": "edited"})
        assert after_command(hand, web) == expected
        hand.edit("discard", "yes")


@examples(200)
@given(st.lists(specs.ODD_VALUES | st.text()), st.none() | specs.SELECTORS)
def test_lists_and_selectors_come_back_from_their_text(values, selector):
    assert notation.parse_list(notation.list_text(values)) == values
    assert notation.parse_selector(notation.selector_text(selector)) == selector
