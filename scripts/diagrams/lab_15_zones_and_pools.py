"""Only the cluster as the capstone begins. Where the pods should go is the learner's work."""

from scripts.diagrams.canvas import DASHED, LEFT, Box, Canvas
from scripts.diagrams.colours import BLUE, LINE, ORANGE, PURPLE, QUIET, TEAL, WARN
from scripts.diagrams.parts import label, node, pod, taint, zone

DISKS = {
    "worker-c1": "ssd",
    "fast-a1": "ssd",
    "fast-a2": "hdd",
    "fast-b1": "ssd",
    "fast-b2": "hdd",
}
TO_PLACE = (
    ("api", ORANGE, "4 pods"),
    ("store", TEAL, "3 pods"),
    ("log-agent", PURPLE, "on every node"),
)


def draw() -> Canvas:
    c = Canvas(
        "Three zones and two pools",
        "The general pool has two workers in each of three zones. The fast pool is tainted, and "
        "has two nodes in zone-a, two in zone-b and none in zone-c. Another team's cache runs on "
        "fast-a1, and you must place api, store and log-agent.",
        374,
    )
    columns = Box(120, 42, 440, 272).columns(3, 4)
    for column, letter in zip(columns, "abc", strict=True):
        zone(c, column, f"zone-{letter}")
        for row in range(2):
            box = Box(column.x + 4, 74 + 36 * row, column.width - 8, 30)
            _node(c, box, f"worker-{letter}{row + 1}")
            if (name := f"fast-{letter}{row + 1}") in DISKS:
                _node(c, box._replace(y=164 + 72 * row, height=64), name)
    pod(c, columns[0].x + 12, 208, "cache", BLUE)
    c.text(columns[2].cx, 224, "no node of\nthis pool", QUIET, align="centre")

    c.box(Box(LEFT, 66, 548, 82), None, QUIET, radius=9)
    c.text(LEFT + 9, 94, "*General pool*", size=13)
    label(c, LEFT + 8, 117, "pool=general")
    c.box(Box(LEFT, 156, 548, 152), None, WARN, radius=9)
    c.text(LEFT + 9, 184, "*Fast pool*", size=13)
    label(c, LEFT + 8, 207, "pool=fast")
    c.text(LEFT + 9, 238, "with the taint", QUIET)
    taint(c, LEFT + 8, 258, "dedicated=fast\n:NoSchedule")

    yours = c.box(Box(LEFT, 324, 548, 38), None, LINE, radius=9, weight=1.5, dash=DASHED)
    c.text(LEFT + 9, yours.cy, "*You place*", size=13)
    for x, (name, colour, count) in zip((124, 242, 374), TO_PLACE, strict=True):
        c.text(pod(c, x, yours.cy, name, colour, "waiting").right + 6, yours.cy, count)
    return c


def _node(c: Canvas, box: Box, name: str) -> None:
    node(c, box, name)
    if name in DISKS:
        label(c, box.right - 4, box.y + 14, f"disk={DISKS[name]}", "right")
