from lab_helpers.course.authoring import ZONE, Stage

# With the cluster's own seven, these make 69 nodes.
POOL_SIZES = {"apps": 10, "web": 12, "batch": 24, "data": 8, "gpu": 8}
POOL_TAINTS = {
    "batch": ["dedicated=batch:NoSchedule"],
    "data": ["example.com/stateful:NoSchedule"],
    "gpu": ["example.com/gpu:NoSchedule"],
}
MAINTENANCE = "example.com/maintenance:NoSchedule"


def _label_as(stage: Stage, manager: str, nodes: str, label: str) -> None:
    """So that the nodes' managedFields name this program as the label's writer."""
    command = f"label node {nodes} {label} --overwrite --field-manager={manager}"
    stage.kubectl(command).check_returncode()


def fleet(stage: Stage) -> None:
    for pool, size in POOL_SIZES.items():
        for number in range(size):
            stage.add_node(
                f"{pool}-{number + 1:02}",
                {"pool": pool, ZONE: f"zone-{'abc'[number % 3]}"},
                POOL_TAINTS.get(pool),
                {"cpu": "2", "memory": "4Gi"},
            )
    stage.apply("backfill.yaml")
    stage.cordon(("apps-09", "apps-10"))
    stage.apply("checkout.yaml")


def one_ssd(stage: Stage) -> None:
    _label_as(stage, "inventory-sync", "worker-a1 worker-a2", "disk=hdd")
    _label_as(stage, "inventory-sync", "worker-b1", "disk=ssd")
    stage.apply("indexer.yaml")


def one_failure(stage: Stage) -> None:
    stage.apply(stage.manifest("too-big.yaml") | {"metadata": {"name": "mailer"}})


def three_failures(stage: Stage) -> None:
    pod = stage.manifest("too-big.yaml")
    for name in ("uploads", "billing", "mailer"):
        stage.apply(pod | {"metadata": {"name": name}})


def not_a_word(stage: Stage) -> None:
    stage.label(("worker-c1", "worker-c2"), "pool", "batch")
    stage.apply("exports.yaml")


def write_a_probe(stage: Stage) -> None:
    edge = ("worker-a1", "worker-b1")
    stage.label(edge, "pool", "edge")
    stage.taint(edge, "dedicated=edge:NoSchedule")
    stage.apply("old-proxy.yaml")
    stage.apply("payments.yaml")


def one_change(stage: Stage) -> None:
    """Each worker but worker-c1 fails a second filter, behind the one that it reports."""
    stage.label(("worker-a1", "worker-a2", "worker-b1", "worker-c1"), "pool", "apps")
    stage.apply("neighbours.yaml")
    stage.cordon(("worker-a1", "worker-a2", "worker-c2"))
    stage.taint(("worker-a2", "worker-b1", "worker-b2", "worker-c1"), MAINTENANCE)
    stage.apply("reports.yaml")


def overwritten(stage: Stage) -> None:
    _label_as(stage, "inventory-sync", "worker-a1", "disk=ssd")
    _label_as(stage, "inventory-sync", "worker-a2 worker-b1 worker-c1", "disk=hdd")
    _label_as(stage, "tidy-labels", "worker-b2 worker-c2", "disk=hdd")
    # The same script, but another label: its name on a node proves nothing yet.
    _label_as(stage, "tidy-labels", "worker-a2 worker-b2 worker-c1", "owner=platform")
    stage.apply("ledger.yaml")


def handover(stage: Stage) -> None:
    pool = ("worker-a1", "worker-b1", "worker-b2", "worker-c1")
    stage.apply("scratch.yaml")
    stage.label(pool, "pool", "search")
    stage.taint(pool, "dedicated=search:NoSchedule")
    stage.taint("worker-c1", "example.com/failing-disk:NoSchedule")
    search = stage.manifest("search.yaml")
    stage.apply(search)
    search["spec"]["template"]["spec"]["tolerations"] = [{"operator": "Exists"}]
    stage.apply(search)
