"""Whether a cluster has places for all of a workload's replicas, and for its rollouts."""

from collections.abc import Iterator

from lab_helpers.model.objects import Obj, labels_of, name_of
from lab_helpers.model.ports import host_ports_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.selectors import PREFERRED, REQUIRED, affinity_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.inter_pod_affinity import REPELLED
from lab_helpers.scheduler.verdict import judge_cycle
from lab_helpers.text.wording import capitalised, counted, listed
from lab_helpers.tools.lint.flaw import PENDING, Flaw
from lab_helpers.tools.new_nodes import is_misspelt_key
from lab_helpers.tools.places import Bound, Places

_STALLS = "No old pod may go before a new one is ready, so every rollout stalls."
_LET_ONE_GO = "Set `maxUnavailable: 1`"
_HONOUR = "Set `nodeTaintsPolicy: Honor`, or select only the nodes that it can use."


def capacity_flaws(
    snapshot: Snapshot, workload: Obj, pod: Obj, own: list[Obj], allowed: list[Obj]
) -> Iterator[Flaw]:
    if workload["kind"] == "DaemonSet":
        yield from _daemon_surge(workload, pod)
        return
    unlabelled = list(_missing_keys(snapshot, pod, allowed))
    yield from unlabelled
    if any(flaw.severity == "error" for flaw in unlabelled):
        return
    places = Places(snapshot, pod, own, allowed)
    # A Job's other pods only wait their turn.
    replicas = 1 if workload["kind"] == "Pod" else workload["spec"].get("replicas", 1)
    stuck = _stuck(places, replicas)
    if not stuck and workload["kind"] == "Deployment" and not rollout_limits(workload)[1]:
        stuck = _stalled(places, replicas) or _repelled(snapshot, pod, own, places, replicas)
    yield from [stuck._replace(is_for_want_of_nodes=True)] if stuck else []
    for bound in places.bounds(places.usable):
        if bound.spread and not (stuck and stuck.path == bound.path):
            if (
                not bound.spread.lacks_domains
                and bound.spread.constraint.get("nodeTaintsPolicy") != "Honor"
            ):
                beyond = f"Beyond {counted(bound.most, 'replica')}, its pods stay Pending."
                yield Flaw("empty-domain", bound.path, _sentence(bound), _HONOUR, beyond, "warning")
        elif not bound.spread and bound.most == replicas > 1:
            yield Flaw(
                "no-spare-domain",
                bound.path,
                f"Its {replicas} replicas take every place: {bound.because}.",
                "Add a domain, run a replica fewer, or make the rule a preference.",
                "When one domain is lost or drained, its replica stays Pending.",
                "warning",
                is_for_want_of_nodes=True,
            )


def _sentence(bound: Bound) -> str:
    return f"{capitalised(bound.because)}."


def _tightest(bounds: Iterator[Bound]) -> Bound | None:
    return min(bounds, key=lambda bound: bound.most, default=None)


def _stuck(places: Places, replicas: int) -> Flaw | None:
    def left(most: float) -> str:
        return (
            f"At least {replicas - int(most)} of its {counted(replicas, 'pod')} will stay Pending."
        )

    bound = _tightest(places.bounds(places.usable))
    if bound and places.usable and bound.most < replicas:
        if bound.spread and not bound.spread.lacks_domains:
            return Flaw("empty-domain", bound.path, _sentence(bound), _HONOUR, left(bound.most))
        fix = "Run fewer replicas, add domains, or make the rule soft."
        return Flaw("too-few-domains", bound.path, _sentence(bound), fix, left(bound.most))
    most = min([places.room, *(bound.most for bound in places.bounds(places.roomy))])
    if most >= replicas:
        return None
    such_as = f" On one, {places.obstacles[0].detail}" if places.obstacles else ""
    return Flaw(
        "no-room",
        ("containers", 0, "resources"),
        f"The nodes that it may use can take {int(most)} of its pods now.{such_as}",
        "Ask for less, or give it more nodes.",
        left(most),
    )


def _stalled(places: Places, replicas: int) -> Flaw | None:
    def full(nodes: list[Obj]) -> Bound | None:
        bounds = places.bounds(nodes)
        return next((b for b in bounds if b.counts_old_pods and b.most == replicas), None)

    if bound := full(places.usable):
        is_port = bound.path == ("containers",)
        other = "" if is_port else ", or add `matchLabelKeys: [pod-template-hash]` to the rule"
        problem = f"A rollout needs a place for pod {replicas + 1}, but {bound.because}."
        return Flaw("rollout-deadlock", bound.path, problem, f"{_LET_ONE_GO}{other}.", _STALLS)
    if places.room == replicas or full(places.roomy):
        return Flaw(
            "no-surge-room",
            ("containers", 0, "resources"),
            f"The nodes that it may use have room for its {counted(replicas, 'pod')}, and no more.",
            f"{_LET_ONE_GO}, or free the room of one pod.",
            _STALLS,
        )
    return None


def _repelled(
    snapshot: Snapshot, pod: Obj, own: list[Obj], places: Places, replicas: int
) -> Flaw | None:
    """The running pods enforce their own anti-affinity, whatever the new template says."""
    if not own or len(own) > replicas:
        return None
    ours = set(map(id, own))
    verdict = judge_cycle(Cycle(snapshot, pod), only=list(map(name_of, places.usable)))
    if all(
        any(f.reason == REPELLED and ours & set(map(id, f.about)) for f in node.failures)
        for node in verdict.nodes
    ):
        problem = "The anti-affinity of its running pods keeps new ones off every node."
        return Flaw("rollout-deadlock", (), problem, f"{_LET_ONE_GO} for this rollout.", _STALLS)
    return None


def _daemon_surge(daemon_set: Obj, pod: Obj) -> Iterator[Flaw]:
    limits = (daemon_set["spec"].get("updateStrategy") or {}).get("rollingUpdate") or {}
    if limits.get("maxSurge") not in (None, 0, "0%") and (ports := host_ports_of(pod)):
        problem = f"With `maxSurge`, the new pod needs host port {ports[0]} while the old holds it."
        fix = f"{_LET_ONE_GO} and `maxSurge: 0`."
        yield Flaw("rollout-deadlock", ("containers",), problem, fix, _STALLS)


def _missing_keys(snapshot: Snapshot, pod: Obj, allowed: list[Obj]) -> Iterator[Flaw]:
    # Each rule, where it is, and whether it bars a node that lacks its key.
    rules = [
        (c, ("topologySpreadConstraints", n), c["whenUnsatisfiable"] == "DoNotSchedule")
        for n, c in enumerate(pod["spec"].get("topologySpreadConstraints") or ())
    ] + [
        (
            term.get("podAffinityTerm", term),
            ("affinity", kind, strength, n),
            (kind, strength) == ("podAffinity", REQUIRED),
        )
        for kind in ("podAffinity", "podAntiAffinity")
        for strength in (REQUIRED, PREFERRED)
        for n, term in enumerate(affinity_of(pod, kind).get(strength) or ())
    ]
    for rule, path, bars in rules:
        key = rule["topologyKey"]
        if not (bare := [name_of(node) for node in allowed if key not in labels_of(node)]):
            continue
        is_stuck = bars and len(bare) == len(allowed)
        harm = "It can't use them." if bars else "The rule does not hold there: pods can pile up."
        yield Flaw(
            "missing-topology-key",
            (*path, "topologyKey"),
            f"`{key}` is missing from {len(bare)} of the {len(allowed)} nodes that it may use: "
            f"{listed(bare)}.",
            "Correct the key, label those nodes, or require the label in node affinity.",
            PENDING if is_stuck else harm,
            "error" if is_stuck else "warning",
            is_for_want_of_nodes=is_stuck and not is_misspelt_key(key, snapshot),
        )
