"""Frames for the browser, as a base that seldom changes and what differs from it.

A whole frame of 5,000 pods is over a megabyte. Each difference is from the base, and not from the
last frame, so a page that is reloaded or falls behind needs only the newest of each.
js/frames.js puts them together again.
"""

import json

from lab_helpers.model.objects import Obj

_KEYS = {"nodes": "name", "pods": "uid"}
_MOST_DIFFERENCES = 200


def _as_text(value: Obj) -> str:
    # Text, because ipywidgets would search every dict of a large frame for binary buffers.
    return json.dumps(value, separators=(",", ":"))


class FrameEncoder:
    def __init__(self) -> None:
        self._base: dict[str, dict[str, Obj]] = {part: {} for part in _KEYS}
        self._base_text = _as_text({part: [] for part in _KEYS})

    def encode(self, frame: Obj) -> tuple[str, str]:
        """The base, and the frame with only the nodes and pods that differ from it."""
        now = {part: {view[key]: view for view in frame[part]} for part, key in _KEYS.items()}
        changed = {
            part: [view for key, view in now[part].items() if base.get(key) != view]
            for part, base in self._base.items()
        }
        gone = {part: sorted(base.keys() - now[part].keys()) for part, base in self._base.items()}
        if sum(map(len, (*changed.values(), *gone.values()))) > _MOST_DIFFERENCES:
            self._base, self._base_text = now, _as_text({part: frame[part] for part in _KEYS})
            return self.encode(frame)
        return self._base_text, _as_text(frame | changed | {"gone": gone})
