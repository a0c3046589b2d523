"""Changes to what a pod asks of its neighbours: spread, affinity and anti-affinity."""

from collections.abc import Callable, Iterator

from lab_helpers.model.objects import Obj, labels_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.plugins.inter_pod_affinity import NOT_NEAR, TOO_NEAR, PodTerm
from lab_helpers.scheduler.plugins.pod_topology_spread import Spread
from lab_helpers.tools.explain.fixes.step import FixStep, Risk, StepKind

_CONSTRAINTS = "topologySpreadConstraints"


def neighbour_changes(cycle: Cycle, node: Obj, failure: Failure) -> Iterator[FixStep]:
    if failure.rule == "PodTopologySpread":
        yield from _spread_changes(cycle, *failure.about)
    elif failure.reason == NOT_NEAR:
        warning = "The pod may then run far from the pods that it wants to be near."
        yield _soften("podAffinity", "pod affinity", failure.about, warning)
    elif failure.reason == TOO_NEAR:
        term = failure.about[0]
        is_replica = term.selector.matches(labels_of(cycle.pod))
        who = "replicas" if is_replica else "pods that should be apart"
        warning = f"Gives up availability: {who} may then share a `{term.topology_key}`."
        yield _soften("podAntiAffinity", "anti-affinity", term, warning)


def _spread_changes(cycle: Cycle, spread: Spread, skew: int | None) -> Iterator[FixStep]:
    key, constraint = spread.topology_key, spread.constraint
    index = cycle.spec[_CONSTRAINTS].index(constraint)
    over = f"the spread over `{key}`"
    uneven = "Gives up availability: losing one domain may then take more of the pods."

    def setting(**fields: object) -> Callable[[Obj], None]:
        return lambda spec: spec[_CONSTRAINTS][index].update(fields)

    def soften(spec: Obj) -> None:
        # A pod may have only one soft constraint for each key.
        if sum(other["topologyKey"] == key for other in spec[_CONSTRAINTS]) > 1:
            del spec[_CONSTRAINTS][index]
        else:
            spec[_CONSTRAINTS][index].pop("minDomains", None)
            spec[_CONSTRAINTS][index]["whenUnsatisfiable"] = "ScheduleAnyway"

    if skew is not None:
        if constraint.get("nodeTaintsPolicy") != "Honor" and not spread.lacks_domains:
            title = f"Leave tainted nodes out of {over}"
            warning = "A domain that is drained or down stops counting, so pods crowd the others."
            yield FixStep(
                "honor-taints", title, Risk.SLIGHT, warning, setting(nodeTaintsPolicy="Honor")
            )
        if spread.lacks_domains and spread.counts:
            domains = len(spread.counts)
            title = f"Lower minDomains to {domains} in {over}"
            yield FixStep("min-domains", title, Risk.SLIGHT, uneven, setting(minDomains=domains))
        title = f"Raise maxSkew to {skew} in {over}"
        yield FixStep("max-skew", title, Risk.WEAKENS_THE_POD, uneven, setting(maxSkew=skew))
    yield FixStep("soften-spread", f"Make {over} a preference", Risk.AFFECTS_OTHERS, uneven, soften)


def _soften(kind: str, words: str, term: PodTerm, warning: str) -> FixStep:
    def edit(spec: Obj) -> None:
        affinity = spec["affinity"][kind]
        affinity[REQUIRED].remove(term.source)
        soft = {"weight": 100, "podAffinityTerm": term.source}
        affinity[PREFERRED] = [*(affinity.get(PREFERRED) or ()), soft]

    title = f"Make the {words} for {term} a preference"
    name: StepKind = "soften-affinity" if kind == "podAffinity" else "soften-anti-affinity"
    return FixStep(name, title, Risk.WEAKENS_THE_POD, warning, edit)
