"""A pod must tolerate every NoSchedule and NoExecute taint of a node."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj
from lab_helpers.model.tolerations import format_taint, tolerations_of, untolerated
from lab_helpers.scheduler.framework import Failure, Rule
from lab_helpers.text.spelling import near_miss

UNTOLERATED = "node(s) had untolerated taint(s)"


class TaintToleration(Rule):
    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        for taint in sorted(untolerated(self.cycle.pod, node), key=format_taint):
            detail = f"the pod does not tolerate the taint `{format_taint(taint)}`"
            yield self.fail(UNTOLERATED, detail + self._nearest_toleration(taint), taint)

    def _nearest_toleration(self, taint: Obj) -> str:
        tolerations = tolerations_of(self.cycle.pod)
        for toleration in tolerations:
            if toleration.get("key") != taint["key"]:
                continue
            differences = []
            value = toleration.get("value") or ""
            if toleration.get("operator") != "Exists" and value != (taint.get("value") or ""):
                differences.append(f"the value `{value}`" if value else "no value")
            if toleration.get("effect") not in (None, "", taint["effect"]):
                differences.append(f"the effect `{toleration['effect']}`")
            return f"; its toleration for that key has {' and '.join(differences)}"
        similar = near_miss(taint["key"], (t["key"] for t in tolerations if t.get("key")))
        return f"; it tolerates the key `{similar}`, which is spelt differently" if similar else ""
