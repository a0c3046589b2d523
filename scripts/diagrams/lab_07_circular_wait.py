from scripts.diagrams.canvas import LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import BAD, BLUE, QUIET
from scripts.diagrams.parts import node, pod, tray, verdict, zone


def draw() -> Canvas:
    c = Canvas(
        "Each side waits for the other",
        "Three old checkout pods hold the three nodes of the pool. Anti-affinity makes the new pod "
        "wait until an old pod goes. The Deployment removes no old pod until the new pod is ready, "
        "so the rollout never moves.",
        342,
    )
    new = tray(c, Box(222, 48, 136, 60))
    pod(c, new.cx, new.y + 40, "checkout", BLUE, "waiting", badge="new", align="centre")
    old = zone(c, Box(86, 238, 408, 90), "pool=core")
    boxes = Box(old.x + 7, old.y + 24, old.width - 14, 59).columns(3, 7)
    for box, name in zip(boxes, ("worker-a1", "worker-b1", "worker-c1"), strict=True):
        node(c, box, name)
        pod(c, box.x + 7, box.y + 40, "checkout", BLUE, badge="old")

    c.bent_arrow((new.right + 6, new.cy), (404, 104), (396, old.y - 5), BAD)
    c.bent_arrow((184, old.y - 6), (176, 104), (new.x - 5, new.cy), BAD)
    verdict(c, new.cx, 156, False)
    c.text(new.cx, 180, "*Neither can go first*", BAD, size=14, align="centre")

    c.text(RIGHT - 152, 122, "*The new pod waits*\n*for an old pod to go*", size=13)
    why = "Anti-affinity allows only\none `checkout` pod on\neach node."
    c.text(RIGHT - 152, 162, why, QUIET)
    c.text(
        LEFT + 152,
        105,
        "*The old pods stay*\n*until the new pod*\n*is ready*",
        size=13,
        align="right",
    )
    why = "`maxUnavailable` is\n25% of 3 pods, which\nrounds down to 0."
    c.text(LEFT + 152, 162, why, QUIET, align="right")
    return c
