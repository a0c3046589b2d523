"""Bundles. The lab that is taken from one runs on the embedded backend."""

import json
import os
import zipfile

import pytest

from lab_helpers.cluster.install import programs
from lab_helpers.cluster.install.bundle import install_bundle, write_bundle
from lab_helpers.cluster.install.prefetch import Downloads
from lab_helpers.errors import SchedlabError
from lab_helpers.reporting import quiet
from tests.sandbox import sandboxed

OFFLINE_LAB = """
ip link set lo up
schedlab fetch --from "$1"
schedlab doctor
schedlab verify tiny
"""


@pytest.mark.cluster
def test_a_lab_is_taken_from_a_bundle_with_no_network(tiny, schedlab, tmp_path):
    bundle = tmp_path / "for the room.zip"
    written = schedlab("fetch", "--backend", "embedded", "--bundle", bundle)
    assert written.returncode == 0, written.stderr
    os.environ["SCHEDLAB_CACHE"] = str(tmp_path / "empty")
    result = sandboxed("net", OFFLINE_LAB, bundle)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "All are downloaded" in result.stdout and "1 passed, 0 failed" in result.stdout


@pytest.fixture
def bundle(tmp_path):
    """A small one, and an empty cache."""
    files = {name: tmp_path / name for name in ("kubectl", "etcd")}
    for file in files.values():
        file.write_bytes(os.urandom(5000))
    write_bundle(Downloads(files), tmp_path / "bundle.zip", quiet)
    os.environ["SCHEDLAB_CACHE"] = str(tmp_path / "cache")
    return tmp_path / "bundle.zip"


def refusal(bundle):
    with pytest.raises(SchedlabError) as raised:
        install_bundle(bundle, quiet)
    assert list((bundle.parent / "cache").iterdir()) == []
    return str(raised.value)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-500],
        lambda data: data[:8000] + b"oops" + data[8004:],
        lambda _: b"<html>",
    ],
    ids=["cut off", "wrong bytes", "another file"],
)
def test_a_damaged_bundle_installs_nothing(bundle, spoil):
    bundle.write_bytes(spoil(bundle.read_bytes()))
    assert "is damaged" in refusal(bundle)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 2}, "newer schedlab"),
        ({"platform": "osx-arm64"}, "is for osx-arm64"),
        ({"programs": {"etcd": "3.3.0"}}, "holds etcd 3.3.0"),
        ({"programs": {"../../etcd": "3.4.16"}}, "does not use"),
    ],
)
def test_a_bundle_for_another_machine_or_release_says_so(bundle, change, complaint):
    with zipfile.ZipFile(bundle) as archive:
        contents = json.loads(archive.read("schedlab-bundle.json"))
    assert contents["platform"] == programs.conda_platform()
    with zipfile.ZipFile(bundle, "w") as archive:
        archive.writestr("schedlab-bundle.json", json.dumps(contents | change))
    assert complaint in refusal(bundle)
