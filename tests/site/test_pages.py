"""All of the site that needs no cluster."""

import json

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.cells import Cell, cells_of
from lab_helpers.course.puzzles.mastery import SKILLS
from lab_helpers.errors import SchedlabError
from lab_helpers.site.blocks import blocks_of
from lab_helpers.site.build import build_site, site_labs
from lab_helpers.site.folder import SiteFolder
from lab_helpers.site.footage import Footage
from lab_helpers.site.lab_recording import RecordedCell, RecordedLab, drill_ends
from lab_helpers.site.links import SiteLinks
from lab_helpers.site.puzzle_recording import first_puzzles
from lab_helpers.text.documents import code_cell, code_changes, document


def blocks(lab, cells):
    return list(blocks_of(RecordedLab(lab, [RecordedCell(cell) for cell in cells], {}, {}, {})))


def test_what_follows_a_prediction_waits_until_a_new_scene_under_a_new_heading():
    sources = [
        *('lab.start("a")', 'lab.predict("q")', "!kubectl one", 'lab.reveal("q")'),
        *("So it stays.\n\n## Same scene\n\nRead on.", "!kubectl two"),
        *("## New scene", 'lab.start("b")', 'lab.predict("r")', 'lab.reveal("r")'),
        *("Now again.", 'lab.start("c")'),
    ]
    cells = [Cell("", source.startswith(("lab", "!")), source) for source in sources]
    found = [
        (block.text[:12] or block.kind, block.waits_for, block.result_waits_for)
        for block in blocks(find_lab(7), cells)
    ]
    assert found == [
        ('lab.start("a', "", ""),
        ("question", "", ""),
        ("!kubectl one", "", "q"),
        ("verdict", "q", ""),
        ("So it stays.", "q", ""),
        ("## Same scen", "", ""),
        ("notice", "", ""),
        ("!kubectl two", "q", ""),
        ("## New scene", "", ""),
        ('lab.start("b', "", ""),
        ("question", "", ""),
        ("verdict", "r", ""),
        ("Now again.", "r", ""),
        ('lab.start("c', "r", ""),
    ]


@pytest.mark.parametrize("lab", site_labs(), ids=lambda lab: lab.id)
def test_a_labs_page_has_every_part_and_each_can_be_reached(lab):
    found, asked = blocks(lab, cells_of(lab)), {""}
    for block in found:
        assert {block.waits_for, block.result_waits_for} <= asked
        assert block.kind != "verdict" or block.waits_for == block.name
        assert not (block.heading[0] and block.waits_for)
        asked |= {block.name} if block.kind == "question" else set()
    for kind, names in {
        "question": lab.questions,
        "verdict": lab.questions,
        "try it": lab.try_its,
        "exercise": lab.exercise_names,
    }.items():
        assert sorted(block.name for block in found if block.kind == kind) == sorted(names)


def test_a_drill_ends_at_its_check_or_else_at_once():
    sources = ["lab.drill(seed=1)", "lab.drill(seed=2)", "!kubectl get pods", 'lab.check("drill")']
    assert list(drill_ends([Cell("", True, source) for source in sources])) == [0, 3]


def test_a_clip_begins_with_a_whole_frame_and_ends_with_its_last_cue():
    def step(number, kind, **pods):
        return {"id": number, "at": 0, "kind": kind, "changes": {"pods": pods}}

    footage, waiting, placed = Footage("r"), {"node": None}, {"node": "a"}
    first = [step(0, "scene", kept=placed, gone=placed), step(1, "scene", gone=None)]
    footage.hear({"type": "recording", "recording": {"steps": first}})
    assert (footage.cue().clip, footage.unexplained_waiting_pods()) == ("r/1.json", [])
    footage.hear({"type": "steps", "steps": [step(2, "created", new=waiting)]})
    footage.hear({"type": "recording", "recording": {"steps": first}})  # as after a fold
    assert footage.unexplained_waiting_pods() == ["new"]
    said = {"inspections": {"new": "why"}, "decisions": {}}
    footage.hear({"type": "explained", "id": 2, "explanations": said})
    cue = footage.cue()
    footage.hear({"type": "steps", "steps": [step(3, "placed", new=placed)]})
    (steps,) = (json.loads(text)["steps"] for text in footage.files().values())
    assert (cue.since, cue.until) == (0, 1)
    assert [each["changes"]["pods"] for each in steps] == [{"kept": placed}, {"new": waiting}]
    assert (steps[1]["explanations"], steps[1]["explainsOnly"]) == (said, True)


def test_links_lead_to_the_sites_own_pages_or_become_words():
    text = (
        "## Why `x`?\n[a](../notebooks/04-taints.ipynb#Tolerations) [b](playground.ipynb) "
        "[c](../docs/glossary.md) [d](explain.md) [e](https://kubernetes.io/) "
        "![f](https://example.org/f.png) ![g](g.svg) <b>h</b> [i](javascript:alert(1))"
    )
    assert document(text, SiteLinks(["04-taints"]).to, {"g.svg": "pictures/g.svg"}.get) == (
        '<h2 id="Why-x?">Why <code>x</code>?</h2>\n'
        '<p><a href="lab-04-taints.html#Tolerations">a</a> b <a href="glossary.html">c</a> d '
        '<a href="https://kubernetes.io/">e</a> <a href="https://example.org/f.png">f</a> '
        '<img src="pictures/g.svg" alt="g"> &lt;b&gt;h&lt;/b&gt; [i](javascript:alert(1))</p>\n'
    )


def test_only_code_with_a_long_word_may_break_inside_it():
    html = document(f"`nodeSelector` `kubectl get -o {'x' * 30}`", str, str)
    assert html.startswith('<p><code>nodeSelector</code> <code class="long">kubectl')


def test_a_table_with_long_rows_can_be_shown_as_lists():
    def table(words):
        return document(f"| `To` | Run | Why |\n|-|-|-|\n| a | b | {words} |", str, str)

    assert '<table class="wordy">' in table("long " * 20) and "<table>" in table("short")
    assert '<td data-heading="To">a</td>' in table("short")


def test_an_answer_shows_what_it_adds_and_what_it_removes():
    starter = "\n".join(["%%apply", *(f"line{n}: <{n}>" for n in range(9))])
    answer = starter.replace("line1: <1>\n", "") + "\nnew: 1"
    changes = code_changes(answer, starter).striptags()
    assert "-line1: <1>" in changes and "+new: 1" in changes and "line5" not in changes
    assert code_cell(answer, starter).count('class="hll"') == 1
    assert code_changes("!kubectl get pods", starter) == code_cell("!kubectl get pods")


def test_each_trap_has_puzzles_of_its_own():
    puzzles = [first_puzzles(skill, 2) for skill in SKILLS[::9]]
    assert [{p.trap.id for p in pair} for pair in puzzles] == [{s.trap} for s in SKILLS[::9]]
    assert all(first.seed < second.seed for first, second in puzzles)


def test_a_later_build_replaces_only_what_an_earlier_one_wrote(tmp_path):
    (site := tmp_path / "site").mkdir()
    for file in (site / "CNAME", tmp_path / "outside"):
        file.write_text("mine")
    SiteFolder(site).replace("one", {"one.html": b"1", "r/old.json": b"1"})
    SiteFolder(site).replace("two", {"two.html": b"2"})
    listed = json.loads((site / "schedlab-site.json").read_text())
    listed["parts"]["one"].append("../outside")
    (site / "schedlab-site.json").write_text(json.dumps(listed))
    SiteFolder(site).replace("one", {"one.html": b"new"})
    kept = {file.name: file.read_text() for file in tmp_path.rglob("*") if file.is_file()}
    del kept["schedlab-site.json"]
    assert kept == {"CNAME": "mine", "outside": "mine", "one.html": "new", "two.html": "2"}


@pytest.mark.parametrize(
    ("file", "content", "labs", "message"),
    [
        ("site/index.html", "mine", [], "holds pages that `schedlab site` did not write"),
        ("site", "a file", [], "Could not write the site to"),
        ("site/schedlab-site.json", "[", [], "is damaged. Name an empty folder"),
        ("site/schedlab-site.json", '{"version": 2}', [], "written by a newer schedlab"),
        ("other", "", ["playground"], "playground needs a live cluster"),
        ("other", "", ["00"], "Choose from: 00-your-first-pods, 01-"),
        ("other", "", ["deadlock"], "Did you mean '07-deadlocks'"),
    ],
)
def test_bad_input_is_refused_before_any_cluster_starts(tmp_path, file, content, labs, message):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(content)
    with pytest.raises(SchedlabError, match=message):
        next(build_site(tmp_path / "site", labs, "embedded", print))
    assert (tmp_path / file).read_text() == content
