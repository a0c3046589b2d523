"""A lab's notebook, read quickly: nbformat takes a second to import."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from lab_helpers.course.definitions import LabDefinition
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

HEADING_OR_CODE = re.compile(r"^```(?s:.*?)^```|^(?P<level>#+) (?P<title>.*)", re.MULTILINE)
IMAGE = re.compile(r"!\[(?P<alt>[^\]]*)\]\((?P<path>[^)\s]+)\)")


@dataclass(frozen=True)
class Cell:
    id: str
    is_code: bool
    source: str
    tags: tuple[str, ...] = ()
    output: str = ""  # the stored text

    def arguments_of(self, verb: str) -> list[str]:
        """The names in its calls such as `lab.predict("ties")`."""
        call = rf'^lab\.{verb}\("([^"]+)"'
        return re.findall(call, self.source, re.MULTILINE) if self.is_code else []


def cells_of(lab: LabDefinition) -> list[Cell]:
    try:
        return [_cell(cell) for cell in json.loads(lab.notebook.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SchedlabError(f"Could not read the notebook {lab.notebook}: {error}") from error


def pictures_of(lab: LabDefinition) -> dict[str, Path]:
    """The files that its text shows, by their path from the notebook's folder."""
    text = "\n".join(cell.source for cell in cells_of(lab) if not cell.is_code)
    names = [image["path"] for image in IMAGE.finditer(text)]
    folder = lab.notebook.parent
    below = [
        name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts
    ]
    return {name: folder / name for name in below if (folder / name).is_file()}


def experiment_cells(cells: list[Cell], question: str) -> list[Cell]:
    """The code that stands between a question and its answer."""
    asked = [n for n, cell in enumerate(cells) if question in cell.arguments_of("predict")]
    told = [n for n, cell in enumerate(cells) if question in cell.arguments_of("reveal")]
    between = cells[asked[0] + 1 : told[0]] if asked and told else []
    return [cell for cell in between if cell.is_code and not cell.arguments_of("predict")]


def output_of(cell: Obj) -> str:
    """The stored text of a cell, as JSON or nbformat gives it."""
    return "\n".join(
        "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for output in cell.get("outputs", ())
    )


def _cell(cell: Obj) -> Cell:
    tags = tuple(cell["metadata"].get("tags", ()))
    is_code = cell["cell_type"] == "code"
    return Cell(cell.get("id", ""), is_code, "".join(cell["source"]), tags, output_of(cell))
