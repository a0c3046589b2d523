from lab_helpers.course.authoring import (
    HOSTNAME,
    NotYet,
    Obj,
    Review,
    Schedulers,
    Snapshot,
    Workload,
    across,
    is_terminating,
    judge,
    last_refusal,
    name_of,
    node_of,
    require,
    scores_of,
    summary,
    taints_of,
)

GATE = "example.com/approved"
POOL = ("worker-a1", "worker-b1", "worker-c3")


def _schedulers(review: Review) -> Schedulers:
    return Schedulers(review.cluster, review.report)


def _require_profile(review: Review, name: str) -> None:
    require(
        name in _schedulers(review).profiles(),
        f"no kube-scheduler with a profile called `{name}` is running. Run the `%%scheduler` cell.",
    )


def _require_filters(review: Review, profile: str) -> None:
    off = " and ".join(_schedulers(review).filters_off(profile)[:2])
    require(not off, f"`{profile}` turns off {off}, so it could put a pod where it can't run.")


def _probe(review: Review, name: str, scheduler: str, **spec: object) -> Obj:
    pod = review.manifest("probe.yaml")
    written = pod["spec"] | spec | {"schedulerName": scheduler}
    return pod | {"metadata": {"name": name}, "spec": written}


def _try(review: Review, *probes: Obj, only_last: bool = False) -> list[Obj]:
    """Creates the pods in order, and returns them once their scheduler has dealt with them."""
    review.apply(*probes)
    names = [name_of(probe) for probe in probes]
    now = _schedulers(review).settle(only=names[-1:] if only_last else names)
    return [Workload.find(now, name).obj for name in names]


def pack(review: Review) -> str:
    review.allow()
    _require_profile(review, "packer")
    # No node has this label, so a scheduler that reads the constraint has to refuse the pod.
    rack = {"topologyKey": "example.com/rack", "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
    with review.trial("Placing `batch` again, and testing the filters"):
        review.scale("batch", 0)
        review.scale("batch", 6)
        batch = Workload.find(_schedulers(review).settle(), "batch")
        require(
            len(batch.running) == 6,
            f"`packer` placed only {len(batch.running)} of the 6 pods. "
            "It says: "
            f"{last_refusal(min(batch.unscheduled, key=name_of, default=batch.template))}.",
        )
        with_room = set(judge(batch.snapshot, batch.template).passing) & set(batch.nodes)
        require(len(with_room) <= 1, f"{across(batch, 'node')}. {_why_loose(review, batch)}")
        spread, untolerating = _try(
            review,
            _probe(review, "trial-1", "packer", topologySpreadConstraints=[rack]),
            _probe(review, "trial-2", "packer", nodeSelector={HOSTNAME: "control-plane"}),
        )
        require(
            not node_of(untolerating),
            "`packer` placed a pod against a taint, or against its own nodeSelector. Change the "
            "scores, and keep the filters.",
        )
        require(
            not node_of(spread),
            "`batch` is packed, but `packer` also placed a pod against its own `DoNotSchedule` "
            "constraint. The PodTopologySpread filter has to stay.",
        )
    _require_filters(review, "packer")
    return "`packer` fills one node before it uses the next, and still filters the nodes."


def _why_loose(review: Review, batch: Workload) -> str:
    log = _schedulers(review).log()
    scored = [scores for pod in batch.pods if (scores := scores_of(log, pod))]
    if any("PodTopologySpread" in scores.deciding_plugins for scores in scored):
        return "PodTopologySpread still scores these pods, and favours the nodes that have none."
    return "Spreading is off, but no score sends a pod to the fuller node."


def careful(review: Review) -> str:
    schedulers = _schedulers(review)

    def require_alive() -> None:
        if not schedulers.is_running("tiny"):
            crash = schedulers.traceback("tiny")
            raise NotYet(
                f"`tiny` crashed, with `{crash.splitlines()[-1]}`. It must keep running when a "
                "pod fits nowhere, and when a pod has no selector."
                if crash
                else "no program called `tiny` is running. It must keep watching for pods."
            )

    review.allow()
    require_alive()
    fast, roomy, closed = (f"example.com/{key}" for key in ("fast", "roomy", "closed"))
    with review.trial("Testing `tiny` with new labels, another cordon and five pods"):
        review.label(("worker-b1", "worker-c1"), fast, "yes")
        review.label(("worker-b2", "worker-c1"), roomy, "yes")
        review.label(("worker-a2", "control-plane"), closed, "yes")
        review.label("worker-b1", roomy, "nope")  # near misses for a pod that wants `no`
        review.label("worker-b1", "example.com/spot", "no")
        review.cordon("worker-a2")  # next to worker-a1, for a loop that skips a node
        # Those that have to wait come first, so `tiny` has seen them when it binds the last.
        blank, nowhere, cordoned, plain, picky = _try(
            review,
            _probe(review, "trial-0", "tiny", nodeSelector={"example.com/role": ""}),
            _probe(review, "trial-1", "tiny", nodeSelector={fast: "yes", roomy: "no"}),
            _probe(review, "trial-2", "tiny", nodeSelector={closed: "yes"}),
            _probe(review, "trial-3", "tiny"),
            _probe(review, "trial-4", "tiny", nodeSelector={fast: "yes", roomy: "yes"}),
            only_last=True,
        )
        require_alive()
        require(
            not node_of(nowhere),
            "`tiny` bound a pod whose nodeSelector no node matches. A node needs every key, "
            "each with the same value. If no node has them, do not bind the pod.",
        )
        require(not node_of(blank), "`tiny` treats a missing label as one with an empty value.")
        require(node_of(cordoned) != "control-plane", "`tiny` bound a pod to the control plane.")
        require(
            not node_of(cordoned),
            "`tiny` bound a pod whose only matching worker is cordoned. It should have waited.",
        )
        require(
            node_of(picky) in (None, "worker-c1"),
            "`tiny` bound a pod to a node that matches only part of its nodeSelector, or none.",
        )
        require(
            node_of(picky),
            "`tiny` did not bind a pod that one open node matches. Does it filter before it "
            "chooses, and let a node have other labels too? Does it list the nodes for each pod? "
            "Does it continue after a pod that must wait, and bind within two seconds?",
        )
        plain = Workload.find(schedulers.settle(only=["trial-3"]), "trial-3").obj
        require(
            node_of(plain) not in (None, "worker-a1", "worker-a2", "control-plane"),
            "`tiny` did not bind a pod with no nodeSelector to an open worker.",
        )
    return "`tiny` now has two filters. kube-scheduler runs thirteen."


def outage(review: Review) -> str:
    review.allow()
    _require_profile(review, "licensed")
    _require_filters(review, "licensed")
    containers = review.workload("cad").obj["spec"]["template"]["spec"]["containers"]
    schedulers = _schedulers(review)

    def cad(name: str, node: str) -> Obj:
        return _probe(
            review, name, "licensed", containers=containers, nodeSelector={HOSTNAME: node}
        )

    with review.trial("Stopping the extender, and starting it again"):
        schedulers.stop("licences")
        try:
            plain = _probe(review, "trial-1", "licensed")
            plain, unchecked = _try(review, plain, cad("trial-2", "worker-a1"))
        finally:
            source = (review.folder / "programs" / "licences.py").read_text("utf-8")
            schedulers.run("licences", source)
        gpu = [containers[0] | {"resources": {"limits": {"example.com/gpu": 1}}}]
        licensed, unlicensed, greedy = _try(
            review,
            cad("trial-3", "worker-b1"),
            cad("trial-4", "worker-a1"),
            _probe(review, "trial-5", "licensed", containers=gpu),
        )
        require(
            node_of(licensed),
            "even with the extender up, a `cad` pod can't land on a licensed node. "
            f"`licensed` says: {last_refusal(licensed)}.",
        )
        require(
            not node_of(unlicensed),
            "with the extender up, a `cad` pod landed on a node with no licence. "
            "The extender was not asked to filter for it.",
        )
        require(
            not node_of(greedy),
            "`licensed` placed a pod that requests `example.com/gpu`, which no node offers. "
            "The scheduler may ignore only the licence.",
        )
        require(
            node_of(plain),
            "with the extender down, a pod that needs no licence had to wait too.",
        )
        require(
            not node_of(unchecked),
            "with the extender down, a `cad` pod landed on a node with no licence. "
            "It should have waited.",
        )
    return "Only pods that request a licence depend on the extender, and it checks every one."


def _gates(pod: Obj) -> list[Obj]:
    return list(pod["spec"].get("schedulingGates", []))


def approval(review: Review) -> str:
    review.allow("Deployment/canary")
    canary = review.workload("canary")
    review.require_replicas(canary, 2)
    require(
        {"name": GATE} in _gates(canary.template),
        f"the pods of `canary` have no scheduling gate called `{GATE}`, so there is nothing for "
        "the release manager to remove.",
    )
    with review.trial("Approving `canary`"):
        review.delete(*(pod for pod in canary.pods if node_of(pod)))
        canary = review.workload("canary")
        # A rollout makes its pods one at a time, and each of them needs approval.
        while gated := [
            pod
            for pod in canary.pods
            if {"name": GATE} in _gates(pod) and pod not in canary.outdated
        ]:
            for pod in gated:
                rest = {"schedulingGates": [gate for gate in _gates(pod) if gate["name"] != GATE]}
                review.cluster.kube.patch("Pod", name_of(pod), {"spec": rest})
            canary = Workload.find(review.settle(), "canary")
        review.delete(*canary.pods)  # their replacements wait at the gate again
        require(len(canary.running) == 2, f"approval is not enough. After it, {summary(canary)}.")
    return "The pods of `canary` wait for approval, and run as soon as they have it."


def stalled(review: Review) -> str:
    review.allow("PodDisruptionBudget", taints="worker-c3", displace="shop")
    require(
        review.snapshot.of_kind("PodDisruptionBudget"),
        "no budget covers `shop` now, so the rebalancer may take all its pods at once. "
        'Make one, or run `lab.start("stalled")`.',
    )
    review.require_budget(review.workload("shop"), keeps=5)
    require(
        not any(taints_of(node) for node in review.snapshot.nodes if name_of(node) == "worker-c3"),
        "evictions are allowed now, but the rebalancer sees no node to move a pod to.",
    )
    require(
        _schedulers(review).is_running("rebalancer"),
        'the rebalancer has been stopped. Run `lab.start("stalled")` again.',
    )

    def uneven(now: Snapshot) -> str | None:
        work = Workload.find(now, "shop")
        is_done = work.nodes == sorted(POOL * 2) and not any(map(is_terminating, work.all_pods))
        return None if is_done else "the rebalancer to make `shop` even"

    review.wait_until(uneven)
    return "`shop` has two pods on each node of its pool, and its budget allows one move at a time."


def impossible(review: Review) -> str:
    payments = Workload.find(_schedulers(review).settle(), "payments")
    review.settle()
    review.allow("payments")
    review.require_running(payments)
    require(
        len(set(payments.nodes)) == len(payments.nodes),
        "pods of `payments` still share a node. Their scheduler did not read the rule.",
    )
    review.require_apart(payments, "node")
    with review.trial("Scaling `payments` to more replicas than there are workers"):
        review.scale("payments", 7)
        payments = Workload.find(_schedulers(review).settle(), "payments")
        require(
            len(set(payments.nodes)) == len(payments.nodes),
            "the pods were apart, but at 7 replicas two shared a node. The rule is still not read.",
        )
    require(
        payments.spec["schedulerName"] != "first-fit",
        "the pods are apart, but not because of the rule. Their scheduler still does not read it.",
    )
    return "`payments` is placed by a scheduler that reads its rule."
