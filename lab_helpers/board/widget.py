"""The board as a widget: what one board holds beyond the feed that all of them share."""

import re
from pathlib import Path

import anywidget
import traitlets

from lab_helpers.model.objects import Obj, uid_of
from lab_helpers.model.snapshot import Snapshot


def _joined(folder: str) -> str:
    files = sorted((Path(__file__).parent / folder).glob(f"*.{folder}"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


class Board(anywidget.AnyWidget):
    # anywidget loads one module from memory, where `./dom.js` means nothing. Joined, the files
    # share one scope and need no imports, so their top-level names must differ.
    _esm = re.sub(r'^import .* from "\./\w+\.js";$', "", _joined("js"), flags=re.MULTILINE)
    _css = _joined("css")

    feed_id = traitlets.Unicode().tag(sync=True)
    labels = traitlets.List(traitlets.Unicode()).tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    inspection = traitlets.Dict().tag(sync=True)
    threatened = traitlets.List(traitlets.Unicode()).tag(sync=True)

    # The browser sets these too.
    group_by = traitlets.Unicode().tag(sync=True)
    node = traitlets.Unicode().tag(sync=True)
    pod = traitlets.Unicode().tag(sync=True)

    def selected_pod(self, snapshot: Snapshot) -> Obj | None:
        uid = self.pod
        return next((pod for pod in snapshot.pods if uid_of(pod) == uid), None) if uid else None
