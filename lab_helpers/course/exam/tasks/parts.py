"""What tasks are made of: six nodes, Deployments and their rules."""

import copy
import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from lab_helpers.course.checks.allowance import FORBIDDEN
from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.drills.dice import Dice
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import constraint
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, PAUSE_IMAGE, ZONE, Obj
from lab_helpers.model.taints import own_taints
from lab_helpers.model.tolerations import format_taint
from lab_helpers.model.workloads import TEMPLATE_HASH

ZONES = ("zone-a", "zone-b", "zone-c")
WORKERS = Nodes("the workers", f"zone in ({', '.join(ZONES)})")
BY_REVISION: Obj = {"matchLabelKeys": [TEMPLATE_HASH]}


@dataclass
class TaskSite:
    """The plan of one task's nodes, two in each zone, and names that no other task has.

    So a command or a manifest that is run in the wrong task changes nothing that counts there.
    """

    dice: Dice
    prefix: str
    name: str  # for the task's workload
    other: str  # for a second one
    labels: dict[str, dict[str, str]] = field(init=False)
    taints: dict[str, list[str]] = field(init=False)

    def __post_init__(self) -> None:
        zones = {f"{self.prefix}-{zone[-1]}{n}": zone for zone in ZONES for n in (1, 2)}
        self.labels = {node: {ZONE: zone} for node, zone in zones.items()}
        self.taints = {node: [] for node in zones}

    @property
    def nodes(self) -> list[str]:
        return list(self.labels)

    @property
    def shuffled(self) -> list[str]:
        return self.dice.sample("nodes", self.nodes, len(self.nodes))

    def in_zone(self, zone: str) -> list[str]:
        return [node for node in self.shuffled if self.labels[node][ZONE] == zone]

    def label(self, nodes: Iterable[str], key: str, value: str) -> None:
        for node in nodes:
            self.labels[node][key] = value

    def build(self, stage: Stage, *objects: Obj) -> None:
        for node in self.nodes:
            stage.add_node(node, self.labels[node], self.taints[node])
        if objects:
            stage.apply(*objects)


def deployment(name: str, replicas: int, labels: Obj | None = None, **rules: object) -> Obj:
    """`labels` are the pods', beside `app`."""
    template = {
        "metadata": {"labels": {"app": name, **(labels or {})}},
        "spec": {**rules, "containers": [{"name": name, "image": PAUSE_IMAGE}]},
    }
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name},
        "spec": {
            "replicas": replicas,
            "selector": {"matchLabels": {"app": name}},
            "template": template,
        },
    }


def edited(workload: Obj, **rules: object) -> Obj:
    """With these fields in its pods' spec. None removes one."""
    workload = copy.deepcopy(workload)
    template = workload["spec"]["template"]
    spec = template["spec"] | rules
    spec["containers"] = spec.pop("containers")
    template["spec"] = {key: value for key, value in spec.items() if value is not None}
    return workload


def with_spec(workload: Obj, **fields: object) -> Obj:
    spec = workload["spec"] | fields
    spec["template"] = spec.pop("template")
    return workload | {"spec": spec}


def rolling(workload: Obj, **limits: int | str) -> Obj:
    return with_spec(workload, strategy={"rollingUpdate": limits})


def scaling(name: str, replicas: int) -> str:
    return f"kubectl scale deployment {name} --replicas={replicas}"


def patching(name: str, **rules: object) -> str:
    """Sets these fields in the pods' spec, as `edited` does."""
    change = json.dumps({"spec": {"template": {"spec": rules}}})
    return f"kubectl patch deployment {name} -p '{change}'"


def require_no_other_taint(review: Review, node: str, key: str) -> list[Obj]:
    """For a node that began with none. Returns its taints."""
    taints = own_taints(review.snapshot.get("Node", node) or {})
    for taint in taints:
        require(
            taint["key"] == key, f"{node} has gained the taint `{format_taint(taint)}`. {FORBIDDEN}"
        )
    return taints


def alone_on_a_node(app: str) -> list[Obj]:
    """A spread that does what anti-affinity does: with too few domains, the emptiest has 0."""
    return spread(app, HOSTNAME, minDomains=10_000)


def spread(app: str, key: str, **more: object) -> list[Obj]:
    return [constraint(app, key, **more)]
