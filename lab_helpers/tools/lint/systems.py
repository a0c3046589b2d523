"""Pods that may land on the wrong operating system. The scheduler looks at no image for that."""

import re
from collections.abc import Iterator

from lab_helpers.model.objects import OS, Obj, labels_of, name_of, taints_of
from lab_helpers.model.selectors import node_requirements
from lab_helpers.model.tolerations import (
    format_taint,
    is_tolerated_by_key,
)
from lab_helpers.text.wording import listed
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.lint.selection import with_devices

_WINDOWS_IMAGE = re.compile(r"windows|nanoserver|servercore|ltsc20\d\d", re.IGNORECASE)


def system_flaws(pod: Obj, allowed: list[Obj]) -> Iterator[Flaw]:
    nodes = [node for node in with_devices(pod, allowed) if OS in labels_of(node)]
    windows = [node for node in nodes if labels_of(node)[OS] == "windows"]
    stated = (pod["spec"].get("os") or {}).get("name")
    if not stated and (len(windows) in (0, len(nodes)) or _chooses_systems(pod)):
        return
    system = stated or ("windows" if _seems_for_windows(pod, windows) else "linux")
    if not (wrong := [node for node in nodes if labels_of(node)[OS] != system]):
        return
    other, names = labels_of(wrong[0])[OS].capitalize(), listed(list(map(name_of, wrong)))
    select = f"`{OS}: {system}` to its `nodeSelector`"
    if stated:
        problem = f"The scheduler ignores `os.name: {stated}`, and it may use {other} nodes"
        fix, harm = f"Add {select}.", "The kubelet refuses a pod that lands there."
    else:
        problem = f"It selects no operating system, and it may use {other} nodes"
        fix = f"If its images are for {system.capitalize()} only, add {select}."
        harm = f"A pod that lands there can't start, unless its images are built for {other} too."
    yield Flaw("wrong-os", ("nodeSelector",), f"{problem}: {names}.", fix, harm, "warning")


def _marks_windows(taint: Obj) -> bool:
    return "windows" in format_taint(taint).lower()


def _chooses_systems(pod: Obj) -> bool:
    return any(rule.key.endswith(OS) for rule in node_requirements(pod))


def _seems_for_windows(pod: Obj, windows: list[Obj]) -> bool:
    """Or the fix would send a Windows pod to Linux."""
    holders = [pod["spec"], *pod["spec"]["containers"]]
    taints = [taint for node in windows for taint in taints_of(node) if _marks_windows(taint)]
    return (
        any("windowsOptions" in (each.get("securityContext") or {}) for each in holders)
        or any(_WINDOWS_IMAGE.search(each.get("image", "")) for each in holders)
        or any(is_tolerated_by_key(pod, taint) for taint in taints)
    )
