"""The course's version of Kubernetes is in one place, and another can be asked for."""

import json
import re

import pytest
import yaml

from lab_helpers import material
from lab_helpers.cluster.install import programs
from lab_helpers.cluster.install.node_image import OFFICIAL_IMAGE
from lab_helpers.cluster.install.programs import KUBERNETES_VERSION, PACKAGES
from lab_helpers.cluster.other_version import find_version, using_version
from lab_helpers.errors import SchedlabError
from lab_helpers.model.releases import NEWEST_TESTED, parse_release
from lab_helpers.reporting import quiet
from lab_helpers.tools.lint.versions import SCHEMA_RELEASE


def read(file):
    return (material.ROOT / file).read_text()


def test_environment_yml_pins_what_we_would_download():
    entries = yaml.safe_load(read("environment.yml"))["dependencies"]
    pins = {f"{package.name}={package.version}" for package in PACKAGES.values()}
    assert pins <= {entry for entry in entries if isinstance(entry, str)}


def test_the_node_images_have_the_courses_version():
    assert read("scripts/node-image/files/kind/version").strip() == f"v{KUBERNETES_VERSION}"
    assert OFFICIAL_IMAGE.startswith(f"kindest/node:v{KUBERNETES_VERSION}@sha256:")


def test_the_rules_and_the_schema_are_of_the_courses_release():
    assert parse_release(KUBERNETES_VERSION) == NEWEST_TESTED == SCHEMA_RELEASE


@pytest.mark.parametrize(
    "file", ["README.md", "docs/backends.md", "docs/twin.md", "lab_helpers/twin/blueprint.py"]
)
def test_what_tells_the_reader_the_version_tells_this_one(file):
    assert set(re.findall(r"(?:Kubernetes |node:v)(1\.\d+\.\d+)", read(file))) <= {
        KUBERNETES_VERSION
    }


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A channel in a folder, with an index and no packages, and an empty cache."""
    here = programs.conda_platform()
    record = {"name": "kubernetes-server", "build": "0", "build_number": 0, "depends": []}
    packages = {
        f"kubernetes-server-{version}-0.tar.bz2": record | {"version": version, "subdir": here}
        for version in ("1.31.4", "1.32.3", "1.33.4", "1.33.10", "1.33.11rc1")
    }
    (folder := tmp_path / "channel" / here).mkdir(parents=True)
    (folder / "repodata.json").write_text(json.dumps({"packages": packages}))
    monkeypatch.setenv("SCHEDLAB_CONDA_MIRROR", folder.parent.as_uri())
    monkeypatch.setenv("SCHEDLAB_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize(("asked", "meant"), [("v1.33.4", "1.33.4"), ("1.33", "1.33.10")])
def test_what_a_version_means(mirror, asked, meant):
    assert find_version(asked, quiet) == meant


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ("1.33.5", "no package of Kubernetes 1.33.5. Choose .* such as 1.32.3 and 1.33.10."),
        ("1.99", "no package of Kubernetes 1.99"),
        ("1.31.4", "Choose 1.32 or later"),
        *((bad, "Write one like") for bad in ("latest", "1", "1.33.*", "1.33.4-eks-1", "../1.33")),
    ],
)
def test_a_version_that_cannot_run_is_refused_with_a_fix(mirror, asked, complaint):
    with pytest.raises(SchedlabError, match=complaint):
        find_version(asked, quiet)


def test_a_version_in_the_cache_needs_no_channel_and_is_kept_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("SCHEDLAB_CONDA_MIRROR", (tmp_path / "nothing").as_uri())
    monkeypatch.setenv("SCHEDLAB_CACHE", str(tmp_path))
    (folder := tmp_path / "programs" / "kubernetes-server-1.33.4" / "bin").mkdir(parents=True)
    (folder / "kube-apiserver").touch()
    (folder.parent / ".complete").touch()
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    with using_version(find_version("1.33.4", quiet)):
        assert programs.require("kube-apiserver")["kube-apiserver"].parent == folder
    assert not programs.is_at_hand("kube-apiserver")
