"""The schedulers that a lab runs beside the default one, and waiting for them."""

import time
from collections.abc import Collection

from lab_helpers.cluster import cell_programs, second_scheduler
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.supervisor import lab_processes
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import Obj, key_of, last_attempt_of, name_of
from lab_helpers.model.pod_state import is_waiting
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.scheduler.profiles import DEFAULT_SCHEDULER
from lab_helpers.scheduler.verdict import judge

_IDLE_LOOKS = 8  # two seconds
_PAUSE = 0.05
_REFUSALS = ("Unable to schedule pod; no fit; waiting", "Error scheduling pod; retrying")


class Schedulers:
    """A pod belongs to a profile of the second kube-scheduler, or to the program that it names."""

    def __init__(self, cluster: Cluster, report: OnProgress) -> None:
        self._cluster = cluster
        self._report = report

    def require_kube_scheduler(self) -> None:
        """Raises if this platform has no such program."""
        second_scheduler.require_program(self._report)

    def profiles(self) -> list[str]:
        return second_scheduler.profiles_of(second_scheduler.running_config(self._cluster))

    def filters_off(self, profile: str) -> list[str]:
        config = second_scheduler.running_config(self._cluster)
        return [n for n in RULE_NAMES if second_scheduler.is_filter_off(config, profile, n)]

    def log(self) -> str:
        """The second kube-scheduler's log, with scores."""
        return second_scheduler.log(self._cluster)

    def run(self, name: str, source: str) -> None:
        """Runs Python text as `%%program` would."""
        cell_programs.start(self._cluster, name, source)

    def stop(self, name: str) -> None:
        lab_processes.stop(self._cluster.home, name)

    def is_running(self, name: str) -> bool:
        return name != second_scheduler.NAME and lab_processes.is_running(self._cluster.home, name)

    def traceback(self, name: str) -> str | None:
        return cell_programs.traceback_of(self._cluster.home, name)

    def settle(self, only: Collection[str] | None = None, timeout: float = 120) -> Snapshot:
        """Waits until they too have dealt with their pods: with all, or with `only` these names.

        kube-scheduler says when it has refused a pod. A learner's program need not, so it is
        waited for until it ends or sits idle.
        """
        kube = self._cluster.kube
        idle = cell_programs.IdleDetector(self._cluster.home, _IDLE_LOOKS)
        deadline, last_seen = time.monotonic() + timeout, None
        while True:
            snapshot = settle(kube, self._report, max(deadline - time.monotonic(), 1))
            waiting = [p for p in unbound(snapshot) if only is None or name_of(p) in only]
            owed = self._owed(snapshot, waiting) if waiting else {}
            if owed != last_seen:
                idle.renew()
                last_seen = owed
            names = sorted({program for program, _ in owed.values()})
            is_certain = any(certain for _, certain in owed.values())
            if not owed or time.monotonic() > deadline:
                return snapshot
            if not is_certain and idle.is_idle(names):
                return snapshot
            self._report(f"Waiting for {' and '.join(names)} to place {min(owed)}")
            self._await_change(waiting, idle, names)

    def _await_change(
        self, waiting: list[Obj], idle: cell_programs.IdleDetector, names: list[str]
    ) -> None:
        """Looks at pods alone, which is far cheaper than settling again and again."""
        for _ in range(10):
            time.sleep(_PAUSE)
            now = self._cluster.kube.list("Pod", fieldSelector="spec.nodeName=")
            if any(pod not in now for pod in waiting) or idle.is_idle(names):
                return

    def _owed(self, snapshot: Snapshot, waiting: list[Obj]) -> dict[str, tuple[str, bool]]:
        """For each pod that may yet be answered: the program, and whether it surely will be."""
        config = second_scheduler.running_config(self._cluster)
        log, owed = self.log(), {}
        for pod in waiting:
            scheduler = pod["spec"]["schedulerName"]
            if scheduler not in second_scheduler.profiles_of(config):
                if self.is_running(scheduler):
                    owed[key_of(pod)] = (scheduler, False)
            elif not (last_refusal(pod) and _was_refused(log, pod)):
                # A pod that claims devices may be held back before it is ever tried.
                owed[key_of(pod)] = (second_scheduler.NAME, not pod["spec"].get("resourceClaims"))
            elif not second_scheduler.extenders_of(config) and judge(snapshot, pod).passing:
                owed[key_of(pod)] = (second_scheduler.NAME, False)  # room may have come since
        return owed


def unbound(snapshot: Snapshot) -> list[Obj]:
    """The pods that wait for a scheduler other than the default one."""
    return [
        pod
        for pod in snapshot.pods
        if pod["spec"]["schedulerName"] != DEFAULT_SCHEDULER
        and is_waiting(pod)
        and not pod["spec"].get("schedulingGates")
    ]


def last_refusal(pod: Obj) -> str | None:
    """What a scheduler wrote on the pod, without its remarks on preemption."""
    attempt = last_attempt_of(pod)
    if attempt.get("reason") not in ("Unschedulable", "SchedulerError"):
        return None
    return str(attempt.get("message", attempt["reason"])).partition(". ")[0]


def _was_refused(log: str, pod: Obj) -> bool:
    """By this run of the scheduler: the pod's condition may be an earlier configuration's."""
    mention = f'pod="{key_of(pod)}"'
    lines = (line for line in log.splitlines() if mention in line)
    return any(refusal in line for line in lines for refusal in _REFUSALS)
