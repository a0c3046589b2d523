"""A second kube-scheduler, with a learner's configuration. It runs on the host, on any backend."""

import copy
import json
import re
from pathlib import Path

from lab_helpers.cluster import cell_programs
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.install import programs
from lab_helpers.cluster.supervisor import lab_processes
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.waiting import poll
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import OnProgress
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER

NAME = "second-scheduler"
_CONFIG = f"{NAME}.json"
_READY = '"Handlers synced"'  # it has read the cluster, and starts on its queue
_PROGRAM_URL = re.compile(r"http://([a-z][a-z0-9-]{0,62})(/.*)?")


def require_program(report: OnProgress) -> Path:
    try:
        return programs.require("kube-scheduler", report=report)["kube-scheduler"]
    except SchedlabError:
        if programs.conda_platform() in programs.PACKAGES["kube-scheduler"].platforms:
            raise
        raise SchedlabError(
            f"This needs the kube-scheduler program, and conda-forge has none for "
            f"{programs.conda_platform()}.\n"
            "Skip the parts that are marked “needs kube-scheduler”: the rest of the lab works. "
            f"Or put kube-scheduler {programs.KUBERNETES_VERSION} on your PATH."
        ) from None


def start(cluster: Cluster, written: Manifest, report: OnProgress) -> None:
    """Replaces the one that is running, and returns once the new one is at work."""
    program, home = require_program(report), cluster.home
    _check(written)
    write_atomically(home.cluster_dir / _CONFIG, json.dumps(_for_this_cluster(cluster, written)))
    cell_programs.record(cluster, _CONFIG, json.dumps(written.obj))
    report("Starting kube-scheduler")
    flags = (f"--config={_CONFIG}", "--secure-port=0", "--vmodule=server=3,schedule_one=10")
    lab_processes.start(home, NAME, [program, *flags])
    poll(
        lambda: _READY in log(cluster) or not lab_processes.is_running(home, NAME),
        "kube-scheduler to start",
    )
    if not lab_processes.is_running(home, NAME):
        raise SchedlabError(
            f"kube-scheduler refuses this configuration:\n{_complaint(log(cluster))}\n"
            "No second scheduler is running now. Fix the cell, and run it again."
        )


def running_config(cluster: Cluster) -> Obj:
    """As the learner wrote it. Empty unless it is running."""
    is_running = lab_processes.is_running(cluster.home, NAME)
    config: Obj = json.loads((is_running and cell_programs.recorded(cluster, _CONFIG)) or "{}")
    return config


def profiles_of(config: Obj) -> list[str]:
    return [profile["schedulerName"] for profile in config.get("profiles", [])]


def is_filter_off(config: Obj, profile: str, plugin: str) -> bool:
    (plugins,) = (
        p.get("plugins") or {} for p in config["profiles"] if p["schedulerName"] == profile
    )
    for point in ("filter", "multiPoint"):  # the first overrules the second
        for switch in ("enabled", "disabled"):
            names = {each["name"] for each in (plugins.get(point) or {}).get(switch) or ()}
            if names & {plugin, "*"}:
                return switch == "disabled"
    return False


def extenders_of(config: Obj) -> list[str]:
    """The programs that it calls."""
    return [extender["urlPrefix"].split("/")[2] for extender in _listed(config)]


def log(cluster: Cluster) -> str:
    return lab_processes.log_of(cluster.home, NAME)


def _listed(config: Obj) -> list[Obj]:
    return config.get("extenders") or []


def _check(written: Manifest) -> None:
    """Only what kube-scheduler would accept, and should not. It judges all the rest."""
    config = written.obj
    if not isinstance(config, dict) or config.get("kind") != "KubeSchedulerConfiguration":
        problem = (
            "`%%scheduler` takes a KubeSchedulerConfiguration. For other kinds, use `%%apply`."
        )
        raise written.error((("kind",), problem))
    for field in ("profiles", "extenders"):
        entries = config.get(field) or []
        if not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
            raise written.error(((field,), f"`{field}` is a list of maps. Begin each with `- `."))
    profiles: list[Obj] = config.get("profiles") or [{}]
    for index, profile in enumerate(profiles):
        if (profile.get("schedulerName") or DEFAULT_SCHEDULER) == DEFAULT_SCHEDULER:
            problem = (
                "give each of `profiles` a `schedulerName` of its own. "
                f"`{DEFAULT_SCHEDULER}` is running already, and the two would race for every pod."
            )
            raise written.error((("profiles", index, "schedulerName"), problem))
    for index, extender in enumerate(_listed(config)):
        if not _PROGRAM_URL.fullmatch(str(extender.get("urlPrefix"))):
            problem = "an extender here is a `%%program NAME`. Write `urlPrefix: http://NAME`."
            raise written.error((("extenders", index, "urlPrefix"), problem))


def _for_this_cluster(cluster: Cluster, written: Manifest) -> Obj:
    config = copy.deepcopy(written.obj)
    config["clientConnection"] = {"kubeconfig": str(cluster.home.own_kubeconfig)}
    config["leaderElection"] = {"leaderElect": False}  # it would wait for the default one's lease
    for extender in _listed(config):
        name, _, path = extender["urlPrefix"].removeprefix("http://").partition("/")
        address = f"127.0.0.1:{cell_programs.port_of(cluster, name)}"
        extender["urlPrefix"] = f"http://{address}/{path}"
    return config


def _complaint(said: str) -> str:
    """From a log line such as `"command failed" err="…"`, or else the log's last lines."""
    if quoted := re.search(r'"command failed" err=(".*")', said):
        return quoted[1][1:-1].replace('\\"', '"').replace("\\n", "\n").replace("\\\\", "\\")
    return "\n".join(said.splitlines()[-5:])
