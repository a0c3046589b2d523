"""Frames for the browser, as a base that seldom changes and what differs from it.

A whole frame of 5,000 pods is over a megabyte. Each difference is from the base, and not from the
last frame, so a page that is reloaded or falls behind needs only the newest of each.
js/frames.js puts them together again.
"""

import json
from collections.abc import Mapping

from lab_helpers.board.contract import Frame

_MOST_DIFFERENCES = 200


def _as_text(value: object) -> str:
    # Text, because ipywidgets would search every dict of a large frame for binary buffers.
    return json.dumps(value, separators=(",", ":"))


class FrameEncoder:
    def __init__(self) -> None:
        self._rebase({"nodes": {}, "pods": {}})

    def _rebase(self, base: dict[str, Mapping[str, object]]) -> None:
        self._base = base
        self._base_text = _as_text({part: list(views.values()) for part, views in base.items()})

    def encode(self, frame: Frame) -> tuple[str, str]:
        """The base, and the frame with only the nodes and pods that differ from it."""
        now: dict[str, Mapping[str, object]] = {
            "nodes": {node["name"]: node for node in frame["nodes"]},
            "pods": {pod["uid"]: pod for pod in frame["pods"]},
        }
        changed = {
            part: [view for key, view in now[part].items() if base.get(key) != view]
            for part, base in self._base.items()
        }
        gone = {part: sorted(base.keys() - now[part].keys()) for part, base in self._base.items()}
        if sum(len(changed[part]) + len(gone[part]) for part in now) > _MOST_DIFFERENCES:
            self._rebase(now)
            return self.encode(frame)
        return self._base_text, _as_text({**frame, **changed, "gone": gone})
