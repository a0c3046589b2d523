from lab_helpers.course.authoring import HOSTNAME, Obj, Stage

NVME, SSD = {"disk": "nvme"}, {"disk": "ssd"}
SPOT = ("worker-c1", "worker-c2")
ON_DEMAND = ("worker-a1", "worker-a2", "worker-b1", "worker-b2")
IMAGES = {
    "registry.example.com/llm-server:4": 9_000_000_000,
    "registry.example.com/gateway:2": 100_000_000,
}


def _tenant(stage: Stage, name: str, where: dict[str, str], cpu: str, replicas: int = 1) -> Obj:
    """A workload that is there to take up room."""
    tenant = stage.manifest("tenant.yaml")
    spec, labels = tenant["spec"], {"app": name}
    tenant["metadata"]["name"] = name
    spec["replicas"] = replicas
    spec["selector"]["matchLabels"] = spec["template"]["metadata"]["labels"] = labels
    spec["template"]["spec"]["nodeSelector"] = where
    spec["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"] = cpu
    return tenant


def setup(stage: Stage) -> None:
    stage.label(("worker-a1", "worker-b1"), "pool", "shop")
    stage.label("worker-a1", "disk", "nvme")
    stage.label("worker-b1", "disk", "ssd")


def one_and_three(stage: Stage) -> None:
    stage.apply(_tenant(stage, "db", NVME, "700m"), _tenant(stage, "batch", SSD, "100m", 3))


def tainted_nvme(stage: Stage) -> None:
    stage.taint("worker-a1", "example.com/retiring:PreferNoSchedule")


def busy_nvme(stage: Stage) -> None:
    stage.apply(_tenant(stage, "db", NVME, "700m"))


def half_full(stage: Stage) -> None:
    stage.apply(_tenant(stage, "db", NVME, "400m"))


def warm_node(stage: Stage) -> None:
    """Simulated nodes, since a real kubelet reports the images that it really has."""
    for name in ("gpu-1", "gpu-2"):
        stage.add_node(name, {"pool": "gpu"})
    images = [{"names": [name], "sizeBytes": size} for name, size in IMAGES.items()]
    stage.cluster.kube.patch("Node", "gpu-1", {"status": {"images": images}}, subresource="status")
    stage.apply(_tenant(stage, "batch", {HOSTNAME: "gpu-1"}, "300m"))


def busy_ssd(stage: Stage) -> None:
    stage.apply(_tenant(stage, "batch", SSD, "500m"))


def shared_node(stage: Stage) -> None:
    busy_ssd(stage)
    stage.apply("checkout.yaml")


def close_call(stage: Stage) -> None:
    stage.apply(_tenant(stage, "db", NVME, "700m"), _tenant(stage, "batch", SSD, "300m"))
    stage.apply("search.yaml")


def both_replicas(stage: Stage) -> None:
    shared_node(stage)


def thumbnails(stage: Stage) -> None:
    stage.label(SPOT, "capacity", "spot")
    stage.label(ON_DEMAND, "capacity", "on-demand")
    # Two of these don't fit on one node, so each gets one.
    stage.apply(_tenant(stage, "batch", {"capacity": "on-demand"}, "460m", len(ON_DEMAND)))


def second_best(stage: Stage) -> None:
    stage.taint("worker-b1", "example.com/disk-check:PreferNoSchedule")
    stage.apply("ledger.yaml")


def huddle(stage: Stage) -> None:
    stage.apply("profiler.yaml")
    stage.apply("web.yaml")
