"""Controls that change a node, or every node of a zone."""

from collections.abc import Callable
from typing import get_args

from lab_helpers.board.contract import Effect
from lab_helpers.board.controls import impact
from lab_helpers.board.controls.control import Action, Control, Proposal, kubectl
from lab_helpers.board.fields import Choice, Field, Kit, Text
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.kube.drain import drain
from lab_helpers.model import marks
from lab_helpers.model.objects import Obj, labels_of, name_of, taints_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import format_taint
from lab_helpers.reporting import OnProgress

EFFECTS = get_args(Effect)


def _each(nodes: list[Obj], change: Callable[[str], object]) -> Callable[[OnProgress], object]:
    return lambda _report: [change(name_of(node)) for node in nodes]


class LabelControl(Control):
    title = "Label"

    def build(self, kit: Kit) -> list[Field]:
        self.key, self.value = Text(kit, "Key", "disk"), Text(kit, "Value", "ssd")
        return [self.targets.node, self.key, self.value]

    def propose(self, snapshot: Snapshot) -> Proposal:
        suggest_labels(snapshot, self.key, self.value)
        nodes, where = self.targets.chosen_nodes(snapshot), self.targets.node_words
        key, value = self.key.required("the label's key"), self.value.value
        command = ("label", "node", *self.targets.node_arguments)
        add = Action(
            "Add label",
            kubectl(*command, f"{key}={value}", "--overwrite"),
            _each(nodes, lambda node: actions.label(self.kube, node, {key: value})),
            f"{where} labelled {key}={value}",
        )
        remove = Action(
            "Remove label",
            kubectl(*command, f"{key}-"),
            _each(nodes, lambda node: actions.label(self.kube, node, {key: None})),
            f"label {key} removed from {where}",
        )
        return Proposal([add, remove] if any(key in labels_of(node) for node in nodes) else [add])


def suggest_labels(snapshot: Snapshot, key: Text, value: Text) -> None:
    labels = [labels_of(node) for node in snapshot.nodes]
    key.suggest(name for some in labels for name in some)
    value.suggest(some[key.value] for some in labels if key.value in some)


class TaintControl(Control):
    title = "Taint"

    def build(self, kit: Kit) -> list[Field]:
        self.key, self.value = Text(kit, "Key", "maintenance"), Text(kit, "Value", empty="none")
        self.effect = Choice(kit, "Effect", *EFFECTS)
        return [self.targets.node, self.effect, self.key, self.value]

    def propose(self, snapshot: Snapshot) -> Proposal:
        suggest_taints(snapshot, self.key, self.value)
        nodes, where = self.targets.chosen_nodes(snapshot), self.targets.node_words
        key, value = self.key.required("the taint's key"), self.value.value
        effect = self.effect.value
        taint = {"key": key, "value": value, "effect": effect}
        add = Action(
            "Add taint",
            self._kubectl(format_taint(taint), "--overwrite"),
            _each(nodes, lambda node: actions.taint(self.kube, node, key, value, effect)),
            f"{where} tainted {format_taint(taint)}",
        )
        # Controllers put their own taints straight back, so those get no button.
        present = {(t["key"], t["effect"]) for node in nodes for t in taints_of(node)}
        removable = sorted(t for t in present if not t[0].startswith("node.kubernetes.io/"))
        buttons = [add, *(self._removal(nodes, *taint) for taint in removable)]
        if effect != "NoExecute":
            return Proposal(buttons, f"{effect} leaves running pods where they are.")
        text = format_taint(taint)
        untainted = [node for node in nodes if text not in map(format_taint, taints_of(node))]
        if not untainted:
            return Proposal(buttons, f"{where} has this taint.")
        return impact.warning(buttons, impact.of_taint(snapshot, untainted, taint))

    def _removal(self, nodes: list[Obj], key: str, effect: str) -> Action:
        return Action(
            f"Remove {key}:{effect}",
            self._kubectl(f"{key}:{effect}-"),
            _each(nodes, lambda node: actions.untaint(self.kube, node, key, effect)),
            f"taint {key}:{effect} removed from {self.targets.node_words}",
        )

    def _kubectl(self, *arguments: str) -> str:
        return kubectl("taint", "node", *self.targets.node_arguments, *arguments)


def suggest_taints(snapshot: Snapshot, key: Text, value: Text) -> None:
    taints = [taint for node in snapshot.nodes for taint in taints_of(node)]
    key.suggest(taint["key"] for taint in taints)
    value.suggest(t["value"] for t in taints if t["key"] == key.value and t.get("value"))


class CordonControl(Control):
    title = "Cordon"

    def build(self, kit: Kit) -> list[Field]:
        return [self.targets.node]

    def propose(self, snapshot: Snapshot) -> Proposal:
        nodes = self.targets.chosen_nodes(snapshot)
        return Proposal(
            [_cordoning(self, nodes, "cordon"), _cordoning(self, nodes, "uncordon")],
            "A cordon keeps new pods away, and leaves running pods where they are.",
        )


def _cordoning(control: Control, nodes: list[Obj], verb: str) -> Action:
    return Action(
        verb.capitalize(),
        kubectl(verb, *control.targets.node_arguments),
        _each(nodes, lambda node: actions.cordon(control.kube, node, verb == "cordon")),
        f"{control.targets.node_words} {verb}ed",
    )


class DrainControl(Control):
    title = "Drain"

    def build(self, kit: Kit) -> list[Field]:
        self.bare = Choice(kit, "Pods with no controller", "stop the drain", "evict (--force)")
        return [self.targets.node, self.bare]

    def propose(self, snapshot: Snapshot) -> Proposal:
        nodes, force = self.targets.chosen_nodes(snapshot), "force" in self.bare.value
        flags = ["--ignore-daemonsets", *(["--force"] if force else [])]
        action = Action(
            "Drain",
            kubectl("drain", *self.targets.node_arguments, *flags),
            lambda report: self._drain([name_of(node) for node in nodes], force, report),
            f"{self.targets.node_words} drained",
        )
        fates = impact.of_drain(snapshot, nodes, force)
        return impact.warning([action, _cordoning(self, nodes, "uncordon")], fates)

    def _drain(self, nodes: list[str], force: bool, report: OnProgress) -> None:
        for node in nodes:  # all first, as kubectl does, or pods would move to the next in line
            actions.cordon(self.kube, node)
        for node in nodes:
            if left := drain(self.kube, node, force=force, report=report):
                raise SchedlabError(
                    f"Cannot evict {impact.names(left)}: it would violate a disruption budget. "
                    f"{node} stays cordoned. kubectl would go on trying every 5 s."
                )


class PowerControl(Control):
    title = "Stop or start"

    def build(self, kit: Kit) -> list[Field]:
        return [self.targets.node]

    def propose(self, snapshot: Snapshot) -> Proposal:
        nodes, where = self.targets.chosen_nodes(snapshot), self.targets.node_words
        running = [node for node in nodes if not marks.is_marked(node, marks.STOPPED)]
        stopped = [node for node in nodes if node not in running]
        watch = kubectl("get", "node", *self.targets.node_arguments, "--watch")
        is_twin = marks.is_marked(nodes[0], marks.COPIED)
        delay = "" if is_twin else " The control plane takes about 15 s to notice."
        stop = Action(
            "Stop",
            f"# kubectl cannot cut the power, only watch:\n{watch}",
            _each(running, self.host.cluster.stop_node),
            f"{where} stopped.{delay}",
        )
        start = Action(
            "Start", watch, _each(stopped, self.host.cluster.start_node), f"{where} started"
        )
        if not running:
            return Proposal([stop, start], f"{where} is stopped.")
        return impact.warning([stop, start], impact.of_stop(snapshot, running))
