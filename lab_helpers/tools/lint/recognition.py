"""Telling a manifest from other YAML, and a built-in kind from a slip or a namesake."""

import re
from collections.abc import Iterator
from pathlib import Path

from lab_helpers.manifests.kinds import kind_meant_by
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.workloads import WORKLOAD_KINDS

BUDGET = "PodDisruptionBudget"
JUDGED_KINDS = ("Pod", *WORKLOAD_KINDS, BUDGET)
SCALER_KINDS = ("HorizontalPodAutoscaler", "ScaledObject")  # the second is KEDA's
# Those that change a pod as it is admitted. A release may bring its own.
ADMITTING_KINDS = ("LimitRange", "PriorityClass", "RuntimeClass")

_KIND = re.compile(r"^kind: *(\w+)[ \t\r]*$", re.MULTILINE)
_FIELD = re.compile(r"""(?<![\w./-])["']?(apiVersion|kind|metadata|spec)["']?[ \t]*[:：]""")
_NAMED_KIND = re.compile(r"""\b(kind|apiVersion)["']?[ \t]*[:：][ \t]*["']?([A-Z$]|\{\{|\S*v\d)""")
_TOP_LEVEL = {"apiVersion", "kind", "metadata", "spec", "status"}
_HELM_RELEASE = re.compile(r"(.*\n){0,5}?NAME: (.*\n)+?(?=(HOOKS|MANIFEST):\s)")
_HELM_NOTES = re.compile(r"^NOTES:\s*$.*", re.MULTILINE | re.DOTALL)


def mentions_a_manifest(text: str) -> bool:
    """A quick look, which spares most other files the parser."""
    fields = set(_FIELD.findall(text))
    return len(fields) >= 3 or ("kind" in fields and bool(fields - {"kind"}))


def names_a_kind(text: str) -> bool:
    """Whether a broken file is ours to complain of. A schema has the fields, with no such value."""
    return bool(_NAMED_KIND.search(text))


def may_matter(document: str) -> bool:
    """Parsing is slow, and a chart's CustomResourceDefinitions can be nearly all of it."""
    kinds = _KIND.findall(document)
    if len(kinds) != 1:
        return True
    return bool(kind_meant_by(kinds[0])) or kinds[0].endswith("List") or kinds[0] in SCALER_KINDS


def kinds_in(text: str) -> set[str]:
    return set(_KIND.findall(text))


def has_other_kinds(text: str) -> bool:
    return "apiVersion" in text and not kinds_in(text) <= set(JUDGED_KINDS)


def is_chart_values(file: Path) -> bool:
    return file.name.startswith("values") and (file.parent / "Chart.yaml").exists()


def without_helm_frame(text: str) -> str:
    """`helm install --dry-run` puts values above the manifests, and prose below them."""
    if not (head := _HELM_RELEASE.match(text)):
        return text
    return "\n" * head[0].count("\n") + _HELM_NOTES.sub("", text[head.end() :])


def manifests_in(document: Manifest) -> Iterator[Manifest]:
    obj = document.obj
    items, path = (obj.get("items"), ("items",)) if isinstance(obj, dict) else (obj, ())
    if isinstance(items, list):
        for item in document.entries(items, path):
            yield from manifests_in(item)
    elif isinstance(obj, dict) and _is_manifest(obj):
        yield document


def _is_manifest(obj: Obj) -> bool:
    """Settings and references have a `kind` too, among fields that no manifest has."""
    if not isinstance(obj.get("kind"), str):
        is_ours = obj.get("apiVersion") in [RESOURCES[kind].api_version for kind in JUDGED_KINDS]
        return is_ours and "metadata" in obj and "spec" in obj
    has_body = "metadata" in obj or "spec" in obj
    return has_body and ("apiVersion" in obj or obj.keys() <= _TOP_LEVEL)
