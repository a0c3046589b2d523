"""Bringing a home's cluster up and down. Both are safe to repeat."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from lab_helpers.cluster.backend import SLOWEST_ANSWER, ClusterLost
from lab_helpers.cluster.choices import Choices, asked_backend, forget_choices
from lab_helpers.cluster.cluster import BACKENDS, Cluster
from lab_helpers.cluster.config import ClusterConfig, load_config, parse_config
from lab_helpers.cluster.environment import SIMULATED_MARK, install_commands, require_notebooks_hold
from lab_helpers.cluster.home import Home, explaining_the_disk
from lab_helpers.cluster.idleness import note_use
from lab_helpers.cluster.install.programs import require
from lab_helpers.cluster.kubeconfig import adopt_kubeconfig, restore_kubeconfig
from lab_helpers.cluster.reset.as_made import AsMade
from lab_helpers.cluster.supervisor import processes
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.errors import Unreachable
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress, hearing, quiet, tell

_RECORD_VERSION = 1


def current(home: Home) -> Cluster | None:
    """The home's cluster, if `up` finished and its control plane still runs."""
    cluster = _recorded(home)
    return cluster if cluster and cluster.is_alive() else None


def require_current(home: Home) -> Cluster:
    if cluster := current(home):
        require_notebooks_hold(home)
        return cluster
    raise SchedlabError("The lab's cluster is not running. Start it with `schedlab up`.")


def up(
    home: Home,
    backend: str | None = None,
    config: str | Path | None = None,
    report: OnProgress = quiet,
) -> Cluster:
    """Returns when every node takes pods. It never replaces a cluster without telling why."""
    wanted = load_config(config) if config else None
    with _locked(home):
        old, chosen = _recorded(home), Choices.load(home)
        asked = asked_backend(backend, chosen.backend)
        is_damaged = home.record_file.exists() and not _read_record(home)
        why = "its record was damaged" if is_damaged else None
        if old:
            Choices(chosen.backend, old.config).save(home)  # an earlier release kept no choices
            why = _mismatch(old, backend, asked, wanted) or _revive(old, report)
            if not why:
                Choices(asked if asked == old.backend else chosen.backend, old.config).save(home)
                return old
        wanted = wanted or (old.config if old else chosen.config) or load_config()
        cluster = _create_where_possible(home, asked, wanted, report, why)
        Choices(asked, wanted).save(home)
        return cluster


def reset(
    cluster: Cluster, report: OnProgress = quiet, holder: str | None = None, workers: bool = True
) -> Snapshot:
    """`Cluster.reset`, or else a new cluster with the same nodes."""
    try:
        return cluster.reset(report, holder, workers)
    except Unreachable:  # slow or stopped, which is for `up` to judge
        raise
    except SchedlabError as error:
        why = f"it could not be reset ({str(error).splitlines()[0].rstrip('.')})"
    with _locked(cluster.home):
        _create_where_possible(cluster.home, cluster.backend, cluster.config, report, why)
    return cluster.reset(report, holder, workers)


def down(home: Home) -> bool:
    """Returns whether there was anything to remove. Progress and saved work stay."""
    with explaining_the_disk(home):
        forget_choices(home)
    if not home.cluster_dir.exists():
        return False
    with _locked(home):
        _remove(home)
    return True


@contextmanager
def _locked(home: Home) -> Iterator[None]:
    with explaining_the_disk(home):
        home.path.mkdir(parents=True, exist_ok=True)
        with FileLock(home.path / "cluster.lock"):
            yield


def _mismatch(
    old: Cluster, backend: str | None, asked: str, config: ClusterConfig | None
) -> str | None:
    """A running cluster is never replaced, and only the option can object to its backend."""
    has_other_nodes = bool(config and config.nodes != old.config.nodes)
    if not has_other_nodes and asked in ("auto", old.backend):
        return None
    if not old.is_alive():
        wish = "other nodes" if has_other_nodes else f"the {asked} backend"
        return f"it had stopped, and you asked for {wish}"
    if backend not in (None, "auto", old.backend):
        problem = f"on the {old.backend} backend"
    elif has_other_nodes:
        problem = "with other nodes"
    else:
        return None
    raise SchedlabError(f"A cluster is already running, {problem}. Run `schedlab down` first.")


def _revive(cluster: Cluster, report: OnProgress) -> str | None:
    """Returns why it is lost, if it is."""
    note_use(cluster.home)  # first, or a cluster that stopped for idleness would stop again
    install_commands(cluster.home, require("kubectl", report=report)["kubectl"])
    report("Waiting for the API server")
    try:
        cluster.revive()
    except ClusterLost as lost:
        return str(lost)
    except StillWaiting:
        raise SchedlabError(
            f"The cluster is running, but has not answered in {SLOWEST_ANSWER // 60} minutes. "
            "It was left as it is.\nClose programs that keep the machine busy, and try again. "
            "Or run `schedlab down`, to give it up."
        ) from None
    return None


def _create_where_possible(
    home: Home, asked: str, config: ClusterConfig, report: OnProgress, why_replaced: str | None
) -> Cluster:
    """Takes the doctor's word on which backends can run, and goes on to the next if one fails."""
    from lab_helpers.cluster.doctor.diagnosis import explain_failed_start, find_routes

    routes = find_routes(home, asked, config, online=asked == "auto")
    obstacles: dict[str, str] = {}
    failure = None
    for backend, obstacle in routes.obstacles.items():
        if obstacle:
            obstacles[backend] = f"{backend} can't run here. {obstacle.says}\n{obstacle.fix}"
            continue
        _remove(home)
        if why_replaced:
            tell(f"The old cluster was removed, with all that was in it, because {why_replaced}.")
        if asked == "auto":
            reasons = [text.splitlines()[0] for text in obstacles.values()]
            why = " ".join(reasons) or "a container engine answers, and has room for the nodes."
            tell(f"Using the {backend} backend: {why}")
        try:
            return _create(home, backend, config, report)
        except (SchedlabError, OSError) as error:
            try:
                obstacles[backend] = _words_for(backend, error)
                # First, while a disk that was too small is still full.
                failure = explain_failed_start(home, asked, list(obstacles.values()))
            finally:
                _remove(home)
        except BaseException:
            _remove(home)
            raise
    raise SchedlabError(failure or explain_failed_start(home, asked, list(obstacles.values())))


def _words_for(backend: str, error: Exception) -> str:
    if isinstance(error, StillWaiting):  # its advice is for a cluster that stays
        return (
            f"The {backend} cluster did not come up: gave up waiting for {error.missing}.\n"
            "Most often the machine is too busy, or short of memory. Free some, and try again."
        )
    return f"The {backend} cluster did not come up: {error}"


def _create(home: Home, backend: str, config: ClusterConfig, report: OnProgress) -> Cluster:
    install_commands(home, require("kubectl", report=report)["kubectl"])
    home.cluster_dir.mkdir(mode=0o700)
    # First, so that `down` knows whose leftovers to remove if we are killed.
    _write_record(home, backend, config, ready=False)
    BACKENDS[backend](home).create(config, report)
    restore_kubeconfig(home)
    cluster = Cluster(home, backend, config)
    if cluster.is_simulated:
        (home.cluster_dir / SIMULATED_MARK).touch()
    with hearing():  # what it takes to make a cluster is no lesson
        cluster.restore(report)
    AsMade.record(home, cluster.kube)
    _write_record(home, backend, config, ready=True)
    note_use(home)
    return cluster


def _remove(home: Home) -> None:
    processes.end_processes(home)
    BACKENDS["kind"](home).destroy()  # only kind leaves more, and it keeps a record of its own
    if home.cluster_dir.exists():
        shutil.rmtree(home.cluster_dir)


def _write_record(home: Home, backend: str, config: ClusterConfig, ready: bool) -> None:
    record = {"version": _RECORD_VERSION, "backend": backend, "ready": ready}
    write_atomically(
        home.record_file, json.dumps(record | {"config": config.document}, default=str)
    )


def _recorded(home: Home) -> Cluster | None:
    """The cluster whose `up` finished, whether or not it still runs."""
    if not (record := _read_record(home)) or not record["ready"]:
        return None
    adopt_kubeconfig(home)
    return Cluster(home, record["backend"], parse_config(record["config"]))


def _read_record(home: Home) -> Obj | None:
    """None if it is missing or damaged."""
    with suppress(FileNotFoundError, NotADirectoryError, ValueError):
        record: Obj = json.loads(home.record_file.read_bytes())
        return record
    return None
