"""A still picture and a text of the board, for a notebook that is read without a kernel."""

import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from lab_helpers.board.contract import Frame, NodeView, PodView
from lab_helpers.model.pod_state import PodState

PICTURE_SCALE = 2  # pixels for each CSS pixel, so that it stays sharp

# The light theme of css/theme.css.
WORKLOAD_COLOURS = (
    *("#2563eb", "#b45309", "#0f7f76", "#8b3fe0"),
    *("#c81e78", "#4d7c0f", "#0b6e99", "#86614a"),
)
_INK, _QUIET, _LINE, _GROUND = "#111111", "#575757", "#ced8e8", "#e9eef7"
_WARN, _BAD, _METER = "#8f5200", "#bd1f27", "#6b87b3"
_COLUMNS, _COLUMN_WIDTH, _GAP = 3, 250, 8
_MOST_GROUPS, _MOST_NODES, _MOST_CHIPS, _MOST_LINES = 9, 4, 16, 24

Box = tuple[float, float, float, float]


def describe(frame: Frame) -> str:
    pods = _pods_by_node(frame)
    places = list(frame["nodes"])
    lines = [f"{place}: {_tally(pods[place])}" for place in places[:_MOST_LINES]]
    if len(places) > _MOST_LINES:
        lines.append(f"and {len(places) - _MOST_LINES} more nodes")
    heading = "The cluster when this cell ran:"
    return "\n".join([heading, *lines, f"Waiting for a node: {_tally(pods[None])}"])


def _pods_by_node(frame: Frame) -> dict[str | None, list[PodView]]:
    pods = defaultdict(list)
    for pod in sorted(frame["pods"].values(), key=lambda pod: (pod["stem"], pod["state"])):
        if not pod.get("system"):
            pods[pod["node"]].append(pod)
    return pods


def _chip_text(pod: PodView) -> str:
    usual = pod["state"] in (PodState.RUNNING, PodState.WAITING)
    return pod["stem"] if usual else f"{pod['stem']} ({pod['state']})"


def _tally(pods: list[PodView]) -> str:
    counts = Counter(_chip_text(pod) for pod in pods)
    return ", ".join(f"{count} {text}" for text, count in counts.items()) or "no pods"


def draw(frame: Frame, group_by: str, labels: Sequence[str]) -> tuple[bytes, int]:
    """A PNG, and its width."""
    keys = dict.fromkeys([*labels, *frame["overview"]["labels"]])
    sketch = _Sketch(frame, [key for key in keys if key != group_by])
    groups: dict[str | None, list[NodeView]] = defaultdict(list)
    for node in frame["nodes"].values():
        groups[node["labels"].get(group_by)].append(node)
    values = sorted(groups, key=lambda value: (value is None, value))[:_MOST_GROUPS]
    top = bottom = 0.0
    for index, value in enumerate(values):
        top = top if index % _COLUMNS else bottom + _GAP
        title = f"no {group_by.rpartition('/')[2]}" if value is None else value
        bottom = max(bottom, sketch.group(_left(index), top, title, groups[value]))
    top = top if len(values) % _COLUMNS else bottom + _GAP
    bottom = max(bottom, sketch.tray(_left(len(values)), top))
    return sketch.png(bottom + _GAP)


def _left(index: int) -> int:
    return _GAP + index % _COLUMNS * (_COLUMN_WIDTH + _GAP)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * PICTURE_SCALE)


class _Sketch:
    """Each part is laid out from its top, and returns its bottom."""

    _WIDTH = _GAP + _COLUMNS * (_COLUMN_WIDTH + _GAP)

    def __init__(self, frame: Frame, label_keys: list[str]) -> None:
        self._label_keys = label_keys
        self._pods = _pods_by_node(frame)
        self._colours = {key: workload["colour"] for key, workload in frame["workloads"].items()}
        self._boxes: list[tuple[Box, str, str]] = []
        self._texts: list[tuple[float, float, str, int, str]] = []

    def group(self, left: float, top: float, title: str, nodes: list[NodeView]) -> float:
        self._text(left + 10, top + 6, title, 13, _QUIET)
        y = top + 26
        for node in nodes[:_MOST_NODES]:
            y = self._node(left + 6, y, node) + 6
        if len(nodes) > _MOST_NODES:
            y = self._text(left + 10, y, f"and {len(nodes) - _MOST_NODES} more nodes", 12, _QUIET)
        self._boxes.append(((left, top, left + _COLUMN_WIDTH, y), _GROUND, _GROUND))
        return y

    def tray(self, left: float, top: float) -> float:
        right = self._WIDTH - _GAP
        self._text(left + 10, top + 6, "Waiting for a node", 13, _QUIET)
        y = self._chips(left + 10, top + 28, right - 10, self._pods[None]) + 8
        self._boxes.append(((left, top, right, y), "white", _WARN if self._pods[None] else _LINE))
        return y

    def _node(self, left: float, top: float, node: NodeView) -> float:
        x, right = left + 8, left + _COLUMN_WIDTH - 12
        flags = [flag for flag in ("stopped", "cordoned", "simulated") if node[flag]]
        title = ", ".join([node["name"], *([] if node["ready"] else ["NotReady"]), *flags])
        y = self._text(x, top + 6, title, 14, _INK)
        for key in (key for key in self._label_keys if key in node["labels"]):
            y = self._text(x, y, f"{key}={node['labels'][key]}", 11, _QUIET)
        for taint in node["taints"]:
            text = f"taint {taint['text'].rpartition('/')[2]}:{taint['effect']}"
            y = self._text(x, y, text, 11, _BAD if taint["effect"] == "NoExecute" else _WARN)
        y = self._chips(x, y + 2, right - 8, self._pods[node["name"]]) + 4
        for index, meter in enumerate(node["resources"][:2]):
            start = x + index * 115
            self._text(start, y, f"{meter['name']} {meter['text']}", 10, _QUIET)
            for share, colour in ((min(1, meter["share"]), _METER), (1, _LINE)):
                self._boxes.append(((start, y + 14, start + 106 * share, y + 18), colour, colour))
        self._boxes.append(((left, top, right, y + 26), "white", _LINE if node["ready"] else _BAD))
        return y + 26

    def _chips(self, left: float, y: float, right: float, pods: list[PodView]) -> float:
        x = left
        for pod in pods[:_MOST_CHIPS]:
            text = _chip_text(pod)[:30]
            width = _font(12).getlength(text) / PICTURE_SCALE + 16
            if x > left and x + width > right:
                x, y = left, y + 24
            colour = WORKLOAD_COLOURS[self._colours[pod["workload"]] or 0]
            fill, ink = (colour, "white") if pod["state"] == PodState.RUNNING else ("white", colour)
            self._boxes.append(((x, y, x + width, y + 20), fill, colour))
            self._text(x + 8, y + 2.5, text, 12, ink)
            x += width + 4
        if len(pods) > _MOST_CHIPS:
            return self._text(left, y + 24, f"and {len(pods) - _MOST_CHIPS} more", 11, _QUIET)
        return y + 20

    def _text(self, x: float, y: float, text: str, size: int, colour: str) -> float:
        while _font(size).getlength(text) > (_COLUMN_WIDTH - 28) * PICTURE_SCALE:
            text = text[:-4] + "..."
        self._texts.append((x, y, text, size, colour))
        return y + size + 5

    def png(self, height: float) -> tuple[bytes, int]:
        scale = PICTURE_SCALE
        image = Image.new("RGB", (self._WIDTH * scale, int(height * scale)), "white")
        pen = ImageDraw.Draw(image)
        for box, fill, line in reversed(self._boxes):  # a box is known after what it holds
            pen.rounded_rectangle([edge * scale for edge in box], 8 * scale, fill, line, scale)
        for x, y, text, size, colour in self._texts:
            pen.text((x * scale, y * scale), text, colour, _font(size))
        file = io.BytesIO()
        # Few colours keep a notebook with many boards small.
        image.quantize(48, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue(), image.width
