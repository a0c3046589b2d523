import sys

from lab_helpers.course.authoring import ZONE, Schedulers, Stage

OLD_NODES = ("worker-a1", "worker-b1")


def setup(stage: Stage) -> None:
    """The empty cluster is all that it needs."""


def tiny_runs(stage: Stage) -> None:
    stage.taint("worker-a1", "example.com/reserved:NoSchedule")
    stage.run("tiny", [sys.executable, stage.folder / "programs" / "tiny.py"])
    stage.apply("web.yaml")
    stage.wait_until(
        lambda now: "tiny" if any("nodeName" not in pod["spec"] for pod in now.pods) else None
    )


def packing(stage: Stage) -> None:
    stage.apply("batch.yaml")


def lopsided(stage: Stage) -> None:
    stage.label(OLD_NODES, "pool", "shop")
    stage.apply("shop.yaml", "budget.yaml")


def bench(stage: Stage) -> None:
    """Simulated on every backend, so that no kubelet has to start the crowd."""
    for number in range(1, 5):
        stage.add_node(f"bench-{number}", {"pool": "bench"})


def pack(stage: Stage) -> None:
    Schedulers(stage.cluster, stage.report).require_kube_scheduler()
    packing(stage)


def careful(stage: Stage) -> None:
    stage.cordon("worker-a1")
    stage.apply("web.yaml")


def outage(stage: Stage) -> None:
    schedulers = Schedulers(stage.cluster, stage.report)
    schedulers.require_kube_scheduler()
    schedulers.run("licences", (stage.folder / "programs" / "licences.py").read_text("utf-8"))
    stage.apply("cad.yaml")


def approval(stage: Stage) -> None:
    """The starting state is all that it needs."""


def stalled(stage: Stage) -> None:
    budget = stage.manifest("budget.yaml")
    budget["spec"]["minAvailable"] = 6
    stage.label(OLD_NODES, "pool", "shop")
    taint = "example.com/provisioning:NoSchedule"
    stage.add_node("worker-c3", {ZONE: "zone-c", "pool": "shop"}, [taint])
    stage.apply("shop.yaml", budget)
    stage.run("rebalancer", [sys.executable, stage.folder / "programs" / "rebalancer.py"])


def impossible(stage: Stage) -> None:
    stage.run("first-fit", [sys.executable, stage.folder / "programs" / "first_fit.py"])
    stage.apply("payments.yaml")
    stage.wait_until(
        lambda now: "first-fit" if any("nodeName" not in pod["spec"] for pod in now.pods) else None
    )
