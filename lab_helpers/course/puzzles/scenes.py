"""Building a puzzle's situation in the cluster."""

from lab_helpers.cluster.config import NodeSpec
from lab_helpers.cluster.nodes import node_labels
from lab_helpers.cluster.reset.nodes import set_node
from lab_helpers.course.puzzles.forms import PuzzleForm, WhichChange
from lab_helpers.course.puzzles.situation import App, Situation, Worker
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import (
    ARCH,
    CONTROL_PLANE,
    HOSTNAME,
    Obj,
    labels_of,
    name_of,
    taints_of,
    uid_of,
)

_CONTROL_PLANE_TAINT = {"key": CONTROL_PLANE, "effect": "NoSchedule"}


def build(stage: Stage, form: PuzzleForm) -> None:
    """On a cluster with no workers. Running pods are placed before any taint can stop them."""
    situation, kube = form.situation, stage.cluster.kube
    for node in stage.snapshot.nodes:
        _close_control_plane(stage, node)
    subject = situation.subject
    for worker in situation.workers:
        # A Deployment's pods are all alike, so only a cordon can send them to their nodes.
        is_closed = subject.kind == "Deployment" and worker.name not in subject.nodes
        kube.create(Worker(worker.labels, [], is_closed, worker.name).obj)
    stage.settle()
    if running := [obj for app in situation.apps for obj in _running(app, situation)]:
        for obj in running:
            kube.ensure(obj)
        stage.settle()
    for app in situation.apps:
        if app.kind == "ReplicaSet":  # it adopts those pods
            kube.create(workload_of(app, app.rules, len(app.nodes)))
    set_workers(stage, situation)
    stage.settle()
    if isinstance(form, WhichChange):
        add_pod(stage, subject)


def set_workers(stage: Stage, situation: Situation) -> None:
    """All of a node's taints change in one write, as with `kubectl taint`. It does not wait."""
    kube = stage.cluster.kube
    stored = {name_of(node): node for node in kube.list("Node")}
    for worker in situation.workers:
        wanted = worker.obj
        if node := stored.get(worker.name):
            set_node(kube, node, labels_of(wanted), taints_of(wanted), worker.is_cordoned)


def add_pod(stage: Stage, app: App) -> Obj:
    """One more than it has in the situation, in place of any earlier try. Returns it at rest."""
    if app.kind == "ReplicaSet":
        stage.apply(workload_of(app, app.rules, len(app.nodes)))
    elif earlier := stage.snapshot.get("Pod", app.name):
        stage.delete(earlier)
    before = set(map(uid_of, stage.snapshot.pods))
    is_bare = app.kind == "Pod"
    stage.apply(
        app.manifest(app.rules) if is_bare else workload_of(app, app.rules, len(app.nodes) + 1)
    )
    return next(pod for pod in stage.workload(app.name).pods if uid_of(pod) not in before)


def workload_of(app: App, rules: Obj, replicas: int) -> Obj:
    spec: Obj = {"selector": {"matchLabels": {"app": app.name}}, "template": app.template(rules)}
    spec |= {} if app.kind == "DaemonSet" else {"replicas": replicas}
    spec |= {"strategy": app.strategy} if app.strategy else {}
    return {"apiVersion": "apps/v1", "kind": app.kind, "metadata": {"name": app.name}, "spec": spec}


def _running(app: App, situation: Situation) -> list[Obj]:
    if app.kind in ("Deployment", "DaemonSet"):
        return [workload_of(app, app.running_rules, len(app.nodes))]
    objects = []
    if app.namespace != "default":
        objects.append(
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": app.namespace}}
        )
        # No pod is admitted without it, and its controller takes a moment.
        account = {"name": "default", "namespace": app.namespace}
        objects.append({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": account})
    for number, node in enumerate(app.nodes, start=1):
        rules = app.running_rules if len(situation.workers) == 1 else _sent_to(node, app)
        objects.append(
            app.manifest(rules, app.name if app.kind == "Pod" else f"{app.name}-{number}")
        )
    if app.has_budget:
        spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": app.name}}}
        budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "spec": spec}
        objects.append(budget | {"metadata": {"name": app.name}})
    return objects


def _sent_to(node: str, app: App) -> Obj:
    """The scheduler still places it. A running pod's spread constraints affect no other pod."""
    rules = {k: v for k, v in app.running_rules.items() if k != "topologySpreadConstraints"}
    return rules | {"nodeSelector": rules.get("nodeSelector", {}) | {HOSTNAME: node}}


def _close_control_plane(stage: Stage, node: Obj) -> None:
    """A config of the learner's own may give it a zone, or no taint."""
    spec = NodeSpec(name_of(node), role="control-plane", labels={CONTROL_PLANE: ""})
    labels = node_labels(spec, labels_of(node)[ARCH])
    set_node(stage.cluster.kube, node, labels, [_CONTROL_PLANE_TAINT], cordoned=False)
