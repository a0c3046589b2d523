"""Finding labs: the course's own, and those in the folder that SCHEDLAB_COURSE names."""

import os
from collections.abc import Iterable
from pathlib import Path

from lab_helpers import material
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.errors import SchedlabError
from lab_helpers.text.spelling import closest


def _folders() -> dict[str, Path]:
    roots = [material.LABS]
    if own := os.environ.get("SCHEDLAB_COURSE"):
        roots.append(Path(own).expanduser().resolve() / "labs")
        if not roots[-1].is_dir():
            raise SchedlabError(f"SCHEDLAB_COURSE is {own}, which has no labs/ folder.")
        os.environ["SCHEDLAB_COURSE"] = str(roots[-1].parent)  # kernels start in other folders
    found = {file.parent.name: file.parent for root in roots for file in root.glob("*/lab.yaml")}
    return dict(sorted(found.items()))


def all_labs() -> list[LabDefinition]:
    """With the notebooks that have no exercises, such as the playground."""
    return [LabDefinition.load(folder) for folder in _folders().values()]


def find_lab(wanted: str | int) -> LabDefinition:
    """By number (2, "02"), name ("labels") or id ("02-labels")."""
    text = str(wanted).strip().lower().removesuffix(".ipynb")
    folders = _folders()
    for lab_id, folder in folders.items():
        number, _, name = lab_id.lower().partition("-")
        if text == lab_id.lower() or (number.isdigit() and text.zfill(2) in (number, name)):
            return LabDefinition.load(folder)
    raise not_found("lab", text, folders)


def not_found(what: str, wanted: str, known: Iterable[str]) -> SchedlabError:
    names = list(dict.fromkeys(known))
    guess = closest(str(wanted), names, likeness=0.6)
    advice = f"Did you mean {guess!r}?" if guess else f"Choose from: {', '.join(names) or 'none'}."
    return SchedlabError(f"There is no {what} {wanted!r}. {advice}")
