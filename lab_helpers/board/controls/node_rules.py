"""Builders for the rules that tie a pod to a node's labels and taints."""

from lab_helpers.board.controls.builder import ADD, REPLACE, Builder, with_entry
from lab_helpers.board.controls.nodes import EFFECTS, suggest_labels, suggest_taints
from lab_helpers.board.fields import Choice, Field, Kit, Number, Text
from lab_helpers.model.objects import Obj
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot

_AND, _OR = "add to each term (AND)", "add a new term (OR)"
_ANY_EFFECT = "any effect"


class NodeSelectorControl(Builder):
    title = "nodeSelector"
    parts = ("nodeSelector",)

    def build_rule(self, kit: Kit) -> list[Field]:
        self.key, self.value = Text(kit, "Key", "disk"), Text(kit, "Value", "ssd")
        return [self.key, self.value]

    def load(self, rules: Obj, workload: Obj) -> None:
        pairs = rules.get("nodeSelector", {})
        if pairs and pairs.get(self.key.value) != self.value.value:
            self.key.value, self.value.value = list(pairs.items())[-1]

    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        suggest_labels(snapshot, self.key, self.value)
        return {"nodeSelector": rules.get("nodeSelector", {}) | {self.key.value: self.value.value}}


class NodeAffinityControl(Builder):
    title = "Node affinity"
    parts = ("nodeAffinity",)
    within = "affinity"

    def build_rule(self, kit: Kit) -> list[Field]:
        self.strength = Choice(kit, "Rule", "required", "preferred")
        self.key = Text(kit, "Key", "disk")
        self.operator = Choice(kit, "Operator", "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
        self.values = Text(kit, "Values, with commas", "ssd")
        self.weight = Number(kit, "Weight", 50)
        return [self.strength, self.key, self.operator, self.values, self.weight]

    def load(self, rules: Obj, workload: Obj) -> None:
        affinity = rules.get("nodeAffinity", {})
        required = (affinity.get(REQUIRED) or {}).get("nodeSelectorTerms")
        preferred = affinity.get(PREFERRED)
        if preferred and (not required or self.strength.value == "preferred"):
            self.strength.prefer("preferred")
            self.weight.value, term = preferred[-1]["weight"], preferred[-1]["preference"]
        elif required:
            self.strength.prefer("required")
            term = required[-1]
        else:
            return
        for requirement in (term.get("matchExpressions") or [])[-1:]:
            self.key.value = requirement["key"]
            self.operator.prefer(requirement["operator"])
            self.values.value = ", ".join(requirement.get("values") or [])

    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        suggest_labels(snapshot, self.key, self.values)
        self.weight.shown = self.strength.value == "preferred"
        self.values.shown = "Exist" not in self.operator.value
        requirement = {"key": self.key.value, "operator": self.operator.value}
        values = {"values": self.values.items()} if self.values.shown else {}
        term = {"matchExpressions": [requirement | values]}
        affinity = dict(rules.get("nodeAffinity", {}))
        if self.weight.shown:
            entry = {"weight": self.weight.value, "preference": term}
            affinity[PREFERRED] = with_entry(affinity.get(PREFERRED), entry, "preference")
        else:
            terms = (affinity.get(REQUIRED) or {}).get("nodeSelectorTerms") or []
            affinity[REQUIRED] = {"nodeSelectorTerms": self._joined(terms, term)}
        return {"nodeAffinity": affinity}

    def ways_to_add(self) -> dict[str, str]:
        if self.strength.value == "preferred":
            return super().ways_to_add()
        return {REPLACE: REPLACE, _AND: ADD, _OR: _OR}

    def _joined(self, terms: list[Obj], new: Obj) -> list[Obj]:
        if not terms or self.others.value == _OR:
            return with_entry(terms, new, "matchExpressions", "matchFields")
        [requirement] = new["matchExpressions"]
        identity = ("key", "operator", "values")
        return [
            term
            | {"matchExpressions": with_entry(term.get("matchExpressions"), requirement, *identity)}
            for term in terms
        ]


class TolerationsControl(Builder):
    title = "Tolerations"
    parts = ("tolerations",)

    def build_rule(self, kit: Kit) -> list[Field]:
        self.key = Text(kit, "Key", "maintenance", empty="any key")
        self.operator = Choice(kit, "Operator", "Exists", "Equal")
        self.value = Text(kit, "Value", empty="none")
        self.effect = Choice(kit, "Effect", *EFFECTS, _ANY_EFFECT)
        self.seconds = Text(kit, "tolerationSeconds", empty="for ever")
        return [self.key, self.operator, self.value, self.effect, self.seconds]

    def load(self, rules: Obj, workload: Obj) -> None:
        for toleration in rules.get("tolerations", [])[-1:]:
            self.key.value = toleration.get("key", "")
            self.operator.prefer(toleration.get("operator", "Equal"))
            self.value.value = toleration.get("value", "")
            self.effect.prefer(toleration.get("effect", _ANY_EFFECT))
            self.seconds.value = str(toleration.get("tolerationSeconds", ""))

    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        suggest_taints(snapshot, self.key, self.value)
        self.value.shown = self.operator.value == "Equal"
        self.seconds.shown = self.effect.value == "NoExecute"
        fields = {
            "key": self.key.value,
            "operator": self.operator.value,
            "value": self.value.shown and self.value.value,
            "effect": self.effect.value != _ANY_EFFECT and self.effect.value,
        }
        toleration: Obj = {name: value for name, value in fields.items() if value}
        if self.seconds.shown:
            toleration |= self.seconds.as_number()
        identity = ("key", "value", "effect")
        return {"tolerations": with_entry(rules.get("tolerations"), toleration, *identity)}
