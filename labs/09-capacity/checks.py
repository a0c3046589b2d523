from lab_helpers.course.authoring import Obj, Review, requests_of, require

MI = 2**20
PAYMENTS = ["worker-a1", "worker-b1", "worker-c1"]
FREE_ON_LARGE = 1486  # Mi


def _memory(holder: Obj, part: str = "requests") -> float:
    """The request or limit of a container, or of a pod's spec as a whole, in Mi."""
    amounts = {"requests": holder.get("resources", {}).get(part)}
    return requests_of({"spec": {"containers": [{"resources": amounts}]}}).get("memory", 0) / MI


def _containers(spec: Obj) -> dict[str, Obj]:
    return {c["name"]: c for c in (*spec.get("initContainers", ()), *spec["containers"])}


def _keeps_running(spec: Obj, container: Obj) -> bool:
    return container in spec["containers"] or container.get("restartPolicy") == "Always"


def _require_memory(spec: Obj, needs: dict[str, int], together: int) -> None:
    """Each named container has its Mi, or the pod as a whole requests what they need `together`."""
    containers = _containers(spec)
    for name, need in needs.items():
        require(name in containers, f"the pod has no container `{name}`, and it needs one.")
        booked = _memory(containers[name])
        require(
            booked >= need or _memory(spec) >= together,
            f"`{name}` requests {booked:.0f}Mi, and needs {need}Mi. "
            "A smaller request does not make the program smaller.",
        )


def only_a_limit(review: Review) -> str:
    review.allow(resize="thumbnails")
    review.require_undisturbed("cache")
    work = review.workload("thumbnails")
    _require_memory(work.spec, {"thumbnails": 128}, together=128)
    container = _containers(work.spec)["thumbnails"]
    limit = _memory(container, "limits") or _memory(work.spec, "limits")
    require(limit, "`thumbnails` has no memory limit now, so it could use all of a node's memory.")
    require(
        limit == 512,
        f"the limit of `thumbnails` is {limit:.0f}Mi. It has to stay at 512Mi, "
        "because a large picture needs that much.",
    )
    review.require_running(work)
    return "`thumbnails` reserves what it usually needs, and may still use up to 512Mi."


def three_programs(review: Review) -> str:
    review.allow("Deployment/search")
    search = review.workload("search")
    review.require_replicas(search, 2)
    spec = search.spec
    first = next((name for name in _containers(spec) if name in ("logs", "restore")), None)
    peak = 768 if first == "logs" else 640
    _require_memory(spec, {"restore": 640, "logs": 128, "search": 512}, together=peak)
    restore, logs, app = (_containers(spec)[name] for name in ("restore", "logs", "search"))
    require(
        not _keeps_running(spec, restore),
        "`restore` runs beside the app, and it has to finish first. Make it an init container.",
    )
    require(app in spec["containers"], "`search` is the app, so it belongs under `containers`.")
    require(
        logs not in spec["containers"],
        "`logs` is an ordinary container, so nothing makes it start before the app.",
    )
    require(
        _keeps_running(spec, logs),
        "`logs` is an ordinary init container, so the app would wait for it to end.",
    )
    booked = requests_of(search.template)["memory"] / MI
    require(
        search.replicas * booked <= FREE_ON_LARGE,
        f"each pod reserves {booked:.0f}Mi, and {search.replicas} of them do not fit in "
        f"{FREE_ON_LARGE}Mi. Which containers run at the same time? Do they have to?",
    )
    review.require_available(search, 1)
    review.require_running(search)
    review.require_rolls_out(
        "search", "large-1 has no room for a third pod, so an old one must go first."
    )
    return "Two `search` pods share large-1, and one keeps running during a rollout."


def release_day(review: Review) -> str:
    review.allow(taints=PAYMENTS)
    checkout, reports = review.workload("checkout"), review.workload("reports")
    review.require_open(checkout, PAYMENTS, "its own pool")
    unguarded = [node for node in PAYMENTS if node in reports.allowed_nodes]
    require(
        not unguarded,
        f"nothing keeps other pods off {' and '.join(unguarded)}. "
        "The scheduler does not know that the free room is meant for `checkout`.",
    )
    require(
        not set(reports.nodes) & set(PAYMENTS),
        "other pods cannot enter the pool now, but `reports` is already there. "
        "NoSchedule moves no pod.",
    )
    review.require_running(reports)
    review.require_running(checkout)
    review.require_rolls_out("checkout", "One node of the pool needs 600Mi free.")
    return "The rollout has finished, and the pool's free room is kept for the next one."


def hidden_requests(review: Review) -> str:
    review.allow(resize="gallery")
    gallery = review.workload("gallery")
    review.require_requests(gallery, {"cpu": 100})
    # Only a stored pod has all that admission adds.
    newest = [pod for pod in gallery.pods if pod not in gallery.outdated]
    needs = {"gallery": 832, "logs": 32, "mesh-proxy": 64}
    for pod in newest:
        _require_memory(pod["spec"], needs, together=sum(needs.values()))
        for name in needs:
            require(
                _keeps_running(pod["spec"], _containers(pod["spec"])[name]),
                f"`{name}` is an init container now, and it has to run as long as the pod does.",
            )
        booked = requests_of(pod)["memory"] / MI
        require(
            booked <= 974,
            f"the stored pod requests {booked:.0f}Mi, and a worker has 974Mi. "
            "Admission changed the pod: see `kubectl get pods -o yaml`.",
        )
    review.require_running(gallery)
    return "`gallery` runs with its proxy, and each container requests what it needs."


def database_down(review: Review) -> str:
    review.allow("db", remove="tunnel")
    db = review.workload("db")
    review.require_running(db)
    if db.obj["spec"]["strategy"] != review.original("db").obj["spec"]["strategy"]:
        recreate = """'{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'"""
        review.require_rolls_out(
            "db",
            "The old pod holds the port, so it has to go first. "
            f"To undo it: `kubectl patch deployment db -p {recreate}`",
        )
    return "`db` runs on store-1, with its data and its port."
