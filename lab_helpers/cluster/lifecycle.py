"""Bringing a home's cluster up and down. Both are safe to repeat."""

import json
import os
import shutil
from pathlib import Path

from filelock import FileLock

from lab_helpers.cluster.cluster import BACKENDS, Cluster
from lab_helpers.cluster.config import ClusterConfig, load_config, parse_config
from lab_helpers.cluster.environment import install_commands
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.idleness import note_use
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.waiting import StillWaiting, poll
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import OnProgress, quiet

_RECORD_VERSION = 1


def current(home: Home) -> Cluster | None:
    """The home's cluster, if `up` finished and its control plane still runs."""
    record = _read_record(home)
    if not record or not record["ready"] or not BACKENDS[record["backend"]](home).is_alive():
        return None
    return Cluster(home, record["backend"], parse_config(record["config"]))


def require_current(home: Home) -> Cluster:
    if cluster := current(home):
        return cluster
    raise SchedlabError("The lab's cluster is not running. Start it with `schedlab up`.")


def up(
    home: Home,
    backend: str | None = None,
    config: str | Path | None = None,
    report: OnProgress = quiet,
    announce: OnProgress = quiet,
) -> Cluster:
    """Returns when every node takes pods. `announce` hears which backend `auto` took, and why."""
    asked = asked_backend(backend)
    wanted = load_config(config) if config else None
    with _lock(home):
        if (cluster := current(home)) and _recovers(cluster, report):
            _refuse_mismatch(cluster, backend, wanted)
            note_use(home)
            return cluster
        # Only `down` forgets a config: a reboot or the idle stop should bring the same nodes back.
        record = _read_record(home)
        _remove(home)
        wanted = wanted or (
            parse_config(record["config"]) if record and record["ready"] else load_config()
        )
        chosen = _choose(home, asked, wanted, report, announce)
        try:
            return _create(home, chosen, wanted, report)
        except (SchedlabError, OSError) as error:
            try:
                # First, while a disk that was too small is still full.
                raise SchedlabError(_failure(home, chosen, error)) from error
            finally:
                _remove(home)
        except BaseException:
            _remove(home)
            raise


def asked_backend(backend: str | None) -> str:
    asked = backend or os.environ.get("SCHEDLAB_BACKEND") or "auto"
    if asked not in ("auto", *BACKENDS):
        raise SchedlabError(f"There is no backend {asked!r}. Choose auto, kind or embedded.")
    return asked


def _failure(home: Home, backend: str, error: Exception) -> str:
    """The error, and then what the doctor finds."""
    from lab_helpers.cluster.doctor.diagnosis import diagnose, line_of

    told = str(error)
    if isinstance(error, StillWaiting):  # its advice is for a cluster that stays
        told = (
            f"The {backend} cluster did not come up: gave up waiting for {error.missing}.\n"
            "Most often the machine is too busy, or short of memory. Free some, and try again."
        )
    elif isinstance(error, OSError):
        told = f"The {backend} cluster did not come up: {error}"
    checks = diagnose(home, backend, online=False).checks
    if troubles := [
        line_of(check) for check in checks if check.level != "ok" and check.says not in told
    ]:
        return "\n".join([told, "`schedlab doctor` finds:", *troubles])
    return f"{told}\n`schedlab doctor` finds nothing else wrong with this machine."


def down(home: Home) -> bool:
    """Returns whether there was anything to remove. Progress stays."""
    if not home.cluster_dir.exists():
        return False
    with _lock(home):
        _remove(home)
    return True


def _lock(home: Home) -> FileLock:
    try:
        home.path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SchedlabError(
            f"Could not make the folder {home.path}: {error.strerror}.\n"
            "Set SCHEDLAB_HOME to a folder that you can write to."
        ) from error
    return FileLock(home.path / "cluster.lock")


def _recovers(cluster: Cluster, report: OnProgress) -> bool:
    processes.keep_supervised(cluster.home, cluster.config)
    try:
        report("Waiting for the API server")
        poll(cluster.kube.answers, "the API server", timeout=30)
    except StillWaiting:
        return False
    BACKENDS[cluster.backend](cluster.home).revive()
    return True


def _refuse_mismatch(cluster: Cluster, backend: str | None, config: ClusterConfig | None) -> None:
    if backend not in (None, "auto", cluster.backend):
        problem = f"on the {cluster.backend} backend"
    elif config and config.nodes != cluster.config.nodes:
        problem = "with other nodes"
    else:
        return
    raise SchedlabError(f"A cluster is already running, {problem}. Run `schedlab down` first.")


def _choose(
    home: Home, asked: str, config: ClusterConfig, report: OnProgress, announce: OnProgress
) -> str:
    obstacles: list[str] = []
    for name in BACKENDS if asked == "auto" else [asked]:
        try:
            BACKENDS[name](home).check(config, report)
        except SchedlabError as error:
            obstacles.append(f"{name} can't run here. {error}")
            continue
        if asked == "auto":
            why = obstacles[0] if obstacles else "a container engine answers and has the image."
            announce(f"Using the {name} backend: {why.splitlines()[0]}")
        return name
    if asked == "kind":
        obstacles.append("On Linux x86-64, `--backend embedded` needs no containers.")
    raise SchedlabError(_failure(home, asked, SchedlabError("\n".join(obstacles))))


def _create(home: Home, backend: str, config: ClusterConfig, report: OnProgress) -> Cluster:
    install_commands(home, require("kubectl", report=report)["kubectl"])
    home.cluster_dir.mkdir(mode=0o700)
    # First, so that `down` knows whose leftovers to remove if we are killed.
    _write_record(home, backend, config, ready=False)
    BACKENDS[backend](home).create(config, report)
    cluster = Cluster(home, backend, config)
    cluster.restore(report)
    _write_record(home, backend, config, ready=True)
    note_use(home)
    return cluster


def _remove(home: Home) -> None:
    processes.end_processes(home)
    if record := _read_record(home):
        BACKENDS[record["backend"]](home).destroy()
    if home.cluster_dir.exists():
        shutil.rmtree(home.cluster_dir)


def _write_record(home: Home, backend: str, config: ClusterConfig, ready: bool) -> None:
    record = {"version": _RECORD_VERSION, "backend": backend, "ready": ready}
    text = json.dumps(record | {"config": config.document}, default=str)
    write_atomically(home.cluster_dir / "cluster.json", text)


def _read_record(home: Home) -> Obj | None:
    try:
        record: Obj = json.loads((home.cluster_dir / "cluster.json").read_text())
    except (OSError, ValueError):
        return None
    return record
