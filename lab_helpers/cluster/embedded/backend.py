"""The backend that needs no containers: upstream's programs as processes, and simulated nodes."""

from contextlib import AbstractContextManager

from lab_helpers.cluster.config import ClusterConfig, NodeSpec
from lab_helpers.cluster.embedded.control_plane import control_plane
from lab_helpers.cluster.embedded.system_pods import mirror_pods, network_daemon_set
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS, STATIC_PODS
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.idleness import set_idle_limit
from lab_helpers.cluster.install.programs import conda_platform, require
from lab_helpers.cluster.nodes import simulated_node
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import name_of
from lab_helpers.reporting import OnProgress


class EmbeddedBackend:
    def __init__(self, home: Home) -> None:
        self._home = home

    def check(self, config: ClusterConfig, report: OnProgress) -> None:
        if (here := conda_platform()) != "linux-64":
            raise SchedlabError(
                f"It needs Linux on x86-64, and this is {here}.\nUse kind, or WSL2 on Windows."
            )

    def create(self, config: ClusterConfig, report: OnProgress) -> None:
        from lab_helpers.cluster.embedded.pki import write_credentials

        home = self._home
        set_idle_limit(home)
        paths = require(*CONTROL_PLANE_PROGRAMS, report=report)
        report("Starting the control plane")
        port = processes.free_port()
        write_credentials(home.cluster_dir / "pki", home.kubeconfig, port)
        programs = [*control_plane(paths, port, config), processes.node_agent(config)]
        processes.supervise(home, programs)
        kube = Kube(home.kubeconfig)
        first_pids: dict[str, int] = {}

        def answers() -> bool:
            running = processes.running(home)
            for name in ("supervisor", "etcd", "kube-apiserver"):
                pid = running[name].pid if name in running else None
                if name in first_pids and pid != first_pids[name]:
                    raise SchedlabError(
                        f"{name} ended as it started. Its last words:\n{self._last_words(name)}\n"
                        "Mend that, and run `schedlab up` again."
                    )
                if pid:
                    first_pids[name] = pid
            return kube.answers()

        poll(answers, "the API server", timeout=120)

    def is_alive(self) -> bool:
        return "supervisor" in processes.running(self._home)

    def revive(self) -> None:
        """The supervisor does that."""

    def destroy(self) -> None:
        """The supervisor's programs are all that there is."""

    def register(self, kube: Kube, node: NodeSpec) -> None:
        kube.ensure(simulated_node(node, added=False))

    def restore_system(self, kube: Kube, config: ClusterConfig) -> None:
        # Looking costs far less than a creation that is refused.
        if not kube.stored(network := network_daemon_set()):
            kube.ensure(network)
        present = set(map(name_of, kube.list("Pod", "kube-system", labelSelector=STATIC_PODS)))
        for spec in config.nodes:
            if spec.role == "control-plane" and (node := kube.get("Node", spec.name)):
                for pod in mirror_pods(node):
                    if name_of(pod) not in present:
                        kube.ensure(pod)

    def power(self, node: NodeSpec, on: bool) -> None:
        """The agent goes by the node's annotation."""

    def controllers_held(self) -> AbstractContextManager[None]:
        return processes.held(self._home, "kube-scheduler", "kube-controller-manager")

    def scheduler_log(self, kube: Kube) -> str:
        return self._home.log("kube-scheduler").read_text(errors="replace")

    def _last_words(self, program: str) -> str:
        return "\n".join(self._home.log(program).read_text(errors="replace").splitlines()[-5:])
