"""The frame, the still picture and the scripts. The cluster is embedded."""

import io
import re
from collections import Counter
from pathlib import Path

from PIL import Image

from lab_helpers import board
from lab_helpers.board import picture
from lab_helpers.board.labels import labels_that_matter
from lab_helpers.board.view import Viewer
from lab_helpers.board.workloads import Palette
from lab_helpers.kube import actions
from lab_helpers.kube.settle import settle
from lab_helpers.model.objects import ZONE, node_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.twin.nodes import node_copy
from tests import builders

FOLDER = Path(board.__file__).parent


def test_a_routine_label_shows_once_a_rule_names_it(kube):
    assert Viewer().view(kube.snapshot())["overview"]["labels"] == ["disk", ZONE]
    selector = {"nodeSelector": {"kubernetes.io/os": "linux"}}
    kube.patch("Deployment", "batch", {"spec": {"template": {"spec": selector}}})
    assert "kubernetes.io/os" in Viewer().view(kube.snapshot())["overview"]["labels"]


def test_the_picture_and_the_text_show_the_pods(kube):
    actions.label(kube, "worker-a1", {"long": "x" * 63})
    frame = Viewer().view(kube.snapshot())
    text = picture.describe(frame)
    web = Counter(map(node_of, kube.list("Pod", "default", labelSelector="app=web")))
    for node, count in web.items():
        assert re.search(rf"^{node}: .*{count} web$", text, re.MULTILINE)

    def coloured_pixels(frame):
        image = Image.open(io.BytesIO(picture.draw(frame, ZONE, [])[0])).convert("RGB")
        return sum(n for n, (r, g, b) in image.getcolors() if b > 200 and r < 60 and g < 120)

    assert coloured_pixels(frame) > 1000
    assert coloured_pixels(frame | {"pods": {}}) == 0


def test_kept_views_follow_the_cluster(kube):
    viewer = Viewer()
    viewer.view(kube.snapshot())
    actions.label(kube, "worker-a1", {"rack": "r1"})
    actions.scale(kube, "Deployment", "web", 9, "default")
    actions.restart(kube, "Deployment", "batch", "default")
    snapshot = settle(kube)
    later, fresh = viewer.view(snapshot), Viewer().view(snapshot)
    assert (later["nodes"], later["pods"]) == (fresh["nodes"], fresh["pods"])


def test_a_workload_keeps_its_colour_when_another_goes():
    palette = Palette()
    assert palette.assign(["a", "b", "c"]) == {"a": 0, "b": 1, "c": 2}
    assert palette.assign(["b", "c", "d"]) == {"b": 1, "c": 2, "d": 0}


def test_the_picture_has_the_boards_colours():
    theme = (FOLDER / "css" / "theme.css").read_text()
    assert tuple(re.findall(r"--sl-workload-\d: (#\w+)", theme)) == picture.WORKLOAD_COLOURS


def test_the_scripts_write_no_markup():
    code = "\n".join(file.read_text() for file in FOLDER.rglob("*.js"))
    assert "class BoardView" in code
    assert "HTML" not in code  # innerHTML and its kin


def test_a_twins_cards_leave_out_what_its_cloud_wrote():
    cloud = {"eks.amazonaws.com/nodegroup": "a", "eks.amazonaws.com/nodegroup-image": "b"}
    copy = node_copy(builders.node("n", cloud | {"disk": "ssd"}))
    assert labels_that_matter(Snapshot([copy]), []) == ["disk", "eks.amazonaws.com/nodegroup", ZONE]
