"""NoExecute, drains and budgets. No answer leaves a timer running: saved work would restart it."""

from lab_helpers.course.checks.allowance import FORBIDDEN
from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.pod_rules import covers
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    TaskSite,
    deployment,
    edited,
    patching,
    require_no_other_taint,
    scaling,
    with_spec,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import expression
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, Obj, is_system, name_of
from lab_helpers.model.tolerations import NOT_READY, UNREACHABLE, eviction_delay
from lab_helpers.text.wording import counted

_LAB = "05-eviction"


def _stay(pod: Obj, taints: list[Obj]) -> int | None:
    return eviction_delay(pod, {"spec": {"taints": taints}})


def clear_a_node(site: TaskSite) -> ExamTask:
    key = "example.com/" + site.dice.pick("key", ("burn-in", "rewiring", "benchmark"))
    minutes = site.dice.pick("minutes", (10, 15, 20, 30))
    name, other, (node, *rest) = site.name, site.other, site.shuffled
    start = deployment(name, 1, nodeSelector={HOSTNAME: node})

    def build(stage: Stage) -> None:
        site.build(stage, start)
        stage.place(deployment(other, 2), [node, rest[0]])

    def check(review: Review) -> str:
        review.allow(name, taints=node)
        taints = require_no_other_taint(review, node, key)
        require(
            any((taint["key"], taint["effect"]) == (key, "NoExecute") for taint in taints),
            f"{node} has no `{key}` taint with the effect NoExecute. No other effect evicts a pod.",
        )
        work = review.workload(name)
        review.require_running(work)
        review.require_confined(work, [node], node)
        stay = _stay(work.template, taints)
        require(stay is None, f"the taint evicts a pod of `{name}` after {stay} s.")
        stay = _stay(work.template, [{"key": UNREACHABLE, "effect": "NoExecute"}])
        found = "is never evicted" if stay is None else f"is evicted after {stay} s"
        require(
            stay == minutes * 60,
            f"from a node that is marked unreachable, a pod of `{name}` {found}. "
            f"The task asks for {minutes * 60} s.",
        )
        review.require_running(review.workload(other))
        return f"Only `{name}` stays on {node}, and it would wait {minutes} minutes for that node."

    def tainting(effect: str = "NoExecute") -> str:
        return f"kubectl taint node {node} {key}:{effect}"

    def tolerating(*tolerations: Obj) -> Obj:
        return edited(start, tolerations=list(tolerations))

    stays = expression(key, "Exists") | {"effect": "NoExecute"}
    endless = expression(UNREACHABLE, "Exists") | {"effect": "NoExecute"}
    waits = endless | {"tolerationSeconds": minutes * 60}
    not_ready = waits | {"key": NOT_READY}
    return ExamTask(
        name,
        f"- Give {node} a taint with the key `{key}`, which evicts the pods that do not "
        "tolerate it.\n"
        f"- The Deployment `{name}` must still run on {node}, with no time limit.\n"
        f"- But if {node} stops answering, and Kubernetes marks it so, the pod of `{name}` must "
        f"be evicted {minutes} minutes later.",
        build,
        check,
        [tolerating(stays, waits), tainting()],
        "Only NoExecute evicts. A toleration with no `tolerationSeconds` has no time limit. A node "
        "that stops answering gets the `unreachable` taint, and your toleration replaces the "
        "default of 300 s.",
        [(_LAB, "The NoExecute effect"), (_LAB, "A node fails")],
        start,
        right=[
            [
                f"kubectl taint node {node} {key}=now:NoExecute",
                tolerating(waits, {"key": key, "value": "now"}),
            ],
            [tainting(), patching(name, tolerations=[expression(key, "Exists"), waits, not_ready])],
        ],
        wrong=[
            Mistake(
                [tolerating(expression(key, "Exists"), waits), tainting("NoSchedule")],
                "No other effect",
            ),
            Mistake([tolerating(stays), tainting()], "is evicted after 300 s"),
            Mistake([tolerating(stays, endless), tainting()], "is never evicted"),
            Mistake([tolerating(stays, not_ready), tainting()], "is evicted after 300 s"),
            Mistake(
                [tolerating(stays, waits | {"tolerationSeconds": minutes}), tainting()],
                f"is evicted after {minutes} s",
            ),
            Mistake([tolerating(waits), tainting()], "Pending"),
            Mistake(
                [patching(other, tolerations=[stays]), tolerating(stays, waits), tainting()],
                "not yours to change",
            ),
            Mistake(
                [tolerating(stays | {"tolerationSeconds": 86400}, waits), tainting()], "86400 s"
            ),
            Mistake([edited(tolerating(waits), nodeSelector=None), tainting()], "also allow"),
        ],
    )


def budget_and_drain(site: TaskSite) -> ExamTask:
    replicas = site.dice.pick("replicas", (5, 6, 7))
    name, canary, bare, node = site.name, f"{site.name}-canary", site.other, site.shuffled[0]
    keeps = replicas - 2

    def on_track(title: str, track: str, size: int) -> Obj:
        labels = {"app": name, "track": track}
        return with_spec(deployment(title, size, labels), selector={"matchLabels": labels})

    def build(stage: Stage) -> None:
        spec = deployment(bare, 1, nodeSelector={HOSTNAME: node})["spec"]["template"]["spec"]
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": bare}, "spec": spec}
        site.build(stage, pod, on_track(canary, "canary", 2))
        stage.place(on_track(name, "stable", replicas), [node])
        stage.scale(name, replicas)

    def check(review: Review) -> str:
        review.allow("PodDisruptionBudget", remove=bare, cordons=node)
        work = review.workload(name)
        review.require_running(work)
        review.require_budget(work, keeps)
        budgets = review.snapshot.of_kind("PodDisruptionBudget")
        (own,) = (each for each in budgets if covers(each, work.pods[0]))
        for each in budgets:
            require(
                not covers(each, review.workload(canary).template),
                f"the budget `{name_of(each)}` covers `{canary}`. {FORBIDDEN}",
            )
        require(
            own["status"]["desiredHealthy"] == keeps,
            f"the budget `{name_of(own)}` lets a drain take one pod at a time. It must allow two.",
        )
        closed = (review.snapshot.get("Node", node) or {})["spec"].get("unschedulable")
        require(closed, f"{node} is not cordoned, so it takes new pods.")
        left = [pod for pod in review.snapshot.pods_on(node) if not is_system(pod)]
        require(not left, f"{node} still has {counted(len(left), 'pod')}. A cordon moves none.")
        return f"The budget counts only `{name}` and allows two evictions, and {node} is drained."

    def budget(limit: str, selector: str = f"app={name},track=stable") -> str:
        return f"kubectl create pdb {name} --selector={selector} --{limit}"

    two = budget("max-unavailable=2")
    for_the_canary = f"kubectl create pdb {canary} --selector=track=canary --max-unavailable=1"
    drain = f"kubectl drain {node} --ignore-daemonsets --force"
    return ExamTask(
        name,
        f"- Create a PodDisruptionBudget that lets a drain take two pods of the Deployment "
        f"`{name}` at a time, and no more. It must count no other pods.\n"
        f"- Then take {node} out of service. It must take no new pods, and keep only the "
        f"system's pods. The pod `{bare}` may be lost. Add no taint, and change no Deployment.",
        build,
        check,
        [two, drain],
        f"`{canary}` has the same `app` label, so the selector needs `track` too. A drain "
        "cordons the node and evicts its pods. It needs `--force` for a pod that nothing replaces.",
        [(_LAB, "Drains and budgets"), (_LAB, "Look before you drain")],
        right=[
            [
                budget(f"min-available={keeps}"),
                f"kubectl delete pod {bare}",
                f"kubectl drain {node} --ignore-daemonsets",
            ],
            [drain, budget(f"max-unavailable={200 // replicas}%", "track=stable")],
            [
                two,
                f"kubectl cordon {node}",
                f"kubectl delete pods --field-selector spec.nodeName={node}",
            ],
        ],
        wrong=[
            Mistake([budget("max-unavailable=2", f"app={name}"), drain], f"counts `{canary}`"),
            Mistake([budget("min-available=2"), drain], "fall to 2 running"),
            Mistake([budget(f"min-available={replicas - 1}")], "It must allow two"),
            Mistake([drain], "no budget covers"),
            Mistake([drain, budget("max-unavailable=0")], "allows no eviction"),
            Mistake([two, drain, for_the_canary], f"covers `{canary}`"),
            Mistake([two, f"kubectl delete node {node}"], node),
            Mistake([two, drain, scaling(canary, 0)], "not yours to change"),
            Mistake([two, f"kubectl cordon {node}"], "A cordon moves none"),
            Mistake([two, drain, f"kubectl uncordon {node}"], "is not cordoned"),
        ],
    )


VARIANTS = (clear_a_node, budget_and_drain)
