from scripts.diagrams.canvas import DASHED, LEFT, Box, Canvas
from scripts.diagrams.colours import (
    BAD,
    BLUE,
    GOOD,
    GROUND,
    LINE,
    ORANGE,
    QUIET,
    SYSTEM,
    WHITE,
    tint,
)
from scripts.diagrams.parts import verdict

ALLOCATABLE, NETWORK, CACHE, API = 1024, 50, 800, 256  # in Mi
START, SCALE = 132, 0.36  # where the bars begin, and pixels for each Mi
ROWS = (
    ("Capacity", "all the memory"),
    ("Allocatable", "the part for pods"),
    ("Requested", "reserved by pods"),
    ("A new pod", "must fit in the rest"),
    ("Used", "in use right now"),
)


def _bar(row: int, start: float, size: float) -> Box:
    return Box(START + start * SCALE, 66 + row * 54, size * SCALE, 36)


def draw() -> Canvas:
    c = Canvas(
        "The scheduler counts requests, not use",
        "A node's allocatable is its capacity minus what is kept for the system. On worker-a1, "
        "pods request 850Mi of the allocatable 1024Mi, which leaves 174Mi. So api, which requests "
        "256Mi, does not fit, although almost no memory is in use.",
        336,
    )
    c.text(LEFT, 45, "The memory of worker-a1", QUIET)
    for row, (name, meaning) in enumerate(ROWS):
        c.text(LEFT, _bar(row, 0, 0).cy - 8, f"*{name}*", size=13)
        c.text(LEFT, _bar(row, 0, 0).cy + 9, meaning, QUIET)
    requested, edge = NETWORK + CACHE, _bar(0, 0, ALLOCATABLE).right

    whole = c.box(_bar(0, 0, 1200), GROUND, LINE)
    c.text(
        whole.x + 12,
        whole.cy,
        "On a real machine, this is usually more than allocatable.",
    )
    allocatable = c.box(_bar(1, 0, ALLOCATABLE), tint(SYSTEM, 0.25), SYSTEM)
    c.text(allocatable.x + 12, allocatable.cy, f"*{ALLOCATABLE}Mi*", size=13)
    c.text(edge + 7, allocatable.cy - 8, "kept for\nthe system", QUIET)

    network = c.box(_bar(2, 0, NETWORK - 4), SYSTEM, radius=5)
    c.line((network.cx, network.bottom), (network.cx, 222), (network.right + 3, 222), weight=1)
    c.text(network.right + 7, 222, f"a system pod: {NETWORK}Mi", QUIET)
    cache = c.box(_bar(2, NETWORK, CACHE - 4), BLUE)
    c.text(cache.cx, cache.cy, f"*cache:* {CACHE}Mi", WHITE, size=13, align="centre")
    free = c.box(_bar(2, requested, ALLOCATABLE - requested), tint(GOOD), GOOD)
    c.text(free.cx, free.cy - 8, f"*{ALLOCATABLE - requested}Mi*\nfree", GOOD, align="centre")

    api = c.box(_bar(3, requested, API), tint(ORANGE, 0.16), ORANGE, weight=1.5, dash=DASHED)
    c.text(free.cx, api.cy - 8, f"*api*\n{API}Mi", align="centre")
    verdict(c, api.x - 98, api.cy, False, "*does not fit*")
    c.line((edge, allocatable.y), (edge, api.bottom + 8), colour=BAD)

    used = c.box(_bar(4, 0, 20), BLUE, radius=3)
    c.text(used.right + 8, used.cy, "*Almost none.* The scheduler never looks at this.")
    return c
