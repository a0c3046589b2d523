from scripts.diagrams.canvas import LEFT, RIGHT, Box, Canvas
from scripts.diagrams.colours import BLUE, GROUND, LINE, QUIET, SYSTEM
from scripts.diagrams.parts import card, node, pod, zone

PROGRAMS = (
    ("Controllers", "create the pods\nthat are missing"),
    ("API server", "keeps every object,\nsuch as a pod"),
    ("Scheduler", "chooses a node\nfor each new pod"),
)
ROWS = {
    256: "*A kubelet* on each node\nstarts that node's pods",
    299: "*A Deployment* keeps a\nset number of pods: here 2",
    342: "*A DaemonSet* keeps\none pod on each node",
}
WEB_PODS = {"worker-a1": 1, "worker-b1": 0, "worker-c1": 1}


def draw() -> Canvas:
    c = Canvas(
        "The parts of a cluster",
        "The control plane has the API server, the controllers that create pods, and the scheduler "
        "that chooses their nodes. A kubelet on each node starts the pods. A Deployment keeps a "
        "set number of pods, and a DaemonSet keeps one pod on each node.",
        380,
    )
    zone(c, Box(LEFT, 68, RIGHT - LEFT, 98), "Control plane")
    controllers, api, scheduler = boxes = Box(LEFT + 10, 93, 528, 63).columns(3, 42)
    for box, (name, job) in zip(boxes, PROGRAMS, strict=True):
        card(c, box)
        c.text(box.cx, box.y + 15, f"*{name}*", size=13, align="centre")
        c.text(box.cx, box.y + 33, job, QUIET, align="centre")
    c.arrow((controllers.right + 4, api.cy), (api.x - 4, api.cy))
    c.arrow((scheduler.x - 4, api.cy), (api.right + 4, api.cy))
    you = card(c, Box(api.cx - 36, 37, 72, 22))
    c.text(you.cx, you.cy, "*kubectl*", size=13, align="centre")
    c.text(you.right + 8, you.cy, "sends your commands", QUIET)
    c.arrow((api.cx, you.bottom + 2), (api.cx, api.y - 3))

    zone(c, Box(LEFT, 190, RIGHT - LEFT, 178), "Nodes")
    c.text(LEFT + 8, 218, "machines that run pods", QUIET)
    nodes = Box(182, 208, 374, 153).columns(3, 7)
    c.arrow((api.cx, 179), (api.cx, api.bottom + 3))
    for box, (name, count) in zip(nodes, WEB_PODS.items(), strict=True):
        node(c, box, name)
        c.line((box.cx, box.y), (box.cx, 179), (api.cx, 179))
        kubelet = c.box(Box(box.x + 7, 244, box.width - 14, 24), GROUND, LINE)
        c.text(kubelet.cx, kubelet.cy, "kubelet", align="centre")
        for number in range(count):
            pod(c, box.x + 7 + number * 55, 299, "web", BLUE)
        pod(c, box.x + 7, 342, "kindnet", SYSTEM)
    for y, words in ROWS.items():
        c.line((LEFT + 8, y - 21), (RIGHT - 8, y - 21), colour=LINE, weight=1)
        c.text(LEFT + 8, y - 8, words)
    return c
