from scripts.diagrams.canvas import LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import ACCENT, QUIET, WARN
from scripts.diagrams.parts import card, label, step, taint, zone

STEPS = (  # what, where, the effect of adding it, and that of removing it
    (
        "Toleration",
        "pods",
        "New pods are ready\nfor the taint.",
        "Take it off last,\nor never.",
    ),
    ("Taint", "nodes", "Other new pods\nnow stay out.", "The node is open\nto all pods again."),
    ("Label", "nodes", "The node joins the\npool, already closed.", "The node leaves\nthe pool."),
    (
        "Selector",
        "pods",
        "The pods now go\nonly to the pool.",
        "The pods no longer\nneed the label.",
    ),
)


def draw() -> Canvas:
    c = Canvas(
        "Build a pool in this order, and undo it backwards",
        "To build a pool, add the toleration, then the taint, then the label, and last the "
        "selector. Taint and label one node first, and check it before the rest. To undo the pool, "
        "remove the selector, then the label, then the taint, and last the toleration.",
        342,
    )
    boxes = Box(LEFT + 4, 138, 540, 80).columns(4, 12)
    nodes = zone(c, Box(boxes[1].x - 6, 132, boxes[2].right - boxes[1].x + 12, 114))
    c.text(nodes.cx, nodes.bottom - 14, "One node first. Check it. Then the rest.", align="centre")
    c.text(LEFT, 62, "*Build*", ACCENT, size=14)
    c.arrow((LEFT + 41, 62), (RIGHT, 62), colour=ACCENT, weight=2.5)
    c.text(RIGHT, 276, "*Undo*", WARN, size=14, align="right")
    c.arrow((RIGHT - 42, 276), (LEFT, 276), colour=WARN, weight=2.5)
    for index, (box, (name, place, added, removed)) in enumerate(zip(boxes, STEPS, strict=True)):
        step(c, box.cx, 62, index + 1)
        c.text(box.cx, 90, added, align="centre")
        card(c, box)
        c.text(box.cx, box.y + 17, f"*{name}*", size=14, align="centre")
        c.text(box.cx, box.y + 36, f"on the {place}", QUIET, align="centre")
        if index < 2:
            taint(c, box.cx, box.y + 60, "dedicated=data", "centre")
        else:
            label(c, box.cx, box.y + 60, "pool=data", "centre")
        step(c, box.cx, 276, len(STEPS) - index, WARN)
        c.text(box.cx, 304, removed, align="centre")
    return c
