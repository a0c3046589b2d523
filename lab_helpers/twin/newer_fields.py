"""What later releases of Kubernetes have, put in words that the twin's release knows."""

from collections.abc import Iterable, Iterator

from lab_helpers.cluster.install.programs import KUBERNETES_VERSION
from lab_helpers.model.objects import Obj, is_finished, node_of
from lab_helpers.model.owners import workload_of
from lab_helpers.model.releases import POD_GROUP_FIELDS, format_release, parse_release, release_of
from lab_helpers.model.requests import requests_of
from lab_helpers.model.selectors import NODE_OPERATORS, PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import COMPARISONS, OPERATORS, accepts_value
from lab_helpers.scheduler.device_classes import is_supplied
from lab_helpers.text.wording import listed


def is_in_a_group(pod: Obj) -> bool:
    return any(pod["spec"].get(field) for field in POD_GROUP_FIELDS)


class NewerFields:
    def __init__(self, source: Snapshot, taints: Iterable[Obj]) -> None:
        self._source = source
        self._values = sorted({(taint["key"], taint.get("value") or "") for taint in taints})
        self._compared: set[str] = set()  # the keys of Gt and Lt tolerations
        self._unknown: set[str] = set()  # operators
        placed = (pod for pod in source.pods if node_of(pod) and not is_finished(pod))
        self.from_devices = sorted(
            {name for pod in placed for name in requests_of(pod) if is_supplied(source, pod, name)}
        )

    def rewrite(self, spec: Obj) -> None:
        """For a pod's spec, or a RuntimeClass's `scheduling`. What is inside it is the source's."""
        if tolerations := spec.get("tolerations"):
            spec["tolerations"] = [new for old in tolerations for new in self._tolerations(old)]
        if rules := (spec.get("affinity") or {}).get("nodeAffinity"):
            spec["affinity"] = spec["affinity"] | {"nodeAffinity": self._node_affinity(rules)}

    def _tolerations(self, toleration: Obj) -> list[Obj]:
        operator = toleration.get("operator") or "Equal"
        if operator in COMPARISONS:
            self._compared.add(wanted := toleration.get("key") or "")
            return [
                toleration | {"operator": "Equal", "value": value}
                for key, value in self._values
                if key == wanted and accepts_value(toleration, value)
            ]
        return [toleration if operator in OPERATORS else self._loosened(toleration)]

    def _node_affinity(self, rules: Obj) -> Obj:
        made = dict(rules)
        if required := rules.get(REQUIRED):
            terms = required.get("nodeSelectorTerms") or ()
            made[REQUIRED] = {"nodeSelectorTerms": list(map(self._term, terms))}
        if preferred := rules.get(PREFERRED):
            made[PREFERRED] = [p | {"preference": self._term(p["preference"])} for p in preferred]
        return made

    def _term(self, term: Obj) -> Obj:
        expressions = [
            each if each["operator"] in NODE_OPERATORS else self._loosened(each)
            for each in term.get("matchExpressions") or ()
        ]
        return term | {"matchExpressions": expressions} if expressions else term

    def _loosened(self, rule: Obj) -> Obj:
        """The twin's API server would refuse the pod, and a stricter rule could evict it."""
        self._unknown.add(rule["operator"])
        return {k: v for k, v in rule.items() if k not in ("value", "values")} | {
            "operator": "Exists"
        }

    def omissions(self) -> Iterator[tuple[str, str]]:
        source = self._source
        if (release := release_of(source)) and release != parse_release(KUBERNETES_VERSION):
            runs = "The cluster runs" if source.version else "The newest node runs"
            yield (
                "release",
                f"{runs} Kubernetes {format_release(release)}, and the twin "
                f"{KUBERNETES_VERSION}. Their schedulers may choose differently.",
            )
        if self._compared:
            yield (
                "numeric-tolerations",
                "The twin has no `Gt` or `Lt`, so such tolerations match only the taint values "
                f"that were known when it was made: {listed(sorted(self._compared))}.",
            )
        if self._unknown:
            yield (
                "unknown-operators",
                f"The twin has no operator {listed(sorted(self._unknown))}, and treats it as "
                "`Exists`. So a pod may land or stay where it really would not.",
            )
        members = (pod for pod in source.pods if is_in_a_group(pod) and not is_finished(pod))
        if groups := sorted({str(workload_of(source, pod)) for pod in members}):
            yield (
                "pod-groups",
                "The twin has no gang scheduling. A pod of a pod group may really have to wait "
                f"until its whole group fits: {listed(groups)}.",
            )
        if self.from_devices:
            yield (
                "device-classes",
                f"A DeviceClass supplies {listed(self.from_devices)}. The twin has no devices, so "
                "a new pod that requests this may find no node there.",
            )
