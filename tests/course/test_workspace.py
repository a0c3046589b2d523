import re

import pytest
from nbformat.v4 import new_markdown_cell

from lab_helpers import material
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.workspace import hand_out
from lab_helpers.errors import SchedlabError


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def copy(tiny, tmp_path):
    assert hand_out(tmp_path / "mine") == [f"Copied the course to {tmp_path / 'mine'}."]
    return tmp_path / "mine" / tiny.notebook.name


def test_copies_give_no_prediction_away(copy):
    for lab in all_labs():
        cells = notebooks.code_cells(notebooks.read(copy.with_name(lab.notebook.name)))
        assert cells and not any(cell.outputs for cell in cells)


def test_an_edit_stays_and_a_deleted_notebook_returns(copy):
    replace(copy, "disk: SSD", "disk: mine")
    copy.with_name("02-labels.ipynb").unlink()
    assert hand_out(copy.parent) == ["Added 02-labels.ipynb."]
    assert "disk: mine" in copy.read_text()


def test_a_new_version_replaces_an_unedited_copy(copy, tiny):
    replace(tiny.notebook, "disk: SSD", "disk: new")
    assert hand_out(copy.parent) == ["Updated 90-tiny.ipynb, which you had not edited."]
    assert "disk: new" in copy.read_text()


@pytest.mark.parametrize("edit", ["disk: mine", 'no longer" JSON'])
def test_a_new_version_goes_beside_an_edited_copy_once(copy, tiny, edit):
    replace(copy, "disk: SSD", edit)
    replace(tiny.notebook, "disk: SSD", "disk: new")
    assert "Kept your 90-tiny.ipynb" in hand_out(copy.parent)[0]
    assert hand_out(copy.parent) == []
    assert edit in copy.read_text()
    assert "disk: new" in copy.with_name("90-tiny (new).ipynb").read_text()


def test_the_originals_are_no_place_to_work():
    with pytest.raises(SchedlabError, match="originals"):
        hand_out(material.NOTEBOOKS)


def test_every_picture_and_link_of_a_copy_leads_to_a_file_beside_it(copy):
    text = "\n".join(c.source for f in copy.parent.glob("*.ipynb") for c in notebooks.read(f).cells)
    targets = set(re.findall(r"\]\(([^):#]+)[)#]", text))
    assert {"glossary.md", "diagrams/01-pipeline.svg"} <= targets
    assert [name for name in targets if not (copy.parent / name).is_file()] == []


def test_a_picture_is_updated_unless_the_learner_has_changed_it(copy, tiny):
    notebook = notebooks.read(tiny.notebook)
    notebook.cells.append(new_markdown_cell("![A](a.svg) ![B](b.svg) ![Outside](../c.svg)"))
    tiny.notebook.write_text(notebooks.as_text(notebook))
    for version in ("one", "two"):
        for name in ("a.svg", "b.svg", "../c.svg"):
            (tiny.notebook.parent / name).write_text(version)
        hand_out(copy.parent)
        if version == "one":
            copy.with_name("b.svg").write_text("mine")
    assert [copy.with_name(name).read_text() for name in ("a.svg", "b.svg")] == ["two", "mine"]
    assert not (copy.parent.parent / "c.svg").exists()
