"""The notebook's verbs, in an IPython shell, on the embedded backend."""

from dataclasses import replace

import pytest
from IPython.utils.capture import capture_output

from lab_helpers import SchedlabError, course_map, open_lab
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.kube.waiting import poll
from tests.notebook.shown import shown


@pytest.fixture
def lab(shell, cluster, tiny):
    return open_lab("tiny")


@pytest.fixture
def cell(shell, tiny):
    """Runs the starter with one edit, and returns what it printed."""

    def run(old="", new=""):
        starter = (tiny.folder / "manifests" / "web.yaml").read_text()
        with capture_output() as output:
            shell.run_cell(f"%%apply\n{starter.replace(old, new)}")
        return output.stdout

    return run


def test_a_check_has_three_results_and_a_pass_is_kept(lab, cell, cluster, tiny):
    assert 'lab.start("ssd")' in repr(lab.check("ssd"))
    lab.start("ssd")
    assert lab.check("ssd").state == "not attempted"
    cell("SSD", "hdd")
    miss = lab.check("ssd")
    assert (miss.state, miss.passed) == ("not yet", False) and "6 by labels" in repr(miss)
    assert cell("SSD", "ssd") == "web: 1 Running on worker-a1\n"
    assert open_lab(90).check("ssd").passed  # as after a kernel restart
    lab.reset()
    assert cluster.kube.get("Pod", "web") is None
    assert Progress(cluster.home.progress_file).passed(tiny) == ["ssd"]
    assert "90 · Tiny: 1 of 1 exercises passed" in shown(course_map)


def test_a_deleted_workload_is_not_yet_and_no_crash(lab, cluster):
    lab.start("ssd")
    cluster.kube.delete("Pod", "web", grace=0)
    assert "Not yet: There is no workload `web`" in repr(lab.check("ssd"))


def test_a_mistake_shows_its_line_and_no_traceback(lab, cell):
    assert cell("SSD", "yes").splitlines() == [
        'Line 6: YAML reads an unquoted yes as a boolean. Write "yes", in quotes.',
        "    6 |   nodeSelector: {disk: yes}",
        "Nothing was changed.",
    ]


def test_a_repeated_key_is_applied_with_a_warning(lab, cell):
    assert "Warning: line 6: `disk` appears twice" in cell("SSD", "SSD, disk: ssd")


def test_a_solution_may_be_pasted_with_its_own_first_line(lab, cell):
    assert cell("apiVersion", "%%apply\napiVersion").startswith("web: 1 Pending")


def test_a_teams_lab_named_exam_is_opened_as_any_lab(cluster, tiny):
    theirs = replace(tiny, folder=tiny.folder.with_name("51-exam"))
    with pytest.raises(SchedlabError, match=r'open_lab\("exam"\)'):
        Session(cluster, theirs).require_hold()


def test_kubectl_reaches_the_lab(lab, shell):
    assert shell.getoutput("kubectl get nodes -l disk=ssd -o name") == ["node/worker-a1"]


def test_hints_come_in_tiers_and_stay_text(lab):
    first, second, third = (lab.hint("ssd") for _ in range(3))
    assert "Look at the case" in repr(first) and "<small>" not in repr(first)
    assert "&lt;small&gt;" in second._repr_html_() and third == second
    assert "nodeSelector: {disk: ssd}" in repr(lab.solution("ssd"))


@pytest.mark.parametrize(("choice", "told"), [("a", "Case matters."), ("(B)", "was right.")])
def test_a_prediction_gets_its_own_explanation(lab, choice, told):
    lab.predict("case", choice)
    with pytest.raises(SchedlabError, match=r'lab.start\("ssd"\)'):
        lab.reveal("case")
    lab.start("ssd")
    text = shown(lab.reveal, "case")
    assert told in text and "Myth busted" in text


def test_a_wrong_name_gets_the_right_one(lab):
    for verb, name in ((lab.start, "sdd"), (lab.check, "sd"), (lab.predict, "cases")):
        with pytest.raises(SchedlabError, match="Did you mean"):
            verb(name)
    with pytest.raises(SchedlabError, match="Choose from: a, b"):
        lab.predict("case", "z")


def test_after_a_takeover_the_first_lab_names_the_cell_to_run(lab, cell, cluster):
    theirs = Session(cluster, find_lab("labels"))
    theirs.open()
    notice = (
        'Lab 02-labels has taken the cluster over.\nTo go on here, run the cell with `open_lab("'
    )
    assert notice in cell()
    for verb in (lambda: lab.check("ssd"), lambda: lab.start("ssd"), lab.reset, lab.where):
        with pytest.raises(SchedlabError, match="taken the cluster over"):
            verb()
    open_lab("tiny")
    assert cell().startswith("web: 1 Pending")


def test_what_a_controller_adds_to_a_namespace_is_no_attempt(lab, cluster):
    lab.start("ssd")
    cluster.kube.delete("ConfigMap", "kube-root-ca.crt")
    poll(lambda: bool(cluster.kube.get("ConfigMap", "kube-root-ca.crt")), "a new one")
    assert lab.check("ssd").state == "not attempted"
