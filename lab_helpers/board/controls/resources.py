"""The control that changes how much room a workload's pods ask for."""

import copy
import json

from lab_helpers.board.controls.control import Action, Control, Proposal, arguments_for, kubectl
from lab_helpers.board.fields import Choice, Field, Kit, Text
from lab_helpers.kube.client import STRATEGIC_PATCH
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.model.quantities import format_quantity
from lab_helpers.model.requests import requests_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template

_LABELS = {
    ("requests", "cpu"): "CPU request",
    ("requests", "memory"): "Memory request",
    ("limits", "cpu"): "CPU limit",
    ("limits", "memory"): "Memory limit",
}


class RequestsControl(Control):
    title = "Requests"

    def build(self, kit: Kit) -> list[Field]:
        self.container = Choice(kit, "Container")
        self.amounts = {key: Text(kit, label, empty="none") for key, label in _LABELS.items()}
        return [self.targets.workload, self.container, *self.amounts.values()]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        draft = copy.deepcopy(workload)
        containers = {c["name"]: c for c in draft["spec"]["template"]["spec"]["containers"]}
        self.container.offer(list(containers))
        self.container.shown = len(containers) > 1
        name = self.container.value
        resources = containers[name].setdefault("resources", {})
        current = {(part, key): resources.get(part, {}).get(key, "") for part, key in _LABELS}
        if self.should_load(workload, (name, current)):
            for place, field in self.amounts.items():
                field.value = current[place]

        changes: Obj = {}
        for (part, key), field in self.amounts.items():
            if field.value != current[part, key]:
                changes.setdefault(part, {})[key] = field.value or None
        for part, changed in changes.items():
            merged = resources.get(part, {}) | changed
            resources[part] = {key: amount for key, amount in merged.items() if amount}
        return Proposal([self._setting(workload, name, changes)], _booking(snapshot, draft))

    def _setting(self, workload: Obj, container: str, changes: Obj) -> Action:
        """A strategic patch, since `kubectl set resources` can't remove a value."""
        spec = {"containers": [{"name": container, "resources": changes}]}
        patch = {"spec": {"template": {"spec": spec}}}
        kind, name, namespace = workload["kind"], name_of(workload), namespace_of(workload)
        return Action(
            "Apply",
            kubectl("patch", *arguments_for(workload), "-p", json.dumps(patch)),
            lambda _: self.kube.patch(kind, name, patch, namespace, content_type=STRATEGIC_PATCH),
            f"{name} has the new amounts" if changes else f"{name} has this already",
        )


def _booking(snapshot: Snapshot, workload: Obj) -> str:
    booked = requests_of(pod_from_template(snapshot, workload))
    cpu, memory = (
        f"{format_quantity(key, booked[key])} {word}" if booked.get(key) else f"no {word}"
        for key, word in (("cpu", "CPU"), ("memory", "memory"))
    )
    return f"Each pod books {cpu} and {memory}, before any injected sidecar."
