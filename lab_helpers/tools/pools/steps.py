"""The safe order: workloads, a dry run, one node, a look, and then the rest."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.node_plans import NodePlan, Phase


@dataclass(frozen=True)
class Step:
    name: str
    advice: str
    commands: list[str]
    undo: list[str] = field(default_factory=list)


def safe_steps(changes: list[NodePlan], design: Design, kubectl: Sequence[str]) -> list[Step]:
    """No steps if no node needs a change."""
    due = [change for change in changes if change.edits]
    if not due:
        return []

    def command(*words: str) -> str:
        return shlex.join([*kubectl, *words])

    def commands(some: list[NodePlan], *flags: str) -> tuple[list[str], list[str]]:
        """Nodes that need the same edit share a command. The undo runs backwards."""
        nodes = defaultdict(list)
        for change in some:
            for edit in change.edits:
                nodes[edit].append(change.machine.hostname)
        edits = sorted(nodes, key=lambda edit: (edit.phase, nodes[edit]))
        return (
            [command(e.verb, "nodes", *nodes[e], *e.arguments, *flags) for e in edits],
            [command(e.verb, "nodes", *nodes[e], *e.undo) for e in reversed(edits)],
        )

    tainted = [c for c in due if any(edit.phase is Phase.TAINT for edit in c.edits)]
    first = (tainted or due)[0]  # a taint is what does harm, so try one
    name, rest = first.machine.hostname, [change for change in due if change is not first]
    keys = ",".join(design.labels(first.machine))
    pods = ("get", "pods", "--all-namespaces", "--field-selector")
    steps = [
        Step(
            "workloads",
            _workloads_advice(sorted({change.machine.pool for change in tainted}), design),
            [command("get", "daemonsets", "--all-namespaces")],
        ),
        Step("dry-run", "Dry run. It changes nothing.", commands(due, "--dry-run=server")[0]),
        Step("one-node", "One node.", *commands([first])),
        Step(
            "verify",
            "Verify. Go on only if the right pods run there, and none has begun to wait.",
            [command(*pods, f"spec.nodeName={name}"), command(*pods, "status.phase=Pending")],
        ),
        Step("rest", "The rest.", *commands(rest)),
        Step(
            "result",
            f"Check the result. Only then let workloads select {design.pool_key}.",
            [command("get", "nodes", "--label-columns", keys)],
        ),
    ]
    return [step for step in steps if step.commands]


def _workloads_advice(pools: list[str], design: Design) -> str:
    if not pools:
        return "Workloads first. Make sure that none relies on a label or taint that is to go."
    taints = ", ".join(f"{design.taint_key}={pool}:NoSchedule" for pool in pools)
    return f"Workloads first. Those that belong there, DaemonSets too, must tolerate {taints}."
