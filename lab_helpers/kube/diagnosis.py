"""Turning the API server's refusal of a manifest into lines and fixes.

The server alone decides what is valid. Its schema only helps to say where and why.
"""

import re
from collections import deque
from collections.abc import Iterator

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.manifests.reader import FieldPath, Manifest, ManifestError
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES, group_path
from lab_helpers.text.spelling import closest

FieldProblem = tuple[FieldPath, str]

_QUANTITY = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?")
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "string": ((str,), "text"),
    "integer": ((int,), "a whole number, without quotes"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false, without quotes"),
    "array": ((list,), "a list: start each entry with `- `"),
    "object": ((dict,), "a map of `name: value` lines, with no dashes"),
}
_LARGEST_INT32 = 2**31 - 1


def unknown_kind(manifest: Manifest) -> ManifestError:
    kind, api_version = manifest.obj["kind"], manifest.obj["apiVersion"]
    if kind in RESOURCES:
        fix = f"a {kind} takes `apiVersion: {RESOURCES[kind].api_version}`."
        return manifest.error((("apiVersion",), fix))
    guess = closest(kind, RESOURCES)
    fix = f"Did you mean `{guess}`?" if guess else "`kubectl api-resources` lists the kinds."
    return manifest.error((("kind",), f"the cluster has no `{kind}` in {api_version}. {fix}"))


def explain_refusal(kube: Kube, manifest: Manifest, refusal: ApiError) -> ManifestError:
    problems: list[FieldProblem] = []
    if refusal.status in (400, 500):  # it could not decode the object
        problems = list(_Schema(kube, manifest).problems())
    elif refusal.status == 422:
        problems = [_invalid(manifest, cause) for cause in refusal.causes if cause.get("field")]
    if missing := re.fullmatch(r'namespaces "(.*)" not found', str(refusal)):
        fix = f"there is no such namespace. Make it: kubectl create namespace {missing[1]}"
        problems = [(("metadata", "namespace"), fix)]
    return manifest.error(*(problems or [((), f"the API server refused this: {refusal}")]))


def _invalid(manifest: Manifest, cause: Obj) -> FieldProblem:
    steps = re.findall(r"\[([^\]]*)\]|([^.\[]+)", cause["field"])
    path = tuple(int(index) if index.isdigit() else index or name for index, name in steps)
    message = cause["message"].split(" (e.g. ")[0]  # then comes a regular expression
    if "`selector` does not match template `labels`" in message:
        message = "these labels must include all of those in the selector's matchLabels"
    return path, f"`{cause['field']}`: {message}."


class _Schema:
    def __init__(self, kube: Kube, manifest: Manifest) -> None:
        self._manifest = manifest
        document = kube.request("GET", f"/openapi/v3{group_path(manifest.obj['apiVersion'])}")
        self._types: dict[str, Obj] = document["components"]["schemas"]
        named = (name for name in self._types if name.endswith(f".{manifest.obj['kind']}"))
        self._root = {"$ref": next(named, "")}

    def problems(self) -> Iterator[FieldProblem]:
        return self._check(self._manifest.obj, self._root, ())

    def _resolve(self, schema: Obj) -> tuple[str, Obj]:
        name = schema.get("allOf", [schema])[0].get("$ref", "").rpartition("/")[2]
        return name, self._types.get(name, schema)

    def _check(self, value: object, schema: Obj, path: FieldPath) -> Iterator[FieldProblem]:
        name, schema = self._resolve(schema)
        if value is None:
            return
        if name.endswith(".Quantity"):
            if not _QUANTITY.fullmatch(str(value).strip()):
                yield path, f"`{value}` is no quantity. Write it like 250m, 2, 128Mi or 1Gi."
        elif (kind := schema.get("type")) and type(value) not in _TYPES[kind][0]:
            yield path, self._wrong_type(value, kind, path)
        elif isinstance(value, int) and schema.get("format") == "int32":
            if abs(value) > _LARGEST_INT32:
                yield path, f"{value} is too large a number."
        elif isinstance(value, list) and "items" in schema:
            for index, item in enumerate(value):
                yield from self._check(item, schema["items"], (*path, index))
        elif isinstance(value, dict):
            fields = schema.get("properties", {})
            for key, item in value.items():
                if inner := fields.get(key) or schema.get("additionalProperties"):
                    yield from self._check(item, inner, (*path, key))
                elif fields:
                    yield (*path, key), self._unknown_field(key, fields, path)

    def _wrong_type(self, value: object, kind: str, path: FieldPath) -> str:
        if kind == "string" and isinstance(value, int | float):
            written = getattr(self._manifest.find(path)[1], "value", value)
            meaning = "a boolean" if isinstance(value, bool) else "a number"
            return f'YAML reads an unquoted {written} as {meaning}. Write "{written}", in quotes.'
        field = next(step for step in reversed(path) if isinstance(step, str))
        subject = f"`{field}`" if path[-1] == field else f"each entry of `{field}`"
        return f"{subject} must be {_TYPES[kind][1]}."

    def _unknown_field(self, key: str, siblings: Obj, path: FieldPath) -> str:
        here = ".".join(step for step in path if isinstance(step, str))
        unknown = f"`{here}` has no field `{key}`." if here else f"there is no field `{key}` here."
        if (home := self._home_of(key, path)) is not None:
            place = f"under `{home}`" if home else "at the top"
            return f"{unknown} It belongs {place}: check its indentation."
        if guess := closest(key, siblings):
            return f"{unknown} Did you mean `{guess}`?"
        field = ".".join(filter(None, (self._manifest.obj["kind"].lower(), here)))
        return f"{unknown} `kubectl explain {field}` lists the fields."

    def _home_of(self, key: str, path: FieldPath) -> str | None:
        """The nearest place, within a few steps of `path`, that does have this field."""
        here = [step for step in path if isinstance(step, str)]
        homes = []
        waiting: deque[tuple[list[str], Obj]] = deque([([], self._root)])
        while waiting:
            place, schema = waiting.popleft()
            shared = sum(place[: n + 1] == here[: n + 1] for n in range(min(len(place), len(here))))
            if len(place) - shared > 3 or place[-1:] == ["status"]:
                continue
            schema = self._resolve(schema)[1]
            fields = self._resolve(schema.get("items", schema))[1].get("properties", {})
            if key in fields:
                homes.append((len(place) + len(here) - 2 * shared, ".".join(place)))
            waiting += (([*place, name], inner) for name, inner in fields.items())
        return min(homes)[1] if homes else None
