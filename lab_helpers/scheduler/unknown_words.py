"""Operators and policies that a later release may add. A rule that meets one is not judged."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lab_helpers.model.claims import VOLUME, claims_of
from lab_helpers.model.objects import Obj
from lab_helpers.model.selectors import LABEL_OPERATORS, NODE_OPERATORS, REQUIRED, affinity_of
from lab_helpers.model.tolerations import EFFECTS, OPERATORS, tolerations_of
from lab_helpers.scheduler.framework import Cycle, Failure

_Words = dict[str, tuple[str, ...]]
_TOLERATION: _Words = {"operator": OPERATORS, "effect": EFFECTS}
_NODE_TERM: _Words = {"operator": NODE_OPERATORS}
_POD_TERM: _Words = {"operator": LABEL_OPERATORS}
_SPREAD: _Words = _POD_TERM | {
    "whenUnsatisfiable": ("DoNotSchedule", "ScheduleAnyway"),
    "nodeAffinityPolicy": ("Honor", "Ignore"),
    "nodeTaintsPolicy": ("Honor", "Ignore"),
}


class UnknownWord(NamedTuple):
    rules: tuple[str, ...]
    """Those that depend on it, its own first."""
    owner: str
    field: str
    word: str

    @property
    def doubt(self) -> Failure:
        return Failure(
            self.rules[0], f"{describe(self.owner, self.field, self.word)}.", certain=False
        )


def describe(owner: str, field: str, word: str) -> str:
    return f"{owner} has `{field}: {word}`, which is misspelt, or newer than these rules"


def unknown_words(cycle: Cycle) -> Iterator[UnknownWord]:
    """Those of the pod and its volumes."""
    pod, spread = cycle.pod, "PodTopologySpread"
    pod_terms = [
        affinity_of(pod, kind).get(REQUIRED) for kind in ("podAffinity", "podAntiAffinity")
    ]
    parts = (
        (
            ("TaintToleration", "NodeUnschedulable", spread),
            "a toleration",
            tolerations_of(pod),
            _TOLERATION,
        ),
        (
            ("NodeAffinity", spread),
            "the node affinity",
            affinity_of(pod, "nodeAffinity").get(REQUIRED),
            _NODE_TERM,
        ),
        (("VolumeBinding",), "a volume's node affinity", _volume_affinities(cycle), _NODE_TERM),
        ((spread,), "a spread constraint", cycle.spec.get("topologySpreadConstraints"), _SPREAD),
        (("InterPodAffinity",), "a pod affinity term", pod_terms, _POD_TERM),
    )
    for rules, owner, part, known in parts:
        for field, word in dict.fromkeys(_search(part, known)):
            yield UnknownWord(rules, owner, field, word)


def _volume_affinities(cycle: Cycle) -> list[Obj | None]:
    claims = claims_of(cycle.snapshot, cycle.pod)
    volumes = [claim.volume for claim in claims if claim.volume]
    if any(claim.waits_for_pod for claim in claims):
        volumes += (v for v in cycle.snapshot.of_kind(VOLUME) if not v["spec"].get("claimRef"))
    return [(volume.get("spec") or {}).get("nodeAffinity") for volume in volumes]


def _search(part: Any, known: _Words) -> Iterator[tuple[str, str]]:
    if isinstance(part, list):
        for item in part:
            yield from _search(item, known)
    elif isinstance(part, dict):
        for field, value in part.items():
            if field in known:
                if value and value not in known[field]:
                    yield field, value
            # The keys of matchLabels are the user's own, and `operator` is a common one.
            elif field != "matchLabels" and not isinstance(value, str):
                yield from _search(value, known)
