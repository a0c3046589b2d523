"""The learner's own copies of the notebooks."""

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from lab_helpers import material
from lab_helpers.cluster.home import Home, explaining_the_disk
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.cells import pictures_of
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically

_LEDGER = ".schedlab.json"  # for each file, a digest of it as we last handed it out
_LEDGER_VERSION = 1
_GLOSSARY_LINK = f"](../docs/{material.GLOSSARY.name}"  # which works on a git host


def default_folder(home: Home) -> Path:
    chosen_home = os.environ.get("SCHEDLAB_HOME")
    return home.path / "notebooks" if chosen_home else Path.home() / "schedlab-notebooks"


def hand_out(folder: Path) -> list[str]:
    """Copies new and changed notebooks, never over an edit. Returns what it did, in sentences."""
    labs = all_labs()
    if any(lab.notebook.parent == folder.resolve() for lab in labs):
        raise SchedlabError(
            f"{folder} holds the course's originals. Name a folder for your copies."
        )
    try:
        ledger, other_files = _read_ledger(folder, "notebooks"), _read_ledger(folder, "files")
        added: list[str] = []
        news: list[str] = []
        for lab in labs:
            if not (folder / lab.notebook.name).exists():
                added.append(lab.notebook.name)
            fresh = notebooks.cleared(notebooks.read(lab.notebook))
            for cell in fresh.cells:
                cell.source = cell.source.replace(_GLOSSARY_LINK, f"]({material.GLOSSARY.name}")
            news += _deliver(fresh, folder / lab.notebook.name, ledger.get(lab.notebook.name))
            ledger[lab.notebook.name] = _digest(fresh)
        pictures = {name: path for lab in labs for name, path in pictures_of(lab).items()}
        for name, original in (pictures | {material.GLOSSARY.name: material.GLOSSARY}).items():
            other_files[name] = _copy_unless_edited(original, folder / name, other_files.get(name))
        record = {"version": _LEDGER_VERSION, "notebooks": ledger, "files": other_files}
        write_atomically(folder / _LEDGER, json.dumps(record, indent=1), mode=0o644)
    except OSError as error:
        if folder.is_relative_to(Home.default().path):  # where the cluster could not start either
            with explaining_the_disk():
                raise
        raise SchedlabError(
            f"Could not copy the notebooks to {folder}: {error.strerror}. Name another folder."
        ) from error
    if len(added) == len(labs):
        return [f"Copied the course to {folder}."]
    return [*(f"Added {name}." for name in added), *news]


def _deliver(fresh: NotebookNode, target: Path, handed_out: str | None) -> Iterator[str]:
    if target.exists():
        theirs = _digest_of_file(target)
        if _digest(fresh) in (handed_out, theirs):
            return
        if theirs and theirs == handed_out:
            yield f"Updated {target.name}, which you had not edited."
        else:
            names = (f"{target.stem} (new{f' {n}' if n > 1 else ''}).ipynb" for n in count(1))
            edited, target = target, next(p for p in map(target.with_name, names) if not p.exists())
            yield f"Kept your {edited.name}. The new version is beside it, as {target.name}."
    write_atomically(target, notebooks.as_text(fresh), mode=0o644)


def _copy_unless_edited(original: Path, target: Path, handed_out: str | None) -> str:
    """Returns the digest to record."""
    content = original.read_bytes()
    ours = hashlib.sha256(content).hexdigest()
    theirs = hashlib.sha256(target.read_bytes()).hexdigest() if target.exists() else None
    if theirs != ours and theirs in (None, handed_out):
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    return ours


def _digest(notebook: NotebookNode) -> str:
    """Running a notebook is no edit, and nor is the empty cell that JupyterLab adds at its end."""
    sources = [cell.source for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()


def _digest_of_file(path: Path) -> str | None:
    try:
        return _digest(notebooks.read(path))
    except SchedlabError:
        return None


def _read_ledger(folder: Path, part: str) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _LEDGER).read_bytes())[part])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # then every file that differs counts as edited
