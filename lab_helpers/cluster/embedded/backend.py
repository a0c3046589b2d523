"""The backend that needs no containers: upstream's programs as processes, and simulated nodes."""

from contextlib import AbstractContextManager

from lab_helpers.cluster.backend import SLOWEST_ANSWER, ClusterLost
from lab_helpers.cluster.config import ClusterConfig
from lab_helpers.cluster.embedded.control_plane import control_plane
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.idleness import set_idle_limit
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.simulated import SimulatedNodes
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import poll
from lab_helpers.reporting import OnProgress


class EmbeddedBackend(SimulatedNodes):
    def __init__(self, home: Home) -> None:
        self._home = home

    def create(self, config: ClusterConfig, report: OnProgress) -> None:
        from lab_helpers.cluster.embedded.pki import write_credentials

        home = self._home
        set_idle_limit(home)
        paths = require(*CONTROL_PLANE_PROGRAMS, report=report)
        report("Starting the control plane")
        port = processes.free_port()
        write_credentials(home.cluster_dir / "pki", home.own_kubeconfig, port)
        programs = [*control_plane(paths, port, config), processes.node_agent(config)]
        processes.supervise(home, programs)
        if failed := self._await_api(Kube(home.own_kubeconfig), starts=1, timeout=120):
            raise SchedlabError(
                f"{failed} ended as it started. Its last words:\n{self._last_words(failed, 5)}\n"
                "Fix that, and run `schedlab up` again."
            )

    def is_alive(self) -> bool:
        return "supervisor" in processes.running(self._home)

    def revive(self, config: ClusterConfig, kube: Kube) -> None:
        """etcd's files outlast a reboot and the idle stop, and so every object does."""
        if not self.is_alive():
            set_idle_limit(self._home)
        processes.keep_supervised(self._home, config)
        # The API server may end once more, when it finds that etcd has been away.
        if failed := self._await_api(kube, starts=3, timeout=SLOWEST_ANSWER):
            raise ClusterLost(f"its {failed} no longer starts ({self._last_words(failed, 1)})")

    def destroy(self) -> None:
        """The supervisor's programs are all that there is."""

    def controllers_held(self) -> AbstractContextManager[None]:
        return processes.held(self._home, "kube-scheduler", "kube-controller-manager")

    def scheduler_log(self, kube: Kube) -> str:
        return self._home.log("kube-scheduler").read_text(errors="replace")

    def _await_api(self, kube: Kube, starts: int, timeout: float) -> str | None:
        """Returns the program that has ended after so many starts, if that comes first."""
        earlier = processes.restarts(self._home)
        failed: list[str] = []

        def is_decided() -> bool:
            failed.extend({"supervisor"} - processes.running(self._home).keys())
            endings = processes.restarts(self._home) - earlier
            failed.extend(name for name in ("etcd", "kube-apiserver") if endings[name] >= starts)
            return bool(failed) or kube.answers()

        poll(is_decided, "the API server", timeout)
        return next(iter(failed), None)

    def _last_words(self, program: str, lines: int) -> str:
        return "\n".join(self._home.log(program).read_text(errors="replace").splitlines()[-lines:])
