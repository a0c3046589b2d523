"""The answer to "why?" for a pod, for a workload, or for all the pods that wait."""

import json
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lab_helpers.model.claims import claim_names_of
from lab_helpers.model.objects import (
    Obj,
    condition_of,
    key_of,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.owners import ObjectRef, Ownership, pods_of
from lab_helpers.model.pod_state import is_active, is_waiting
from lab_helpers.model.rollouts import creation_failure
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.text.wording import counted
from lab_helpers.tools.explain.explanation import Explanation
from lab_helpers.tools.explain.placed import was_rejected
from lab_helpers.tools.explain.scores import last_attempt
from lab_helpers.tools.explain.targets import find

JSON_VERSION = 1
_RECENT = 50
# Only the nodes' own labels, taints and cordons decide these, never where other pods went.
STATIC_RULES = ("NodeUnschedulable", "NodeName", "TaintToleration", "NodeAffinity")


@dataclass(frozen=True)
class Cause:
    """Pods that are in the same position, and the explanation of the first of them."""

    pods: list[str]
    explanation: Explanation


@dataclass(frozen=True, repr=False)
class Report:
    target: ObjectRef | None
    title: str
    """Empty for one pod, whose explanation has a headline."""
    causes: list[Cause]
    placed: list[Explanation] = field(default_factory=list)
    """A workload's pods that have a node, in the order in which they were placed."""
    notes: list[str] = field(default_factory=list)

    @property
    def explanation(self) -> Explanation:
        """Of the pod. For a workload: of a pod that waits, or else of the next it would make."""
        if not self.causes:
            raise LookupError("No pod is waiting, so there is nothing to explain.")
        return self.causes[0].explanation

    def summary(self) -> str:
        """A few lines that do not depend on ties, generated names or the backend."""
        from lab_helpers.tools.explain.render.summary import render

        return render(self)

    def text(self, width: int = 100) -> str:
        from lab_helpers.tools.explain.render.text import render

        return render(self, width)

    def html(self) -> str:
        from lab_helpers.tools.explain.render.html import render

        return render(self)

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {"version": JSON_VERSION}
        if self.target:
            result |= self.explanation.to_json()
        result["notes"] = [*result.get("notes", ()), *self.notes]
        if self.target is None:
            result["groups"] = [{"pods": c.pods} | c.explanation.to_json() for c in self.causes]
        elif self.target.kind != "Pod":
            result["workload"] = f"{self.target.kind.lower()}/{self.target.name}"
            result["waiting"] = [pod for cause in self.causes for pod in cause.pods]
            result["placed"] = {placed.name: node_of(placed.pod) for placed in self.placed}
        return result

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return self.html()


def explain(
    snapshot: Snapshot,
    target: str | None = None,
    log: str | None = None,
    *,
    namespace: str | None = None,
    kubectl: str = "kubectl",
) -> Report:
    """Explain a pod, a workload ("web" or "deployment/web"), or every unscheduled pod.

    `log` is the scheduler's, for scores. `kubectl` is how the fixes' commands begin.
    """
    about = partial(Explanation, snapshot, log=log, kubectl=kubectl)
    if target is None:
        pods = snapshot.of_kind("Pod", namespace)
        waiting = sorted(filter(is_waiting, pods), key=key_of)
        causes = by_cause(waiting, about)
        title = f"{counted(len(waiting), 'unscheduled pod')}, {counted(len(causes), 'cause')}."
        nothing = "None of the pods that were read is" if "Pod" in snapshot.unread else "No pod is"
        report = Report(None, title if waiting else f"{nothing} waiting for a node.", causes)
    else:
        found = find(snapshot, target, namespace or "default")
        if found.kind == "Pod" and (pod := snapshot.get("Pod", found.name, found.namespace)):
            report = Report(found, "", [Cause([key_of(pod)], about(pod))])
        else:
            report = _explain_workload(snapshot, found, about)
    return replace(report, notes=[*report.notes, *snapshot.notes])


def _explain_workload(
    snapshot: Snapshot, target: ObjectRef, about: Callable[..., Explanation]
) -> Report:
    pods = pods_of(snapshot, target)
    waiting = list(filter(is_waiting, pods))
    live = [about(p) for p in pods if node_of(p) and is_active(p)]
    placed = [explanation for explanation in live if explanation.is_placed]
    if placed and (log := placed[0].log):
        # Replicas are created within one second, so only the log knows which was placed first.
        placed[-_RECENT:] = sorted(placed[-_RECENT:], key=lambda e: last_attempt(log, e.pod))
    title = f"{target}: {counted(len(placed), 'pod')} placed, {len(waiting) or 'none'} waiting."
    workload = snapshot.get(target.kind, target.name, target.namespace)
    notes = []
    # Ownership indexes every pod, so it is built only for a workload that reports a refusal.
    refused = workload if workload and condition_of(workload, "ReplicaFailure") else None
    if failure := refused and creation_failure(refused, Ownership(snapshot)):
        notes.append(f"Some of its pods cannot even be created: {failure.get('message')}")
    if rejected := Counter(pod["status"].get("reason") for pod in pods if was_rejected(pod)):
        reasons = ", ".join(f"{number} {reason}" for reason, number in rejected.most_common())
        notes.append(f"Kubelets have rejected some of its pods: {reasons}.")

    if waiting:
        causes = by_cause(waiting, about)
    elif workload:
        causes = [Cause([], about(pod_from_template(snapshot, workload), template_of=target))]
    else:
        notes.append(f"The {target.kind} itself was not read, so its newest pod stands in for it.")
        causes = [Cause([], about(pods[-1]))]
    return Report(target, title, causes, placed, notes)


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


def demands_of(pod: Obj) -> str:
    spec = pod["spec"]
    containers = [
        [container.get(key) for key in ("resources", "ports", "restartPolicy")]
        for container in (*spec.get("containers", ()), *(spec.get("initContainers") or ()))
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
    return tuple(sorted(verdict.reasons.items())), tuple(sorted(findings))
