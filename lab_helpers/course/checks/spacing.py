"""How a workload's pods must stand to each other, in every layout that they can reach."""

import math
from collections import Counter
from collections.abc import Callable, Iterable

from lab_helpers.course.checks.layouts import (
    TWIN,
    Imagined,
    Landing,
    landings,
    passing_labels,
    with_twin,
)
from lab_helpers.course.checks.not_yet import NotYet, require
from lab_helpers.course.checks.pod_rules import SPREAD, rules_of, selects_strangers
from lab_helpers.course.rollout_states import Layout
from lab_helpers.course.workload import SHORT_KEYS, Workload
from lab_helpers.model.objects import CONTROL_PLANE, HOSTNAME, labels_of, name_of, namespace_of
from lab_helpers.scheduler.plugins.inter_pod_affinity import selects
from lab_helpers.text.wording import joined, listed


class Spacing:
    """`key` is a node label, and the nodes that share a value of it are a domain.

    A requirement that holds only while old pods go on time is met. It returns a warning of that.
    """

    def __init__(self, work: Workload, key: str, relabelled: bool = False) -> None:
        self._work, self._word, self._key = work, key, SHORT_KEYS.get(key, key)
        self._imagined = Imagined(work, relabelled=relabelled)
        self._domain = {name_of(n): labels_of(n).get(self._key) for n in work.snapshot.nodes}
        self._domains = {self._domain[node] for node in self._imagined.open_nodes()}

    def require_at_most(self, most: int, old_pods: bool, outages: bool) -> str:
        def is_crowded(landing: Landing) -> bool:
            counted = landing.after + landing.old if old_pods else landing.after
            return self._count(counted)[self._domain[landing.node]] > most

        what = f"{'two' if most == 1 else most + 1} of its pods share a {self._word}"
        # The plainest way to it makes the best example.
        for rollouts, closing in dict.fromkeys([(False, False), (True, False), (True, outages)]):
            if landing := self._first(is_crowded, self._work.replicas, rollouts, closing):
                raise self._miss(what, landing, old_pods)
        self._require_no_strangers()
        self._require_usual_keys(most)
        if most == 1 and self._key != HOSTNAME:
            self._require_no_second_node()
        return self._warning(is_crowded, what, old_pods)

    def require_even(self, replicas: int, rollouts: bool) -> str:
        def is_uneven(landing: Landing) -> bool:
            return not self.is_even(landing.after)

        def ends_uneven(landing: Landing) -> bool:
            fair_share = math.ceil(self._work.replicas / len(self._domains))
            is_last = len(landing.after) == self._work.replicas
            is_over = max(self._count(landing.after).values()) > fair_share
            return is_over or (is_last and is_uneven(landing))

        what = f"one {self._word} get two pods ahead of another"
        landing = self._first(is_uneven, replicas)
        if rollouts and not landing:
            landing = self._first(ends_uneven, self._work.replicas, rollouts=True)
        if landing:
            raise self._miss(what, landing)
        self._require_no_strangers()
        return self._warning(ends_uneven, what) if rollouts else ""

    def is_even(self, layout: Iterable[str]) -> bool:
        counts = self._count(layout)
        sizes = [counts[domain] for domain in self._domains | counts.keys()]
        return max(sizes) - min(sizes) <= 1

    def _require_no_strangers(self) -> None:
        pod, own = self._work.template, self._work.all_pods
        neighbours = [
            p for p in self._work.snapshot.of_kind("Pod", namespace_of(pod)) if p not in own
        ]
        for rule in rules_of(pod, "podAntiAffinity", SPREAD, required=True):
            harm = "change the rule's count" if rule.kind == SPREAD else "be kept out by the rule"
            require(
                not selects_strangers(rule.term, pod, neighbours),
                f"a rule of `{self._work.name}` selects more than its own pods. The next "
                f"application that is deployed here would {harm}.",
            )

    def _require_usual_keys(self, most: int) -> None:
        """Anti-affinity does not hold on a node that lacks its key."""
        work = self._work
        workers = [labels_of(n) for n in work.snapshot.nodes if CONTROL_PLANE not in labels_of(n)]
        keys = {rule.term.topology_key for rule in rules_of(work.template, "podAntiAffinity")}
        rare = {key for key in keys - {self._key, HOSTNAME} if any(key not in w for w in workers)}
        for node in self._imagined.open_nodes()[:1] if rare else ():
            imagined = Imagined(work, with_twin(work, node, dict.fromkeys(rare)))
            require(
                TWIN not in imagined.open_nodes((TWIN,) * most),
                f"the pods of `{work.name}` are kept apart only by `{min(rare)}`. A new node with "
                "no such label would take any number of them.",
            )

    def _require_no_second_node(self) -> None:
        """With one node in each domain, a rule by node holds only until another joins."""
        for node in self._imagined.open_nodes()[:1]:
            imagined = Imagined(self._work, with_twin(self._work, node, {}))
            require(
                TWIN not in imagined.open_nodes((node,)),
                f"the pods of `{self._work.name}` are kept apart only by today's nodes. A new node "
                f"in {self._domain[node]} would take a second one.",
            )

    def _first(
        self,
        is_bad: Callable[[Landing], bool],
        replicas: int,
        rollouts: bool = False,
        outages: bool = False,
        late_removals: bool = False,
    ) -> Landing | None:
        ways = landings(self._imagined, self._key, replicas, rollouts, outages, late_removals)
        return next(filter(is_bad, ways), None)

    def _warning(self, is_bad: Callable[[Landing], bool], what: str, old_pods: bool = False) -> str:
        work = self._work
        if not self._first(is_bad, work.replicas, rollouts=True, late_removals=True):
            return ""
        cure = (
            "Required anti-affinity against the pods of every revision"
            if old_pods
            else "A rule with `matchLabelKeys: [pod-template-hash]`"
        )
        return (
            "There is one rare exception. A rollout asks for an old pod's deletion and for a new "
            "pod at almost the same moment, so the new pod is sometimes placed first. The rules of "
            f"`{work.name}` then let {what}. {cure} does not depend on that order."
        )

    def _count(self, layout: Iterable[str]) -> Counter[str | None]:
        return Counter(self._domain[node] for node in layout)

    def _miss(self, what: str, landing: Landing, old_pods: bool = False) -> NotYet:
        story = _story(landing, self._imagined.fewest_closed(landing))
        domain = self._domain[landing.node]
        if landing.node in (*landing.new, *landing.old):
            story += " too"
        elif domain and self._word != "node":
            story += f", in {domain}"
        cause = self._cause(landing, old_pods)
        return NotYet(f"the rules of `{self._work.name}` let {what}. {story}.\n{cause}")

    def _cause(self, landing: Landing, old_pods: bool) -> str:
        pod, snapshot = self._work.template, self._work.snapshot
        rules = rules_of(pod, "podAntiAffinity", SPREAD)
        rules = [rule for rule in rules if rule.term.topology_key == self._key]
        own = [rule for rule in rules if selects(rule.term, pod, snapshot)]
        own = [rule for rule in own if rule.kind != SPREAD or rule.term.selector.requirements]
        hard = [rule for rule in own if rule.is_required]
        if landing.closed:
            return "`nodeTaintsPolicy: Honor` leaves closed nodes out of the count."
        if not rules:
            return f"It has no anti-affinity and no spread by `{self._key}`."
        if not own:
            return f"Its rule for `{self._key}` does not select its own pods, so it counts none."
        if not hard:
            soft = "`ScheduleAnyway`" if own[0].kind == SPREAD else "A preference"
            return f"{soft} is only a score, and other scores can outweigh it."
        if self._domain[landing.node] is None:
            return f"{landing.node} has no `{self._key}` label, so the rule does not apply there."
        by_revision = all(rule.term.source.get("matchLabelKeys") for rule in hard)
        if landing.old and old_pods and by_revision:
            return "With `matchLabelKeys`, a pod looks only at its own revision."
        named = {each.key for rule in hard for each in rule.term.selector.requirements or ()}
        if landing.old and old_pods and (passing := named & set(passing_labels(self._work))):
            return f"Its selector names `{min(passing)}`, which the next release will change."
        if landing.old and not old_pods:
            return "The rule counts the old pods, which are about to go."
        skew = min(rule.term.source.get("maxSkew", 1) for rule in hard)
        if skew > 1:
            return f"Its `maxSkew` is {skew}."
        return f"A spread allows a second pod once each {self._word} that it counts has one."


def _story(landing: Landing, closed: Layout) -> str:
    def pods(layout: Layout, adjective: str) -> str:
        nodes = [f"{node} ×{n}" if n > 1 else node for node, n in Counter(layout).items()]
        several = f"{adjective}pods on {joined(nodes)}"
        article = "an" if adjective.startswith("o") else "a"
        return several if len(layout) > 1 else f"{article} {adjective}pod on {layout[0]}"

    new = "new " if landing.old else ""
    facts = [
        f"{listed(closed)} cordoned or down" if closed else "",
        pods(landing.old, "old ") if landing.old else "",
        pods(landing.new, new) if landing.new else "",
    ]
    opening = "In a rollout, with" if landing.old else "With"
    return f"{opening} {', and '.join(filter(None, facts))}, the next may land on {landing.node}"


def require_room_to_grow(work: Workload, replicas: int) -> None:
    placed: list[str] = []
    while len(placed) < replicas:
        nodes = work.open_nodes(placed)
        require(
            nodes,
            f"`{work.name}` could not grow past {len(placed)} replicas: no node would take the "
            f"next pod. The task needs {replicas}.",
        )
        placed.append(min(nodes, key=placed.count))


def require_spare_node(work: Workload) -> None:
    imagined = Imagined(work)
    for lost in imagined.open_nodes():
        placed: Layout = ()
        while len(placed) < work.replicas:
            nodes = imagined.open_without(lost, placed)
            require(
                nodes,
                f"with {lost} drained or down, a pod of `{work.name}` would have no node to go to.",
            )
            placed += (min(nodes, key=placed.count),)
