"""Taints and tolerations."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    TaskSite,
    deployment,
    edited,
    patching,
    require_no_other_taint,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import expression, node_affinity
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, Obj
from lab_helpers.model.taints import parse_taint
from lab_helpers.model.tolerations import eviction_delay, format_taint, is_tolerated

_LAB = "04-taints"


def reserve_nodes(site: TaskSite) -> ExamTask:
    team = site.dice.pick("team", ("risk", "maps", "speech", "payroll"))
    name, other, pool = site.name, site.other, sorted(site.shuffled[:2])
    site.label(site.nodes, "team", "shared")
    site.label(pool, "team", team)
    start = deployment(name, site.dice.pick("replicas", (3, 4, 5)))
    taint = f"reserved={team}:NoSchedule"

    def build(stage: Stage) -> None:
        site.build(stage, start)
        stage.place(deployment(other, 2), pool)

    def check(review: Review) -> str:
        review.allow(name, taints=pool)
        review.require_undisturbed(other)
        for node in pool:
            taints = map(format_taint, require_no_other_taint(review, node, "reserved"))
            require(taint in taints, f"{node} lacks the taint `{taint}`.")
        work = review.workload(name)
        review.require_exactly(work, Nodes(f"the `{team}` nodes", f"team={team}", taints=[taint]))
        review.require_running(work)
        return f"The nodes are reserved, `{name}` runs only there, and `{other}` lost no pod."

    def tainting(effect: str) -> str:
        return f"kubectl taint nodes -l team={team} reserved={team}:{effect}"

    allowed = edited(start, tolerations=[parse_taint(taint)])
    any_effect = edited(start, tolerations=[expression("reserved", "Exists")])
    sent = {"team": team}
    sent_in = edited(allowed, nodeSelector=sent)
    by_names = node_affinity([expression(HOSTNAME, "In", *pool)])
    return ExamTask(
        name,
        f"Reserve the nodes that have the label `team={team}`.\n\n"
        f"- Taint them with the key `reserved` and the value `{team}`. No new pod may be placed "
        "there unless it tolerates that. The pods that run there now must not be disturbed.\n"
        f"- The Deployment `{name}` must run only on such nodes, and be free to use any of them, "
        "also a later one.",
        build,
        check,
        [tainting("NoSchedule"), sent_in],
        "NoSchedule stops new pods, and evicts none. The toleration lets the pods in, and the "
        "nodeSelector sends them there.",
        [(_LAB, "Taints"), (_LAB, "The dedicated pool")],
        start,
        right=[
            [
                edited(any_effect, affinity=node_affinity([expression("team", "In", team)])),
                tainting("NoSchedule"),
            ],
            [
                f"kubectl taint nodes {' '.join(pool)} {taint}",
                patching(name, nodeSelector=sent, tolerations=[{"key": "reserved", "value": team}]),
            ],
        ],
        wrong=[
            Mistake([tainting("NoSchedule"), allowed], "also allow"),
            Mistake([f"kubectl taint node {pool[0]} {taint}", sent_in], f"{pool[1]} lacks"),
            Mistake([f"kubectl taint nodes -l team {taint}", sent_in], "gained the taint"),
            Mistake(
                [
                    tainting("NoSchedule"),
                    sent_in,
                    f"kubectl taint node {pool[0]} x:PreferNoSchedule",
                ],
                "gained the taint `x",
            ),
            Mistake([tainting("NoSchedule"), edited(allowed, affinity=by_names)], "A new node"),
            Mistake(
                [tainting("NoSchedule"), sent_in, f"kubectl delete pods -l app={other}"], "lost 2"
            ),
            Mistake([edited(start, nodeSelector=sent), tainting("NoSchedule")], "is shut out of"),
            Mistake([tainting("NoExecute"), edited(any_effect, nodeSelector=sent)], "lost 2"),
            Mistake(
                [tainting("PreferNoSchedule"), edited(any_effect, nodeSelector=sent)],
                "lacks the taint",
            ),
        ],
    )


def tainted_pool(site: TaskSite) -> ExamTask:
    pool = site.dice.pick("pool", ("hosted", "edge", "partner"))
    tenants = site.dice.sample("tenants", ("north", "south", "east", "west", "central"), 3)
    name, (testing, borrowed, *plain) = site.name, site.shuffled[:4]
    site.label(site.nodes, "pool", "general")
    site.label([testing, borrowed, *plain], "pool", pool)
    for node, tenant in zip([testing, borrowed, *plain], [*tenants, tenants[0]], strict=True):
        site.taints[node].append(f"tenant={tenant}:NoSchedule")
    unsafe, lent = "kernel=testing:NoSchedule", "example.com/borrowed:NoExecute"
    site.taints[testing].append(unsafe)
    site.taints[borrowed].append(lent)
    by_value = [parse_taint(f"tenant={tenant}:NoSchedule") for tenant in tenants]
    start = deployment(name, site.dice.pick("replicas", (3, 4, 5)), tolerations=by_value[:1])
    usable = f"pool={pool}, node!={testing}"

    def check(review: Review) -> str:
        review.allow(name)
        work = review.workload(name)
        require(
            not is_tolerated(work.template, parse_taint(unsafe)),
            f"`{name}` tolerates `{unsafe}`, so that taint does not keep it off a node.",
        )
        review.require_only(work, Nodes(f"the {pool} pool", f"pool={pool}"))
        rest = Nodes(f"the rest of the {pool} pool", usable, taints=["tenant=new:NoSchedule"])
        review.require_any(work, rest)
        stay = eviction_delay(work.template, review.imagined(borrowed, borrowed))
        require(stay is None, f"a pod of `{name}` would be evicted from {borrowed} after {stay} s.")
        review.require_running(work)
        return f"`{name}` may use the pool for any tenant, and stays off the testing kernel."

    def answer(*tolerations: Obj) -> list[Obj]:
        return [edited(start, nodeSelector={"pool": pool}, tolerations=list(tolerations))]

    any_tenant = expression("tenant", "Exists") | {"effect": "NoSchedule"}
    in_the_pool = node_affinity([expression("pool", "In", pool)])
    not_general = node_affinity([expression("pool", "NotIn", "general")])
    stays = expression("example.com/borrowed", "Exists") | {"effect": "NoExecute"}
    return ExamTask(
        name,
        f"The Deployment `{name}` must run only on nodes with the label `pool={pool}`.\n\n"
        f"- It must stay off any node that has the taint `{unsafe}`.\n"
        "- It must be free to use every other node of that pool, and to stay there.\n"
        "- That includes a later node, whose `tenant` taint may have a new value.\n\n"
        "Do not change the nodes.",
        lambda stage: site.build(stage, start),
        check,
        answer(any_tenant, stays),
        f"`Exists` matches every value of a key. {borrowed} has a second taint, and a pod must "
        "tolerate each one. The nodeSelector keeps the pods in the pool.",
        [(_LAB, "Which tolerations match?"), (_LAB, "A second taint")],
        start,
        right=[
            answer(expression("tenant", "Exists"), {"key": stays["key"]}),
            [edited(start, affinity=in_the_pool, tolerations=[*by_value, any_tenant, stays])],
        ],
        wrong=[
            Mistake(answer(any_tenant), f"shut out of {borrowed}"),
            Mistake(answer(any_tenant, {"operator": "Exists", "effect": "NoExecute"}), "no key"),
            Mistake(
                [edited(start, affinity=not_general, tolerations=[any_tenant, stays])],
                "would take it",
            ),
            Mistake(answer(*by_value, stays), "tainted `tenant=new:NoSchedule`"),
            Mistake(answer(any_tenant, stays | {"tolerationSeconds": 3600}), "after 3600 s"),
            Mistake([edited(start, tolerations=[any_tenant, stays])], "also allow"),
            Mistake(answer(any_tenant, stays, expression("kernel", "Exists")), "tolerates `kernel"),
            Mistake([f"kubectl taint node {borrowed} {lent}-", *answer(any_tenant)], "lost the"),
        ],
    )


VARIANTS = (reserve_nodes, tainted_pool)
