from scripts.diagrams.canvas import DASHED, LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import ACCENT, BAD, BLUE, GOOD, INK, QUIET, WHITE, tint
from scripts.diagrams.parts import verdict, zone

PODS = {"zone-a": 2, "zone-b": 1, "zone-c": 0}
MAX_SKEW = 2
FLOOR, POD_HEIGHT = 226, 48


def draw() -> Canvas:
    c = Canvas(
        "The next pod must fit under the ceiling",
        "The workload web has 2 pods in zone-a, 1 in zone-b and none in zone-c, and its maxSkew is "
        "2. The ceiling is the emptiest zone's count plus maxSkew: 0 + 2 = 2. So the next pod may "
        "go to zone-b or zone-c, but not to zone-a.",
        330,
    )
    fewest = min(PODS.values())
    columns = Box(LEFT, 46, 414, FLOOR - 40).columns(3, 9)
    for column, (name, count) in zip(columns, PODS.items(), strict=True):
        zone(c, column, name)
        skew = count + 1 - fewest
        fits = skew <= MAX_SKEW
        for level in range(count + 1):
            box = Box(column.x + 18, FLOOR - (level + 1) * POD_HEIGHT + 4, 96, POD_HEIGHT - 8)
            if level < count:
                c.box(box, BLUE, radius=14)
                c.text(box.cx, box.cy, "*web*", WHITE, size=13, align="centre")
            else:
                tone = GOOD if fits else BAD
                c.box(box, tint(tone), tone, radius=14, weight=1.5, dash=DASHED)
                c.text(box.cx, box.cy, "*next pod?*", INK, size=13, align="centre")
        c.text(column.cx, 252, f"{count} + 1 − {fewest} = *{skew}*", size=15, align="centre")
        verdict(c, column.x + 34, 277, fits, "*allowed*" if fits else "*too high*")

    ceiling = FLOOR - (fewest + MAX_SKEW) * POD_HEIGHT
    c.line((LEFT, ceiling), (RIGHT, ceiling), colour=ACCENT, weight=2)
    c.line((LEFT, FLOOR), (RIGHT, FLOOR), weight=1)
    c.text(
        440,
        ceiling - 13,
        f"*Ceiling: {fewest} + {MAX_SKEW} = {fewest + MAX_SKEW}*",
        ACCENT,
        size=13,
    )
    c.arrow((448, FLOOR), (448, ceiling + 3), colour=ACCENT)
    c.text(458, (FLOOR + ceiling) / 2, f"`maxSkew: {MAX_SKEW}`", ACCENT, size=13)
    c.text(440, FLOOR + 14, f"The emptiest zone\nhas {fewest} pods", QUIET)
    formula = "*skew* = pods in this zone + 1 for the next pod − pods in the emptiest zone"
    c.text(LEFT, 310, formula, size=13)
    return c
