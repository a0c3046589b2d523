"""The control that hands a workload to another scheduler."""

from lab_helpers.board.controls.control import Control, Proposal
from lab_helpers.board.controls.patches import patching
from lab_helpers.board.fields import Field, Kit, Text
from lab_helpers.model.objects import name_of
from lab_helpers.model.snapshot import Snapshot


class SchedulerControl(Control):
    title = "Scheduler"

    def build(self, kit: Kit) -> list[Field]:
        self.name = Text(kit, "schedulerName")
        return [self.targets.workload, self.name]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        current = workload["spec"]["template"]["spec"]["schedulerName"]
        if self.should_load(workload, current):
            self.name.value = current
        name = self.name.required("a scheduler's name, such as default-scheduler")
        patch = {"spec": {"template": {"spec": {"schedulerName": name}}}}
        done = f"{name_of(workload)} now asks for {name}"
        action = patching(self.kube, workload, patch, "Set scheduler", done, as_yaml=False)
        return Proposal([action], "A pod can't change its scheduler, so this starts a rollout.")
