"""The board's JavaScript and CSS, as the kernel hands them to a page."""

from pathlib import Path

_HERE = Path(__file__).parent

LOADER = (_HERE / "loader.js").read_text(encoding="utf-8")
MODULES = {file.name: file.read_text(encoding="utf-8") for file in _HERE.glob("js/*.js")}
STYLES = "\n".join(file.read_text(encoding="utf-8") for file in sorted(_HERE.glob("css/*.css")))
