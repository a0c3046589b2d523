from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import BLUE, GOOD, GROUND, INK, QUIET, WARN
from scripts.diagrams.parts import label, node, pod, taint, verdict

OUTCOMES = {  # by whether the pod has the affinity, and the toleration
    (False, False): ("It runs only outside the pool", INK),
    (False, True): ("It can run on both kinds", INK),
    (True, False): ("It stays Pending", WARN),
    (True, True): ("It runs only in the pool", GOOD),
}


def draw() -> Canvas:
    c = Canvas(
        "A toleration opens the pool. Affinity closes the other nodes.",
        "The GPU nodes have a taint and a label. A pod with only the toleration can run on GPU "
        "nodes and ordinary nodes, and a pod with only the required affinity stays Pending. A pod "
        "with both runs only in the GPU pool.",
        346,
    )
    c.text(LEFT, 54, "Each GPU node has the taint", QUIET)
    chip = taint(c, 177, 54, "dedicated=gpu:NoSchedule")
    c.text(chip.right + 6, 54, "and the label", QUIET)
    label(c, chip.right + 81, 54, "pool=gpu")

    columns = Box(100, 0, 464, 0).columns(2, 8)
    for column, words in zip(columns, ("No toleration", "With the toleration"), strict=True):
        c.text(column.cx, 88, f"*{words}*", size=13, align="centre")
    c.text(LEFT, 149, "*No*\n*affinity*", size=13)
    c.text(LEFT, 256, "*Required*\n*affinity* for", size=13)
    label(c, LEFT, 294, "pool=gpu")
    for (has_affinity, tolerates), (words, colour) in OUTCOMES.items():
        cell = columns[tolerates]._replace(y=222 if has_affinity else 104, height=110)
        c.box(cell, GROUND, GOOD if colour == GOOD else None, radius=9, weight=2)
        ordinary, gpu = Box(cell.x + 8, cell.y + 8, cell.width - 16, 66).columns(2, 8)
        _node(c, ordinary, "Ordinary node", "no label" if has_affinity else "")
        _node(c, gpu, "GPU node", "" if tolerates else "tainted")
        c.text(cell.cx, cell.bottom - 18, f"*{words}*", colour, size=13, align="centre")
    return c


def _node(c: Canvas, box: Box, name: str, obstacle: str) -> None:
    node(c, box, name, None if obstacle else GOOD)
    verdict(c, box.x + 15, box.y + 43, not obstacle, obstacle)
    if not obstacle:
        pod(c, box.x + 28, box.y + 43, "trainer", BLUE)
