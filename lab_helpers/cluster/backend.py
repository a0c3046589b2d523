"""What a way of running a cluster must provide."""

from contextlib import AbstractContextManager
from typing import Protocol

from lab_helpers.cluster.config import ClusterConfig, NodeSpec
from lab_helpers.cluster.home import Home
from lab_helpers.kube.client import Kube
from lab_helpers.reporting import OnProgress


class Backend(Protocol):
    """Keeps all its state in `home.cluster_dir`, which `up` makes and `down` removes."""

    def __init__(self, home: Home) -> None: ...

    def check(self, config: ClusterConfig, report: OnProgress) -> None:
        """Raises if it can't run on this machine: the cause in one line, and then the fix."""

    def create(self, config: ClusterConfig, report: OnProgress) -> None:
        """Writes `home.kubeconfig`, starts the supervisor, and returns when the API answers.

        `up` then gives the nodes the config's labels and taints, and waits for all to settle.
        """

    def is_alive(self) -> bool:
        """Whether the control plane's processes or containers are running."""

    def revive(self) -> None:
        """Starts nodes that ended behind our back. Those that a lab has stopped stay so."""

    def destroy(self) -> None:
        """Ends what `create` made, even if that failed half way. `down` ends the supervisor."""

    def register(self, kube: Kube, node: NodeSpec) -> None:
        """Brings back a node of the config whose Node object is missing."""

    def restore_system(self, kube: Kube, config: ClusterConfig) -> None:
        """Brings back system pods that a learner deleted."""

    def power(self, node: NodeSpec, on: bool) -> None:
        """Silences a node of the config, or lets it go on. Safe to repeat."""

    def controllers_held(self) -> AbstractContextManager[None]:
        """Stops the scheduler and the controller manager, and then has new ones start."""

    def scheduler_log(self, kube: Kube) -> str:
        """The recent log of kube-scheduler, with its score lines."""
