"""Turning the API server's refusal of a manifest into lines and fixes.

The server alone decides what is valid. Its schema only helps to say where and why.
"""

import re
from collections import deque
from typing import Any

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.manifests.manifest import FieldPath, Manifest, ManifestError
from lab_helpers.manifests.schema import Walker, fields_of, types_of, wanted
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES, group_path
from lab_helpers.text.spelling import closest

FieldProblem = tuple[FieldPath, str]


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
        problems = _Misfits(kube, manifest).problems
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


class _Misfits(Walker):
    """It asks the server for the schema, which then has every kind and is of the right release."""

    def __init__(self, kube: Kube, manifest: Manifest) -> None:
        path = f"/openapi/v3{group_path(manifest.obj['apiVersion'])}"
        super().__init__(types_of(kube.request("GET", path)))
        self._manifest, self._root = manifest, self.types.get(manifest.obj["kind"], "any")
        self.problems: list[FieldProblem] = []
        self.walk(manifest.obj, self._root, ())

    def wrong(self, value: Any, shape: Any, path: FieldPath) -> None:
        # The server names a word that it does not know by itself.
        if value is not None and not (isinstance(value, str) and "|" in shape):
            self.problems.append((path, self._wrong_type(value, shape, path)))

    def unknown(self, value: Any, siblings: Obj, owner: str, path: FieldPath) -> None:
        self.problems.append((path, self._unknown_field(str(path[-1]), siblings, path[:-1])))

    def _wrong_type(self, value: Any, shape: Any, path: FieldPath) -> str:
        if shape == "Quantity":
            return f"`{value}` is no quantity. Write it like 250m, 2, 128Mi or 1Gi."
        if shape == "int32" and type(value) is int:
            return f"{value} is too large a number."
        if wanted(shape) == "text" and isinstance(value, int | float):
            written = self._manifest.find(path)[1] or value
            meaning = "a boolean" if isinstance(value, bool) else "a number"
            return f'YAML reads an unquoted {written} as {meaning}. Write "{written}", in quotes.'
        field = next(step for step in reversed(path) if isinstance(step, str))
        subject = f"`{field}`" if path[-1] == field else f"each entry of `{field}`"
        how = ": start each entry with `- `" if isinstance(shape, list) else ""
        return f"{subject} must be {wanted(shape)}{how}."

    def _unknown_field(self, key: str, siblings: Obj, path: FieldPath) -> str:
        here = ".".join(step for step in path if isinstance(step, str))
        unknown = f"`{here}` has no field `{key}`." if here else f"there is no field `{key}` here."
        if (home := self._home_of(key, path)) is not None:
            place = f"under `{home}`" if home else "at the top"
            return f"{unknown} It belongs {place}: check its indentation."
        if guess := closest(key, fields_of(siblings)):
            return f"{unknown} Did you mean `{guess}`?"
        field = ".".join(filter(None, (self._manifest.obj["kind"].lower(), here)))
        return f"{unknown} `kubectl explain {field}` lists the fields."

    def _home_of(self, key: str, path: FieldPath) -> str | None:
        """The nearest place, within a few steps of `path`, that does have this field."""
        here = [step for step in path if isinstance(step, str)]
        homes = []
        waiting: deque[tuple[list[str], Any]] = deque([([], self._root)])
        while waiting:
            place, shape = waiting.popleft()
            shared = sum(place[: n + 1] == here[: n + 1] for n in range(min(len(place), len(here))))
            if len(place) - shared > 3 or place[-1:] == ["status"]:
                continue
            shape = self.resolve(shape[0] if isinstance(shape, list) else shape)
            if key in fields_of(shape):
                homes.append((len(place) + len(here) - 2 * shared, ".".join(place)))
            waiting += (([*place, name], shape[name]) for name in fields_of(shape))
        return min(homes)[1] if homes else None
