"""Controls that change how many pods a workload has, or replace them all."""

from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.control import Action, Deadlines, Proposal, kubectl, note, warning
from lab_helpers.board.controls.fields import Fields, Texts, required, whole_number
from lab_helpers.board.controls.patches import held_back, patching
from lab_helpers.board.controls.settings import SettingsControl
from lab_helpers.board.controls.targets import Target
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress

_MOST_REPLICAS = 500  # a slip of the finger should not bury a laptop in pods
_LIMITS = ("maxSurge", "maxUnavailable")


class ScaleControl(SettingsControl):
    title = "Scale"
    buttons = ("Scale",)

    def read(self, workload: Obj) -> Texts:
        spec = workload["spec"]
        return {} if workload["kind"] == "DaemonSet" else {"Replicas": str(spec["replicas"])}

    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]:
        return [fields.number("Replicas")]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        if not self.texts:
            raise SchedlabError("A DaemonSet has no replicas: it runs one pod on each node.")
        replicas = whole_number(self.texts["Replicas"], "Replicas")
        command = kubectl("scale", *target.arguments, f"--replicas={replicas}")
        if replicas < 0:
            raise SchedlabError("Replicas must be 0 or more.")
        if replicas > _MOST_REPLICAS:
            raise SchedlabError(
                f"The board stops at {_MOST_REPLICAS}. For more replicas, run `{command}`."
            )

        def run(_report: OnProgress) -> str:
            [work] = target.confirm(self.kube)
            actions.scale(self.kube, work["kind"], name_of(work), replicas, namespace_of(work))
            return f"{target.words} scaled to {replicas}"

        return Proposal([Action("Scale", f"Scale {target.words} to {replicas}", command, run)])


class RolloutControl(SettingsControl):
    title = "Roll out"
    buttons = ("Roll out", "Set strategy")

    def read(self, workload: Obj) -> Texts:
        if workload["kind"] != "Deployment":
            return {}
        strategy = workload["spec"]["strategy"]
        limits = strategy.get("rollingUpdate") or {}
        return {"Strategy": strategy["type"]} | {n: str(limits.get(n, "25%")) for n in _LIMITS}

    def form(self, fields: Fields, snapshot: Snapshot) -> list[FieldView]:
        rolls = self.texts["Strategy"] != "Recreate"
        limits = [fields.text(name, enabled=rolls) for name in _LIMITS]
        return [fields.choice("Strategy", ("RollingUpdate", "Recreate")), *limits]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        restart, preview = self._restart(target), warning(held_back(target.obj))
        if not self.texts:
            return Proposal([restart], preview)
        try:
            strategy = self._strategy()
        except SchedlabError as error:
            return Proposal([restart], preview + warning(str(error)))
        if {k: v for k, v in strategy.items() if v} != target.obj["spec"]["strategy"]:
            preview += note("This strategy is not set yet.")
        change = patching(self, target, "Set strategy", {"spec": {"strategy": strategy}})
        return Proposal([restart, change], preview)

    def _restart(self, target: Target) -> Action:
        def run(_report: OnProgress) -> str:
            [work] = target.confirm(self.kube)
            if work["spec"].get("paused"):
                raise SchedlabError(
                    f"Can't restart {target.words}: it is paused. "
                    f"Run `{kubectl('rollout', 'resume', *target.arguments)}` first."
                )
            actions.restart(self.kube, work["kind"], name_of(work), namespace_of(work))
            if held := held_back(work):
                return f"{target.words} has a new revision. {held}"
            return f"a rollout of {target.words} has begun"

        command = kubectl("rollout", "restart", *target.arguments)
        return Action("Roll out", f"Roll out {target.words}", command, run)

    def _strategy(self) -> Obj:
        if self.texts["Strategy"] == "Recreate":
            return {"type": "Recreate", "rollingUpdate": None}
        texts = {n: required(self.texts[n], f"a number or a percentage for {n}") for n in _LIMITS}
        limits = {n: text if "%" in text else whole_number(text, n) for n, text in texts.items()}
        return {"type": "RollingUpdate", "rollingUpdate": limits}
