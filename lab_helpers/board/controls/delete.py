"""The control that deletes one pod."""

from typing import ClassVar

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import (
    Action,
    Control,
    Deadlines,
    Proposal,
    kubectl,
    warning,
)
from lab_helpers.board.controls.fields import Fields, Texts
from lab_helpers.board.controls.targets import PodAim, Target
from lab_helpers.board.workloads import short_name
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.actions import delete_pod
from lab_helpers.kube.removal import await_removal, why_stuck
from lab_helpers.model.objects import controller_of, is_system
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress


class DeleteControl(Control):
    title = "Delete pod"
    buttons = ("Delete pod",)
    aims_with = PodAim
    defaults: ClassVar[Texts] = {"wait": "yes"}

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        options = {"yes": "yes", "no": "no (--force)"}
        return [Fields(self.texts).choice("wait", options, "Wait for its kubelet")]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        pod, force = target.obj, self.texts["wait"] == "no"
        command = kubectl("delete", *target.arguments, *(["--force"] if force else []))
        if is_system(pod):
            raise SchedlabError(
                f"The board does not delete system pods. To delete this one, run `{command}`."
            )

        def run(report: OnProgress) -> str:
            target.confirm(self.kube)
            delete_pod(self.kube, pod, force)
            if stuck := await_removal(self.kube, [pod], report):
                raise SchedlabError(f"{stuck[0]} kubectl would keep waiting.")
            return f"{target.words} deleted"

        preview = [] if controller_of(pod) else warning("No controller will replace this pod.")
        if why := why_stuck(snapshot, pod, force):
            preview += warning(f"It would stay Terminating, because {why}.")
        return Proposal([Action("Delete pod", f"Delete {short_name(pod)}", command, run)], preview)
