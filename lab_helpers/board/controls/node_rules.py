"""Builders for the rules that tie a pod to a node's labels and taints."""

from typing import Any

from lab_helpers.board.controls.builder import Builder, stripped, with_values
from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.draft import PlacedRule
from lab_helpers.board.controls.fields import Fields, Texts, required, small_button, whole_number
from lab_helpers.board.controls.nodes import label_suggestions, taint_suggestions
from lab_helpers.board.controls.notation import list_text, parse_list
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.model.selectors import PREFERRED, REQUIRED, NodeTerm
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.tolerations import EFFECTS

_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
_HARD = ("affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms")
_SOFT = ("affinity", "nodeAffinity", PREFERRED)
_LISTS = ("matchExpressions", "matchFields")


class NodeSelectorControl(Builder):
    title = "nodeSelector"
    paths = (("nodeSelector",),)
    noun = "nodeSelector"

    def unpack(self, stored: Any) -> list[Obj]:
        return [{"key": key, "value": value} for key, value in stored.items()]

    def pack(self, bodies: list[Obj]) -> object:
        keys = [body["key"] for body in bodies]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise SchedlabError(f"A nodeSelector can name `{twice}` only once. Change one key.")
        return {required(body["key"], "the label's key"): body["value"] for body in bodies}

    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        pair = {"key": "", "value": ""} if others else {"key": "disk", "value": "ssd"}
        return PlacedRule(self.paths[0], pair)

    def read(self, rule: PlacedRule) -> Texts:
        return dict(rule.body)

    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        typed = {name: texts[name].strip() for name in changed & rule.body.keys()}
        return PlacedRule(rule.path, rule.body | typed)

    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]:
        (keys, values), fields = label_suggestions(snapshot, texts["key"]), Fields(texts)
        return [fields.text("key", "Key", keys), fields.text("value", "Value", values, "empty")]

    def describe(self, rule: PlacedRule) -> str:
        return f"{rule.body['key'] or '…'}={rule.body['value']}"


class NodeAffinityControl(Builder):
    """A rule is one term. Its conditions are rows of fields, whose names end in their number."""

    title = "Node affinity"
    paths = (_HARD, _SOFT)
    noun = "node affinity"

    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        condition = {"key": "disk", "operator": "In", "values": ["ssd"]}
        return PlacedRule(_HARD, {"matchExpressions": [condition]})

    def read(self, rule: PlacedRule) -> Texts:
        texts = {
            "strength": "required" if rule.path == _HARD else "preferred",
            "weight": str(rule.body.get("weight", 50)),
        }
        for row, (_, condition) in enumerate(_conditions(rule), start=1):
            texts[f"key.{row}"] = condition["key"]
            texts[f"operator.{row}"] = condition["operator"]
            texts[f"values.{row}"] = list_text(condition.get("values") or ())
        return texts

    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        texts, rows = _with_new_rows(texts)
        stored = dict(enumerate(_conditions(rule), start=1))
        lists: dict[str, list[Obj]] = {name: [] for name in _LISTS}
        for row in (row for row in rows if f"drop.{row}" not in texts):
            name, condition = stored.get(row, (_LISTS[0], {}))
            key, operator, values = (f"{part}.{row}" for part in ("key", "operator", "values"))
            if key in changed or not condition:
                condition = condition | {"key": required(texts[key], "the label's key")}
            if {operator, values} & changed or row not in stored:
                listed = None if "Exist" in texts[operator] else parse_list(texts[values]) or None
                condition = with_values(condition, {"operator": texts[operator], "values": listed})
            lists[name].append(condition)
        term = _term(rule)
        edits = {name: new or None for name, new in lists.items() if new != term.get(name, [])}
        term = with_values(term, edits)
        if texts["strength"] == "required":
            return PlacedRule(_HARD, term)
        soft = rule.body if rule.path == _SOFT else {}
        weight = whole_number(texts["weight"], "Weight")
        return PlacedRule(_SOFT, soft | {"weight": weight, "preference": term})

    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]:
        texts, rows = _with_new_rows(texts)
        fields = Fields(texts)
        form = [
            fields.choice("strength", ("required", "preferred"), "Rule"),
            fields.number("weight", "Weight", enabled=texts["strength"] == "preferred"),
            small_button(f"and.{len(rows) + 1}", "Add a condition (AND)", "+ AND"),
        ]
        for row in rows:
            keys, values = label_suggestions(snapshot, texts[f"key.{row}"])
            number = f" {row}" if row > 1 else ""
            has_values = "Exist" not in texts[f"operator.{row}"]
            line = [
                fields.text(f"key.{row}", f"Key{number}", keys),
                fields.choice(f"operator.{row}", _OPERATORS, f"Operator{number}"),
                fields.text(f"values.{row}", f"Values{number}", values, "a, b", has_values),
                small_button(f"drop.{row}", f"Remove condition {row}", "×"),
            ]
            # The last condition goes with its rule: a term with none matches no node.
            line[-1]["enabled"] = sum(f"drop.{each}" not in texts for each in rows) > 1
            form += [] if f"drop.{row}" in texts else line
        return form

    def describe(self, rule: PlacedRule) -> str:
        term = NodeTerm.parse(_term(rule))
        conditions = " and ".join(map(str, (*term.expressions, *term.fields))) or "an empty term"
        strength = "required" if rule.path == _HARD else f"preferred {rule.body['weight']}"
        return f"{strength}: {conditions}"

    def remark(self, rules: list[PlacedRule]) -> str:
        terms = sum(rule.path == _HARD for rule in rules)
        return "A node must match one of the required rules (OR)." if terms > 1 else ""


def _term(rule: PlacedRule) -> Obj:
    return rule.body if rule.path == _HARD else rule.body.get("preference") or {}


def _conditions(rule: PlacedRule) -> list[tuple[str, Obj]]:
    return [(name, condition) for name in _LISTS for condition in _term(rule).get(name) or ()]


def _with_new_rows(texts: Texts) -> tuple[Texts, range]:
    """With the fields of the conditions that were added, and the numbers of all."""
    row = 1
    while f"key.{row}" in texts or f"and.{row}" in texts:
        texts = {f"key.{row}": "", f"operator.{row}": "In", f"values.{row}": ""} | texts
        row += 1
    return texts, range(1, row)


class TolerationsControl(Builder):
    title = "Tolerations"
    paths = (("tolerations",),)
    noun = "tolerations"

    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        body = {"key": "maintenance", "operator": "Exists", "effect": "NoSchedule"}
        return PlacedRule(self.paths[0], body)

    def read(self, rule: PlacedRule) -> Texts:
        names = ("key", "value", "effect", "tolerationSeconds")
        texts = {name: str(rule.body.get(name, "")) for name in names}
        return texts | {"operator": rule.body.get("operator") or "Equal"}

    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        values = stripped(texts, self.read(rule), changed)
        # The API refuses a value with Exists, and seconds with any other effect.
        if texts["operator"] == "Exists" and {"operator", "value"} & changed:
            values["value"] = None
        if texts["effect"] != "NoExecute" and {"effect", "tolerationSeconds"} & changed:
            values["tolerationSeconds"] = None
        if seconds := values.get("tolerationSeconds"):
            values["tolerationSeconds"] = whole_number(seconds, "tolerationSeconds")
        return PlacedRule(rule.path, with_values(rule.body, values))

    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]:
        (keys, values), fields = taint_suggestions(snapshot, texts["key"]), Fields(texts)
        effects = {effect: effect for effect in EFFECTS} | {"": "any effect"}
        evicts = texts["effect"] == "NoExecute"
        return [
            fields.text("key", "Key", keys, "any key"),
            fields.choice("operator", ("Exists", "Equal"), "Operator"),
            fields.text("value", "Value", values, "none", texts["operator"] == "Equal"),
            fields.choice("effect", effects, "Effect"),
            fields.text("tolerationSeconds", hint="for ever", enabled=evicts),
        ]

    def describe(self, rule: PlacedRule) -> str:
        body = rule.body
        text = body.get("key") or "any key"
        text += f"={body.get('value', '')}" if body.get("operator") != "Exists" else ""
        text += f":{body['effect']}" if body.get("effect") else ""
        return f"{text} {body['tolerationSeconds']} s" if "tolerationSeconds" in body else str(text)
