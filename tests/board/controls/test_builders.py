"""What the builders make of each edit, and how a draft follows the cluster."""

import pytest

from lab_helpers.model.objects import HOSTNAME
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from tests.board.controls.offline import after_command, deployment, hand_on, snapshot_of, spec_of
from tests.builders import container, node_affinity, pod_affinity, spread, workload


def for_a_while(key, seconds):
    return {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds}


FIRE, FLOOD = for_a_while("fire", 30), for_a_while("flood", 60)


def opened(control, fields=None, **spec):
    """The hand, and a function that gives the pod spec after the command that is shown."""
    web = deployment(**spec)
    hand = hand_on(web)
    hand.open(control, fields or {})
    return hand, lambda: spec_of(after_command(hand, web))


@pytest.mark.parametrize(
    ("control", "listed"),
    [
        ("nodeSelector", "disk=ssd"),
        ("Node affinity", "required: disk=ssd"),
        ("Tolerations", "maintenance:NoSchedule"),
        ("Pod affinity", "required: away from app=web by hostname"),
        ("Spread", "hard: by zone, maxSkew 1"),
    ],
)
def test_a_first_rule_takes_one_click_and_the_last_leaves_nothing_behind(control, listed):
    hand, result = opened(control)
    assert not hand.action("Apply")["ready"]
    for _ in range(2):  # a double click
        hand.edit("add", "1")
    assert hand.rules == [(listed, "added")]

    hand, result = opened(control, **result())
    assert hand.rules == [(listed, "same")]
    hand.on_rule("remove", 0)
    assert result() == spec_of(deployment())


def test_the_difference_shows_before_it_is_applied():
    hand, _ = opened("Tolerations", {"tolerationSeconds": 5}, tolerations=[FIRE, FLOOD])
    assert hand.rules == [("fire:NoExecute 30 s", "same"), ("flood:NoExecute 5 s", "changed")]
    assert [tuple(line.values()) for line in hand.form["builder"]["difference"]] == [
        ("same", "effect: NoExecute"),
        ("removed", "tolerationSeconds: 60"),
        ("added", "tolerationSeconds: 5"),
    ]


def test_a_field_that_the_api_would_refuse_goes_with_its_reason():
    stored = FIRE | {"operator": "Equal", "value": "big"}
    fields = {"Operator": "Exists", "Effect": "any effect"}
    _, result = opened("Tolerations", fields, tolerations=[stored])
    assert result()["tolerations"] == [{"key": "fire", "operator": "Exists"}]

    soft = {"whenUnsatisfiable": "ScheduleAnyway"}
    _, result = opened("Spread", soft, topologySpreadConstraints=spread("web", minDomains=2))
    assert result()["topologySpreadConstraints"] == spread("web", **soft)


def test_node_affinity_is_anded_ored_and_made_soft():
    disk, spot = ("disk", "In", "ssd"), ("spot", "In", "a,b", "")
    hand, result = opened("Node affinity", affinity=node_affinity([disk]))
    hand.fill({"Add a condition (AND)": "", "Key 2": "spot", "Values 2": '"a,b", ""'})
    assert result()["affinity"] == node_affinity([disk, spot])
    hand.fill({"Remove condition 1": ""})
    hand.add_rule()
    assert result()["affinity"] == node_affinity([spot], [disk])
    assert "(OR)" in hand.preview

    hand.fill({"Rule": "preferred", "Weight": 80, "Operator": "Exists"})
    term = {"matchExpressions": [{"key": "disk", "operator": "Exists"}]}
    soft = {PREFERRED: [{"weight": 80, "preference": term}]}
    assert result()["affinity"]["nodeAffinity"] == node_affinity([spot])["nodeAffinity"] | soft


def test_a_pod_affinity_term_moves_whole():
    stored = pod_affinity("podAffinity", "db", namespaces=["data"], namespaceSelector={})
    fields = {"Kind": "podAntiAffinity", "Rule": "preferred"}
    _, result = opened("Pod affinity", fields, affinity=stored)
    moved = {"weight": 50, "podAffinityTerm": stored["podAffinity"][REQUIRED][0]}
    assert result()["affinity"] == {"podAntiAffinity": {PREFERRED: [moved]}}


def test_every_field_of_a_spread_constraint_is_reachable():
    policies = {"nodeAffinityPolicy": "Ignore", "nodeTaintsPolicy": "Honor"}
    hand, result = opened("Spread")
    hand.add_rule(policies | {"maxSkew": 2, "minDomains": 3, "topologyKey": "…/hostname"})
    hand.fill({"matchLabelKeys": "pod-template-hash", "Pods labelled": "app=web, tier!=db, !old"})
    expressions = [
        {"key": "tier", "operator": "NotIn", "values": ["db"]},
        {"key": "old", "operator": "DoesNotExist"},
    ]
    selector = {"matchLabels": {"app": "web"}, "matchExpressions": expressions}
    numbers = {"maxSkew": 2, "minDomains": 3, "matchLabelKeys": ["pod-template-hash"]}
    wanted = spread("web", HOSTNAME, labelSelector=selector, **numbers, **policies)
    assert result()["topologySpreadConstraints"] == wanted


@pytest.mark.parametrize(
    ("control", "fields", "advice"),
    [
        ("Spread", {"minDomains": "many"}, "minDomains must be a whole number, not `many`."),
        ("Spread", {"maxSkew": ""}, "Type a number for maxSkew."),
        ("Spread", {"Pods labelled": "app: web"}, "like `app=web"),
        ("Spread", {"Pods labelled": "app=a, app=b"}, "`app in (a, b)`"),
        ("Node affinity", {"Values": "ssd hdd"}, "Put commas between values"),
        ("nodeSelector", {"Key": "pool"}, "can name `pool` only once"),
        ("Requests", {"Memory request": "64MB"}, "'64MB' is not a quantity of memory"),
        ("Taint", {"Key": "gpu=yes"}, "is not a key"),
        ("Scale", {"Replicas": -1}, "0 or more"),
        ("Scale", {"Replicas": 501}, "stops at 500"),
    ],
)
def test_bad_input_is_named_and_turns_the_button_off(control, fields, advice):
    hand, _ = opened(control, nodeSelector={"pool": "a"})
    if "builder" in hand.form:
        hand.add_rule()
    hand.fill(fields)
    assert advice in hand.preview
    assert not any(action["ready"] for action in hand.form["actions"])


def test_an_edit_stays_with_its_rule_when_others_come_and_go():
    hand, _ = opened("Tolerations", {"tolerationSeconds": 5}, tolerations=[FIRE, FLOOD])
    quake = for_a_while("quake", 1)
    web = deployment(tolerations=[FLOOD, quake])
    hand.snapshot = snapshot_of(web)
    assert hand.shown("Key") == "flood"
    assert spec_of(after_command(hand, web))["tolerations"] == [for_a_while("flood", 5), quake]


def test_an_edit_never_moves_to_another_rule():
    hand, _ = opened("Tolerations", {"tolerationSeconds": 5}, tolerations=[FIRE, FLOOD])
    hand.snapshot = snapshot_of(deployment(tolerations=[FIRE, for_a_while("quake", 1)]))
    assert [state for _, state in hand.rules] == ["same", "same"]
    assert hand.form["fields"] == []
    assert "has changed in the cluster" in hand.preview


def test_a_draft_waits_while_another_workload_is_chosen():
    hand = hand_on(deployment("api", tolerations=[FIRE]), deployment("web", tolerations=[FLOOD]))
    hand.open("Tolerations", {"tolerationSeconds": 5, "Workload": "web"})
    assert hand.rules == [("flood:NoExecute 60 s", "same")]
    hand.fill({"Workload": "api"})
    assert hand.rules == [("fire:NoExecute 5 s", "changed")]


def test_an_applied_rule_is_not_added_twice_and_later_typing_stays(hand_with):
    hand = hand_with(workload("web", replicas=0, tolerations=[FIRE]))
    hand.open("Tolerations")
    hand.add_rule({"Key": "flood"})
    hand.send(**hand.click("Apply"))
    hand.fill({"Effect": "NoExecute"})
    hand.finish()
    assert hand.rules == [("fire:NoExecute 30 s", "same"), ("flood:NoExecute", "changed")]


def test_the_conditions_of_a_term_are_right_after_it_is_applied(hand_with):
    disk, spot = ("disk", "In", "ssd"), ("spot", "In", "no")
    hand = hand_with(workload("web", replicas=0, affinity=node_affinity([disk, spot])))
    hand.open("Node affinity", {"Remove condition 1": "", "Add a condition (AND)": ""})
    hand.fill({"Key 3": "gpu", "Operator 3": "Exists"})
    hand.press("Apply")
    assert hand.rules == [("required: spot=no and gpu Exists", "same")]


def test_apply_does_not_undo_a_change_that_the_panel_has_not_seen(hand_with, cluster):
    hand = hand_with(workload("web", replicas=0, tolerations=[FIRE]))
    hand.open("Tolerations", {"tolerationSeconds": 5})
    both = {"spec": {"template": {"spec": {"tolerations": [FIRE, FLOOD]}}}}
    cluster.kube.patch("Deployment", "web", both)
    assert "have just changed" in hand.press("Apply")
    assert hand.press("Apply").startswith("done")
    stored = spec_of(cluster.kube.get("Deployment", "web"))["tolerations"]
    assert stored == [for_a_while("fire", 5), FLOOD]


def test_a_field_shows_the_stored_value_once_it_is_applied(hand_with, cluster):
    hand = hand_with(workload("web", replicas=0, containers=[container(), container("logs")]))
    hand.open("Requests", {"Container": "logs", "CPU request": "0.5"})
    hand.press("Apply")
    assert hand.shown("CPU request") == "500m"
    containers = spec_of(cluster.kube.get("Deployment", "web"))["containers"]
    assert [each["resources"] for each in containers] == [{}, {"requests": {"cpu": "500m"}}]
