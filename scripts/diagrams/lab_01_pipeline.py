from itertools import pairwise

from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import ACCENT, BAD, BLUE, ORANGE, QUIET, TEAL, WARN, tint
from scripts.diagrams.parts import card, pod, step, verdict, zone

STEPS = (
    ("Queue", "The pod waits\nfor its turn"),
    ("Filter", "Which nodes\ncan take it?"),
    ("Score", "Which of those\nis best?"),
    ("Bind", "The pod gets\nthat node"),
    ("Start", "Its containers\nstart"),
)


def draw() -> Canvas:
    c = Canvas(
        "From a new pod to a running pod",
        "The scheduler takes a pod from the queue, filters the nodes, scores those that are left, "
        "and binds the pod to the best. Then that node's kubelet starts it. A pod is Pending with "
        "no node if no node passes the filters, and Pending on a node if it can't start.",
        362,
    )
    zone(c, Box(LEFT, 44, 433, 160), "The scheduler")
    zone(c, Box(455, 44, 109, 160), "The kubelet")
    boxes = [*Box(22, 68, 421, 130).columns(4, 13), Box(461, 68, 97, 130)]
    for number, (box, (name, words)) in enumerate(zip(boxes, STEPS, strict=True), 1):
        card(c, box)
        step(c, box.x + 18, box.y + 18, number)
        c.text(box.x + 34, box.y + 18, f"*{name}*", size=14)
        c.text(box.cx, box.bottom - 31, words, align="centre")
    for before, after in pairwise(boxes):
        c.arrow((before.right + 1, 128), (after.x - 1, 128))

    queue, filters, score, bind, start = boxes
    pod(c, queue.cx, 128, "hello", BLUE, "waiting", align="centre")
    verdict(c, filters.x + 16, 118, True, "6 nodes")
    verdict(c, filters.x + 16, 138, False, "1 node")
    # The six workers are alike, so they tie, and one is picked at random.
    for number in range(6):
        colour = ACCENT if number == 3 else tint(ACCENT, 0.3)
        c.box(Box(score.cx - 34 + number * 12, 106, 8, 26), colour, radius=2)
    c.text(score.cx, 143, "here, a tie", QUIET, align="centre")
    c.text(bind.cx, 120, "`nodeName:`\n`worker-b2`", ACCENT, align="centre")
    pod(c, start.cx, 128, "hello", BLUE, align="centre")

    no_node, on_a_node = Box(LEFT, 250, 548, 98).columns(2, 14)
    for box, words in ((filters, "No node passes"), (start, "A container can't start")):
        c.arrow((box.cx, box.bottom + 1), (box.cx, no_node.y - 2), colour=BAD)
        c.text(box.cx - 10, 226, f"*{words}*", BAD, align="right")
    _pending(c, no_node, "with no node", "It asks for 1.5 CPUs.\nEach worker has 1.", "<none>")
    pod(c, no_node.x + 12, no_node.y + 48, "report", ORANGE, "waiting")
    _pending(c, on_a_node, "on a node", "It needs a ConfigMap\nthat does not exist.", "worker-c2")
    pod(c, on_a_node.x + 12, on_a_node.y + 48, "mailer", TEAL, "starting")
    return c


def _pending(c: Canvas, box: Box, where: str, cause: str, node: str) -> None:
    card(c, box, WARN)
    c.text(box.x + 12, box.y + 18, f"*Pending, {where}*", WARN, size=14)
    c.text(box.x + 88, box.y + 41, cause)
    c.text(box.x + 12, box.bottom - 16, f"`NODE: {node}`", QUIET)
