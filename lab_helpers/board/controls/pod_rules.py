"""Builders for the rules that place a pod by where other pods are."""

from lab_helpers.board.controls.builder import Builder, with_entry
from lab_helpers.board.fields import Choice, Field, Kit, Number, Text
from lab_helpers.board.workloads import editable_workloads
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import HOSTNAME, ZONE, Obj, labels_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import TEMPLATE_HASH

_POLICY_DEFAULTS = {"nodeAffinityPolicy": "Honor", "nodeTaintsPolicy": "Ignore"}


class _Neighbours:
    """The fields that say which pods count, and what a domain is."""

    def __init__(self, kit: Kit, topology_key: str) -> None:
        self.key = Choice(kit, "topologyKey", topology_key)
        self.selector = Text(kit, "Pods labelled", empty="any pod")
        self.revision = Choice(kit, "matchLabelKeys", "none", TEMPLATE_HASH)
        self.fields: list[Field] = [self.key, self.selector, self.revision]

    def load(self, term: Obj | None, workload: Obj) -> None:
        own = workload["spec"]["selector"]
        self.selector.value = _selector_text((term or {}).get("labelSelector") or own)
        if term:
            self.key.offer([term["topologyKey"]])
            self.key.prefer(term["topologyKey"])
            by_revision = TEMPLATE_HASH in term.get("matchLabelKeys", [])
            self.revision.prefer(TEMPLATE_HASH if by_revision else "none")

    def term(self, snapshot: Snapshot) -> Obj:
        keys = {key for node in snapshot.nodes for key in labels_of(node)} | {self.key.value}
        others = {key: key for key in sorted(keys - {HOSTNAME, ZONE})}
        self.key.offer({"…/hostname": HOSTNAME, "…/zone": ZONE} | others)
        workloads = editable_workloads(snapshot)
        self.selector.suggest(_selector_text(w["spec"]["selector"]) for w in workloads)
        term: Obj = {"topologyKey": self.key.value, "labelSelector": self._selector()}
        by_revision = self.revision.value == TEMPLATE_HASH
        return term | ({"matchLabelKeys": [TEMPLATE_HASH]} if by_revision else {})

    def _selector(self) -> Obj:
        pairs = [item.partition("=") for item in self.selector.items()]
        if not all(equals for _, equals, _ in pairs):
            raise SchedlabError("Write the pods' labels as `key=value`, with commas between them.")
        labels = {key.strip(): value.strip() for key, _, value in pairs}
        return {"matchLabels": labels} if labels else {}


def _selector_text(selector: Obj) -> str:
    labels = dict(selector.get("matchLabels") or {})
    for requirement in selector.get("matchExpressions") or []:
        if requirement["operator"] == "In" and len(requirement["values"]) == 1:
            labels[requirement["key"]] = requirement["values"][0]
    return ", ".join(f"{key}={value}" for key, value in labels.items())


class PodAffinityControl(Builder):
    title = "Pod affinity"
    parts = ("podAntiAffinity", "podAffinity")
    within = "affinity"

    def build_rule(self, kit: Kit) -> list[Field]:
        self.kind = Choice(kit, "Kind", *self.parts)
        self.strength = Choice(kit, "Rule", "required", "preferred")
        self.weight = Number(kit, "Weight", 50)
        self.neighbours = _Neighbours(kit, HOSTNAME)
        return [self.kind, self.strength, self.weight, *self.neighbours.fields]

    def load(self, rules: Obj, workload: Obj) -> None:
        found = {
            (kind, strength): rules[kind][field][-1]
            for kind in rules
            for strength, field in (("required", REQUIRED), ("preferred", PREFERRED))
            if rules[kind].get(field)
        }
        if not found:
            self.neighbours.load(None, workload)
            return
        showing = (self.kind.value, self.strength.value)
        kind, strength = showing if showing in found else next(iter(found))
        entry = found[kind, strength]
        self.kind.prefer(kind)
        self.strength.prefer(strength)
        self.weight.value = entry.get("weight", self.weight.value)
        self.neighbours.load(entry.get("podAffinityTerm", entry), workload)

    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        self.weight.shown = self.strength.value == "preferred"
        term = self.neighbours.term(snapshot)
        terms = dict(rules.get(self.kind.value, {}))
        if self.weight.shown:
            entry = {"weight": self.weight.value, "podAffinityTerm": term}
            terms[PREFERRED] = with_entry(terms.get(PREFERRED), entry, "podAffinityTerm")
        else:
            terms[REQUIRED] = with_entry(terms.get(REQUIRED), term, "topologyKey", "labelSelector")
        return rules | {self.kind.value: terms}


class SpreadControl(Builder):
    title = "Spread"
    parts = ("topologySpreadConstraints",)

    def build_rule(self, kit: Kit) -> list[Field]:
        self.skew = Number(kit, "maxSkew", 1)
        self.when = Choice(kit, "whenUnsatisfiable", "DoNotSchedule", "ScheduleAnyway")
        self.domains = Text(kit, "minDomains", empty="not set")
        self.policies = {name: Choice(kit, name, "Honor", "Ignore") for name in _POLICY_DEFAULTS}
        self.neighbours = _Neighbours(kit, ZONE)
        key, *others = self.neighbours.fields
        return [key, self.skew, self.when, *others, *self.policies.values(), self.domains]

    def load(self, rules: Obj, workload: Obj) -> None:
        constraint = rules.get("topologySpreadConstraints", [{}])[-1]
        self.neighbours.load(constraint, workload)
        self.skew.value = constraint.get("maxSkew", 1)
        self.when.prefer(constraint.get("whenUnsatisfiable", "DoNotSchedule"))
        self.domains.value = str(constraint.get("minDomains", ""))
        for name, policy in self.policies.items():
            policy.prefer(constraint.get(name, _POLICY_DEFAULTS[name]))

    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        self.domains.shown = self.when.value == "DoNotSchedule"  # the API allows it with no other
        constraint = {
            "maxSkew": self.skew.value,
            "whenUnsatisfiable": self.when.value,
            **self.neighbours.term(snapshot),
            **(self.domains.as_number() if self.domains.shown else {}),
            **{n: p.value for n, p in self.policies.items() if p.value != _POLICY_DEFAULTS[n]},
        }
        present = rules.get("topologySpreadConstraints")
        return {"topologySpreadConstraints": with_entry(present, constraint, "topologyKey")}
