"""The backend with real kubelets, each in a container."""

import contextlib
import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

import yaml

from lab_helpers.cluster.backend import SLOWEST_ANSWER, ClusterLost
from lab_helpers.cluster.config import ClusterConfig, NodeSpec
from lab_helpers.cluster.engine import Engine, EngineError, find_engine
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS, STATIC_PODS
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install.node_image import obtain_image, wanted_image
from lab_helpers.cluster.kind.addons import tame_addons
from lab_helpers.cluster.kind.command import create_cluster, delete_cluster
from lab_helpers.cluster.kind.config import container_names, node_entries, patched_config
from lab_helpers.cluster.kind.host import EngineHost
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import StillWaiting, poll
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import OnProgress

# The API serves only the file in use, which is empty after each rotation. The one before it stays
# uncompressed, so the two hold at least the last 10 MiB.
_READ_SCHEDULER_LOG = """
cd /var/log/pods
ls -tr kube-system_kube-scheduler-*/*/* | grep -E '[.]log([.][0-9-]+)?$' | tail -n 2 | xargs -r cat
"""
_CONTROLLER_FILES = "kube-scheduler.yaml kube-controller-manager.yaml"
# Each gets a new uid. The kubelet would take another start of the same pod for a crash, and wait
# twice as long each time, up to five minutes.
_RELEASE_CONTROLLERS = f"""
cd /etc/kubernetes
for file in {_CONTROLLER_FILES}; do
    uid=$(cat /proc/sys/kernel/random/uuid)
    sed -i -e '/^  uid:/d' -e "s/^metadata:$/&\\n  uid: $uid/" $file
done
mv {_CONTROLLER_FILES} manifests
"""
_CONTROLLER_FOLDERS = """
cd /var/lib/kubelet/pods
ls -d */containers/kube-scheduler */containers/kube-controller-manager 2>/dev/null || true
"""
_CONTROLLER_PIDS = "pgrep '^kube-(scheduler|controller)' || true"
# A scheduler that finds no API server as it starts writes events of the older API for good, so
# the labs would meet either form. /run is emptied whenever the container starts.
_RESTART_SCHEDULER_ONCE = """
test -e /run/scheduler-restarted || pkill --exact kube-scheduler
touch /run/scheduler-restarted
"""
# The runtime's prefix on each line. P marks a part of a long line, which goes on in the next.
_LOG_LINE = re.compile(r"^\S+ std(?:out|err) (?:P (.*)\n|F (.*\n))", re.MULTILINE)


@dataclass
class _Record:
    engine: str
    containers: dict[str, str]  # by node name
    addons: list[Obj] = field(default_factory=list)
    version: int = 1


class KindBackend:
    is_simulated = False

    def __init__(self, home: Home) -> None:
        self._home = home
        self._record_file = home.cluster_dir / "kind.json"
        self.name = home.kind_name
        self._control_plane = f"{self.name}-control-plane"

    def create(self, config: ClusterConfig, report: OnProgress) -> None:
        home, engine = self._home, find_engine()
        config_file = home.cluster_dir / "kind.yaml"
        write_atomically(config_file, yaml.safe_dump(self._plan(engine, config, report)))
        record = _Record(engine.name, self._containers(config))
        self._save(record)
        self.destroy()  # what is left of a home that was deleted without `down`
        create_cluster(engine, self.name, config_file, home.own_kubeconfig, report)
        self._shell(_RESTART_SCHEDULER_ONCE)
        processes.supervise(home, [processes.node_agent(config)])
        record.addons = self._adapt_addons(Kube(home.own_kubeconfig), config)
        self._save(record)

    def is_alive(self) -> bool:
        try:
            return self._control_plane in self._engine().containers(self.name, "running")
        except SchedlabError:
            return False

    def revive(self, config: ClusterConfig, kube: Kube) -> None:
        if not self._has_engine():
            raise ClusterLost("its container engine, or our record of it, is gone")
        if self._control_plane not in self._asked("running"):
            # Podman would give it another address than the one in its certificates.
            if self._control_plane not in self._asked("paused"):
                raise ClusterLost("its control plane's container had stopped, as at a reboot")
            self._wake({self._control_plane})
        processes.keep_supervised(self._home, config)
        poll(kube.answers, "the API server", SLOWEST_ANSWER)
        if ended := self._asked("exited"):
            self._wake(set(ended))
        self._shell(_RESTART_SCHEDULER_ONCE)

    def destroy(self) -> None:
        if not self._has_engine() or not self._asked():
            return
        engine = self._engine()
        # Podman removes no paused container, and waits for a running one to shut down.
        for status, command in (("paused", "unpause"), ("running", "kill")):
            if containers := engine.containers(self.name, status):
                with contextlib.suppress(EngineError):  # the deletion says if it matters
                    engine.run(command, *containers)
        delete_cluster(engine, self.name, self._home.own_kubeconfig)

    def register(self, kube: Kube, node: NodeSpec) -> None:
        # A kubelet registers only when it starts.
        container = self._load().containers[node.name]
        self._engine().run("exec", container, "systemctl", "restart", "kubelet")

    def restore_system(self, kube: Kube, config: ClusterConfig) -> None:
        record = self._load()
        self._wake(set(record.containers.values()))  # a learner can stop them by hand
        for addon in record.addons:
            kube.ensure(addon)

        # Their kubelet shows them a moment after it registers, and no controller says it will.
        def static_pods_show() -> bool:
            pods = kube.list("Pod", "kube-system", labelSelector=STATIC_PODS)
            return len(pods) >= len(CONTROL_PLANE_PROGRAMS)

        poll(static_pods_show, "the control plane's pods")

    def power(self, node: NodeSpec, on: bool) -> None:
        engine, container = self._engine(), self._load().containers[node.name]
        if on:
            self._wake({container})
        elif container in engine.containers(self.name, "running"):
            engine.run("pause", container)

    @contextlib.contextmanager
    def controllers_held(self) -> Iterator[None]:
        # The kubelet runs a static pod for as long as its file is in that folder.
        self._shell(f"cd /etc/kubernetes/manifests && mv {_CONTROLLER_FILES} .. || true")
        try:
            poll(lambda: not self._shell(_CONTROLLER_PIDS).strip(), "the controllers to stop")
            yield
            # A new pod waits 10 to 15 s if the old one is not cleared away. This mostly spares it.
            with contextlib.suppress(StillWaiting):
                poll(lambda: not self._shell(_CONTROLLER_FOLDERS).strip(), "their pods to go", 10)
        finally:
            self._shell(_RELEASE_CONTROLLERS)
        # Or a hold that follows at once would find none, and they would start during it.
        poll(lambda: len(self._shell(_CONTROLLER_PIDS).split()) >= 2, "the controllers to start")

    def scheduler_log(self, kube: Kube) -> str:
        log = self._shell(_READ_SCHEDULER_LOG)
        return "".join(part or end for part, end in _LOG_LINE.findall(log))

    def _plan(self, engine: Engine, config: ClusterConfig, report: OnProgress) -> Obj:
        """Gets the images, and returns the config for kind if this host can run it."""
        entries = node_entries(config)
        wanted = {name: wanted_image(entry.get("image")) for name, entry in entries.items()}
        held = {image: obtain_image(engine, image, report) for image in sorted({*wanted.values()})}
        host = EngineHost.of(engine, next(iter(held.values())))
        host.check_inotify(len(config.nodes))
        return patched_config(config, {name: held[image] for name, image in wanted.items()}, host)

    def _containers(self, config: ClusterConfig) -> dict[str, str]:
        return container_names(self.name, config)

    def _adapt_addons(self, kube: Kube, config: ClusterConfig) -> list[Obj]:
        return tame_addons(kube, config.control_plane.name)

    def _has_engine(self) -> bool:
        return self._record_file.exists() and bool(shutil.which(self._engine().name))

    def _asked(self, status: str | None = None) -> list[str]:
        """The containers. An engine that is silent may still hold them, so that is an error."""
        engine = self._engine()
        try:
            return engine.containers(self.name, status)
        except EngineError as error:
            raise SchedlabError(
                f"The lab's cluster is in {engine.name}, which does not answer: {error.said}\n"
                f"Start {engine.name}, and run this again. To leave the cluster there and do "
                f"without it, delete {self._home.cluster_dir}."
            ) from error

    def _shell(self, script: str) -> str:
        """Runs it in the control plane's container."""
        return self._engine().run("exec", self._control_plane, "sh", "-c", script)

    def _wake(self, containers: set[str]) -> None:
        engine = self._engine()
        asleep = containers - set(engine.containers(self.name, "running"))
        if not asleep:
            return
        if gone := asleep - set(engine.containers(self.name)):
            raise SchedlabError(
                f"The node container {min(gone)} has been removed.\n"
                "Run `schedlab down`, then `schedlab up`."
            )
        paused = engine.containers(self.name, "paused")
        for container in sorted(asleep):
            engine.run("unpause" if container in paused else "start", container)

    def _engine(self) -> Engine:
        """The one that holds the cluster, whatever the settings say by now."""
        return Engine(self._load().engine)

    def _load(self) -> _Record:
        try:
            return _Record(**json.loads(self._record_file.read_text()))
        except (OSError, ValueError, TypeError) as error:
            raise SchedlabError(
                f"Could not read {self._record_file}, so the lab's cluster is out of reach.\n"
                "If the file is there, delete it. Then run `schedlab up`."
            ) from error

    def _save(self, record: _Record) -> None:
        write_atomically(self._record_file, json.dumps(asdict(record)))
