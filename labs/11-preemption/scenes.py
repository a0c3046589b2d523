"""Nodes join the pool one at a time, so that each tenant has only one place to go."""

from lab_helpers.course.authoring import HOSTNAME, PREFERRED, Obj, Stage


def _tenant(stage: Stage, name: str, priority: str | None, cpu: str, replicas: int = 1) -> Obj:
    tenant = stage.manifest("tenant.yaml")
    spec, labels = tenant["spec"], {"app": name}
    tenant["metadata"]["name"] = name
    spec["replicas"] = replicas
    spec["selector"]["matchLabels"] = spec["template"]["metadata"]["labels"] = labels
    pod = spec["template"]["spec"]
    pod["containers"][0]["name"] = name
    pod["containers"][0]["resources"]["requests"]["cpu"] = cpu
    if priority:
        pod["priorityClassName"] = priority
    return tenant


def _checkout(stage: Stage) -> Obj:
    """With no pod yet. The notebook scales it up."""
    return _tenant(stage, "checkout", "high", "700m", replicas=0)


def _grow_pool(stage: Stage) -> None:
    stage.label("worker-b1", "pool", "shop")


def setup(stage: Stage) -> None:
    stage.label("worker-a1", "pool", "shop")
    stage.apply("classes.yaml")


def full_pool(stage: Stage) -> None:
    stage.apply(_tenant(stage, "reports", "low", "300m", 2), _tenant(stage, "mailer", None, "100m"))
    _grow_pool(stage)
    stage.apply(_tenant(stage, "search", "medium", "700m"))


def after_preemption(stage: Stage) -> None:
    full_pool(stage)
    stage.apply(_tenant(stage, "checkout", "high", "700m"))


def spare_node(stage: Stage) -> None:
    checkout = _checkout(stage)
    full_node = {"key": HOSTNAME, "operator": "In", "values": ["worker-a1"]}
    term = {"weight": 100, "preference": {"matchExpressions": [full_node]}}
    checkout["spec"]["template"]["spec"]["affinity"] = {"nodeAffinity": {PREFERRED: [term]}}
    stage.apply(_tenant(stage, "reports", "low", "700m"), checkout)
    _grow_pool(stage)


def slow_exit(stage: Stage) -> None:
    stage.apply("export.yaml", _checkout(stage))


def one_node(stage: Stage) -> None:
    stage.apply(_tenant(stage, "reports", "low", "700m"), _checkout(stage))


def budgeted(stage: Stage) -> None:
    stage.apply(_tenant(stage, "reports", "low", "700m"), _checkout(stage), "budget.yaml")
    _grow_pool(stage)
    stage.apply(_tenant(stage, "search", "medium", "700m"))


def placeholder(stage: Stage) -> None:
    stage.apply(
        "placeholder-class.yaml",
        _tenant(stage, "headroom", "placeholder", "700m"),
        _tenant(stage, "reports", "low", "700m", replicas=0),
    )


def again_and_again(stage: Stage) -> None:
    stage.apply("previews-class.yaml", _tenant(stage, "reports", "low", "400m", 2))
    _grow_pool(stage)
    stage.apply(_tenant(stage, "preview", "previews", "700m"))


def headroom(stage: Stage) -> None:
    _grow_pool(stage)
    stage.apply(_tenant(stage, "web", None, "400m", 2))


def storefront(stage: Stage) -> None:
    stage.apply(_tenant(stage, "reports", "low", "400m", 2))
    stage.apply(_tenant(stage, "storefront", None, "700m"))


def payments(stage: Stage) -> None:
    stage.apply(_tenant(stage, "reports", "low", "350m", 2), "cache.yaml")
    stage.apply("payments.yaml")
