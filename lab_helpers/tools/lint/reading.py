"""From files, folders and standard input to the objects in them, with their lines."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests.documents import read_text
from lab_helpers.manifests.limits import DumpError
from lab_helpers.manifests.reader import Manifest, ManifestError, read_documents
from lab_helpers.manifests.shapes import KINDS, is_built_in
from lab_helpers.model.resources import RESOURCES

_ENDINGS = (".yaml", ".yml", ".json")
_DOCUMENT_START = re.compile(r"^(?=---(?:\s|$))", re.MULTILINE)
_KIND = re.compile(r"^kind: *(\w+) *$", re.MULTILINE)
_RENDER = "Render it first, as in `helm template CHART | schedlab lint -`."


@dataclass
class Reading:
    manifests: list[tuple[str, Manifest]] = field(default_factory=list)  # each with its file
    notes: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def read_files(*paths: str | os.PathLike[str]) -> Reading:
    """A file that can't be read does not stop the others."""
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
    text = re.sub(r"\r+\n?", "\n", read_text(file, source)).replace("\ufeff", "")
    if str(file) == "-" and not text.strip():
        raise SchedlabError("Standard input is empty. Did the command before the pipe fail?")
    if was_found and "kind" not in text:
        return
    if re.match(r'[\s\[]*\{\s*"', text):
        # JSON is YAML, but for tabs, and for one value straight after another.
        text = re.sub(r"(?m)^\}(\s*\n)\{", r"}\1--- {", text.replace("\t", " "))
    try:
        found = [each for document in _documents(text) for each in _objects_in(document)]
    except ManifestError as error:
        line, problem = error.problems[0]
        if "{{" not in text:
            raise SchedlabError(f"{source}:{line}: {problem}") from None
        if not was_found:
            raise SchedlabError(
                f"{source}:{line}: {problem}\nIs it a template? {_RENDER}"
            ) from None
        reading.notes.append(f"Skipped {source}, which looks like a template. {_RENDER}")
        return
    reading.manifests += ((source, each) for each in found if is_built_in(each.obj))
    if not was_found and not found and not _KIND.search(text):
        reading.notes.append(f"{source} holds no Kubernetes object.")


def _documents(text: str) -> Iterator[Manifest]:
    line = 1
    for part in _DOCUMENT_START.split(text):
        # Parsing is slow, and a chart's CustomResourceDefinitions can be nearly all of it.
        kinds = _KIND.findall(part)
        if not kinds or any(_meant(kind) or kind.endswith("List") for kind in kinds):
            yield from read_documents(part, line)
        line += part.count("\n")


def _objects_in(document: Manifest) -> Iterator[Manifest]:
    obj = document.obj
    items, path = (obj.get("items"), ("items",)) if isinstance(obj, dict) else (obj, ())
    if isinstance(items, list):
        for index, item in enumerate(items):
            yield from _objects_in(Manifest(item, document.find((*path, index))[1]))
    elif isinstance(obj, dict) and isinstance(obj.get("kind"), str):
        _refuse_slip(document)
        yield document


def _meant(kind: str) -> str | None:
    plain = unicodedata.normalize("NFKC", kind).strip(" .").lower()
    return next((known for known in KINDS if plain in (known.lower(), f"{known.lower()}s")), None)


def _refuse_slip(document: Manifest) -> None:
    """Or the object would be skipped as somebody else's, and pass."""
    obj, kind = document.obj, _meant(document.obj["kind"])
    group = str(obj.get("apiVersion")).rpartition("/")[0]
    # A custom resource's group has a dot.
    if (
        kind
        and "apiVersion" in obj
        and "." not in group
        and (obj["kind"] != kind or not is_built_in(obj))
    ):
        fix = f"write `apiVersion: {RESOURCES[kind].api_version}` and `kind: {kind}`."
        raise document.error((("kind",), f"no cluster serves this kind: {fix}"))
