from lab_helpers.course.authoring import Observation, Stage, by_label, is_terminating, summary


def _waiting(stage: Stage, *names: str) -> str:
    """The names of the workloads that have a pod with no node."""
    return " ".join(name for name in names if stage.workload(name).unscheduled)


def _where(stage: Stage, *names: str) -> str:
    return ". ".join(by_label(stage.workload(name), "node") for name in names) + "."


def victims(stage: Stage) -> Observation:
    names = ("checkout", "mailer", "reports", "search")
    option = {"search": "a", "mailer reports": "b", "reports": "c"}.get(_waiting(stage, *names))
    return Observation(option, _where(stage, *names))


def nominated(stage: Stage) -> Observation:
    checkout, export = stage.workload("checkout"), stage.workload("export")
    seen = f"{by_label(checkout, 'node')}. {summary(export)}."
    if "worker-b1" not in checkout.allowed_nodes or not checkout.pods:
        return Observation(None, seen)
    if checkout.unscheduled:
        return Observation("a", seen)
    return Observation("c" if is_terminating(export.obj) else "b", seen)


def budget(stage: Stage) -> Observation:
    names = ("checkout", "reports", "search")
    option = {"search": "a", "checkout": "b", "reports": "c"}.get(_waiting(stage, *names))
    # Two victims are stopping at once, and `checkout` takes whichever node is free first.
    states = (f"`{name}` {'waits' if _waiting(stage, name) else 'runs'}" for name in names)
    return Observation(option, ", ".join(states) + ".", this_time=_where(stage, *names))


def preferred_node(stage: Stage) -> Observation:
    checkout, seen = stage.workload("checkout"), _where(stage, "checkout", "reports")
    if checkout.unscheduled:
        return Observation("c", seen)
    nodes = (*checkout.nodes, *stage.workload("reports").nodes)
    options: dict[tuple[str, ...], str] = {
        ("worker-a1", "worker-b1"): "a",
        ("worker-b1", "worker-a1"): "b",
    }
    return Observation(options.get(nodes), seen)


def taint(stage: Stage) -> Observation:
    names = ("checkout", "reports")
    if stage.workload("reports").allowed_nodes:
        return Observation(None, "worker-a1 has no taint.")
    option = {"reports": "a", "checkout reports": "b", "checkout": "c"}.get(_waiting(stage, *names))
    return Observation(option, _where(stage, *names))


def never(stage: Stage) -> Observation:
    names = ("checkout", "trainer")
    option = {"checkout": "a", "trainer": "b"}.get(_waiting(stage, *names))
    return Observation(option, _where(stage, *names))


def held_room(stage: Stage) -> Observation:
    names = ("headroom", "reports")
    option = {"reports": "a", "headroom": "b"}.get(_waiting(stage, *names))
    return Observation(option, _where(stage, *names))
