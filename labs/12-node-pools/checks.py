import csv
import uuid

from lab_helpers.course.authoring import (
    NotYet,
    Obj,
    Review,
    labels_of,
    name_of,
    node_of,
    poll,
    require,
    taints_of,
)

DEDICATED = ("ingress", "data", "reserve")
APPS = ["node-03", "node-04"]
DATA = ["node-05", "node-06", "node-07"]
RESERVE = ("node-08", "node-09")
DELIVERED = {"node-10": "rack-a", "node-11": "rack-b", "node-12": "rack-c"}
DEFINITION = "reserve-pool"


def _node(review: Review, name: str) -> Obj:
    if node := review.snapshot.get("Node", name):
        return node
    raise NotYet(f"{name} is gone, and it has to stay.")


def _require_labels(review: Review, name: str, wanted: dict[str, str], source: str) -> None:
    labels = labels_of(_node(review, name))
    for key, value in wanted.items():
        has = f"`{key}={labels[key]}`" if key in labels else f"no `{key}` label"
        require(labels.get(key) == value, f"{name} has {has}, and {source} says `{value}`.")


def _require_taint(review: Review, name: str, pool: str | None) -> None:
    """The node is closed by this pool's taint and by nothing else. With no pool, it is open."""
    node = _node(review, name)
    require(not node["spec"].get("unschedulable"), f"{name} is cordoned, so no pool can use it.")
    hard = {
        f"{taint['key']}={taint.get('value', '')}"
        for taint in taints_of(node)
        if taint["effect"] != "PreferNoSchedule"
    }
    wanted = {f"dedicated={pool}"} if pool else set()
    require(wanted <= hard, f"{name} has no `dedicated={pool}` taint that keeps pods out.")
    require(
        hard <= wanted,
        f"{name} has the taint `{min(hard - wanted, default='')}`, which is not its pool's.",
    )


def _require_racks_kept(review: Review, names: tuple[str, ...]) -> None:
    for old in (node for node in review.before.nodes if name_of(node) in names):
        facts = {key: labels_of(old)[key] for key in ("disk-type", "failure-domain")}
        _require_labels(review, name_of(old), facts, "the inventory")


def delivery(review: Review) -> str:
    review.require_nodes_unchanged(except_on=tuple(DELIVERED))
    for name, rack in DELIVERED.items():
        wanted = {"pool": "observability", "disk-type": "ssd", "failure-domain": rack}
        _require_labels(review, name, wanted, "the delivery note")
    for name in DELIVERED:
        _require_taint(review, name, "observability")
    return "The observability pool is dedicated, and spans three racks."


def every_pool(review: Review) -> str:
    review.require_nodes_unchanged()
    work = review.workload("metrics")
    require(work.kind == "DaemonSet", f"`metrics` is a {work.kind}. The task asks for a DaemonSet.")
    review.require_no_shortcuts(work)
    pooled = review.nodes("pool")
    bare = {labels_of(_node(review, n))["pool"] for n in pooled if n not in work.allowed_nodes}
    require(
        not bare,
        f"`metrics` leaves out nodes of these pools: {', '.join(sorted(bare))}. "
        "No pod is Pending to tell you so.",
    )
    review.require_confined(work, pooled, "the pools")
    review.require_running(work)
    labels: dict[str, str | None] = {"pool": "platform", "failure-domain": "rack-d"}
    newcomer = review.imagined("node-03", "node-20", labels)
    closed = {"taints": [{"key": "dedicated", "value": "platform", "effect": "NoSchedule"}]}
    require(
        work.allows(newcomer | {"spec": closed}),
        "`metrics` covers today's pools, but would miss a new one with `pool=platform` and "
        "`dedicated=platform:NoSchedule`.",
    )
    return "`metrics` runs on all nine nodes, and the next pool will get it too."


def third_member(review: Review) -> str:
    review.require_unchanged("store")
    rows = list(csv.DictReader((review.folder / "nodes.csv").read_text().splitlines()))
    review.require_nodes_unchanged(except_on=tuple(row["hostname"] for row in rows))
    _require_racks_kept(review, tuple(row["hostname"] for row in rows))
    store = review.workload("store")
    review.require_running(store)
    for row in rows:
        name, pool = row["hostname"], row["pool"]
        _require_labels(review, name, {"pool": pool}, "the inventory")
        _require_taint(review, name, pool if pool in DEDICATED else None)
    review.require_confined(store, DATA, "the data pool")
    return "`store` has a member in each rack, and the nodes match the inventory."


def _await_manager(review: Review) -> None:
    """Returns once the pool's manager has made a whole pass that began after this call."""
    kube, token = review.cluster.kube, uuid.uuid4().hex
    kube.patch("ConfigMap", DEFINITION, {"metadata": {"annotations": {"example.com/asked": token}}})

    def mark(name: str) -> str | None:
        definition = kube.get("ConfigMap", DEFINITION) or {"metadata": {}}
        value: str | None = definition["metadata"].get("annotations", {}).get(f"example.com/{name}")
        return value

    poll(lambda: mark("answered") == token, "the pool's manager")  # no watch reports a ConfigMap
    review.settle()
    problem = mark("problem")
    require(not problem, f"the pool's manager can't use its definition. It says: {problem}")


def sale_day(review: Review) -> str:
    review.require_unchanged("shop")
    review.require_nodes_unchanged(except_on=RESERVE)
    require(
        review.cluster.kube.get("ConfigMap", DEFINITION),
        "the pool's definition is gone, so nothing would set up a node that was replaced.",
    )
    _await_manager(review)
    for name in RESERVE:
        require(
            labels_of(_node(review, name)).get("pool") != "reserve",
            f"{name} has `pool=reserve`. If you changed that, something has written it back.",
        )
        _require_labels(review, name, {"pool": "apps"}, "the task")
        _require_taint(review, name, None)
    _require_racks_kept(review, RESERVE)
    review.require_running(review.workload("shop"))
    with review.trial("Taking the `pool` label off both nodes"):
        review.label(RESERVE, "pool", None)
        _await_manager(review)
        require(
            set(RESERVE) <= set(review.nodes("pool", "apps")),
            "`pool=apps` did not come back. A node that was replaced would be in no pool.",
        )
    return "The two nodes serve `shop`, and their manager now keeps them that way."


def empty_reserve(review: Review) -> str:
    review.require_unchanged("monitor")
    review.require_nodes_unchanged(except_on=RESERVE)
    review.require_nodes_unchanged("labels", "resources")
    for name in RESERVE:
        _require_taint(review, name, "reserve")
    for name in ("crawler", "reports"):
        work = review.workload(name)
        review.require_no_shortcuts(work)
        review.require_confined(work, APPS, "the apps pool")
        review.require_running(work)
    for pod in review.snapshot.of_kind("Pod", "default"):
        require(
            node_of(pod) not in RESERVE or pod in review.workload("monitor").all_pods,
            f"`{name_of(pod)}` runs in the reserve.",
        )
    return "The reserve is empty, and closed to everything that was in it."
