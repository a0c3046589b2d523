"""A team's own labs. On the embedded backend."""

import os
from xml.etree import ElementTree

import pytest

from lab_helpers.course.scaffold import scaffold
from lab_helpers.errors import SchedlabError


@pytest.mark.cluster
def test_a_new_lab_validates_as_it_is(schedlab, tmp_path):
    os.environ["SCHEDLAB_COURSE"] = str(tmp_path / "our labs")
    assert "50-gpu-pools" in schedlab("new-lab", "gpu-pools").stdout
    result = schedlab("verify", "gpu-pools", "--answers", "--junit", tmp_path / "junit.xml")
    assert result.returncode == 0, result.stdout
    (suite,) = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert (suite.get("name"), suite.get("failures")) == ("50-gpu-pools", "0")
    assert [case.get("name") for case in suite] == [
        "rules",
        "committed",
        "solved",
        "try it",
        "answers",
        "mutants",
    ]
    assert scaffold("no", tmp_path / "our labs").name == "51-no"


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("../up", "lower-case words"), ("taints", "04-taints"), ("04-ours", "04-taints")],
)
def test_a_bad_name_writes_nothing(tmp_path, name, complaint):
    with pytest.raises(SchedlabError, match=complaint):
        scaffold(name, tmp_path)
    assert list(tmp_path.iterdir()) == []
