"""From 1.36, a DeviceClass can supply an extended resource to a node that advertises none."""

from lab_helpers.model.devices import DEVICE_CLASS
from lab_helpers.model.objects import Obj, scheduler_message_of
from lab_helpers.model.releases import is_before
from lab_helpers.model.requests import allocatable_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.device_phrases import NO_DEVICES

SUPPLY_SINCE = (1, 36)
_NAMED_AFTER_CLASS = "deviceclass.resource.kubernetes.io/"


def is_supplied(snapshot: Snapshot, pod: Obj, resource: str) -> bool:
    """Whether a class names the resource, or the scheduler has shown that one does."""
    if "/" not in resource:
        return False
    if resource.startswith(_NAMED_AFTER_CLASS):
        return True
    if NO_DEVICES in scheduler_message_of(pod) and not pod["spec"].get("resourceClaims"):
        return True
    return resource in snapshot.memo("supplied by devices", lambda: _supplied(snapshot))


def may_be_supplied(snapshot: Snapshot, pod: Obj, resource: str) -> bool:
    """No node advertises it, and nothing shows whether there is a class for it."""
    return (
        "/" in resource
        and not is_before(snapshot, SUPPLY_SINCE)
        and not snapshot.of_kind(DEVICE_CLASS)
        and f"Insufficient {resource}" not in scheduler_message_of(pod)
        and not any(allocatable_of(node).get(resource) for node in snapshot.nodes)
        and not is_supplied(snapshot, pod, resource)
    )


def _supplied(snapshot: Snapshot) -> set[str | None]:
    classes = snapshot.of_kind(DEVICE_CLASS)
    named = {(each.get("spec") or {}).get("extendedResourceName") for each in classes}
    statuses = ((p.get("status") or {}).get("extendedResourceClaimStatus") for p in snapshot.pods)
    given = (entry for s in statuses if s for entry in s.get("requestMappings") or ())
    return named | {entry.get("resourceName") for entry in given}
