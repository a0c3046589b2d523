"""Writes every diagram that has changed: `python -m scripts.diagrams`."""

from scripts.diagrams import FOLDER, drawings

for name, svg in drawings().items():
    path = FOLDER / name
    if not path.exists() or path.read_text(encoding="utf-8") != svg:
        path.write_text(svg, encoding="utf-8")
        print(f"Wrote {path}")
