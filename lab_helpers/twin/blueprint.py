"""From a snapshot to the objects of its twin, and an account of what was left out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lab_helpers.cluster.install.programs import KUBERNETES_VERSION
from lab_helpers.model.objects import (
    Obj,
    containers_in,
    controller_of,
    is_finished,
    key_of,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    taints_of,
)
from lab_helpers.model.providers import autoscaler_of, unseen_autoscaler_of
from lab_helpers.model.quantities import count_of
from lab_helpers.model.selectors import Selector
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.profiles import (
    DEFAULT_SCHEDULER,
    has_default_filters,
    is_for_fargate,
    scheduler_name,
)
from lab_helpers.text.wording import counted, listed
from lab_helpers.twin.classes import priority_classes, runtime_classes
from lab_helpers.twin.newer_fields import NewerFields
from lab_helpers.twin.nodes import node_copy
from lab_helpers.twin.stripping import bare_copy, pick
from lab_helpers.twin.volumes import Volumes
from lab_helpers.twin.workloads import ABSENT_OWNER, Workloads, key_of_owner

_ALWAYS = {
    "secrets": "Secrets, ConfigMaps, environment values, commands, probes and most annotations "
    "were not copied. No container runs. "
    "A new pod is ready at once, unless the other pods of its workload are not ready.",
    "webhooks": "Admission webhooks, policies and quotas were not copied, so a new pod is as its "
    "template says.",
    "scheduler-profile": f"The scheduler is Kubernetes {KUBERNETES_VERSION} with the default "
    "profile. A custom scheduler's profile can't be read from a cluster.",
    "autoscalers": "No autoscaler adds nodes or replicas, no CronJob fires, and no volume is "
    "provisioned.",
}


@dataclass(frozen=True)
class Blueprint:
    objects: list[Obj]
    left_out: dict[str, str]  # a code, and a sentence
    autoscaler: str | None = None  # what may add nodes to the source
    from_devices: list[str] = field(default_factory=list)  # resources that no node advertises
    last_tries: list[str] = field(default_factory=list)  # Jobs that fail if they lose a pod
    is_partial: bool = False

    @property
    def cautions(self) -> list[str]:
        """What was left out of this cluster in particular, and a line for the rest."""
        own = [sentence for code, sentence in self.left_out.items() if code not in _ALWAYS]
        return [*own, "A twin has no webhook, autoscaler or custom scheduler profile."]


def blueprint_of(source: Snapshot, taints: Sequence[Obj] = ()) -> Blueprint:
    """`taints` are those that nodes will get later."""
    workloads = Workloads(source)
    pods, controllers = workloads.pods, list(workloads.copies.values())
    templates = [controller["spec"]["template"]["spec"] for controller in controllers]
    specs = [*(pod["spec"] for pod in pods), *templates]
    schedulers = _use_default_scheduler(pods, templates)
    runtimes = runtime_classes(source, specs)
    newer = NewerFields(source, [*taints, *(t for node in source.nodes for t in taints_of(node))])
    for runtime in (each for each in runtimes if "scheduling" in each):
        runtime["scheduling"] = dict(runtime["scheduling"])
        newer.rewrite(runtime["scheduling"])
    for spec in specs:
        newer.rewrite(spec)
    volumes = Volumes(source, pods)
    objects = [
        *map(node_copy, source.nodes),
        *priority_classes(source, specs),
        *runtimes,
        *volumes.objects,
        *controllers,
        *pods,
        *(_budget(budget, pods) for budget in source.of_kind("PodDisruptionBudget")),
        *(bare_copy(limits) | pick(limits, "spec") for limits in source.of_kind("LimitRange")),
    ]
    used = {obj["metadata"]["namespace"] for obj in objects if "namespace" in obj["metadata"]}
    names = sorted(used | set(map(name_of, source.of_kind("Namespace"))))
    return Blueprint(
        [*(_namespace(source, name) for name in names), *objects],
        _ALWAYS | dict([*_omissions(source, workloads, volumes, schedulers), *newer.omissions()]),
        _autoscaler(source),
        newer.from_devices,
        [key_of(job) for job in source.of_kind("Job") if _is_last_try(job)],
        source.is_partial,
    )


def _use_default_scheduler(pods: list[Obj], templates: list[Obj]) -> set[str]:
    """In place of those that are known to run. Returns their names."""
    holders = [*pods, *({"spec": spec} for spec in templates)]
    # A scheduler that has placed no pod may not exist, and then its pods must go on waiting.
    running = (each for each in holders if has_default_filters(each) or node_of(each))
    names = {scheduler_name(each) for each in running if not is_for_fargate(each)}
    names.discard(DEFAULT_SCHEDULER)
    # With other filters than the default ones, a pod that waits may have a reason to.
    waiting = [pod["spec"] for pod in pods if not node_of(pod) and has_default_filters(pod)]
    for spec in (*templates, *waiting):
        if spec.get("schedulerName") in names:
            del spec["schedulerName"]
    return names


def _autoscaler(source: Snapshot) -> str | None:
    unseen = unseen_autoscaler_of(source)
    return autoscaler_of(source) or (unseen and f"an autoscaler of {unseen}")


def _is_last_try(job: Obj) -> bool:
    """An evicted pod counts against `backoffLimit`, unless a policy says otherwise."""
    spec, failed = job["spec"], (job.get("status") or {}).get("failed") or 0
    has_policy = spec.get("podFailurePolicy") or "backoffLimitPerIndex" in spec
    return not has_policy and "backoffLimit" in spec and failed >= spec["backoffLimit"]


def _namespace(source: Snapshot, name: str) -> Obj:
    made = bare_copy(
        source.get("Namespace", name) or {"kind": "Namespace", "metadata": {"name": name}}
    )
    # Pod security would refuse the copies, which have no securityContext.
    labels = {k: v for k, v in labels_of(made).items() if not k.startswith("pod-security.")}
    made["metadata"]["labels"] = labels
    return made


def _budget(budget: Obj, pods: list[Obj]) -> Obj:
    spec = pick(budget["spec"], "selector minAvailable maxUnavailable unhealthyPodEvictionPolicy")
    selector, namespace = Selector.parse(spec.get("selector")), namespace_of(budget)
    unmanaged = (p for p in pods if (controller_of(p) or {}).get("apiVersion") == ABSENT_OWNER)

    def covers(pod: Obj) -> bool:
        return namespace_of(pod) == namespace and selector.matches(labels_of(pod))

    # The controller asks a pod's owner for its size. If that is absent, it allows no eviction.
    if any(map(covers, unmanaged)):
        size = (budget.get("status") or {}).get("expectedPods") or sum(map(covers, pods))
        if "maxUnavailable" in spec:
            most = math.ceil(count_of(spec.pop("maxUnavailable"), size))
            spec["minAvailable"] = max(0, size - most)
        elif "minAvailable" in spec:
            spec["minAvailable"] = math.ceil(count_of(spec["minAvailable"], size))
    return bare_copy(budget) | {"spec": spec}


def _omissions(
    source: Snapshot, workloads: Workloads, volumes: Volumes, schedulers: set[str]
) -> Iterator[tuple[str, str]]:
    live = [pod for pod in source.pods if not is_finished(pod)]
    if schedulers:
        names = listed(sorted(schedulers))
        yield "other-schedulers", f"The default scheduler places new pods in place of: {names}."
    if workloads.unmanaged:
        kinds = listed(sorted(workloads.unmanaged), 6)
        yield (
            "operators",
            f"Pods stay in place, but are not replaced, where no owner runs: {kinds}.",
        )
    if unready := sorted(set(workloads.unready)):
        yield (
            "unready",
            f"None of the newest pods is ready in {listed(unready)}. The twin assumes that their "
            "replacements are not ready either, so a rollout does not advance.",
        )
    if any(map(is_for_fargate, live)):
        yield "fargate", "Fargate does not run in the twin, so its new pods stay Pending there."
    if workloads.rebuilt:
        count = counted(len(workloads.rebuilt), "ReplicaSet")
        yield "replica-sets", f"{count} not in the source had to be rebuilt from the pods."
    if volumes.invented:
        claims = listed(volumes.invented)
        yield (
            "volumes",
            f"The volumes of these claims were not read, so they tie no pod to a node: {claims}.",
        )
    if injected := sorted(_injected(workloads)):
        names = listed(injected)
        yield "sidecars", f"Running pods have containers that new ones will lack: {names}."
    if any(pod["spec"].get("resourceClaims") for pod in live):
        yield "resource-claims", "Resource claims were not copied, so they tie no pod to a node."
    if any("ephemeral" in v for pod in live for v in pod["spec"].get("volumes") or ()):
        yield "ephemeral-volumes", "Ephemeral volumes are assumed to be available on every node."
    if strays := len(live) - len(workloads.pods):
        yield "strays", f"Left out, since their node does not exist: {counted(strays, 'pod')}."
    if "PodDisruptionBudget" in source.unread:
        yield "budgets", "No disruption budgets were read. If there are any, add `pdb` to the dump."
    if source.notes:
        yield "source", " ".join(source.notes)


def _injected(workloads: Workloads) -> set[str]:
    def names(spec: Obj) -> set[str]:
        return {container["name"] for container in containers_in(spec)}

    owned = (
        (pod, workloads.copies.get(key_of_owner(pod) or ("", "", ""))) for pod in workloads.pods
    )
    return {
        name
        for pod, owner in owned
        if owner
        for name in names(pod["spec"]) - names(owner["spec"]["template"]["spec"])
    }
