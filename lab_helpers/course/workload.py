"""A workload as labs see it: its pods, where they run, and where its rules would let them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from lab_helpers.course.rollout_states import rollout_states
from lab_helpers.errors import SchedlabError
from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.objects import (
    HOSTNAME,
    ZONE,
    Obj,
    is_ready,
    labels_of,
    name_of,
    node_of,
    uid_of,
)
from lab_helpers.model.owners import Ownership, workloads_in
from lab_helpers.model.rollouts import (
    creation_failure,
    is_looping,
    is_outdated,
    rollout_limits,
)
from lab_helpers.model.selectors import matches_node, preference_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import copies_on, pod_from_template, pod_of_next_revision
from lab_helpers.model.tolerations import untolerated
from lab_helpers.scheduler.verdict import Verdict, judge
from lab_helpers.text.spelling import near_miss

SHORT_KEYS = {"node": HOSTNAME, "zone": ZONE}


class NoSuchWorkload(SchedlabError):
    pass


class Workload:
    """A Deployment, StatefulSet, DaemonSet, Job or bare pod, in one snapshot."""

    def __init__(self, snapshot: Snapshot, obj: Obj, owners: Ownership | None = None) -> None:
        self.snapshot = snapshot
        self.obj = obj
        self.name = name_of(obj)
        self.kind: str = obj["kind"]
        self._owners = owners or Ownership(snapshot)
        self.all_pods = self._owners.pods(obj)  # Failed and Terminating ones too
        self.pods = self._owners.active_pods(obj)
        self.running = [pod for pod in self.pods if is_ready(pod)]
        self.unscheduled = [pod for pod in self.pods if not node_of(pod)]

    @classmethod
    def find(cls, snapshot: Snapshot, name: str) -> "Workload":
        """By `name`, or by `namespace/name`."""
        namespace, _, wanted = name.rpartition("/")
        known = {name_of(o): o for o in reversed(workloads_in(snapshot, namespace or "default"))}
        if wanted in known:
            return cls(snapshot, known[wanted])
        guess = near_miss(wanted, known)
        there = f"There are: {', '.join(f'`{n}`' for n in sorted(known))}." if known else ""
        advice = f"Did you mean `{guess}`?" if guess else there
        raise NoSuchWorkload(f"There is no workload `{name}`. {advice}".strip())

    @property
    def replicas(self) -> int:
        """How many pods it asks for."""
        if self.kind == "DaemonSet":
            return int(self.obj["status"]["desiredNumberScheduled"])
        return int(self.obj["spec"].get("replicas", self.obj["spec"].get("parallelism", 1)))

    @cached_property
    def template(self) -> Obj:
        """The pod that it would create now, with the API server's defaults."""
        return self.obj if self.kind == "Pod" else pod_from_template(self.snapshot, self.obj)

    @property
    def spec(self) -> Obj:
        """The template's pod spec."""
        spec: Obj = self.template["spec"]
        return spec

    @property
    def nodes(self) -> list[str]:
        """The node of each running pod, sorted, with repeats."""
        return sorted(pod["spec"]["nodeName"] for pod in self.running)

    @property
    def outdated(self) -> list[Obj]:
        """The pods that an unfinished rollout has yet to replace."""
        return [pod for pod in self.pods if is_outdated(pod, self.obj, self._owners)]

    @property
    def is_looping(self) -> bool:
        return is_looping(self.obj, self.snapshot, self._owners)

    @property
    def refusal(self) -> str | None:
        """Why the API server will not create its pods, if it will not."""
        if failure := creation_failure(self.obj, self._owners):
            return re.split("is (?:forbidden|invalid): ", failure["message"], maxsplit=1)[-1]
        return None

    def allows(self, node: Obj) -> bool:
        """Whether labels, taints and nodeName let a new pod onto a node, however full it is."""
        if self.is_pinned:
            return node_of(self.template) == name_of(node)
        return matches_node(self.template, node) and not untolerated(self.template, node)

    @property
    def allowed_nodes(self) -> list[str]:
        return [name_of(node) for node in self.snapshot.nodes if self.allows(node)]

    def preference_for(self, name: str) -> int:
        """The sum of the weights of its preferred node affinity that this node meets."""
        node = self.snapshot.get("Node", name)
        return preference_of(self.template, node) if node else 0

    @property
    def is_pinned(self) -> bool:
        """Whether its author wrote `nodeName`. The scheduler writes it too, when it binds."""
        return is_pinned(self.obj) if self.kind == "Pod" else bool(node_of(self.template))

    def verdict(self) -> Verdict:
        """On a pod that is waiting, or else on the next one."""
        return judge(self.snapshot, min(self.unscheduled, key=name_of, default=self.template))

    def open_nodes(self, placed: Sequence[str], outdated: Sequence[str] = ()) -> list[str]:
        """Where a pod of its next revision could land, if its pods stood otherwise.

        `placed` are the nodes of that revision's other pods, and `outdated` those of this one's.
        """
        new = pod_of_next_revision(self.snapshot, self.obj)
        imagined = [*copies_on(placed, new, "new"), *copies_on(outdated, self.template, "old")]
        own = {uid_of(pod) for pod in self.all_pods}
        others = (obj for obj in self.snapshot.objects() if uid_of(obj) not in own)
        return judge(Snapshot([*others, *imagined]), new).feasible

    def most_together(self, key: str, rolling: bool = False) -> int:
        """The most of its pods that its rules let into one domain, however the scores fall.

        They start from none; or, if `rolling`, replace a Deployment's running pods, in any order.
        This tries every layout, so it is for a few pods that are confined to a few nodes.
        """
        start, limits = (tuple(self.nodes), rollout_limits(self.obj)) if rolling else ((), (0, 0))
        seen = rollout_states(start, self.replicas, limits, self.open_nodes)
        return max(max(self._count(new, key).values(), default=0) for new, _ in seen)

    def count_by(self, key: str) -> Counter[str | None]:
        """Running pods for each value of a node label. "node" and "zone" are short for theirs."""
        return self._count(self.nodes, key)

    def _count(self, nodes: Sequence[str], key: str) -> Counter[str | None]:
        labels = {name_of(node): labels_of(node) for node in self.snapshot.nodes}
        return Counter(labels.get(node, {}).get(SHORT_KEYS.get(key, key)) for node in nodes)
