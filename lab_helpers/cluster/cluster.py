"""A running cluster of our own."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from lab_helpers.cluster.agent import statuses
from lab_helpers.cluster.agent.leases import renew_lapsed_leases
from lab_helpers.cluster.backend import Backend, ClusterLost
from lab_helpers.cluster.config import WORKER_ALLOCATABLE, ClusterConfig, NodeSpec
from lab_helpers.cluster.embedded.backend import EmbeddedBackend
from lab_helpers.cluster.environment import lab_settings
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.cluster.kind.single import SingleKindBackend
from lab_helpers.cluster.kubeconfig import restore_kubeconfig
from lab_helpers.cluster.nodes import simulated_node
from lab_helpers.cluster.older_api import kube_for
from lab_helpers.cluster.reset.as_made import AsMade
from lab_helpers.cluster.reset.nodes import is_beyond_repair, restore_node
from lab_helpers.cluster.reset.objects import ObjectReset
from lab_helpers.cluster.supervisor import lab_processes, processes
from lab_helpers.differences import tell_difference
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import STRATEGIC_PATCH
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.marks import ADDED, AUTOSCALER, COPIED, HOLDER, SCENE, STOPPED, is_marked
from lab_helpers.model.objects import Obj, name_of, namespace_of, node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.taints import parse_taint
from lab_helpers.reporting import OnProgress, hearing, quiet
from lab_helpers.text.wording import listed

BACKENDS: dict[str, type[Backend]] = {
    "kind": KindBackend,
    "embedded": EmbeddedBackend,
    "kind-single": SingleKindBackend,
}


class Cluster:
    """Changes return once they are made. `settle` waits for what follows from them."""

    def __init__(self, home: Home, backend: str, config: ClusterConfig) -> None:
        self.home = home
        self.backend = backend
        self.config = config
        self.kubeconfig = home.kubeconfig
        self.kube = kube_for(home.own_kubeconfig)
        self._machines = BACKENDS[backend](home)
        self._specs = {node.name: node for node in config.nodes}
        self._held_mark = home.cluster_dir / "controllers-held"

    @property
    def is_simulated(self) -> bool:
        """Whether no container runs on any of its nodes."""
        return self._machines.is_simulated

    def is_alive(self) -> bool:
        return self._machines.is_alive()

    def revive(self) -> None:
        if not self.home.own_kubeconfig.exists():
            raise ClusterLost("its credentials were deleted")
        self._machines.revive(self.config, self.kube)

    def environment(self) -> dict[str, str]:
        """For a child process whose kubectl should reach this cluster."""
        return {**os.environ, **lab_settings(self.home)}

    def scheduler_log(self) -> str:
        return self._machines.scheduler_log(self.kube)

    def stop_node(self, name: str) -> None:
        """The node stops answering, as if its cable had been pulled."""
        spec = self._specs.get(name)
        if spec and spec.role == "control-plane":
            raise SchedlabError(f"{name} runs the control plane, so it can't be stopped.")
        self._mark_stopped(name, "true")
        if spec:
            self._machines.power(spec, on=False)
        if not spec and is_marked(self._node(name), COPIED):
            self.declare_lost(name)
        else:
            tell_difference("silent-node", seconds=self.config.grace_seconds)
            if sum(is_marked(node, STOPPED) for node in self.kube.list("Node")) > 1:
                tell_difference("lost-zone")

    def start_node(self, name: str) -> None:
        if spec := self._specs.get(name):
            self._machines.power(spec, on=True)
        self._mark_stopped(name, None)

    @contextmanager
    def controllers_held(self) -> Iterator[None]:
        """No controller, scheduler or simulated kubelet acts meanwhile. New ones then start."""
        self._held_mark.touch()  # if we are killed, the next reset lets them go
        with self._machines.controllers_held(), processes.held(self.home, "node-agent"):
            yield
        self._held_mark.unlink()

    def add_node(
        self,
        name: str,
        labels: dict[str, str] | None = None,
        taints: list[str] | None = None,
        allocatable: dict[str, str] | None = None,
        annotations: dict[str, str] | None = None,
    ) -> None:
        """A simulated node, the size of a worker unless `allocatable` says otherwise."""
        spec = NodeSpec(
            name,
            labels=labels or {},
            taints=[parse_taint(taint) for taint in taints or []],
            allocatable=WORKER_ALLOCATABLE | (allocatable or {}),
        )
        node = simulated_node(spec, added=True)
        node["metadata"]["annotations"] |= annotations or {}
        self.kube.create(node)

    def remove_node(self, name: str) -> None:
        """Its pods go too. Kubernetes would take a minute to collect them."""
        if not is_marked(self._node(name), ADDED):
            raise SchedlabError(f"{name} was not added as a simulated node. Stop it instead.")
        self.forget_nodes(name)

    def reset(
        self, report: OnProgress = quiet, holder: str | None = None, workers: bool = True
    ) -> Snapshot:
        """Back to how `up` left it, and with no scene. `holder` is the lab that takes it over."""
        report("Clearing the cluster")
        restore_kubeconfig(self.home)
        lab_processes.stop_all(self.home)
        if self._held_mark.exists():
            with self.controllers_held():
                pass
        marks = {SCENE: None, AUTOSCALER: None, **({HOLDER: holder} if holder else {})}
        ObjectReset(self.kube, AsMade.load(self.home, self.kube), partial(self.mark, marks)).run()
        ours = [node for node in self.kube.list("Node") if name_of(node) in self._specs]
        renew_lapsed_leases(self.kube, ours, self.config.grace_seconds)
        with hearing():  # what it takes to clear a cluster is no lesson
            return self.restore(report, workers)

    def mark(self, marks: Mapping[str, str | None]) -> None:
        self.kube.patch("Namespace", "kube-system", {"metadata": {"annotations": dict(marks)}})

    def restore(self, report: OnProgress = quiet, workers: bool = True) -> Snapshot:
        """Makes the nodes and the system's pods what the config says, and waits for them.

        Without `workers`, only the control plane stays. No kubelet registers again by itself.
        """
        specs = {n: spec for n, spec in self._specs.items() if workers or spec.role != "worker"}
        nodes = {name_of(node): node for node in self.kube.list("Node")}
        doomed = [n for n, node in nodes.items() if n not in specs or is_beyond_repair(node)]
        for name in doomed:
            if nodes.pop(name)["metadata"].get("finalizers"):
                self.kube.patch("Node", name, {"metadata": {"finalizers": None}})
        self.forget_nodes(*doomed)
        for name, node in nodes.items():
            if is_marked(node, STOPPED):
                self.start_node(name)
        missing = [spec for spec in specs.values() if spec.name not in nodes]
        # A DaemonSet would not recount its nodes for one that returns to find its old pod.
        stranded = set(map(node_of, self.kube.list("Pod"))) if missing else set()
        for spec in missing:
            if spec.name in stranded:
                self.forget_nodes(spec.name)
            self._machines.power(spec, on=True)
            self._machines.register(self.kube, spec)
        if missing:
            report("Waiting for nodes to register")
            poll(lambda: len(self.kube.list("Node")) >= len(specs), "nodes to register")
        for node in self.kube.list("Node"):
            restore_node(self.kube, node, self._specs[name_of(node)], self.is_simulated)
        self._machines.restore_system(self.kube, self.config)
        poll(lambda: bool(self.kube.get("ServiceAccount", "default")), "the controller manager")
        return settle(self.kube, report)

    def _node(self, name: str) -> Obj:
        if node := self.kube.get("Node", name):
            return node
        raise SchedlabError(f"There is no node {name}. `kubectl get nodes` lists them.")

    def _mark_stopped(self, name: str, value: str | None) -> None:
        self._node(name)
        self.kube.patch("Node", name, {"metadata": {"annotations": {STOPPED: value}}})

    def declare_lost(self, name: str) -> None:
        """Writes what the node controller would, once it had missed the node for long enough."""
        write = partial(self.kube.patch, subresource="status", content_type=STRATEGIC_PATCH)
        write("Node", name, {"status": statuses.lost_node()})
        unready = {"status": {"conditions": [{"type": "Ready", "status": "False"}]}}
        for pod in self.kube.list("Pod", fieldSelector=f"spec.nodeName={name}"):
            with suppress(ApiError):  # it may be gone
                write("Pod", name_of(pod), unready, namespace_of(pod))

    def forget_nodes(self, *names: str) -> None:
        """With their pods, which the garbage collector would leave for most of a minute."""
        for name in names:
            self.kube.delete("Node", name)

        narrowed = {"fieldSelector": f"spec.nodeName={names[0]}"} if len(names) == 1 else {}

        # A controller that has not heard yet may still make a pod for the node.
        def pods_are_gone() -> bool:
            pods = [pod for pod in self.kube.list("Pod", **narrowed) if node_of(pod) in names]
            for pod in pods:
                self.kube.delete("Pod", name_of(pod), namespace_of(pod), grace=0)
            return all(pod["metadata"].get("finalizers") for pod in pods)

        if names:
            poll(pods_are_gone, f"the pods of {listed(names)} to go")
