"""Anti-affinity deadlocks. In each variant, the obvious edit starts a rollout that gets stuck."""

from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    BY_REVISION,
    WORKERS,
    TaskSite,
    alone_on_a_node,
    deployment,
    edited,
    patching,
    rolling,
    scaling,
    with_spec,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import apart, expression, node_affinity
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME, ZONE

_LAB = "07-deadlocks"
_RULES = (
    "- Two of its pods must never share a node, not even during a rollout.\n"
    "- Its future rollouts must finish, with at most one replica down at a time."
)


def _require_apart_and_rolling(review: Review, name: str, replicas: int, place: Nodes) -> None:
    work = review.workload(name)
    review.require_replicas(work, replicas)
    review.require_available(work, replicas - 1)
    review.require_running(work)
    review.require_any(work, place)
    review.require_apart(work, "node")
    review.require_rolls_out(name, "Every node is taken, and no old pod may go first.")


def outgrown_zones(site: TaskSite) -> ExamTask:
    name, replicas = site.name, len(site.nodes)
    by_zone = deployment(name, replicas, affinity=apart(name, ZONE))
    start = rolling(by_zone, maxSurge=site.dice.pick("surge", (1, 2)), maxUnavailable=0)

    def check(review: Review) -> str:
        review.allow(name)
        _require_apart_and_rolling(review, name, replicas, WORKERS)
        return f"`{name}` has a pod on each node, and a rollout replaces them one at a time."

    by_node = edited(start, affinity=apart(name, HOSTNAME))
    fixed = rolling(by_node, maxSurge=0, maxUnavailable=1)
    alone = alone_on_a_node(name)
    by_revision = edited(start, affinity=apart(name, HOSTNAME, **BY_REVISION))
    return ExamTask(
        name,
        f"The Deployment `{name}` was scaled from 3 to {replicas} replicas, and the new ones do "
        "not start. Change only the Deployment. It may be down while you work.\n\n"
        f"- All {replicas} replicas must run. They may share a zone.\n{_RULES}",
        lambda stage: site.build(stage, start),
        check,
        [with_spec(fixed, replicas=3), scaling(name, replicas)],
        "The rule must be by node, and the strategy must let one pod go first. But the old pods "
        "still keep new ones out of their zones, and with three replicas missing, none of them may "
        "go. So roll out at 3 replicas, let that finish, and then grow.",
        [(_LAB, "First idea: remove the rule"), (_LAB, "Second idea: change the strategy")],
        start,
        right=[
            [scaling(name, 0), rolling(by_node, maxUnavailable="25%")],
            [f"kubectl delete deployment {name}", fixed],
            [with_spec(by_node, strategy={"type": "Recreate"}), fixed],
            [rolling(by_node, maxUnavailable="100%"), rolling(by_node, maxUnavailable=1)],
            [scaling(name, 0), edited(fixed, affinity=None, topologySpreadConstraints=alone)],
        ],
        wrong=[
            Mistake([fixed], "Pending"),
            Mistake([rolling(by_node, maxUnavailable="100%")], "go down to 0"),
            Mistake([with_spec(fixed, replicas=3)], "3 replicas"),
            Mistake([scaling(name, 0), by_node], "the next rollout got stuck"),
            Mistake([scaling(name, 0), by_revision], "only at its own revision"),
            Mistake([scaling(name, 0), edited(fixed, affinity=None)], "share a node"),
            Mistake([with_spec(by_node, strategy={"type": "Recreate"})], "go down to 0"),
        ],
    )


def wide_selector(site: TaskSite) -> ExamTask:
    team = site.dice.pick("team", ("growth", "orders", "trust", "mobile"))
    name, other, pool = site.name, site.other, site.shuffled[:3]
    site.label(site.nodes, "pool", "general")
    site.label(pool, "pool", team)
    wide = apart(name, HOSTNAME, labelSelector={"matchLabels": {"team": team}})
    start = deployment(name, 3, {"team": team}, nodeSelector={"pool": team}, affinity=wide)
    place = Nodes(f"the {team} pool", f"pool={team}")

    def build(stage: Stage) -> None:
        site.build(stage, deployment(other, 1, {"team": team}, nodeSelector={HOSTNAME: pool[0]}))
        stage.apply(start)

    def check(review: Review) -> str:
        review.allow(name)
        review.require_only(review.workload(name), place)
        _require_apart_and_rolling(review, name, 3, place)
        return f"`{name}` has a pod on each node of its pool, and its rollouts finish."

    narrow = edited(start, affinity=apart(name, HOSTNAME))
    fixed = rolling(narrow, maxUnavailable=1)
    by_affinity = node_affinity([expression("pool", "In", team)]) | apart(name, HOSTNAME)
    by_revision = apart(name, HOSTNAME, **BY_REVISION)
    return ExamTask(
        name,
        f"One replica of the Deployment `{name}` does not start. Change only that Deployment. "
        "It may be down while you work.\n\n"
        f"- All 3 replicas must run. They may use only nodes with `pool={team}`, and must be free "
        f"to use any of those.\n{_RULES}",
        build,
        check,
        [fixed],
        f"The rule selected the whole team, so `{other}` closed a node. With three replicas on "
        "three nodes, an old pod must go first. The default of 25% rounds down to none.",
        [(_LAB, "Three replicas, three nodes"), (_LAB, "Second idea: change the strategy")],
        start,
        right=[
            [scaling(name, 0), rolling(narrow, maxSurge=0, maxUnavailable="34%")],
            [f"kubectl delete deployment {name}", rolling(narrow, maxSurge=0)],
            [scaling(name, 0), edited(fixed, nodeSelector=None, affinity=by_affinity)],
        ],
        wrong=[
            Mistake([narrow], "Pending"),
            Mistake([scaling(name, 0), narrow], "the next rollout got stuck"),
            Mistake([rolling(narrow, maxUnavailable=2)], "go down to 1 running pod"),
            Mistake([edited(fixed, nodeSelector=None)], "also allow"),
            Mistake([scaling(name, 0), edited(start, affinity=by_revision)], "its own revision"),
            Mistake([patching(other, nodeSelector={HOSTNAME: None})], "not yours to change"),
            Mistake([f"kubectl delete deployment {other}"], "has been deleted"),
            Mistake([f"kubectl label node {site.shuffled[3]} pool={team} --overwrite"], "in place"),
        ],
    )


VARIANTS = (outgrown_zones, wide_selector)
