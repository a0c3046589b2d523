"""Where a learner last was in each lab, so that the Resume button can take them back."""

import contextlib
import json
from pathlib import Path

from lab_helpers.files import write_atomically
from lab_helpers.model.objects import Obj

_VERSION = 1


class Place:
    """A file for each lab, so that two kernels never share one. Losing it loses no work."""

    def __init__(self, home: Path, lab: str) -> None:
        self._path = home / "places" / f"{lab}.json"

    def save(self, scene: str, board: Obj) -> None:
        with contextlib.suppress(OSError):
            write_atomically(
                self._path, json.dumps({"version": _VERSION, "scene": scene, "board": board})
            )

    def load(self) -> tuple[str, Obj]:
        """The scene, and the board's options in it."""
        with contextlib.suppress(OSError, ValueError):
            match json.loads(self._path.read_bytes()):
                case {"version": 1, "scene": str(scene), "board": dict(board)}:
                    return scene, board
        return "", {}
