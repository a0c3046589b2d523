"""YAML, built from the parser's events.

PyYAML's own loaders cannot bound nesting or aliases, let a repeated key overwrite the first, and
turn the label value `1.10` into 1.1.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from lab_helpers.manifests import limits
from lab_helpers.manifests.limits import DumpError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {
    "true": True,
    "false": False,
    "null": None,
    "Null": None,
    "NULL": None,
    "~": None,
    "": None,
}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")


def parse_yaml(text: str, source: str) -> list[Any]:
    # Files that were joined together may each have begun with a byte order mark.
    text = text.replace("\ufeff", "")
    try:
        return _Builder(yaml.parse(text, Loader=_LOADER), source).documents()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            raise limits.too_deep(source) from None
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if line > text.rstrip().count("\n") > 0:
            raise DumpError(f"{source} is cut off, or broken in its last line.") from None
        shown = text.split("\n", line)[line - 1][:60]
        hint = " YAML is indented with spaces, not tabs." if "\t" in shown else ""
        where = f"line {line:,} ({shown.strip()!r})"
        raise DumpError(f"{source} is not valid YAML at {where}: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise DumpError(f"{source} holds control characters, so it is not YAML or JSON.") from None


class _Builder:
    def __init__(self, events: Iterator[Any], source: str) -> None:
        self._events, self._source = events, source
        self._documents: list[Any] = []
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._aliased_values = self._deepest = 0

    def documents(self) -> list[Any]:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                self._documents.append(self._value(event, 0))
        return self._documents

    def _value(self, event: Any, depth: int) -> Any:
        if type(event) is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.anchor is None:
            return self._build(event, depth)
        values, deepest, self._deepest = self._values, self._deepest, depth
        value = self._build(event, depth)
        self._anchors[event.anchor] = value, self._values - values, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return value

    def _build(self, event: Any, depth: int) -> Any:
        self._values += 1
        if type(event) is yaml.ScalarEvent:
            text = event.value
            if not event.implicit[0]:
                return text
            # Only what can be spelt back exactly becomes a number or a boolean.
            return int(text) if _INTEGER.fullmatch(text) else _WORDS.get(text, text)
        self._reach(depth + 1)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(depth + 1)
        items = []
        while type(item := next(self._events)) is not yaml.SequenceEndEvent:
            items.append(self._value(item, depth + 1))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        while type(key := next(self._events)) is not yaml.MappingEndEvent:
            if type(key) is not yaml.ScalarEvent:
                raise self._error(key, "has a key that is not text. Is it an unrendered template?")
            if key.value in mapping:
                if depth > 1 or key.value not in ("apiVersion", "kind"):
                    raise self._error(key, f"repeats the key `{key.value}`.")
                # `kubectl get … >> file` joins dumps with no `---` between them.
                self._documents.append(mapping)
                mapping = {}
            value = self._value(next(self._events), depth)
            if key.value != "<<":
                mapping[key.value] = value
                continue
            for parent in value if isinstance(value, list) else [value]:
                if not isinstance(parent, dict):
                    raise self._error(key, "merges something that is not a mapping.")
                inherited = parent | inherited
        return inherited | mapping if inherited else mapping

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"uses the alias `*{event.anchor}` before it is complete.")
        value, size, height = self._anchors[event.anchor]
        self._reach(depth + height)
        self._values += size
        self._aliased_values += size
        if self._aliased_values > limits.MAX_ALIASED_VALUES:
            limit = f"{limits.MAX_ALIASED_VALUES:,} values, which is the limit"
            raise self._error(event, f"has aliases that expand to more than {limit}.")
        return value

    def _reach(self, depth: int) -> None:
        if depth > self._deepest:
            self._deepest = depth
            if depth > limits.MAX_DEPTH:
                raise limits.too_deep(self._source)

    def _error(self, event: Any, what: str) -> DumpError:
        return DumpError(f"{self._source}, line {event.start_mark.line + 1:,}, {what}")
