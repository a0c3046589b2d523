from typing import NamedTuple

from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import (
    BLUE,
    GOOD,
    GROUND,
    LINE,
    ORANGE,
    PURPLE,
    QUIET,
    TEAL,
    WHITE,
    Colour,
)
from scripts.diagrams.parts import node, pod, verdict


class Pod(NamedTuple):
    name: str
    priority: int
    millicores: int
    colour: Colour


MAILER, REPORTS = Pod("mailer", 0, 100, BLUE), Pod("reports", 100, 300, ORANGE)
SEARCH, CHECKOUT = Pod("search", 1000, 700, TEAL), Pod("checkout", 10_000, 700, PURPLE)
ROOM, SCALE = 900, 0.19  # a node's millicores for these pods, and pixels for each


def draw() -> Canvas:
    c = Canvas(
        "Preemption makes a plan for each node, then picks one",
        "To make room for checkout, worker-a1 would lose two reports pods of priority 100, and "
        "worker-b1 would lose search, of priority 1,000. The scheduler chooses worker-a1, because "
        "its victims have the lower priority. The pod mailer still fits there, so it stays.",
        380,
    )
    c.text(LEFT, 45, "`checkout` needs 700m of CPU, and each node has only 200m free.", QUIET)
    a1, b1 = Box(LEFT, 60, 548, 308).columns(2, 10)
    node(c, a1, "worker-a1", GOOD)
    _plan(c, a1, [MAILER, REPORTS, REPORTS], [MAILER, CHECKOUT], [REPORTS, REPORTS])
    verdict(c, a1.x + 18, a1.bottom - 19, True, "*Chosen:* its victims have lower priority")
    node(c, b1, "worker-b1")
    _plan(c, b1, [SEARCH], [CHECKOUT], [SEARCH])
    verdict(c, b1.x + 18, b1.bottom - 19, False, "*Not chosen:* 1,000 is higher than 100")
    return c


def _plan(c: Canvas, box: Box, now: list[Pod], after: list[Pod], victims: list[Pod]) -> None:
    left, right = Box(box.x + 8, box.y + 48, box.width - 16, ROOM * SCALE + 3).columns(2, 21)
    _stack(c, left, "Now", now)
    c.arrow((left.right + 3, left.cy), (right.x - 3, left.cy))
    _stack(c, right, "The plan", after)
    c.text(left.x + 2, left.bottom + 15, "*Victims*")
    x = left.x
    for each in victims:
        priority = f"{each.priority:,}"
        x = pod(c, x, left.bottom + 37, each.name, each.colour, "gone", badge=priority).right + 6


def _stack(c: Canvas, box: Box, heading: str, pods: list[Pod]) -> None:
    c.text(box.cx, box.y - 10, heading, align="centre")
    c.box(box, GROUND, LINE)
    top = box.bottom - 1
    for each in pods:
        top -= each.millicores * SCALE
        block = Box(box.x + 2, top, box.width - 4, each.millicores * SCALE - 2)
        c.box(block, each.colour, radius=6)
        name, priority = f"*{each.name}*", f"priority {each.priority:,}"
        if block.height < 40:
            c.text(block.cx, block.cy, f"{name}, {priority}", WHITE, align="centre")
        else:
            words = f"{name} {each.millicores}m\n{priority}"
            c.text(block.cx, block.cy - 8, words, WHITE, align="centre")
    free = ROOM - sum(each.millicores for each in pods)
    c.text(box.cx, (box.y + top) / 2, f"{free}m free", QUIET, align="centre")
