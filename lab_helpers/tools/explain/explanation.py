"""Everything that can be said about where one pod may go."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.autoscaler_events import last_word_on
from lab_helpers.model.objects import Obj, key_of, name_of, namespace_of, node_of
from lab_helpers.model.owners import ObjectRef, owner_chain, pods_of
from lab_helpers.model.releases import is_before
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import WORKLOAD_KINDS
from lab_helpers.scheduler.framework import Cycle, Failure
from lab_helpers.scheduler.kubelet import what_holds_up
from lab_helpers.scheduler.phrases import name_pods
from lab_helpers.scheduler.plugins.dynamic_resources import is_about_selectors
from lab_helpers.scheduler.preemption import (
    clearable_nodes,
    may_preempt,
    outranked_on,
    was_preempted,
)
from lab_helpers.scheduler.profiles import is_for_fargate
from lab_helpers.scheduler.verdict import Verdict, judge_cycle
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.explain.fixes.delivery import where_to_patch
from lab_helpers.tools.explain.fixes.search import Fix, find_fixes
from lab_helpers.tools.explain.funnel import FunnelStep, Group, funnel, group_nodes
from lab_helpers.tools.explain.hearsay import is_hearsay, refused_for_devices, with_schedulers_word
from lab_helpers.tools.explain.message import Message, last_message
from lab_helpers.tools.explain.origin import Origin
from lab_helpers.tools.explain.placed import describe_placed, hold_up_words, was_rejected
from lab_helpers.tools.explain.prospect import new_node_prospect
from lab_helpers.tools.explain.roots.creation import creation_causes
from lab_helpers.tools.explain.roots.device_claims import device_claim_causes
from lab_helpers.tools.explain.roots.devices import device_causes
from lab_helpers.tools.explain.roots.gangs import (
    circular_wait,
    gang_causes,
    is_suspended,
    queue_causes,
)
from lab_helpers.tools.explain.roots.new_nodes import is_expendable, new_node_causes
from lab_helpers.tools.explain.roots.pods import pod_causes
from lab_helpers.tools.explain.roots.root import RootCause
from lab_helpers.tools.explain.roots.starting import other_architecture, starting_causes
from lab_helpers.tools.explain.roots.volumes import (
    claims_being_made,
    claims_never_bound,
    volume_causes,
)
from lab_helpers.tools.explain.roots.zones import zone_causes
from lab_helpers.tools.explain.scores import Scores, scores_of


@dataclass(frozen=True, eq=False)
class Explanation:
    """Each part is worked out when it is first asked for."""

    snapshot: Snapshot = field(repr=False)
    pod: Obj = field(repr=False)
    log: str | None = field(default=None, repr=False)
    template_of: ObjectRef | None = None
    """Set if the pod does not exist, and is the one that this workload would create next."""
    kubectl: str = "kubectl"

    @property
    def name(self) -> str:
        """`namespace/name`."""
        return key_of(self.pod)

    @cached_property
    def workload(self) -> ObjectRef | None:
        owners = [o for o in owner_chain(self.snapshot, self.pod) if o.kind in WORKLOAD_KINDS]
        return self.template_of or (owners[-1] if owners else None)

    @property
    def is_placed(self) -> bool:
        """On a node that has not turned it away."""
        node = node_of(self.pod)
        if self.template_of or not node:
            return False
        return not was_rejected(self.pod) and self.snapshot.get("Node", node) is not None

    @cached_property
    def _judged_pod(self) -> Obj:
        if self.template_of or self.is_placed or not node_of(self.pod):
            return self.pod
        # It was sent to a node by name, so ask what would happen if it were created again.
        metadata = self.pod["metadata"] | {"name": f"{name_of(self.pod)}-(new)"}
        return {"metadata": metadata, "spec": self.pod["spec"]}

    @cached_property
    def verdict(self) -> Verdict:
        """That of the rules, with the scheduler's word where they can't judge devices."""
        return with_schedulers_word(self.pod, self._computed)

    @cached_property
    def _computed(self) -> Verdict:
        # A DaemonSet's next pod for a node replaces the one that is there.
        daemon = self.template_of if self._is_daemon_template else None
        replaced = pods_of(self.snapshot, daemon) if daemon else ()
        return judge_cycle(Cycle(self.snapshot, self._judged_pod, without=replaced))

    @property
    def _is_daemon_template(self) -> bool:
        return bool(self.template_of and self.template_of.kind == "DaemonSet")

    @property
    def feasible(self) -> list[str]:
        return self.verdict.feasible

    @cached_property
    def funnel(self) -> list[FunnelStep]:
        return funnel(self.verdict)

    @cached_property
    def groups(self) -> list[Group]:
        return group_nodes(self.verdict)

    @cached_property
    def message(self) -> Message | None:
        return last_message(self.pod, self._computed, self.snapshot)

    @cached_property
    def scores(self) -> Scores | None:
        return scores_of(self.log, self.pod) if self.log and self.is_placed else None

    @property
    def needs_fix(self) -> bool:
        return not (self.is_placed or self.feasible or self.verdict.undecided)

    @property
    def may_get_a_node(self) -> bool:
        """It fits nowhere, but something may be adding a node for it."""
        return self.needs_fix and self._new_node is not None

    @cached_property
    def _new_node(self) -> str | None:
        return new_node_prospect(self.snapshot, self._judged_pod, self.verdict)

    @cached_property
    def fixes(self) -> list[Fix]:
        if not self.needs_fix:
            return []
        if self._is_deadlocked:
            return []  # they change one pod, and the cure is for a whole Job
        fixes = find_fixes(self._origin, self.verdict, self.kubectl)
        if not (word := last_word_on(self.snapshot, self.pod)):
            return fixes
        # One change to a pool is smaller than two here, and a new node's taint may be for start-up.
        unfit = ("tolerate", "untaint") if word.is_adding else ()
        return [fix for fix in fixes if len(fix.kinds) == 1 and fix.kinds[0] not in unfit]

    @cached_property
    def _is_deadlocked(self) -> bool:
        return bool(circular_wait(self.snapshot, self.pod, self.verdict))

    @cached_property
    def root_causes(self) -> list[RootCause]:
        snapshot, pod, verdict = self.snapshot, self._judged_pod, self.verdict
        devices = (
            [*device_causes(snapshot, pod, verdict), *device_claim_causes(snapshot, pod, verdict)]
            if not (self.is_placed or self._is_deadlocked)
            else []
        )
        found = (
            *creation_causes(self._origin),
            *queue_causes(self._origin),
            *pod_causes(self._origin, verdict),
            *volume_causes(snapshot, pod, verdict),
            *zone_causes(snapshot, pod, verdict),
            *(starting_causes(self._origin) if self.is_placed else ()),
            *gang_causes(snapshot, pod, verdict),
            *devices,
            *new_node_causes(snapshot, pod, verdict),
        )
        return list(dict.fromkeys(found))

    @cached_property
    def hold_up(self) -> str | None:
        """Why the pod can't run on the node that it has, if placement is to blame."""
        if not self.is_placed:
            return None
        if found := what_holds_up(self.snapshot, self.pod):
            return hold_up_words(found)
        is_foreign = other_architecture(self._origin)
        return "its image seems to be for another architecture" if is_foreign else None

    @property
    def is_suspended(self) -> bool:
        workload = self._origin.stored_workload
        return bool(self.template_of and workload and is_suspended(workload))

    @property
    def refusal(self) -> str | None:
        """What the API server says to its workload's new pods, if it refuses them."""
        return self._origin.refusal

    @property
    def where_to_patch(self) -> str:
        return where_to_patch(self._origin)

    @cached_property
    def _origin(self) -> Origin:
        return Origin(self.snapshot, self._judged_pod, self.workload)

    @property
    def outlook(self) -> str:
        """How many nodes would take the pod. It names none of them."""
        verdict, nodes = self.verdict, counted(len(self.verdict.nodes), "node")
        if verdict.blockers:
            return "It is stopped before the scheduler can choose a node."
        if verdict.undecided and is_for_fargate(self.pod):
            return "It waits for Fargate to make a node for it."
        if (
            not self.needs_fix
            and not self.template_of
            and claims_being_made(self.snapshot, self.pod)
        ):
            return "The scheduler has chosen a node, and waits for a volume to be made."
        if verdict.undecided and not self.feasible:
            return self._in_doubt(f"{len(verdict.undecided):,} of {nodes}")
        if is_hearsay(verdict):
            return f"The scheduler says that none of {nodes} fits."
        if not self.feasible:
            return f"None of {nodes} fits." if len(verdict.nodes) > 1 else "The only node fails."
        if verdict.caveats:
            return f"{len(self.feasible):,} of {nodes} passed every rule that could be judged."
        return f"It fits on {len(self.feasible):,} of {nodes}."

    def _in_doubt(self, some_nodes: str) -> str:
        if refused_for_devices(self.pod):
            return f"The scheduler last found no devices for it. {some_nodes} could not be judged."
        doubts = (
            doubt for node in self.verdict.nodes if not node.failures for doubt in node.doubts
        )
        if all(map(is_about_selectors, doubts)):
            return f"It fits on {some_nodes}, if the free devices there match its selectors."
        return f"Cannot tell: {some_nodes} could not be fully judged."

    @property
    def headline(self) -> str:
        if self.template_of and any(creation_causes(self._origin)):
            refused = f"The API server refuses the pods of {self.template_of}."
            return f"{refused} Suppose it took one. {self.outlook}"
        if self.is_suspended:
            return f"{self.template_of} is suspended. Suppose it made a pod now. {self.outlook}"
        if self._is_daemon_template:
            return f"Where {self.template_of} can run a pod. {self.outlook}"
        if self.template_of:
            return f"Suppose {self.template_of} made a pod now. {self.outlook}"
        if node_of(self.pod):
            return f"{self.name} {describe_placed(self.snapshot, self.pod)}"
        return f"{self.name} is not scheduled. {self.outlook}"

    @cached_property
    def notes(self) -> list[str]:
        notes = list(self.verdict.caveats)
        node = node_of(self.pod)
        went_round = is_pinned(self.pod) or claims_never_bound(self.snapshot, self.pod)
        if node and self.is_placed and went_round:
            notes.append("`nodeName` put it there, past the scheduler and the rules shown here.")
        elif node and self.is_placed:
            notes.append("The nodes are judged as they are now, as if this pod had no node.")
            if (own := self.verdict.node(node)) and own.failures:
                notes.append(f"It would not be put on {node} today, but no scheduler moves a pod.")
        elif node:
            notes.append(
                "`nodeName` skips the scheduler, so only the kubelet's checks apply there."
            )
        elif is_for_fargate(self.pod):
            pass  # its nomination names a node that is yet to be made
        elif nominated := (self.pod.get("status") or {}).get("nominatedNodeName"):
            notes.append(self._nomination_note(nominated))
        elif self.needs_fix and (note := self._preemption_note()):
            notes.append(note)
        if self.message and self.message.is_stale and (waiting := self._awaiting_volumes()):
            notes.append(
                f"The message may still hold: the scheduler keeps room for {waiting}, until a "
                "volume is made. These rules do not count that."
            )
        is_known = last_word_on(self.snapshot, self.pod) or is_expendable(self.snapshot, self.pod)
        if self.needs_fix and self._new_node and not is_known:
            notes.append(self._new_node)
        return notes

    def _awaiting_volumes(self) -> str:
        others = (pod for pod in self.snapshot.pods if not node_of(pod) and pod is not self.pod)
        pods = [pod for pod in others if claims_being_made(self.snapshot, pod)]
        return listed([f"`{ObjectRef.of(pod)}`" for pod in pods])

    def _nomination_note(self, node: str) -> str:
        victims = list(filter(was_preempted, self.snapshot.pods_on(node)))
        if not victims and not is_before(self.snapshot, (1, 35)):
            return (
                f"It is nominated for {node}. That follows a preemption, or means that the "
                "scheduler is binding it there and waits for a volume or a device."
            )
        who = name_pods(victims, namespace_of(self.pod)) if victims else "preempted pods"
        return f"It is nominated for {node}, and waits for {who} to leave."

    def _preemption_note(self) -> str | None:
        nodes = (node.name for node in self.verdict.nodes)
        if self.verdict.blockers or not any(
            outranked_on(self.snapshot, self.pod, n) for n in nodes
        ):
            return None
        if self.pod["spec"].get("resourceClaims"):
            return self._preemption_note_on_devices()
        clearable = list(clearable_nodes(self.snapshot, self.pod))
        if not clearable:
            return "Preemption can't help: no node would take it without the pods that it outranks."
        room = f"It would fit on {listed(clearable)} without the pods that it outranks there"
        if may_preempt(self.pod):
            return f"{room}, so the scheduler can preempt."
        return f"{room}, but its `preemptionPolicy` is `Never`."

    def _preemption_note_on_devices(self) -> str | None:
        """Where a node has devices enough, only the scheduler knows whether they suit."""
        rules = ({failure.rule for failure in node.failures} for node in self.verdict.nodes)
        if all("DynamicResources" in failing for failing in rules):
            return (
                "Preemption can't help: in Kubernetes 1.34, it frees no device that a claim holds."
            )
        return None

    def to_json(self) -> dict[str, Any]:
        """`failures` holds blockers and doubts too, so that only a feasible node has none."""
        verdict, scores = self.verdict, self.scores
        return {
            "pod": self.name,
            "node": None if self.template_of else node_of(self.pod),
            "headline": self.headline,
            "feasible": self.feasible,
            "undecided": verdict.undecided,
            "blockers": list(map(_failure_json, verdict.blockers)),
            "nodes": [
                {
                    "name": node.name,
                    "failures": [
                        _failure_json(f) for f in (*verdict.blockers, *node.failures, *node.doubts)
                    ],
                }
                for node in verdict.nodes
            ],
            "root_causes": list(map(asdict, self.root_causes)),
            "funnel": [vars(step) for step in self.funnel],
            "message": self.message and asdict(self.message),
            "fixes": [asdict(fix) for fix in self.fixes],
            "scores": scores
            and asdict(scores) | {"tied": scores.tied, "sentence": scores.sentence},
            "notes": self.notes,
        }


def _failure_json(failure: Failure) -> dict[str, Any]:
    doubt = {} if failure.certain else {"certain": False}
    hearsay = {"from_scheduler": True} if failure.is_hearsay else {}
    return {"rule": failure.rule, "detail": failure.detail, **doubt, **hearsay}
