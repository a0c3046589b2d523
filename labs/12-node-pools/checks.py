import csv
import uuid

from lab_helpers.course.authoring import (
    Nodes,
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
    return review.snapshot.get("Node", name) or {}


def _require_labels(review: Review, name: str, wanted: dict[str, str], source: str) -> None:
    labels = labels_of(_node(review, name))
    for key, value in wanted.items():
        has = f"`{key}={labels[key]}`" if key in labels else f"no `{key}` label"
        require(labels.get(key) == value, f"{name} has {has}, and {source} says `{value}`.")


def _require_taint(review: Review, name: str, pool: str | None) -> None:
    """The node has this pool's taint and no other. With no pool, it has none."""
    taints = taints_of(_node(review, name))
    has = {f"{taint['key']}={taint.get('value', '')}:{taint['effect']}" for taint in taints}
    wanted = {f"dedicated={pool}:NoSchedule"} if pool else set()
    require(wanted <= has, f"{name} lacks the taint `dedicated={pool}:NoSchedule`.")
    require(
        has <= wanted,
        f"{name} has the taint `{min(has - wanted, default='')}`, and it should not.",
    )


def delivery(review: Review) -> str:
    review.allow(labels={"*": DELIVERED}, taints=DELIVERED)
    try:
        for name, rack in DELIVERED.items():
            wanted = {"pool": "observability", "disk-type": "ssd", "failure-domain": rack}
            _require_labels(review, name, wanted, "the delivery note")
    except NotYet as miss:
        is_bare = not any("pool" in labels_of(_node(review, name)) for name in DELIVERED)
        again = '\nA plan expects nodes with no pool yet. Run `lab.start("delivery")` first.'
        raise NotYet(f"{miss}{'' if is_bare else again}") from None
    for name in DELIVERED:
        _require_taint(review, name, "observability")
    return "The observability pool is dedicated, and has a node in each of three racks."


def every_pool(review: Review) -> str:
    review.allow("DaemonSet/metrics")
    work = review.workload("metrics")
    review.require_no_shortcuts(work)
    pooled = review.nodes("pool")
    bare = {labels_of(_node(review, n))["pool"] for n in pooled if n not in work.allowed_nodes}
    require(
        not bare,
        f"`metrics` skips nodes of these pools: {', '.join(sorted(bare))}. "
        "A DaemonSet shows no Pending pod for a node that it skips.",
    )
    review.require_confined(work, pooled, "the pools")
    review.require_running(work)
    review.require_any(work, Nodes("all pools", "pool"))
    review.require_any(work, Nodes("all pools", "pool=next", taints=["dedicated=next:NoSchedule"]))
    return "`metrics` runs on all nine nodes, and it will also run in the next pool that you add."


def third_member(review: Review) -> str:
    rows = csv.DictReader((review.folder / "nodes.csv").read_text().splitlines())
    pools = {row["hostname"]: row["pool"] for row in rows}
    review.allow(labels={"pool": pools}, taints=pools)
    store = review.workload("store")
    review.require_running(store)
    for name, pool in pools.items():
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
    require(
        review.cluster.kube.get("ConfigMap", DEFINITION),
        "the pool's definition is gone, so nothing would set up a replacement node. "
        '`lab.start("sale-day")` brings it back.',
    )
    _await_manager(review)
    review.allow(f"ConfigMap/{DEFINITION}", labels={"*": RESERVE}, taints=RESERVE)
    for name in RESERVE:
        require(
            labels_of(_node(review, name)).get("pool") != "reserve",
            f"{name} has `pool=reserve`. If you changed that, something has written it back.",
        )
        _require_labels(review, name, {"pool": "apps"}, "the task")
        _require_taint(review, name, None)
        was = labels_of(review.before.get("Node", name) or {})
        facts = {key: was[key] for key in ("disk-type", "failure-domain")}
        _require_labels(review, name, facts, "the inventory")
    review.require_running(review.workload("shop"))
    with review.trial("Taking the `pool` label off both nodes"):
        review.label(RESERVE, "pool", None)
        _await_manager(review)
        require(
            set(RESERVE) <= set(review.nodes("pool", "apps")),
            "`pool=apps` did not come back. A replacement node would be in no pool.",
        )
    return "`shop` uses the two nodes, and their manager now keeps them in `apps`."


def empty_reserve(review: Review) -> str:
    review.allow("crawler", "reports", taints=RESERVE)
    for name in RESERVE:
        hard = (t for t in taints_of(_node(review, name)) if t["effect"] != "PreferNoSchedule")
        require(
            {(taint["key"], taint.get("value")) for taint in hard} == {("dedicated", "reserve")},
            f"{name} must have a `dedicated=reserve` taint that keeps pods out. "
            "Nothing else may close the node.",
        )
    for work in map(review.workload, ("crawler", "reports")):
        review.require_confined(work, APPS, "the apps pool")
        review.require_running(work)
    for pod in review.snapshot.pods:
        require(
            node_of(pod) not in RESERVE
            or pod in review.workload("monitor").all_pods
            or pod["metadata"]["namespace"] == "kube-system",
            f"`{name_of(pod)}` runs in the reserve. Remove it, or its workload.",
        )
    return "`crawler` and `reports` have left the reserve, and they cannot return."
