from scripts.diagrams.canvas import DASHED, DOTTED, LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import BAD, BLUE, GROUND, INK, LINE, ORANGE, QUIET, Colour, tint
from scripts.diagrams.parts import card, pod, taint

SILENT, TAINTED, API_EVICTED, WEB_EVICTED = 112, 226, 312, 448  # along the axis
MOMENTS = {  # what happens, when it does by default, and when in this course
    SILENT: ("The node\ngoes silent", "0 s", "0 s"),
    TAINTED: ("Kubernetes\ntaints it", "50 s", "10 s"),
    API_EVICTED: ("`api` is\nevicted", "55 s", "15 s"),
    WEB_EVICTED: ("`web` is\nevicted", "350 s", "310 s"),
}


def draw() -> Canvas:
    c = Canvas(
        "From a silent node to an eviction",
        "Kubernetes taints a silent node after about 50 seconds by default, and after 10 in this "
        "course. Each pod then stays for its tolerationSeconds: 5 for api, and the default 300 for "
        "web. Only then is it evicted and replaced, and the old pod stays Terminating.",
        374,
    )
    c.box(Box(LEFT, 290, RIGHT - LEFT, 52), GROUND, radius=9)
    c.text(LEFT + 8, 305, "By default")
    c.text(LEFT + 8, 327, "This course")
    for x, (event, by_default, here) in MOMENTS.items():
        c.text(x, 54, event, align="centre")
        c.line((x, 82), (x, 282), colour=LINE)
        c.disc(x, 282, 3.5, QUIET)
        c.text(x, 305, f"*{by_default}*", size=13, align="centre")
        c.text(x, 327, f"*{here}*", size=13, align="centre")
    c.arrow((SILENT, 282), (RIGHT, 282))
    c.text(
        LEFT,
        358,
        "The new pods go to other nodes. The times are approximate, and not to scale.",
        QUIET,
    )

    c.text(LEFT, 107, "*worker-b1*", size=12.5)
    unnoticed = card(c, Box(SILENT, 92, TAINTED - SILENT - 2, 30))
    c.text(unnoticed.cx, 107, "still looks Ready", align="centre")
    c.box(Box(TAINTED, 92, RIGHT - TAINTED, 30), tint(BAD, 0.04), BAD, dash=DASHED)
    c.text(TAINTED + 10, 107, "*NotReady*", BAD)
    taint(c, TAINTED + 76, 107, "unreachable:NoExecute")

    _pod_row(c, 150, "api", BLUE, API_EVICTED, "tolerates *5 s*")
    _pod_row(c, 222, "web", ORANGE, WEB_EVICTED, "tolerates *300 s*, the default")
    return c


def _pod_row(
    c: Canvas, y: float, name: str, colour: Colour, evicted: float, toleration: str
) -> None:
    pod(c, LEFT, y, name, colour)
    for start, end, words in (
        (SILENT, TAINTED - 2, "still looks ready"),
        (TAINTED, evicted - 2, toleration),
        (evicted, RIGHT, "Terminating"),
    ):
        box = Box(start, y - 13, end - start, 26)
        fill = tint(colour, 0.25 if start == TAINTED else 0)
        c.box(box, fill, colour, weight=1.5, dash=DOTTED if start == evicted else None)
        c.text(box.cx, y, words, INK, align="centre")
    c.arrow((evicted, y + 14), (evicted, y + 34), (evicted + 14, y + 34), colour=colour)
    pod(c, evicted + 16, y + 34, f"new {name}", colour)
