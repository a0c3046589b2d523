"""`%%scheduler` and `%%program`: the cell is a configuration or a program, and goes on running."""

from lab_helpers.cluster import cell_programs, second_scheduler
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.supervisor import lab_processes
from lab_helpers.course import summaries
from lab_helpers.course.schedulers import Schedulers, last_refusal, unbound
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.waiting import StillWaiting, poll
from lab_helpers.manifests.reader import read_documents
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.cards import faint, show
from lab_helpers.notebook.indicator import waiting
from lab_helpers.notebook.placements import every_workload, tell_placements
from lab_helpers.reporting import OnProgress
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER

_WAIT_SECONDS = 60
_LINES_SHOWN = 20


def run_scheduler(session: Session, line: str, cell: str) -> None:
    if line.strip():
        raise SchedlabError("`%%scheduler` stands alone on its line. Start the YAML below it.")
    documents = read_documents(cell, first_line=2)
    if len(documents) != 1:
        raise SchedlabError("Write one KubeSchedulerConfiguration here, then run the cell again.")
    cluster = session.cluster
    with waiting("Looking for kube-scheduler") as report:
        session.require_hold()
        second_scheduler.start(cluster, documents[0], report)
        snapshot, unfinished = settle_all(cluster, report)
    names = second_scheduler.profiles_of(documents[0].obj)
    heading = f"A second kube-scheduler is running, as {', '.join(f'`{n}`' for n in names)}."
    warnings = [f"Warning: {warning}" for warning in documents[0].warnings]
    _tell(cluster, heading, snapshot, [*warnings, *unfinished])


def run_program(session: Session, line: str, cell: str) -> None:
    words = line.split()
    names = [word for word in words if word != "--wait"]
    if len(names) != 1:
        raise SchedlabError(
            "Write `%%program NAME`, with the Python below it. "
            "Add `--wait` for a program that ends by itself."
        )
    name, cluster, home = names[0], session.cluster, session.cluster.home
    if name in (second_scheduler.NAME, DEFAULT_SCHEDULER):
        raise SchedlabError(f"The name `{name}` is taken. Choose another.")
    with waiting(f"Starting {name}") as report:
        session.require_hold()
        settle_all(cluster, report, pods=())  # it must find the cell before played out
        cell_programs.start(cluster, name, f"\n{cell}")  # so that line numbers are the cell's
        if "--wait" in words:
            report(f"Waiting for {name} to end")
            _await_end(cluster, name)
        snapshot, unfinished = settle_all(cluster, report)
    is_running = lab_processes.is_running(home, name)
    output, crash = cell_programs.output_of(home, name), cell_programs.traceback_of(home, name)
    if crash and not is_running:
        raise SchedlabError(f"`{name}` crashed.\n{_last_lines(output, 3 * _LINES_SHOWN)}")
    heading = f"`{name}` is running." if is_running else f"`{name}` has ended."
    _tell(cluster, heading, snapshot, unfinished)
    if output.strip():
        show(faint(f"It printed:\n{_last_lines(output)}"))


def settle_all(
    cluster: Cluster, report: OnProgress, pods: tuple[str, ...] | None = None
) -> tuple[Snapshot, list[str]]:
    """The cluster once every scheduler is at rest, or else with a line that says it is not."""
    try:
        return Schedulers(cluster, report).settle(pods, _WAIT_SECONDS), []
    except StillWaiting as still:
        return cluster.kube.snapshot(), [still.remark]


def remarks(cluster: Cluster, snapshot: Snapshot) -> list[str]:
    """What has become of the other schedulers whose pods still wait."""
    pods = unbound(snapshot)
    config = second_scheduler.running_config(cluster) if pods else {}
    extenders = second_scheduler.extenders_of(config)
    lines, suspects = [], []
    for pod in pods:
        name = pod["spec"]["schedulerName"]
        if name in second_scheduler.profiles_of(config):
            said = last_refusal(pod) or "nothing yet"
            for extender in extenders:
                said = said.replace(
                    f"127.0.0.1:{cell_programs.port_of(cluster, extender)}", extender
                )
            lines.append(f"`{name}` last said: {said}.")
            suspects += extenders
        elif lab_processes.is_running(cluster.home, name):
            lines.append(f"`{name}` is running, but has left a pod of its own unbound.")
            suspects.append(name)
        elif cell_programs.recorded(cluster, f"{name}.py"):
            lines.append(f"`{name}` has ended. Run its cell again.")
            suspects.append(name)
    for name in suspects:
        if crash := cell_programs.traceback_of(cluster.home, name):
            lines.append(f"The last error of `{name}`:\n{crash}")
    return list(dict.fromkeys(lines))


def _await_end(cluster: Cluster, name: str) -> None:
    try:
        poll(lambda: not lab_processes.is_running(cluster.home, name), name, _WAIT_SECONDS)
    except StillWaiting:
        raise SchedlabError(
            f"`{name}` has not ended in {_WAIT_SECONDS} s, and was stopped. It printed:\n"
            f"{_last_lines(cell_programs.output_of(cluster.home, name)) or 'nothing'}"
        ) from None
    finally:
        lab_processes.stop(cluster.home, name)  # after an interrupt too


def _tell(cluster: Cluster, heading: str, snapshot: Snapshot, unfinished: list[str]) -> None:
    workloads = every_workload(snapshot)
    placements = map(summaries.summary, workloads)
    tell_placements([heading, *placements, *remarks(cluster, snapshot), *unfinished], workloads)


def _last_lines(text: str, count: int = _LINES_SHOWN) -> str:
    return "\n".join(text.strip("\n").splitlines()[-count:])
