"""Reading a learner's YAML as kubectl would, and remembering the line of every field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

FieldPath = tuple[str | int, ...]
_MOST_VALUES = 100_000  # far above any manifest, far below what nested aliases can expand to
_SYNTAX_FIXES = {
    "'\\t'": "Indent with spaces, not tabs.",
    "'`'": "Remove the backticks that came with the pasted text.",
    "mapping values": "Check this line's indentation, and that the line above has its `: `.",
    "expected ':'": "Write a field as `name: value`, with a space after the colon.",
    "end of stream": "A quote or a bracket is never closed.",
}


class ManifestError(SchedlabError):
    """Each problem is a line number and what to do about it."""

    def __init__(self, problems: list[tuple[int, str]], lines: list[str]) -> None:
        told = []
        for number, problem in sorted(set(problems)):
            told.append(f"Line {number}: {problem}")
            if 0 < number <= len(lines) and lines[number - 1].strip():
                told.append(f"    {number} | {lines[number - 1].rstrip()}")
        super().__init__("\n".join([*told, "Nothing was changed."]))
        self.problems = sorted(set(problems))


@dataclass(frozen=True)
class Manifest:
    obj: Obj
    node: yaml.Node | None = None
    lines: tuple[str, ...] = ()

    def find(self, path: FieldPath) -> tuple[int, yaml.Node | None]:
        """The line and the value of a field, or of the nearest parent that was written."""
        node = self.node
        line = node.start_mark.line if node else 0
        for step in path:
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                entries = [(item, item) for item in node.value[step : step + 1]]
            elif isinstance(node, yaml.MappingNode):
                entries = [(key, value) for key, value in node.value if key.value == step]
            else:
                entries = []
            if not entries:
                break
            line, node = entries[-1][0].start_mark.line, entries[-1][1]
        return line + 1, node

    def error(self, *problems: tuple[FieldPath, str]) -> ManifestError:
        located = [(self.find(path)[0], problem) for path, problem in problems]
        return ManifestError(located, list(self.lines))


class _Loader(yaml.SafeLoader):
    """kubectl's YAML has no dates and no base 60, and it takes `y` and `n` for booleans."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        if kind is yaml.ScalarNode and implicit[0]:
            if value in ("y", "Y", "n", "N"):
                return "tag:yaml.org,2002:bool"
            if tag.endswith((":timestamp", ":value")) or ":" in value:
                return "tag:yaml.org,2002:str"
        return tag

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                problem = "a field's name must be plain text. Is this a template, not yet filled in"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            # Charts often give a label twice. With one value, that is no doubt.
            if seen.setdefault(key.value, value.value) != value.value:
                problem = f"`{key.value}` appears twice here. Merge the two, or remove one"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if key.value != "<<":
                key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


_Loader.bool_values = {**yaml.SafeLoader.bool_values, "y": True, "n": False}


def read_manifests(text: str, first_line: int = 1) -> list[Manifest]:
    """`first_line` is the number that the user sees beside the text's first line."""
    return [each for document in read_documents(text, first_line) for each in _unpack(document)]


def read_documents(text: str, first_line: int = 1) -> list[Manifest]:
    """Whatever they hold: a program's configuration has no `metadata`, for one."""
    # Text that was pasted from a web page brings no-break spaces.
    text = "\n" * (first_line - 1) + text.removeprefix("\ufeff").replace("\u00a0", " ")
    lines = text.splitlines()
    manifests: list[Manifest] = []
    try:
        loader = _Loader(text)
        while loader.check_node():
            node = loader.get_node()
            assert node is not None
            if (obj := loader.construct_document(node)) is not None:
                manifests.append(Manifest(obj, node, tuple(lines)))
                _check_plain_data(manifests[-1])
    except yaml.MarkedYAMLError as error:
        raise ManifestError([_syntax_problem(error, len(lines))], lines) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ManifestError([(line, "remove the invisible control character.")], lines) from None
    except RecursionError:
        raise ManifestError([(first_line, "this is nested too deeply.")], lines) from None
    return manifests


def _syntax_problem(error: yaml.MarkedYAMLError, last_line: int) -> tuple[int, str]:
    problem = error.problem or "it can't be read"
    # For something left open, the parser only notices further down.
    opened = re.search("simple key|quoted scalar|flow", error.context or "")
    mark = error.context_mark if opened else error.problem_mark
    line = min(mark.line + 1 if mark else 1, last_line)
    if type(error) is yaml.MarkedYAMLError:
        return line, f"{problem}."
    fallback = (
        "Close the bracket." if opened else "Line it up with the fields that it belongs with."
    )
    fix = next((fix for sign, fix in _SYNTAX_FIXES.items() if sign in problem), fallback)
    return line, f"this is not valid YAML ({problem}). {fix}"


def _unpack(manifest: Manifest) -> Iterator[Manifest]:
    obj = manifest.obj
    if not isinstance(obj, dict):
        raise manifest.error(((), "a manifest starts with `apiVersion:` and `kind:`."))
    for field in ("apiVersion", "kind"):
        if not obj.get(field) or not isinstance(obj[field], str):
            raise manifest.error(((field,), f"the manifest needs `{field}`, spelt just so."))
    if obj["kind"] == "List" and isinstance(obj.get("items"), list):
        for index, item in enumerate(obj["items"]):
            yield from _unpack(Manifest(item, manifest.find(("items", index))[1], manifest.lines))
        return
    metadata = obj.get("metadata")
    if not isinstance(metadata, dict) or metadata.get("name") in (None, ""):
        raise manifest.error((("metadata",), "the manifest needs a `name` under `metadata`."))
    for field in ("name", "namespace"):
        if not isinstance(metadata.get(field) or "", str):
            raise manifest.error((("metadata", field), f"the {field} must be text. Quote it."))
    yield manifest


def _check_plain_data(manifest: Manifest) -> None:
    waiting: list[object] = [manifest.obj]
    for _ in range(_MOST_VALUES):
        if not waiting:
            return
        value = waiting.pop()
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
        elif not isinstance(value, str | int | float | None):
            raise manifest.error(((), "Kubernetes takes no YAML tags such as `!!binary`."))
    raise manifest.error(((), f"this holds over {_MOST_VALUES:,} values. Check its aliases."))
