"""What a report holds: pods, grouped by what keeps them where they are."""

import json
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from lab_helpers.model.autoscaler_events import last_word_on
from lab_helpers.model.claims import claim_names_of, claims_of
from lab_helpers.model.objects import Obj, containers_in, key_of, labels_of, name_of, namespace_of
from lab_helpers.model.owners import ObjectRef
from lab_helpers.scheduler.plugins.dynamic_resources import claims_to_satisfy
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.roots.gangs import gang_of
from lab_helpers.tools.explain.roots.zones import zones_of

# Only the nodes' own labels, taints and cordons decide these, never where other pods went.
STATIC_RULES = ("NodeUnschedulable", "NodeName", "TaintToleration", "NodeAffinity")


@dataclass(frozen=True)
class Cause:
    """Pods that are in the same position, and the explanation of the first of them."""

    pods: list[str]
    explanation: Explanation


def by_cause(pods: list[Obj], about: Callable[..., Explanation]) -> list[Cause]:
    """Largest first. Replicas that ask for the same are judged only once."""
    replicas: dict[str, list[Obj]] = {}
    for pod in pods:
        replicas.setdefault(demands_of(pod), []).append(pod)
    causes: dict[Hashable, Cause] = {}
    for alike in replicas.values():
        explanation = about(alike[0])
        cause = causes.setdefault(_cause_of(explanation), Cause([], explanation))
        cause.pods.extend(map(key_of, alike))
    return sorted(
        causes.values(), key=lambda cause: (-len(cause.pods), str(_cause_of(cause.explanation)))
    )


def by_hold_up(placed: Iterable[Explanation]) -> list[Cause]:
    causes: dict[str, Cause] = {}
    for explanation in placed:
        if why := explanation.hold_up:
            causes.setdefault(why, Cause([], explanation)).pods.append(explanation.name)
    return [causes[why] for why in sorted(causes)]


def demands_of(pod: Obj) -> str:
    spec = pod["spec"]
    containers = [
        [container.get(key) for key in ("resources", "ports", "restartPolicy")]
        for container in containers_in(spec)
    ]
    # Each pod's service account token is a projected volume with a name of its own.
    volumes = [volume for volume in spec.get("volumes") or () if "projected" not in volume]
    has_own_claim = any("ephemeral" in volume for volume in volumes)
    nominated = (pod.get("status") or {}).get("nominatedNodeName")
    rest = spec | {
        "containers": containers,
        "initContainers": len(spec.get("initContainers") or ()),
    }
    identity = name_of(pod) if has_own_claim or nominated else claim_names_of(pod)
    return json.dumps([namespace_of(pod), labels_of(pod), rest | {"volumes": volumes}, identity])


def _cause_of(explanation: Explanation) -> Hashable:
    verdict = explanation.verdict
    if verdict.blockers:
        return tuple(blocker.detail for blocker in verdict.blockers)
    findings = {
        failure.detail if failure.rule in STATIC_RULES or not failure.certain else failure.reason
        for node in verdict.nodes
        for failure in (*node.failures, *node.doubts)
        if failure.rule == node.first_rule or not failure.certain
    }
    return tuple(sorted(verdict.reasons.items())), tuple(sorted(findings)), _ties_of(explanation)


def _ties_of(explanation: Explanation) -> Hashable:
    """What makes the root cause differ between pods that fail the same filters."""
    snapshot, pod = explanation.snapshot, explanation.pod
    zones = [tuple(zones_of(claim.volume)) for claim in claims_of(snapshot, pod)]
    devices = [claim.template_name or claim.name for claim in claims_to_satisfy(snapshot, pod)]
    word = last_word_on(snapshot, pod)
    return *filter(None, zones), *devices, word and word.message, gang_of(snapshot, pod) is None


@dataclass(frozen=True, repr=False)
class ReportData:
    target: ObjectRef | None
    title: str
    """Empty for one pod, whose explanation has a headline."""
    causes: list[Cause]
    placed: list[Explanation] = field(default_factory=list)
    """A workload's pods that have a node, in the order in which they were placed."""
    notes: list[str] = field(default_factory=list)
    held_up: list[Cause] = field(default_factory=list)
    """Pods that have a node, and can't run there."""

    @property
    def explanation(self) -> Explanation:
        """Of the pod. For a workload: of a pod that waits, or else of the next it would make."""
        if not self.causes:
            raise LookupError("No pod is waiting, so there is nothing to explain.")
        return self.causes[0].explanation
