"""Values and their places, built from the events of libyaml, whose scanner Go's was ported from.

PyYAML's own loaders follow other rules than kubectl, and cannot bound nesting or aliases.
"""

from typing import Any

import yaml

from lab_helpers.manifests import limits, scalars, slips
from lab_helpers.manifests.manifest import Manifest, ManifestError, Place, Slip

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOTHING: dict[Any, Place] = {}
_Built = tuple[Any, Place]


class ValueBuilder:
    """One for each file. A dump keeps no places, and may be several joined with `>>`."""

    def __init__(self, is_dump: bool) -> None:
        self._is_dump = is_dump
        self._unquoted = scalars.as_written if is_dump else scalars.unquoted
        self._values = self._aliased_values = self._deepest = 0

    def build(self, text: str, first_line: int) -> list[Manifest]:
        self._events: Any = yaml.parse(text, LOADER)
        self._anchors: dict[str, tuple[_Built, int, int]] = {}
        self._documents: list[Manifest] = []
        self._first_line, self._deepest = first_line, 0
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    self._slips: list[Slip] = []
                    value, place = self._value(event, 0)
                    self._documents.append(Manifest(value, place, self._slips))
        except (yaml.YAMLError, UnicodeError) as error:
            line, problem = slips.blame(error, text, reword=not self._is_dump)
            raise ManifestError([(first_line + line, problem)]) from None
        return [document for document in self._documents if document.obj is not None]

    def _value(self, event: Any, depth: int) -> _Built:
        line = self._first_line + event.start_mark.line
        if type(event) is yaml.AliasEvent:
            return self._alias(str(event.anchor), line, depth)
        if event.anchor is None:
            return self._build(event, line, depth)
        earlier = self._anchors.pop(event.anchor, None)
        values, deepest, self._deepest = self._values, self._deepest, depth
        built = self._build(event, line, depth)
        # If the name was used again inside the value, that later use counts.
        self._anchors.setdefault(
            event.anchor, (built, self._values - values, self._deepest - depth)
        )
        self._deepest = max(deepest, self._deepest)
        # In a dump, each of the joined files may have anchors of its own.
        if earlier and earlier[0][0] != built[0] and not self._documents:
            problem = f"`&{event.anchor}` is defined again here, and aliases below get this value."
            self._slips.append(Slip(line, problem, "Give it another name."))
        return built

    def _build(self, event: Any, line: int, depth: int) -> _Built:
        self._values += 1
        if event.tag and not event.tag.startswith(scalars.STANDARD_TAG):
            problem = f"YAML reads `{event.tag}` as a tag, and kubectl drops it."
            self._slips.append(Slip(line, problem, "Put the value in quotes."))
        if type(event) is yaml.ScalarEvent:
            self._values += len(event.value) // 256  # or a few aliases of a long text fill memory
            return scalars.as_sent(self._scalar(event, line)), (line, event.value, _NOTHING)
        self._reach(depth + 1, line)
        inside: dict[Any, Place] = {}
        if type(event) is yaml.MappingStartEvent:
            built: Any = self._mapping(inside, depth + 1)
        else:
            built = []
            while type(item := next(self._events)) is not yaml.SequenceEndEvent:
                value, inside[len(built)] = self._value(item, depth + 1)
                built.append(value)
        return built, (line, "", _NOTHING if self._is_dump else inside)

    def _scalar(self, event: Any, line: int) -> scalars.Scalar:
        text: str = event.value
        try:
            if event.tag or event.style:
                return scalars.tagged(text, event.tag) if event.tag and not self._is_dump else text
            if not text.isascii() and (slip := slips.look_alike(text, line)):
                self._slips.append(slip)
            return self._unquoted(text)
        except ValueError as error:
            raise ManifestError([(line, str(error))]) from None

    def _key(self, event: Any, line: int, depth: int) -> str:
        if type(event) is yaml.ScalarEvent and event.anchor is None:
            key, written = self._scalar(event, line), event.value
        else:
            key, (_, written, _) = self._value(event, depth)
        if isinstance(key, dict | list):
            problem = (
                "a field's name must be plain text. "
                "This may be a template that is not filled in yet."
            )
            raise ManifestError([(line, problem)])
        if key is written or self._is_dump:
            return str(written)
        if key is None:
            raise ManifestError([(line, f"kubectl reads the key `{written}` as null. Quote it.")])
        if (name := scalars.as_key(key)) != written:
            problem = f"kubectl reads the unquoted key `{written}` as `{name}`."
            self._slips.append(Slip(line, problem, f'Write `"{written}"`.'))
        return name

    def _mapping(self, inside: dict[Any, Place], depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        own: set[str] = set()
        while type(event := next(self._events)) is not yaml.MappingEndEvent:
            line = self._first_line + event.start_mark.line
            key = self._key(event, line, depth)
            if self._is_dump and depth == 1 and key in own and key in ("apiVersion", "kind"):
                self._documents.append(Manifest(mapping))
                mapping, own = {}, set()
            value, place = self._value(next(self._events), depth)
            if key == "<<" and not getattr(event, "style", None):
                for name, (item, at) in _merged(value, place, line).items():
                    if name in own and self._is_dump:
                        continue
                    if name in own and mapping[name] != item:
                        problem = f"kubectl lets this `<<` overwrite the `{name}` above it."
                        self._slips.append(Slip(line, problem, "Put the `<<` line first."))
                    mapping[name], inside[name] = item, at
                continue
            # Charts often give a label twice. With one value, that is no doubt.
            if key in own and mapping[key] != value:
                problem = f"`{key}` appears twice here, and only the last one counts."
                fix = "Put `---` between two manifests" if depth == 1 else "Merge the two"
                self._slips.append(Slip(line, problem, f"{fix}, or remove one."))
            mapping[key], inside[key] = value, (line, place[1], place[2])
            own.add(key)
        return mapping

    def _alias(self, anchor: str, line: int, depth: int) -> _Built:
        if anchor not in self._anchors:
            problem = f"this uses the alias `*{anchor}` before it is complete."
            fix = "Anchors come before their aliases, in the same document. Quote it if it is text."
            raise ManifestError([(line, f"{problem} {fix}")])
        built, size, height = self._anchors[anchor]
        self._reach(depth + height, line)
        self._values += size
        self._aliased_values += size
        if self._aliased_values > limits.MAX_ALIASED_VALUES:
            limit = f"{limits.MAX_ALIASED_VALUES:,} values, which is the limit"
            raise ManifestError([(line, f"this has aliases that expand to more than {limit}.")])
        return built

    def _reach(self, depth: int, line: int) -> None:
        self._deepest = max(depth, self._deepest)
        if depth > limits.MAX_DEPTH:
            raise ManifestError([(line, f"this {limits.TOO_DEEP}")])


def _merged(value: Any, place: Place, line: int) -> dict[str, _Built]:
    """What `<<` brings. Of several mappings, the first wins."""
    merged: dict[str, _Built] = {}
    for index, parent in enumerate(value if isinstance(value, list) else [value]):
        if not isinstance(parent, dict):
            raise ManifestError([(line, "this merges something that is not a mapping.")])
        inside = place[2].get(index, place)[2]
        for key, item in parent.items():
            merged.setdefault(key, (item, inside.get(key, place)))
    return merged
