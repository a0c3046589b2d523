"""Holding a manifest against the schema, as the API server would."""

import re
from typing import Any

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests.reader import FieldPath, Manifest
from lab_helpers.model.objects import Obj
from lab_helpers.model.quantities import parse_quantity
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.text.spelling import closest, near_miss
from lab_helpers.tools.lint import schema
from lab_helpers.tools.lint.flaw import Flaw

_UNKNOWN = "kubectl rejects it. A tool that does not validate drops the field, and so the rule."
_EXPECTED = {
    str: "text",
    int: "a whole number, without quotes",
    bool: "true or false, without quotes",
    list: "a list, with `- ` before each entry",
    dict: "a map of `name: value` lines, with no dashes",
    schema.QUANTITY: "a quantity such as 250m, 2, 128Mi or 1Gi",
    schema.COUNT_OR_SHARE: "a whole number without quotes, or a share such as 25%",
}
_LOOK_ALIKES = {"antiAffinity": "podAntiAffinity", "taints": "tolerations"}
_UNUSABLE = object()


class Structure:
    """`flaws` are what would be rejected. `obj` is a copy without those parts."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self.flaws: list[Flaw] = []
        self.obj: Obj = self._check(manifest.obj, schema.SCHEMAS[manifest.obj["kind"]], ())

    def _check(self, value: Any, shape: Any, path: FieldPath) -> Any:
        if isinstance(shape, schema.Valid):
            found = len(self.flaws)
            value = self._check(value, shape.shape, path)
            if len(self.flaws) == found:
                self.flaws += (flaw.under(path) for flaw in shape.rule(value))
            return value
        if isinstance(shape, dict):
            return self._fields({} if value is None else value, shape, path)
        if isinstance(shape, list):
            if not isinstance(value, list):
                return self._wrong_type(list, path)
            items = (self._check(item, shape[0], (*path, n)) for n, item in enumerate(value))
            return [item for item in items if item is not _UNUSABLE]
        if isinstance(shape, tuple):
            return value if value in shape else self._misspelt(value, shape, path)
        return self._scalar(value, shape, path)

    def _fields(self, value: Any, shape: Obj, path: FieldPath) -> Any:
        if not isinstance(value, dict):
            return self._wrong_type(dict, path)
        shapes = {field.removesuffix("!"): inner for field, inner in shape.items()}
        found, kept = len(self.flaws), {}
        for key, item in value.items():
            if "*" in shape and not (isinstance(item, dict | list) and _is_scheduling(key)):
                item = self._check(item, shape["*"], (*path, key))
            elif key not in shapes:
                item = self._unlisted(item, key, shapes, path)
            elif item is not None:
                item = self._check(item, shapes[key], (*path, key))
            if item is not _UNUSABLE and item is not None:
                kept[key] = item
        required = (field[:-1] for field in shape if field.endswith("!"))
        missing = [field for field in required if kept.get(field) in (None, "")]
        if missing and len(self.flaws) == found:
            problem = f"`{missing[0]}` is missing from {_named(path)}."
            self.flaws.append(Flaw("invalid-field", path, problem, "Add it."))
        return _UNUSABLE if missing else kept

    def _unlisted(self, value: Any, key: str, siblings: Obj, path: FieldPath) -> Any:
        is_open = schema.OPEN in siblings
        # An open place has fields that we don't list, so there only a clear slip is one.
        slip = near_miss(key, schema.HOMES) or _LOOK_ALIKES.get(key)
        guess = slip if is_open else closest(key, siblings)
        field = key if key in schema.HOMES else guess
        if is_open and not field and not _is_scheduling(key):
            return value
        if field and field in siblings:
            fix = f"Write `{field}`."
        elif field in schema.HOMES:
            home = ".".join(
                (*schema.pod_spec_path(self._manifest.obj["kind"]), *schema.HOMES[field])
            )
            fix = f"Put `{field}` under `{home}`: check the indentation."
        elif is_open or "*" in siblings:
            fix = "Put it under `nodeAffinity`, `podAffinity` or `podAntiAffinity`."
        else:
            fix = f"Check its indentation. The fields here are: {', '.join(siblings)}."
        problem = f"There is no field `{key}` in {_named(path)}."
        self.flaws.append(Flaw("misplaced-field", (*path, key), problem, fix, _UNKNOWN))
        return _UNUSABLE

    def _scalar(self, value: Any, shape: Any, path: FieldPath) -> Any:
        if shape is str and isinstance(value, int | float):
            written = str(getattr(self._manifest.find(path)[1], "value", value))
            meaning = "a boolean" if isinstance(value, bool) else "a number"
            problem = f"YAML reads the unquoted `{written}` as {meaning}, and text is needed."
            self.flaws.append(Flaw("unquoted-value", path, problem, f'Write `"{written}"`.'))
            return written
        if value is None and shape in (str, schema.QUANTITY):
            return "" if shape is str else None
        if shape is schema.QUANTITY:
            try:
                parse_quantity(str(path[-1]), str(value))
            except SchedlabError:
                return self._wrong_type(shape, path)
            return str(value)
        if type(value) is float and value.is_integer():
            value = int(value)
        if shape is schema.COUNT_OR_SHARE:
            fits = type(value) is int or bool(re.fullmatch(r"[0-9]{1,9}%", str(value)))
        else:
            fits = type(value) is shape
        return value if fits else self._wrong_type(shape, path)

    def _misspelt(self, value: Any, words: tuple[str, ...], path: FieldPath) -> object:
        choices = [word for word in words if word]
        guess = closest(str(value).strip(), choices)
        fix = f"Write `{guess}`." if guess else f"Use one of: {', '.join(choices)}."
        problem = f"`{path[-1]}` can't be `{str(value)[:60]}`."
        self.flaws.append(Flaw("misspelt-value", path, problem, fix))
        return _UNUSABLE

    def _wrong_type(self, shape: Any, path: FieldPath) -> object:
        problem = f"The value of {_named(path)} has the wrong form."
        self.flaws.append(Flaw("invalid-field", path, problem, f"Make it {_EXPECTED[shape]}."))
        return _UNUSABLE


def _is_scheduling(key: str) -> bool:
    return key in schema.HOMES or key in (REQUIRED, PREFERRED)


def _named(path: FieldPath) -> str:
    names = [step for step in path if isinstance(step, str)]
    if not names:
        return "the top level"
    place = f"`{'.'.join(names if len(names) <= 3 else names[-1:])}`"
    return f"an entry of {place}" if isinstance(path[-1], int) else place
