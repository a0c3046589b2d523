"""The logged scores as steps. Nothing here computes a score."""

from collections.abc import Iterator

from lab_helpers.board.decision.contract import DecisionStep
from lab_helpers.tools.explain.scores import Scores

_REWARDS = {
    "TaintToleration": "nodes with fewer `PreferNoSchedule` taints that the pod does not tolerate",
    "NodeAffinity": "nodes that match the pod's preferred node affinity",
    "NodeResourcesFit": "nodes with a larger share of their cpu and memory not yet requested",
    "PodTopologySpread": "nodes whose domain, such as their zone, has fewer matching pods",
    "InterPodAffinity": "nodes near the pods that this pod prefers, "
    "and away from the pods that it avoids",
    "NodeResourcesBalancedAllocation": "nodes where cpu and memory would be about equally full",
    "ImageLocality": "nodes that already have the pod's images",
}


def score_steps(scores: Scores, is_default: bool) -> Iterator[DecisionStep]:
    """Another profile may set a plugin to reward the opposite, so `is_default` hedges the text."""
    logged = {node: scores.by_node.get(node, {}) for node in sorted(scores.totals)}

    def step(title: str, text: str, plugins: list[str]) -> DecisionStep:
        points = {node: sum(each.get(p, 0) for p in plugins) for node, each in logged.items()}
        return {"phase": "score", "title": title, "text": text, "points": points}

    deciding = scores.deciding_plugins
    if same := [plugin for plugin in scores.plugins if plugin not in deciding]:
        yield step("Same for all", f"These make no difference: {', '.join(same)}.", same)
    in_log_order = dict.fromkeys(plugin for each in logged.values() for plugin in each)
    for plugin in filter(deciding.__contains__, in_log_order):
        lead = "Rewards" if is_default else "By default, it rewards"
        known = plugin in _REWARDS
        text = f"{lead} {_REWARDS[plugin]}." if known else "The log has these points for it."
        yield step(plugin, text, [plugin])
    extra = {node: scores.totals[node] - sum(each.values()) for node, each in logged.items()}
    if any(extra.values()):
        text = (
            "The rest of each logged total comes from an extender, which is a service that the "
            "scheduler also asks."
        )
        yield {"phase": "score", "title": "Extender", "text": text, "points": extra}


def why_chosen(scores: Scores) -> str:
    node = f"`{scores.chosen}`"
    if not scores.totals:
        return f"Only {node} is left, so nothing is scored."
    top = scores.totals[scores.chosen]
    if scores.tied:
        return f"{len(scores.tied)} nodes tie at {top} points, and {node} is picked at random."
    return f"{node} has the most points, {top}."
