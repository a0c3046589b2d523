"""A live card as a widget, for editors that lack our JupyterLab extension."""

from pathlib import Path

import anywidget
import traitlets

_MODULES = Path(__file__).parent / "labextension" / "modules"


class CardWidget(anywidget.AnyWidget):
    _esm = (_MODULES / "card.js").read_text(encoding="utf-8")
    _css = (_MODULES / "card.css").read_text(encoding="utf-8")

    html = traitlets.Unicode().tag(sync=True)
