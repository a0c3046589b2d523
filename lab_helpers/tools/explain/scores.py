"""The scores that the real scheduler gave, read from its log (`--vmodule=schedule_one=10`)."""

import re
from dataclasses import dataclass

from lab_helpers.model.authorship import is_pinned
from lab_helpers.model.objects import Obj, condition_of, key_of, node_of
from lab_helpers.text.wording import listed

_FIELD = re.compile(r'(\w+)=(?:"([^"]*)"|(\S+))')
_ATTEMPT = re.compile(r'"Attempting to schedule pod" pod="([^"]*)"')
_CLOCK = re.compile(r"\d\d:(\d\d):(\d\d)")
# The log is in local time, and every time zone is a whole number of quarter hours from UTC.
_QUARTER_HOUR = 900

MEANINGS = {
    "TaintToleration": "fewer PreferNoSchedule taints",
    "NodeAffinity": "preferred node affinity",
    "InterPodAffinity": "pod affinity and anti-affinity",
    "PodTopologySpread": "spreading",
    "NodeResourcesFit": "more free room",
    "NodeResourcesBalancedAllocation": "cpu and memory in better balance",
    "ImageLocality": "the image is already there",
}


@dataclass(frozen=True)
class Scores:
    """One pod's placement. Scores are normalised, and multiplied by the plugin's weight."""

    chosen: str
    by_node: dict[str, dict[str, int]]
    """Node, then plugin. Empty when only one node was feasible."""
    totals: dict[str, int]
    evaluated: int | None = None

    @property
    def ranking(self) -> list[str]:
        return sorted(self.totals, key=lambda n: (-self.totals[n], n != self.chosen, n))

    @property
    def plugins(self) -> list[str]:
        return sorted({plugin for scores in self.by_node.values() for plugin in scores})

    @property
    def deciding_plugins(self) -> list[str]:
        """Those that did not give every node the same."""
        nodes = self.by_node.values()
        return [plugin for plugin in self.plugins if len({n.get(plugin) for n in nodes}) > 1]

    @property
    def tied(self) -> list[str]:
        """The nodes that shared the top score, if there were several."""
        best = [node for node in self.totals if self.totals[node] == self.totals[self.chosen]]
        return sorted(best) if len(best) > 1 else []

    @property
    def sentence(self) -> str:
        """What decided it."""
        if not self.totals:
            how = "was feasible" if self.evaluated != 1 else "was tried, and it was feasible"
            return f"Only {self.chosen} {how}, so nothing was scored."
        top = self.totals[self.chosen]
        if self.tied:
            tie = f"{len(self.tied)} nodes ({listed(self.tied, 6)}) scored {top}"
            return f"It was a tie: {tie}, and the scheduler took {self.chosen} at random."
        rival = self.ranking[1]
        ours, theirs = self.by_node.get(self.chosen, {}), self.by_node.get(rival, {})
        leads = {plugin: ours.get(plugin, 0) - theirs.get(plugin, 0) for plugin in self.plugins}
        result = f"{self.chosen} beat {rival} by {top} to {self.totals[rival]}"
        if max(leads.values(), default=0) <= 0:
            return f"{result}, on the scores of an extender."
        best, worst = max(leads, key=leads.__getitem__), min(leads, key=leads.__getitem__)
        meaning = f": {MEANINGS[best]}" if best in MEANINGS else ""
        against = f", in spite of {worst} (−{-leads[worst]})" if leads[worst] < 0 else ""
        return f"{result}; its largest lead was in {best} (+{leads[best]}{meaning}){against}."


def scores_of(log: str, pod: Obj) -> Scores | None:
    """None if the log does not show this pod being placed where it is."""
    node, mention = node_of(pod), f'pod="{key_of(pod)}"'
    attempt = last_attempt(log, pod)
    if node is None or attempt < 0 or is_pinned(pod):
        return None
    lines = _lines_with(log, mention, attempt)
    by_node: dict[str, dict[str, int]] = {}
    totals, bound = {}, None
    for line in lines:
        fields = {key: quoted or bare for key, quoted, bare in _FIELD.findall(line)}
        if '"Plugin scored node for pod"' in line:
            by_node.setdefault(fields["node"], {})[fields["plugin"]] = int(fields["score"])
        elif "final score for pod" in line:
            totals[fields["node"]] = int(fields["score"])
        elif '"Successfully bound pod to node"' in line:
            bound = fields
    if not lines or not _was_bound_during(pod, lines[0], lines[-1] if bound else None):
        return None
    if bound is None:
        # The API shows the binding a moment before the log does.
        is_best = node in totals and totals[node] == max(totals.values())
        return Scores(node, by_node, totals) if is_best else None
    if bound["node"] != node or (node not in totals and bound["feasibleNodes"] != "1"):
        return None
    return Scores(node, by_node, totals, int(bound["evaluatedNodes"]))


def last_attempt(log: str, pod: Obj) -> int:
    """Where in the log the pod was last tried, or -1."""
    return log.rfind(f'"Attempting to schedule pod" pod="{key_of(pod)}"')


def attempted_since(log: str, start: int) -> set[str]:
    """The `namespace/name` of each pod that was tried from that place in the log on."""
    return set(_ATTEMPT.findall(log, start))


def _lines_with(log: str, mention: str, start: int) -> list[str]:
    lines = []
    while (found := log.find(mention, start)) >= 0 and (start := log.find("\n", found)) >= 0:
        lines.append(log[log.rfind("\n", 0, found) + 1 : start])
    return lines


def _was_bound_during(pod: Obj, first_line: str, last_line: str | None) -> bool:
    """The log names no UID, so this tells a pod from an earlier one of the same name."""
    when = (condition_of(pod, "PodScheduled") or {}).get("lastTransitionTime") or ""
    bound, start, end = (_seconds(text) for text in (when, first_line, last_line or ""))
    if bound is None or start is None:
        return False
    duration = 60 if end is None else (end - start) % _QUARTER_HOUR
    return (bound - start + 1) % _QUARTER_HOUR <= duration + 2


def _seconds(text: str) -> int | None:
    match = _CLOCK.search(text)
    return int(match[1]) * 60 + int(match[2]) if match else None
