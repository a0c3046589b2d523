from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import ACCENT, CARD, LINE, PAGE, QUIET, tint
from scripts.diagrams.parts import card, label, verdict, zone

SSD, ZONE_A = "disk In [ssd]", "zone In [zone-a]"
NODES = {
    "worker-a1": ("ssd", "zone-a"),
    "worker-a2": ("hdd", "zone-a"),
    "worker-b1": ("ssd", "zone-b"),
    "worker-b2": ("hdd", "zone-b"),
}


def draw() -> Canvas:
    c = Canvas(
        "The dashes decide: OR or AND",
        "Each dash before matchExpressions begins a term. With ssd and zone-a in two terms, a node "
        "needs only one of them, and three nodes pass. With both in one term, a node needs both, "
        "and only worker-a1 passes.",
        378,
    )
    _rule(c, 44, "*Two terms:* a node must match at least one", "OR", [[SSD], [ZONE_A]])
    _rule(c, 200, "*One term:* a node must match all of it", "AND", [[SSD, ZONE_A]])
    c.text(LEFT, 362, "The YAML is shortened. Each blue box is one term.", QUIET)
    return c


def _rule(c: Canvas, top: float, heading: str, word: str, terms: list[list[str]]) -> None:
    panel = zone(c, Box(LEFT, top, 548, 148))
    c.text(panel.x + 10, top + 16, heading, size=13)
    yaml = card(c, Box(panel.x + 8, top + 32, 190, 108))
    c.text(yaml.x + 8, yaml.y + 13, "`nodeSelectorTerms:`", QUIET)
    y, leaves = yaml.y + (25 if len(terms) > 1 else 34), []
    for term in terms:
        box = Box(yaml.x + 6, y, 178, 19 + 18 * len(term))
        c.box(box, tint(ACCENT), ACCENT, radius=5)
        c.disc(box.x + 12, y + 11, 7, ACCENT)
        c.line((box.x + 9, y + 11), (box.x + 15, y + 11), colour=PAGE, weight=2)
        c.text(box.x + 23, y + 11, "`matchExpressions:`", ACCENT)
        for number, requirement in enumerate(term):
            leaves.append(y + 27 + 18 * number)
            c.text(box.x + 23, leaves[-1], f"`- {requirement}`")
        y = box.bottom + 4

    gate = Box(264, sum(leaves) / 2 - 14, 54, 28)
    for leaf in leaves:
        c.line((yaml.right - 18, leaf), (238, leaf), (gate.x, gate.cy), colour=ACCENT)
        c.disc(yaml.right - 18, leaf, 3, ACCENT)
    c.box(gate, ACCENT, radius=14)
    c.text(gate.cx, gate.cy, f"*{word}*", PAGE, size=14, align="centre")
    c.arrow((gate.right, gate.cy), (346, gate.cy), colour=ACCENT)

    combine = any if word == "OR" else all
    for number, (name, (disk, place)) in enumerate(NODES.items()):
        row = c.box(Box(350, top + 14 + 32 * number, 206, 28), CARD, LINE)
        verdict(c, row.x + 15, row.cy, combine((disk == "ssd", place == "zone-a")))
        c.text(row.x + 30, row.cy, f"*{name}*", size=12.5)
        label(c, row.x + 112, row.cy, disk)
        label(c, row.right - 7, row.cy, place, "right")
