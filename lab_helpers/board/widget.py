"""The board as a widget: what one board holds beyond the feed that all of them share."""

from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent
_MODULES = {file.name: file.read_text(encoding="utf-8") for file in _HERE.glob("js/*.js")}


class Board(anywidget.AnyWidget):
    _esm = (_HERE / "loader.js").read_text(encoding="utf-8")
    _css = "\n".join(file.read_text(encoding="utf-8") for file in sorted(_HERE.glob("css/*.css")))

    modules = traitlets.Dict(default_value=_MODULES).tag(sync=True)
    feed_id = traitlets.Unicode().tag(sync=True)
    labels = traitlets.List(traitlets.Unicode()).tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    inspection = traitlets.Any().tag(sync=True)  # an Inspection, or None
    threatened = traitlets.List(traitlets.Unicode()).tag(sync=True)

    # The browser sets these too.
    group_by = traitlets.Unicode().tag(sync=True)
    node = traitlets.Unicode().tag(sync=True)
    pod = traitlets.Unicode().tag(sync=True)
