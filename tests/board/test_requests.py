"""The control for requests and limits, against an embedded cluster."""

import subprocess

from tests.board.playground import template

ONLY_A_LIMIT = {"CPU request": "", "Memory request": "", "CPU limit": "", "Memory limit": "96Mi"}


def amounts(kube):
    return [container["resources"] for container in template(kube, "batch")["containers"]]


def test_the_button_and_its_command_both_set_and_remove_amounts(learner, session, kube):
    proposal = learner.open("Requests", {"Workload": "batch"} | ONLY_A_LIMIT)
    assert proposal.note.startswith("Each pod books no CPU and 96Mi memory")
    command = learner.action("Apply").command
    assert learner.press("Apply") == "✓ batch has the new amounts"
    assert amounts(kube) == [{"limits": {"memory": "96Mi"}}]
    assert learner.press("Apply") == "✓ batch has this already"

    session.reset()
    subprocess.run(command, shell=True, check=True, env=session.cluster.environment())
    assert amounts(kube) == [{"limits": {"memory": "96Mi"}}]


def test_only_the_chosen_container_changes(learner, kube):
    (first,) = template(kube, "batch")["containers"]
    containers = [first, {"name": "logs", "image": first["image"]}]
    kube.patch("Deployment", "batch", {"spec": {"template": {"spec": {"containers": containers}}}})
    learner.catch_up()

    learner.open("Requests", {"Workload": "batch", "Container": "logs", "CPU request": "10m"})
    learner.press("Apply")

    assert amounts(kube) == [first["resources"], {"requests": {"cpu": "10m"}}]


def test_a_bad_amount_is_named(learner):
    proposal = learner.open("Requests", {"Workload": "batch", "Memory request": "64MB"})
    assert not proposal.actions
    assert "'64MB' is not a quantity of memory" in proposal.note

    learner.open("Requests", {"Memory request": "64Mi", "Memory limit": "32Mi"})
    assert "less than or equal to memory limit" in learner.press("Apply")
