"""The priority control, and the timeline's account of preemption, on an embedded cluster."""

import subprocess

from lab_helpers.kube import actions
from tests.board.playground import template
from tests.kube.test_preemption import POOL, in_pool, priority_class


def test_a_class_is_given_and_taken_and_the_timeline_tells_who_paid(learner, session, kube):
    actions.label(kube, "worker-a1", POOL)
    for name in ("web", "cache", "batch"):
        kube.delete("Deployment", name)
    kube.create(priority_class("urgent", 5000))
    for name in ("first", "second"):
        learner.catch_up()
        kube.create(in_pool(name, fields={"strategy": {"type": "Recreate"}}))
    learner.catch_up()
    learner.wait_for_story(r"^second…\w+ created → waits")

    assert "gets priority 0" in learner.open("Priority", {"Workload": "second"}).note
    learner.open("Priority", {"PriorityClass": "urgent (5,000)"})
    assert learner.press("Apply").startswith("✓")
    assert template(kube, "second")["priorityClassName"] == "urgent"
    learner.wait_for_story(
        r"^first…\w+ preempted from worker-a1 .* → replacement first…\w+ created"
    )
    learner.wait_for_story(r"^second…\w+ .*nominated for worker-a1 → .*scheduled on worker-a1$")

    learner.open("Priority", {"PriorityClass": "no class"})
    command = learner.action("Apply").command
    subprocess.run(command, shell=True, check=True, env=session.cluster.environment())
    assert "priorityClassName" not in template(kube, "second")
