"""The control that gives a workload a PriorityClass."""

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import Deadlines, Proposal, note
from lab_helpers.board.controls.fields import Fields, Texts
from lab_helpers.board.controls.patches import in_template, patching
from lab_helpers.board.controls.settings import SettingsControl
from lab_helpers.board.controls.targets import Target
from lab_helpers.model.objects import Obj, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import template_of


class PriorityControl(SettingsControl):
    title = "Priority"
    buttons = ("Apply",)

    def read(self, workload: Obj) -> Texts:
        return {"PriorityClass": template_of(workload)["spec"].get("priorityClassName", "")}

    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]:
        classes = sorted(snapshot.of_kind("PriorityClass"), key=lambda c: c.get("value", 0))
        options = {"": "no class"} | {name_of(each): _describe(each) for each in classes}
        return [fields.choice("PriorityClass", options)]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        wanted = self.texts["PriorityClass"]
        apply = patching(self, target, "Apply", in_template({"priorityClassName": wanted or None}))
        return Proposal([apply], note(_remark(snapshot, wanted)))


def _describe(priority_class: Obj) -> str:
    patient = ", never preempts" if priority_class.get("preemptionPolicy") == "Never" else ""
    return f"{name_of(priority_class)} ({priority_class.get('value', 0):,}{patient})"


def _remark(snapshot: Snapshot, wanted: str) -> str:
    if wanted:
        is_there = snapshot.get("PriorityClass", wanted)
        return "" if is_there else f"There is no class {wanted}, so the API refuses new pods."
    default = next((c for c in snapshot.of_kind("PriorityClass") if c.get("globalDefault")), None)
    gets = f"the default class, {_describe(default)}" if default else "priority 0"
    return f"A new pod that names no class gets {gets}."
