"""Holding a manifest against the schema, as the API server would.

The manifest may be meant for another release, so what the schema lacks is an error only where it
is clearly a slip.
"""

from typing import Any

from lab_helpers.manifests.conform import KINDS, WORD_FIELDS
from lab_helpers.manifests.manifest import FieldPath, Manifest
from lab_helpers.manifests.schema import DROP, Walker, fields_of, stored_types, types_within, wanted
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import DEVICE_KINDS
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.workloads import pod_spec_path
from lab_helpers.text.spelling import closest, near_miss, one_off
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.lint.recognition import BUDGET
from lab_helpers.tools.lint.templating import is_placeholder
from lab_helpers.tools.lint.validation import RULES, spreads
from lab_helpers.tools.lint.versions import SPANS, TYPES_WITH_SPANS, TargetRelease

_UNKNOWN = "kubectl rejects it. A tool that does not validate drops the field, and so the rule."
_NEWER = "Unless the cluster is newer than schedlab and has the field, kubectl rejects it."
_LOOK_ALIKES = {"antiAffinity": "podAntiAffinity", "taints": "tolerations"}
# Where each scheduling field belongs, from the pod's spec.
_HOMES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("nodeName", "nodeSelector", "affinity", "tolerations", "hostNetwork"), ()),
    **dict.fromkeys(("topologySpreadConstraints", "priorityClassName", "schedulerName"), ()),
    **dict.fromkeys(("schedulingGates", "runtimeClassName"), ()),
    **dict.fromkeys(("nodeAffinity", "podAffinity", "podAntiAffinity"), ("affinity",)),
    **dict.fromkeys(("requests", "limits"), ("containers[]", "resources")),
    "resources": ("containers[]",),
    "tolerationSeconds": ("tolerations[]",),
    "nodeSelectorTerms": ("affinity", "nodeAffinity", REQUIRED),
}
# The types in which a stray or missing field changes where pods go. A patch may lack other fields.
_PLACEMENT = {
    *("Affinity", "NodeAffinity", "PodAffinity", "PodAntiAffinity", "LabelSelector"),
    *("NodeSelectorTerm", "PodSchedulingGate", "RollingUpdateDeployment", "RollingUpdateDaemonSet"),
    *(RULES.keys() - {"Labels"}),
}
# Text below these is compared with something. Elsewhere, as in `args`, `$HOME` is just text.
_COMPARED = {
    *("labels", "selector", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"),
    *("nodeName", "priorityClassName", "runtimeClassName", "schedulerName"),
    *("minAvailable", "maxUnavailable"),
}


class Structure(Walker):
    """`flaws` are what would be rejected. `obj` is a copy without those parts.

    `gaps` counts the values that can't be relied on: the rejected, the unknown and placeholders.
    """

    def __init__(
        self, manifest: Manifest, is_judged: bool, is_whole: bool, target: TargetRelease
    ) -> None:
        super().__init__(stored_types())
        self._manifest, self._is_whole, self._target = manifest, is_whole, target
        self.flaws: list[Flaw] = []
        self.gaps, self.has_placeholders, self.has_new_words = 0, False, False
        shape = manifest.obj["kind"] if is_judged else {"metadata": "ObjectMeta", "*": "any"}
        self.obj: Obj = self.walk(manifest.obj | {"status": None}, shape, ())

    def walk(self, value: Any, shape: Any, path: FieldPath) -> Any:
        if value is None:  # an empty entry of a list
            value = {} if type(self.resolve(shape)) is dict else ""
        elif type(value) is str and not _COMPARED.isdisjoint(path) and is_placeholder(value):
            return self._placeholder()
        return super().walk(value, shape, path)

    def fields(self, value: Obj, shape: Obj, owner: str, path: FieldPath) -> Any:
        gaps, newer = self.gaps, self._newer(value, shape, owner, path)
        value = {key: item for key, item in value.items() if key not in newer} if newer else value
        if shape.get("*") in ("string", "Quantity"):  # a rule that slid in among the labels
            value = dict(value)
            for key in [k for k, v in value.items() if type(v) in (dict, list) and _is_rule(k)]:
                self.unknown(value.pop(key), shape, owner, (*path, key))
        if owner == "Labels" and any(map(is_placeholder, value)):
            self._placeholder()
        kept = super().fields(value, shape, owner, path) | newer
        # Kustomize merges spreads by their key, and replaces the other rules' lists whole.
        is_merged = owner == "TopologySpreadConstraint" and not self._is_whole
        required = shape.get("!", ()) if owner in _PLACEMENT else ()
        missing = [field for field in required if kept.get(field) in (None, "")]
        missing = [field for field in missing if field not in ("preference", "nodeSelectorTerms")]
        if is_merged and (missing or "labelSelector" not in kept):
            return DROP
        if missing and self.gaps == gaps:
            problem = f"`{missing[0]}` is missing from {_named(path)}."
            self._add(Flaw("invalid-field", path, problem, "Add it."))
        for flaw in RULES[owner](kept) if owner in RULES and self.gaps == gaps else ():
            self._add(flaw.under(path))
        for flaw in spreads(kept) if owner == "PodSpec" else ():  # whatever else is wrong with it
            self._add(flaw.under(path))
        return DROP if missing else kept

    def _newer(self, value: Obj, shape: Obj, owner: str, path: FieldPath) -> Obj:
        """Hold the fields to the target's release. Returns those that are newer than the schema."""
        newer = {}
        for key, item in value.items() if owner in TYPES_WITH_SPANS else ():
            word = SPANS.get(f"{owner}.{key}={item}") if type(item) is str else None
            if item is not None and (span := word or SPANS.get(f"{owner}.{key}")):
                if flaw := self._target.flaw(span, f"{key}: {item}" if word else key, (*path, key)):
                    self.flaws.append(flaw)
                if word or key not in shape:
                    newer[key] = item
        return newer

    def _placeholder(self) -> Any:
        self.gaps, self.has_placeholders = self.gaps + 1, True
        return DROP

    def unknown(self, value: Any, siblings: Obj, owner: str, path: FieldPath) -> Any:
        key, here, is_placement = str(path[-1]), fields_of(siblings), owner in _PLACEMENT
        guess = closest(key, here) if is_placement else _slip_of(key, here)
        field = key if key in _HOMES else guess or _LOOK_ALIKES.get(key)
        problem = f"There is no field `{key}` in {_named(path[:-1])}."
        if field in here:
            fix = f"Write `{field}`."
        elif field in _HOMES and self._manifest.obj["kind"] != BUDGET:
            home = ".".join((*pod_spec_path(self._manifest.obj["kind"]), *_HOMES[field]))
            fix = f"Put `{field}` under `{home}`: check the indentation."
        elif is_placement and not key.startswith("$"):  # those are a patch's directives
            fix = f"Check its indentation. The fields here are: {', '.join(here)}."
            nearby = types_within(self.types, set(KINDS) - set(DEVICE_KINDS))
            is_known = any(key in fields_of(shape) for shape in nearby.values())
            if not (is_known or owner == "LabelSelector" or self._target.is_within_schema):
                return self._add(Flaw("misplaced-field", path, problem, fix, _NEWER, "warning"))
        elif _is_rule(key):
            fix = "Put it under `nodeAffinity`, `podAffinity` or `podAntiAffinity`."
        else:
            return DROP
        return self._add(Flaw("misplaced-field", path, problem, fix, _UNKNOWN))

    def wrong(self, value: Any, shape: Any, path: FieldPath) -> Any:
        is_word = type(shape) is str and "|" in shape
        if type(value) is str and is_placeholder(value, needs_text=is_word):
            return self._placeholder()
        if is_word:
            return self._misspelt(value, [word for word in shape.split("|") if word], path)
        if shape == "string" and isinstance(value, int | float):
            written = self._manifest.find(path)[1] or str(value)
            meaning = "a boolean" if isinstance(value, bool) else "a number"
            problem = f"YAML reads the unquoted `{written}` as {meaning}, and text is needed."
            self._add(Flaw("unquoted-value", path, problem, f'Write `"{written}"`.'))
            return written
        form = "smaller" if shape == "int32" and type(value) is int else wanted(shape)
        fix = f"Make it {form}{', with `- ` before each entry' if type(shape) is list else ''}."
        problem = f"The value of {_named(path)} has the wrong form."
        return self._add(Flaw("invalid-field", path, problem, fix))

    def _misspelt(self, value: Any, words: list[str], path: FieldPath) -> Any:
        is_fixed = path[-1] in WORD_FIELDS or path[-2:] == ("strategy", "type")
        if type(value) is str and not one_off(value, words):  # a newer release may have the word
            if not is_fixed:
                return value
            if self._target.is_beyond_known:
                self.gaps, self.has_new_words = self.gaps + 1, True
                return DROP
        guess = closest(str(value)[:60].strip(), words)
        fix = f"Write `{guess}`." if guess else f"Use one of: {', '.join(words)}."
        field = next(step for step in reversed(path) if isinstance(step, str))
        return self._add(Flaw("misspelt-value", path, f"`{field}` can't be `{value!s:.60}`.", fix))

    def _add(self, flaw: Flaw) -> Any:
        self.flaws.append(flaw)
        self.gaps += flaw.severity == "error"
        return DROP


def _is_rule(key: str) -> bool:
    return key in _HOMES or key in (REQUIRED, PREFERRED)


def _slip_of(key: str, siblings: list[str]) -> str | None:
    return one_off(key, siblings) or near_miss(key, (f for f in _HOMES if len(key) <= len(f) + 2))


def _named(path: FieldPath) -> str:
    names = [step for step in path if isinstance(step, str)]
    if not names:
        return "the top level"
    place = f"`{'.'.join(names if len(names) <= 3 else names[-1:])}`"
    return f"an entry of {place}" if isinstance(path[-1], int) else place
