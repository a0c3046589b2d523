"""Every lab, on the embedded backend."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from lab_helpers import material
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.drills.dice import Dice
from lab_helpers.course.tasks import task_of
from lab_helpers.course.validation.rules import broken_rules
from lab_helpers.course.validation.verify import validate
from lab_helpers.manifests.reader import read_documents

NOTEBOOKS = all_labs()
LABS = [lab for lab in NOTEBOOKS if lab.exercise_names]
PRIMER = "00-your-first-pods"
SMOKE = "01-how-pods-land"


def each(labs):
    return pytest.mark.parametrize("lab", list(labs), ids=lambda lab: lab.id)


def prove(lab, cluster, *parts):
    results = validate(lab, cluster, parts)
    problems = [f"{result.part}: {problem}" for result in results for problem in result.problems]
    assert not problems, "\n".join(problems)


@each(NOTEBOOKS)
def test_the_authoring_rules(lab):
    assert list(broken_rules(lab)) == []


@each(pytest.param(lab, marks=[pytest.mark.smoke] * (lab.id == SMOKE)) for lab in NOTEBOOKS)
def test_as_committed_and_as_solved(lab, cluster):
    prove(lab, cluster, "committed", "solved", "try it")


@pytest.mark.answers
@each(LABS)
def test_starters_right_answers_and_wrong_answers(lab, cluster):
    prove(lab, cluster, "answers")


@pytest.mark.answers
@each(LABS)
def test_a_sample_of_one_exercises_mutants(lab, cluster):
    exercise = Dice(lab.id).pick("sample", lab.exercise_names)
    prove(replace(lab, exercise_names=[exercise]), cluster, "mutants")


@pytest.mark.soak
@pytest.mark.parametrize(
    ("lab", "exercise"),
    [(lab, name) for lab in LABS for name in lab.exercise_names],
    ids=lambda value: getattr(value, "id", value),
)
def test_every_mutant(lab, exercise, cluster):
    prove(replace(lab, exercise_names=[exercise]), cluster, "all mutants")


@pytest.fixture
def busy_core():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        yield
        spinner.kill()


RUNS = ["1", "2-busy", "3", "4-busy", "5"]


@pytest.mark.soak
@pytest.mark.parametrize(
    ("lab", "run"),
    [(lab, run) for lab in LABS for run in RUNS[: 5 if lab.id < "09" else 3]],
    ids=lambda value: getattr(value, "id", value),
)
def test_again_and_again(lab, cluster, run, request):
    if run.endswith("busy"):
        request.getfixturevalue("busy_core")
    prove(lab, cluster, "committed", "solved", "try it")


@each(lab for lab in LABS if lab.id != PRIMER)
def test_the_shape_of_a_lab(lab):
    assert lab.is_strict
    assert len(lab.exercises) >= 4
    assert len(lab.myths) >= 2
    assert 20 <= lab.minutes <= 45
    assert lab.board["controls"]
    assert lab.builds_on
    assert any(question.is_myth_true for question in lab.questions.values())


def test_the_primer_comes_after_the_welcome_and_is_short():
    assert [lab.id for lab in NOTEBOOKS[:2]] == ["00-welcome", PRIMER]
    assert find_lab(0).id == "00-welcome"
    assert find_lab(PRIMER).minutes == 20


@each(LABS)
def test_each_exercise_has_a_task_of_its_own_for_its_card(lab):
    tasks = [task_of(lab, name) for name in lab.exercises]
    assert len({task.title for task in tasks} - set(lab.exercises)) == len(tasks)
    assert all(len(task.markdown) > 20 for task in tasks)


@each(NOTEBOOKS)
def test_links_between_notebooks_lead_somewhere(lab):
    text = "\n".join(cell.source for cell in notebooks.read(lab.notebook).cells)
    targets = set(re.findall(r"\]\(([^):]+\.ipynb)\)", text))
    assert targets <= {other.notebook.name for other in NOTEBOOKS}


def test_every_notebook_is_validated():
    assert sorted(material.NOTEBOOKS.glob("*.ipynb")) == [lab.notebook for lab in NOTEBOOKS]


def test_no_scenes_manifest_has_a_slip():
    """A scene shows no warnings, so a repeated key there would pass unseen."""
    files = sorted(material.LABS.glob("*/manifests/*.yaml"))
    documents = [(f, document) for f in files for document in read_documents(f.read_text())]
    assert documents and [(f, d.slips) for f, d in documents if d.slips] == []
