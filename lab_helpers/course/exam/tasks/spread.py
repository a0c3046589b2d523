"""Topology spread."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    BY_REVISION,
    WORKERS,
    ZONES,
    TaskSite,
    deployment,
    edited,
    rolling,
    scaling,
    spread,
    with_spec,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import expression, node_affinity
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, ZONE, Obj, labels_of
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import is_tolerated

_LAB = "08-topology-spread"


def uneven_domains(site: TaskSite) -> ExamTask:
    key = site.dice.pick("key", ("rack", "chassis", "switch"))
    large, middle, small = (f"{key}-{n}" for n in site.dice.sample("names", range(1, 10), 3))
    name, (*in_large, labelled, new, alone) = site.name, site.shuffled
    site.label(in_large, key, large)
    site.label([labelled], key, middle)
    site.label([alone], key, small)
    replicas = site.dice.pick("replicas", (4, 5, 6))
    soft = spread(name, ZONE, whenUnsatisfiable="ScheduleAnyway")
    start = deployment(name, replicas, topologySpreadConstraints=soft)

    def check(review: Review) -> str:
        review.allow(name, labels={key: [new]})
        says = labels_of(review.snapshot.get("Node", new) or {}).get(key)
        require(says == middle, f"{new} lacks the label `{key}={middle}`.")
        work = review.workload(name)
        review.require_any(work, WORKERS)
        review.require_even(work, key, up_to=9, rollouts=True)
        review.require_rolls_out(name, "A new pod must be able to start while the old ones run.")
        return f"`{name}` is even by `{key}`, and stays so as it grows and after a rollout."

    def answer(by: str = key, **more: object) -> Obj:
        return edited(start, topologySpreadConstraints=spread(name, by, **more))

    label = f"kubectl label node {new} {key}={middle}"
    beside_the_old = [*soft, *spread(name, key, minDomains=3, **BY_REVISION)]
    return ExamTask(
        name,
        f"The node label `{key}` names each node's {key}. {new} belongs to `{middle}`, and has "
        f"no such label yet. Add it. Then change the Deployment `{name}`:\n\n"
        f"- No {key} may have two pods more than another, now or as it grows to 9 replicas.\n"
        "- Each rollout must finish, and end as even as that.\n"
        "- It must be free to use every worker.",
        lambda stage: site.build(stage, start),
        check,
        [label, answer(**BY_REVISION)],
        "Only `DoNotSchedule` is a guarantee. With `matchLabelKeys`, the rule does not count the "
        "old pods of a rollout, which are about to go.",
        [(_LAB, "A rule that counts pods"), (_LAB, "During a release")],
        start,
        right=[
            [label, edited(start, topologySpreadConstraints=beside_the_old)],
            [label, scaling(name, 0), rolling(answer(), maxSurge=0, maxUnavailable=1)],
            [answer(**BY_REVISION), label, scaling(name, 0), scaling(name, 9)],
            [label, scaling(name, 0), with_spec(answer(), strategy={"type": "Recreate"})],
        ],
        wrong=[
            Mistake([answer(**BY_REVISION)], f"{new} lacks the label"),
            Mistake([label, answer()], "counts the old pods"),
            Mistake([label, answer(minDomains=4, **BY_REVISION)], "could not grow"),
            Mistake([label, edited(answer(**BY_REVISION), nodeSelector={key: large})], "shut out"),
            Mistake([f"kubectl label nodes --all {key}={middle} --overwrite"], "does not allow"),
            Mistake([label, answer(whenUnsatisfiable="ScheduleAnyway")], "only a score"),
            Mistake([label, answer(maxSkew=2, **BY_REVISION)], "`maxSkew` is 2"),
            Mistake([label, answer(HOSTNAME, **BY_REVISION)], f"no spread by `{key}`"),
        ],
    )


def counted_wrongly(site: TaskSite) -> ExamTask:
    tier = site.dice.pick("tier", ("frontend", "backend", "internal"))
    closed, crowded, empty = site.dice.sample("zones", ZONES, 3)
    name, other, replicas = site.name, site.other, site.dice.pick("replicas", (4, 6, 8))
    taint = f"leased={site.dice.pick('lessee', ('research', 'finance', 'training'))}:NoSchedule"
    for node in site.in_zone(closed):
        site.taints[node].append(taint)
    usable = [node for node in site.nodes if not site.taints[node]]
    by_tier = {"labelSelector": {"matchLabels": {"tier": tier}}}
    rule = spread(name, ZONE, **by_tier)
    start = deployment(name, replicas, {"tier": tier}, topologySpreadConstraints=rule)

    def build(stage: Stage) -> None:
        site.build(stage, deployment(other, 2, {"tier": tier}, nodeSelector={ZONE: crowded}))
        stage.apply(start)

    def check(review: Review) -> str:
        review.allow(name)
        work = review.workload(name)
        require(
            not is_tolerated(work.template, parse_taint(taint)),
            f"`{name}` tolerates `{taint}`, and the task does not allow that.",
        )
        review.require_running(work)
        review.require_open(work, usable, "the two open zones")
        review.require_even(work, "zone", up_to=10)
        return f"Every replica of `{name}` runs, and the two open zones stay even as it grows."

    def answer(**more: object) -> Obj:
        return edited(start, topologySpreadConstraints=spread(name, ZONE, **BY_REVISION, **more))

    honour = {"nodeTaintsPolicy": "Honor"}
    by_tier_and_app = spread(name, ZONE, **by_tier, **honour, matchLabelKeys=["app"])
    outside = node_affinity([expression(ZONE, "NotIn", closed)])
    return ExamTask(
        name,
        f"Most replicas of the Deployment `{name}` do not start. {closed} is leased to another "
        "team, and you may not tolerate its taint. Change only the Deployment.\n\n"
        f"- All {replicas} replicas must run, and be free to use every node of the other zones.\n"
        "- Neither of those zones may have two of its pods more than the other, now or as it "
        "grows to 10 replicas.",
        build,
        check,
        [answer(**honour)],
        f"The rule counted {closed} as a zone with no pods, and it counted the pods of `{other}`. "
        "`matchLabelKeys` leaves the old pods out, so this rollout ends even too.",
        [(_LAB, "A closed zone"), (_LAB, "Skew")],
        start,
        right=[
            [edited(answer(), affinity=outside)],
            [edited(answer(), affinity=node_affinity([expression(ZONE, "In", crowded, empty)]))],
            [scaling(name, 0), edited(start, topologySpreadConstraints=by_tier_and_app)],
            [
                scaling(name, 0),
                edited(start, topologySpreadConstraints=spread(name, ZONE, **honour)),
            ],
        ],
        wrong=[
            Mistake([answer()], "Pending"),
            Mistake([edited(start, topologySpreadConstraints=None)], "no spread by"),
            Mistake([edited(answer(), nodeSelector={ZONE: empty})], "shut out"),
            Mistake([f"kubectl taint nodes -l {ZONE}={closed} leased-"], "lost the taint"),
            Mistake([answer(whenUnsatisfiable="ScheduleAnyway")], "only a score"),
            Mistake([answer(maxSkew=replicas)], f"`maxSkew` is {replicas}"),
            Mistake([edited(answer(), tolerations=[parse_taint(taint)])], "does not allow that"),
            Mistake(
                [edited(start, topologySpreadConstraints=spread(name, ZONE, **by_tier, **honour))],
                "by topology spread",
            ),
        ],
    )


VARIANTS = (uneven_domains, counted_wrongly)
