"""Workloads and pods, copied so that their controllers find nothing to do."""

import copy
from collections import Counter, defaultdict

from lab_helpers.manifests.conform import is_built_in
from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.marks import COPIED, UNREADY
from lab_helpers.model.objects import (
    MIRROR,
    Obj,
    annotations_of,
    condition_of,
    controller_of,
    is_finished,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    node_of,
)
from lab_helpers.model.owners import workload_of
from lab_helpers.model.selectors import unmerge_label_keys
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import (
    add_daemon_tolerations,
    follows_template,
    template_of,
    without_hash,
)
from lab_helpers.model.workloads import REVISION_HASH, TEMPLATE_HASH
from lab_helpers.scheduler.profiles import is_for_fargate
from lab_helpers.twin import stripping
from lab_helpers.twin.newer_fields import is_in_a_group
from lab_helpers.twin.readiness import is_starting, is_unready, makes_unready_pods
from lab_helpers.twin.stripping import CLAIM_FIELDS, bare_copy, pick

# No API serves this group, so the garbage collector can't find such an owner missing.
ABSENT_OWNER = "absent.schedlab.io/v1"
LINGER_SECONDS = 7 * 24 * 3600
_OLD_REVISION = "schedlab.io/revision"
_GATE = {"name": "schedlab.io/waited-in-the-source"}
_KEPT = {
    "Deployment": "replicas selector strategy paused",
    "ReplicaSet": "replicas selector",
    "StatefulSet": "replicas selector serviceName podManagementPolicy updateStrategy ordinals",
    "DaemonSet": "selector updateStrategy",
    "Job": "",
}
Key = tuple[str, str, str]  # kind, namespace, name


def key_of_owner(obj: Obj) -> Key | None:
    owner = controller_of(obj)
    return (owner["kind"], namespace_of(obj), owner["name"]) if owner else None


def own(obj: Obj, kind: str, name: str, api_version: str) -> None:
    """The loader adds the owner's new uid."""
    owner = {"apiVersion": api_version, "kind": kind, "name": name, "controller": True}
    obj["metadata"]["ownerReferences"] = [owner]


class Workloads:
    def __init__(self, source: Snapshot) -> None:
        self._source = source
        self.copies: dict[Key, Obj] = {}
        self.pods: list[Obj] = []
        self.rebuilt: list[str] = []  # ReplicaSets that were not read
        self.unmanaged: set[str] = set()  # the kinds of owner that do not run here
        self.unready: list[str] = []  # owners whose new pods are taken never to become ready
        families: dict[Key | None, list[Obj]] = defaultdict(list)
        for pod in sorted(source.pods, key=lambda p: p["metadata"].get("creationTimestamp") or ""):
            if not is_finished(pod) and (
                not node_of(pod) or source.get("Node", node_of(pod) or "")
            ):
                owner = controller_of(pod)
                families[key_of_owner(pod) if owner and is_built_in(owner) else None].append(pod)
        for kind in (*_KEPT, "ReplicationController"):
            for workload in source.of_kind(kind):
                key = kind, namespace_of(workload), name_of(workload)
                self._add(key, workload, families.get(key, []))
        unread = [
            (head, pods)
            for head, pods in reversed(families.items())
            if head and head[0] == "ReplicaSet" and head not in self.copies
        ]
        # The first gets its Deployment's template. Age alone can tie, and a pod may be replaced.
        for key, pods in sorted(unread, key=lambda family: not self._is_current(*family)):
            self._rebuild(key, pods)
        for key in self.copies:
            self._follow_its_pods(key, families.get(key, []))
        for head, pods in families.items():
            self.pods += (self._pod(pod, self.copies.get(head) if head else None) for pod in pods)

    def _add(self, key: Key, workload: Obj, pods: list[Obj]) -> None:
        kind, spec = key[0].replace("ReplicationController", "ReplicaSet"), workload["spec"]
        # An old revision that differs from the new only in what is stripped would be taken for it.
        is_retired = kind == "ReplicaSet" and controller_of(workload) and spec.get("replicas") == 0
        if is_terminating(workload) or ((is_retired or kind == "Job") and not pods):
            return
        made, template = bare_copy(workload, kind), stripping.template(template_of(workload))
        labels = template["metadata"]["labels"]
        made["spec"] = pick(spec, _KEPT[kind]) | {"template": template}
        if kind == "Job":
            # Its pods never finish here, so it only has to keep their number up.
            labels = template["metadata"]["labels"] = _common_labels(pods)
            template["spec"]["restartPolicy"] = "Never"
            active = sum(not is_terminating(pod) for pod in pods)
            made["spec"] |= {"manualSelector": True, "parallelism": active, "backoffLimit": 2**30}
        if "selector" not in made["spec"] or key[0] != kind:
            made["spec"]["selector"] = {"matchLabels": dict(labels)}
        if claims := spec.get("volumeClaimTemplates"):
            made["spec"]["volumeClaimTemplates"] = [
                {"metadata": {"name": name_of(c)}, "spec": pick(c.get("spec"), CLAIM_FIELDS)}
                for c in claims
            ]
        if kind in ("StatefulSet", "DaemonSet"):
            hashes = Counter(labels_of(pod).get(REVISION_HASH) for pod in pods)
            fallback = f"{name_of(workload)}-copied" if kind == "StatefulSet" else "copied"
            made["revision"] = (hashes.most_common(1)[0][0] if pods else None) or fallback
        above = key_of_owner(workload)
        if kind == "ReplicaSet" and above and above in self.copies:
            own(made, "Deployment", above[2], "apps/v1")
            deployment = self._source.get("Deployment", above[2], above[1])
            today = deployment and without_hash(template_of(deployment))
            if today and today != without_hash(template_of(workload)):
                template["metadata"]["annotations"] = {_OLD_REVISION: name_of(workload)}
        self.copies[key] = made

    def _rebuild(self, key: Key, pods: list[Obj]) -> None:
        _, namespace, name = key
        labels = _common_labels(pods)
        deployment = self._deployment_of(key, pods)
        spec = copy.deepcopy(pods[-1]["spec"])
        unmerge_label_keys(spec)
        template = {"metadata": {"labels": labels}, "spec": spec | {"nodeName": None}}
        made: Obj = {"kind": "ReplicaSet", "metadata": {"name": name, "namespace": namespace}}
        made["metadata"]["labels"] = labels
        selector = {"matchLabels": labels}
        if deployment:
            own(made, "Deployment", name_of(deployment), "apps/v1")
            if not any(key_of_owner(other) == key_of_owner(made) for other in self.copies.values()):
                template = copy.deepcopy(template_of(deployment))
                hashed = labels_of({"metadata": template.get("metadata") or {}})
                hashed = hashed | pick(labels, [TEMPLATE_HASH])
                template["metadata"] = (template.get("metadata") or {}) | {"labels": hashed}
                selector = {"matchLabels": {k: v for k, v in hashed.items() if labels.get(k) == v}}
        replicas = sum(not is_terminating(pod) for pod in pods)
        made["spec"] = {"replicas": replicas, "selector": selector, "template": template}
        if labels:
            self._add(key, made, pods)
            self.rebuilt.append(name)

    def _follow_its_pods(self, key: Key, pods: list[Obj]) -> None:
        """Has a new pod fare as the present ones do, where the template does not show why."""
        made = self.copies[key]
        workload = self._source.get(key[0], key[2], key[1]) or made
        templates, above = [made["spec"]["template"]], key_of_owner(made)
        # The Deployment knows its newest ReplicaSet by their equal templates.
        if above and _OLD_REVISION not in annotations_of(templates[0]):
            templates.append(self.copies[above]["spec"]["template"])
        if never_ready := makes_unready_pods(self._source, workload, pods):
            self.unready.append(str(workload_of(self._source, pods[0])))
        is_refused = key[0] == "ReplicaSet" and condition_of(workload, "ReplicaFailure")
        for template in templates:
            if never_ready:
                template["metadata"]["annotations"] = annotations_of(template) | {UNREADY: "true"}
            if is_refused and not pods:  # by a quota or a webhook, which the twin lacks
                template["spec"]["schedulingGates"] = [_GATE]
            if pods and all(map(is_for_fargate, pods)):  # a webhook names that scheduler
                template["spec"]["schedulerName"] = pods[0]["spec"]["schedulerName"]

    def _deployment_of(self, key: Key, pods: list[Obj]) -> Obj | None:
        """By the ReplicaSet's name, which ends in a hash even if its pods lack that label."""
        _, namespace, name = key
        parent = name.removesuffix(f"-{_common_labels(pods).get(TEMPLATE_HASH)}")
        named = self._source.get("Deployment", parent, namespace)
        return named or self._source.get("Deployment", name.rpartition("-")[0], namespace)

    def _is_current(self, key: Key, pods: list[Obj]) -> bool:
        deployment = self._deployment_of(key, pods)
        return bool(deployment and follows_template(pods[-1], deployment))

    def _pod(self, pod: Obj, owner: Obj | None) -> Obj:
        made, spec = bare_copy(pod), stripping.pod_spec(pod["spec"])
        if spec.get("affinity") or spec.get("topologySpreadConstraints"):
            spec = copy.deepcopy(spec)
            unmerge_label_keys(spec)
        metadata, reference = made["metadata"], controller_of(pod)
        if owner:
            own(made, owner["kind"], name_of(owner), owner["apiVersion"])
            metadata["labels"] |= {REVISION_HASH: owner["revision"]} if "revision" in owner else {}
            if owner["kind"] == "StatefulSet":
                metadata["labels"]["statefulset.kubernetes.io/pod-name"] = name_of(pod)
        elif reference and reference["kind"] == "Node" and node_of(pod):
            own(made, "Node", spec["nodeName"], "v1")
            metadata["annotations"].setdefault(MIRROR, "copied")
        elif reference:
            own(made, reference["kind"], reference["name"], ABSENT_OWNER)
            self.unmanaged.add(reference["kind"])
        if reference and reference["kind"] == "DaemonSet":
            add_daemon_tolerations(spec)  # a dump that was written by hand lacks them
        metadata["annotations"] |= {} if is_pinned(pod) else {COPIED: "true"}
        if node_of(pod):
            metadata["annotations"] |= {UNREADY: "true"} if is_unready(pod) else {}
            made |= {"status": {"phase": "Pending"}} if is_starting(pod) else {}
            spec.pop("schedulingGates", None)
        elif is_in_a_group(pod) or pod["spec"].get("resourceClaims"):
            spec.setdefault("schedulingGates", [_GATE])  # what it waits for is not in the twin
        if is_terminating(pod):
            spec["terminationGracePeriodSeconds"] = LINGER_SECONDS
            spec["containers"][0]["lifecycle"] = {"preStop": {"sleep": {"seconds": LINGER_SECONDS}}}
        return made | {"spec": spec}


def _common_labels(pods: list[Obj]) -> dict[str, str]:
    return {
        k: v for k, v in labels_of(pods[0]).items() if all(labels_of(p).get(k) == v for p in pods)
    }
