"""The control that gives a workload a PriorityClass."""

from lab_helpers.board.controls.control import Control, Proposal
from lab_helpers.board.controls.patches import ROLLS_OUT, UNCHANGED, patching
from lab_helpers.board.fields import Choice, Field, Kit
from lab_helpers.model.objects import Obj, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import template_of

_NONE = "no class"  # no object's name has a space


class PriorityControl(Control):
    title = "Priority"

    def build(self, kit: Kit) -> list[Field]:
        self.choice = Choice(kit, "PriorityClass", _NONE)
        return [self.targets.workload, self.choice]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        classes = sorted(snapshot.of_kind("PriorityClass"), key=lambda c: c.get("value", 0))
        self.choice.offer({_NONE: _NONE} | {_describe(c): name_of(c) for c in classes})
        current = template_of(workload)["spec"].get("priorityClassName") or _NONE
        if self.should_load(workload, current):
            self.choice.prefer(current)
        wanted, name = self.choice.value, name_of(workload)
        spec = {"priorityClassName": None if wanted == _NONE else wanted}
        news = UNCHANGED if wanted == current else ROLLS_OUT
        patch = {"spec": {"template": {"spec": spec}}}
        note = _without_class(classes) if wanted == _NONE else ""
        return Proposal([patching(self.kube, workload, patch, "Apply", f"{name} {news}")], note)


def _describe(priority_class: Obj) -> str:
    patient = ", never preempts" if priority_class.get("preemptionPolicy") == "Never" else ""
    return f"{name_of(priority_class)} ({priority_class.get('value', 0):,}{patient})"


def _without_class(classes: list[Obj]) -> str:
    default = next((c for c in classes if c.get("globalDefault")), None)
    gets = f"the default class, {_describe(default)}" if default else "priority 0"
    return f"A new pod that names no class gets {gets}."
