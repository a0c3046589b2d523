import json
import shlex
import subprocess
import sys

import pytest
import yaml

from lab_helpers import SchedlabError, lint, material

MANIFEST = """\
# The shop's front
apiVersion: v1
kind: Service
metadata: {name: web}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeName: worker-1
      containers: [{name: web, image: web}]
"""
BROKEN = MANIFEST + "      nodeSelector: {ssd: yes}\n"
SAMPLE = material.LABS / "your-own-cluster" / "cluster.yaml"


def test_a_finding_has_all_its_parts(schedlab):
    run = schedlab("lint", "-", "--json", input=BROKEN)
    warning, error = json.loads(run.stdout)["findings"]
    assert (run.returncode, warning["code"], warning["line"]) == (1, "node-name", 14)
    assert error == {
        "code": "unquoted-value",
        "severity": "error",
        "object": {"kind": "Deployment", "namespace": "", "name": "web"},
        "file": "<stdin>",
        "line": 16,
        "message": "YAML reads the unquoted `yes` as a boolean, and text is needed.",
        "consequence": "The API server rejects it.",
        "fix": 'Write `"yes"`.',
        "lab": "04-taints",
    }


@pytest.mark.parametrize(
    ("text", "level", "status"),
    [(MANIFEST, "error", 0), (BROKEN, "error", 1), (BROKEN, "never", 0)],
)
def test_fail_on(schedlab, text, level, status):
    assert schedlab("lint", "-", "--fail-on", level, input=text).returncode == status


@pytest.mark.parametrize(
    "saved",
    [
        MANIFEST.replace("\n", "\r\n").encode("utf-8-sig"),
        MANIFEST.encode("utf-16"),
        MANIFEST.replace("  ", "\xa0 ").encode(),
        MANIFEST.replace("'s", "’s").encode("cp1252"),
        (MANIFEST + "...\n---\n").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_line(saved, tmp_path):
    (file := tmp_path / "a.yaml").write_bytes(saved)
    assert [(finding.code, finding.line) for finding in lint(file)] == [("node-name", 14)]


def test_json_in_a_list_or_in_a_row(tmp_path):
    objects = list(yaml.safe_load_all(MANIFEST))
    for values in (objects, [{"kind": "List", "items": objects}]):
        (file := tmp_path / "a.json").write_text(
            "\n".join(json.dumps(v, indent="\t") for v in values)
        )
        (finding,) = lint(file)
        assert "nodeName" in file.read_text().splitlines()[finding.line - 1]


def test_a_folder_may_hold_other_things(tmp_path):
    files = {
        "a/web.yml": MANIFEST,
        "values.yaml": "replicas: 3\n",
        "empty.yaml": "",
        ".git/x.yaml": BROKEN,
        "templates/t.yaml": "kind: Deployment\nmetadata:\n  name: {{ .Release.Name }}\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    findings = lint(tmp_path)
    assert [finding.file for finding in findings] == [str(tmp_path / "a/web.yml")]
    assert "t.yaml, which looks like a template" in findings.notes[0]
    with pytest.raises(SchedlabError, match="helm template"):
        lint(tmp_path / "templates/t.yaml")


def test_an_unreadable_file_is_named_and_the_rest_are_judged(schedlab, tmp_path):
    (tmp_path / "bad.yaml").write_text("kind: Pod\nspec:\n\tnodeName: a\n")
    run = schedlab("lint", "bad.yaml", "missing.yaml", "-", input=MANIFEST, cwd=tmp_path)
    assert run.returncode == 2
    assert "node-name" in run.stdout
    assert "bad.yaml:3:" in run.stderr
    assert "Cannot read missing.yaml" in run.stderr


def test_a_broken_document_hides_no_finding(schedlab, tmp_path):
    (file := tmp_path / "a.yaml").write_text(f"kind: Pod\na: [\n---\n{BROKEN}---\nb: !!int 0x_\n")
    run = schedlab("lint", file)
    assert (run.returncode, "unquoted-value" in run.stdout) == (2, True)
    assert "a.yaml:2:" in run.stderr and "a.yaml:21:" in run.stderr
    with pytest.raises(SchedlabError, match=r"(?s)a\.yaml:2:.*unquoted-value"):
        lint(file)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (file := tmp_path / "a.yaml").open("w") as sparse:
        sparse.truncate(2**28 + 1)
    with pytest.raises(SchedlabError, match="larger than 256 MiB"):
        lint(file)


@pytest.mark.parametrize("slip", [("Deployment", "deployment"), ("apps/v1", "extensions/v1beta1")])
def test_a_kind_that_is_nearly_ours_is_no_pass(slip, tmp_path):
    (file := tmp_path / "a.yaml").write_text(MANIFEST.replace(*slip))
    with pytest.raises(SchedlabError, match=r"a\.yaml:7: .*apps/v1"):
        lint(file)


def test_an_empty_pipe_is_no_pass(schedlab):
    assert schedlab("lint", "-", input="").returncode == 2


def test_a_dump_needs_neither_a_cluster_nor_the_client():
    for arguments, code in ((["lint", "-"], "no-matching-node"), (["audit"], "skew-drift")):
        command = [sys.executable, "-X", "importtime", "-m", "lab_helpers", *arguments]
        run = subprocess.run(
            [*command, "--from", SAMPLE], input=MANIFEST, capture_output=True, text=True
        )
        assert (run.returncode, code in run.stdout) == (1, True)
        assert " kubernetes" not in run.stderr


def test_the_pre_commit_hook(schedlab, tmp_path):
    (hook,) = yaml.safe_load((material.ROOT / ".pre-commit-hooks.yaml").read_text())
    (tmp_path / "web.yaml").write_text(MANIFEST)
    (tmp_path / "compose.yaml").write_text("services: {}\n")
    _, *arguments = shlex.split(hook["entry"])
    assert schedlab(*arguments, "compose.yaml", cwd=tmp_path).returncode == 0
    assert schedlab(*arguments, "compose.yaml", "web.yaml", cwd=tmp_path).returncode == 1
