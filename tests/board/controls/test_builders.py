"""What the controls write, show and predict, against an embedded cluster."""

import subprocess

import pytest

from lab_helpers.board.display import BoardDisplay
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.model.objects import labels_of, name_of, node_of, taints_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.tolerations import format_taint
from tests.board.playground import template

ZONE_C = {"Node or zone": "all of zone-c"}
ADDING = {"Its present rules": "add to them"}
PRESSES = [
    ("Label", ZONE_C | {"Key": "example.com/rack", "Value": "7"}, "Add label"),
    ("Label", {"Node or zone": "worker-a2"}, "Remove label"),
    ("Taint", ZONE_C | {"Value": "yes", "Effect": "PreferNoSchedule"}, "Add taint"),
    ("Taint", {"Node or zone": "worker-c2"}, "Remove dedicated:NoSchedule"),
    ("Drain", {"Node or zone": "worker-a2"}, "Drain"),
    ("Scale", {"Workload": "batch", "Replicas": 1}, "Scale"),
    ("Roll out", {"Strategy": "Recreate"}, "Set strategy"),
    ("nodeSelector", {"Workload": "cache", "Key": "fast", "Value": "y"}, "Apply"),
    ("Node affinity", {"Rule": "preferred", "Values, with commas": "yes, 1e3, 08"}, "Apply"),
    ("Tolerations", {"Workload": "cache"}, "Remove its rules"),
    ("Pod affinity", {"Rule": "preferred", "matchLabelKeys": "pod-template-hash"}, "Apply"),
    ("Spread", {"Workload": "web", "topologyKey": "disk", **ADDING}, "Apply"),
]


def specs(kube):
    nodes = [(labels_of(n), sorted(map(format_taint, taints_of(n)))) for n in kube.list("Node")]
    return nodes, [deployment["spec"] for deployment in kube.list("Deployment", "default")]


@pytest.mark.parametrize(("control", "fields", "button"), PRESSES)
def test_the_command_shown_does_what_the_button_does(learner, session, control, fields, button):
    before = specs(learner.kube)
    learner.open(control, fields)
    command = learner.action(button).command
    assert learner.press(button).startswith("✓")
    pressed = specs(learner.kube)
    assert pressed != before

    session.reset()
    subprocess.run(command, shell=True, check=True, env=session.cluster.environment())
    learner.catch_up()
    assert specs(learner.kube) == pressed


def test_node_affinity_is_anded_ored_and_replaced(learner, kube):
    def keys():
        terms = template(kube, "batch")["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"]
        return [[need["key"] for need in term["matchExpressions"]] for term in terms]

    learner.open("Node affinity", {"Workload": "batch"})
    learner.press("Apply")
    how = "Its present rules"
    learner.open("Node affinity", {"Key": "b", "Operator": "Exists", how: "add a new term (OR)"})
    learner.press("Apply")
    assert keys() == [["disk"], ["b"]]
    learner.open("Node affinity", {"Key": "c", how: "add to each term (AND)"})
    learner.press("Apply")
    assert learner.press("Apply") == "✓ batch has this already"
    assert keys() == [["disk", "c"], ["b", "c"]]

    learner.open("Node affinity", {"Rule": "preferred", "Weight": 101, how: "replace them"})
    assert "must be in the range 1-100" in learner.press("Apply")
    learner.open("Node affinity", {"Weight": 80})
    learner.press("Apply")
    assert list(template(kube, "batch")["affinity"]["nodeAffinity"]) == [PREFERRED]


def test_every_field_of_a_spread_constraint_is_reachable(learner, kube):
    policies = {"nodeAffinityPolicy": "Ignore", "nodeTaintsPolicy": "Honor"}
    fields = {"Workload": "web", "maxSkew": 2, "matchLabelKeys": "pod-template-hash"}
    proposal = learner.open("Spread", fields | policies | {"minDomains": "many"})
    assert (proposal.actions, proposal.note) == ((), "minDomains is a whole number, not `many`.")
    learner.open("Spread", {"minDomains": "2", "topologyKey": "…/hostname"})
    learner.press("Apply")
    assert template(kube, "web")["topologySpreadConstraints"] == [
        {
            "maxSkew": 2,
            "minDomains": 2,
            "topologyKey": "kubernetes.io/hostname",
            "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": {"matchLabels": {"app": "web"}},
            "matchLabelKeys": ["pod-template-hash"],
            **policies,
        }
    ]


def test_the_preview_of_no_execute_names_exactly_the_pods_that_go(learner, kube):
    zone = {"Node or zone": "all of zone-a", "Key": "fire", "Effect": "NoExecute"}
    predicted = {name_of(pod) for pod in learner.open("Taint", zone).hit}
    before = {name_of(pod) for pod in kube.list("Pod")}
    learner.press("Add taint")
    assert predicted
    assert before - {name_of(pod) for pod in kube.list("Pod")} == predicted


def test_a_drain_says_that_a_budget_stopped_it(learner, kube):
    kube.patch("PodDisruptionBudget", "cache", {"spec": {"minAvailable": 2}})
    learner.catch_up()
    pod = kube.list("Pod", "default", labelSelector="app=cache")[0]
    assert "allows (0 now)" in learner.open("Drain", {"Node or zone": node_of(pod)}).note
    assert "would violate a disruption budget" in learner.press("Drain")
    assert kube.get("Pod", name_of(pod))


def test_the_control_plane_cannot_be_stopped(learner):
    learner.open("Stop or start", {"Node or zone": "control-plane"})
    assert "can't be stopped" in learner.press("Stop")


def test_typing_survives_changes_in_the_cluster(learner, kube):
    learner.open("Scale", {"Workload": "web", "Replicas": 9})
    kube.delete("Deployment", "batch")
    actions.label(kube, "worker-a1", {"x": "y"})
    learner.catch_up()
    assert learner.action("Scale").command == "kubectl scale deployment web --replicas=9"


def test_a_workload_is_preselected_once_it_exists(learner, session, kube):
    display = BoardDisplay(session, ["scale"], workload="zebra")
    zebra = kube.get("Deployment", "batch") | {"metadata": {"name": "zebra"}}
    kube.create(zebra)
    learner.catch_up()
    display.control_panel.refresh()
    assert "zebra" in display.control_panel.form.proposal.actions[0].command
    display.close()


def test_every_control_copes_with_an_empty_cluster(learner, session):
    session.cluster.reset()
    learner.catch_up()
    for title in learner.display.control_panel.tabs.options:
        proposal = learner.open(title)
        assert proposal.actions or proposal.note.startswith("There is no"), title


def test_an_unknown_control_lists_the_known_ones():
    with pytest.raises(SchedlabError, match=r"no control 'taints'.*label, taint"):
        BoardDisplay(None, ["taints"])  # refused before any cluster is asked
