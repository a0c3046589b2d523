from lab_helpers.course.authoring import HOSTNAME, Stage


def setup(stage: Stage) -> None:
    stage.label(("worker-a1", "worker-b1", "worker-c1"), "pool", "core")


def _leave_terminating(stage: Stage, node: str) -> None:
    pod = stage.manifest("smoke-test.yaml")
    pod["spec"]["nodeSelector"] = {HOSTNAME: node}
    stage.apply(pod)
    stage.delete(stage.workload("smoke-test").obj)


def three_replicas(stage: Stage) -> None:
    stage.apply("checkout.yaml")


def four_replicas(stage: Stage) -> None:
    stage.label("worker-a2", "pool", "core")
    three_replicas(stage)
    stage.scale("checkout", 4)


def with_label_keys(stage: Stage) -> None:
    checkout = stage.manifest("checkout.yaml")
    rule = checkout["spec"]["template"]["spec"]["affinity"]["podAntiAffinity"]
    (term,) = rule["requiredDuringSchedulingIgnoredDuringExecution"]
    term["matchLabelKeys"] = ["pod-template-hash"]
    stage.apply(checkout)


def stuck_rollout(stage: Stage) -> None:
    three_replicas(stage)
    release = stage.manifest("checkout.yaml")
    (container,) = release["spec"]["template"]["spec"]["containers"]
    container["env"] = [{"name": "RELEASE", "value": "hotfix"}]
    stage.apply(release)


def during_a_release(stage: Stage) -> None:
    """For the Try it, which must not show the exercise's card."""
    stuck_rollout(stage)


def impatient(stage: Stage) -> None:
    checkout = stage.manifest("checkout.yaml")
    checkout["spec"]["template"]["spec"]["tolerations"] = [
        {
            "key": "node.kubernetes.io/unreachable",
            "operator": "Exists",
            "effect": "NoExecute",
            "tolerationSeconds": 0,
        }
    ]
    stage.apply(checkout)


def with_budget(stage: Stage) -> None:
    stage.apply("checkout.yaml", "budget.yaml")


def leftovers(stage: Stage) -> None:
    _leave_terminating(stage, "worker-b1")
    stage.apply("load-test.yaml")


def payments(stage: Stage) -> None:
    """The starting state is all that it needs."""


def node_upgrade(stage: Stage) -> None:
    with_budget(stage)
    stage.drain("worker-a1")
    stage.drain("worker-b1")


def cold_start(stage: Stage) -> None:
    stage.apply("pair.yaml")


def missing_replica(stage: Stage) -> None:
    _leave_terminating(stage, "worker-c1")
    stage.apply("load-test.yaml", "checkout.yaml")
