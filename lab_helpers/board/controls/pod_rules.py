"""Builders for the rules that place a pod by where other pods are."""

from lab_helpers.board.controls.builder import Builder, stripped, with_values
from lab_helpers.board.controls.contract import FieldView
from lab_helpers.board.controls.draft import PlacedRule
from lab_helpers.board.controls.fields import Fields, Texts, whole_number
from lab_helpers.board.controls.notation import (
    EVERY_POD,
    list_text,
    parse_list,
    parse_selector,
    selector_text,
)
from lab_helpers.board.workloads import editable_workloads
from lab_helpers.model.objects import HOSTNAME, ZONE, Obj, labels_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.workloads import TEMPLATE_HASH

_KINDS = ("podAntiAffinity", "podAffinity")
_POLICY_DEFAULTS = {"nodeAffinityPolicy": "Honor", "nodeTaintsPolicy": "Ignore"}
_SHORT_KEYS = {HOSTNAME: "…/hostname", ZONE: "…/zone"}
_NOT_IN_THE_FORM = ("namespaces", "namespaceSelector", "mismatchLabelKeys")


def _read_term(term: Obj) -> Texts:
    """The fields that say which pods count, and what a domain is."""
    return {
        "topologyKey": term["topologyKey"],
        "labelSelector": selector_text(term.get("labelSelector")),
        "matchLabelKeys": list_text(term.get("matchLabelKeys") or ()),
    }


def _write_term(term: Obj, texts: Texts, changed: set[str]) -> Obj:
    values: Obj = {"topologyKey": texts["topologyKey"]}
    if "labelSelector" in changed:
        values["labelSelector"] = parse_selector(texts["labelSelector"])
    if "matchLabelKeys" in changed:
        values["matchLabelKeys"] = parse_list(texts["matchLabelKeys"]) or None
    return with_values(term, values)


def _term_fields(fields: Fields, snapshot: Snapshot) -> list[FieldView]:
    keys = sorted({key for node in snapshot.nodes for key in labels_of(node)} - {*_SHORT_KEYS})
    selectors = [selector_text(w["spec"]["selector"]) for w in editable_workloads(snapshot)]
    return [
        fields.choice("topologyKey", _SHORT_KEYS | {key: key for key in keys}),
        fields.text("labelSelector", "Pods labelled", [*selectors, EVERY_POD], "no pod"),
        fields.choice("matchLabelKeys", {"": "none", TEMPLATE_HASH: TEMPLATE_HASH}),
    ]


def _domain(term: Obj) -> str:
    return str(term["topologyKey"].rpartition("/")[2])


def _pods(term: Obj) -> str:
    text = selector_text(term.get("labelSelector"))
    return {"": "no pod", EVERY_POD: "all pods"}.get(text, text)


class PodAffinityControl(Builder):
    title = "Pod affinity"
    paths = tuple(("affinity", kind, how) for kind in _KINDS for how in (REQUIRED, PREFERRED))
    noun = "pod affinity or anti-affinity"

    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        term = {"topologyKey": HOSTNAME, "labelSelector": workload["spec"]["selector"]}
        return PlacedRule(self.paths[0], term)

    def read(self, rule: PlacedRule) -> Texts:
        _, kind, how = rule.path
        return _read_term(_term(rule)) | {
            "kind": kind,
            "strength": "required" if how == REQUIRED else "preferred",
            "weight": str(rule.body.get("weight", 50)),
        }

    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        term = _write_term(_term(rule), texts, changed)
        kind = texts["kind"] if texts["kind"] in _KINDS else rule.path[1]
        if texts["strength"] == "required":
            return PlacedRule(("affinity", kind, REQUIRED), term)
        soft = rule.body if rule.path[2] == PREFERRED else {}
        values = {"weight": whole_number(texts["weight"], "Weight"), "podAffinityTerm": term}
        return PlacedRule(("affinity", kind, PREFERRED), soft | values)

    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]:
        fields = Fields(texts)
        return [
            fields.choice("kind", _KINDS, "Kind"),
            fields.choice("strength", ("required", "preferred"), "Rule"),
            fields.number("weight", "Weight", enabled=texts["strength"] == "preferred"),
            *_term_fields(fields, snapshot),
        ]

    def describe(self, rule: PlacedRule) -> str:
        (_, kind, how), term = rule.path, _term(rule)
        strength = "required" if how == REQUIRED else f"preferred {rule.body['weight']}"
        side = "near" if kind == "podAffinity" else "away from"
        extras = (name for name in ("matchLabelKeys", *_NOT_IN_THE_FORM) if name in term)
        more = "".join(f", with {name}" for name in extras)
        return f"{strength}: {side} {_pods(term)} by {_domain(term)}{more}"


def _term(rule: PlacedRule) -> Obj:
    return rule.body if rule.path[2] == REQUIRED else rule.body["podAffinityTerm"]


class SpreadControl(Builder):
    title = "Spread"
    paths = (("topologySpreadConstraints",),)
    noun = "spread constraint"

    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        has_zone = any(rule.body["topologyKey"] == ZONE for rule in others)
        body = {
            "maxSkew": 1,
            "topologyKey": HOSTNAME if has_zone else ZONE,
            "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": workload["spec"]["selector"],
        }
        return PlacedRule(self.paths[0], body)

    def read(self, rule: PlacedRule) -> Texts:
        defaults = {"maxSkew": "", "whenUnsatisfiable": "", "minDomains": ""} | _POLICY_DEFAULTS
        texts = {name: str(rule.body.get(name, default)) for name, default in defaults.items()}
        return texts | _read_term(rule.body)

    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        values = stripped(texts, ("whenUnsatisfiable", "minDomains", *_POLICY_DEFAULTS), changed)
        if "maxSkew" in changed:
            values["maxSkew"] = whole_number(texts["maxSkew"], "maxSkew")
        # The API allows minDomains only with DoNotSchedule.
        is_soft = texts["whenUnsatisfiable"] != "DoNotSchedule"
        if is_soft and {"whenUnsatisfiable", "minDomains"} & changed:
            values["minDomains"] = None
        if domains := values.get("minDomains"):
            values["minDomains"] = whole_number(domains, "minDomains")
        return PlacedRule(rule.path, _write_term(with_values(rule.body, values), texts, changed))

    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]:
        fields, is_hard = Fields(texts), texts["whenUnsatisfiable"] == "DoNotSchedule"
        key, *others = _term_fields(fields, snapshot)
        return [
            key,
            fields.number("maxSkew"),
            fields.choice("whenUnsatisfiable", ("DoNotSchedule", "ScheduleAnyway")),
            *others,
            fields.text("minDomains", hint="not set", enabled=is_hard),
            *(fields.choice(name, ("Honor", "Ignore")) for name in _POLICY_DEFAULTS),
        ]

    def describe(self, rule: PlacedRule) -> str:
        body = rule.body
        strength = "hard" if body.get("whenUnsatisfiable") == "DoNotSchedule" else "soft"
        return f"{strength}: by {_domain(body)}, maxSkew {body['maxSkew']}"
