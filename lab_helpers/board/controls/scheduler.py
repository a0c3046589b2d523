"""The control that hands a workload to another scheduler."""

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import Deadlines, Proposal, note
from lab_helpers.board.controls.fields import Fields, Texts, required
from lab_helpers.board.controls.patches import in_template, patching
from lab_helpers.board.controls.settings import SettingsControl
from lab_helpers.board.controls.targets import Target
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import template_of
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER


class SchedulerControl(SettingsControl):
    title = "Scheduler"
    buttons = ("Set scheduler",)

    def read(self, workload: Obj) -> Texts:
        return {"schedulerName": template_of(workload)["spec"]["schedulerName"]}

    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]:
        return [fields.text("schedulerName", suggestions=[DEFAULT_SCHEDULER])]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        what = f"a scheduler's name, such as {DEFAULT_SCHEDULER}"
        patch = in_template({"schedulerName": required(self.texts["schedulerName"], what)})
        return Proposal(
            [patching(self, target, "Set scheduler", patch)],
            note("A pod can't change its scheduler, so a new name needs new pods."),
        )
