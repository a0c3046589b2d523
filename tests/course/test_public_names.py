"""Our labs use only what a team's lab may: what docs/authoring.md and docs/python-api.md list."""

import ast
import re

import pytest
from IPython.core.inputtransformer2 import TransformerManager

import lab_helpers
from lab_helpers import material
from lab_helpers.course import authoring, notebooks
from lab_helpers.course.definitions import LabDefinition
from tests.reference.authoring_page import CELLS, FILES, listed

TEMPLATE = material.ROOT / "lab_helpers" / "course" / "template"
FOLDERS = [*sorted(path.parent for path in material.ROOT.glob("labs/*/lab.yaml")), TEMPLATE]
PUBLIC_PATHS = {
    "lab_helpers",
    authoring.__name__,
    *(f"lab_helpers.{name}" for name in lab_helpers.__all__),
    *(f"{authoring.__name__}.{name}" for name in authoring.__all__),
}
# The public function that takes each of the two.
TAKERS = {"cluster": "Schedulers", "kube": "refusal_of"}
NAMED_TUPLES = {"_asdict", "_fields", "_replace"}


def private_uses(source):
    tree = ast.parse(source)
    return sorted({*private_paths(tree), *private_attributes(tree), *private_members(tree)})


def private_paths(tree):
    """In imports, and in texts such as a `!python -m` line."""
    paths = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                paths |= {alias.name for alias in names}
            case ast.ImportFrom(module, names, level=0):
                paths |= {f"{module}.{alias.name}" for alias in names}
            case ast.Attribute(ast.Name("authoring"), name):
                paths.add(f"{authoring.__name__}.{name}")
            case ast.Attribute(ast.Name("lab_helpers"), name):
                paths.add(f"lab_helpers.{name}")
            case ast.Constant(str(text)):
                paths |= set(re.findall(r"lab_helpers(?:\.\w+)+", text))
    return {path for path in paths if path.startswith("lab_helpers")} - PUBLIC_PATHS


def private_attributes(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr):
            is_own = ast.unparse(node.value) in ("self", "cls")
            if not is_own and node.attr not in NAMED_TUPLES:
                yield ast.unparse(node)


def private_members(tree):
    """Of `cluster` and `kube`. To be followed, they may be given a name, but not passed around."""
    names, followed = {}, set()

    def owner_of(node):
        if isinstance(node, ast.Attribute) and node.attr in TAKERS:
            return node.attr
        is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        return names.get(node.id) if is_read else None

    for target, value in assignments(tree):
        if isinstance(target, ast.Name) and owner_of(value):
            names[target.id] = owner_of(value)
            followed.add(value)
    for node in ast.walk(tree):  # parents come before their children
        match node:
            case ast.Attribute(value, member) if owner := owner_of(value):
                followed.add(value)
                if member not in listed(owner):
                    yield f"{owner}.{member}"
            case ast.Call(function, [first, *_]) if owner := owner_of(first):
                if ast.unparse(function).endswith(TAKERS[owner]):
                    followed.add(first)
        if owner_of(node) and node not in followed:
            yield f"{ast.unparse(node)} is passed on"


def assignments(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                yield from zip(targets, values, strict=False)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                yield target, value


def as_python(cell):
    if cell.startswith("%%program"):
        return cell.partition("\n")[2]
    return TransformerManager().transform_cell(cell)


def cells_of(folder):
    """The notebook's, and those of every answer."""
    lab = LabDefinition.load(folder)
    notebook = notebooks.read(folder / "notebook.ipynb" if folder == TEMPLATE else lab.notebook)
    yield from (cell.source for cell in notebooks.code_cells(notebook))
    for name, starter in notebooks.starters(notebook).items():
        exercise = lab.exercises[name]
        for answer in (exercise.solution, *exercise.right, *exercise.wrong):
            yield from (exercise.cell_of(answer, starter), *answer.then)


def offenders(sources):
    return {where: uses for where, source in sources.items() if (uses := private_uses(source))}


def test_the_python_files():
    files = [*material.ROOT.glob("labs/**/*.py"), *TEMPLATE.rglob("*.py")]
    assert offenders({str(file): file.read_text(encoding="utf-8") for file in files}) == {}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_cells_and_the_answers(folder):
    assert offenders({cell: as_python(cell) for cell in cells_of(folder)}) == {}


def test_no_notebook_is_left_out():
    assert {path.stem for path in material.NOTEBOOKS.glob("*.ipynb")} <= {f.name for f in FOLDERS}


def test_the_example_of_the_reference():
    files = {name: text for name, text in FILES.items() if name.endswith(".py")}
    assert offenders(files | {cell: as_python(cell) for cell in CELLS}) == {}


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        ("from lab_helpers.kube.waiting import poll", "lab_helpers.kube.waiting.poll"),
        ("import lab_helpers.kube as k", "lab_helpers.kube"),
        ("from lab_helpers import material", "lab_helpers.material"),
        ("import lab_helpers\nlab_helpers.material.ROOT", "lab_helpers.material"),
        ("from lab_helpers.course.authoring import *", "lab_helpers.course.authoring.*"),
        ("%%program p\nimport lab_helpers.errors", "lab_helpers.errors"),
        ("!python -m lab_helpers.cli.main", "lab_helpers.cli.main"),
        ("lab._session", "lab._session"),
        ("stage.cluster.home", "cluster.home"),
        ("review.cluster.kube.send('GET', '/')", "kube.send"),
        ("api, pods = stage.cluster.kube, []\napi.request()", "kube.request"),
        ("c = stage.cluster\nk = c.kube\nk.delete()", "kube.delete"),
        ("helper(stage.cluster.kube)", "stage.cluster.kube is passed on"),
    ],
)
def test_a_private_use_is_found(cell, found):
    assert private_uses(as_python(cell)) == [found]


def test_public_uses_are_left_alone():
    source = """
from lab_helpers import open_lab
from lab_helpers.course import authoring
from .world import _helper
kube = stage.cluster.kube
kube.get("Node", self._name), authoring.refusal_of(kube, port._replace(port=80))
Schedulers(stage.cluster, stage.report), stage.cluster.scheduler_log()
"""
    assert private_uses(source) == []
