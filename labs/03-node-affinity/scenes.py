from lab_helpers.course.authoring import Stage

DISKS = {
    "ssd": ("worker-a1", "worker-b1"),
    "hdd": ("worker-a2", "worker-b2"),
    "nvme": ("worker-c1",),
}
GENERATIONS = {
    "3": ("worker-a2",),
    "4": ("worker-b1", "worker-c1"),
    "5": ("worker-a1",),
    "10": ("worker-b2",),
}


def setup(stage: Stage) -> None:
    """worker-c2 has neither a disk label nor a generation."""
    for disk, nodes in DISKS.items():
        stage.label(nodes, "disk", disk)
    for generation, nodes in GENERATIONS.items():
        stage.label(nodes, "generation", generation)
    stage.label(("worker-b2", "worker-c2"), "spot", "true")


def running_tuner(stage: Stage) -> None:
    stage.apply("tuner.yaml")


def prefers_nvme(stage: Stage) -> None:
    stage.apply("web.yaml")


def on_ssd(stage: Stage) -> None:
    stage.apply("db.yaml", "trimmer.yaml")


def one_dash(stage: Stage) -> None:
    stage.apply("payments.yaml")


def boundary(stage: Stage) -> None:
    stage.apply("reports.yaml")


def encoder(stage: Stage) -> None:
    # A spot node that would otherwise qualify.
    stage.label("worker-c2", "disk", "nvme")


def refit(stage: Stage) -> None:
    stage.label("worker-c1", "generation", "v6")
    for key, value in {"disk": "nvme", "generation": "6", "burn-in": "false"}.items():
        stage.label("worker-c2", key, value)
    stage.label("worker-c2", "spot", None)
    stage.apply("warehouse.yaml")


def recycled(stage: Stage) -> None:
    stage.apply("metrics.yaml")
