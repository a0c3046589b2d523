"""How a Deployment's rollout can end, whichever way each tie falls."""

from lab_helpers.course.puzzles.situation import Situation
from lab_helpers.course.rollout_states import Layout, rollout_states
from lab_helpers.model.rollouts import rollout_limits
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import copies_on
from lab_helpers.model.workloads import TEMPLATE_HASH
from lab_helpers.scheduler.verdict import judge


def rollout_endings(situation: Situation) -> set[bool]:
    """True is among them if it can finish, and False if it can get stuck."""
    app, surroundings = situation.subject, situation.surroundings
    replicas = len(app.nodes)
    limits = rollout_limits({"spec": {"replicas": replicas, "strategy": app.strategy}})
    old_pod = app.stored(app.running_rules, {TEMPLATE_HASH: "old"})
    new_pod = app.stored(app.rules, {TEMPLATE_HASH: "new"})

    def open_nodes(new: Layout, old: Layout) -> list[str]:
        pods = [*copies_on(new, new_pod, "new"), *copies_on(old, old_pod, "old")]
        return judge(Snapshot([*surroundings, *pods]), new_pod).feasible

    states = rollout_states(tuple(app.nodes), replicas, limits, open_nodes)
    return {len(new) == replicas for (new, _), following in states.items() if not following}
