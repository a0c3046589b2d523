"""Controls that change a node, or every node of a zone."""

from collections.abc import Callable
from typing import ClassVar

from lab_helpers.board.controls import impact
from lab_helpers.board.controls.contract import FieldView, OptionView
from lab_helpers.board.controls.control import (
    Action,
    Control,
    Deadlines,
    Proposal,
    kubectl,
    note,
    warning,
)
from lab_helpers.board.controls.fields import Fields, Texts, options_of, required
from lab_helpers.board.controls.targets import NodeAim, Target
from lab_helpers.errors import SchedlabError
from lab_helpers.kube import actions
from lab_helpers.kube.drain import DELETE_EMPTYDIR, FORCE, drain_like_kubectl
from lab_helpers.kube.removal import OUT_OF_SERVICE
from lab_helpers.model import marks
from lab_helpers.model.label_keys import is_machine_made
from lab_helpers.model.objects import Obj, labels_of, name_of, taints_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import EFFECTS, format_taint
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import counted, listed


def label_suggestions(snapshot: Snapshot, key: str) -> tuple[set[str], set[str]]:
    """The keys that nodes have, and the values of this key."""
    labels, key = [labels_of(node) for node in snapshot.nodes], key.strip()
    return {name for some in labels for name in some}, {some[key] for some in labels if key in some}


def taint_suggestions(snapshot: Snapshot, key: str) -> tuple[set[str], set[str]]:
    taints = [taint for node in snapshot.nodes for taint in taints_of(node)]
    values = {t["value"] for t in taints if t["key"] == key.strip() and t.get("value")}
    return {taint["key"] for taint in taints}, values


def _key(text: str, of_what: str) -> str:
    key = required(text, f"the {of_what}'s key")
    # kubectl would read these signs as its own, and the command would mean something else.
    if "=" in key or ":" in key or key.startswith("-"):
        raise SchedlabError(f"`{key}` is not a key. A key has no `=` or `:`, and no `-` in front.")
    return key


class NodeControl(Control):
    aims_with = NodeAim

    def each(
        self, target: Target, change: Callable[[str], object], done: str
    ) -> Callable[[OnProgress], str]:
        """Like kubectl, it goes on to the next node after an error."""

        def run(_report: OnProgress) -> str:
            changed, errors = [], []
            for name in map(name_of, target.confirm(self.kube)):
                try:
                    change(name)
                    changed.append(name)
                except SchedlabError as error:
                    errors.append(str(error))
            if errors:
                others = f"\nIt worked on {listed(changed)}." if changed else ""
                raise SchedlabError(errors[0] + others)
            return done

        return run

    def cordoning(self, target: Target, button: str) -> Action:
        verb = button.lower()
        run = self.each(
            target,
            lambda node: actions.cordon(self.kube, node, verb == "cordon"),
            f"{target.words} {verb}ed",
        )
        return Action(button, f"{button} {target.words}", kubectl(verb, *target.arguments), run)


def _only(target: Target, nodes: list[Obj]) -> Target:
    """The part of a zone that an action concerns, or all of it if there is no such part."""
    if len(nodes) in (0, len(target.objects)):
        return target
    return Target(listed([name_of(node) for node in nodes]), nodes)


class LabelControl(NodeControl):
    title = "Label"
    buttons = ("Add label", "Remove label")
    defaults: ClassVar[Texts] = {"Key": "disk", "Value": "ssd"}

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        keys, values = label_suggestions(snapshot, self.texts["Key"])
        fields = Fields(self.texts)
        return [
            fields.text("Key", suggestions=keys),
            fields.text("Value", suggestions=values, hint="empty"),
        ]

    def picks(self, target: Target | None) -> list[OptionView]:
        pairs = {p for node in (target.objects if target else ()) for p in labels_of(node).items()}
        return options_of(f"{k}={v}" for k, v in sorted(pairs) if not is_machine_made(k))

    def edit(self, field: str, value: str) -> None:
        if field == "pick":
            self.texts["Key"], _, self.texts["Value"] = value.partition("=")
        super().edit(field, value)

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        key, value = _key(self.texts["Key"], "label"), self.texts["Value"].strip()
        where, command = target.words, ("label", "node", *target.arguments)
        add = self.each(
            target,
            lambda node: actions.label(self.kube, node, {key: value}),
            f"{where} labelled {key}={value}",
        )
        remove = self.each(
            target,
            lambda node: actions.label(self.kube, node, {key: None}),
            f"label {key} removed from {where}",
        )
        has_it = any(key in labels_of(node) for node in target.objects)
        adding = kubectl(*command, f"{key}={value}", "--overwrite")
        return Proposal(
            [
                Action("Add label", f"Label {where}", adding, add),
                Action(
                    "Remove label",
                    f"Remove a label from {where}",
                    kubectl(*command, f"{key}-"),
                    remove if has_it else None,
                ),
            ]
        )


class TaintControl(NodeControl):
    title = "Taint"
    buttons = ("Add taint", "Remove taint")
    defaults: ClassVar[Texts] = {"Key": "maintenance", "Value": "", "Effect": EFFECTS[0]}

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        keys, values = taint_suggestions(snapshot, self.texts["Key"])
        fields = Fields(self.texts)
        return [
            fields.text("Key", suggestions=keys),
            fields.text("Value", suggestions=values, hint="none"),
            fields.choice("Effect", EFFECTS),
        ]

    def picks(self, target: Target | None) -> list[OptionView]:
        taints = [taint for node in (target.objects if target else ()) for taint in taints_of(node)]
        # Controllers put their own taints straight back.
        ours = (t for t in taints if t["key"] == OUT_OF_SERVICE or not _is_built_in(t))
        return options_of(sorted({format_taint(taint) for taint in ours}))

    def edit(self, field: str, value: str) -> None:
        if field == "pick" and ":" in value:
            taint = {"value": ""} | parse_taint(value)
            self.texts = {name: taint[name.lower()] for name in self.texts}
        super().edit(field, value)

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        key, value = _key(self.texts["Key"], "taint"), self.texts["Value"].strip()
        taint = {"key": key, "effect": self.texts["Effect"]} | ({"value": value} if value else {})
        buttons = [self._adding(target, taint), self._removal(target, taint)]
        text = format_taint(taint)
        untainted = [n for n in target.objects if text not in map(format_taint, taints_of(n))]
        if not untainted:
            return Proposal(buttons, note(f"{target.words} has this taint."))
        if taint["effect"] != "NoExecute":
            return Proposal(buttons, note(f"{taint['effect']} leaves running pods where they are."))
        return impact.of_taint(snapshot, untainted, taint, deadlines).proposal(buttons)

    def _adding(self, target: Target, taint: Obj) -> Action:
        def add(node: str) -> None:  # in front, where kubectl puts it
            actions.edit_taints(self.kube, node, lambda taints: [taint, *_others(taints, taint)])

        text = format_taint(taint)
        return Action(
            "Add taint",
            f"Taint {target.words}",
            kubectl("taint", "node", *target.arguments, text, "--overwrite"),
            self.each(target, add, f"{target.words} tainted {text}"),
        )

    def _removal(self, target: Target, taint: Obj) -> Action:
        text = f"{taint['key']}:{taint['effect']}"

        def without(taints: list[Obj]) -> list[Obj]:
            if _others(taints, taint) == taints:
                raise SchedlabError(f"The taint {text} is gone already.")
            return _others(taints, taint)

        # kubectl fails on a node that lacks the taint, so the command names those that have it.
        nodes = [n for n in target.objects if _others(taints_of(n), taint) != taints_of(n)]
        target = _only(target, nodes)
        run = self.each(
            target,
            lambda node: actions.edit_taints(self.kube, node, without),
            f"taint {text} removed from {target.words}",
        )
        return Action(
            "Remove taint",
            f"Remove a taint from {target.words}",
            kubectl("taint", "node", *target.arguments, f"{text}-"),
            run if nodes else None,
        )


def _others(taints: list[Obj], taint: Obj) -> list[Obj]:
    return [t for t in taints if (t["key"], t["effect"]) != (taint["key"], taint["effect"])]


def _is_built_in(taint: Obj) -> bool:
    return bool(taint["key"].startswith("node.kubernetes.io/"))


class CordonControl(NodeControl):
    title = "Cordon"
    buttons = ("Cordon", "Uncordon")

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        return Proposal(
            [self.cordoning(target, button) for button in self.buttons],
            note("A cordon keeps new pods away, and leaves running pods where they are."),
        )


class DrainControl(NodeControl):
    title = "Drain"
    buttons = ("Drain", "Uncordon")
    defaults: ClassVar[Texts] = {"bare": "", "scratch": ""}

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        fields, stop = Fields(self.texts), {"": "stop the drain"}
        return [
            fields.choice("bare", stop | {FORCE: "evict (--force)"}, "Pods with no controller"),
            fields.choice(
                "scratch", stop | {DELETE_EMPTYDIR: "evict, and lose it"}, "Pods with an emptyDir"
            ),
        ]

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        flags = [flag for flag in (FORCE, DELETE_EMPTYDIR) if flag in self.texts.values()]

        def run(report: OnProgress) -> str:
            nodes = [name_of(node) for node in target.confirm(self.kube)]
            evicted = drain_like_kubectl(self.kube, nodes, flags, report)
            return f"{target.words} drained: {counted(evicted, 'pod')} evicted"

        command = kubectl("drain", *target.arguments, "--ignore-daemonsets", *flags)
        drain = Action("Drain", f"Drain {target.words}", command, run)
        buttons = [drain, self.cordoning(target, "Uncordon")]
        return impact.of_drain(snapshot, target.objects, flags).proposal(buttons)


class PowerControl(NodeControl):
    title = "Stop or start"
    buttons = ("Stop", "Start")

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        cluster = self.host.cluster
        vital = {spec.name for spec in cluster.config.nodes if spec.role == "control-plane"}
        stopped = [node for node in target.objects if marks.is_marked(node, marks.STOPPED)]
        running = [n for n in target.objects if n not in stopped and name_of(n) not in vital]
        to_stop, to_start = _only(target, running), _only(target, stopped)
        stop = self.each(to_stop, cluster.stop_node, f"{to_stop.words} stopped")
        start = self.each(to_start, cluster.start_node, f"{to_start.words} started")
        watch = kubectl("get", "node", *target.arguments, "--watch")
        buttons = [
            Action(
                "Stop",
                f"Stop {to_stop.words}",
                f"# kubectl cannot stop a node. It can only watch:\n{watch}",
                stop if running else None,
            ),
            Action("Start", f"Start {to_start.words}", watch, start if stopped else None),
        ]
        if running:
            return impact.of_stop(snapshot, running, deadlines).proposal(buttons)
        if stopped:
            return Proposal(buttons, note(f"{to_start.words} is stopped."))
        refusal = f"{target.words} runs the control plane, so it can't be stopped."
        return Proposal(buttons, warning(refusal))
