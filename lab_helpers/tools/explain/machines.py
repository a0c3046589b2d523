"""What is true of a machine, or decided by its provider, and so no fix may argue with."""

from lab_helpers.model.claims import claims_of, drivers_on
from lab_helpers.model.label_keys import is_machine_made, names_a_failure_domain
from lab_helpers.model.marks import AUTOSCALER, is_marked
from lab_helpers.model.objects import (
    ARCH,
    CONTROL_PLANE_ROLES,
    HOSTNAME,
    OS,
    Obj,
    labels_of,
    name_of,
    taints_of,
)
from lab_helpers.model.providers import (
    autoscaler_of,
    is_starting_or_leaving,
    label_marker,
    maker_of,
    pool_of,
    taint_marker,
)
from lab_helpers.model.selectors import node_matcher, node_requirements
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import is_passing
from lab_helpers.model.tolerations import untolerated
from lab_helpers.scheduler.plugins.node_volume_limits import driver_of
from lab_helpers.text.spelling import near_miss

# An image is built for these. The label is Go's word for each, which is not what `uname` says.
_PLATFORM = (OS, ARCH, f"beta.{OS}", f"beta.{ARCH}", "node.kubernetes.io/windows-build")
_GO_WORDS = {"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "aarch64": "arm64"}
_SET_BY_PEOPLE = ("node-role.kubernetes.io/", "node-restriction.kubernetes.io/")


def is_about_the_platform(key: str) -> bool:
    return key in _PLATFORM


def is_meant_by(value: str, written: tuple[str, ...]) -> bool:
    """Whether one of the written values is this one, or a slip for it."""
    return value in (*written, *map(_GO_WORDS.get, written)) or bool(near_miss(value, written))


def system_of(pod: Obj) -> str:
    """The operating system that it was built for. Windows pods have to say so."""
    if stated := (pod["spec"].get("os") or {}).get("name"):
        return str(stated)
    rules = node_requirements(pod)
    wanted = (r.values for r in rules if r.key in (OS, f"beta.{OS}") and r.operator == "In")
    return "windows" if any(is_meant_by("windows", values) for values in wanted) else "linux"


def runs_another_system(node: Obj, system: str) -> bool:
    return labels_of(node).get(OS, system) != system


def nodes_open_to(pod: Obj, nodes: list[Obj]) -> list[Obj]:
    matches = node_matcher(pod)
    return [node for node in nodes if matches(node) and not untolerated(pod, node)]


def has_control_plane_taint(node: Obj) -> bool:
    return any(taint["key"] in CONTROL_PLANE_ROLES for taint in taints_of(node))


def has_no_worker(snapshot: Snapshot) -> bool:
    return bool(snapshot.nodes) and all(map(has_control_plane_taint, snapshot.nodes))


def is_off_limits(snapshot: Snapshot, node: Obj) -> bool:
    """For a fix. Where workers come and go, the cure is a worker, and not the control plane."""
    if has_control_plane_taint(node):
        return has_no_worker(snapshot) or bool(autoscaler_of(snapshot))
    return is_starting_or_leaving(node)


def nodes_without_its_drivers(snapshot: Snapshot, pod: Obj) -> set[str]:
    """The scheduler may choose these, but they can't mount its volumes."""
    lacking = set()
    for driver in {driver_of(claim) for claim in claims_of(snapshot, pod)}:
        having = {
            name_of(csi_node)
            for csi_node in snapshot.of_kind("CSINode")
            if any(d["name"] == driver for d in drivers_on(csi_node))
        }
        lacking |= set(map(name_of, snapshot.nodes)) - having if having else set()
    return lacking


def may_untaint(snapshot: Snapshot, node: Obj, taint: Obj) -> bool:
    if is_passing(taint) or taint_marker(taint["key"], node) or is_marked(node, AUTOSCALER):
        return False
    if runs_another_system(node, "linux"):
        return False  # it keeps off the many pods that select no system
    if not (pool := pool_of(node)):
        return True
    # A taint that the whole of a provider's pool has comes from the pool's definition.
    return any(taint not in taints_of(other) for other in _pools(snapshot)[pool[0].key, pool[1]])


def may_relabel(snapshot: Snapshot, node: Obj, key: str) -> bool:
    is_set = key in labels_of(node)
    if label_marker(key) or key in CONTROL_PLANE_ROLES or is_marked(node, AUTOSCALER):
        return False
    if names_a_failure_domain(key) or key in (HOSTNAME, "topology.kubernetes.io/region"):
        # With no cloud to write these, people do. An earlier step may have taken a taint off.
        stored = snapshot.get("Node", name_of(node)) or node
        return not (is_set or maker_of(node) or has_control_plane_taint(stored))
    if is_machine_made(key) and not any(prefix in key for prefix in _SET_BY_PEOPLE):
        return False
    # A key that comes with some provider's pool would move the node into that pool, or out of it.
    pooled = _pools(snapshot).values()
    return not any(all(key in labels_of(other) for other in nodes) for nodes in pooled)


def _pools(snapshot: Snapshot) -> dict[tuple[str, str], list[Obj]]:
    def group() -> dict[tuple[str, str], list[Obj]]:
        pools: dict[tuple[str, str], list[Obj]] = {}
        for node in snapshot.nodes:
            if pool := pool_of(node):
                pools.setdefault((pool[0].key, pool[1]), []).append(node)
        return pools

    return snapshot.memo("providers' pools", group)
