from lab_helpers.course.authoring import (
    Nodes,
    Review,
    Snapshot,
    Workload,
    is_tolerated,
    labels_of,
    name_of,
    requests_of,
    require,
    taints_of,
)

OVERWRITTEN = ("worker-b2", "worker-c2")


def not_a_word(review: Review) -> str:
    review.allow("exports")
    exports = review.workload("exports")
    require(
        not exports.spec.get("schedulingGates"),
        "each new pod of `exports` has a scheduling gate, and nothing here removes it.",
    )
    scheduler = exports.spec.get("schedulerName")
    require(
        scheduler == "default-scheduler",
        f"`exports` asks for the scheduler `{scheduler}`, and no scheduler of that name runs here.",
    )
    review.require_running(exports)
    review.require_exactly(exports, Nodes("the batch pool", "pool=batch"))
    require(
        exports.open_nodes(exports.allowed_nodes * 4),
        "once the pool has a few pods of `exports`, its rules refuse any more replicas.",
    )
    return "`exports` runs. There was no event, because no scheduler had tried the pods."


def _failed_filters(work: Workload) -> dict[str, set[str]]:
    return {node.name: {f.rule for f in node.failures} for node in work.verdict().nodes}


def write_a_probe(review: Review) -> str:
    review.allow("Pod/probe")
    review.require_undisturbed("old-proxy")
    payments, probe = review.workload("payments"), review.workload("probe")
    review.require_no_shortcuts(probe)
    require(
        labels_of(probe.obj).get("app") != "payments",
        "`probe` has the label `app=payments`. If it ran, the Service would send it real traffic.",
    )
    require(
        not probe.verdict().blockers,
        'the scheduler stops before it looks at any node. `lab.why("probe")` says why.',
    )
    require(
        requests_of(probe.template) == requests_of(payments.template),
        "`probe` and `payments` have different requests, so this is not a fair test.",
    )
    require(
        probe.spec["priority"] == payments.spec["priority"],
        "`probe` and `payments` have different priorities, so this is not a fair test.",
    )
    mine, theirs = _failed_filters(probe), _failed_filters(payments)
    require(
        not any("NodePorts" in failed for failed in mine.values()),
        "`probe` asks for the host port too, so it gets the same answer as `payments`.",
    )
    for node in sorted(theirs):
        if differing := sorted(mine[node] ^ (theirs[node] - {"NodePorts"})):
            rule = differing[0]
            fails, passes = ("probe", "payments") if rule in mine[node] else ("payments", "probe")
            require(
                False,
                f"on {node}, `{fails}` fails the filter {rule}, and `{passes}` doesn't. "
                "They should differ only in the port.",
            )
    edge = Nodes("the edge pool", "pool=edge", taints=["dedicated=edge:NoSchedule"])
    review.require_exactly(probe, edge)
    return (
        "`probe` is Pending too, and that is the answer. The edge nodes also have too little "
        "memory, so another port would not help."
    )


def _barriers(snapshot: Snapshot) -> set[tuple[str, str, str]]:
    """A cordon is among them, since it shows as a taint."""
    return {(name_of(n), t["key"], t["effect"]) for n in snapshot.nodes for t in taints_of(n)}


def one_change(review: Review) -> str:
    before, now = _barriers(review.before), _barriers(review.snapshot)
    lifted = [node for node, _, _ in before - now]
    review.allow(taints=lifted, cordons=lifted)
    again = '`lab.start("one-change")` starts the exercise again.'
    require(
        len(lifted) <= 1,
        f"you have removed {len(lifted)} cordons and taints. You may remove only one. {again}",
    )
    require(now <= before, f"you have added a cordon or a taint. You may only remove one. {again}")
    for name in ("archive", "db"):
        review.require_undisturbed(name)
    reports = review.workload("reports")
    require(
        not (lifted and reports.unscheduled),
        f"`reports` still waits. {min(lifted, default='')} fails another filter as well. "
        f"You may not try a second node, but {again}",
    )
    review.require_running(reports)
    require(
        set(reports.nodes) <= set(reports.allowed_nodes),
        "`reports` runs on a node that would refuse its next pod.",
    )
    return "`reports` runs. Of the six workers, worker-c1 was the only one with a single problem."


def overwritten(review: Review) -> str:
    for node in review.nodes("disk", "ssd"):
        require(
            node in ("worker-a1", *OVERWRITTEN),
            f"{node} has no SSD: the script never changed its `disk` label. "
            '`lab.start("overwritten")` restores the labels and their managers.',
        )
    review.allow(labels={"disk": OVERWRITTEN})
    require(
        set(OVERWRITTEN) <= set(review.nodes("disk", "ssd")),
        "a node that the script overwrote still lacks `disk=ssd`.",
    )
    ledger = review.workload("ledger")
    review.require_running(ledger)
    review.require_confined(ledger, review.nodes("disk", "ssd"), "the SSD nodes")
    return "`ledger` runs on three real SSDs. Now stop `tidy-labels` before it runs again."


def handover(review: Review) -> str:
    review.allow("search", remove="Namespace/scratch")
    search = review.workload("search")
    failing = {"key": "example.com/failing-disk", "effect": "NoSchedule"}
    require(
        not is_tolerated(search.template, failing),
        "`search` tolerates `example.com/failing-disk`, so a replica can land on a failing disk.",
    )
    review.require_running(search)
    review.require_only(search, Nodes("its pool", "pool=search"))
    return "`search` runs on three healthy nodes. It needed memory, and not another toleration."
