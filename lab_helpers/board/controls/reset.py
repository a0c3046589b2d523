"""The control that starts again."""

from lab_helpers.board.controls.control import Action, Control, Deadlines, Proposal, note
from lab_helpers.board.controls.targets import Target
from lab_helpers.board.host import Host
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress
from lab_helpers.twin.twin_cluster import TwinCluster


class ResetControl(Control):
    title = "Reset"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._name = "twin" if isinstance(host, TwinCluster) else "lab"
        self.buttons = (f"Reset the {self._name}",)

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        name, [button] = self._name, self.buttons

        def run(report: OnProgress) -> str:
            self.host.reset(report)
            return f"the {name} is back at its start"

        return Proposal(
            [Action(button, button, f"# Many kubectl commands. In a cell:\n{name}.reset()", run)],
            note(
                f"Puts nodes and workloads back as they were when the {name} began. "
                "Progress is kept."
            ),
        )
