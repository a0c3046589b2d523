"""The scheduler's last word on a pod, and whether it still holds."""

import re
from collections import Counter
from dataclasses import dataclass

from lab_helpers.model.objects import Obj, last_attempt_of, namespace_of, node_of
from lab_helpers.model.releases import (
    NEWEST_READ,
    OLDEST_TESTED,
    Release,
    format_release,
    release_of,
)
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.device_phrases import NO_DEVICES
from lab_helpers.scheduler.plugins import inter_pod_affinity as pods
from lab_helpers.scheduler.plugins import pod_topology_spread as spread
from lab_helpers.scheduler.plugins.dynamic_resources import ELSEWHERE
from lab_helpers.scheduler.plugins.node_affinity import MISMATCH, NOT_NAMED
from lab_helpers.scheduler.plugins.node_name import OTHER_NAME
from lab_helpers.scheduler.plugins.node_ports import PORT_TAKEN
from lab_helpers.scheduler.plugins.node_resources_fit import TOO_MANY_PODS
from lab_helpers.scheduler.plugins.node_unschedulable import CORDONED
from lab_helpers.scheduler.plugins.node_volume_limits import AT_LIMIT
from lab_helpers.scheduler.plugins.taint_toleration import UNTOLERATED
from lab_helpers.scheduler.plugins.volume_binding import NO_VOLUME, OUT_OF_REACH, UNBOUND
from lab_helpers.scheduler.plugins.volume_restrictions import CLAIM_TAKEN, DISK_TAKEN
from lab_helpers.scheduler.plugins.volume_zone import OTHER_ZONE
from lab_helpers.scheduler.profiles import has_default_filters, scheduler_name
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
    AT_LIMIT: "attach limit reached",
    NO_DEVICES: "too few suitable devices",
    ELSEWHERE: "claimed device is elsewhere",
    spread.SKEWED: "skew too large",
    spread.UNLABELLED: "no topology label",
    pods.NOT_NEAR: "its pod affinity",
    pods.TOO_NEAR: "its anti-affinity",
    pods.REPELLED: "another pod's anti-affinity",
    OTHER_NAME: "not the named node",
}
_NAMED_TAINT = r"node\(s\) had (?:untolerated )?taint \{(.*?)\}(?:, that the pod didn't tolerate)?"
_OLDER_WORDINGS = {
    _NAMED_TAINT: UNTOLERATED,
    r"node\(s\) had volume node affinity conflict": OUT_OF_REACH,
    "node has pod using PersistentVolumeClaim with the same name and "
    "ReadWriteOncePod access mode": CLAIM_TAKEN,
    "node is filtered out by the prefilter result": NOT_NAMED,
}
_HEAD = re.compile(r"0/(\d{1,9}) nodes are available: (.*?)\.(?: |$)")
_ENTRY = re.compile(r"(\d{1,9}) (.+?)(?:, (?=\d)|$)")
_CLAIM_PROBLEM = re.compile(rf"persistentvolume(claim)? \"|{UNBOUND}|device class \S+ does not")
_NO_REASON = "nodes are available: preemption:"
_NOT_MODELLED = (
    "schedlab does not know that cause or wording, so it cannot check the message. "
    "Trust the scheduler."
)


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


def last_message(pod: Obj, verdict: Verdict, snapshot: Snapshot | None = None) -> Message | None:
    """From the PodScheduled condition, which is more reliable than events.

    `snapshot` tells the release, and whether pods may be missing. A lab's own needs neither.
    """
    condition = last_attempt_of(pod)
    text = condition.get("message")
    if not text or node_of(pod):
        return None
    current = Message(text, False, "That agrees with the cluster as it is now.")
    if condition.get("reason") == "SchedulingGated":
        # The API server writes this one, whatever the scheduler.
        is_gated = pod["spec"].get("schedulingGates")
        return current if is_gated else Message(text, True, "That is stale: the gates are gone.")
    if any(blocker.reason and blocker.reason in text for blocker in verdict.blockers):
        return current
    if not has_default_filters(pod):
        return _unchecked(text, f"The rules of `{scheduler_name(pod)}` are not known")

    total, reasons = parse_reasons(text) or (None, Counter())
    if text == "no nodes available to schedule pods":
        total = 0
    doubted = {doubt.rule for node in verdict.nodes for doubt in node.doubts}
    # A pod group may be tried on a part of the cluster.
    if total not in (None, len(verdict.nodes)) and "GangScheduling" not in doubted:
        return _stale(text, f"it counts {counted(total or 0, 'node')}, not {len(verdict.nodes):,}")
    if not (difference := _difference(text, reasons, verdict)):
        return current
    if doubted:
        return _unchecked(text, "Not every rule was judged")
    is_known = [reason in _GISTS or reason.startswith("Insufficient ") for reason in reasons]
    if not (all(is_known) if reasons else _CLAIM_PROBLEM.search(text)):
        return Message(text, None, _NOT_MODELLED)
    if unknown := _unknown_release(text, release_of(snapshot) if snapshot else None):
        return _unchecked(text, f"By these rules, {difference}. But {unknown}")
    if snapshot and not verdict.blockers and _needs_other_pods(reasons - verdict.reasons, snapshot):
        unless = f"Only the pods of `{namespace_of(pod)}` were read, and others may explain that."
        return Message(text, None, f"{unless} If there are none, it is stale: {difference}.")
    return _stale(text, difference)


def _difference(text: str, reasons: Counter[str], verdict: Verdict) -> str | None:
    if verdict.blockers:
        return f"now {verdict.blockers[0].detail.rstrip('.')}"
    ours = verdict.reasons
    if NOT_NAMED not in reasons:
        # Before 1.32, the nodes that the pod's affinity does not name are left out of the count.
        del ours[NOT_NAMED]
    if reasons == ours and (reasons or (_NO_REASON in text and not verdict.feasible)):
        return _taint_that_went(text, verdict)
    if verdict.feasible:
        return f"{counted(len(verdict.feasible), 'node')} would take the pod now"
    now = ", ".join(sorted(f"{n} {reason}" for reason, n in verdict.reasons.items()))
    return f"the reasons are now “{now}”"


def _taint_that_went(text: str, verdict: Verdict) -> str | None:
    """An older message names one taint of each node, and the counts can agree when it has gone."""
    stopping = Counter(
        taint
        for node in verdict.nodes
        for taint in {
            f"{failure.about['key']}: {failure.about.get('value') or ''}"
            for failure in node.failures
            if failure.reason == UNTOLERATED
        }
    )
    filters = text.partition("preemption:")[0]
    for number, taint in re.findall(rf"(\d{{1,9}}) {_NAMED_TAINT}", filters):
        if stopping[taint] < int(number):
            nodes = counted(stopping[taint], "node")
            return f"the taint `{taint.partition(':')[0]}` now keeps the pod off {nodes}"
    return None


def _unknown_release(text: str, release: Release | None) -> str | None:
    """Why the scheduler that wrote this may have other rules than ours."""
    if release is None:
        is_older = any(re.search(wording, text) for wording in _OLDER_WORDINGS)
        return "the message is from an unknown older release" if is_older else None
    if OLDEST_TESTED <= release <= NEWEST_READ:
        return None
    return f"those of Kubernetes {format_release(release)} may differ"


def _needs_other_pods(unexplained: Counter[str], snapshot: Snapshot) -> bool:
    """A real cluster has pods in several namespaces, so this is likely a dump without `-A`."""
    crowding = (
        TOO_MANY_PODS,
        PORT_TAKEN,
        DISK_TAKEN,
        pods.TOO_NEAR,
        pods.REPELLED,
        "Insufficient ",
    )
    return (
        any(reason.startswith(crowding) for reason in unexplained)
        and release_of(snapshot) is not None
        and len(set(map(namespace_of, snapshot.pods))) == 1
    )


def _unchecked(text: str, why: str) -> Message:
    return Message(text, None, f"{why}, so this cannot be checked.")


def _stale(text: str, difference: str) -> Message:
    wait = "The scheduler can take five minutes to try again."
    return Message(text, True, f"That is stale: {difference}. {wait}")
