"""Each way of breaking a lab must fail it. On the embedded backend."""

import re
from xml.etree import ElementTree

import pytest
from nbformat.v4 import new_code_cell

from lab_helpers.course import notebooks
from lab_helpers.course.validation import outputs
from lab_helpers.course.validation.rules import broken_rules
from lab_helpers.course.validation.verify import PARTS, validate
from lab_helpers.errors import SchedlabError
from tests.course.editing import edited

NOTEBOOK = "../../notebooks/90-tiny.ipynb"


def problems(lab, cluster, *parts):
    return "\n".join(p for result in validate(lab, cluster, parts) for p in result.problems)


def test_a_cleared_notebook_fails_and_one_refresh_mends_it(tiny, cluster):
    committed = tiny.notebook.read_text()
    tiny.notebook.write_text(notebooks.as_text(notebooks.cleared(notebooks.read(tiny.notebook))))
    assert "no stored run" in problems(tiny, cluster, "rules")
    assert problems(tiny, cluster, *PARTS) == ""
    assert tiny.notebook.read_text() == committed


def test_kernels_that_start_together_have_no_port_to_race_for(tiny, cluster):
    notebook = notebooks.read(tiny.notebook)
    asking = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
    notebook.cells = [new_code_cell(asking)]
    tiny.notebook.write_text(notebooks.as_text(notebook))
    assert list(outputs.refresh(tiny, cluster)) == []
    assert notebooks.read(tiny.notebook).cells[0].outputs[0].text == "ipc\n"
    assert list(outputs.committed_problems(tiny, cluster)) == []


@pytest.mark.parametrize(
    ("part", "file", "old", "new", "complaint"),
    [
        ("committed", NOTEBOOK, "web: 1 Pending", "web: 1 Running", "Cell outputs differ"),
        ("committed", "questions.yaml", "answer: b", "answer: a", "not what the lab expects"),
        ("solved", "exercises/ssd.yaml", "{SSD: ssd}", "{SSD: hdd}", "Not yet: web: 1 Pending"),
        ("answers", "exercises/ssd.yaml", "worker-a1", "worker-a2", "right answer 1 of ssd should"),
        ("answers", "exercises/ssd.yaml", "leave the labels", "hands off", "should be told"),
        ("answers", "checks.py", "-> str:", "-> str:\n    return ''", "the starter of ssd should"),
    ],
    ids=["outcome", "prediction", "solution", "right", "feedback", "toothless"],
)
def test_what_the_cluster_contradicts_fails(tiny, cluster, part, file, old, new, complaint):
    assert complaint in problems(edited(tiny, file, old, new), cluster, part)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        (NOTEBOOK, '"exercise:ssd"', '"exercise:ssd", "nbval-ignore-output"', "only raw kubectl"),
        (NOTEBOOK, '"exercise:ssd"', '"exercise:ssd", "nbval-skip"', "opts out"),
        (NOTEBOOK, '"exercise:ssd"', '"exercise:hdd"', "one cell tagged exercise:ssd"),
        (NOTEBOOK, "lab.reveal", "lab.predict", "`lab.reveal`"),
        (NOTEBOOK, "The scene is set.", "web-5d78c9869d-x7k2p", "generated name"),
        (NOTEBOOK, "web: 1 Pending", "done", "no compared output says where"),
        ("exercises/ssd.yaml", "Look at the case., ", "", "two hints"),
        ("exercises/ssd.yaml", "leave the labels", "outside the SSD node", "of its own"),
        ("checks.py", "def ssd", "def hdd", "no function in checks.py"),
        ("lab.yaml", "minutes: 1", "minutes: 1\nboard: {scenes: {hdd: {}}}", "names no scene"),
        ("lab.yaml", "minutes: 1", "minutes: 1\nboard: {scenes: {ssd: {by: a}}}", "may hold only"),
        ("lab.yaml", "minutes: 1", "minutes: 1\nboard: {scenes: {ssd: {controls: x}}}", "control"),
    ],
)
def test_an_authoring_rule_is_enforced(tiny, file, old, new, complaint):
    assert complaint in "\n".join(broken_rules(edited(tiny, file, old, new)))


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("lab.yaml", "version: 1", "version: 3", "must say `version: 1` or `version: 2`"),
        ("exercises/ssd.yaml", "right:", "mutants: {a cordon: yes}\nright:", "`sound` or"),
        ("lab.yaml", "minutes: 1", "minutes: soon", "minutes"),
        ("lab.yaml", "title:", "titel:", "titel"),
        ("questions.yaml", "answer: b", "answer: z", "no option z"),
        ("questions.yaml", "says: It does.", "says: Yes", "quotes"),
        ("exercises/ssd.yaml", "solution:", "answer:", "solution"),
        ("exercises/ssd.yaml", "Look at the case.", "Look: case", "quotes"),
    ],
)
def test_a_bad_lab_file_is_named(tiny, file, old, new, complaint):
    with pytest.raises(SchedlabError, match=f"(?s){file}.*{complaint}"):
        list(broken_rules(edited(tiny, file, old, new)))


def test_the_hunt_finds_where_a_check_is_too_lax_or_too_strict(new_lab, cluster):
    todays_nodes = """review.require_confined(reports, review.nodes("pool", "analytics"), "it")
    review.require_unchanged("reports", "spec.template.spec.containers")"""
    edited(new_lab, "checks.py", "review.require_exactly(reports, POOL)", todays_nodes)
    stale = "mutants: {a typo: sound}\nright:"
    lab = edited(new_lab, "exercises/reporting.yaml", "right:", stale)
    found = re.findall(r"mutant `(.*?)`", problems(lab, cluster, "all mutants"))
    assert found == ["a typo", "a preStop pause", "the complement for pool", "the nodes by name"]


def test_a_mistake_that_blocks_the_solution_has_to_say_so(new_lab, cluster):
    file = "exercises/reporting.yaml"
    (new_lab.folder / file).write_text(
        (new_lab.folder / file).read_text().partition("wrong:")[0]
        + """wrong:
  - {cell: "!kubectl label namespace default mine=yes", lasting: true}
  - {cell: "!kubectl label namespace default ours=yes"}
  - {cell: "!kubectl create configmap spoilt", lasting: true}
"""
    )
    exactly = "review.require_exactly(reports, POOL)"
    unspoilt = 'require(not review.cluster.kube.get("ConfigMap", "spoilt"), "it is spoilt.")'
    edited(new_lab, "checks.py", "Nodes, Review", "Nodes, Review, require")
    lab = edited(new_lab, "checks.py", exactly, f"{unspoilt}\n    {exactly}")
    told = problems(lab, cluster, "answers")
    assert "the solution after wrong answer 1" not in told
    assert "the solution after wrong answer 3 of reporting should be told ``lab.start(" in told
    assert "the solution after wrong answer 2 of reporting should get `Passed`" in told


@pytest.mark.cluster
def test_the_command_exits_1_on_a_cluster_of_its_own(tiny, schedlab, home, tmp_path):
    edited(tiny, NOTEBOOK, "web: 1 Pending", "web: 2 Pending")
    result = schedlab("verify", "90", "--backend", "embedded", "--junit", tmp_path / "junit.xml")
    assert result.returncode == 1
    assert "committed   FAILED" in result.stdout and result.stdout.endswith("0 passed, 1 failed\n")
    assert not home.path.exists()
    junit = ElementTree.parse(tmp_path / "junit.xml")
    assert "2 Pending" in junit.find(".//testcase[@name='committed']/failure").text
    assert junit.find(".//testcase[@name='solved']/skipped") is not None
