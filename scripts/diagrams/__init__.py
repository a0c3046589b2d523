"""The labs' diagrams. `python -m scripts.diagrams` writes them all to notebooks/diagrams/.

Each module named lab_NN_NAME has a `draw()`, and becomes NN-NAME.svg. To add a diagram, add such
a module. It draws the board's shapes (parts.py) on a `Canvas`, in the board's colours.
"""

import importlib
import pkgutil
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "notebooks" / "diagrams"


def drawings() -> dict[str, str]:
    """Each diagram's file name, and its SVG."""
    svgs = {}
    for module in pkgutil.iter_modules(__path__):
        if module.name.startswith("lab_"):
            name = module.name.removeprefix("lab_").replace("_", "-")
            svgs[f"{name}.svg"] = importlib.import_module(f"{__name__}.{module.name}").draw().svg()
    return svgs
