"""Where a pod's spec came from: what its template says, and what admission added on the way."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lab_helpers.model.admission import DEFAULT_TOLERATIONS
from lab_helpers.model.objects import (
    Obj,
    annotations_of,
    condition_of,
    containers_in,
    controller_of,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.owners import ObjectRef, owner_chain, pods_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.requests import container_requests
from lab_helpers.model.rollouts import current_revision, has_old_revision
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import add_daemon_tolerations
from lab_helpers.model.tolerations import tolerations_of
from lab_helpers.model.workloads import REVISION_HASH, TEMPLATE_HASH, pod_spec_path
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER

WEBHOOK = "an admission webhook or policy"
# Read by the PodNodeSelector admission plugin, and by OpenShift's own.
_NAMESPACE_SELECTORS = ("scheduler.alpha.kubernetes.io/node-selector", "openshift.io/node-selector")
REQUIRED_NODE_AFFINITY = ("affinity", "nodeAffinity", REQUIRED)
_RULES = (
    REQUIRED_NODE_AFFINITY,
    ("affinity", "nodeAffinity", PREFERRED),
    ("affinity", "podAffinity"),
    ("affinity", "podAntiAffinity"),
    ("topologySpreadConstraints",),
    ("hostNetwork",),
    ("schedulerName",),
)


def as_written(value: Any) -> Any:
    """Without what the API server added, which would be wrong to put in a template."""
    if isinstance(value, list):
        return [as_written(item) for item in value if item not in DEFAULT_TOLERATIONS]
    if not isinstance(value, dict):
        return value
    written = {key: as_written(item) for key, item in value.items() if item not in ([], None)}
    merged = (value.get("matchLabelKeys") or []) + (value.get("mismatchLabelKeys") or [])
    if merged and (selector := written.get("labelSelector")):
        expressions = selector.pop("matchExpressions", ())
        if own := [expression for expression in expressions if expression["key"] not in merged]:
            selector["matchExpressions"] = own
    return written


def revision_of(pod: Obj) -> str | None:
    labels = labels_of(pod)
    return labels.get(TEMPLATE_HASH) or labels.get(REVISION_HASH)


@dataclass(frozen=True, eq=False)
class Origin:
    snapshot: Snapshot
    pod: Obj
    workload: ObjectRef | None

    @property
    def kind(self) -> str:
        """Of the object that a patch is for."""
        return self.workload.kind if self.workload else "Pod"

    @cached_property
    def stored_workload(self) -> Obj | None:
        return self._stored(self.workload)

    @cached_property
    def replicas(self) -> list[Obj]:
        """The pods that its workload counts, of every revision."""
        return list(
            filter(is_active, pods_of(self.snapshot, self.workload) if self.workload else ())
        )

    @cached_property
    def running(self) -> list[Obj]:
        return [pod for pod in self.replicas if self.snapshot.get("Node", node_of(pod) or "")]

    @cached_property
    def refusal(self) -> str | None:
        """The API server's words, if it refuses the pods of today's template."""
        if not (workload := self.stored_workload):
            return None
        # A Deployment goes on repeating the refusal of a revision that has since been corrected.
        newest = [
            replica_set
            for replica_set in self.snapshot.of_kind("ReplicaSet", namespace_of(workload))
            if (controller_of(replica_set) or {}).get("name") == name_of(workload)
            and _spec_in(replica_set) == _spec_in(workload)
        ]
        refused = (condition_of(maker, "ReplicaFailure") for maker in newest or [workload])
        return next((str(condition.get("message")) for condition in refused if condition), None)

    def is_below_partition(self, pod: Obj) -> bool:
        """Its StatefulSet makes it from the old template, whatever the new one says."""
        spec = (self.stored_workload or {}).get("spec")
        partition = _at(spec, ("updateStrategy", "rollingUpdate", "partition")) or 0
        first = _at(spec, ("ordinals", "start")) or 0  # the partition counts from it
        name = labels_of(pod).get("statefulset.kubernetes.io/pod-name") or name_of(pod)
        ordinal = name.rpartition("-")[2]
        return ordinal.isdecimal() and 0 <= int(ordinal) - first < partition

    @cached_property
    def operator(self) -> str | None:
        """A custom controller above the pod or its workload, such as "Kafka `events`"."""
        owners = owner_chain(self.snapshot, self.pod)
        if owners and owners[-1] != self.workload:
            return f"{owners[-1].kind} `{owners[-1].name}`"
        above = self.stored_workload and controller_of(self.stored_workload)
        return f"{above['kind']} `{above['name']}`" if above else None

    @cached_property
    def is_outdated(self) -> bool:
        """Whether its workload has had a new template since."""
        workload = self.stored_workload
        if not workload or not controller_of(self.pod):
            return False
        if self.kind == "Deployment":
            today = _spec_in(workload)
            return bool(self._makers_spec and today and self._makers_spec != today)
        is_known = current_revision(workload) and REVISION_HASH in labels_of(self.pod)
        return bool(is_known and _spec_in(workload) and has_old_revision(self.pod, workload))

    @cached_property
    def template(self) -> Obj | None:
        """The spec that this very pod was made from, if it was read."""
        return None if self.is_outdated and self.kind != "Deployment" else self._makers_spec

    @cached_property
    def _makers_spec(self) -> Obj | None:
        owners = owner_chain(self.snapshot, self.pod)
        return _spec_in(self._stored(owners[0]) if owners else self.stored_workload)

    @cached_property
    def imposed_labels(self) -> dict[str, str]:
        """For each key that admission puts in the nodeSelector, who does it."""
        selector = self.pod["spec"].get("nodeSelector") or {}
        written = self.template and (self.template.get("nodeSelector") or {})
        added = (
            key for key in selector if written is not None and written.get(key) != selector[key]
        )
        imposed = dict.fromkeys(added, WEBHOOK)
        name = namespace_of(self.pod)
        namespace = self.snapshot.get("Namespace", name) or {"metadata": {}}
        for annotation in _NAMESPACE_SELECTORS:
            for pair in (annotations_of(namespace).get(annotation) or "").split(","):
                key, _, value = map(str.strip, pair.partition("="))
                if selector.get(key) == value:
                    who = f"the annotation `{annotation}` of the namespace `{name}`"
                    imposed[key] = who
        for key in self._runtime.get("nodeSelector") or ():
            imposed[key] = f"the RuntimeClass `{self.pod['spec']['runtimeClassName']}`"
        return imposed

    def was_rewritten(self, rule: tuple[str, ...]) -> bool:
        if self.template is None:
            return False
        default = DEFAULT_SCHEDULER if rule == ("schedulerName",) else None
        now, written = (_at(spec, rule) or default for spec in (self.pod["spec"], self.template))
        return bool(as_written(now) != as_written(written))

    @cached_property
    def injected(self) -> set[str]:
        """The names of the containers that the template lacks, such as a mesh's proxy."""
        own = {c.get("name") for c in containers_in(self.template or self.pod["spec"])}
        return {
            c.get("name") or "" for c in containers_in(self.pod["spec"]) if c.get("name") not in own
        }

    def resized(self, resource: str) -> bool:
        """Whether admission overrode a request, as a vertical autoscaler does."""
        written = {c.get("name"): container_requests(c) for c in containers_in(self.template or {})}
        return any(
            written.get(c.get("name"), {}).get(resource) not in (None, amount)
            for c in containers_in(self.pod["spec"])
            if (amount := container_requests(c).get(resource))
        )

    def would_undo(self, before: Obj, after: Obj) -> bool:
        """Whether admission would take back this edit of the spec, or refuse the pod for it."""
        imposed = (("nodeSelector", key) for key in self.imposed_labels)
        theirs = (*imposed, *(rule for rule in _RULES if self.was_rewritten(rule)))
        return any(_at(before, path) != _at(after, path) for path in theirs) or any(
            old != new and old.get("name") in self.injected
            for old, new in zip(containers_in(before), containers_in(after), strict=True)
        )

    def for_the_template(self, spec: Obj) -> Obj:
        """A patch replaces all tolerations, so it must list the template's, and not admission's."""
        had = tolerations_of(self.pod)
        if (template := _spec_in(self.stored_workload)) is not None:
            written = template.get("tolerations") or []
        else:
            given: Obj = {"hostNetwork": True, "tolerations": []}
            if self.kind == "DaemonSet":
                add_daemon_tolerations(given)
            added = [
                *given["tolerations"],
                *DEFAULT_TOLERATIONS,
                *(self._runtime.get("tolerations") or ()),
            ]
            written = [toleration for toleration in had if toleration not in added]
        new = [t for t in spec.get("tolerations") or () if t not in had and t not in written]
        return spec | {"tolerations": [*written, *new]}

    @property
    def _runtime(self) -> Obj:
        runtime = self.snapshot.get("RuntimeClass", self.pod["spec"].get("runtimeClassName") or "")
        return (runtime or {}).get("scheduling") or {}

    def _stored(self, ref: ObjectRef | None) -> Obj | None:
        return self.snapshot.get(ref.kind, ref.name, ref.namespace) if ref else None


def _spec_in(workload: Obj | None) -> Obj | None:
    return _at(workload, pod_spec_path(workload["kind"])) or None if workload else None


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        value = (value or {}).get(key)
    return value
