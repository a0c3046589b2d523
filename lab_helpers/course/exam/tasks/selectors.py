"""Labels, nodeSelector and nodeName."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.places import Nodes
from lab_helpers.course.exam.task import ExamTask, Mistake
from lab_helpers.course.exam.tasks.parts import (
    TaskSite,
    deployment,
    edited,
    patching,
    scaling,
)
from lab_helpers.course.review import Review
from lab_helpers.course.spec_parts import expression, node_affinity
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import HOSTNAME
from lab_helpers.text.wording import joined

_LAB = "02-labels"


def moved_hardware(site: TaskSite) -> ExamTask:
    part = site.dice.pick("part", ("capture card", "GPS clock", "crypto card", "tape drive"))
    key, name = f"example.com/{part.lower().replace(' ', '-')}", site.name
    old, ordered, bare, kept, *_ = site.shuffled
    fitted = sorted([ordered, bare, kept])
    site.label([old, kept], key, "fitted")
    site.label([ordered], key, "ordered")
    replicas = site.dice.pick("replicas", (3, 4, 5))
    start = deployment(name, replicas, nodeSelector={key: "fitted"})

    def build(stage: Stage) -> None:
        site.build(stage)
        stage.place(start, [old, kept])
        stage.scale(name, replicas)

    def check(review: Review) -> str:
        review.allow(labels={key: site.nodes})
        labelled = review.nodes(key, "fitted")
        for node in site.nodes:
            has, says = node in fitted, node in labelled
            require(has or not says, f"{node} has no {part}, but it has `{key}=fitted`.")
            require(says or not has, f"{node} has a {part}, but it lacks `{key}=fitted`.")
        work = review.workload(name)
        review.require_running(work)
        review.require_confined(work, fitted, f"the nodes with a {part}")
        return f"The label is on the right nodes, and every pod of `{name}` runs on one of them."

    add = f"kubectl label nodes {ordered} {bare} {key}=fitted --overwrite"
    remove = f"kubectl label node {old} {key}-"
    restart = f"kubectl rollout restart deployment {name}"
    return ExamTask(
        name,
        f"The {part} was taken out of {old}. Now only these nodes have one: {joined(fitted)}.\n\n"
        f"- The label `{key}=fitted` must be on those three nodes, and on no other.\n"
        f"- Every pod of the Deployment `{name}` must run on one of them. Do not change its spec.",
        build,
        check,
        [add, remove, restart],
        f"{ordered} has the key already, so it needs `--overwrite`. Removing a label moves no "
        f"running pod, so the pods on {old} must be replaced.",
        [(_LAB, "Labels describe a node"), (_LAB, "When a label changes")],
        right=[
            [
                f"kubectl label node {old} {key}=removed --overwrite",
                add,
                f"kubectl delete pods -l app={name} --field-selector spec.nodeName={old}",
            ],
            [add, f"kubectl drain {old} --ignore-daemonsets", remove, f"kubectl uncordon {old}"],
            [scaling(name, 0), remove, add, scaling(name, replicas)],
            [f"kubectl delete deployment {name}", remove, add, start],
        ],
        wrong=[
            Mistake([add, remove], "The scheduler never moves a running pod"),
            Mistake([add, restart], f"{old} has no {part}"),
            Mistake([f"kubectl label node {bare} {key}=fitted", remove], f"{ordered} has a {part}"),
            Mistake([add, f"kubectl delete node {old}"], old),
            Mistake([add, remove, restart, f"kubectl cordon {old}"], "been cordoned"),
            Mistake(
                [add, remove, edited(start, nodeSelector={HOSTNAME: kept})], "not yours to change"
            ),
        ],
    )


def pinned_by_name(site: TaskSite) -> ExamTask:
    audit = site.dice.pick("audit", ("pci", "hipaa", "sox"))
    network = site.dice.pick("network", ("25g", "40g", "100g"))
    key, name = f"example.com/{audit}", site.name
    home, passed, fast, audited, *_ = site.shuffled
    site.label(site.nodes, "network", "10g")
    site.label([home, passed, fast], "network", network)
    site.label([home, audited], key, "passed")
    site.label([passed], key, "pending")
    replicas = site.dice.pick("replicas", (2, 3, 4))
    start = deployment(name, replicas, nodeName=home, nodeSelector={"network": network})
    both = {"network": network, key: "passed"}
    place = Nodes("the nodes with both labels", f"network={network}, {key}=passed")

    def check(review: Review) -> str:
        review.allow(name, labels={key: [passed]})
        require(passed in review.nodes(key, "passed"), f"{passed} lacks `{key}=passed`.")
        work = review.workload(name)
        review.require_exactly(work, place)
        review.require_running(work)
        return f"`{name}` may use every node with both labels, and no other."

    label = f"kubectl label node {passed} {key}=passed --overwrite"
    unpinned = edited(start, nodeName=None)
    by_term = [expression(each, "In", value) for each, value in both.items()]
    any_value, by_names = [expression(key, "Exists")], [expression(HOSTNAME, "In", home, passed)]
    return ExamTask(
        name,
        f"- {passed} has passed its audit. Give it the label `{key}=passed`.\n"
        f"- The Deployment `{name}` may run only on nodes that have both `{key}=passed` and "
        f"`network={network}`. It must be free to use any such node, also one that joins later.",
        lambda stage: site.build(stage, start),
        check,
        [label, edited(unpinned, nodeSelector=both)],
        "A node must match every pair of a nodeSelector. `nodeName` has to go, because it skips "
        "the scheduler and sends every pod to one node.",
        [(_LAB, "Choosing nodes by label"), (_LAB, "Choosing the node yourself")],
        start,
        right=[
            [label, edited(unpinned, nodeSelector=None, affinity=node_affinity(by_term))],
            [label, edited(unpinned, affinity=node_affinity(by_term[1:]))],
            [patching(name, nodeName=None, nodeSelector=both), label],
        ],
        wrong=[
            Mistake([label, edited(start, nodeSelector=both)], "sets `nodeName`"),
            Mistake([label, edited(unpinned, affinity=node_affinity(any_value))], "would take it"),
            Mistake([label, edited(unpinned, affinity=node_affinity(by_names))], "A new node"),
            Mistake([edited(unpinned, nodeSelector=both)], f"{passed} lacks"),
            Mistake([label, edited(unpinned, nodeSelector={key: "passed"})], f"allow {audited}"),
            Mistake(
                [label, edited(unpinned, nodeSelector=both | {HOSTNAME: home})],
                f"shut out of {passed}",
            ),
            Mistake(
                [label, f"kubectl label node {fast} {key}=passed", unpinned], "gained the label"
            ),
        ],
    )


VARIANTS = (moved_hardware, pinned_by_name)
