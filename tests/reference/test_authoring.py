"""docs/authoring.md lists what a lab may use, as the code has it, and its example works."""

import ast
import inspect
import os
import re

import pytest

from lab_helpers import SchedlabError, open_lab
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course import authoring
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.session import Session
from lab_helpers.kube.client import Kube
from lab_helpers.model.ports import HostPort
from lab_helpers.model.resources import RESOURCES, SCHEDULING_KINDS
from lab_helpers.model.selectors import Selector
from lab_helpers.scheduler.framework import Failure
from lab_helpers.scheduler.plugins.inter_pod_affinity import PodTerm
from lab_helpers.scheduler.plugins.pod_topology_spread import Spread
from lab_helpers.scheduler.verdict import NodeVerdict, Verdict
from tests.reference.authoring_page import CELLS, FILES, ROWS, TEXT, listed
from tests.released import surface

# By the word that stands for each on the page.
OWNERS = {
    "": authoring,
    "clue": authoring.Clue,
    "cluster": Cluster,
    "device": authoring.Device,
    "dice": authoring.Dice,
    "distraction": authoring.Distraction,
    "failure": Failure,
    "fault": authoring.Fault,
    "form": authoring.Form,
    "host_port": HostPort,
    "incident": authoring.Incident,
    "kube": Kube,
    "nodes": authoring.Nodes,
    "node_verdict": NodeVerdict,
    "observation": authoring.Observation,
    "review": authoring.Review,
    "schedulers": authoring.Schedulers,
    "scores": authoring.Scores,
    "selector": Selector,
    "snapshot": authoring.Snapshot,
    "spread": Spread,
    "stage": authoring.Stage,
    "term": PodTerm,
    "verdict": Verdict,
    "work": authoring.Workload,
    "Workload": authoring.Workload,
}
EXPORTED = {name: getattr(authoring, name) for name in authoring.__all__}
# A lab never calls these, so the page gives no parameters.
NOT_CALLED = {"Device", "Form", "NotYet", "Obj", "Review", "SchedlabError", "Scores", "Stage"}


def parameters_of(function):
    """As the page writes them: with no `self` and no annotation."""
    kept = []
    for parameter in inspect.signature(function).parameters.values():
        default = {} if repr(parameter.default) == "<factory>" else parameter.default
        if parameter.name != "self":
            kept.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(kept)).replace("'", '"')


def test_every_exported_name_is_listed_and_no_other():
    assert listed("") == EXPORTED.keys()


@pytest.mark.parametrize("name", [name for name in EXPORTED if surface.is_ours(EXPORTED[name])])
def test_every_member_of_an_exported_class_is_listed(name):
    words = [word for word, owner in OWNERS.items() if owner in EXPORTED[name].__mro__]
    assert listed(*words) == surface.members(EXPORTED[name]).keys()


def test_every_listed_member_exists():
    members = [(owner, name) for owner, name, _ in ROWS if owner]
    assert [(o, name) for o, name in members if name not in surface.members(OWNERS[o])] == []


def test_every_member_that_the_text_mentions_is_listed():
    owners = "|".join(filter(None, OWNERS))
    mentions = re.findall(rf"(?<![\w/])(?=({owners})\.(?!md\b)(\w+))", TEXT)
    inherited = {("review", name) for name in listed("stage")}
    assert set(mentions) - {row[:2] for row in ROWS} - inherited == set()


def test_every_signature_is_the_codes():
    def actual(owner, name):
        thing = getattr(OWNERS[owner], name, None)
        return parameters_of(thing) if callable(thing) and name not in NOT_CALLED else ""

    assert [(owner, name, actual(owner, name)) for owner, name, _ in ROWS] == ROWS


def test_no_name_has_two_rows_or_a_row_that_is_not_read():
    assert len({row[:2] for row in ROWS}) == len(re.findall(r"^\| `", TEXT, re.MULTILINE))


def test_the_constants_have_their_values():
    constants = [name for name in EXPORTED if name.isupper()]
    assert [name for name in constants if f'| `{name}` | `"{EXPORTED[name]}"` |' not in TEXT] == []


def test_the_lists_of_kinds():
    def kinds_after(words):
        return set(re.findall(r"[A-Z]\w+", TEXT.partition(words)[2].partition(".")[0]))

    assert kinds_after("from every namespace:") == set(SCHEDULING_KINDS)
    assert kinds_after("a snapshot, and these:") == RESOURCES.keys() - set(SCHEDULING_KINDS)


# The example


@pytest.fixture
def example(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / "course" / "labs" / "50-fast-disks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    os.environ["SCHEDLAB_COURSE"] = str(tmp_path / "course")
    return find_lab("fast-disks")


@pytest.fixture
def run(shell, cluster, example):
    """Runs cells as the example's notebook would, and returns the last one's value."""
    shell.user_ns["lab"] = open_lab("fast-disks")

    def run_cells(*cells):
        for cell in cells:
            result = shell.run_cell(cell)
            result.raise_error()
        return result.result

    return run_cells


def test_the_examples_files_can_be_read(example):
    assert list(example.exercises) == ["orders"] and list(example.questions) == ["label-removed"]
    assert all(ast.parse(text).body for name, text in FILES.items() if name.endswith(".py"))


def test_the_examples_exercise(run, cluster, example):
    start, starter, check = CELLS[:3]
    exercise = example.exercises["orders"]
    run(start, starter)
    outcome = Session(cluster, example).check("orders", even_untouched=True)
    assert outcome.state == "not yet" and "nowhere to go" in outcome.message
    # Each cell is the whole spec, so one scene serves all the answers.
    for answer in exercise.wrong:
        result = run(exercise.cell_of(answer, starter), check)
        assert result.state == "not yet" and answer.feedback in result.text
    for answer in (exercise.solution, *exercise.right):
        assert run(exercise.cell_of(answer, starter), check).passed


def test_the_examples_prediction(run, cluster, example):
    predict, change, reveal = CELLS[3:]
    session = Session(cluster, example)
    run(predict)
    with pytest.raises(SchedlabError, match="still has the `disk` label"):
        session.experiment("label-removed")
    run(change, reveal)
    seen = "orders: 2 Running where a new pod would now be turned away"
    assert session.experiment("label-removed") == authoring.Observation("b", seen)
