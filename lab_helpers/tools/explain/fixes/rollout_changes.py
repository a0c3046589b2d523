"""A Deployment whose new pod waits for the place of an old one."""

import json
from collections.abc import Iterator

from lab_helpers.model.objects import Obj, controller_of, is_ready, is_terminating
from lab_helpers.model.owners import owner_chain, pods_of
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.plugins.inter_pod_affinity import pod_terms
from lab_helpers.tools.explain.fixes.step import FixStep, Risk


def roll_over(cycle: Cycle, obstacle: Obj) -> Iterator[FixStep]:
    """Deleting the old pod is no cure: its ReplicaSet would make another."""
    snapshot, pod = cycle.snapshot, cycle.stored
    owner = owner_chain(snapshot, pod)[-1:] if pod else []
    if not pod or not owner or owner != owner_chain(snapshot, obstacle)[-1:]:
        return
    target = owner[0]
    deployment = snapshot.get("Deployment", target.name, target.namespace)
    if target.kind != "Deployment" or deployment is None or is_terminating(obstacle):
        return
    spec = deployment["spec"]
    # A fellow replica becomes an old pod when the template changes. That gains a place only if
    # the change is to the anti-affinity that kept the two apart.
    was_softened = len(pod_terms(cycle.pod, "podAntiAffinity")) < len(
        pod_terms(pod, "podAntiAffinity")
    )
    is_older = controller_of(obstacle) != controller_of(pod)
    if not (is_older or was_softened) or (spec.get("strategy") or {}).get("type") == "Recreate":
        return

    available = sum(is_ready(p) and not is_terminating(p) for p in pods_of(snapshot, target))
    allowed = max(0, spec.get("replicas", 1) - available) + 1
    patch = {"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": allowed}}}}
    compact = json.dumps(patch, separators=(",", ":"))
    yield FixStep(
        "max-unavailable",
        f"Let the rollout take an old pod down first, with maxUnavailable {allowed}",
        Risk.SLIGHT,
        "Gives up availability: fewer replicas serve during each rollout.",
        deletes=(obstacle,),
        commands=(("patch", "deployment", target.name, "-n", target.namespace, "-p", compact),),
    )
