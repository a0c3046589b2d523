from lab_helpers.course.authoring import Stage, name_of

MAINTENANCE = "example.com/maintenance"


def _crowd_onto(stage: Stage, node: str, file: str) -> None:
    others = [name for name in map(name_of, stage.snapshot.nodes) if name != node]
    stage.cordon(others)
    stage.apply(file)
    stage.cordon(others, False)


def tenants(stage: Stage) -> None:
    _crowd_onto(stage, "worker-a1", "tenants.yaml")


def two_services(stage: Stage) -> None:
    _crowd_onto(stage, "worker-b1", "services.yaml")


def tolerant_crawler(stage: Stage) -> None:
    stage.apply("indexer.yaml")
    stage.apply("crawler.yaml")


def busy_shop(stage: Stage) -> None:
    stage.apply("shop.yaml")


def tight_checkout(stage: Stage) -> None:
    stage.apply("checkout.yaml")


def half_drained(stage: Stage) -> None:
    stage.apply("checkout.yaml", "checkout-budget.yaml")
    stage.drain("worker-c1")


def notice(stage: Stage) -> None:
    stage.apply("sessions.yaml")


def vanishing_pod(stage: Stage) -> None:
    stage.taint("worker-b2", "example.com/quarantine=malware:NoExecute")


def fail_over(stage: Stage) -> None:
    """The starting state is all that it needs."""


def drainable(stage: Stage) -> None:
    stage.apply("ledger.yaml")


def morning_after(stage: Stage) -> None:
    # Zone-a's maintenance was undone by halves, and differently on each node.
    stage.taint("worker-a1", f"{MAINTENANCE}:NoExecute")
    stage.taint(("worker-a1", "worker-a2"), f"{MAINTENANCE}:NoSchedule")
    stage.cordon("worker-a2")
    stage.taint("worker-b1", "example.com/failing-disk:NoExecute")
    stage.apply("storefront.yaml")
