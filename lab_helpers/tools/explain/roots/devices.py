"""Why no node has a device that the pod asks for."""

import re
from collections.abc import Iterator

from lab_helpers.model.objects import Obj, containers_in, labels_of, name_of, taints_of
from lab_helpers.model.owners import ObjectRef, pods_of
from lab_helpers.model.pod_state import PodState, is_active, state_of
from lab_helpers.model.providers import label_marker
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.requests import allocatable_of, requests_of
from lab_helpers.model.rollouts import target_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template
from lab_helpers.scheduler.device_classes import is_supplied
from lab_helpers.scheduler.framework import Cycle
from lab_helpers.scheduler.verdict import Verdict, judge_cycle
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import listed
from lab_helpers.tools.explain.roots.root import RootCause
from lab_helpers.tools.new_nodes import offered_resources

_PLUGIN_SOCKETS = "/var/lib/kubelet/device-plugins"
_DENIALS = ("false", "0", "no", "none")


def device_causes(snapshot: Snapshot, pod: Obj, verdict: Verdict) -> Iterator[RootCause]:
    if verdict.feasible or verdict.undecided:
        return
    for resource in (name for name, amount in requests_of(pod).items() if amount and "/" in name):
        if is_supplied(snapshot, pod, resource):
            continue
        offered = offered_resources(snapshot)
        if resource not in offered and near_miss(resource, offered):
            continue  # each node's failure names the slip
        silent = [node for node in snapshot.nodes if _should_offer(node, resource)]
        # A node that the pod does not select is not the one that it waits for.
        passed_over = {
            n.name for n in verdict.nodes if any(f.rule == "NodeAffinity" for f in n.failures)
        }
        if silent := [node for node in silent if name_of(node) not in passed_over]:
            yield _not_advertised(snapshot, resource, silent, is_anywhere=resource in offered)
        elif resource not in offered:
            yield RootCause(
                f"No node advertises `{resource}`. Kubernetes does not find devices by itself.",
                "A node needs the hardware, its driver, and a device plugin that runs there.",
            )


def _should_offer(node: Obj, resource: str) -> bool:
    """It advertises none, though its status, a taint or a label says that it has the device."""
    if allocatable_of(node).get(resource):
        return False
    if resource in ((node.get("status") or {}).get("capacity") or {}):
        return True
    if any(taint["key"] == resource for taint in taints_of(node)):
        return True
    labels = ((key, str(value).lower()) for key, value in labels_of(node).items())
    return any(
        (key in (f"{resource}.present", f"{resource}.product") and value not in _DENIALS)
        or (key.endswith("accelerator") and label_marker(key) and _vendor_of(resource) in value)
        for key, value in labels
    )


def _vendor_of(resource: str) -> str:
    """`nvidia` for nvidia.com/gpu, and `intel` for gpu.intel.com/i915."""
    return resource.partition("/")[0].split(".")[-2:][0]


def _not_advertised(
    snapshot: Snapshot, resource: str, nodes: list[Obj], is_anywhere: bool
) -> RootCause:
    node, name = nodes[0], name_of(nodes[0])
    names = listed(list(map(name_of, nodes)))
    capacity = ((node.get("status") or {}).get("capacity") or {}).get(resource, 0)
    if parse_quantity(resource, capacity):
        return RootCause(
            f"{name} has {capacity} `{resource}`, and none is allocatable: its device plugin has "
            "stopped, or reports that the devices are unhealthy.",
            "Read the log of the device plugin's pod on that node.",
        )
    missing = f"`{resource}` is expected on {names}, but " + (
        "is not advertised there." if is_anywhere else "no node advertises it."
    )
    plugins = [ds for ds in snapshot.of_kind("DaemonSet") if _is_plugin_for(ds, resource)]
    if not plugins:
        seen = (
            "No DaemonSet was read."
            if "DaemonSet" in snapshot.unread
            else "No DaemonSet looks like a device plugin."
        )
        return RootCause(
            f"{missing} That is the job of a device plugin. {seen}",
            "Check that the driver is installed, and that the device plugin runs on the node.",
        )
    # Clouds ship a plugin for each size of machine, so prefer the one that is meant for this one.
    return min(
        (_state_of_plugin(snapshot, ds, name, missing) for ds in plugins), key=lambda it: it[0]
    )[1]


def _is_plugin_for(daemon_set: Obj, resource: str) -> bool:
    spec = ((daemon_set.get("spec") or {}).get("template") or {}).get("spec") or {}
    words = " ".join([name_of(daemon_set), *(c.get("image") or "" for c in containers_in(spec))])
    paths = [
        (volume.get("hostPath") or {}).get("path") or "" for volume in spec.get("volumes") or ()
    ]
    is_plugin = "plugin" in name_of(daemon_set) or any(p.startswith(_PLUGIN_SOCKETS) for p in paths)
    vendor, device = _vendor_of(resource), resource.partition("/")[2]
    return bool(spec and is_plugin and {vendor, device} & set(re.split(r"[^a-z0-9]+", words)))


def _state_of_plugin(
    snapshot: Snapshot, plugin: Obj, node: str, missing: str
) -> tuple[int, RootCause]:
    """With the number of rules that keep it off the node."""
    ref = ObjectRef.of(plugin)
    lead = f"{missing} Its device plugin seems to be {ref}"
    own = next((p for p in pods_of(snapshot, ref) if is_active(p) and target_of(p) == node), None)
    if own and state_of(own) is PodState.RUNNING:
        problem = f"{lead}, which runs on {node} and reports no device."
        return 0, RootCause(problem, f"Read the log of `{name_of(own)}`. Is the driver installed?")
    if own:
        problem = f"{lead}, whose pod on {node} is {state_of(own)}."
        return 0, RootCause(problem, f"Explain {ObjectRef.of(own)}, and read its log.")
    judged = judge_cycle(Cycle(snapshot, pod_from_template(snapshot, plugin)), [node]).nodes[0]
    barred = [f.detail for f in judged.failures if f.rule in ("NodeAffinity", "TaintToleration")]
    if not barred:
        return 0, RootCause(f"{lead}, which has no pod on {node}.", "Its events should say why.")
    remedy = f"Let {ref} onto the node. Once it runs, the node advertises its devices."
    return len(barred), RootCause(f"{lead}, which does not run on {node}: {barred[0]}", remedy)
