"""Requirements on how a workload's pods stand to another's, wherever those go."""

from lab_helpers.course.checks.layouts import Imagined
from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.pod_rules import rules_of, selects_strangers
from lab_helpers.course.workload import SHORT_KEYS, Workload
from lab_helpers.model.objects import Obj, labels_of, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import copies_on
from lab_helpers.scheduler.plugins.inter_pod_affinity import selects
from lab_helpers.text.wording import listed

_NAME_LABEL = "kubernetes.io/metadata.name"


def require_follows(work: Workload, leader: Workload, key: str) -> None:
    """Its rules allow every node in a domain that has a pod of the leader, and no other."""
    workers = [name_of(node) for node in work.snapshot.nodes if leader.allows(node)]
    place = "on a node" if key == "node" else f"in a {key}"
    others = [obj for obj in work.snapshot.objects() if obj not in leader.all_pods]
    for homes in [*((node,) for node in workers), ()]:
        cluster = Snapshot([*others, *copies_on(homes, leader.template, "moved")])
        imagined = Imagined(work, cluster)
        near = [node for node in workers if any(_share(work, key, node, h) for h in homes)]
        when = f"with `{leader.name}` on {homes[0]}" if homes else f"with no `{leader.name}` pod"
        # One of its own pods may have stayed where the leader used to be.
        for own in [(), *((node,) for node in workers)]:
            far = [node for node in imagined.open_nodes(own) if node not in near]
            stayed = f" and a pod of its own on {own[0]}" if own else ""
            require(
                not far,
                f"{when}{stayed}, `{work.name}` could land on {listed(far)}. It may land only "
                f"{place} that has a `{leader.name}` pod.",
            )
        shut = [node for node in near if node not in imagined.open_nodes()]
        require(not shut, f"{when}, `{work.name}` could not use {listed(shut)}.")
    _require_no_lookalikes(work, leader)


def _require_no_lookalikes(work: Workload, leader: Workload) -> None:
    """A pod has to match all the required terms, so one narrow term is enough."""
    terms = [rule.term for rule in rules_of(work.template, "podAffinity", required=True)]
    require(
        not all(selects_strangers(term, leader.template) for term in terms),
        f"the rule of `{work.name}` selects more than `{leader.name}`, so another application's "
        "pod could attract it.",
    )
    new = {"metadata": {"name": "another-team", "labels": {_NAME_LABEL: "another-team"}}}
    cluster = Snapshot([*work.snapshot.of_kind("Namespace"), new | {"kind": "Namespace"}])
    for name in set(map(name_of, cluster.of_kind("Namespace"))) - {namespace_of(leader.obj)}:
        lookalike = {"metadata": {"namespace": name, "labels": labels_of(leader.template)}}
        require(
            not all(selects(term, lookalike, cluster) for term in terms),
            f"the rule of `{work.name}` looks in other namespaces too, so a pod there with the "
            f"labels of `{leader.name}` could attract it.",
        )


def require_drawn_to(work: Workload, other: Workload, key: str) -> None:
    """Its preferred pod affinity ranks the other's node above every node outside that domain."""
    rules = rules_of(work.template, "podAffinity", "podAntiAffinity", required=False)
    meant = [rule for rule in rules if selects(rule.term, other.template, work.snapshot)]
    alike = [r for r in rules if r.term.selector.matches(labels_of(other.template))]
    looks_elsewhere = " Its term looks for that pod in another namespace." if alike else ""
    require(
        meant,
        f"no preferred pod affinity draws `{work.name}` to `{other.name}`. The rule has to select "
        f"that pod, so that the rule still works when that pod moves.{looks_elsewhere}",
    )

    def pull(node: str, home: str) -> int:
        met = (rule for rule in meant if _share(work, rule.term.topology_key, node, home))
        return sum(rule.weight if rule.kind == "podAffinity" else -rule.weight for rule in met)

    is_torn = any(rule.kind == "podAntiAffinity" for rule in meant)
    cause = "Its anti-affinity to that pod cancels the preference."
    nodes = work.allowed_nodes
    for home in dict.fromkeys([*other.nodes, *nodes]):
        outside = (node for node in nodes if not _share(work, key, node, home))
        rivals = [node for node in outside if pull(node, home) >= pull(home, home)]
        require(
            not rivals,
            f"with `{other.name}` on {home}, `{work.name}` likes {listed(rivals)} as much. "
            + (cause if is_torn else "`topologyKey` says what counts as near."),
        )


def require_welcome_twice(work: Workload, other: Workload) -> None:
    """No rule between its own pods undoes that preference, once the first has landed."""
    soft = rules_of(work.template, "podAffinity", "podAntiAffinity", required=False)
    pull = sum(
        rule.weight if rule.kind == "podAffinity" else -rule.weight
        for rule in soft
        for pod in (other.template, work.template)
        if selects(rule.term, pod, work.snapshot)
    )
    require(
        pull > 0 and all(home in Imagined(work).open_nodes((home,)) for home in other.nodes),
        f"once one pod of `{work.name}` is beside `{other.name}`, its own rules send the next "
        "one away, although there is room.",
    )


def _share(work: Workload, key: str, *nodes: str) -> bool:
    found: list[Obj | None] = [work.snapshot.get("Node", name) for name in nodes]
    values = {labels_of(node).get(SHORT_KEYS.get(key, key)) for node in found if node}
    return len(values) == 1 and None not in values
