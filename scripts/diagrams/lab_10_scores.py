"""The points are those that the scheduler logs for `index`, in the scene tainted-nvme."""

from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import ACCENT, GOOD, LINE, QUIET, SYSTEM
from scripts.diagrams.parts import label, node, taint, verdict

WEIGHTS = {
    "TaintToleration": 3,
    "NodeAffinity": 2,
    "NodeResourcesFit": 1,
    "NodeResourcesBalancedAllocation": 1,
}
SCORES = {  # of each plugin: raw, and from 0 to 100
    "worker-a1": (("1 taint", 0), ("50", 100), ("84", 84), ("95", 95)),
    "worker-b1": (("0 taints", 100), ("0", 0), ("84", 84), ("95", 95)),
}
RAW, SCALED, WEIGHT, POINTS = 268, 334, 390, 450  # the columns' right edges


def draw() -> Canvas:
    c = Canvas(
        "From raw scores to a total",
        "Each plugin's raw score is put on a scale from 0 to 100, and multiplied by the plugin's "
        "weight. For index, NodeAffinity gives worker-a1 200 points, and TaintToleration gives "
        "worker-b1 300. The other plugins tie, so worker-b1 wins by 479 to 379.",
        380,
    )
    c.text(
        LEFT,
        45,
        "`index` prefers `disk=nvme` with weight 50. Each plugin has its own weight, too.",
        QUIET,
    )
    c.text(LEFT + 8, 70, "*Plugin*")
    for x, words in ((RAW, "Raw"), (SCALED, "0 to 100"), (WEIGHT, "Weight"), (POINTS, "Points")):
        c.text(x, 70, f"*{words}*", align="right")

    loser = _table(c, 82, "worker-a1", wins=False)
    disk = label(c, loser.x + 78, loser.y + 14, "disk=nvme")
    taint(c, disk.right + 5, disk.cy, "retiring:PreferNoSchedule")
    winner = _table(c, 220, "worker-b1", wins=True)
    label(c, winner.x + 78, winner.y + 14, "disk=ssd")
    c.text(LEFT, 365, "Scores of Kubernetes 1.34. ImageLocality gives 0 to both nodes.", QUIET)
    return c


def _table(c: Canvas, top: float, name: str, wins: bool) -> Box:
    box = node(c, Box(LEFT, top, 548, 131), name, GOOD if wins else None)
    y, total = top + 37, 0
    for (plugin, weight), (raw, scaled) in zip(WEIGHTS.items(), SCORES[name], strict=True):
        points = scaled * weight
        c.text(box.x + 8, y, plugin)
        c.text(RAW, y, raw, QUIET, align="right")
        c.arrow((RAW + 12, y), (RAW + 34, y), weight=1)
        c.text(SCALED, y, str(scaled), align="right")
        c.text(WEIGHT, y, f"× {weight}", align="right")
        c.text(WEIGHT + 18, y, "=", QUIET)
        c.text(POINTS, y, f"*{points}*", align="right")
        bar = Box(POINTS + 8, y - 6, max(points * 0.32, 2), 12)
        c.box(bar, ACCENT if weight > 1 else SYSTEM, radius=2)
        y, total = y + 19, total + points
    c.line((WEIGHT - 36, y - 8), (box.right - 10, y - 8), colour=LINE, weight=1)
    c.text(WEIGHT, y + 4, "*Total*", size=13, align="right")
    c.text(POINTS, y + 4, f"*{total}*", size=15, align="right")
    if wins:
        verdict(c, POINTS + 16, y + 4, True, "*wins*")
    return box
