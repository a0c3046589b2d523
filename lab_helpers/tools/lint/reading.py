"""From files, folders and standard input to the objects in them, with their lines."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests import limits
from lab_helpers.manifests.conform import KINDS, is_built_in
from lab_helpers.manifests.limits import DumpError
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.manifests.reader import read_each
from lab_helpers.manifests.source import read_text
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES

_ENDINGS = (".yaml", ".yml", ".json")
_KIND = re.compile(r"^kind: *(\w+)[ \t\r]*$", re.MULTILINE)
_RENDER = "Render it first, as in `helm template CHART | schedlab lint -`."


@dataclass
class Reading:
    manifests: list[tuple[str, Manifest]] = field(default_factory=list)  # each with its file
    notes: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def read_files(*paths: str | os.PathLike[str]) -> Reading:
    """A file or a document that can't be read does not stop the others."""
    reading = Reading()
    for path in dict.fromkeys(map(Path, paths)):
        is_folder = str(path) != "-" and path.is_dir()
        files = list(_files_in(path)) if is_folder else [path]
        if not files:
            reading.unreadable.append(f"{path} holds no {', '.join(_ENDINGS)} file.")
        for file in files:
            try:
                _read_file(file, reading, is_folder)
            except DumpError as error:
                reading.unreadable.append(f"{error.cause} Give YAML or JSON manifests.")
            except SchedlabError as error:
                reading.unreadable.append(str(error))
    return reading


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "node_modules")
        names = (name for name in sorted(files) if not name.startswith("."))
        yield from (Path(parent, name) for name in names if name.lower().endswith(_ENDINGS))


def _read_file(file: Path, reading: Reading, was_found: bool) -> None:
    source = "<stdin>" if str(file) == "-" else str(file)
    text = read_text(file, source, limits.MAX_MANIFEST_BYTES, "Split it into several files.")
    if str(file) == "-" and not text.strip():
        raise SchedlabError("Standard input is empty. Did the command before the pipe fail?")
    if was_found and "kind" not in text:
        return
    documents, errors = read_each(text, is_wanted=_may_matter)
    is_template = bool(errors) and "{{" in text
    if is_template and was_found:
        documents, errors = read_each(text, is_wanted=lambda p: "{{" not in p and _may_matter(p))
        skipped = f"part of {source}" if documents or errors else source
        reading.notes.append(f"Skipped {skipped}, which looks like a template. {_RENDER}")
    problems = [problem for error in errors for problem in error.problems]
    found = [each for document in documents for each in _objects_in(document)]
    for each in found:
        if fix := _kind_slip(each.obj):
            problems.append((each.find(("kind",))[0], f"no cluster serves this kind: {fix}"))
        elif is_built_in(each.obj) or each.slips:
            reading.manifests.append((source, each))
    reading.unreadable += (f"{source}:{line}: {problem}" for line, problem in sorted(problems))
    if is_template and not was_found:
        reading.unreadable.append(f"Is it a template? {_RENDER}")
    if not (was_found or found or problems or _KIND.search(text)):
        reading.notes.append(f"{source} holds no Kubernetes object.")


def _may_matter(document: str) -> bool:
    """Parsing is slow, and a chart's CustomResourceDefinitions can be nearly all of it."""
    kinds = _KIND.findall(document)
    return len(kinds) != 1 or bool(_meant(kinds[0])) or kinds[0].endswith("List")


def _objects_in(document: Manifest) -> Iterator[Manifest]:
    obj = document.obj
    items, path = (obj.get("items"), ("items",)) if isinstance(obj, dict) else (obj, ())
    if isinstance(items, list):
        for item in document.entries(items, path):
            yield from _objects_in(item)
    elif isinstance(obj, dict) and isinstance(obj.get("kind"), str):
        yield document


def _meant(kind: str) -> str | None:
    plain = unicodedata.normalize("NFKC", kind).strip(" .").lower()
    return next((known for known in KINDS if plain in (known.lower(), f"{known.lower()}s")), None)


def _kind_slip(obj: Obj) -> str | None:
    """Or the object would be skipped as somebody else's, and pass."""
    kind, group = _meant(obj["kind"]), str(obj.get("apiVersion")).rpartition("/")[0]
    is_custom = "apiVersion" not in obj or "." in group  # a custom resource's group has a dot
    if not kind or is_custom or is_built_in(obj):
        return None
    return f"write `apiVersion: {RESOURCES[kind].api_version}` and `kind: {kind}`."
