"""What a check works with: the stage, the scene as it was set, and the usual requirements."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.reset import own_taints
from lab_helpers.course import summaries, trials
from lab_helpers.course.scorecard import (
    OnTrial,
    Scorecard,
    Trial,
    Watch,
    shortfall,
    unheard,
    unwatched,
)
from lab_helpers.course.stage import Stage
from lab_helpers.course.workload import Workload
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.model.objects import Obj, labels_of, name_of, namespace_of, node_of, uid_of
from lab_helpers.model.owners import workloads_in
from lab_helpers.model.requests import requests_of
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import format_taint, tolerations_of
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import counted, listed

NODE_PARTS = ("labels", "taints", "cordon", "resources")


class NotYet(Exception):
    """Ends a check. Its text says what was seen, and why that is not enough."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise NotYet(otherwise)


class Review(Stage):
    def __init__(
        self,
        cluster: Cluster,
        folder: Path,
        report: OnProgress,
        before: Snapshot,
        watch: Watch = unwatched,
        on_trial: OnTrial = unheard,
    ) -> None:
        super().__init__(cluster, folder, report)
        self.before = before  # as `lab.start` left it
        self.tried: list[str] = []  # the trials that were run, outside a scorecard
        self.scorecard: Scorecard = ()
        self._watch = watch
        self._on_trial = on_trial

    def original(self, name: str) -> Workload:
        return Workload.find(self.before, name)

    def require_running(self, work: Workload, replicas: int | None = None) -> None:
        """All its pods run, on the newest revision; at least `replicas` of them, if given."""
        if replicas is not None:
            require(
                work.replicas >= replicas,
                f"`{work.name}` asks for {counted(work.replicas, 'replica')}, "
                f"and the task needs {replicas}.",
            )
        if len(work.running) < max(work.replicas, 1) or work.unscheduled or work.outdated:
            clue = f'\n`lab.why("{work.name}")` goes through the nodes.' if work.unscheduled else ""
            raise NotYet(f"{summaries.summary(work)}.{clue}")

    def require_no_shortcuts(self, work: Workload) -> None:
        """No nodeName, no tolerate-all, and no fewer replicas or smaller requests than before."""
        name = f"`{work.name}`"
        require(
            not work.is_pinned,
            f"{name} sets `nodeName`. That skips the scheduler, and ties it to one machine.",
        )
        require(
            all(toleration.get("key") for toleration in tolerations_of(work.template)),
            f"{name} has a toleration with no key. That lets it past taints that nobody has "
            "thought of yet. Name the taint that you mean.",
        )
        # By name alone, since it may have been made again as another kind.
        known = {name_of(obj): obj for obj in workloads_in(self.before, namespace_of(work.obj))}
        if earlier := known.get(work.name):
            original = Workload(self.before, earlier)
            require(
                work.kind == "DaemonSet" or work.replicas >= original.replicas,
                f"{name} is down to {counted(work.replicas, 'replica')}. "
                f"It needs its {original.replicas}.",
            )
            self.require_requests(work, requests_of(original.template))

    def require_requests(self, work: Workload, needed: dict[str, int]) -> None:
        """CPU in millicores, memory in bytes."""
        for resource, amount in needed.items():
            require(
                requests_of(work.template).get(resource, 0) >= amount,
                f"`{work.name}` requests less {resource} than it needs. A smaller request "
                "doesn't make the program smaller.",
            )

    def require_unchanged(self, name: str, field: str = "spec", kind: str | None = None) -> None:
        """A workload, or an object of another `kind`, still has this dotted field as it had."""
        old = self.before.get(kind, name) if kind else self.original(name).obj
        assert old, f"the scene has no {kind} {name}"
        new = self.snapshot.get(old["kind"], name_of(old), namespace_of(old))
        require(new, f"the {old['kind']} `{name}` is gone, and it has to stay.")
        what = f"`{name}`" if field == "spec" else f"`{field.rpartition('.')[2]}` of `{name}`"
        require(
            _dig(new, field) == _dig(old, field),
            f"{what} has changed, and in this exercise it is not yours to change.",
        )

    def require_undisturbed(self, name: str) -> None:
        """Every pod of the workload that was running still is: none was evicted or deleted."""
        now = {uid_of(pod) for pod in self.workload(name).running}
        lost = [pod for pod in self.original(name).running if uid_of(pod) not in now]
        require(not lost, f"`{name}` lost {counted(len(lost), 'running pod')} on the way.")

    def require_nodes_unchanged(self, *parts: str, except_on: tuple[str, ...] = ()) -> None:
        """Parts are labels, taints, cordon and resources; the default is all of them."""
        old, new = ({name_of(n): n for n in s.nodes} for s in (self.before, self.snapshot))
        if strangers := sorted((old.keys() ^ new.keys()) - set(except_on)):
            raise NotYet(f"the cluster's nodes are not the same: {listed(strangers)} came or went.")
        for name in sorted(old.keys() - set(except_on)):
            for part in parts or NODE_PARTS:
                was, now = _node_part(old[name], part), _node_part(new[name], part)
                changes = [f"lost {x}" for x in sorted(was - now)]
                changes += [f"gained {x}" for x in sorted(now - was)]
                require(
                    not changes,
                    f"{name} has {' and '.join(changes)}. "
                    f"In this exercise, leave the {part} of that node alone.",
                )

    def require_confined(self, work: Workload, nodes: list[str], place: str) -> None:
        """Its pods are on `nodes`, which `place` describes, and not by luck."""
        strays = [pod for pod in work.running if node_of(pod) not in nodes]
        open_nodes = [node for node in work.allowed_nodes if node not in nodes]
        # The rule comes first, so that the words don't depend on a tie.
        require(
            not open_nodes,
            f"the rules of `{work.name}` also allow {listed(open_nodes)}, outside {place}. "
            "Wherever its pods are now, the next one may land there.",
        )
        require(
            not strays,
            f"{len(strays)} of the pods of `{work.name}` still run outside {place}. "
            "The scheduler never moves a running pod.",
        )

    def require_open(self, work: Workload, nodes: list[str], place: str) -> None:
        """Its rules allow every one of `nodes`."""
        shut = [node for node in nodes if node not in work.allowed_nodes]
        require(not shut, f"the rules of `{work.name}` shut out {listed(shut)}, in {place}.")

    def require_available(self, work: Workload, pods: int) -> None:
        """It is a Deployment, and its strategy keeps this many pods running through a rollout."""
        require(
            work.kind == "Deployment",
            f"`{work.name}` is a {work.kind}. The task asks for a Deployment.",
        )
        kept = work.replicas - rollout_limits(work.obj)[1]
        require(
            kept >= pods,
            f"the strategy of `{work.name}` lets a rollout go down to "
            f"{counted(kept, 'running pod')}, and the task needs {pods} at all times.",
        )

    def require_rolls_out(self, name: str, advice: str) -> None:
        """A trial: the next rollout finishes. `advice` follows the news that it did not."""
        require(
            not self.workload(name).obj["spec"].get("paused"),
            f"`{name}` is paused, so it rolls nothing out.",
        )
        with self.trial(f"Rolling out {name}"):
            self.roll_out(name)
            work = self.workload(name)
            require(
                not work.outdated and len(work.running) == work.replicas,
                f"the next rollout got stuck. {summaries.summary(work)}.\n{advice}",
            )

    def imagined(self, like: str, name: str, labels: dict[str, str | None] | None = None) -> Obj:
        """A node that could join tomorrow, for `Workload.allows`. None removes a label."""
        node = self.snapshot.get("Node", like)
        require(node, f"{like} is gone.")
        assert node
        merged = {**labels_of(node), "kubernetes.io/hostname": name, **(labels or {})}
        kept = {key: value for key, value in merged.items() if value is not None}
        return node | {"metadata": {"name": name, "labels": kept}}

    @contextmanager
    def trial(self, what: str) -> Iterator[None]:
        """An experiment, such as "Draining worker-a1". Specs and nodes are put back afterwards."""
        self.tried.append(what)
        with self._undone_afterwards(what):
            try:
                yield
            except (NotYet, StillWaiting) as failure:
                self._on_trial("failed", _finding(failure))
                raise
            self._on_trial("passed", "")

    def run_trials(self, series: Mapping[str, Callable[["Review"], str]]) -> None:
        """Runs each named trial, whatever became of the last, and requires that all pass.

        A trial ends as a check does: with the sentence for a pass, or through `require`.
        """
        self.scorecard = tuple(map(Trial, series))
        for name, trial in series.items():
            self._score(name, state="running")
            with self._undone_afterwards(name):
                state: Literal["passed", "failed"]
                try:
                    state, finding = "passed", trial(self)
                except (NotYet, StillWaiting) as failure:
                    state, finding = "failed", _finding(failure)
                self._on_trial(state, finding)
            self._score(name, state=state, finding=finding[:1].upper() + finding[1:])
        if failures := shortfall(self.scorecard):
            raise NotYet(failures)

    def this_time(self, note: str) -> None:
        """Says of the running trial what ties may change, such as its victim. It is not stored."""
        (running,) = (trial for trial in self.scorecard if trial.state == "running")
        self._score(running.name, this_time=note)

    def _score(self, name: str, **news: Any) -> None:
        self.scorecard = tuple(replace(t, **news) if t.name == name else t for t in self.scorecard)
        self._watch(self.scorecard)

    @contextmanager
    def _undone_afterwards(self, what: str) -> Iterator[None]:
        report = self.report
        self.report = lambda step: report(f"Trial: {what}. {step}")
        self.report("")
        trials.remember(self.cluster, self.snapshot)
        self._on_trial("trial", what)
        try:
            yield
        finally:
            self.report("Putting things back")
            trials.put_back(self.cluster, self.report)
            self.settle()
            self.report = report
            self._on_trial("restored", "")


def _finding(failure: NotYet | StillWaiting) -> str:
    if isinstance(failure, StillWaiting):
        return f"Gave up waiting for {failure.missing}."
    return str(failure)


def _dig(obj: Any, field: str) -> Any:
    value = reduce(lambda inner, key: (inner or {}).get(key), field.split("."), obj)
    return _without_restarts(value)


def _without_restarts(value: Any) -> Any:
    """`kubectl rollout restart` writes an annotation, but changes no rule."""
    if not isinstance(value, dict):
        return value
    inner = {k: _without_restarts(v) for k, v in value.items() if not k.endswith("/restartedAt")}
    return {key: item for key, item in inner.items() if item or key != "annotations"}


def _node_part(node: Obj, part: str) -> set[str]:
    match part:
        case "labels":
            return {f"`{key}={value}`" for key, value in labels_of(node).items()}
        case "taints":
            return {f"`{format_taint(taint)}`" for taint in own_taints(node)}
        case "cordon":
            return {"a cordon"} if node["spec"].get("unschedulable") else set()
        case "resources":
            return {f"`{key}: {value}`" for key, value in node["status"]["allocatable"].items()}
    raise ValueError(f"{part!r} is not one of {NODE_PARTS}")
