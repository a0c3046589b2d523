"""The control that changes how much room a workload's pods ask for."""

import copy

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import Deadlines, Proposal, note
from lab_helpers.board.controls.fields import Fields, Texts
from lab_helpers.board.controls.patches import in_template, patching
from lab_helpers.board.controls.settings import SettingsControl
from lab_helpers.board.controls.targets import Target
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.model.quantities import format_quantity
from lab_helpers.model.requests import requests_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import pod_from_template, template_of

_AMOUNTS = {
    "CPU request": ("requests", "cpu"),
    "Memory request": ("requests", "memory"),
    "CPU limit": ("limits", "cpu"),
    "Memory limit": ("limits", "memory"),
}


class RequestsControl(SettingsControl):
    title = "Requests"
    buttons = ("Apply",)
    _container = ""  # the first, until one is chosen

    def read(self, workload: Obj) -> Texts:
        """A field's name is its container's, and then its label."""
        containers = template_of(workload)["spec"]["containers"]
        return {
            f"{each['name']}/{label}": each.get("resources", {}).get(part, {}).get(key, "")
            for each in containers
            for label, (part, key) in _AMOUNTS.items()
        }

    def follow(self, choice: str, target: Target | None) -> None:
        super().follow(choice, target)
        self._choice = choice

    def edit(self, field: str, value: str) -> None:
        if field == "Container":
            self._container = f"{self._choice} {value}"
        super().edit(field, value)

    def _containers(self) -> tuple[list[str], str]:
        """The names of all, and of the chosen one."""
        names = list(dict.fromkeys(name.partition("/")[0] for name in self.texts))
        workload, _, chosen = self._container.partition(" ")
        return names, chosen if workload == self._choice else names[0]

    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]:
        names, name = self._containers()
        choice = Fields({"Container": name}).choice("Container", names)
        if name not in names:
            return [choice]
        amounts = [fields.text(f"{name}/{label}", label, hint="none") for label in _AMOUNTS]
        return [choice, *amounts] if len(names) > 1 else amounts

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        names, name = self._containers()
        if name not in names:
            raise SchedlabError(f"The container {name} is gone. Choose another.")
        draft = copy.deepcopy(target.obj)
        container = template_of(draft)["spec"]["containers"][names.index(name)]
        resources = container.setdefault("resources", {})
        changes: Obj = {}
        for label, (part, key) in _AMOUNTS.items():
            amount = self.texts[f"{name}/{label}"].strip()
            if amount != self.stored[f"{name}/{label}"]:
                changes.setdefault(part, {})[key] = amount or None
                merged = resources.get(part, {}) | {key: amount}
                resources[part] = {key: amount for key, amount in merged.items() if amount}
        # A strategic patch, since `kubectl set resources` can't remove a value.
        patch = in_template({"containers": [{"name": name, "resources": changes}]})
        apply = patching(self, target, "Apply", patch, strategic=True)
        return Proposal([apply], note(_booking(snapshot, draft)))


def _booking(snapshot: Snapshot, workload: Obj) -> str:
    booked = requests_of(pod_from_template(snapshot, workload))
    cpu, memory = (
        f"{format_quantity(key, booked[key])} {word}" if booked.get(key) else f"no {word}"
        for key, word in (("cpu", "CPU"), ("memory", "memory"))
    )
    return f"Each pod requests {cpu} and {memory}. Containers added later are not counted."
