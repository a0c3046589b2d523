from lab_helpers.course.authoring import Nodes, Obj, Review, requests_of, require, summary

SHOP = Nodes("the shop pool", "pool=shop")
LOW, HIGH = 100, 10_000
AUTOSCALER_CUTOFF = -10


def _priority(pod: Obj) -> int:
    return int(pod["spec"]["priority"])


def _require_way_back(review: Review, name: str, advice: str) -> None:
    """A trial: its pods go, others take their room, and new ones have to get in unaided."""
    replicas = review.workload(name).replicas
    with review.trial(f"Stopping and starting {name}"):
        review.scale(name, 0)
        review.scale(name, replicas)
        require(
            len(review.workload(name).running) == replicas,
            f"`{name}` ran, but once `reports` had taken its room, it could not get it back.\n"
            f"{advice}",
        )


def again_and_again(review: Review) -> str:
    review.allow(
        "PriorityClass/previews", "PodDisruptionBudget", fields={"preview": ["priorityClassName"]}
    )
    preview = review.workload("preview")
    review.require_running(preview)
    review.require_running(review.workload("reports"))
    require(
        _priority(preview.template) > LOW,
        f"a new `preview` pod has priority {_priority(preview.template)}, so it no longer "
        f"goes ahead of `reports` ({LOW}) in the queue.",
    )
    with review.trial("Starting one more preview"):
        review.scale("preview", preview.replicas + 1)
        more, reports = review.workload("preview"), review.workload("reports")
        require(not more.refusal, f"a new `preview` pod is not even created. {summary(more)}.")
        require(
            not reports.unscheduled,
            f"one more `preview` started, and `reports` lost its work again. {summary(reports)}.",
        )
    return "A new `preview` pod waits ahead of `reports` in the queue, and `reports` can finish."


def headroom(review: Review) -> str:
    review.allow("Deployment/headroom")
    work, web = review.workload("headroom"), review.workload("web")
    review.require_exactly(work, SHOP)
    review.require_running(work, replicas=2)
    for resource, amount in requests_of(web.template).items():
        require(
            requests_of(work.template).get(resource, 0) >= amount,
            f"a `headroom` pod requests less {resource} than a `web` pod, so the room that it "
            "holds is too small.",
        )
    lowest = min(map(_priority, [work.template, *work.pods]))
    require(
        lowest >= AUTOSCALER_CUTOFF,
        f"`headroom` has priority {lowest}. Below {AUTOSCALER_CUTOFF}, the autoscaler would add no "
        "node for it. A pod keeps the priority that it was created with, so these have to go. "
        "To remove them: `kubectl delete deployment headroom`",
    )
    require(
        _priority(work.template) < _priority(web.template),
        f"`headroom` has priority {_priority(work.template)}, and `web` has "
        f"{_priority(web.template)}. A pod preempts only pods with a lower priority.",
    )
    require(
        not any("preStop" in each.get("lifecycle", {}) for each in work.spec["containers"]),
        "a placeholder has a `preStop` hook, and `web` would have to wait for it to end.",
    )
    review.require_running(web)
    with review.trial("Scaling web up by two"):
        review.scale("web", web.replicas + 2)
        web = review.workload("web")
        require(
            not web.unscheduled,
            f"the placeholders were not preempted. {summary(web)}.\n"
            "A pod keeps the priority that it was created with.",
        )
    return "Two more `web` pods start at once, and the placeholders wait for a node instead."


def storefront(review: Review) -> str:
    review.allow("PriorityClass", displace="reports")
    for field in ("value", "preemptionPolicy"):
        review.require_unchanged("high", field, kind="PriorityClass")
    work, reports = review.workload("storefront"), review.workload("reports")
    new, rival = _priority(work.template), _priority(reports.template)
    require(
        new > rival,
        f"a new `storefront` pod gets priority {new}, and a new `reports` pod gets {rival}.",
    )
    require(new < HIGH, f"with priority {new}, `storefront` could not be preempted by `high`.")
    require(
        all(_priority(pod) > _priority(other) for pod in work.pods for other in reports.pods),
        "new pods would get the right priorities, but the old pods are still there. "
        "A pod keeps the priority that it was created with.",
    )
    review.require_running(work)
    _require_way_back(review, "storefront", "It has to be able to preempt.")
    return "`storefront` has a higher priority than `reports`, and neither Deployment was changed."


def payments(review: Review) -> str:
    review.allow("cache", "PriorityClass/medium", displace="reports")
    cache = review.workload("cache")
    review.require_only(cache, SHOP)
    review.require_running(cache)
    review.require_running(review.workload("payments"))
    _require_way_back(
        review, "payments", "Imagine the node without all pods of lower priority. What is missing?"
    )
    return "`payments` can preempt now, because the pod that it needs cannot be its victim."
