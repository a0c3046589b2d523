"""Making sure that the scheduler's refusal of a pod's device claims still holds.

Only the scheduler evaluates a device selector, so our rules can't tell whether it will try again.
Instead we stamp the pod's condition with a `lastProbeTime`, and wake the scheduler. It then binds
the pod, or writes the condition again, which takes the stamp off.
"""

import json
from contextlib import suppress

from lab_helpers.kube.claim_steps import lacks_device_claim
from lab_helpers.kube.client import STRATEGIC_PATCH, Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.waking import STAMP, can_wake
from lab_helpers.model.objects import (
    Obj,
    is_finished,
    labels_of,
    name_of,
    namespace_of,
    node_of,
    scheduler_message_of,
    taints_of,
    uid_of,
)
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.resources import DEVICE_KINDS
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import format_taint
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER

# The words of the DynamicResources plugin. Any change to a taint wakes the pods that it refused.
_ABOUT_DEVICES = ("cannot allocate all claims", "resourceclaim", "device class", "DynamicResources")
_asked: dict[str, int] = {}  # by pod uid: how things stood when this process last asked


def was_refused_devices(pod: Obj) -> bool:
    message = scheduler_message_of(pod)
    return any(words in message for words in _ABOUT_DEVICES)


def ask_again(kube: Kube, snapshot: Snapshot) -> Obj | None:
    """Stamps the refusals that may be out of date. Returns one such pod."""
    refused = [
        pod
        for pod in snapshot.pods
        if pod["spec"].get("resourceClaims") and not node_of(pod) and is_active(pod)
        if pod["spec"]["schedulerName"] == DEFAULT_SCHEDULER and was_refused_devices(pod)
        if not lacks_device_claim(snapshot, pod)
    ]
    if not refused or not can_wake(snapshot):
        return None
    state = _state_of(snapshot)
    stale = [pod for pod in refused if _asked.get(uid_of(pod)) != state]
    for pod in stale:
        # With the version, so that a pod that was bound meanwhile is left alone.
        patch = {
            "metadata": {"resourceVersion": pod["metadata"]["resourceVersion"]},
            "status": {"conditions": [{"type": "PodScheduled", "lastProbeTime": STAMP}]},
        }
        with suppress(ApiError):
            kube.patch(
                "Pod",
                name_of(pod),
                patch,
                namespace_of(pod),
                subresource="status",
                content_type=STRATEGIC_PATCH,
            )
            _asked[uid_of(pod)] = state
    return next(iter(stale), None)


def _state_of(snapshot: Snapshot) -> int:
    """All that could change the answer, and nothing that asking changes."""
    nodes = [
        (uid_of(node), labels_of(node), list(map(format_taint, taints_of(node))))
        for node in snapshot.nodes
    ]
    objects = (obj for kind in DEVICE_KINDS for obj in snapshot.of_kind(kind))
    versions = sorted((uid_of(obj), obj["metadata"]["resourceVersion"]) for obj in objects)
    bound = sorted(uid_of(pod) for pod in snapshot.pods if node_of(pod) and not is_finished(pod))
    return hash(json.dumps([nodes, versions, bound], sort_keys=True))
