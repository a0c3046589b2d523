"""Affinity. Each variant needs one rule about nodes, and one about pods."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    BY_REVISION,
    ZONES,
    TaskSite,
    alone_on_a_node,
    deployment,
    patching,
    spread,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import apart, expression, near, node_affinity
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, PAUSE_IMAGE, ZONE, Obj
from lab_helpers.text.wording import joined

_NODES, _PODS = "03-node-affinity", "06-pod-affinity"


def _create(name: str, replicas: int) -> str:
    return (
        f"Create the Deployment `{name}`, with {replicas} replicas of any image, such as "
        f"`{PAUSE_IMAGE}`.\n\n"
    )


def new_enough(site: TaskSite) -> ExamTask:
    key = site.dice.pick("key", ("firmware", "bios", "microcode"))
    least, name = site.dice.pick("least", range(11, 40)), site.name
    closed, first, second = site.dice.sample("zones", ZONES, 3)
    (just_enough, too_old), newer = site.in_zone(first), site.in_zone(second)
    site.label([*newer, *site.in_zone(closed)], key, str(least + 3))
    site.label([just_enough], key, str(least))
    site.label([too_old], key, str(least - 1))
    what, recent = "the nodes that the task allows", f"{key}>{least - 1}"
    usable = sorted([just_enough, *newer])

    def check(review: Review) -> str:
        review.allow(f"Deployment/{name}")
        work = review.workload(name)
        review.require_replicas(work, 2)
        review.require_only(work, Nodes(what, f"{recent}, zone!={closed}"))
        review.require_any(work, Nodes(what, f"{recent}, zone, zone!={closed}"))
        review.require_apart(work, "node")
        for node in usable:
            others = [each for each in usable if each != node]
            require(
                node in work.open_nodes(others),
                f"with pods of `{name}` on {joined(others)}, the next could not use {node}.",
            )
        require(
            not work.open_nodes(usable),
            f"if `{name}` grew to {len(usable) + 1} replicas, two of its pods would share a node.",
        )
        return f"`{name}` may use just the right nodes, and two of its pods can never share one."

    def answer(*terms: list[Obj], pods: Obj | None = None) -> list[Obj]:
        rules = node_affinity(*terms) | (pods or apart(name, HOSTNAME))
        return [deployment(name, 2, affinity=rules)]

    above, outside = expression(key, "Gt", least - 1), expression(ZONE, "NotIn", closed)
    nodes, even = node_affinity([above, outside]), spread(name, HOSTNAME)
    return ExamTask(
        name,
        _create(name, 2)
        + f"- It may run only on nodes whose `{key}` label is {least} or more, and never in "
        f"{closed}.\n"
        "- Two of its pods must never share a node, not in a rollout, and not if it grows.\n"
        "- Apart from that, it must be free to use every such node, also a later one in a "
        "new zone.",
        site.build,
        check,
        answer([above, outside]),
        f"`Gt` leaves its own number out, so the value is {least - 1}. Both requirements stand in "
        "one term, because a node must meet both. Only a required anti-affinity says never.",
        [(_NODES, "Rules with several parts"), (_PODS, "Away from each other")],
        right=[
            answer(
                [expression(key, "Gt", least), outside], [expression(key, "In", least), outside]
            ),
            [
                f"kubectl create deployment {name} --image=nginx --replicas=2",
                patching(name, affinity=nodes | apart(name, HOSTNAME)),
            ],
            [deployment(name, 2, affinity=nodes, topologySpreadConstraints=alone_on_a_node(name))],
        ],
        wrong=[
            Mistake(answer([expression(key, "Gt", least), outside]), f"out of {just_enough}"),
            Mistake(answer([above], [outside]), "also allow"),
            Mistake(answer([above, outside], pods=apart(name, ZONE)), "could not use"),
            Mistake(answer([expression(key, "NotIn", least - 1), outside]), "would take it"),
            Mistake(answer([expression(key, "In", least, least + 3), outside]), "be shut out"),
            Mistake(
                [deployment(name, 2, affinity=nodes, topologySpreadConstraints=even)],
                "share a node",
            ),
            Mistake(
                answer([above, outside], pods=apart(name, HOSTNAME, **BY_REVISION)),
                "only at its own revision",
            ),
            Mistake(answer([above, expression(ZONE, "In", first, second)]), "in zone-d"),
            Mistake(
                answer([above, outside], pods=apart(name, HOSTNAME, is_required=False)),
                "only a score",
            ),
        ],
    )


def near_the_data(site: TaskSite) -> ExamTask:
    key, best, plain = site.dice.pick(
        "label", (("nic", "rdma", "plain"), ("cpu", "turbo", "eco"), ("cooling", "liquid", "air"))
    )
    name, leader, replicas = site.name, site.other, site.dice.pick("replicas", (3, 4))
    site.label(site.nodes, key, plain)
    site.label([site.in_zone(zone)[0] for zone in ZONES], key, best)
    home = site.dice.pick("zone", ZONES)

    def build(stage: Stage) -> None:
        site.build(stage)
        stage.place(deployment(leader, 1), [site.in_zone(home)[1]])

    def check(review: Review) -> str:
        review.allow(f"Deployment/{name}")
        work, followed = review.workload(name), review.workload(leader)
        review.require_replicas(work, replicas)
        review.require_follows(work, followed, "zone")
        review.require_prefers(work, Nodes(f"the nodes with `{key}={best}`", f"{key}={best}"))
        review.require_running(work)
        require(
            work.count_by("zone").keys() <= followed.count_by("zone").keys(),
            f"`{leader}` has moved to another zone, and no rule moves the pods of `{name}`.",
        )
        return f"`{name}` follows the zone of `{leader}`, and prefers `{key}={best}` there."

    def answer(nodes: Obj, pods: Obj) -> list[Obj]:
        return [deployment(name, replicas, affinity=nodes | pods)]

    def preferring(weight: int) -> Obj:
        return node_affinity(prefers=expression(key, "In", best), weight=weight)

    in_its_zone, soft = near(leader, ZONE), near(leader, ZONE, is_required=False)
    any_app = {"matchExpressions": [expression("app", "Exists")]}
    by_expression = {"matchExpressions": [expression("app", "In", leader)]}
    return ExamTask(
        name,
        _create(name, replicas)
        + f"- Its pods must run in a zone that has a pod of `{leader}`. This must also hold for "
        f"new pods, after `{leader}` has moved to another zone.\n"
        f"- They must prefer nodes with `{key}={best}`, but be free to use any node of that zone.",
        build,
        check,
        answer(preferring(100), in_its_zone),
        f"Pod affinity by zone follows `{leader}`, and a rule that names today's zone would not. "
        "A preferred node affinity ranks the nodes, and shuts none out.",
        [(_PODS, "Near another pod"), (_NODES, "Preferred rules")],
        right=[
            answer(preferring(1), near(leader, ZONE, labelSelector=by_expression)),
            [
                f"kubectl create deployment {name} --image=nginx --replicas={replicas}",
                patching(
                    name, affinity=preferring(50) | near(leader, ZONE, namespaces=["default"])
                ),
            ],
            [f"kubectl rollout restart deployment {leader}", *answer(preferring(50), in_its_zone)],
        ],
        wrong=[
            Mistake(answer(preferring(100), near(leader, HOSTNAME)), "could not use"),
            Mistake(answer(node_affinity([expression(key, "In", best)]), in_its_zone), "could not"),
            Mistake(answer({}, in_its_zone), "It has to favour"),
            Mistake(answer(preferring(100), soft), "may land only"),
            Mistake(
                answer(preferring(100), near(leader, ZONE, labelSelector=any_app)), "could land on"
            ),
            Mistake(
                [patching(leader, nodeSelector={ZONE: home}), *answer(preferring(9), in_its_zone)],
                "not yours to change",
            ),
            Mistake(
                [deployment(name, replicas, nodeSelector={ZONE: home}, affinity=preferring(100))],
                "It may land only in a zone",
            ),
        ],
    )


VARIANTS = (new_enough, near_the_data)
