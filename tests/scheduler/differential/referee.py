"""The real kube-scheduler, asked about many pods without placing any.

Only etcd and the API server run beside it, so no controller touches the hand-made objects. An
extender turns down each node that passed the filters, giving the node's name as its reason. Every
pod's message then holds both the feasible set and the count of first failures.
"""

import json
import socket
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.embedded.control_plane import control_plane
from lab_helpers.cluster.embedded.pki import write_credentials
from lab_helpers.cluster.flags import API_SERVER_FLAGS, CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.install.programs import KUBERNETES_VERSION, require
from lab_helpers.cluster.other_version import using_version
from lab_helpers.cluster.supervisor import processes
from lab_helpers.kube.client import Kube
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import condition_of, name_of, namespace_of
from lab_helpers.model.resources import RESOURCES
from tests.scheduler.differential.worlds import FIXTURES, NAMESPACES

PASSED = "passed on "
# Each of these waits for a controller.
_ADMISSION_OFF = "TaintNodesByCondition,ServiceAccount,StorageObjectInUseProtection"


class _Extender(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        refused = {name: PASSED + name for name in asked["NodeNames"]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"NodeNames": [], "FailedNodes": refused}).encode())

    def log_message(self, *_):
        pass


class Referee:
    def __init__(self, home, scheduler, version):
        self._home, self._scheduler, self._version = home, scheduler, version
        self._kube = Kube(home.own_kubeconfig)
        poll(self._kube.answers, "the API server", timeout=120)
        for fixture in FIXTURES:
            self._kube.ensure(fixture)

    def allow_admin_access(self):
        labels = {"resource.kubernetes.io/admin-access": "true"}
        self._kube.patch("Namespace", "default", {"metadata": {"labels": labels}})

    def rule_on(self, world):
        """The world as the API server stores it, with the scheduler's message on each subject."""
        self._clear()
        for obj in world.objects:
            self._create(obj)
        # A new scheduler reads everything before it starts, so it cannot be behind.
        with self._home.log("kube-scheduler").open("w") as log:
            scheduler = subprocess.Popen(self._scheduler, stdout=log, stderr=log)
        try:
            # They are tried in order of priority and age, so the last is rarely waited for twice.
            for subject in reversed(world.subjects):
                poll(lambda pod=subject: self._has_ruling(pod), "the scheduler's message")
        finally:
            scheduler.kill()
            scheduler.wait()
        return self._kube.snapshot({obj["kind"] for obj in FIXTURES + world.objects})

    def _has_ruling(self, pod):
        return condition_of(self._kube.get("Pod", name_of(pod), namespace_of(pod)), "PodScheduled")

    def _create(self, obj):
        metadata = dict(obj["metadata"])
        is_terminating = metadata.pop("deletionTimestamp", None)
        if obj["kind"] == "Node":
            # The rules read the release from here, as they do in a dump.
            kubelet = {"nodeInfo": {"kubeletVersion": f"v{self._version}"}}
            obj = obj | {"status": obj["status"] | kubelet}
        self._kube.create(obj | {"metadata": metadata})
        kind, name, namespace = obj["kind"], name_of(obj), namespace_of(obj)
        if "status" in obj and kind != "Node":
            self._kube.patch(kind, name, {"status": obj["status"]}, namespace, subresource="status")
        if is_terminating:
            self._kube.delete(kind, name, namespace, grace=3600)

    def _clear(self):
        paths = [RESOURCES["Pod"].path(namespace) for namespace in NAMESPACES]
        paths += [
            RESOURCES[kind].path("default")
            for kind in ("PersistentVolumeClaim", "PersistentVolume", "Node")
        ]
        for path in paths:
            self._kube.send("DELETE", path, body={"gracePeriodSeconds": 0})


@contextmanager
def referee(home, version=KUBERNETES_VERSION):
    home.cluster_dir.mkdir(parents=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    write_credentials(home.cluster_dir / "pki", home.own_kubeconfig, port)
    with using_version(version):
        paths = require(*CONTROL_PLANE_PROGRAMS)
    programs = {program.name: program for program in control_plane(paths, port, load_config())}
    # The labs' feature gates are left out: older releases lack them, and no filter needs them.
    command = programs["kube-apiserver"].command
    command[:] = [part for part in command if part[2:].partition("=")[0] not in API_SERVER_FLAGS]
    command.append(f"--disable-admission-plugins={_ADMISSION_OFF}")

    extender = ThreadingHTTPServer(("127.0.0.1", 0), _Extender)
    threading.Thread(target=extender.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{extender.server_port}"
    config = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": str(home.own_kubeconfig), "qps": -1},
        "leaderElection": {"leaderElect": False},
        "extenders": [
            {
                "urlPrefix": address,
                "filterVerb": "filter",
                "nodeCacheCapable": True,
                "httpTimeout": "60s",
            }
        ],
    }
    config_file = home.cluster_dir / "scheduler.json"
    config_file.write_text(json.dumps(config))
    try:
        processes.supervise(home, [programs["etcd"], programs["kube-apiserver"]])
        scheduler = [paths["kube-scheduler"], f"--config={config_file}", "--secure-port=0"]
        yield Referee(home, scheduler, version)
    finally:
        processes.end_processes(home)
        extender.shutdown()
        extender.server_close()
