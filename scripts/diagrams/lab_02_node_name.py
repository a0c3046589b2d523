from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import ACCENT, BAD, BLUE, GOOD, LINE, ORANGE, QUIET, TEAL
from scripts.diagrams.parts import pod, verdict, zone

USUAL, CORDONED, TOO_BIG = 178, 240, 308  # the height of each pod's path


def draw() -> Canvas:
    c = Canvas(
        "nodeName skips the scheduler, but not the kubelet",
        "A pod with nodeName never goes through the scheduler, so a cordon does not stop it. The "
        "kubelet still checks requests, node labels, host ports and NoExecute taints. A pod that "
        "the kubelet refuses is Failed.",
        362,
    )
    scheduler = zone(c, Box(152, 44, 148, 156))
    kubelet = zone(c, Box(312, 44, 156, 304))
    _checks(
        c,
        scheduler,
        "Scheduler",
        "Checks all the rules.",
        "Only here: cordons,\nNoSchedule taints,\npod affinity and spread.",
    )
    _checks(
        c,
        kubelet,
        "Kubelet",
        "Checks some of them:",
        "requests, host ports\nnodeSelector\nrequired node affinity\nNoExecute taints",
    )

    start = pod(c, LEFT, USUAL, "cache", BLUE, "waiting")
    c.text(LEFT, USUAL - 23, "no `nodeName`", QUIET)
    c.arrow((start.right + 4, USUAL), (478, USUAL))
    verdict(c, scheduler.cx, USUAL, True)
    verdict(c, kubelet.cx, USUAL, True)
    pod(c, 482, USUAL, "cache", BLUE)
    c.text(486, USUAL + 22, "*Running*", GOOD)

    start = pod(c, LEFT, CORDONED, "probe", ORANGE, "starting")
    c.text(start.right + 14, CORDONED - 12, "`nodeName: worker-c1`", ACCENT)
    c.text(start.right + 14, CORDONED + 13, "The node is cordoned.", QUIET)
    c.arrow((start.right + 4, CORDONED), (478, CORDONED), colour=ACCENT)
    verdict(c, kubelet.cx, CORDONED, True)
    pod(c, 482, CORDONED, "probe", ORANGE)
    c.text(486, CORDONED + 22, "*Running*", GOOD)

    start = pod(c, LEFT, TOO_BIG, "giant", TEAL, "starting")
    c.text(start.right + 18, TOO_BIG - 12, "`nodeName: worker-c2`", ACCENT)
    c.text(start.right + 18, TOO_BIG + 13, "It asks for 4 CPUs. The node has 1.", QUIET)
    c.arrow((start.right + 4, TOO_BIG), (kubelet.cx - 10, TOO_BIG), colour=ACCENT)
    verdict(c, kubelet.cx, TOO_BIG, False)
    c.text(kubelet.cx, TOO_BIG + 22, "`OutOfcpu`", BAD, align="centre")
    pod(c, 482, TOO_BIG, "giant", TEAL, "failed")
    c.text(486, TOO_BIG + 22, "*Failed*", BAD)
    return c


def _checks(c: Canvas, box: Box, name: str, opening: str, checks: str) -> None:
    c.text(box.x + 12, box.y + 17, f"*{name}*", size=14)
    c.line((box.x + 12, box.y + 30), (box.right - 12, box.y + 30), colour=LINE, weight=1)
    c.text(box.x + 12, box.y + 43, opening, QUIET)
    c.text(box.x + 12, box.y + 60, checks)
