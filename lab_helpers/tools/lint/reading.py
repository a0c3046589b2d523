"""From files, folders and standard input to the objects in them, with their lines."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests import limits
from lab_helpers.manifests.conform import is_built_in
from lab_helpers.manifests.kinds import kind_slip
from lab_helpers.manifests.limits import DumpError
from lab_helpers.manifests.manifest import Manifest
from lab_helpers.manifests.reader import read_each
from lab_helpers.manifests.source import read_text
from lab_helpers.model.objects import Obj
from lab_helpers.tools.lint import recognition
from lab_helpers.tools.lint.patches import Kustomizations
from lab_helpers.tools.lint.recognition import (
    ADMITTING_KINDS,
    JUDGED_KINDS,
    SCALER_KINDS,
    may_matter,
)
from lab_helpers.tools.lint.skipped import RENDER, Skip, Skipped
from lab_helpers.tools.lint.templating import is_template, is_ytt

_ENDINGS = (".yaml", ".yml", ".json")
_STDIN = "<stdin>"


@dataclass
class Reading:
    manifests: list[tuple[str, Manifest]] = field(default_factory=list)  # each with its file
    patches: set[str] = field(default_factory=set)  # the files that a kustomization names so
    skipped: Skipped = field(default_factory=lambda: defaultdict(list))
    unrendered_kinds: set[str] = field(default_factory=set)  # a template may bring more of these
    unreadable: list[str] = field(default_factory=list)

    def skip_template(self, source: str, text: str) -> None:
        self.skipped[Skip.TEMPLATE].append(source)
        self.unrendered_kinds |= recognition.kinds_in(text)


def read_files(*paths: str | os.PathLike[str]) -> Reading:
    """A file or a document that can't be read does not stop the others."""
    reading, given = Reading(), list(dict.fromkeys(map(Path, paths)))
    for file in dict.fromkeys(file for path in given for file in _files_at(path, reading)):
        try:
            _read_file(file, reading)
        except DumpError as error:
            reading.unreadable.append(f"{error.cause} Give YAML or JSON manifests.")
        except SchedlabError as error:
            reading.unreadable.append(str(error))
    kustomizations = Kustomizations()
    files = {file for file, _ in reading.manifests} - {_STDIN}
    reading.patches = {file for file in files if kustomizations.name_as_patch(Path(file))}
    _refuse_templates_alone(reading, given)
    return reading


def _refuse_templates_alone(reading: Reading, given: list[Path]) -> None:
    """Whoever gives only templates wants them judged. pre-commit gives whatever has changed."""
    templates = reading.skipped[Skip.TEMPLATE]
    is_all = templates == list(map(_source, given)) and not reading.manifests
    if _STDIN in templates or (templates and is_all and "PRE_COMMIT" not in os.environ):
        first = _STDIN if _STDIN in templates else templates[0]
        reading.unreadable.append(f"{first} is a template. Render it first, {RENDER}.")


def _source(file: Path) -> str:
    return _STDIN if str(file) == "-" else str(file)


def _files_at(path: Path, reading: Reading) -> list[Path]:
    if str(path) == "-" or not path.is_dir():
        return [path]
    if not (files := list(_files_in(path, reading))):
        reading.unreadable.append(f"{path} holds no {', '.join(_ENDINGS)} file.")
    return files


def _files_in(folder: Path, reading: Reading) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        reading.unreadable.append(f"Cannot read {error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refused):
        inner = [Path(parent, name) for name in sorted({*folders} - {".git", "node_modules"})]
        found = [Path(parent, name) for name in sorted(files) if name.lower().endswith(_ENDINGS)]
        left_out = {path for path in (*inner, *found) if path.name.startswith(".")}
        left_out |= set(filter(Path.is_symlink, inner))
        reading.skipped[Skip.LEFT_OUT] += map(str, sorted(left_out))
        folders[:] = (path.name for path in inner if path not in left_out)
        yield from (path for path in found if path not in left_out)


def _read_file(file: Path, reading: Reading) -> None:
    source = _source(file)
    text = read_text(file, source, limits.MAX_MANIFEST_BYTES, "Split it into several files.")
    if source == _STDIN and not text.strip():
        raise SchedlabError("Standard input is empty. Did the command before the pipe fail?")
    is_ours = recognition.mentions_a_manifest(text) and not recognition.is_chart_values(file)
    if source != _STDIN and not is_ours:  # a pipe is always meant for lint
        reading.skipped[Skip.FOREIGN].append(source)
    elif is_ytt(text):
        reading.skip_template(source, text)
    else:
        _read_documents(recognition.without_helm_frame(text), source, reading)


def _read_documents(text: str, source: str, reading: Reading) -> None:
    documents, errors = read_each(text, is_wanted=may_matter)
    if errors and source != _STDIN and not recognition.names_a_kind(text):
        errors = []
    faults = len(errors)
    if errors:
        documents, errors = read_each(
            text, is_wanted=lambda d: may_matter(d) and not is_template(d)
        )
    problems = [problem for error in errors for problem in error.problems]
    found = [each for document in documents for each in recognition.manifests_in(document)]
    is_told = bool(faults)
    for each in found:
        if slip := kind_slip(each.obj):
            problems.append((each.find(("kind",))[0], slip))
        else:
            is_told |= _keep(each, source, reading)
    reading.unreadable += (f"{source}:{line}: {problem}" for line, problem in sorted(problems))
    if len(errors) < faults:
        reading.skip_template(source, text)
    elif not (is_told or problems):
        has_objects = found or recognition.has_other_kinds(text)
        reading.skipped[Skip.OTHER_KINDS if has_objects else Skip.FOREIGN].append(source)


def _keep(manifest: Manifest, source: str, reading: Reading) -> bool:
    """Returns whether it bears on the answer, or has its own place among the skipped."""
    obj, place = manifest.obj, f"{source}:{manifest.place[0]}"
    is_judged = obj["kind"] in JUDGED_KINDS
    if is_judged and is_built_in(obj) and _is_managed(obj):
        reading.skipped[Skip.OWNED].append(place)
        return True
    if is_judged and not is_built_in(obj):
        reading.skipped[Skip.NAMESAKE].append(place)
    if is_built_in(obj) or manifest.slips or obj["kind"] in SCALER_KINDS:
        reading.manifests.append((source, manifest))
    return is_judged or bool(manifest.slips) or obj["kind"] in (*SCALER_KINDS, *ADMITTING_KINDS)


def _is_managed(obj: Obj) -> bool:
    """In kubectl's output, a Deployment's ReplicaSets and pods would repeat its findings."""
    return isinstance(obj.get("metadata"), dict) and bool(obj["metadata"].get("ownerReferences"))
