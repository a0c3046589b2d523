from lab_helpers.course.authoring import ZONE, Stage

WORKERS = ("worker-a1", "worker-a2", "worker-b1", "worker-b2", "worker-c1", "worker-c2")
POOL = {
    "fast-a1": {ZONE: "zone-a", "disk": "ssd"},
    "fast-a2": {ZONE: "zone-a", "disk": "hdd"},
    "fast-b1": {ZONE: "zone-b", "disk": "ssd"},
    "fast-b2": {ZONE: "zone-b", "disk": "hdd"},
}


def setup(stage: Stage) -> None:
    for name, labels in POOL.items():
        stage.add_node(name, labels | {"pool": "fast"}, ["dedicated=fast:NoSchedule"])
    stage.label(WORKERS, "pool", "general")
    stage.label("worker-c1", "disk", "ssd")
    stage.apply("cache.yaml")


def new_search(stage: Stage) -> None:
    stage.apply("search.yaml")


def even_search(stage: Stage) -> None:
    new_search(stage)
    stage.scale("search", 4)


def lone_queue(stage: Stage) -> None:
    stage.apply("queue.yaml")


def guarded_shop(stage: Stage) -> None:
    stage.apply("shop.yaml", "shop-budget.yaml")


def stuck_shop(stage: Stage) -> None:
    guarded_shop(stage)
    shop = stage.manifest("shop.yaml")
    shop["spec"]["template"]["spec"]["nodeSelector"] = {"pool": "genral"}
    stage.apply(shop)


def log_agent(stage: Stage) -> None:
    stage.apply("load-test.yaml")


def quorum_store(stage: Stage) -> None:
    """The starting state is all that it needs."""


def api_placement(stage: Stage) -> None:
    """The starting state is all that it needs."""


def all_green(stage: Stage) -> None:
    # The pool's nodes in zone-b were rebuilt by hand, and neither came back as it was.
    stage.label(("fast-b1", "fast-b2"), "pool", "fast-v2")
    stage.untaint("fast-b2", "dedicated")
    stage.taint("fast-b2", "dedicated=fast:PreferNoSchedule")
    stage.cordon(WORKERS)
    stage.apply("api.yaml", "reports.yaml")
    stage.cordon(WORKERS, False)


def launch(stage: Stage) -> None:
    stage.apply("batch.yaml")
