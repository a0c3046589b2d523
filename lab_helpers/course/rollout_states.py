"""Every state that a Deployment's rollout can reach, whichever way each tie falls."""

from collections.abc import Callable

Layout = tuple[str, ...]  # the node of each pod, sorted
RolloutState = tuple[Layout, Layout]  # the new revision's pods, and the old one's


def rollout_states(
    start: Layout,
    replicas: int,
    limits: tuple[int, int],
    open_nodes: Callable[[Layout, Layout], list[str]],
) -> dict[RolloutState, set[RolloutState]]:
    """Each with the states that may follow it. `limits` are maxSurge and maxUnavailable."""
    surge, unavailable = limits
    following: dict[RolloutState, set[RolloutState]] = {}
    waiting: set[RolloutState] = {((), start)}
    while waiting:
        new, old = waiting.pop()
        size, steps = len(new) + len(old), set()
        if len(new) < replicas and size < replicas + surge:
            steps |= {(tuple(sorted((*new, node))), old) for node in open_nodes(new, old)}
        if size > replicas - unavailable:
            steps |= {(new, old[:n] + old[n + 1 :]) for n in range(len(old))}
        following[new, old] = steps
        waiting |= steps - following.keys()
    return following
