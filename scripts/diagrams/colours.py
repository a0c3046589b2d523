"""The board's colours, each in a light and a dark scheme. A test holds them to its theme.css."""

from typing import NamedTuple

from lab_helpers.board.picture import WORKLOAD_COLOURS


class Colour(NamedTuple):
    light: str
    dark: str


def _mix(top: str, share: float, base: str) -> str:
    """CSS's `color-mix(in srgb, …)`."""
    pairs = zip(bytes.fromhex(top[1:]), bytes.fromhex(base[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


_SLATE = "#5b7db1"

PAGE = Colour("#ffffff", "#111111")
INK = Colour("#111111", "#ffffff")
QUIET = Colour(_mix("#111111", 0.66, "#ffffff"), _mix("#ffffff", 0.66, "#212121"))
GROUND = Colour(_mix(_SLATE, 0.09, "#ffffff"), _mix(_SLATE, 0.11, "#111111"))
CARD = Colour("#ffffff", _mix(_SLATE, 0.13, "#1f1f1f"))
LINE = Colour(_mix(_SLATE, 0.30, "#ffffff"), _mix(_SLATE, 0.36, "#222222"))
ACCENT = Colour("#1d5fd6", "#7db0ff")
GOOD = Colour("#11753a", "#62d68c")
WARN = Colour("#8f5200", "#f5bd55")
BAD = Colour("#bd1f27", "#ff9090")
SYSTEM = Colour("#64748b", "#64748b")
WHITE = Colour("#ffffff", "#ffffff")
BLACK = Colour("#111111", "#111111")
BLUE, ORANGE, TEAL, PURPLE = (Colour(each, each) for each in WORKLOAD_COLOURS[:4])


def tint(colour: Colour, share: float = 0.09) -> Colour:
    """A card with a little of the colour in it."""
    return Colour(_mix(colour.light, share, CARD.light), _mix(colour.dark, share, CARD.dark))
