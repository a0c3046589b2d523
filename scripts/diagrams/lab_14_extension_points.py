from scripts.diagrams.canvas import LEFT, Box, Canvas
from scripts.diagrams.colours import ACCENT, BAD, BLUE, QUIET
from scripts.diagrams.parts import card, node, pod

POINTS = (  # the row and column, the points, what they decide, and a plugin that runs there
    (0, 1, "PreEnqueue", "May it join the queue?", "SchedulingGates"),
    (0, 2, "QueueSort", "Which pod goes first?", "PrioritySort"),
    (1, 0, "PreFilter, Filter", "Which nodes can take it?", "TaintToleration"),
    (1, 1, "PreScore, Score", "Which node is best?", "NodeResourcesFit"),
    (1, 2, "Reserve, Permit", "Set things aside, or wait.", "VolumeBinding"),
    (2, 2, "PreBind, Bind, PostBind", "Give the pod its node.", "DefaultBinder"),
)


def _place(row: int, column: int) -> Box:
    return Box(LEFT, 46 + row * 102, 548, 70).columns(3, 18)[column]


def draw() -> Canvas:
    c = Canvas(
        "The scheduler calls plugins at each extension point",
        "A pod passes the extension points in order: PreEnqueue, QueueSort, Filter, Score, Reserve "
        "and Permit, then Bind. PostFilter runs only if no node passes the filters. Plugins do the "
        "work at each point.",
        352,
    )
    boxes = [_place(row, column) for row, column, *_ in POINTS]
    for box, (_, _, *words) in zip(boxes, POINTS, strict=True):
        _point(c, card(c, box), *words)
    enqueue, sort, filters, score, reserve, bind = boxes

    new = pod(c, filters.cx, enqueue.cy, "web", BLUE, "waiting", align="centre")
    c.text(new.cx, new.y - 12, "A new pod", QUIET, align="centre")
    for before, after in ((new, enqueue), (enqueue, sort), (filters, score), (score, reserve)):
        c.arrow((before.right + 2, after.cy), (after.x - 2, after.cy))
    turn = sort.bottom + 14
    c.arrow(
        (sort.cx, sort.bottom + 2), (sort.cx, turn), (filters.cx, turn), (filters.cx, filters.y - 2)
    )
    c.arrow((bind.cx, reserve.bottom + 2), (bind.cx, bind.y - 2))
    home = node(c, Box(bind.x - 114, bind.y + 7, 96, 56), "worker-a1")
    pod(c, home.x + 8, home.y + 38, "web", BLUE)
    c.arrow((bind.x - 2, bind.cy), (home.right + 2, bind.cy))

    failure = card(c, _place(2, 0), BAD)
    _point(c, failure, "PostFilter", "Can room be made for it?", "DefaultPreemption")
    c.arrow((failure.cx, filters.bottom + 2), (failure.cx, failure.y - 2), colour=BAD)
    c.text(failure.cx + 9, failure.y - 17, "*No node passes*", BAD)
    c.text(LEFT, 336, "The last line of each box names one built-in plugin that runs there.", QUIET)
    return c


def _point(c: Canvas, box: Box, name: str, question: str, plugin: str) -> None:
    c.text(box.x + 10, box.y + 16, f"*{name}*", size=13)
    c.text(box.x + 10, box.y + 35, question)
    c.text(box.x + 10, box.y + 55, f"`{plugin}`", ACCENT)
