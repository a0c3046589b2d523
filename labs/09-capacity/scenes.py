from lab_helpers.course.authoring import ZONE, Snapshot, Stage, poll

# Simulated nodes take the pods that have an init container or a volume. On a real kubelet, an init
# container that runs `pause` never ends, and a local volume needs its disk.


def idle_nodes(stage: Stage) -> None:
    """One pod on each worker, which leaves 174Mi."""
    stage.apply("cache.yaml")


def waiting_api(stage: Stage) -> None:
    idle_nodes(stage)
    stage.apply("api.yaml")


def new_node(stage: Stage) -> None:
    allocatable = {"cpu": "1800m", "memory": "1536Mi", "pods": "8"}
    stage.add_node("large-1", {ZONE: "zone-a", "pool": "large"}, allocatable=allocatable)
    status = {"capacity": {"cpu": "2", "memory": "2Gi"}}
    stage.cluster.kube.patch("Node", "large-1", {"status": status}, subresource="status")


def house_rules(stage: Stage) -> None:
    stage.apply("house-rules.yaml")


def quota(stage: Stage) -> None:
    stage.apply("reports.yaml")
    stage.apply("quota.yaml")

    # Until its controller has counted, a quota refuses every pod.
    def is_counted() -> bool:
        return all("used" in q["status"] for q in stage.cluster.kube.list("ResourceQuota"))

    poll(is_counted, "the quota to be counted")


def full_node(stage: Stage) -> None:
    new_node(stage)
    exporter = stage.manifest("exporter.yaml")
    exporter["spec"]["replicas"] = 0
    stage.apply("filler.yaml", exporter)


def tiny_pods(stage: Stage) -> None:
    new_node(stage)
    stage.apply("exporter.yaml")


def _storage_pool(stage: Stage) -> None:
    stage.add_node("store-1", {ZONE: "zone-b", "pool": "storage", "disk": "hdd"})
    stage.add_node("store-2", {ZONE: "zone-c", "pool": "storage", "disk": "ssd"})
    stage.apply("volume.yaml")

    # A claim that comes before the controller knows its volume waits for the next round.
    def volume(snapshot: Snapshot) -> str | None:
        phases = [found["status"]["phase"] for found in snapshot.of_kind("PersistentVolume")]
        return None if phases == ["Available"] else "the volume to be available"

    stage.wait_until(volume)
    stage.apply("claim.yaml")


def local_disk(stage: Stage) -> None:
    _storage_pool(stage)
    stage.apply("db.yaml")


def full_pool(stage: Stage) -> None:
    pool = ("worker-a1", "worker-b1")
    stage.label(pool, "pool", "payments")
    stage.taint(pool, "dedicated=payments:NoSchedule")
    stage.apply("checkout.yaml")


def only_a_limit(stage: Stage) -> None:
    idle_nodes(stage)
    stage.apply("thumbnails.yaml")


def three_programs(stage: Stage) -> None:
    stage.cordon([name for name in stage.nodes(ZONE) if name.startswith("worker-")])
    new_node(stage)


def release_day(stage: Stage) -> None:
    """The pool's spare node lacks the taint, and `reports` has moved in."""
    full_pool(stage)
    others = ("worker-a2", "worker-b2", "worker-c2")
    stage.cordon(others)
    stage.label("worker-c1", "pool", "payments")
    stage.apply("reports.yaml")
    stage.cordon(others, False)
    stage.roll_out("checkout")


def hidden_requests(stage: Stage) -> None:
    house_rules(stage)
    stage.apply("gallery.yaml")


def database_down(stage: Stage) -> None:
    _storage_pool(stage)
    db = stage.manifest("db.yaml")
    db["spec"]["template"]["spec"]["nodeSelector"]["disk"] = "ssd"
    stage.apply("tunnel.yaml", db)
