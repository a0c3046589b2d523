"""Controls that change how many pods there are, or which."""

from lab_helpers.board.controls.control import Action, Control, Proposal, arguments_for, kubectl
from lab_helpers.board.controls.patches import patching
from lab_helpers.board.fields import Choice, Field, Kit, Number, Text
from lab_helpers.board.workloads import id_of, title_of
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.model.objects import Obj, controller_of, is_system, name_of, namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.twin.twin_cluster import TwinCluster

_MOST_REPLICAS = 500  # a slip of the finger should not bury a laptop in pods
_PODS_LISTED = 200


class ScaleControl(Control):
    title = "Scale"

    def build(self, kit: Kit) -> list[Field]:
        self.replicas = Number(kit, "Replicas", 1)
        return [self.targets.workload, self.replicas]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        kind, name = workload["kind"], name_of(workload)
        if kind == "DaemonSet":
            raise SchedlabError("A DaemonSet has no replicas: it runs one pod on each node.")
        if self.should_load(workload, current := workload["spec"]["replicas"]):
            self.replicas.value = current
        replicas = self.replicas.value
        command = kubectl("scale", *arguments_for(workload), f"--replicas={replicas}")
        if replicas > _MOST_REPLICAS:
            raise SchedlabError(f"The board stops at {_MOST_REPLICAS}. To go on, run `{command}`.")
        action = Action(
            "Scale",
            command,
            lambda _: actions.scale(self.kube, kind, name, replicas, namespace_of(workload)),
            f"{name} scaled to {replicas}",
        )
        return Proposal([action])


class RolloutControl(Control):
    title = "Roll out"

    def build(self, kit: Kit) -> list[Field]:
        self.type = Choice(kit, "Strategy", "RollingUpdate", "Recreate")
        self.surge, self.unavailable = Text(kit, "maxSurge"), Text(kit, "maxUnavailable")
        return [self.targets.workload, self.type, self.surge, self.unavailable]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        kind, name = workload["kind"], name_of(workload)
        restart = Action(
            "Roll out",
            kubectl("rollout", "restart", *arguments_for(workload)),
            lambda _: actions.restart(self.kube, kind, name, namespace_of(workload)),
            f"a rollout of {name} has begun",
        )
        self.type.shown = self.surge.shown = self.unavailable.shown = kind == "Deployment"
        if kind != "Deployment":
            return Proposal([restart])
        current = workload["spec"]["strategy"]
        if self.should_load(workload, current):
            limits = current.get("rollingUpdate") or {}
            self.type.prefer(current["type"])
            self.surge.value = str(limits.get("maxSurge", "25%"))
            self.unavailable.value = str(limits.get("maxUnavailable", "25%"))
        wanted = self._strategy()
        patch = {"spec": {"strategy": {"type": None, "rollingUpdate": None} | wanted}}
        change = patching(self.kube, workload, patch, "Set strategy", f"{name} has the strategy")
        note = "" if wanted == current else "This strategy is not set yet."
        return Proposal([restart, change], note)

    def _strategy(self) -> Obj:
        if self.type.value == "Recreate":
            self.surge.shown = self.unavailable.shown = False
            return {"type": "Recreate"}
        limits = {"maxSurge": self.surge.value, "maxUnavailable": self.unavailable.value}
        numbers = {key: int(text) if text.isdecimal() else text for key, text in limits.items()}
        return {"type": "RollingUpdate", "rollingUpdate": numbers}


class DeleteControl(Control):
    title = "Delete pod"

    def build(self, kit: Kit) -> list[Field]:
        self.grace = Choice(kit, "Wait for its kubelet", "yes", "no (--force)")
        return [self.targets.pod, self.grace]

    def propose(self, snapshot: Snapshot) -> Proposal:
        pods = {id_of(pod): pod for pod in snapshot.pods if not is_system(pod)}
        # In a large cluster the list is cut short, and a click on the board reaches the rest.
        clicked = self.targets.pod.wanted
        listed = [*sorted(pods)[:_PODS_LISTED], *([clicked] if clicked in pods else [])]
        self.targets.pod.offer({title_of(pods[key]): key for key in listed})
        if not (pod := pods.get(self.targets.pod.value)):
            raise SchedlabError("There is no pod to delete.")
        force, name = "force" in self.grace.value, name_of(pod)
        action = Action(
            "Delete pod",
            kubectl("delete", *arguments_for(pod), *(["--force"] if force else [])),
            lambda _: self.kube.delete("Pod", name, namespace_of(pod), grace=0 if force else None),
            f"{name} deleted",
        )
        note = "" if controller_of(pod) else "No controller will replace this pod."
        return Proposal([action], note)


class ResetControl(Control):
    title = "Reset"

    def build(self, kit: Kit) -> list[Field]:
        return []

    def propose(self, snapshot: Snapshot) -> Proposal:
        name = "twin" if isinstance(self.host, TwinCluster) else "lab"
        action = Action(
            f"Reset the {name}",
            f"# Many kubectl commands. In a cell:\n{name}.reset()",
            self.host.reset,
            f"the {name} is as it began",
        )
        note = f"Puts nodes and workloads back as the {name} began. Progress is kept."
        return Proposal([action], note)
