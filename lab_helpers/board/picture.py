"""A still picture and a text of the board, for a notebook that is read without a kernel."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from lab_helpers.board.contract import DeviceView, DiskView, Frame, NodeView, PodView
from lab_helpers.board.node_life import dollars
from lab_helpers.model.objects import HOSTNAME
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
_DISK_NOTES = {
    "unbound": "no disk yet",
    "deleting": "Terminating",
    "released": "Released",
    "available": "Available",
    "lost": "Lost",
}

Box = tuple[float, float, float, float]


def describe(frame: Frame) -> str:
    pods = _pods_by_node(frame)
    places = list(frame["nodes"])
    lines = []
    for place in places[:_MOST_LINES]:
        devices = (_device_text(frame, each) for each in frame["nodes"][place].get("devices", ()))
        lines.append("; ".join([f"{place}: {_counts(pods[place])}", *devices][: 1 + _MOST_CHIPS]))
    if len(places) > _MOST_LINES:
        lines.append(f"and {len(places) - _MOST_LINES} more nodes")
    heading = "The cluster when this cell ran:"
    lines.append(f"Waiting for a node: {_counts(pods[None])}")
    disks = _disks_of(frame)
    lines += [_disk_line(frame, disk) for disk in disks[:_MOST_LINES]]
    if len(disks) > _MOST_LINES:
        lines.append(f"and {len(disks) - _MOST_LINES} more disks")
    return "\n".join([heading, *lines, *filter(None, [_cost(frame)])])


def _disks_of(frame: Frame) -> list[DiskView]:
    return sorted(frame.get("disks", {}).values(), key=lambda disk: disk["name"])


def _disk_text(disk: DiskView, with_place: bool = True) -> str:
    words = ["disk" if disk["volume"] else "claim", disk["name"], disk["place"] * with_place]
    note = _DISK_NOTES.get(disk["state"])
    return " ".join(filter(None, [*words, note and f"({note})"]))


def _disk_line(frame: Frame, disk: DiskView) -> str:
    users = ", ".join(pod["name"] for pod in _holders(frame, disk))
    return f"{_disk_text(disk)}: {f'for {users}' if users else 'no pod'}"


def _holders(frame: Frame, thing: DiskView | DeviceView) -> list[PodView]:
    return [frame["pods"][uid] for uid in thing["pods"] if uid in frame["pods"]]


def _device_text(frame: Frame, device: DeviceView) -> str:
    stems = ", ".join(dict.fromkeys(pod["stem"] for pod in _holders(frame, device)))
    holder = f"held by {stems or device['claim']}" if device["claim"] else "free"
    return " ".join(filter(None, [device["name"], device["model"], f"({holder})"]))


def _cost(frame: Frame) -> str:
    prices = [node["price"] for node in frame["nodes"].values() if "price" in node]
    return f"The nodes cost {dollars(sum(prices))} an hour." if prices else ""


def _pods_by_node(frame: Frame) -> dict[str | None, list[PodView]]:
    pods = defaultdict(list)
    for pod in sorted(frame["pods"].values(), key=lambda pod: (pod["stem"], pod["state"])):
        if not pod.get("system"):
            pods[pod["node"]].append(pod)
    return pods


def _chip_text(pod: PodView) -> str:
    if trouble := ("gated" if "gates" in pod else pod.get("trouble")):
        return f"{pod['stem']} ({trouble})"
    usual = pod["state"] in (PodState.RUNNING, PodState.WAITING)
    return pod["stem"] if usual else f"{pod['stem']} ({pod['state']})"


def _counts(pods: list[PodView]) -> str:
    counts = Counter(_chip_text(pod) for pod in pods)
    return ", ".join(f"{count} {text}" for text, count in counts.items()) or "no pods"


def draw(frame: Frame, group_by: str, labels: Sequence[str]) -> tuple[bytes, int]:
    """A PNG, and its width."""
    keys = dict.fromkeys([*labels, *frame["overview"]["labels"]])
    sketch = _Sketch(frame, [key for key in keys if key != group_by])
    groups: dict[str | None, list[NodeView]] = defaultdict(list)
    for node in frame["nodes"].values():
        groups[node["labels"].get(group_by)].append(node)
    shelves: dict[str | None, list[DiskView]] = defaultdict(list)
    hosts = {node["labels"].get(HOSTNAME, ""): node["labels"] for node in frame["nodes"].values()}
    for disk in _disks_of(frame):
        host = disk["where"].get(HOSTNAME)
        shelves[(hosts[host] if host in hosts else disk["where"]).get(group_by)].append(disk)
    elsewhere = shelves.pop(None, [])
    values = sorted(groups.keys() | shelves.keys(), key=lambda value: (value is None, value))[
        :_MOST_GROUPS
    ]
    columns = [(value, groups[value], shelves[value]) for value in values]
    if len(columns) == 1:  # it has the whole width
        value, nodes, disks = columns[0]
        size = max(1, math.ceil(len(nodes) / _COLUMNS))
        starts = range(0, max(1, len(nodes)), size)
        columns = [(value, nodes[at : at + size], [] if at else disks) for at in starts]
    top = bottom = 0.0
    for index, (value, nodes, disks) in enumerate(columns):
        top = top if index % _COLUMNS else bottom + _GAP
        title = f"no {group_by.rpartition('/')[2]}" if value is None else value
        end = sketch.group(_left(index), top, title, nodes, disks, group_by)
        bottom = max(bottom, end)
    top = top if len(columns) % _COLUMNS else bottom + _GAP
    bottom = max(bottom, sketch.tray(_left(len(columns)), top))
    return sketch.png(sketch.foot(bottom, elsewhere) + _GAP)


def _left(index: int) -> int:
    return _GAP + index % _COLUMNS * (_COLUMN_WIDTH + _GAP)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * PICTURE_SCALE)


def _fitted(text: str, size: int, width: int) -> str:
    while _font(size).getlength(text) > width * PICTURE_SCALE:
        text = text[:-4] + "..."
    return text


class _Chip(NamedTuple):
    text: str
    colour: str
    is_filled: bool
    radius: int = 8  # a pod's; disks and devices are square


class _Sketch:
    """Each part is laid out from its top, and returns its bottom."""

    _WIDTH = _GAP + _COLUMNS * (_COLUMN_WIDTH + _GAP)

    def __init__(self, frame: Frame, label_keys: list[str]) -> None:
        self._frame, self._label_keys = frame, label_keys
        self._pods = _pods_by_node(frame)
        self._colours = {key: workload["colour"] for key, workload in frame["workloads"].items()}
        self._boxes: list[tuple[Box, str, str, int]] = []
        self._texts: list[tuple[float, float, str, int, str]] = []

    def group(
        self,
        left: float,
        top: float,
        title: str,
        nodes: list[NodeView],
        disks: list[DiskView],
        key: str,
    ) -> float:
        self._text(left + 10, top + 6, title, 13, _QUIET)
        y = top + 26
        if disks:
            # The title says where a disk is, unless it is on one node.
            chips = [self._disk(d, HOSTNAME in d["where"] and key != HOSTNAME) for d in disks]
            y = self._row(left + 6, y, left + _COLUMN_WIDTH - 6, chips) + 6
        if not nodes:
            y = self._text(left + 10, y, "no node", 12, _QUIET) + 4
        for node in nodes[:_MOST_NODES]:
            y = self._node(left + 6, y, node) + 6
        if len(nodes) > _MOST_NODES:
            y = self._text(left + 10, y, f"and {len(nodes) - _MOST_NODES} more nodes", 12, _QUIET)
        self._box((left, top, left + _COLUMN_WIDTH, y), _GROUND, _GROUND)
        return y

    def tray(self, left: float, top: float) -> float:
        right = self._WIDTH - _GAP
        self._text(left + 10, top + 6, "Waiting for a node", 13, _QUIET)
        y = self._chips(left + 10, top + 28, right - 10, self._pods[None]) + 8
        self._box((left, top, right, y), "white", _WARN if self._pods[None] else _LINE)
        return y

    def foot(self, top: float, disks: list[DiskView]) -> float:
        """The disks that belong to no group, and the cost."""
        if disks:
            chips = [self._disk(disk, with_place=True) for disk in disks]
            top = self._row(_GAP, top + _GAP, self._WIDTH - _GAP, chips)
        cost = _cost(self._frame)
        return self._text(_GAP + 2, top + _GAP, cost, 13, _INK) if cost else top

    def _disk(self, disk: DiskView, with_place: bool) -> _Chip:
        is_used = bool(disk["volume"]) and any(p["node"] for p in _holders(self._frame, disk))
        return _Chip(_disk_text(disk, with_place), self._colour(disk["workload"]), is_used, 2)

    def _device(self, device: DeviceView) -> _Chip:
        workload = next((pod["workload"] for pod in _holders(self._frame, device)), None)
        text = _device_text(self._frame, device)
        return _Chip(text, self._colour(workload), bool(device["claim"]), 2)

    def _colour(self, workload: str | None) -> str:
        colour = self._colours.get(workload or "")
        return _QUIET if colour is None else WORKLOAD_COLOURS[colour]

    def _node(self, left: float, top: float, node: NodeView) -> float:
        x, right = left + 8, left + _COLUMN_WIDTH - 12
        flags = [flag for flag in ("stopped", "cordoned", "simulated") if node[flag]]
        price = f"{dollars(node['price'])}/h" if "price" in node else ""
        words = [
            node["name"],
            "" if node["ready"] else "NotReady",
            *flags,
            node.get("phase"),
            price,
        ]
        title = ", ".join(filter(None, words))
        y = self._text(x, top + 6, title, 14, _INK)
        for key in (key for key in self._label_keys if key in node["labels"]):
            y = self._text(x, y, f"{key}={node['labels'][key]}", 11, _QUIET)
        for taint in node["taints"]:
            text = f"taint {taint['text'].rpartition('/')[2]}:{taint['effect']}"
            y = self._text(x, y, text, 11, _BAD if taint["effect"] == "NoExecute" else _WARN)
        y = self._chips(x, y + 2, right - 8, self._pods[node["name"]]) + 4
        if devices := node.get("devices"):
            y = self._row(x, y, right - 8, list(map(self._device, devices))) + 4
        for index, meter in enumerate(node["resources"]):
            start, y = x + index % 2 * 115, y + (22 if index and not index % 2 else 0)
            self._text(start, y, f"{meter['name'].rpartition('/')[2]} {meter['text']}", 10, _QUIET)
            for share, colour in ((min(1, meter["share"]), _METER), (1, _LINE)):
                self._box((start, y + 14, start + 106 * share, y + 18), colour, colour)
        self._box((left, top, right, y + 26), "white", _LINE if node["ready"] else _BAD)
        return y + 26

    def _chips(self, left: float, y: float, right: float, pods: list[PodView]) -> float:
        chips = [
            _Chip(_chip_text(pod), self._colour(pod["workload"]), pod["state"] == PodState.RUNNING)
            for pod in pods
        ]
        return self._row(left, y, right, chips)

    def _row(self, left: float, y: float, right: float, chips: list[_Chip]) -> float:
        x = left
        for words, colour, is_filled, radius in chips[:_MOST_CHIPS]:
            text = _fitted(words, 12, _COLUMN_WIDTH - 44)
            width = _font(12).getlength(text) / PICTURE_SCALE + 16
            if x > left and x + width > right:
                x, y = left, y + 24
            fill, ink = (colour, "white") if is_filled else ("white", colour)
            self._box((x, y, x + width, y + 20), fill, colour, radius)
            self._text(x + 8, y + 2.5, text, 12, ink)
            x += width + 4
        if len(chips) > _MOST_CHIPS:
            return self._text(left, y + 24, f"and {len(chips) - _MOST_CHIPS} more", 11, _QUIET)
        return y + 20

    def _box(self, box: Box, fill: str, line: str, radius: int = 8) -> None:
        self._boxes.append((box, fill, line, radius))

    def _text(self, x: float, y: float, text: str, size: int, colour: str) -> float:
        self._texts.append((x, y, _fitted(text, size, _COLUMN_WIDTH - 28), size, colour))
        return y + size + 5

    def png(self, height: float) -> tuple[bytes, int]:
        scale = PICTURE_SCALE
        image = Image.new("RGB", (self._WIDTH * scale, int(height * scale)), "white")
        pen = ImageDraw.Draw(image)
        for box, fill, line, radius in reversed(self._boxes):  # a box is known after what it holds
            pen.rounded_rectangle([edge * scale for edge in box], radius * scale, fill, line, scale)
        for x, y, text, size, colour in self._texts:
            pen.text((x * scale, y * scale), text, colour, _font(size))
        file = io.BytesIO()
        # Few colours keep a notebook with many boards small.
        image.quantize(48, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue(), image.width
