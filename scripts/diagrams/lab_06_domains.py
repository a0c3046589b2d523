from scripts.diagrams.canvas import LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import ACCENT, BLUE, GROUND, QUIET
from scripts.diagrams.parts import node, pod

WORKERS = ("worker-a1", "worker-a2", "worker-b1", "worker-b2", "worker-c1", "worker-c2")
DOMAINS = {  # for each key, how many of the workers, in order, have each value
    "kubernetes.io/hostname": dict.fromkeys(WORKERS, 1),
    "rack": {"r1": 2, "r2": 1, "r3": 1, "r4": 2},
    "topology.kubernetes.io/zone": {"zone-a": 2, "zone-b": 2, "zone-c": 2},
}


def draw() -> Canvas:
    c = Canvas(
        "The topologyKey divides the same nodes into domains",
        "The same six workers form six domains by hostname, four by rack and three by zone. "
        "Required anti-affinity allows one store pod in each domain. So of six replicas, six, four "
        "or three run, and the rest wait.",
        380,
    )
    c.text(LEFT, 45, "`store` wants 6 pods. Its anti-affinity allows one in each domain.", QUIET)
    slots = Box(LEFT, 0, RIGHT - LEFT, 0).columns(len(WORKERS), 6)
    for row, (key, domains) in enumerate(DOMAINS.items()):
        top = 82 + row * 105
        count, waiting = len(domains), len(WORKERS) - len(domains)
        c.text(LEFT, top - 12, f"`{key}`", ACCENT, size=13)
        outcome = f"*{count} domains:* {count} pods run, {waiting or 'none'} wait"
        c.text(RIGHT, top - 12, outcome, size=13, align="right")
        first = 0
        for value, size in domains.items():
            left, right = slots[first].x, slots[first + size - 1].right
            c.box(Box(left, top, right - left, 76), GROUND, ACCENT, radius=9)
            c.text(left + 8, top + 11, value, ACCENT)
            for index in range(first, first + size):
                node(
                    c, Box(slots[index].x + 4, top + 21, slots[index].width - 8, 51), WORKERS[index]
                )
            pod(c, left + 11, top + 56, "store", BLUE)
            first += size
    return c
