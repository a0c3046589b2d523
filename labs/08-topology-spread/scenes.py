from lab_helpers.course.authoring import ZONE, Stage


def setup(stage: Stage) -> None:
    stage.label("worker-a1", "disk", "ssd")


def two_one_none(stage: Stage) -> None:
    web = stage.manifest("web.yaml")
    web["spec"]["template"]["spec"]["topologySpreadConstraints"][0]["maxSkew"] = 2
    stage.place(web, ["worker-a1", "worker-a2", "worker-b1"])


def one_in_each_zone(stage: Stage) -> None:
    """With `Recreate`, no old pod has a part in where a changed rule puts the new ones."""
    web = stage.manifest("web.yaml")
    web["spec"]["strategy"] = {"type": "Recreate"}
    stage.apply(web)


def two_open_zones(stage: Stage) -> None:
    stage.place("api.yaml", [*stage.nodes(ZONE, "zone-a"), *stage.nodes(ZONE, "zone-b")])
    stage.cordon(stage.nodes(ZONE, "zone-c"))


def doubled_up(stage: Stage) -> None:
    """Two pods in each zone. Only in zone-a do they share a node."""
    web = stage.manifest("web.yaml")
    web["spec"]["replicas"] = 6
    stage.cordon("worker-a2")
    stage.apply(web)
    stage.cordon("worker-a2", False)


def uneven_zones(stage: Stage) -> None:
    stage.add_node("worker-a3", {ZONE: "zone-a", "pool": "edge"})
    stage.label(("worker-a1", "worker-a2", "worker-b1"), "pool", "edge")


def every_rollout(stage: Stage) -> None:
    stage.apply("web.yaml")


def catalog(stage: Stage) -> None:
    """The starting state is all that it needs."""


def zone_maintenance(stage: Stage) -> None:
    stage.apply("orders.yaml")


def edge_pool(stage: Stage) -> None:
    uneven_zones(stage)
    stage.apply("gateway.yaml")


def one_basket(stage: Stage) -> None:
    elsewhere = [*stage.nodes(ZONE, "zone-b"), *stage.nodes(ZONE, "zone-c")]
    stage.cordon(elsewhere)
    stage.apply("cart.yaml")
    stage.cordon(elsewhere, False)
