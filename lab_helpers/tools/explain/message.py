"""The scheduler's last word on a pod, and whether it still holds."""

import re
from collections import Counter
from dataclasses import dataclass

from lab_helpers.model.objects import Obj, condition_of, node_of
from lab_helpers.scheduler.plugins import inter_pod_affinity as pods
from lab_helpers.scheduler.plugins import pod_topology_spread as spread
from lab_helpers.scheduler.plugins.node_affinity import MISMATCH, NOT_NAMED
from lab_helpers.scheduler.plugins.node_ports import PORT_TAKEN
from lab_helpers.scheduler.plugins.node_resources_fit import TOO_MANY_PODS
from lab_helpers.scheduler.plugins.node_unschedulable import CORDONED
from lab_helpers.scheduler.plugins.taint_toleration import UNTOLERATED
from lab_helpers.scheduler.plugins.volume_binding import NO_VOLUME, OUT_OF_REACH, UNBOUND
from lab_helpers.scheduler.plugins.volume_restrictions import CLAIM_TAKEN, DISK_TAKEN
from lab_helpers.scheduler.plugins.volume_zone import OTHER_ZONE
from lab_helpers.scheduler.verdict import Verdict
from lab_helpers.text.wording import counted

# Each of the scheduler's reasons, in a few words.
_GISTS = {
    CORDONED: "cordoned",
    UNTOLERATED: "untolerated taint",
    MISMATCH: "labels do not match",
    NOT_NAMED: "not the named node",
    PORT_TAKEN: "host port taken",
    TOO_MANY_PODS: "too many pods",
    DISK_TAKEN: "disk in use",
    CLAIM_TAKEN: "claim in use",
    OUT_OF_REACH: "volume is elsewhere",
    NO_VOLUME: "no volume to bind",
    OTHER_ZONE: "volume is in another zone",
    spread.SKEWED: "skew too large",
    spread.UNLABELLED: "no topology label",
    pods.NOT_NEAR: "its pod affinity",
    pods.TOO_NEAR: "its anti-affinity",
    pods.REPELLED: "another pod's anti-affinity",
    "node(s) didn't match the requested node name": "not the named node",
}
_OLDER_WORDINGS = {
    r"node\(s\) had (untolerated )?taint \{.*?\}(, that the pod didn't tolerate)?": UNTOLERATED,
    r"node\(s\) had volume node affinity conflict": OUT_OF_REACH,
}
_HEAD = re.compile(r"0/(\d{1,9}) nodes are available: (.*?)\.(?: |$)")
_ENTRY = re.compile(r"(\d{1,9}) (.+?)(?:, (?=\d)|$)")
_CLAIM_PROBLEM = re.compile(rf"persistentvolume(claim)? \"|{UNBOUND}")


@dataclass(frozen=True)
class Message:
    text: str
    is_stale: bool | None
    """None where the two cannot be compared."""
    comment: str


def gist(reason: str) -> str:
    return _GISTS.get(reason) or reason.replace("Insufficient", "not enough")


def parse_reasons(text: str) -> tuple[int, Counter[str]] | None:
    """The number of nodes and the count for each reason, from `0/N nodes are available: …`."""
    for pattern, wording in _OLDER_WORDINGS.items():
        text = re.sub(pattern, wording, text)
    if not (head := _HEAD.match(text)):
        return None
    reasons: Counter[str] = Counter()
    for number, reason in _ENTRY.findall(head[2]) if head[2][:1].isdigit() else ():
        reasons[reason] += int(number)
    return int(head[1]), reasons


def find_reasons(text: str, start: int = 0) -> list[re.Match[str]]:
    """Each count and reason of the `0/N nodes are available: …` at `start`, and where it stands."""
    head = _HEAD.match(text, start)
    return list(_ENTRY.finditer(text, *head.span(2))) if head and head[2][:1].isdigit() else []


def last_message(pod: Obj, verdict: Verdict) -> Message | None:
    """From the PodScheduled condition, which is more reliable than events."""
    text = (condition_of(pod, "PodScheduled") or {}).get("message")
    if not text or node_of(pod):
        return None
    current = Message(text, False, "That agrees with the cluster as it is now.")
    if any(blocker.reason and blocker.reason in text for blocker in verdict.blockers):
        return current
    total, reasons = parse_reasons(text) or (None, Counter())
    if text == "no nodes available to schedule pods":
        total = 0
    if total is not None and total != len(verdict.nodes):
        return _stale(text, f"it counts {counted(total, 'node')}, not {len(verdict.nodes):,}")
    if reasons and reasons == verdict.reasons and not verdict.blockers:
        return current
    if any(node.doubts for node in verdict.nodes):
        return Message(text, None, "Not every rule was judged, so this cannot be checked.")
    is_known = [reason in _GISTS or reason.startswith("Insufficient ") for reason in reasons]
    if not (all(is_known) if reasons else _CLAIM_PROBLEM.search(text)):
        return Message(text, None, "That names a cause which is not modelled. Believe it.")
    if verdict.blockers:
        return _stale(text, f"now {verdict.blockers[0].detail.rstrip('.')}")
    if verdict.feasible:
        return _stale(text, f"{counted(len(verdict.feasible), 'node')} would take the pod now")
    now = ", ".join(sorted(f"{n} {reason}" for reason, n in verdict.reasons.items()))
    return _stale(text, f"another attempt would say “{now}”")


def _stale(text: str, difference: str) -> Message:
    wait = "The scheduler can take five minutes to try again."
    return Message(text, True, f"That is stale: {difference}. {wait}")
