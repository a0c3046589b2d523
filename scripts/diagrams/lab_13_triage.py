from itertools import pairwise

from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import QUIET, WARN
from scripts.diagrams.parts import card, step, zone

EXITS = (  # a question, the answer that ends the search, the other answer, and where to look
    ("Is there a pod?", "no", "yes", "*It was not created.*\nRead the events of its ReplicaSet."),
    (
        "Does it have a node?",
        "yes",
        "no",
        "*The scheduler is done.*\nRead the kubelet's events for the pod.",
    ),
    (
        "Did a scheduler try it?",
        "no",
        "yes",
        "*It waits for a gate or for a scheduler.*\nRead `schedulingGates` and `schedulerName`.",
    ),
)
SEARCH = (
    ("Which nodes\nis it meant for?", "Read the rules in\nthe stored pod."),
    ("Which filter\nremoved them?", "Put the message's\ncounts in order."),
    ("Does a probe\npod agree?", "The message\nmay be old."),
    ("What\nchanged?", "Undo that. Keep\nthe pod's rules."),
)


def draw() -> Canvas:
    c = Canvas(
        "A pod is not running: ask in this order",
        "First ask whether the pod exists, whether it has a node, and whether a scheduler tried "
        "it. If the scheduler found no node, ask which nodes the pod is meant for, and which "
        "filter removed them. Then test your guess with a probe pod, and find what changed.",
        376,
    )
    for index, (question, leaves, goes_on, advice) in enumerate(EXITS):
        box = card(c, Box(LEFT, 46 + 64 * index, 190, 40))
        step(c, box.x + 19, box.cy, index + 1)
        c.text(box.x + 37, box.cy, f"*{question}*", size=13)
        way_out = card(c, Box(262, box.y - 2, 302, 44), WARN)
        c.text(way_out.x + 12, box.cy - 8, advice)
        c.arrow((box.right + 2, box.cy), (way_out.x - 3, box.cy), colour=WARN)
        c.text(box.right + 25, box.cy - 11, f"*{leaves}*", WARN, align="centre")
        c.arrow((box.cx, box.bottom + 1), (box.cx, box.bottom + 23))
        c.text(box.cx + 9, box.bottom + 11, f"*{goes_on}*", QUIET)

    ground = zone(c, Box(LEFT, 238, 548, 124), "The scheduler found no node")
    boxes = Box(ground.x + 6, ground.y + 26, 536, 92).columns(4, 12)
    for number, (box, (question, advice)) in enumerate(zip(boxes, SEARCH, strict=True), 4):
        card(c, box)
        step(c, box.x + 15, box.y + 24, number)
        c.text(box.x + 30, box.y + 16, "\n".join(f"*{line}*" for line in question.splitlines()))
        c.text(box.x + 10, box.y + 59, advice, QUIET)
    for before, after in pairwise(boxes):
        c.arrow((before.right + 1, before.cy), (after.x - 1, before.cy))
    return c
