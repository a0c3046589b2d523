from lab_helpers.course.authoring import ZONE, Stage

RACKS = {
    "r1": ("worker-a1", "worker-a2"),
    "r2": ("worker-b1",),
    "r3": ("worker-b2",),
    "r4": ("worker-c1", "worker-c2"),
}
HYPERVISORS = {
    "hv1": ("worker-a1", "worker-a2", "worker-a3"),
    "hv2": ("worker-b1",),
    "hv3": ("worker-b2",),
    "hv4": ("worker-c1", "worker-c2"),
}


def setup(stage: Stage) -> None:
    for rack, nodes in RACKS.items():
        stage.label(nodes, "rack", rack)


def one_cache(stage: Stage) -> None:
    stage.place("cache.yaml", "worker-b1")


def beside_the_cache(stage: Stage) -> None:
    one_cache(stage)
    stage.apply("web.yaml")


def six_replicas(stage: Stage) -> None:
    """With `Recreate`, no old pod has a part in where a changed rule puts the new ones."""
    store = stage.manifest("store.yaml")
    store["spec"] |= {"replicas": 6, "strategy": {"type": "Recreate"}}
    stage.apply(store)


def unlabelled_node(stage: Stage) -> None:
    stage.apply("store.yaml")
    stage.add_node("worker-b3", {ZONE: "zone-b"})


def noisy_neighbour(stage: Stage) -> None:
    stage.apply("noisy.yaml", "builds.yaml")


def guarded_db(stage: Stage) -> None:
    stage.apply("db.yaml")


def platform_cache(stage: Stage) -> None:
    stage.apply("platform.yaml")
    stage.place("shared-cache.yaml", "worker-b1")


def three_vms(stage: Stage) -> None:
    stage.add_node("worker-a3", {ZONE: "zone-a", "rack": "r1"})
    for hypervisor, nodes in HYPERVISORS.items():
        stage.label(nodes, "hypervisor", hypervisor)
    stage.place("quorum.yaml", HYPERVISORS["hv1"])


def overflow(stage: Stage) -> None:
    one_cache(stage)
    stage.apply("thumbs.yaml")


def follow_the_cache(stage: Stage) -> None:
    stage.apply("platform.yaml")
    stage.place("shared-cache.yaml", ("worker-b1", "worker-c1"))


def new_racks(stage: Stage) -> None:
    unlabelled_node(stage)
    stage.scale("store", 6)
    stage.add_node("worker-c3", {ZONE: "zone-c"})


def no_rules(stage: Stage) -> None:
    stage.apply("ledger.yaml")
    stage.apply("mailer.yaml")
