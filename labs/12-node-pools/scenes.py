import csv
import sys

from lab_helpers.course.authoring import ZONE, Snapshot, Stage, name_of

DEDICATED = ("ingress", "data", "reserve")
DATA = ("node-05", "node-06", "node-07")
RESERVE = ("node-08", "node-09")


def _closing(pool: str) -> str:
    return f"dedicated={pool}:NoSchedule"


def setup(stage: Stage) -> None:
    # A real worker reports its host's size, so only simulated nodes can match an inventory.
    stage.taint(stage.nodes(ZONE), "retired:NoSchedule")
    for row in csv.DictReader((stage.folder / "nodes.csv").read_text().splitlines()):
        pool = row["pool"]
        stage.add_node(
            row["hostname"],
            {"pool": pool, "disk-type": row["disk_type"], "failure-domain": row["failure_domain"]},
            [_closing(pool)] if pool in DEDICATED else [],
            {"cpu": row["cpu"], "memory": f"{row['memory_gib']}Gi"},
        )


def labels_only(stage: Stage) -> None:
    stage.untaint(stage.nodes("pool"), "dedicated")


def late_taint(stage: Stage) -> None:
    stage.untaint(DATA, "dedicated")
    stage.apply("reports.yaml")
    stage.taint(DATA, _closing("data"))
    stage.apply("logs.yaml")


def no_data_pool(stage: Stage) -> None:
    stage.untaint(DATA, "dedicated")
    for key in ("pool", "disk-type", "failure-domain"):
        stage.label(DATA, key, None)
    stage.apply("logs.yaml", "disk-check.yaml", "search.yaml")


def managed(stage: Stage) -> None:
    def adoption(snapshot: Snapshot) -> str | None:
        marks = (n["metadata"]["annotations"] for n in snapshot.nodes if name_of(n) in RESERVE)
        return None if all("example.com/managed-by" in m for m in marks) else "the pool's manager"

    stage.apply("reserve-pool.yaml")
    stage.run("pool-manager", [sys.executable, stage.folder / "pool_manager.py"])
    stage.wait_until(adoption)


def delivery(stage: Stage) -> None:
    for name in ("node-10", "node-11", "node-12"):
        stage.add_node(name, allocatable={"cpu": "4", "memory": "15872Mi"})


def every_pool(stage: Stage) -> None:
    """The starting state is all that it needs."""


def third_member(stage: Stage) -> None:
    # Two machines were mixed up. The pod for rack-b has its node by the time node-04 joins.
    stage.label("node-07", "pool", "apps")
    stage.untaint("node-07", "dedicated")
    stage.apply("store.yaml")
    stage.taint("node-04", _closing("data"))
    stage.label("node-04", "pool", "data")


def sale_day(stage: Stage) -> None:
    stage.apply("shop.yaml")
    managed(stage)


def empty_reserve(stage: Stage) -> None:
    # Three ways in: before the taint, through a soft one, and by tolerating everything.
    stage.untaint(RESERVE, "dedicated")
    others = ("node-03", "node-04", "node-09")
    stage.cordon(others)
    stage.apply("reports.yaml")
    stage.cordon(others, False)
    stage.taint("node-08", _closing("reserve"))
    stage.taint("node-09", "dedicated=reserve:PreferNoSchedule")
    stage.apply("crawler.yaml", "monitor.yaml")
